"""Lines to players: a season added up, its later part set aside, and the rest as history."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

import numpy as np

from truetalent.batting.checks import checked_players
from truetalent.batting.fields import COUNTS, LATER, MAPPING_FIELDS
from truetalent.batting.notes import Note
from truetalent.batting.players import History, Players
from truetalent.batting.wording import counted, listed
from truetalent.errors import InvalidInputError, quoted
from truetalent.intake.columns import Column, Groups, Lines
from truetalent.intake.dates import day_number
from truetalent.intake.options import Request
from truetalent.limits import MAX_HISTORY, MAX_TEXT
from truetalent.stats.arrays import Bools, Floats, Ints

BACKTEST_MONTH = 6
_EXPECTED = ("xba", "xwoba")


@dataclass(frozen=True)
class Reading:
    players: Players
    notes: list[Note]
    season: int | None = None
    # The last day that counted, in a dated file.
    last_day: str | None = None


def season_players(lines: Lines, request: Request, now: float, counts: list[str]) -> Reading:
    """`lines` have `file`, 0 for the players' own, whose `counts` these are; those of figures have no at-bats."""
    seasons = Groups(lines.text("man").codes, lines["season"], lines["level"])
    # A season that two files give is taken from the first.
    file = np.where(lines["at_bats"] >= 0, lines["file"], np.nan)
    again = (file > -seasons.max(-file)[seasons.of]) | (
        (file > 0) & (lines["season"] - (lines["level"] > 0) >= now)
    )
    if again.any():
        request.note(
            f"Left out {counted(np.count_nonzero(again), 'row')} of other files: a season given twice, or too late for history."
        )
    played, own = (file >= 0) & ~again, (file == 0) & (lines["level"] == 0)
    current = _backtest_seasons(lines, own, request) if request.backtest else own & (lines["season"] == now)
    in_time = _in_time(lines, current, np.isin(lines["season"], lines["season"][current]), request)
    chosen = np.sort(seasons.largest(current)[seasons.any(current & (in_time | request.backtest))])
    if current.any() and not len(chosen):
        option = "through_date" if request.options.through_date else "through_month"
        raise InvalidInputError.at(
            option, "the season has no rows by then; choose a later one", option=option
        )
    men = Groups(lines.text("man").codes)
    # What is known of an absent man comes from his latest line.
    latest = men.largest(np.where(played & in_time, 10 * lines["season"] - lines["level"], -np.inf))
    about = np.append(
        chosen, np.sort(latest[_absent(lines, men, played & in_time, own, chosen, now, request)])
    )
    then = lines["season"][about] if request.backtest else np.full(len(about), now)
    keys = _key(lines, seasons.first, lines["season"][seasons.first]) + lines["level"][seasons.first]
    here = np.minimum(np.searchsorted(keys, _key(lines, about, then)), len(keys) - 1)
    has_season = keys[here] == _key(lines, about, then)

    columns: dict[str, Any] = defaultdict(dict)
    for name in counts:
        if not name.startswith(LATER):
            columns[name] = np.where(
                has_season, seasons.sum(np.where(current & in_time, lines[name], 0))[here], 0
            )
        if request.backtest and name.startswith(LATER) == (LATER + "hits" in lines):
            later = lines[name] if name.startswith(LATER) else np.where(in_time, 0, lines[name])
            columns[LATER + name.removeprefix(LATER)] = seasons.sum(np.where(current, later, 0))[here]
    for name in lines.numbers:
        outer, _, inner = name.partition(".")
        if name in (*_EXPECTED, "future_at_bats") or (
            outer in MAPPING_FIELDS and (request.backtest or outer != "baselines")
        ):
            # A forecast is known on opening day, and a projection for the games to come is taken as sent.
            usable = (
                in_time
                | (outer in ("baselines", "preseason_projection"))
                | ((outer == "current_projection") & np.isnan(file) & (lines["day"] == 0))
            )
            values = np.where(has_season, _figure(lines, seasons, name, usable & ~again)[here], np.nan)
            (columns[outer] if inner else columns)[inner or name] = (
                np.round(values) if name == "future_at_bats" else values
            )
    if request.backtest and request.is_dated:
        columns["season"] = then
    columns["history"] = history = _history(lines, seasons, keys, _key(lines, about, then), played, in_time)
    columns |= _who(lines, seasons, men, about, then, played & in_time)
    players = checked_players(
        dict(columns), backtest=request.backtest, rows=lines.rows[about], max_players=request.max_players
    )

    def any_of(column: Column) -> list[Any]:
        return [each or None for each in column.take(men.largest(column.test())[men.of[about]]).tolist()]

    other_ids = {
        name.removeprefix("id."): any_of(column)
        for name, column in lines.texts.items()
        if name.startswith("id.")
    }
    is_made = (
        lines.text("man").take(about).test(lambda man: isinstance(man, str)) & ~lines.text("id").test()[about]
    )
    players = replace(players, other_ids=other_ids, id_from_name=is_made)
    if len(merged := np.flatnonzero(men.any(lines["merged"] > 0)[men.of[about]])):
        who = listed(merged, lambda at: quoted(players.names[at] or players.ids[at]))
        message = f"Took rows of one name for one man's, for {counted(len(merged), 'player')}: {who}. If a name is two men's, add an id column or set repeated_rows=separate."
        request.note(message, "merged_by_name", dict.fromkeys(players.ids_of(merged)), "repeated_rows")
    if request.is_dated or len(history):
        span = (
            f"Season {then.max():.0f}"
            if then.min() == then.max()
            else f"Seasons {then.min():.0f} to {then.max():.0f}"
        )
        with_history = f", with history for {counted(len(np.unique(history.player)), 'player')}" * bool(
            len(history)
        )
        request.note(
            f"{span if request.is_dated else 'One season'}{', before its first game' * (not current.any())}{with_history}."
        )
    day = int(lines["day"][current & in_time].max(initial=0))
    last_day = f"{day // 10_000:04}-{day // 100 % 100:02}-{day % 100:02}" if day > 10_000 else None
    return Reading(players, request.notes, int(then.max()) if request.is_dated else None, last_day)


def _key(lines: Lines, at: Ints, season: Floats) -> Floats:
    """It ascends as the groups of man, season and level do, with room for levels and far from the next man's."""
    return (lines.text("man").codes[at] * 20_000 + season) * 4


def _backtest_seasons(lines: Lines, own: Bools, request: Request) -> Bools:
    """The lines of the seasons to score. One that is not given by month can only be history."""
    asked = own & (lines["season"] == request.season if request.season and lines["season"].any() else True)
    if LATER + "hits" in lines:
        return asked
    split = np.isin(lines["season"], lines["season"][own & (lines["month"] > 0)])
    if not (asked & split).any():
        advice = request.advice(later_hits="HEADER", later_at_bats="HEADER")
        message = f"a backtest needs what came later: add a month column or a date, or name the later counts, as in {advice}"
        raise InvalidInputError.at("columns", message, option="columns")
    if whole := np.unique(lines["season"][asked & ~split]).astype(int).tolist():
        request.note(f"Not given by month, and so used as history only: {listed(whole, str)}.")
    return asked & split


def _in_time(lines: Lines, current: Bools, same_season: Bools, request: Request) -> Bools:
    """The lines that were known at the cut. Of its season, one with no date may hold what came later."""
    month, has_later = request.options.through_month, LATER + "hits" in lines
    day = date.fromisoformat(request.options.through_date) if request.options.through_date else None
    option, problem = "through_date" if day else "through_month", None
    if has_later and not request.backtest:
        request.note("The season's later counts are for backtests, and were left out.")
    if not (month or day) and (has_later or not request.backtest):
        return np.ones(len(lines), bool)
    cut = day_number(day) % 10_000 if day else (month or BACKTEST_MONTH) * 100 + 31
    when = np.where(lines["day"] > 0, lines["day"] % 10_000, lines["month"] * 100 + 1)
    if day and month:
        problem = "can't stand beside through_month; leave one out"
    elif has_later and request.backtest:
        problem = "the file has its own later counts; leave this out"
    elif current.any() and (when[current] == 1).all():
        problem = "the season is not given by month or by day; leave this out"
    elif day and (day + timedelta(1)).day != 1 and not lines["day"][current].all():
        problem, option = (
            f"the file has months and no days; in its place set through_month={day.month}",
            "through_month",
        )
    if problem:
        raise InvalidInputError.at(option, problem, option=option)
    for row in lines.rows[current & (when == 1)].tolist():
        raise InvalidInputError.at(
            "month", "has no month, so it can't be cut; write the month, or delete the row", row
        )
    request.note(
        f"Added up the season through {day or f'month {cut // 100}'}; the rest is {'scored' if request.backtest else 'left out'}."
    )
    undated = same_season & (when == 1)
    if (
        undated
        & (
            (lines["level"] > 0)
            | (np.isnan(lines["at_bats"]) & ~np.isnan(np.fmax(lines["xba"], lines["xwoba"])))
        )
    ).any():
        message = "That season's minors and Statcast figures may hold later games, and were left out; a column headed Through would date them."
        request.note(message, "ignored_input")
    return ~same_season | (~undated & (when <= cut))


def _absent(
    lines: Lines, men: Groups, played: Bools, own: Bools, chosen: Ints, now: float, request: Request
) -> Bools:
    """The men to predict though they have no line this season. On opening day, that is last season's."""
    if request.backtest:
        if request.options.keep_absent:
            raise InvalidInputError.at(
                "keep_absent", "absent players can't be scored; leave this out", option="keep_absent"
            )
        return np.zeros(len(men), bool)
    is_projected = np.any(
        [lines[name] >= 0 for name in ("file", *lines.numbers) if "projection." in name], axis=0
    )
    absent = men.any((played & (lines["season"] >= now - 1)) | (is_projected & (lines["season"] == now)))
    absent[men.of[chosen]] = False
    kept = (
        absent
        if request.options.keep_absent
        else men.any(own & (lines["season"] == now - 1)) & (not len(chosen))
    )
    if left := np.count_nonzero(absent & ~kept):
        request.note(
            f"Left out {counted(left, 'player')} with no line this season; keep_absent predicts them too.",
            option="keep_absent",
        )
    elif kept.any():
        request.note(f"Kept {counted(np.count_nonzero(kept), 'player')} with no line this season.")
    return kept


def _figure(lines: Lines, seasons: Groups, name: str, usable: Bools) -> Floats:
    """A figure of each season: the latest in a file of figures, or else its mean over the lines, by at-bats."""
    given, is_line = np.where(usable, lines[name], np.nan), lines["at_bats"] >= 0
    weights = np.where(np.isnan(given) | ~is_line, 0, np.fmax(lines["at_bats"], 1e-9))
    # From the highest, so that the same value on every line comes back exactly.
    highest = seasons.max(given)
    mean = highest - seasons.sum(weights * np.nan_to_num(highest[seasons.of] - given)) / np.maximum(
        seasons.sum(weights), 1e-9
    )
    if not (is_figure := ~is_line & ~np.isnan(given)).any():
        return highest if name == "future_at_bats" else mean
    latest = seasons.largest(np.where(is_figure, np.where(lines["day"] > 0, lines["day"], np.inf), -1))
    return np.where(is_figure[latest], given[latest], mean)


def _history(
    lines: Lines, seasons: Groups, keys: Floats, here: Floats, played: Bools, in_time: Bools
) -> History:
    starts = np.searchsorted(keys, here - 4 * MAX_HISTORY)
    lengths = np.searchsorted(keys, here + 4) - starts
    owner = np.repeat(np.arange(len(here)), lengths)
    # The most recent first.
    entries = (starts + np.cumsum(lengths) - 1)[owner] - np.arange(len(owner))
    ago, level = here[owner] // 4 - keys[entries] // 4, keys[entries] % 4
    kept = np.where(
        ago > 0, seasons.any(played)[entries], seasons.any(played & in_time)[entries] & (level > 0)
    )
    owner, entries, ago, level = owner[kept], entries[kept], ago[kept], level[kept]
    numbers = {"seasons_ago": ago} | ({"level": level} if level.any() else {})
    for name in (name for name in COUNTS if name in lines and len(owner)):
        # A count that is known only up to the cut is not known for the season.
        whole = lines[name] + np.where(lines[LATER + "at_bats"] > 0, lines[LATER + name], 0)
        sums = [seasons.sum(np.where(which, whole, 0))[entries] for which in (played, played & in_time)]
        numbers[name] = np.where(ago > 0, *sums)
    numbers |= {
        name: _figure(lines, seasons, name, lines["season"] > -np.inf)[entries]
        for name in _EXPECTED
        if name in lines
    }
    return History(owner, numbers)


def _who(
    lines: Lines, seasons: Groups, men: Groups, about: Ints, then: Floats, counts: Bools
) -> dict[str, Any]:
    season = seasons.of[about]
    # His busiest line speaks for him, and one that counts goes before one that doesn't.
    main = seasons.largest(
        np.where(np.isnan(lines["pitcher"]), -1, np.nan_to_num(lines["at_bats"])) + 1e6 * counts
    )[season]
    born = lines["season"] - lines["age"]
    born = np.where(np.isnan(born[main]), men.max(born)[men.of[about]], born[main])
    teams = seasons.joined(
        lines.text("team"), counts | ~seasons.any(counts)[seasons.of], lines["day"] + lines["month"]
    )
    texts = {"name": lines.text("name").take(about), "position": lines.text("position").take(main)}
    texts["team"] = teams.take(season).mapped(lambda team: team[:MAX_TEXT])
    columns: dict[str, Any] = {
        name: each.mapped(lambda text: text or None).tolist() for name, each in texts.items()
    }
    ids = [man if isinstance(man, str) else None for man in lines.text("man").take(about).tolist()]
    return columns | {"id": ids, "pitcher": lines["pitcher"][main], "age": then - born}
