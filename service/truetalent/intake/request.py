"""What one file is being read for, and what the options say of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from truetalent.errors import InvalidInputError, Setting, Wording, quoted, refusal
from truetalent.intake.scorebooks import SCOREBOOKS
from truetalent.intake.scorebooks.scorebook import Scorebook
from truetalent.sides.fields import MAPPING_FIELDS
from truetalent.sides.file_options import ROLES, FileOptions
from truetalent.sides.notes import Code, Note

_NO_FEATURE = re.compile(r"pitcher|at_bats|role|intercept|\d+")
_WITH_LINES = ("players", "history", "minors")


def pairs_in(text: str | None, option: str, example: str) -> list[tuple[str, str]]:
    """An option such as `a:b,c:d`. The second of a pair may hold commas, or be empty."""
    pairs = []
    for pair in filter(None, re.split(r",(?=[^,:]*:)", (text or "").strip(" ,"))):
        first, colon, second = pair.partition(":")
        if not colon:
            raise refusal(f"can't read {quoted(pair)}; write pairs, as in {example}", option)
        pairs.append((first.strip(), second.strip()))
    return pairs


@dataclass(frozen=True)
class Request:
    options: FileOptions
    # That of the side which it is read as.
    book: Scorebook
    backtest: bool
    max_players: int
    covariates: Sequence[str]
    # The level of the fit that the players are sent to. None where they are to be fitted.
    fit_level: str | None
    # Each file's role, numbered where it has several: players, history1, history2.
    labels: Sequence[str]
    label: str = "players"
    # As the user named it.
    file_name: str | None = None
    # What has been said of this file.
    notes: list[Note] = field(default_factory=list)

    def for_other_side(self) -> Self:
        return replace(self, book=SCOREBOOKS[self.book.other_side], notes=[])

    @property
    def role(self) -> str:
        return self.label.rstrip("0123456789")

    @property
    def title(self) -> str:
        return self.file_name or self.label

    @property
    def is_main(self) -> bool:
        return self.role == "players"

    @property
    def is_sent_to_fit(self) -> bool:
        return self.is_main and self.fit_level is not None

    @property
    def has_lines(self) -> bool:
        return self.role in _WITH_LINES

    @property
    def is_projection(self) -> bool:
        return self.role in MAPPING_FIELDS

    @property
    def is_cut(self) -> bool:
        return bool(self.options.through_date or self.options.through_month)

    @property
    def season(self) -> int | None:
        day = self.options.through_date
        return int(day[:4]) if day and self.options.season is None else self.options.season

    @cached_property
    def features(self) -> list[str]:
        terms = (name.strip() for term in self.covariates for name in term.split(":"))
        return [name for name in terms if not _NO_FEATURE.fullmatch(name)]

    @cached_property
    def sheet(self) -> str | None:
        """`sheet` is the players' file's and then, as in `Batting,history:2`, any other's."""
        first, *rest = re.split(rf"(?:^|,)((?:{'|'.join(ROLES)})\d*):", self.options.sheet or "")
        asked = {"players": first} | dict(zip(rest[::2], rest[1::2], strict=True))
        return asked.get(self.label) or asked.get(self.role)

    @cached_property
    def own_columns(self) -> dict[str, str]:
        """Field to header, as `columns` has it for this file by its label. An empty one turns a field off."""
        named = ((*name.partition(".")[::2], header) for name, header in self._columns.items())
        return {name: header for label, name, header in named if name and label in (self.label, self.role)}

    @cached_property
    def plain_columns(self) -> dict[str, str]:
        """The same, for no file in particular."""

        def is_of_a_file(name: str) -> bool:
            label, dot, _ = name.partition(".")
            return bool(dot) and any(each.startswith(label) for each in self.labels)

        return {name: header for name, header in self._columns.items() if not is_of_a_file(name)}

    @cached_property
    def _columns(self) -> dict[str, str]:
        return dict(pairs_in(self.options.columns, "columns", "hits:H,at_bats:AB"))

    def columns_advice(self, **headers: object) -> Setting:
        """The `columns` that would place these fields in this file, and keep what the user has placed."""
        prefix = "" if self.is_main else f"{self.label}."
        pairs = self._columns | {prefix + name: header for name, header in headers.items()}
        return Setting("columns", ",".join(f"{name}:{header}" for name, header in pairs.items()))

    def refusal_of_other_side(self, *advice: str | Setting) -> InvalidInputError:
        side, said = self.book.side.name, self.book.words.other_table
        if self.is_main and not self.is_sent_to_fit:
            other = Setting("side", self.book.other_side)
            return refusal((f"{said}; export the {side} table, or set ", other, *advice))
        whose = "the fit" if self.is_main else "the players' file"
        return refusal((f"{said}; {whose} is of {side}, so export the {side} table", *advice))

    def note(
        self, text: Wording, code: Code | None = None, ids: Iterable[str] = (), option: str = ""
    ) -> None:
        self.notes.append(Note.worded(text, code, ids, option))
