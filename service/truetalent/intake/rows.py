"""What each row is: a player's line, or a total, a footer, a forecast, a team's line or a pitcher's."""

import re
from itertools import chain
from typing import Any

import numpy as np

from truetalent.batting.wording import counted, listed
from truetalent.errors import InvalidInputError, quoted
from truetalent.intake import cells, vocabulary
from truetalent.intake.columns import Column
from truetalent.intake.headers import HITS_ALLOWED, header_key
from truetalent.intake.options import PAIR
from truetalent.intake.table import Table
from truetalent.stats.arrays import Bools

# More than anyone has had in a day.
MOST_IN_A_DAY = 20
TEAMS = "The rows are teams' and not players'; export the table of players"
_LEFT_OUT = {
    "game_type": "outside the regular season",
    "record": "that only bound a count",
    "group": "of pitching or fielding",
}


def player_rows(table: Table) -> Table:
    """The players' rows, with `name`, `hand` and the ids as plain text."""
    if "hits_and_at_bats" in table and "at_bats" not in table:
        halves = table.text("hits_and_at_bats").mapped(
            lambda cell: tuple(re.split(r"(?<=.)[/-]|$", cells.text(cell), maxsplit=1))
        )
        table = table.plus(
            hits=halves.mapped(lambda pair: pair[0]), at_bats=halves.mapped(lambda pair: pair[1])
        )
    table = _named(table)
    table = table.take(_are_players(table))
    for name, pattern in chain(vocabulary.LEFT_OUT.items(), table.layout.source.left_out.items()):
        if name in table:
            out = table.text(name).mapped(cells.folded).test(re.compile(pattern).fullmatch)
            why = _LEFT_OUT.get(name, "of forecasts or summaries")
            if len(out) and out.all():
                raise InvalidInputError.at(
                    None, f"The file has only rows {why}; export the regular season's batting"
                )
            _note_left_out(table, out, why)
            table = table.take(~out)
    if not len(table):
        raise InvalidInputError.at(None, "The file has a header and no players; export it again")
    _refuse_others(table)
    return table


def _named(table: Table) -> Table:
    layout, written = table.layout, table.text("name")
    halves = [table.text(half).mapped(cells.text) for half in ("first_name", "last_name")]
    if "name" in table and "last_name" in table and "first_name" not in table:
        # Beside a surname, Name or Nombre is the given name, unless it holds the surname.
        given = written.mapped(cells.text)
        pairs = zip(given.tolist(), halves[1].tolist(), strict=True)
        written = Column.of(name if last in name else f"{name} {last}" for name, last in pairs)
    elif ("name" not in table and ("first_name" in table or "last_name" in table)) or layout.chosen.get(
        "last_name"
    ):
        written = Column.of(map(" ".join, zip(*(half.tolist() for half in halves), strict=True)))
    elif "name" in table and layout.keys[layout.places["name"]].startswith("last"):
        written = written.mapped(lambda cell: " ".join(cells.text(cell).rsplit(",", 1)[::-1]))
    elif "name" not in table and "row_name" in table:
        # R also numbers its rows there, as pandas does.
        written = table.text("row_name").mapped(lambda cell: re.sub(r"^-|^[\d.]+$", "", cells.text(cell)))
        layout.places |= {"name": 0} if any(written.values) else {}
    split = list(chain.from_iterable(map(cells.split_name, written.values)))
    names, hands, within = (Column.of(split[part::3]).take(written.codes) for part in range(3))
    ids = {
        name: column.mapped(cells.identifier)
        for name, column in table.texts.items()
        if name.partition(".")[0] == "id"
    }
    if "id" in ids and _counts_rows(table, names, ids["id"]):
        layout.request.note(
            "The id column only numbers the rows, so it was not used; columns=id:id would use it.",
            option="columns",
        )
        ids["id"] = Column([""], np.zeros(len(table), np.int64))
        del layout.places["id"]
    elif "id" not in ids and any(within.values):
        ids |= {"id": within, "id.bbref": within}
    return table.plus(name=names, hand=hands, **ids)


def _counts_rows(table: Table, names: Column, ids: Column) -> bool:
    """Whether a database's key for each row stands where an id would, in a table of several rows a player."""
    layout = table.layout
    is_bare = layout.keys[layout.places["id"]] == "id" and "id" not in layout.chosen
    several_rows = not layout.places.keys().isdisjoint(["season", "month", "date", "team"])
    # A league has a few namesakes, but not one in ten.
    if not (is_bare and several_rows and any(names.values) and len(names.values) < 0.9 * len(ids.values)):
        return False
    steps = np.diff(ids.parsed(cells.count)[0][ids.test()])
    return len(steps) > 1 and bool((steps == 1).all())


def _are_players(table: Table) -> Bools:
    layout, names, ids = table.layout, table.text("name"), table.text("id")
    needed = [name for name in table.texts if name.partition("@")[0] in layout.request.needs] or ["first"]
    columns = [table.text(name) for name in needed]
    blank = np.all([column.test(_is_blank) for column in columns], axis=0)
    # Baseball-Reference gives this id to every row that is no player's.
    nobody = ids.test("-9999".__eq__)
    has_name, has_id = names.test(), ids.test() & ~nobody
    if has_name.any():  # A legend has words where the counts would be, and is nobody's.
        blank |= ~has_name & ~has_id & np.all([column.test(_is_legend) for column in columns], axis=0)
    heading = layout.keys[layout.places.get(needed[0], layout.places.get("hits_and_at_bats", 0))]
    repeated = table.text(needed[0] if needed[0] in layout.places else "hits_and_at_bats").test(
        lambda cell: isinstance(cell, str) and not cell[-3:].isdecimal() and header_key(cell) == heading
    )
    if "name" in layout.places:
        again = names.test(layout.header[layout.places["name"]].__eq__) & columns[0].parsed(cells.number)[1]
        for row in table.rows[again & ~blank & ~repeated].tolist():
            raise InvalidInputError.at(
                None,
                "starts another table, with other columns; delete it, or give it a sheet of its own",
                row,
            )
    totals = names.test(vocabulary.SURELY_NOT_A_PLAYER.fullmatch) | nobody | _says_total(names, ~has_id)
    seasons = table.text("season").parsed(cells.season)[0]
    totals |= _says_total(ids, ~has_name) | ((seasons == cells.TOTAL) & (seasons > 0).any())
    totals |= _says_total(table.text("date"), ~blank)
    if has_name.any() or (not has_id.any() and "split" not in table):
        for name in ("first", "team") if has_name.any() else ("first",):
            totals |= _says_total(table.text(name), ~has_name & ~has_id & ~blank)
    totals &= ~blank & ~repeated
    if "split" not in table:
        totals |= _sums_the_rest(table, columns, ~(blank | repeated | totals), has_name, has_id)
    _note_left_out(table, totals, "of totals or averages")
    _note_left_out(table, repeated, "repeating the header")
    _note_left_out(table, blank & (has_name | has_id), "with no line filled in")
    kept: Bools = ~(blank | repeated | totals)
    return kept


def _note_left_out(table: Table, out: Bools, why: str) -> None:
    names = table.text("name")
    if len(at := np.flatnonzero(out)):
        which = listed(at, lambda at: f"{table.rows[at]}" + (f" ({quoted(names[at])})" if names[at] else ""))
        table.layout.request.note(f"Left out {counted(len(at), 'row')} {why}: {which}.")


def _is_blank(cell: Any) -> bool:
    word = cells.folded(cell)
    return cells.is_blank(word) or bool(vocabulary.DID_NOT_PLAY.fullmatch(word))


def _is_legend(cell: Any) -> bool:
    return _is_blank(cell) or sum(map(str.isalpha, cells.text(cell))) > 3


def _says_total(column: Column, among: Bools) -> Bools:
    found = np.zeros(len(among), bool)
    found[among] = Column.of(column.take(among).tolist()).test(
        lambda cell: vocabulary.NOT_A_PLAYER.search(cells.text(cell).lower())
    )
    return found


def _sums_the_rest(table: Table, columns: list[Column], kept: Bools, has_name: Bools, has_id: Bools) -> Bools:
    """A first or last row that holds the sum of the others, under no name or date, or under the club's name."""
    counts = np.nan_to_num([column.parsed(cells.count)[0][kept] for column in columns])
    positions, found = np.flatnonzero(kept), np.zeros(len(kept), bool)
    for end in (-1, 0) if np.count_nonzero(counts.sum(axis=0)) > 2 else ():
        at = positions[end]
        undated = "date" in table and not re.search(r"\d", cells.text(table.text("date")[at]))
        # Among a few rows, a player could match the others by chance.
        unlike_a_player = len(positions) > 8 or (has_name.any() and not has_name[at])
        sums = np.array_equal(2 * counts[:, end], counts.sum(axis=1))
        found[at] = sums and (undated or (unlike_a_player and not has_id[at]))
    return found


def _refuse_others(table: Table) -> None:
    """Teams, pitchers and splits have hits and at-bats too."""
    layout = table.layout
    at_bats, hits, games, innings, other = (
        table.text(name).parsed(cells.number)[0] for name in (*PAIR, "games", "innings", "pitching")
    )
    if np.mean(at_bats > MOST_IN_A_DAY * np.maximum(games, 1)) > 0.5 and np.nanmedian(games) > 1:
        raise InvalidInputError.at(None, TEAMS)
    for row in table.rows[table.text("name").test(vocabulary.SPLIT.fullmatch)].tolist():
        raise InvalidInputError.at(
            None, "is a split, and not a player; export the table of players' seasons", row
        )
    weights = np.nan_to_num(at_bats, nan=1) + 1e-9
    if not layout.may_be_pitching or np.average((innings > 0) | (other > 0), weights=weights) < 0.9:
        return
    # Where batters also pitch, their own line comes first, and their outs are not three an inning.
    comes_first = (
        layout.places.get("at_bats", np.inf)
        < layout.places.get("innings", -1)
        > layout.places.get("hits", np.inf)
    )
    if (
        not comes_first
        or np.average(abs(at_bats - hits - 3 * innings) < 0.6 * innings + 3, weights=weights) > 0.7
    ):
        own = layout.request.advice(
            **{name: layout.spelled(layout.places[name]) for name in PAIR if name in layout.places}
        )
        raise InvalidInputError.at(
            None,
            HITS_ALLOWED + f". If they are their own hits, say so with {own}" * ("hits" in layout.places),
        )
