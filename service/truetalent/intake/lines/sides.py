"""Whether a table is of the side that is being read. Pitchers have hits and at-bats too."""

import re

import numpy as np

from truetalent.errors import quoted
from truetalent.intake import cells, innings
from truetalent.intake.lines.other_tables import refuse_teams
from truetalent.intake.rows import Rows
from truetalent.intake.scorebooks import batting, pitching
from truetalent.intake.tables.blocks import batting_columns, has_both_sides
from truetalent.sides.pitching import OUTS_IN_INNING
from truetalent.sides.wording import listed
from truetalent.stats.arrays import Bools, Floats

# Shares of the at-bats: in rows with pitching, and in rows whose outs are three an inning.
_NEARLY_ALL, _MOST = 0.9, 0.7
# Errors, bunts and double plays part his outs from the at-bats without a hit by up to this share, and a few.
_SLACK, _A_FEW = 0.2, 3
_NOT_ZERO = re.compile("[1-9]")


def of_its_side(table: Rows) -> Rows:
    """The table, or that part of it. Another side's is refused."""
    if table.book is not batting.BOOK:
        return _pitching_in(table)
    if _are_hits_allowed(table):
        # A starter has as many at-bats against him in a game as a team has, but not so many games.
        refuse_teams(table, over_games=pitching.BOOK.most.games)
        raise table.layout.header.of_other_side(table.layout.places)
    return table


def _share(table: Rows, rows: Bools) -> float:
    weights = np.nan_to_num(table.text("at_bats").parsed(cells.count), nan=1).clip(1e-9, 1e9)
    return float(np.average(rows, weights=weights))


def _outs_by(table: Rows, name: str) -> Floats:
    return OUTS_IN_INNING * table.text(name).parsed(innings.decimal)


def _fit(table: Rows, outs: Floats) -> bool:
    """Whether the at-bats without a hit are these outs."""
    at_bats, hits = (table.text(name).parsed(cells.count) for name in ("at_bats", "hits"))
    return _share(table, abs(at_bats - hits - outs) < _SLACK * outs + _A_FEW) > _MOST


def _are_hits_allowed(table: Rows) -> bool:
    header, places, pair = table.layout.header, table.layout.places, table.book.anchors
    has_both_kinds = len(header.of_either("hits")) > ("hits" in header.fields)
    if has_both_kinds or header.chosen.keys() >= {*pair}:
        return False
    if "innings_played" in table and _fit(table, _outs_by(table, "innings_played")):
        return True
    outs, other = _outs_by(table, "innings"), table.text("pitching").parsed(cells.number)
    has_pitching = (outs > 0) | (other > 0)
    if not table.request.has_lines and "at_bats" not in table:
        has_pitching |= table.text("pitchers_figure").parsed(cells.number) > 0
    if not has_pitching.any():
        return False
    # A projection has rows of zeros, which are of neither side.
    tells = ~_are_empty(table) | has_pitching | table.request.has_lines
    if _share(table.take(tells), has_pitching[tells]) < _NEARLY_ALL:
        return False
    # Where all the batters also pitch, their own line comes first, and their outs are not three an inning.
    comes_first = max(places.get(name, np.inf) for name in pair) < places.get("innings", -1)
    return not comes_first or _fit(table, outs)


def _pitching_in(table: Rows) -> Rows:
    layout, has_batting = table.layout, _has_batting(table)
    table = table.less("at_bats").less("runs_batted_in")
    if not has_batting:
        return table
    theirs = batting_columns(layout.header)
    out = [str(key) for key, at in layout.places.items() if at in theirs and key in table.book.of_a_line]
    out = [name for name in out if not layout.is_chosen(name)]
    for name in out:
        table = table.less(name)
    if "hits" in out:
        advice = layout.header.advice(hits=layout.places["hits"])
        headers = listed([layout.header_of(name) for name in out], quoted)
        table.request.note((f"Left out {headers} as his batting; if he allowed them, set ", advice, "."))
    # A sheet with both sides is of batting, unless pitching is asked for.
    is_asked_for = table.request.options.side or not table.request.is_main
    if not (table.layout.needed and is_asked_for):
        raise layout.header.of_other_side(layout.places)
    return table.without(_are_empty(table), "with no pitching")


def _are_empty(table: Rows) -> Bools:
    empty: Bools = np.all(
        [~table.text(key).mapped(cells.folded).test(_NOT_ZERO.search) for key in table.layout.needed], axis=0
    )
    return empty


def _has_batting(table: Rows) -> bool:
    header = table.layout.header
    if has_both_sides(header) or "at_bats" in header.of_others:
        return True
    if "at_bats" not in table or "hits" not in table:
        return "runs_batted_in" in table
    if table.layout.places["hits"] not in batting_columns(header) or table.layout.is_chosen("hits"):
        return False
    if "innings" in table or "outs" in table:
        outs = table.text("outs").parsed(cells.count) if "outs" in table else _outs_by(table, "innings")
        return not _fit(table, outs)
    at_bats, faced = (table.text(name).parsed(cells.count) for name in ("at_bats", "batters_faced"))
    return _share(table, (at_bats <= faced) & (faced <= 2 * at_bats + _A_FEW)) < _NEARLY_ALL
