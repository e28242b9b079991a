"""What the reading works on: columns of repeating cells, groups of rows, lines, and their faults."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, Self

import numpy as np

from truetalent.errors import InvalidInputError, Problem, quoted
from truetalent.identity.names import slug
from truetalent.intake import cells
from truetalent.intake.given import Request
from truetalent.intake.headers import Layout
from truetalent.sides.values import ColumnReader
from truetalent.sides.wording import counted, listed
from truetalent.stats.arrays import Bools, Floats, Ints

Numbers = Floats | Ints | Bools
Message = str | Callable[[int], str]
YEAR = ("man", "season", "level")
# Lines that agree in these cover the same games.
PERIOD = ("season", "level", "month", "day", "game")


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

    def array(self) -> Any:
        return np.fromiter(self.values, object, len(self.values))[self.codes]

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
        self.first, self.size = self.heads[self.of], np.bincount(self.of)[self.of]
        self.is_repeat: Bools = self.first != np.arange(len(starts))

    def sum(self, values: Numbers) -> Floats:
        return np.bincount(self.of, values).astype(np.float64)[self.of]

    def any(self, marked: Bools) -> Bools:
        return self.sum(marked) > 0

    def max(self, values: Numbers) -> Floats:
        """Ignoring NaN, unless there is nothing else."""
        return np.fmax.reduceat(values[self._order].astype(np.float64), self._starts)[self.of]

    def differ(self, values: Floats | Ints) -> Bools:
        return self.max(values) > -self.max(-values)

    def largest(self, values: Numbers) -> Ints:
        """The row with the largest value, or the earliest of them."""
        rows = np.where(values == self.max(values), np.arange(len(self.of)), len(self.of))
        return np.minimum.reduceat(rows[self._order], self._starts)[self.of]

    def any_of(self, texts: Column) -> Column:
        return texts.take(self.largest(texts.filled))

    def joined(self, texts: Column, which: Bools, order: Numbers) -> Column:
        """The texts of these rows, as in NYY/BOS."""
        which, several = which & texts.filled, defaultdict[int, dict[str, None]](dict)
        at = np.flatnonzero(which & self.differ(np.where(which, texts.codes, np.nan)))
        for row in at[np.argsort(order[at], kind="stable")].tolist():
            several[self.of[row]][texts[row]] = None
        codes = np.where(self.any(which), texts.codes[self.largest(which)], -1)[self.heads]
        codes[list(several)] = np.arange(len(several)) + len(texts.values)
        return Column.of([*texts.values, *map("/".join, several.values()), ""]).take(codes[self.of])


@dataclass(frozen=True)
class Lines:
    """Texts start as the cells that were written. A field that the file lacks reads as blank, or as NaN."""

    layout: Layout
    request: Request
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

    def has(self, name: str) -> Bools:
        return self[name] > 0 if name in self.numbers else self.text(name).filled

    def key(self, name: str) -> Floats | Ints:
        return self[name] if name in self.numbers else self.text(name).codes

    def by(self, *names: str) -> Groups:
        return Groups(*map(self.key, names))

    @property
    def ids(self) -> dict[str, Column]:
        """`id`, and by system such as `id.mlbam`."""
        return {name: column for name, column in self.texts.items() if name.partition(".")[0] == "id"}

    def take(self, which: Ints | Bools) -> Self:
        texts = {name: column.take(which) for name, column in self.texts.items()}
        numbers = {name: column[which] for name, column in self.numbers.items()}
        return replace(self, rows=self.rows[which], texts=texts, numbers=numbers)

    def plus(self, **columns: Column | Numbers | float) -> Self:
        texts = {name: each for name, each in columns.items() if isinstance(each, Column)}
        numbers = {name: np.full(len(self), columns[name], float) for name in columns if name not in texts}
        return replace(self, texts=self.texts | texts, numbers=self.numbers | numbers)

    def above(self, other: "Lines") -> Self:
        def both(ours: Column, theirs: Column) -> Column:
            codes = np.append(ours.codes, theirs.codes + len(ours.values))
            return Column.of(ours.values + theirs.values).take(codes)

        texts = {name: both(self.text(name), other.text(name)) for name in self.texts | other.texts}
        numbers = {name: np.append(self[name], other[name]) for name in self.numbers | other.numbers}
        return replace(self, rows=np.append(self.rows, other.rows), texts=texts, numbers=numbers)

    def who(self, at: int, nameless: str = "") -> str:
        name = self.text("name")[at] or self.text("id")[at]
        return quoted(name) if name else nameless or f"row {self.rows[at]}"

    def without(self, out: Bools, why: str) -> Self:
        if not len(at := np.flatnonzero(out)):
            return self
        self.request.note(f"Left out {counted(len(at), 'row')} {why}: {listed(at, self.who)}.")
        return self.take(~out)

    def players(self, which: Bools) -> str:
        """As in "2 players: 'Al Ash', 'Bo Birch'"."""
        at = np.flatnonzero(which)
        at = np.sort(at[Groups(self.key("man")[at]).heads])
        return f"{counted(len(at), 'player')}: {listed(at, self.who)}"

    def problems(self, bad: Bools, field: str, message: Message, option: str = "") -> list[Problem]:
        """One fault is told once, however many rows have it."""
        at, told = np.flatnonzero(bad), message if callable(message) else lambda _: message
        more = f" (and likewise in {counted(len(at) - 1, 'more row')})" if len(at) > 3 else ""
        shown = at[: 1 if more else 3].tolist()
        return [Problem(int(self.rows[k]), field or None, told(k) + more, option or None) for k in shown]

    def refuse(self, bad: Bools, field: str, message: Message, option: str = "") -> None:
        if bad.any():
            raise InvalidInputError(self.problems(bad, field, message, option))


class Faults(ColumnReader):
    """The impossible lines among those that are wanted, each named by its own row and header."""

    def __init__(self, table: Lines) -> None:
        super().__init__(table.rows)
        self.table, self.wanted, self.bad = table, np.ones(len(table), bool), np.zeros(len(table), bool)
        # The suffix is of the month whose columns are being read.
        self.places, self.suffix = table.layout.places, ""

    def reject(self, name: str, bad: Bools, message: Callable[[int], str]) -> bool:
        key, bad = name + self.suffix, bad & self.wanted & ~self.bad
        header = self.table.layout.header[self.places[key]] if key in self.places else name
        self.bad |= bad
        # Skipping is no remedy once no row would be left.
        skip = ", or set skip_bad_rows" if (self.wanted & ~self.bad).any() else ""
        self.problems += self.table.problems(bad, header, lambda k: message(k) + skip, skip.split(" ")[-1])
        return bool(bad.any())

    def unreadable(self, name: str, bad: Bools, remedy: str) -> None:
        def message(at: int) -> str:
            text, place = cells.text(self.table.text(key := name + self.suffix)[at]), self.places.get(key)
            where = "" if place is None else f" in column {place + 1}"
            return f"is {quoted(text) if text else 'empty'}{where}; {remedy}"

        self.reject(name, bad, message)

    def parsed(self, name: str, parse: Callable[[Any], float], remedy: str, high: float = 1e300) -> Floats:
        values = self.table.text(name + self.suffix).parsed(parse, np.inf)
        self.unreadable(name, abs(values) > high, remedy)
        return np.where(abs(values) > high, np.nan, values)

    def kept(self) -> Bools:
        table, kept = self.table, self.wanted & ~self.bad
        if not (table.request.options.skip_bad_rows and kept.any()):
            self.finish()
        if len(at := np.flatnonzero(self.bad)):
            ids = (table.text("id")[k] or slug(table.text("name")[k]) or str(table.rows[k]) for k in at)
            rows, first = listed(table.rows[at], str), str(self.problems[0]).partition(";")[0]
            message = f"Skipped {counted(len(at), 'impossible row')}: {rows}. In {first}."
            table.request.note(message, "skipped_rows", ids)
        return kept
