"""What the reading works on: columns of repeating cells, rows grouped by keys, and lines."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from typing import Any, Self

import numpy as np

from truetalent.stats.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Column:
    """Row k holds `values[codes[k]]`, so each distinct cell is kept, and parsed, once."""

    values: list[Any]
    codes: Ints

    @classmethod
    def of(cls, items: Iterable[Any]) -> Self:
        seen: dict[Any, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(seen.__getitem__, items), np.int64)
        return cls(list(seen), codes)

    def __getitem__(self, position: int) -> Any:
        return self.values[self.codes[position]]

    def mapped(self, function: Callable[[Any], Any]) -> "Column":
        """The function of each cell, with equal results sharing a code."""
        return Column.of(map(function, self.values)).take(self.codes)

    def test(self, holds: Callable[[Any], Any] = bool) -> Bools:
        return np.fromiter(map(holds, self.values), object, len(self.values)).astype(bool)[self.codes]

    def take(self, which: Ints | Bools) -> "Column":
        return Column(self.values, self.codes[which])

    def tolist(self) -> list[Any]:
        return list(map(self.values.__getitem__, self.codes.tolist()))

    def parsed(self, parse: Callable[[Any], float]) -> tuple[Floats, Bools]:
        """Each cell as a number, and which cells are not one."""
        numbers = np.empty(len(self.values))
        for code, value in enumerate(self.values):
            try:
                numbers[code] = parse(value)
            except (ValueError, OverflowError):
                numbers[code] = np.inf
        bad = np.isinf(numbers)
        return np.where(bad, np.nan, numbers)[self.codes], bad[self.codes]


class Groups:
    """In the order of their keys. Methods give a value for each group, and `of` is each row's group."""

    def __init__(self, *keys: Ints | Floats | Bools) -> None:
        keys = (keys[0], *(key for key in keys[1:] if key.any()))
        self._order = np.lexsort(keys[::-1])
        starts = np.arange(len(self._order)) == 0
        for key in keys:
            starts[1:] |= np.diff(key[self._order]) != 0
        self._starts = np.flatnonzero(starts)
        self.of: Ints = np.empty(len(starts), np.int64)
        self.of[self._order] = np.cumsum(starts) - 1
        # Each group's earliest row.
        self.first: Ints = self._order[self._starts]

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def size(self) -> Ints:
        return np.bincount(self.of, minlength=len(self))

    def sum(self, values: Floats | Bools) -> Floats:
        return np.bincount(self.of, values, len(self)).astype(np.float64)

    def any(self, marked: Bools) -> Bools:
        return self.sum(marked) > 0

    def max(self, values: Floats | Ints) -> Floats:
        """Ignoring NaN, unless there is nothing else."""
        return np.fmax.reduceat(values[self._order].astype(np.float64), self._starts)

    def differ(self, values: Floats | Ints) -> Bools:
        return self.max(values) > -self.max(-values)

    def largest(self, values: Floats | Bools) -> Ints:
        """The row with the largest value, or the earliest of them."""
        return np.lexsort((-values.astype(np.float64), self.of))[self._starts]

    def joined(self, texts: Column, which: Bools, order: Floats) -> Column:
        """The texts of these rows, as in NYY/BOS."""
        which = which & texts.test()
        first = self.largest(which)
        values, codes = [*texts.values, ""], np.where(which[first], texts.codes[first], len(texts.values))
        at = np.flatnonzero(which & self.differ(np.where(which, texts.codes, np.nan))[self.of])
        at = at[np.argsort(order[at], kind="stable")]
        several: dict[int, dict[str, None]] = defaultdict(dict)
        for group, text in zip(self.of[at].tolist(), texts.take(at).tolist(), strict=True):
            several[group][text] = None
        codes[list(several)] = np.arange(len(several)) + len(values)
        return Column.of([*values, *map("/".join, several.values())]).take(codes)


@dataclass(frozen=True)
class Lines:
    """Rows by field. One that the file lacks reads as blank, or as NaN."""

    # As a spreadsheet numbers them.
    rows: Ints
    texts: dict[str, Column]
    numbers: dict[str, Floats]

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, name: str) -> bool:
        return name in self.texts or name in self.numbers

    def __getitem__(self, name: str) -> Floats:
        return self.numbers[name] if name in self.numbers else np.full(len(self), np.nan)

    def text(self, name: str) -> Column:
        return self.texts.get(name) or Column([""], np.zeros(len(self), np.int64))

    def take(self, which: Ints | Bools) -> Self:
        texts = {name: column.take(which) for name, column in self.texts.items()}
        numbers = {name: column[which] for name, column in self.numbers.items()}
        return replace(self, rows=self.rows[which], texts=texts, numbers=numbers)

    def plus(self, **columns: Column | Floats | Bools) -> Self:
        texts = {name: each for name, each in columns.items() if isinstance(each, Column)}
        numbers = {name: each.astype(float) for name, each in columns.items() if not isinstance(each, Column)}
        return replace(self, texts=self.texts | texts, numbers=self.numbers | numbers)


def stacked(parts: Sequence[Lines]) -> Lines:
    def text(name: str) -> Column:
        columns = [part.text(name) for part in parts]
        starts = np.cumsum([0, *(len(column.values) for column in columns)])
        codes = np.concatenate([column.codes + start for column, start in zip(columns, starts, strict=False)])
        return Column.of(chain.from_iterable(column.values for column in columns)).take(codes)

    texts, numbers = (
        dict.fromkeys(name for part in parts for name in getattr(part, kind)) for kind in ("texts", "numbers")
    )
    return Lines(
        np.concatenate([part.rows for part in parts]),
        {name: text(name) for name in texts},
        {name: np.concatenate([part[name] for part in parts]) for name in numbers},
    )
