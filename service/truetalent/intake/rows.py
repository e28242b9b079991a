"""What the reading works on: a file's rows, as columns of text and of numbers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from truetalent.errors import InvalidInputError, Problem, Wording, quoted, worded
from truetalent.intake.column import Column
from truetalent.intake.groups import Groups, Numbers
from truetalent.intake.keys import Key, SiteId
from truetalent.intake.request import Request
from truetalent.intake.scorebooks.scorebook import Scorebook
from truetalent.intake.tables.layout import Layout
from truetalent.sides.fields import LATER
from truetalent.sides.wording import counted, listed
from truetalent.stats.arrays import Bools, Floats, Ints

# The same for every row, or made from a row's position.
Message = Wording | Callable[[int], Wording]
YEAR = ("man", "season", "level")
# Lines that agree in these cover the same games.
PERIOD = ("season", "level", "month", "day", "game")
# Past this many rows, a fault is told once.
_TOLD_SINGLY = 3


@dataclass(frozen=True)
class Rows:
    """In a table, texts are the cells as written. A field that the file lacks reads as blank, or as NaN."""

    layout: Layout
    # As a spreadsheet numbers them.
    row_numbers: Ints
    texts: Mapping[Key, Column]
    numbers: Mapping[Key, Floats]

    @property
    def request(self) -> Request:
        return self.layout.header.request

    @property
    def book(self) -> Scorebook:
        return self.request.book

    @cached_property
    def trials(self) -> Floats:
        """Each line's at-bats or batters faced. NaN for a row of figures."""
        return self.book.trials(self)

    @property
    def has_later(self) -> bool:
        """Whether the lines have a backtest's later counts."""
        return any(LATER + name in self for name in self.book.side.required)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __contains__(self, key: Key) -> bool:
        return key in self.texts or key in self.numbers

    def __getitem__(self, key: Key) -> Floats:
        return self.numbers[key] if key in self.numbers else np.full(len(self), np.nan)

    def text(self, key: Key) -> Column:
        return self.texts.get(key) or Column.blank(len(self))

    def has(self, key: Key) -> Bools:
        return self[key] > 0 if key in self.numbers else self.text(key).filled

    def codes(self, key: Key) -> Floats | Ints:
        """Numbers that are equal where the column's values are."""
        return self[key] if key in self.numbers else self.text(key).codes

    def by(self, *keys: Key) -> Groups:
        return Groups(*map(self.codes, keys))

    @property
    def site_ids(self) -> dict[str, Column]:
        return {key.system: column for key, column in self.texts.items() if isinstance(key, SiteId)}

    def take(self, which: Ints | Bools) -> Self:
        texts = {key: column.take(which) for key, column in self.texts.items()}
        numbers = {key: column[which] for key, column in self.numbers.items()}
        return replace(self, row_numbers=self.row_numbers[which], texts=texts, numbers=numbers)

    def plus(self, **columns: Column | Numbers | float) -> Self:
        return self.with_columns(dict(columns.items()))

    def with_columns(self, columns: Mapping[Key, Column | Numbers | float]) -> Self:
        texts, numbers = dict(self.texts), dict(self.numbers)
        for key, column in columns.items():
            if isinstance(column, Column):
                texts[key] = column
            else:
                numbers[key] = np.full(len(self), column, float)
        return replace(self, texts=texts, numbers=numbers)

    def less(self, name: str) -> Self:
        """As if no column were headed so."""
        texts = {key: column for key, column in self.texts.items() if key != name}
        return replace(self, layout=self.layout.less(name), texts=texts)

    @staticmethod
    def stacked(parts: Sequence["Rows"]) -> "Rows":
        """One under another, with the first one's layout."""
        if len(parts) == 1:
            return parts[0]
        text_keys = dict.fromkeys(key for part in parts for key in part.texts)
        number_keys = dict.fromkeys(key for part in parts for key in part.numbers)
        return Rows(
            parts[0].layout,
            np.concatenate([part.row_numbers for part in parts]),
            {key: Column.stacked([part.text(key) for part in parts]) for key in text_keys},
            {key: np.concatenate([part[key] for part in parts]) for key in number_keys},
        )

    def who(self, at: int, nameless: str = "") -> str:
        name = self.text("name")[at] or self.text("id")[at]
        return quoted(name) if name else nameless or f"row {self.row_numbers[at]}"

    def without(self, out: Bools, why: str) -> Self:
        """The other rows, with a note of these."""
        if not out.any():
            return self
        self.note_left_out(out, why)
        return self.take(~out)

    def note_left_out(self, out: Bools, why: str) -> None:
        if len(at := np.flatnonzero(out)):
            self.request.note(f"Left out {counted(len(at), 'row')} {why}: {listed(at, self.who)}.")

    def problems(self, bad: Bools, field: str, message: Message) -> list[Problem]:
        at = np.flatnonzero(bad).tolist()
        more = ""
        if len(at) > _TOLD_SINGLY:
            at, more = at[:1], f" (and likewise in {counted(len(at) - 1, 'more row')})"
        told = (message(each) if callable(message) else message for each in at)
        rows = self.row_numbers[at].tolist()
        return [worded(each, field, row).followed_by(more) for row, each in zip(rows, told, strict=True)]

    def refuse(self, bad: Bools, field: str, message: Message) -> None:
        if bad.any():
            raise InvalidInputError(self.problems(bad, field, message))
