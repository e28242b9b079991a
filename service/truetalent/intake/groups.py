"""Rows grouped by keys, as a pivot table groups them."""

from collections import defaultdict

import numpy as np

from truetalent.intake.column import Column
from truetalent.stats.arrays import Bools, Floats, Ints

Numbers = Floats | Ints | Bools


class Groups:
    """Each method gives every row the value of its group."""

    def __init__(self, first: Numbers, *others: Numbers) -> None:
        keys = [first, *(key for key in others if (key != key[:1]).any())]
        self._order = np.lexsort(keys[::-1])
        starts = np.any([np.diff(key[self._order], prepend=np.nan) != 0 for key in keys], axis=0)
        self._starts = np.flatnonzero(starts)
        # Each row's group, and each group's earliest row. Groups are in the order of their keys.
        self.of: Ints = np.empty(len(starts), np.int64)
        self.of[self._order] = np.cumsum(starts) - 1
        self.heads: Ints = self._order[self._starts]
        self.first: Ints = self.heads[self.of]
        self.size: Ints = np.bincount(self.of)[self.of]
        self.is_repeat: Bools = self.first != np.arange(len(starts))

    def sum(self, values: Numbers) -> Floats:
        return np.bincount(self.of, values).astype(np.float64)[self.of]

    def any(self, marked: Bools) -> Bools:
        return self.sum(marked) > 0

    def max(self, values: Numbers) -> Floats:
        """Ignoring NaN, unless there is nothing else."""
        return np.fmax.reduceat(values[self._order].astype(np.float64), self._starts)[self.of]

    def min(self, values: Floats | Ints) -> Floats:
        return -self.max(-values)

    def differ(self, values: Floats | Ints) -> Bools:
        return self.max(values) > self.min(values)

    def largest(self, values: Numbers) -> Ints:
        """The row with the largest value, or the earliest of them."""
        rows = np.where(values == self.max(values), np.arange(len(self.of)), len(self.of))
        return np.minimum.reduceat(rows[self._order], self._starts)[self.of]

    def any_of(self, texts: Column) -> Column:
        return texts.take(self.largest(texts.filled))

    def in_order(self, texts: Column, which: Bools, order: Numbers) -> Column:
        """The texts of these rows, as in NYY/BOS. One that comes again stands at its last place."""
        which = which & texts.filled
        several = defaultdict[int, list[str]](list)
        at = np.flatnonzero(which & self.differ(np.where(which, texts.codes, np.nan)))
        for row in at[np.argsort(order[at], kind="stable")].tolist():
            several[self.of[row]] += texts[row].split("/")
        joined = ["/".join(reversed(dict.fromkeys(reversed(parts)))) for parts in several.values()]
        codes = np.where(self.any(which), texts.codes[self.largest(which)], -1)[self.heads]
        codes[list(several)] = np.arange(len(several)) + len(texts.values)
        return Column.of([*texts.values, *joined, ""]).take(codes[self.of])
