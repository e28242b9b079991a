"""The options of a file, as the routes, the command and the library take them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from truetalent.batting.board_options import Day
from truetalent.batting.notes import Code, Note
from truetalent.batting.options import Options, Text
from truetalent.batting.stat_table import STATS
from truetalent.errors import InvalidInputError, quoted

Encoding = Literal["cp1250", "cp1251", "cp1252", "cp850", "cp932", "cp949", "cp950", "gb18030", "mac-roman"]
Pairs = Annotated[str, Field(max_length=2000)]
PAIR = ("at_bats", "hits")
PROJECTIONS = ("preseason_projection", "current_projection")
# What a file can be in a fit. The last three hold figures, and no batting lines.
ROLES = ("players", "history", "minors", "statcast", *PROJECTIONS)


class FileOptions(Options):
    season: int | None = Field(
        None, ge=0, le=9999, description="The season to use. Default: the latest; in a backtest, each."
    )
    through_month: int | None = Field(
        None, ge=1, le=12, description="The last month that counts. Default: all; in a backtest, 6."
    )
    through_date: Day | None = Field(None, description="The last day that counts; in a backtest, the cut.")
    target_level: Text | None = Field(
        None, description="The level to predict. Default: MLB, or the only one."
    )
    keep_absent: bool = Field(False, description="Also predict recent players with no line this season.")
    skip_bad_rows: bool = Field(False, description="Leave out impossible lines, with a warning.")
    columns: Pairs | None = Field(
        None, description="Which column holds a field, as in hits:Knocks,at_bats:5."
    )
    baselines: Pairs | None = Field(None, description="In a backtest, the headers of others' predictions.")
    sheet: Text | None = Field(None, description="The workbook's sheet or page's table, by name or number.")
    repeated_rows: Literal["add", "separate", "last"] | None = Field(
        None,
        description="Repeated rows are parts of one man's line, separate men's, or replaced by the last.",
    )
    encoding: Encoding | None = Field(None, description="For text that is neither Unicode nor Windows-1252.")


@dataclass(frozen=True)
class Request:
    """What one file is being read for."""

    options: FileOptions
    backtest: bool
    max_players: int
    covariates: Sequence[str]
    # Each file's role, numbered where it has several: players, history1, history2.
    labels: Sequence[str]
    label: str = "players"
    notes: list[Note] = field(default_factory=list)
    # Whether any file says which season is which.
    is_dated: bool = False

    @property
    def season(self) -> int | None:
        day = self.options.through_date
        return int(day[:4]) if day and self.options.season is None else self.options.season

    @property
    def needs(self) -> tuple[str, ...]:
        """The fields of which a row must have one."""
        return (
            ("xba", "xwoba")
            if self.role == "statcast"
            else (*STATS, "hits")
            if self.role in PROJECTIONS
            else PAIR
        )

    @cached_property
    def role(self) -> str:
        return self.label.rstrip("0123456789")

    def note(
        self, text: str, code: Code | None = None, ids: Iterable[str] = (), option: str | None = None
    ) -> None:
        prefix = "" if self.role == "players" else f"{self.label}: "
        self.notes.append(Note(prefix + text, code, tuple(ids), option))

    def advice(self, **columns: object) -> str:
        """The `columns` that would place these fields in this file, and keep what the user has placed."""
        prefix = "" if self.role == "players" else f"{self.label}."
        pairs = self._pairs | {prefix + name: header for name, header in columns.items()}
        return "columns=" + ",".join(f"{name}:{header}" for name, header in pairs.items())

    @cached_property
    def features(self) -> list[str]:
        """The names in the model's covariates that are the user's own."""
        names = dict.fromkeys(name.strip() for term in self.covariates for name in term.split(":"))
        return [name for name in names if name not in ("pitcher", "at_bats", "role", "intercept")]

    @cached_property
    def named(self) -> tuple[dict[str, str], dict[str, str]]:
        """Field to header, as `columns` has it for this file by its label, and for no file in particular."""
        own, plain = {}, {}
        for name, header in self._pairs.items():
            label, dot, rest = name.partition(".")
            if not dot or not any(each.startswith(label) for each in self.labels):
                plain[name] = header
            elif label in (self.label, self.role):
                own[rest] = header
        return own, plain

    @cached_property
    def _pairs(self) -> dict[str, str]:
        """A header may hold commas, and an empty one turns the field off."""
        pairs = {}
        for pair in filter(None, re.split(r",(?=[^,:]*:)", (self.options.columns or "").strip(" ,"))):
            name, colon, pairs[name] = (part.strip() for part in pair.partition(":"))
            if not colon:
                message = f"can't read {quoted(pair)}; give a field and its header, as in hits:H,at_bats:AB"
                raise InvalidInputError.at("columns", message, option="columns")
        return pairs
