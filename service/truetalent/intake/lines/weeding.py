"""A table without its rows that are no player's line: blanks, repeated headers, totals and forecasts."""

import re
from functools import cache

import numpy as np

from truetalent.errors import refusal
from truetalent.intake import cells
from truetalent.intake.column import Column
from truetalent.intake.rows import Rows
from truetalent.intake.sources import SOURCES, bbref
from truetalent.intake.tables.headers import NoTableError, header_key
from truetalent.intake.vocabulary import LEFT_OUT, NO_LINE, NOT_A_PLAYER, SURELY_NOT
from truetalent.stats.arrays import Bools

_WORDED = re.compile(r"([^\W\d].*?){4}")
# Among no more rows than this, a player could match the others' sum by chance.
_FEW_ROWS = 8


def players_rows(table: Rows) -> Rows:
    table = _of_regular_seasons(_without_others(table))
    if not len(table):
        side = table.book.side.name
        said = f"The file has a header and no players' {side} in a regular season; export that"
        raise NoTableError(refusal(said).errors)
    return table


@cache
def _left_out(side: str) -> list[tuple[str, re.Pattern[str]]]:
    of_sites = (patterns for source in SOURCES for patterns in (source.of(side).left_out, source.left_out))
    return [(name, re.compile(each)) for patterns in (LEFT_OUT, *of_sites) for name, each in patterns.items()]


def _of_regular_seasons(table: Rows) -> Rows:
    regular, side = table.layout.header.source.regular_games, table.book.side.name
    for name, pattern in _left_out(side):
        if name in table:
            words = table.text(name).mapped(cells.folded)
            out = words.test(pattern.fullmatch) & ~words.test(regular.__contains__)
            table = table.without(out, f"of no regular season's {side}, by the {name.replace('_', ' ')}")
    return table


def _without_others(table: Rows) -> Rows:
    needed = [table.text(key).mapped(cells.folded) for key in table.layout.needed]
    has_name = table.has("name")
    has_id = table.has("id") & ~table.text("id").test(bbref.NOBODY.__eq__)
    blank = _are_blank(needed, is_nobodys=~has_name & ~has_id & has_name.any())
    heading = header_key(table.layout.header_of(table.layout.needed[0]))
    repeated = needed[0].test(lambda word: not word[-3:].isdecimal() and header_key(word) == heading)
    filled = ~blank & ~repeated
    _refuse_second_table(table, filled & has_name, needed[0])
    totals = _are_called_totals(table, filled, has_id)
    if "split" not in table:
        # Thirds of innings don't add up as they are written.
        counts = [
            each for key, each in zip(table.layout.needed, needed, strict=True) if str(key) != "innings"
        ]
        totals |= bool(counts) and _sums_the_rest(table, counts, filled & ~totals, has_id)
    table.note_left_out(blank & (has_name | has_id), "with no line filled in")
    table.note_left_out(totals & filled, "of totals or averages")
    return table.take(filled & ~totals)


def _are_blank(needed: list[Column], is_nobodys: Bools) -> Bools:
    empty = [column.test(NO_LINE.fullmatch) for column in needed]
    if is_nobodys.any():
        # A legend has words where the counts would be.
        empty = [
            each | (is_nobodys & column.test(_WORDED.search))
            for each, column in zip(empty, needed, strict=True)
        ]
    blank: Bools = np.all(empty, axis=0)
    return blank


def _refuse_second_table(table: Rows, among: Bools, counts: Column) -> None:
    first_header = table.layout.header.written[table.layout.places.get("name", 0)]
    is_header = among & table.text("name").test(first_header.__eq__)
    if is_header.any():
        table.refuse(
            is_header & np.isnan(counts.parsed(cells.number)), "", "starts another table; delete that"
        )


def _are_called_totals(table: Rows, filled: Bools, has_id: Bools) -> Bools:
    has_name, seasons = table.has("name"), table.text("season").parsed(cells.season)
    totals = table.text("name").test(SURELY_NOT.fullmatch) | table.text("id").test(bbref.NOBODY.__eq__)
    # Where no row has a season or a date, Total in that column only says that the line is a whole one.
    if (seasons > 0).any():
        totals |= seasons == cells.TOTAL
    has_dates = table.text("date").test(lambda cell: re.search(r"\d", cells.text(cell)))[filled].any()
    is_nobodys = ~has_name & ~has_id
    # Each column that may say so, and the rows of which it is believed.
    labels = {
        "name": ~has_id,
        "id": ~has_name,
        "date": filled & has_dates,
        "team": is_nobodys & has_name.any(),
        "first": is_nobodys & ("split" not in table),
    }
    for name, among in labels.items():
        if name in table and among.any():
            distinct = Column.of(table.text(name).take(among).array())
            totals[among] |= distinct.test(lambda cell: NOT_A_PLAYER.search(str(cell).strip().lower()))
    return totals


def _sums_the_rest(table: Rows, needed: list[Column], kept: Bools, has_id: Bools) -> Bools:
    """A first or last row that holds the sum of the others, under no name or date, or under the club's."""
    counts = np.nan_to_num([column.parsed(cells.count)[kept] for column in needed])
    rows, has_name = np.flatnonzero(kept), table.has("name")
    found = np.zeros(len(table), bool)
    if np.count_nonzero(counts.sum(axis=0)) <= 2:
        return found
    for end in (0, -1):
        at = rows[end]
        undated = "date" in table and not re.search(r"\d", cells.text(table.text("date")[at]))
        alone_nameless = has_name.any() and not has_name[at]
        unlike_a_player = not has_id[at] and (len(rows) > _FEW_ROWS or alone_nameless)
        found[at] = np.array_equal(2 * counts[:, end], counts.sum(axis=1)) and (undated or unlike_a_player)
    return found
