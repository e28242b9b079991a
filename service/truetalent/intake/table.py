"""The one table among a file's sheets, with the columns that are wanted; and the faults in its rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from operator import countOf, itemgetter
from typing import Any

import numpy as np

from truetalent.batting.values import ColumnReader
from truetalent.batting.wording import counted
from truetalent.errors import InvalidInputError, Problem, quoted
from truetalent.intake import cells
from truetalent.intake.columns import Column, Lines
from truetalent.intake.formats.sheets import HEADER_ROWS, MAX_COLUMNS, MAX_ROWS, Sheet, past_limit
from truetalent.intake.headers import Layout, with_row_above
from truetalent.intake.options import ROLES, Request
from truetalent.limits import MAX_FEATURES, MAX_PLAYERS
from truetalent.stats.arrays import Bools, Ints

NAMING = ("name", "last_name", "first_name", "id", "row_name")
# Few enough rows to stay in the processor's cache while each column is picked out of them.
_CHUNK = 200
_NAME_LIKE = re.compile(r"[^\W\d][^\d]{3,}|[^\x00-\u024f]{2,}")


@dataclass(frozen=True)
class Table(Lines):
    """Its texts are the cells as written. `first` is always there, since a totals row may say so only in it."""

    layout: Layout


def problems(
    rows: Ints, field: str | None, bad: Bools, message: Callable[[int], str], option: str | None = None
) -> list[Problem]:
    """One fault is told once, however many rows have it."""
    at = np.flatnonzero(bad)
    more = f" (and likewise in {counted(len(at) - 1, 'more row')})" if len(at) > 3 else ""
    return [Problem(int(rows[k]), field, message(k) + more, option) for k in at[: 1 if more else 3].tolist()]


class Faults(ColumnReader):
    """The impossible lines among those that are wanted, each named by its own row and header."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.rows)
        self.table, self.wanted, self.bad = table, np.ones(len(table), bool), np.zeros(len(table), bool)
        self.suffix = ""

    def reject(self, name: str, bad: Bools, message: Callable[[int], str]) -> bool:
        places, bad = self.table.layout.places, bad & self.wanted & ~self.bad
        place = places.get(name + self.suffix, places.get("hits_and_at_bats"))
        header = name if place is None else self.table.layout.header[place] or f"column {place + 1}"
        self.problems += problems(
            self.rows, header, bad, lambda at: f"{message(at)}, or set skip_bad_rows", "skip_bad_rows"
        )
        self.bad |= bad
        return bool(bad.any())

    def unreadable(self, name: str, bad: Bools, remedy: str) -> None:
        def message(at: int) -> str:
            place = self.table.layout.places.get(name + self.suffix)
            written = cells.text(self.table.text(name + self.suffix)[at])
            return f"is {quoted(written) if written else 'empty'}{'' if place is None else f' in column {place + 1}'}; {remedy}"

        self.reject(name, bad, message)


def find_table(sheets: list[Sheet], request: Request) -> Table:
    found, nearest = [], []
    for number, sheet in _candidates(sheets, request):
        rows = iter(sheet.rows)
        top = list(islice(rows, HEADER_ROWS))
        layouts = (Layout(row[:MAX_COLUMNS], request) for row in top)
        for at, layout in enumerate(layouts):
            nearest.append(layout)
            if score := layout.score():
                # Under a row of group names, the row below is a fuller header.
                at += next(layouts, layout).score() > score
                layout = Layout(with_row_above(top[at][:MAX_COLUMNS], top[at - 1] if at else ()), request)
                found.append((number, sheet, layout, top[at:], at, rows))
                break
    if not found:
        raise max(
            nearest,
            key=lambda each: (len(each.periods[""]), sum(map(bool, each.header))),
            default=Layout([], request),
        ).refusal()
    # A page may have a table of teams beside the players'.
    found = [each for each in found if not each[2].periods[""].keys().isdisjoint(NAMING)] or found
    if len(found) > 1:
        choices = ", ".join(_label(number, sheet) for number, sheet, *_ in found)
        advice = f"{request.options.sheet}," * bool(request.options.sheet) + f"{request.label}:" * (
            request.role != "players"
        )
        message = f"several hold batting lines: {choices}; choose one, as in sheet={advice}{found[0][0]}"
        raise InvalidInputError.at("sheet", message, option="sheet")
    number, sheet, layout, (header, *sample), at, rows = found[0]
    if len(sheets) > 1:
        request.note(f"Read sheet {_label(number, sheet)}.")
    if any(islice(header, MAX_COLUMNS, None)):
        raise past_limit(MAX_COLUMNS, "columns")
    layout.place_fields()
    if sum(name.startswith(("features.", "baselines.")) for name in layout.places) > 2 * MAX_FEATURES:
        raise InvalidInputError.at("features", f"more than {MAX_FEATURES} columns are features; use fewer")
    layout.unplaced_names = _unplaced_names(layout, sample)
    return _collected(
        layout, chain(sample, rows), sheet.first_row + at + 1, len(header) if sheet.delimited else None
    )


def _label(number: int, sheet: Sheet) -> str:
    return f"{number} ({quoted(sheet.name)})" if sheet.name else str(number)


def _candidates(sheets: list[Sheet], request: Request) -> list[tuple[int, Sheet]]:
    """`sheet` is the players' file's, and then, as in `Batting,history:2`, any other's."""
    first, *rest = re.split(rf"(?:^|,)((?:{'|'.join(ROLES)})\d*):", request.options.sheet or "")
    asked = {"players": first} | dict(zip(rest[::2], rest[1::2], strict=True))
    numbered = list(enumerate(sheets, start=1))
    if not (wanted := asked.get(request.label) or asked.get(request.role)):
        return [(number, sheet) for number, sheet in numbered if not sheet.hidden]
    by_name = [
        (number, sheet) for number, sheet in numbered if cells.folded(sheet.name) == cells.folded(wanted)
    ]
    if chosen := by_name or [(number, sheet) for number, sheet in numbered if str(number) == wanted]:
        return chosen[:1]
    there = ", ".join(_label(*each) for each in numbered)
    raise InvalidInputError.at(
        "sheet", f"there is no sheet {quoted(wanted)}; use one of {there}", option="sheet"
    )


def _unplaced_names(layout: Layout, sample: list[Sequence[Any]]) -> int | None:
    for place in range(len(layout.header)) if layout.places.keys().isdisjoint(NAMING[:-1]) else ():
        words = {cells.text(row[place]) for row in sample if place < len(row)}
        if place not in layout.places.values() and sum(map(bool, map(_NAME_LIKE.fullmatch, words))) > max(
            1, len(words) / 2
        ):
            return place
    return None


def _collected(layout: Layout, rows: Iterator[Sequence[Any]], first_row: int, width: int | None) -> Table:
    named = {"first": 0} | layout.places
    seen: dict[int, dict[Any, int]] = {place: defaultdict(count().__next__) for place in named.values()}
    codes: dict[int, list[Ints]] = {place: [np.empty(0, np.int64)] for place in seen}
    # Too many players show early: as so many names or ids or, where there are none, as so many at-bats.
    naming = [seen[named[name]] for name in NAMING[:-1] if name in named]
    each_row = None if naming else named.get("at_bats")
    needed, total, batted, most = max(seen) + 1, 0, 0, max(layout.request.max_players, MAX_PLAYERS)
    while chunk := list(islice(rows, _CHUNK)):
        if width is not None and max(map(len, chunk)) > width:
            _check_width(chunk, first_row + total, layout.header, width)
        total += len(chunk)
        if total > MAX_ROWS:
            raise past_limit(MAX_ROWS, "rows")
        if min(map(len, chunk)) < needed:
            chunk = [[*row, *[""] * (needed - len(row))] for row in chunk]
        for place, known in seen.items():
            try:
                codes[place].append(
                    np.fromiter(map(known.__getitem__, map(itemgetter(place), chunk)), np.int64, len(chunk))
                )
            except TypeError:
                raise InvalidInputError.at(
                    layout.header[place], "holds lists; give one value a cell"
                ) from None
        if each_row is not None:
            batted += len(chunk) - countOf(map(itemgetter(each_row), chunk), "")
        if max([batted, *map(len, naming)]) > most + _CHUNK:
            raise past_limit(most, "players")
    columns = {place: Column(list(known), np.concatenate(codes[place])) for place, known in seen.items()}
    return Table(
        np.arange(first_row, first_row + total), {name: columns[at] for name, at in named.items()}, {}, layout
    )


def _check_width(chunk: list[Sequence[Any]], first_row: int, header: list[str], width: int) -> None:
    named = max(place for place, name in enumerate(header) if name) + 1
    for number, row in enumerate(chunk, start=first_row):
        # A row with no digit in it is a remark, and no batting line.
        if len(row) > width and "".join(row[named:]).strip() and any(map(str.isdigit, row)):
            message = (
                f"has {len(row)} cells and the header {width}; put quotes round text that holds the separator"
            )
            raise InvalidInputError.at(None, f"{message}, or give every column a header", number)
