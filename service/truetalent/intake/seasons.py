"""Lines to players: a season added up, its later part set aside, and the rest as history."""

from collections import defaultdict
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import numpy as np

from truetalent.errors import refusal
from truetalent.intake.lines import YEAR, Groups, Lines
from truetalent.intake.parsing import EXPECTED
from truetalent.limits import MAX_HISTORY, MAX_TEXT
from truetalent.sides.checks import checked_players
from truetalent.sides.fields import COUNTS, LATER, LATER_COUNTS, MAPPING_FIELDS
from truetalent.sides.players import History, Players
from truetalent.sides.wording import counted, listed
from truetalent.stats.arrays import Bools, Floats, Ints

BACKTEST_MONTH = 6
# Forecasts, which say nothing of the games after a cut on whichever row they stand.
_KNOWN_BEFORE = ("baselines", "preseason_projection")
# Marks that the reading leaves on lines. They are told last, and only of the players who are kept.
_DONE = {
    "parted": "Kept namesakes apart, under the name of {}. Ids are surer.",
    "totalled": "Used the total row, and left out its parts, of {}.",
    "added": "Added up the teams' or stints' rows of {}.",
    "merged": "Took rows of one name as one man's, for {}. If two, add ids or set repeated_rows=separate.",
}


def with_cut(lines: Lines, now: float) -> Lines:
    """With `own` (the players' file and level), `current` (of a season to predict) and `in_time`."""
    request, season, own = lines.request, lines["season"], ~lines.has("file") & ~lines.has("level")
    has_later, is_each = "later_hits" in lines, request.backtest and not request.season
    current = own & ((season == now) | is_each)
    if request.backtest and not has_later:
        # A season that is not given by month can only be history.
        split = np.isin(season, season[own & lines.has("month")])
        if not (current & split).any():
            advice = request.advice(later_hits="HEADER", later_at_bats="HEADER")
            raise refusal(f"a backtest needs what came later; add a month column, or set {advice}", "columns")
        if whole := np.unique(season[current & ~split]).astype(int).tolist():
            request.note(f"Not given by month, and so used as history only: {listed(whole, str)}.")
        current &= split
    elif has_later and not request.backtest:
        request.note("The season's later counts are for backtests, and were left out.")
    is_cut = request.is_cut or (request.backtest and not has_later)
    return lines.plus(own=own, current=current, in_time=_in_time(lines, current) if is_cut else True)


def _in_time(lines: Lines, current: Bools) -> Bools:
    request, options = lines.request, lines.request.options
    month, text = options.through_month, options.through_date
    day, option = (date.fromisoformat(text), "through_date") if text else (None, "through_month")
    cut = day.month * 100 + day.day if day else (month or BACKTEST_MONTH) * 100 + 31
    when = np.where(lines.has("day"), lines["day"] % 10_000, lines["month"] * 100)
    if (day and month) or (request.backtest and "later_hits" in lines):
        raise refusal("through_month or the later counts cut the season already; leave this out", option)
    if not when[current].any():
        raise refusal("the season is not given by month or by day; leave this out", option)
    if day and (day + timedelta(1)).day != 1 and not lines["day"][current].all():
        raise refusal(f"the file has no days; use through_month={day.month} instead", "through_month", option)
    lines.refuse(current & (when == 0), "month", "has no month, so it can't be cut; write the month")
    if not request.backtest and when[current].min() > cut:
        raise refusal("the season has no rows by then; choose a later one", option)
    request.note(f"Counted the season through {day or f'month {cut // 100}'}.")
    same_season = np.isin(lines["season"], lines["season"][current])
    # A projection is taken as sent, but a line or a measurement with no date may hold what came later.
    if (undated := same_season & (when == 0) & ~lines.has("is_projection")).any():
        remedy = "to use them, give their last day in a column headed Through"
        request.note(f"That season's minors and Statcast figures were left out; {remedy}.", "ignored_input")
    return np.where(same_season, ~undated & (when <= cut), True)


def season_players(lines: Lines, now: float, counts: list[str]) -> Players:
    """`lines` are cut, and have `file`: 0 for the players' own, whose `counts` these are."""
    request, backtest, most = lines.request, lines.request.backtest, lines.request.max_players
    if lines["file"].any():  # A season that two files give is taken from the first.
        file = np.where(lines["at_bats"] >= 0, lines["file"], np.nan)
        late = (file > 0) & (lines["season"] - lines.has("level") >= now)
        again = late | (file > -lines.by(*YEAR).max(-file))
        lines = lines.without(again, "of a season that another file gives, or that is too late for history")
    lines = _with_absent(lines, now)
    years, men = lines.by(*YEAR), lines.by("man")
    current, in_time = lines.has("current"), lines.has("in_time")
    shown = current & (in_time | backtest)
    if not len(at := np.flatnonzero(shown & (years.largest(shown) == np.arange(len(lines))))):
        raise refusal("no row is of one level alone; export a row for each level", field="level")
    columns: dict[str, Any] = defaultdict(dict, _who(lines, years, men, at))
    for name in counts:
        if name not in LATER_COUNTS:
            columns[name] = years.sum(np.where(current & in_time, lines[name], 0))[at]
        if backtest and (name in LATER_COUNTS) == ("later_hits" in lines):
            later = np.where(current & (~in_time | (name in LATER_COUNTS)), lines[name], 0)
            columns[LATER + name.removeprefix(LATER)] = years.sum(later)[at]
    for name in lines.numbers:
        outer, _, inner = name.partition(".")
        if outer in (*EXPECTED, *MAPPING_FIELDS) and (backtest or outer != "baselines"):
            values = _figure(lines, years, name, in_time | (outer in _KNOWN_BEFORE))[at]
            (columns[outer] if inner else columns)[inner or name] = values
    columns["future_at_bats"] = years.max(np.where(in_time, lines["future_at_bats"], np.nan))[at]
    columns["history"] = _history(lines, years, at)
    columns |= {"season": lines["season"][at]} if backtest and now else {}
    players = checked_players(columns, backtest=backtest, rows=lines.rows[at], max_players=most)
    for mark, message in _DONE.items():
        if mark in lines and (done := men.any(lines.has(mark))[at]).any():
            warning = ("merged_by_name", players.ids_of(done), "repeated_rows") if mark == "merged" else ()
            request.note(message.format(lines.take(at).players(done)), *warning)
    ids = {key[3:]: men.any_of(each).take(at).tolist(None) for key, each in lines.ids.items() if key[3:]}
    is_made = np.array([each is not None for each in players.given_ids]) & ~lines.has("id")[at]
    return replace(players, other_ids=ids, id_from_name=is_made)


def _with_absent(lines: Lines, now: float) -> Lines:
    """With an empty line for each man to predict who has none this season. On opening day, nobody has."""
    request, in_time, keep = lines.request, lines.has("in_time"), lines.request.options.keep_absent
    if request.backtest and keep:
        raise refusal("absent players can't be scored; leave this out", "keep_absent")
    played, current = in_time & (lines["at_bats"] >= 0), lines.has("current")
    recent = (played & (lines["season"] >= now - 1)) | (lines.has("is_projection") & (lines["season"] == now))
    if request.backtest or not (recent & ~current).any():
        return lines
    men, own = lines.by("man"), lines.has("own") & (lines["season"] == now - 1)
    absent = men.any(recent) & ~men.any(current & in_time) & ~men.is_repeat
    kept = absent & (keep or (men.any(own) & (not current.any())))
    if left := int(np.sum(absent & ~kept)):
        who = f"{counted(left, 'player')} with no line this season"
        request.note(f"Left out {who}; keep_absent predicts them too.", option="keep_absent")
    # What is known of him comes from his latest line.
    latest = men.largest(np.where(played, 4 * lines["season"] - lines["level"], -np.inf))
    last = lines.take(np.sort(latest[kept]))
    known = {"pitcher": last["pitcher"], "age": last["age"] + now - last["season"]}
    empty = replace(last, numbers=known).plus(season=now, level=0, month=0, day=0, current=True, in_time=True)
    return lines.above(empty.plus(**{name: 0 for name in COUNTS if name in lines})) if len(last) else lines


def _who(lines: Lines, years: Groups, men: Groups, at: Ints) -> dict[str, Any]:
    counts, born = lines.has("current") & lines.has("in_time"), lines["season"] - lines["age"]
    # His busiest line speaks for him, and one that counts goes before one that doesn't.
    busy = np.where(lines["pitcher"] >= 0, lines["at_bats"], -1) + 1e6 * (counts + lines["current"])
    main, when = years.largest(busy)[at], lines["day"] + lines["month"]
    teams = years.joined(lines.text("team"), counts | ~years.any(counts), when)
    texts = {"name": lines.text("name").take(at), "position": lines.text("position").take(main)}
    texts["team"] = teams.take(at).mapped(lambda team: team[:MAX_TEXT])
    columns: dict[str, Any] = {name: column.tolist(None) for name, column in texts.items()}
    columns["id"] = [man if isinstance(man, str) else None for man in lines.text("man").take(at).tolist()]
    age = lines["season"][at] - np.where(np.isnan(born[main]), men.max(born)[at], born[main])
    return columns | {"pitcher": lines["pitcher"][main], "age": age}


def _figure(lines: Lines, years: Groups, name: str, usable: Bools | bool) -> Floats:
    """A season's figure: the latest in a file of figures, or else its mean over the lines, by at-bats."""
    given = np.where(usable, lines[name], np.nan)
    weights, highest = np.where(np.isnan(given), 0, np.fmax(lines["at_bats"], 1e-9)), years.max(given)
    # From the highest, so that the same value on every line comes back exactly.
    mean = highest - years.sum(weights * np.nan_to_num(highest - given)) / years.sum(weights).clip(1e-9)
    is_figure = np.isnan(lines["at_bats"]) & ~np.isnan(given)
    latest = years.largest(np.where(is_figure, np.where(lines.has("day"), lines["day"], np.inf), -1))
    return np.where(is_figure[latest], given[latest], mean)


def _history(lines: Lines, years: Groups, at: Ints) -> History:
    # Seasons are under 10,000, so these ascend and each man's are far from the next one's.
    place, played = lines.key("man") * 20_000 + lines["season"], lines["at_bats"] >= 0
    so_far = played & lines.has("in_time")
    starts = np.searchsorted(place[years.heads], place[at] - MAX_HISTORY)
    lengths = np.searchsorted(place[years.heads], place[at], "right") - starts
    owner = np.repeat(np.arange(len(at)), lengths)
    # The most recent first.
    rows = years.heads[(starts + np.cumsum(lengths) - 1)[owner] - np.arange(len(owner))]
    ago = place[at][owner] - place[rows]
    kept = np.where(ago > 0, years.any(played)[rows], (years.any(so_far) & lines.has("level"))[rows])
    owner, rows, ago = owner[kept], rows[kept], ago[kept]
    numbers = {"seasons_ago": ago} | ({"level": lines["level"][rows]} if lines["level"].any() else {})
    for name in (name for name in COUNTS if name in lines and len(rows)):
        # A count that is known only up to the cut is not known for the season.
        whole = lines[name] + np.where(lines.has("later_at_bats"), lines[LATER + name], 0)
        sums = (years.sum(np.where(which, whole, 0))[rows] for which in (played, so_far))
        numbers[name] = np.where(ago > 0, *sums)
    expected = {name: _figure(lines, years, name, True)[rows] for name in EXPECTED if name in lines}
    return History(owner, numbers | expected)
