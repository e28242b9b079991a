"""A column of cells, most of which repeat."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, count
from typing import Any

import numpy as np

from truetalent.stats.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Column:
    """Row k holds `values[codes[k]]`, so each distinct cell is kept, and parsed, once."""

    values: list[Any]
    codes: Ints

    @staticmethod
    def of(items: Iterable[Any]) -> "Column":
        seen: dict[Any, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(seen.__getitem__, items), np.int64)
        return Column(list(seen), codes)

    @staticmethod
    def blank(length: int) -> "Column":
        return Column([""], np.zeros(length, np.int64))

    def __getitem__(self, row: int | np.integer[Any]) -> Any:
        return self.values[self.codes[row]]

    def mapped(self, function: Callable[[Any], Any]) -> "Column":
        """The function of each cell, with equal results sharing a code."""
        return Column.of(map(function, self.values)).take(self.codes)

    def test(self, holds: Callable[[Any], Any]) -> Bools:
        return np.fromiter(map(bool, map(holds, self.values)), bool, len(self.values))[self.codes]

    @cached_property
    def filled(self) -> Bools:
        return np.fromiter(map(bool, self.values), bool, len(self.values))[self.codes]

    def take(self, which: Ints | Bools) -> "Column":
        return Column(self.values, self.codes[which])

    @staticmethod
    def stacked(parts: Sequence["Column"]) -> "Column":
        starts = accumulate((len(part.values) for part in parts), initial=0)
        codes = np.concatenate([part.codes + start for part, start in zip(parts, starts, strict=False)])
        return Column.of(chain.from_iterable(part.values for part in parts)).take(codes)

    def where(self, which: Bools, other: "Column") -> "Column":
        """These rows of this column, and the rest of the other."""
        if which.all():
            return self
        rows = np.arange(len(self.codes))
        return Column.stacked([self, other]).take(np.where(which, rows, rows + len(rows)))

    def array(self, blank: str | None = "") -> Any:
        values = self.values if blank == "" else [each or blank for each in self.values]
        return np.fromiter(values, object, len(values))[self.codes]

    def tolist(self, blank: str | None = "") -> list[Any]:
        return list(map([each or blank for each in self.values].__getitem__, self.codes.tolist()))

    def parsed(self, parse: Callable[[Any], float], unreadable: float = np.nan) -> Floats:
        numbers = np.empty(len(self.values))
        for code, value in enumerate(self.values):
            try:
                numbers[code] = parse(value)
            except (ValueError, KeyError, OverflowError):
                numbers[code] = unreadable
        return numbers[self.codes]
