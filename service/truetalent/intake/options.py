"""The options of a file, as the routes, the command and the library take them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from truetalent.batting.board_options import Day
from truetalent.batting.notes import Code, Note
from truetalent.batting.options import Options, Text
from truetalent.errors import quoted, refusal

Encoding = Literal["cp1250", "cp1251", "cp1252", "cp850", "cp932", "cp949", "cp950", "gb18030", "mac-roman"]
Repeats = Literal["add", "separate", "last"]
Headers = Annotated[str, Field(max_length=2000)]
_NO_FEATURE = re.compile(r"pitcher|at_bats|role|intercept|\d+")
# What a file can be in a fit. The last three hold figures, and no batting lines.
ROLES = ("players", "history", "minors", "statcast", "preseason_projection", "current_projection")


class FileOptions(Options):
    season: int | None = Field(None, ge=0, le=9999, description="Default: the latest; in a backtest, each.")
    through_month: int | None = Field(None, ge=1, le=12, description="The last month; in a backtest, 6.")
    through_date: Day | None = Field(None, description="The last day that counts; in a backtest, the cut.")
    target_level: Text | None = Field(None, description="The level to predict: MLB, or the only one.")
    keep_absent: bool = Field(False, description="Also predict recent players with no line this season.")
    skip_bad_rows: bool = Field(False, description="Leave out impossible lines, with a warning.")
    columns: Headers | None = Field(None, description="Which column holds a field: hits:Knocks,at_bats:5.")
    baselines: Headers | None = Field(None, description="In a backtest, the headers of others' predictions.")
    sheet: Text | None = Field(None, description="The workbook's sheet or page's table, by name or number.")
    repeated_rows: Repeats | None = Field(None, description="They are parts, namesakes, or superseded.")
    encoding: Encoding | None = Field(None, description="For text that is neither Unicode nor Windows-1252.")


@dataclass
class Request:
    """What one file is being read for."""

    options: FileOptions
    backtest: bool
    max_players: int
    covariates: Sequence[str]
    notes: list[Note]
    # Each file's role, numbered where it has several: players, history1, history2.
    labels: Sequence[str]
    label: str = "players"

    def __post_init__(self) -> None:
        self.role, day = self.label.rstrip("0123456789"), self.options.through_date
        self.is_cut, season = bool(day or self.options.through_month), self.options.season
        self.is_main, self.has_lines = self.role == ROLES[0], self.role in ROLES[:3]
        self.season = int(day[:4]) if day and season is None else season
        terms = (name.strip() for term in self.covariates for name in term.split(":"))
        self.features = [name for name in terms if not _NO_FEATURE.fullmatch(name)]

    def note(self, text: str, code: Code | None = None, ids: Iterable[str] = (), option: str = "") -> None:
        text = text if self.is_main else f"{self.label}: {text}"
        self.notes.append(Note(text, code, tuple(dict.fromkeys(ids)), option or None))

    def advice(self, **columns: object) -> str:
        """The `columns` that would place these fields in this file, and keep what the user has placed."""
        own = {name if self.is_main else f"{self.label}.{name}": each for name, each in columns.items()}
        return "columns=" + ",".join(f"{name}:{header}" for name, header in (self._pairs | own).items())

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
                raise refusal(f"can't read {quoted(pair)}; write pairs, as in hits:H,at_bats:AB", "columns")
        return pairs
