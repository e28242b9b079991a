"""What each row is: a player's line, or a total, a footer, a forecast, a team's line or a pitcher's."""

import re
from itertools import chain
from operator import itemgetter

import numpy as np

from truetalent.errors import refusal
from truetalent.intake import cells
from truetalent.intake.headers import HITS_ALLOWED, PAIR, header_key
from truetalent.intake.lines import PERIOD, Column, Lines
from truetalent.intake.sources import SOURCES
from truetalent.intake.vocabulary import LEFT_OUT, NO_LINE, NOT_A_PLAYER, SPLIT, SURELY_NOT
from truetalent.stats.arrays import Bools

# More at-bats than anyone has had in a day.
MOST_IN_A_DAY = 20
TEAMS = "The rows are teams' and not players'; export the table of players"
_WORDED = re.compile(r"([^\W\d].*?){4}")


def player_rows(table: Lines) -> Lines:
    """The players' rows, with `name`, `hand` and the ids as plain text."""
    table = _players_only(_named(table))
    for name, pattern in chain(LEFT_OUT, *(source.left_out for source in SOURCES)):
        out = table.text(name).mapped(cells.folded).test(re.compile(pattern).fullmatch)
        table = table.without(out, f"whose {name.replace('_', ' ')} is not of a regular season's batting")
    if not len(table):
        raise refusal("The file has a header and no players' batting in a regular season; export that")
    if "hits_and_at_bats" in table and "at_bats" not in table:
        halves = table.text("hits_and_at_bats").mapped(lambda cell: cells.text(cell).partition("/"))
        table = table.plus(hits=halves.mapped(itemgetter(0)), at_bats=halves.mapped(itemgetter(2)))
    _refuse_others(table)
    return table


def _named(table: Lines) -> Lines:
    layout, written = table.layout, table.text("name")
    if layout.places.keys() & {"first_name", "last_name"} and not layout.chosen.get("name"):
        parts = (table.text(name).mapped(cells.text).tolist() for name in ("name", "first_name", "last_name"))
        # Beside a surname, Name or Nombre is the given name, unless it holds the surname.
        names = ((name, f"{first or name} {last}", last) for name, first, last in zip(*parts, strict=True))
        written = Column.of(name if name and last in name else joined for name, joined, last in names)
    elif "name" in table and layout.keys[layout.places["name"]].startswith("last"):
        written = written.mapped(lambda cell: " ".join(cells.text(cell).rsplit(",", 1)[::-1]))
    elif "name" not in table:  # R writes its rows' names under an empty header, or else numbers them.
        written = table.text("row_name").mapped(lambda cell: re.sub(r"^-|^[\d.]+$", "", cells.text(cell)))
    split = list(chain.from_iterable(map(cells.split_name, written.values)))
    name, hand, within = (Column.of(split[part::3]).take(written.codes) for part in range(3))
    ids = {key: each.mapped(cells.identifier) for key, each in table.ids.items()}
    # A league has a few namesakes, but not one in ten: then a bare `id` that counts up is a key of rows.
    is_bare = "id" in ids and layout.keys[layout.places["id"]] == "id" and "id" not in layout.chosen
    if is_bare and any(name.values) and len(name.values) < 0.9 * len(ids["id"].values):
        steps = np.diff(ids["id"].parsed(int)[ids["id"].filled])
        if steps[1:].size and (steps == 1).all() and layout.places.keys() & {*PERIOD, "date", "team"}:
            table.request.note("The id column numbers the rows, so it was not used; columns=id:id uses it.")
            ids = dict.fromkeys(ids, table.text(""))
    ids = ids or {"id": within} | ({"id.bbref": within} if any(within.values) else {})
    return table.plus(name=name, hand=hand, **ids)


def _players_only(table: Lines) -> Lines:
    layout, names, ids = table.layout, table.text("name"), table.text("id")
    needed = [name for name in layout.places if name.partition("@")[0] in chain(*layout.needs)]
    words = [table.text(name).mapped(cells.folded) for name in needed]
    # Baseball-Reference gives this id to every row that is no player's.
    nobody = ids.test("-9999".__eq__)
    has_name, has_id = names.filled, ids.filled & ~nobody
    blank = np.all([each.test(NO_LINE.fullmatch) for each in words], axis=0)
    if has_name.any():  # A legend has words where the counts would be, and is nobody's.
        worded = [each.test(NO_LINE.fullmatch) | each.test(_WORDED.search) for each in words]
        blank |= ~has_name & ~has_id & np.all(worded, axis=0)
    heading = header_key(layout.header[layout.places[needed[0]]])
    repeated = words[0].test(lambda word: not word[-3:].isdecimal() and header_key(word) == heading)
    is_head = names.test(layout.header[layout.places.get("name", 0)].__eq__) & has_name & ~blank & ~repeated
    table.refuse(is_head & np.isnan(words[0].parsed(cells.number)), "", "starts another table; delete that")
    seasons, is_splits = table.text("season").parsed(cells.season), "split" in table
    totals = names.test(SURELY_NOT.fullmatch) | nobody | ((seasons == cells.TOTAL) & (seasons > 0).any())
    labels = {"name": ~has_id, "id": ~has_name, "date": ~blank, "team": ~has_name & ~has_id & has_name.any()}
    for name, among in (labels | {"first": ~has_name & ~has_id & (not is_splits)}).items():
        if name in table and among.any():
            distinct = Column.of(table.text(name).take(among).array())
            totals[among] |= distinct.test(lambda cell: NOT_A_PLAYER.search(str(cell).strip().lower()))
    kept = ~(blank | repeated | totals)
    totals |= _sums_the_rest(table, words, kept & (not is_splits), has_id)
    table.without(blank & (has_name | has_id), "with no line filled in")
    return table.take(~blank & ~repeated).without(totals[~blank & ~repeated], "of totals or averages")


def _sums_the_rest(table: Lines, columns: list[Column], kept: Bools, has_id: Bools) -> Bools:
    """A first or last row that holds the sum of the others, under no name or date, or under the club's."""
    counts, rows = np.nan_to_num([each.parsed(cells.count)[kept] for each in columns]), np.flatnonzero(kept)
    found, has_name = np.zeros(len(kept), bool), table.has("name")
    for end, at in ((-1, rows[-1]), (0, rows[0])) if np.count_nonzero(counts.sum(axis=0)) > 2 else ():
        undated = "date" in table and not re.search(r"\d", cells.text(table.text("date")[at]))
        # Among a few rows, a player could match the others by chance.
        unlike_a_player = not has_id[at] and (len(rows) > 8 or (has_name.any() and not has_name[at]))
        found[at] = np.array_equal(2 * counts[:, end], counts.sum(axis=1)) and (undated or unlike_a_player)
    return found


def _refuse_others(table: Lines) -> None:
    """Teams, splits and pitchers have hits and at-bats too."""
    layout, places = table.layout, table.layout.places
    hits, at_bats, games = (table.text(name).parsed(cells.count) for name in (*PAIR, "games"))
    innings, other = (table.text(name).parsed(cells.number) for name in ("innings", "pitching"))
    if np.mean((at_bats > MOST_IN_A_DAY * games) & (games > 1)) > 0.5:
        raise refusal(TEAMS)
    is_split = table.text("name").test(SPLIT.fullmatch)
    table.refuse(is_split, "name", "is a split, and not a player; export the table of players' seasons")
    weights = np.nan_to_num(at_bats, nan=1).clip(1e-9, 1e9)
    are_apart = len(layout.pitching("hits")) > ("hits" in layout.fields) or layout.chosen.keys() >= {*PAIR}
    if are_apart or np.average((innings > 0) | (other > 0), weights=weights) < 0.9:
        return
    # Where all the batters also pitch, their own line comes first, and their outs are not three an inning.
    comes_first = max(places.get(name, np.inf) for name in PAIR) < places.get("innings", -1)
    fit_innings = abs(at_bats - hits - 3 * innings) < 0.6 * innings + 3
    if not comes_first or np.average(fit_innings, weights=weights) > 0.7:
        own = {name: places[name] for name in PAIR if name in places}
        raise refusal(HITS_ALLOWED + f". If they are their own, set {layout.advice(**own)}" * (len(own) > 1))
