"""What each row is (a line, a total, a forecast, a team's or a pitcher's), and counting each line once."""

import re
from itertools import chain
from operator import itemgetter

import numpy as np

from truetalent.errors import refusal
from truetalent.intake import cells
from truetalent.intake.headers import HITS_ALLOWED, PAIR, header_key
from truetalent.intake.lines import PERIOD, YEAR, Column, Groups, Lines
from truetalent.intake.sources import SOURCES
from truetalent.intake.vocabulary import LEFT_OUT, NO_LINE, NOT_A_PLAYER, SPLIT, SURELY_NOT
from truetalent.sides.fields import COUNTS
from truetalent.stats.arrays import Bools

# At-bats: few have more in a game, and nobody has had more in a day, or in a month.
_LONG_GAME, MOST_IN_A_DAY, _LONG_MONTH = 6, 20, 150
TEAMS = "The rows are teams' and not players'; export the table of players"
# FanGraphs' older pages write the level after the team.
_LEVEL = re.compile(r" \((A{1,3}[+-]?|R)\)$")
_WORDED = re.compile(r"([^\W\d].*?){4}")
_ADD, _SEPARATE, _LAST = (f"set repeated_rows={way}" for way in ("add", "separate", "last"))


def player_rows(table: Lines) -> Lines:
    """The players' rows, with `name`, `hand` and the ids as plain text."""
    table = _players_only(_named(table))
    for name, pattern in chain(LEFT_OUT, *(source.left_out for source in SOURCES)):
        out = table.text(name).mapped(cells.folded).test(re.compile(pattern).fullmatch)
        table = table.without(out, f"of no regular season's batting, by the {name.replace('_', ' ')}")
    if not len(table):
        raise refusal("The file has a header and no players' batting in a regular season; export that")
    if "hits_and_at_bats" in table and "at_bats" not in table:
        halves = table.text("hits_and_at_bats").mapped(lambda cell: cells.text(cell).partition("/"))
        table = table.plus(hits=halves.mapped(itemgetter(0)), at_bats=halves.mapped(itemgetter(2)))
    _refuse_others(table)
    return table if "level" in table or "level" in table.layout.chosen else _with_levels(table)


def _with_levels(table: Lines) -> Lines:
    """Levels must not be added up for want of a column of their own."""
    if (in_minors := table.text("league").test("AAA".__eq__)).any() and not in_minors.all():
        advice = table.layout.advice(level=table.layout.places["league"])
        raise refusal(f"holds several levels, which are never added up; set {advice}", "columns", "league")
    unmarked = "MLB" * (table.request.role != "minors")
    levels = table.text("team").mapped(lambda team: "".join(_LEVEL.findall(cells.text(team))) or unmarked)
    return table.plus(level=levels) if levels.test(("AAA", "AA").__contains__).any() else table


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


def counted_once(lines: Lines) -> Lines:
    """The lines that, added up, give each player's seasons."""
    if order := lines.layout.source.records:
        rank = -lines.text("record").mapped(str.lower).parsed(order.index, len(order))
        lines = lines.without(rank < lines.by("man", *PERIOD).max(rank), "recording a game again")
    lines, adds = _totals_or_parts(lines), lines.request.options.repeated_rows == "add"
    if not lines.request.has_lines:
        return _stints_once(lines)
    by_game = "game" in lines or bool((lines.has("day") & lines.has("month")).any())
    if not adds and (by_game or lines["month"].any()) and (gains := _gains(lines, by_game)):
        return gains
    lines = lines if adds else _games_once(lines) if by_game else _stints_once(lines)
    years, whole = lines.by(*YEAR), ~lines.has("month")
    totals, differs = whole & years.any(~whole), years.sum(np.where(whole, 1, -1) * lines["at_bats"]) != 0
    _refuse(lines, totals & differs, "has no month here, and this is not the sum of his months; write it")
    return lines.without(totals, "that only added up a player's months")


def _refuse(lines: Lines, bad: Bools, message: str, earlier: Groups | None = None) -> None:
    def told(at: int) -> str:
        return f"{lines.who(at, 'the player')} {message.format(earlier and lines.rows[earlier.first[at]])}"

    lines.refuse(bad, "id" if lines.has("id").any() else "name", told, "repeated_rows" * ("=" in message))


def _totals_or_parts(lines: Lines) -> Lines:
    periods, at_bats = lines.by("man", *PERIOD), np.nan_to_num(lines["at_bats"])
    # A row with no team is a total too, if it is the sum of two or more others.
    sums = ~lines.has("team") & ~lines.has("stint") & ~lines.has("day") & (periods.size > 2)
    sums &= (2 * at_bats == periods.sum(at_bats)) & (2 * lines["hits"] == periods.sum(lines["hits"]))
    sums &= lines.has("team").any() or lines.request.options.repeated_rows != "add"
    totals = lines.has("is_total") | sums
    # With nothing beside them to be the totals of, two totals are a repeat.
    if not (totals := totals & (periods.any(~totals) | (periods.size == 1))).any():
        return lines
    # A man who also changed leagues has a total for each league, and a larger one for all.
    chosen = totals & (periods.largest(np.where(totals, at_bats, -1)) == np.arange(len(lines)))
    short = chosen & (periods.sum(at_bats * ~totals) > at_bats) & ("split" not in lines)
    _refuse(lines, short, "has fewer at-bats in this total than in its parts; correct it, or use ids")
    # A total takes the teams of its parts, and any other row keeps its own.
    alike = Groups(np.where(periods.any(totals), -1 - periods.of, np.arange(len(lines))))
    teams = alike.joined(lines.text("team"), ~totals | ("split" in lines), lines.rows)
    return lines.plus(team=teams, totalled=chosen & (periods.size > 1)).take(chosen | ~periods.any(totals))


def _stints_once(lines: Lines) -> Lines:
    periods, stints = lines.by("man", *PERIOD), lines.by("man", *PERIOD, "team", "stint")
    at_bats, is_last = lines["at_bats"], lines.rows == stints.max(lines.rows)
    # Two stints with one team have another team between them.
    repeats = stints.is_repeat & ~(periods.differ(lines.key("team")) & (at_bats != at_bats[stints.first]))
    if lines.request.options.repeated_rows == "last":
        return lines.without(stints.any(repeats) & ~is_last, "that a later one replaces")
    ways = f"if the rows are parts of his line that don't overlap, {_ADD}; " * lines.request.has_lines
    ways += f"if they are two men's, {_SEPARATE}; " * (not lines.has("id").all() and "split" not in lines)
    _refuse(lines, repeats, f"is also in row {{}}; {ways}to keep only the last, {_LAST}", stints)
    return lines.plus(added=periods.is_repeat)


def _gains(lines: Lines, by_game: bool) -> Lines | None:
    """If the lines are totals to date, what each added to the one before, which can be cut anywhere."""
    years, when = lines.by(*YEAR), lines["day" if by_game else "month"]
    order, before = np.lexsort((when, years.of)), np.arange(len(lines))
    before[order[1:]] = np.where(np.diff(years.of[order]) == 0, order[:-1], order[1:])
    follows, counts = before != np.arange(len(lines)), (name for name in COUNTS if name in lines)
    gains = {name: lines[name] - follows * lines[name][before] for name in counts}
    rises = follows & (gains["at_bats"] > 0) & ((when > when[before]) | by_game)
    # A scorer's correction may take a hit away, but hardly ever.
    if np.sum((gains["hits"] < 0) | (gains["at_bats"] < gains["hits"])) > rises.sum() / 50:
        return None
    # Games often rise by chance, but months seldom do so more than three times with never a fall.
    rises &= lines["at_bats"] > (_LONG_GAME if by_game else 0 if rises.sum() > 3 else _LONG_MONTH)
    has_no_other_use = not by_game and not lines.by("man", *PERIOD).is_repeat.any()
    if lines.request.options.repeated_rows == "last" and (rises.any() or has_no_other_use):
        return lines.plus(**gains)
    _refuse(lines, rises, f"never drops; if these are totals to date, {_LAST}; if each is a period, {_ADD}")
    return None


def _games_once(lines: Lines) -> Lines:
    at_bats, keeps_last = lines["at_bats"], lines.request.options.repeated_rows == "last"
    too_many = (lines.by(*YEAR).size > 1) & (at_bats > MOST_IN_A_DAY)
    _refuse(lines, too_many, f"has too many for a game; if each row is a period, {_ADD}")
    lines.request.note("Each row was read as one game's.")
    games = lines.by("man", *PERIOD, "stint")
    twice, copies = games.size > 1, np.zeros(len(lines), bool)
    copies[twice] = Groups(games.of[twice], *(np.nan_to_num(lines[name][twice]) for name in COUNTS)).is_repeat
    if lines.has("game").all():
        unsure, out = games.is_repeat & ~copies, lines.rows < games.max(lines.rows)
    else:
        # In a doubleheader a man's two lines may be alike, but hardly everyone's, or time after time.
        days, seconds = lines.by(*PERIOD, "team"), games.is_repeat & (at_bats > 0)
        alike = copies & seconds
        pasted = (days.sum(alike) == days.sum(seconds)) & (days.sum(alike) > 1)
        unsure = out = copies & (pasted | (games.size > 3) | (alike.sum() > max(1, seconds.sum() / 2)))
    ways = f"if it is one game twice, {_LAST}; if it is two games, {_ADD}"
    _refuse(lines, unsure & (not keeps_last), f"is also in row {{}}, for the same day; {ways}", games)
    return lines.without(out, "repeating a game")
