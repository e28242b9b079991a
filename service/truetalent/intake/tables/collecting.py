"""The rows under a header, to the columns that are wanted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from operator import countOf, itemgetter
from typing import Any

import numpy as np

from truetalent.errors import refusal
from truetalent.intake.column import Column
from truetalent.intake.keys import Key
from truetalent.intake.rows import Rows
from truetalent.intake.tables.layout import Layout
from truetalent.limits import MAX_PLAYERS, MAX_ROWS, check_limit
from truetalent.stats.arrays import Ints

NAMING = ("name", "last_name", "first_name", "id")
# Few enough rows to stay in the processor's cache while each column is picked out of them.
_CHUNK = 200


class _Growing:
    """A column, as its cells come."""

    def __init__(self, place: int, header: str) -> None:
        self._cell_of, self._header = itemgetter(place), header
        self.distinct: dict[Any, int] = defaultdict(count().__next__)
        self._codes: list[Ints] = [np.empty(0, np.int64)]

    def add(self, rows: list[Sequence[Any]]) -> None:
        try:
            self._codes.append(
                np.fromiter(map(self.distinct.__getitem__, map(self._cell_of, rows)), np.int64)
            )
        except TypeError:
            raise refusal("holds lists; give one value a cell", field=self._header) from None

    def column(self) -> Column:
        return Column(list(self.distinct), np.concatenate(self._codes))


def collected(layout: Layout, rows: Iterator[Sequence[Any]], first_row: int, is_delimited: bool) -> Rows:
    header, request = layout.header.written, layout.header.request
    # The first column is always kept, since a totals row may say so only in it.
    places: dict[Key, int] = {"first": 0, **layout.places}
    growing = {at: _Growing(at, header[at]) for at in places.values()}
    naming = [growing[places[name]].distinct for name in NAMING if name in places]
    most = MAX_ROWS if request.role == "people" else max(request.max_players, MAX_PLAYERS)
    total = nameless = 0
    time = next((places[name] for name in request.book.rough_trials if name in places), 0)
    while chunk := list(islice(rows, _CHUNK)):
        if is_delimited:
            _check_widths(chunk, first_row + total, header)
        total += len(chunk)
        check_limit(total, MAX_ROWS, "rows")
        chunk = _padded(chunk, max(growing) + 1)
        for column in growing.values():
            column.add(chunk)
        # Too many players show early: as so many names or ids or, where there are none, as so many lines.
        if not naming:
            nameless += len(chunk) - countOf(map(itemgetter(time), chunk), "")
        check_limit(max([nameless, *map(len, naming)]) - _CHUNK, most, "players")
    columns = {at: column.column() for at, column in growing.items()}
    texts = {key: columns[at] for key, at in places.items()}
    return Rows(layout, np.arange(first_row, first_row + total), texts, {})


def _padded(rows: list[Sequence[Any]], width: int) -> list[Sequence[Any]]:
    if min(map(len, rows)) >= width:
        return rows
    return [[*row, *[""] * (width - len(row))] for row in rows]


def _check_widths(rows: list[Sequence[Any]], first_row: int, header: Sequence[str]) -> None:
    """Cells beyond the header's mean that the row has slipped sideways."""
    if max(map(len, rows)) <= len(header):
        return
    named = max(place for place, name in enumerate(header) if name) + 1
    for number, row in enumerate(rows, start=first_row):
        # A row with no digit in it is a remark, and no player's line.
        if len(row) > len(header) and "".join(row[named:]).strip() and any(map(str.isdigit, row)):
            remedy = "put quotes round text that holds the separator, or give every column a header"
            raise refusal(f"has {len(row)} cells and the header {len(header)}; {remedy}", row=number)
