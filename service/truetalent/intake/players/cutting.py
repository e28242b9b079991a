"""Which lines are of a season to predict, and which of those were played by the cut."""

from datetime import date, timedelta

import numpy as np

from truetalent.errors import Setting, refusal
from truetalent.intake.lines.periods import A_MONTH, A_YEAR
from truetalent.intake.rows import Rows
from truetalent.sides.fields import LATER
from truetalent.sides.wording import listed
from truetalent.stats.arrays import Bools, Floats

_BACKTEST_MONTH, _LAST_DAY = 6, 31


def with_cut(lines: Rows, now: float) -> Rows:
    """With `own` (of the players' file and level), `current` (of a season to predict) and `in_time`."""
    request, has_later = lines.request, lines.has_later
    own = ~lines.has("file") & ~lines.has("level")
    current = own if request.backtest and not request.season else own & (lines["season"] == now)
    is_cut_for_backtest = request.backtest and not has_later
    if is_cut_for_backtest:
        current = _given_by_month(lines, own, current)
    elif has_later and not request.backtest:
        request.note("The season's later counts are for backtests, and were left out.")
    in_time = _in_time(lines, current) if request.is_cut or is_cut_for_backtest else True
    return lines.plus(own=own, current=current, in_time=in_time)


def _given_by_month(lines: Rows, own: Bools, current: Bools) -> Bools:
    """A season that is not can only be history."""
    request, seasons = lines.request, lines["season"]
    is_split = np.isin(seasons, seasons[own & lines.has("month")])
    if not (current & is_split).any():
        advice = request.columns_advice(**{LATER + name: "HEADER" for name in lines.book.needs[0]})
        raise refusal(("a backtest needs what came later; add a month column, or set ", advice), "columns")
    if whole := np.unique(seasons[current & ~is_split]).astype(int).tolist():
        request.note(f"Not given by month, and so used as history only: {listed(whole, str)}.")
    return current & is_split


def _in_time(lines: Rows, current: Bools) -> Bools:
    request, options = lines.request, lines.request.options
    day = date.fromisoformat(options.through_date) if options.through_date else None
    month = day.month if day else options.through_month or _BACKTEST_MONTH
    cut = month * A_MONTH + (day.day if day else _LAST_DAY)
    when = np.where(lines.has("day"), lines["day"] % A_YEAR, lines["month"] * A_MONTH)
    _check_cut(lines, current, when, day)
    if not request.backtest and when[current].min() > cut:
        option = "through_date" if day else "through_month"
        raise refusal("the season has no rows by then; choose a later one", option)
    request.note(f"Counted the season through {day or f'month {month}'}.")
    same_season = np.isin(lines["season"], lines["season"][current])
    # A projection is taken as sent, but a line or a measurement with no date may hold what came later.
    undated = same_season & (when == 0) & ~lines.has("is_projection") & ~lines.has("is_register")
    if undated.any():
        remedy = "to use them, give their last day in a column headed Through"
        request.note(f"That season's minors and Statcast figures were left out; {remedy}.", "ignored_input")
    return np.where(same_season, ~undated & (when <= cut), True)


def _check_cut(lines: Rows, current: Bools, when: Floats, day: date | None) -> None:
    request, option = lines.request, "through_date" if day else "through_month"
    if (day and request.options.through_month) or (request.backtest and lines.has_later):
        raise refusal("through_month or the later counts cut the season already; leave this out", option)
    if not when[current].any():
        raise refusal("the season is not given by month or by day; leave this out", option)
    if day and (day + timedelta(1)).day != 1 and not lines["day"][current].all():
        advice = Setting("through_month", day.month)
        raise refusal(("the file has no days; use ", advice, " instead"), "through_month", option)
    lines.refuse(current & (when == 0), "month", "has no month, so it can't be cut; write the month")
