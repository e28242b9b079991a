"""Counting everything once: a total or its parts, and one record of each game."""

from collections.abc import Callable

import numpy as np

from truetalent.batting.fields import COUNTS
from truetalent.batting.wording import counted, listed
from truetalent.errors import InvalidInputError, quoted
from truetalent.intake.columns import Column, Groups, Lines
from truetalent.intake.headers import Layout
from truetalent.intake.identity import periods_of
from truetalent.intake.options import PAIR, Request
from truetalent.intake.rows import MOST_IN_A_DAY
from truetalent.intake.table import problems
from truetalent.stats.arrays import Bools

# Few have more in a game.
_LONG_GAME = 6


def counted_once(lines: Lines, layout: Layout) -> Lines:
    """The lines that, added up, give each player's seasons."""
    request, men = layout.request, lines.text("man").codes
    if order := layout.source.records:
        rank = np.nan_to_num(lines.text("record").mapped(str.lower).parsed(order.index)[0], nan=len(order))
        games = periods_of(lines, men)
        lines = lines.take(-rank == games.max(-rank)[games.of])
    lines = _totals_or_parts(lines, request)
    is_log = request.needs == PAIR and ("game" in lines or (lines["day"] * lines["month"]).any())
    if request.options.repeated_rows != "add" or request.needs != PAIR:
        lines = _games_once(lines, request) if is_log else _stints_once(lines, request)
    return _without_season_totals(lines, request) if request.needs == PAIR and lines["month"].any() else lines


def _totals_or_parts(lines: Lines, request: Request) -> Lines:
    periods, teams, at_bats = (
        periods_of(lines, lines.text("man").codes),
        lines.text("team"),
        np.nan_to_num(lines["at_bats"]),
    )
    # A row with no team is a total too, if it is the sum of two or more others.
    sums = (
        ~teams.test()
        & ~lines.text("stint").test()
        & (periods.size[periods.of] > 2)
        & ~lines["day"].astype(bool)
    )
    for name in PAIR:
        sums &= 2 * lines[name] == periods.sum(lines[name])[periods.of]
    says_total = lines["is_total"] > 0
    totals = says_total | (sums & (teams.test().any() or request.options.repeated_rows != "add"))
    # With nothing beside them to be the totals of, two totals are a repeat.
    totals &= (periods.any(~totals) | (periods.size == 1))[periods.of]
    if not totals.any():
        return lines
    # A man who also changed leagues has a total for each league, and a larger one for all.
    is_chosen = totals & (periods.largest(np.where(totals, at_bats, -1))[periods.of] == np.arange(len(lines)))
    if "split" not in lines:  # Splits overlap, and add up to more.
        short = is_chosen & (periods.sum(at_bats * ~totals)[periods.of] > at_bats)
        _refuse(
            lines,
            short,
            lambda _: (
                "has fewer at-bats in this total than in his teams' rows; correct it, or give namesakes ids"
            ),
        )
    _note_players(
        lines,
        is_chosen & (periods.size[periods.of] > 1),
        request,
        "Used the total row, and left out its parts, of",
    )
    joined = periods.joined(teams, ~says_total | ("split" in lines), at_bats * 0)
    codes = np.where(is_chosen, joined.codes[periods.of] + len(teams.values), teams.codes)
    lines = lines.plus(team=Column([*teams.values, *joined.values], codes))
    return lines.take(is_chosen | ~periods.any(totals)[periods.of])


def _stints_once(lines: Lines, request: Request) -> Lines:
    men, teams = lines.text("man").codes, lines.text("team").codes
    periods = periods_of(lines, men)
    if len(periods) == len(lines):
        return lines
    stints = Groups(periods.of, teams, lines.text("stint").codes)
    earlier, each = stints.first[stints.of], np.arange(len(lines))
    # Two stints with one team have another team between them.
    came_back = periods.differ(teams)[periods.of] & (lines["at_bats"] != lines["at_bats"][earlier])
    repeats = ~came_back & (earlier != each)
    if request.options.repeated_rows == "last":
        return lines.take(~stints.any(repeats)[stints.of] | (stints.largest(each * 1.0)[stints.of] == each))
    ways = "if the rows are parts of one man's line that don't overlap, set repeated_rows=add; " * (
        request.needs == PAIR
    )
    ways += "if they are two men's, set repeated_rows=separate; " * (
        not lines.text("id").test().all() and "split" not in lines
    )
    _refuse(
        lines,
        repeats,
        lambda at: (
            f"is also in row {lines.rows[earlier[at]]}; {ways}to keep only the last, repeated_rows=last"
        ),
        "repeated_rows",
    )
    _note_players(
        lines, periods.size[periods.of] > 1, request, "Added up the rows, one for each team or stint, of"
    )
    return lines


def _games_once(lines: Lines, request: Request) -> Lines:
    men, each = lines.text("man").codes, np.arange(len(lines))
    keep_last, at_bats = request.options.repeated_rows == "last", lines["at_bats"]
    years = Groups(men, lines["season"], lines["level"])
    order = np.lexsort((lines["day"], years.of))
    before = np.full(len(lines), -1)
    before[order[1:]] = np.where(np.diff(years.of[order]) == 0, order[:-1], -1)
    follows = before >= 0
    never_falls = (at_bats >= at_bats[before])[follows].all()
    if (
        too_many := follows
        & (np.fmax(at_bats, at_bats[before]) > (_LONG_GAME if never_falls else MOST_IN_A_DAY))
    ).any():
        ways = "if the rows are totals to date, set repeated_rows=last; " * bool(never_falls)
        if not (keep_last and never_falls):
            _refuse(
                lines,
                too_many,
                lambda _: (
                    f"has more at-bats than a game gives; {ways}if each row is a period of its own, set repeated_rows=add"
                ),
                "repeated_rows",
            )
        request.note("The rows were read as totals to date.")
        # What each day added can be cut at any date.
        return lines.plus(
            **{
                name: lines[name] - np.where(follows, lines[name][before], 0)
                for name in COUNTS
                if name in lines
            }
        )
    request.note("Each row was read as one game's.")
    games = periods_of(lines, men, lines.text("stint").codes)
    twice = np.flatnonzero(games.size[games.of] > 1)
    alike = Groups(games.of[twice], *(np.nan_to_num(lines[name][twice]) for name in COUNTS))
    copies = np.isin(each, twice) & ~np.isin(each, twice[alike.first])
    seconds = games.first[games.of] != each
    if "game" in lines and lines.text("game").test().all():
        if not keep_last:
            _refuse(
                lines,
                seconds & ~copies,
                lambda at: (
                    f"has another line for this game in row {lines.rows[games.first[games.of[at]]]}; delete one, or set repeated_rows=last or repeated_rows=add"
                ),
                "repeated_rows",
            )
        dropped = games.largest(each * 1.0)[games.of] != each
    else:
        # In a doubleheader a man's two lines may be alike, but hardly everyone's, or time after time.
        days, played = periods_of(lines, lines.text("team").codes), at_bats > 0
        pasted = (days.sum(copies & played) == days.sum(seconds & played)) & (days.sum(copies & played) > 1)
        mostly = np.count_nonzero(copies & played) > max(1, np.count_nonzero(seconds & played) / 2)
        dropped = copies & (pasted[days.of] | mostly | (games.size[games.of] > 3))
        if not keep_last:
            _refuse(
                lines,
                dropped,
                lambda _: (
                    "has the same line twice that day; if it was pasted twice, set repeated_rows=last; if these are doubleheaders, repeated_rows=add"
                ),
                "repeated_rows",
            )
    if dropped.any():
        request.note(
            f"Left out {counted(np.count_nonzero(dropped), 'row')} repeating a game: {listed(lines.rows[dropped], str)}."
        )
    return lines.take(~dropped)


def _without_season_totals(lines: Lines, request: Request) -> Lines:
    """Whole-season rows of players who have monthly rows too."""
    years, whole = Groups(lines.text("man").codes, lines["season"], lines["level"]), lines["month"] == 0
    totals = whole & years.any(~whole)[years.of]
    differs = years.sum(np.where(whole, 1, -1) * lines["at_bats"]) != 0
    _refuse(
        lines,
        totals & differs[years.of],
        lambda _: (
            "has no month here, and this is not the sum of his months; write the month, or delete the row"
        ),
    )
    _note_players(lines, totals, request, "Left out the row that only adds up the months of")
    return lines.take(~totals)


def _note_players(lines: Lines, which: Bools, request: Request, what: str) -> None:
    at = np.flatnonzero(which)
    if len(at := np.sort(at[Groups(lines.text("man").codes[at]).first])):
        who = listed(at, lambda at: quoted(lines.text("name")[at] or lines.text("man")[at]))
        request.note(f"{what} {counted(len(at), 'player')}: {who}.")


def _refuse(lines: Lines, bad: Bools, message: Callable[[int], str], option: str | None = None) -> None:
    def named(at: int) -> str:
        return f"{quoted(lines.text('id')[at] or lines.text('name')[at] or 'the player')} {message(at)}"

    if found := problems(lines.rows, "id" if lines.text("id").test().any() else "name", bad, named, option):
        raise InvalidInputError(found)
