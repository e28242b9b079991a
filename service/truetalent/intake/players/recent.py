"""Which lines are of the last thirty days, whose playing time tells who is playing now."""

from datetime import date, timedelta

import numpy as np

from truetalent.intake.lines.periods import A_MONTH, A_YEAR
from truetalent.intake.rows import Rows
from truetalent.stats.arrays import Bools, Floats

RECENT_DAYS = 30
# It has February 29, for days that are written without their year.
_ANY_YEAR = 2000


def recent_lines(lines: Rows, counted: Bools) -> Bools | None:
    """None where the file can't tell: a last month may be only begun, and a dated line may be a season's."""
    played = counted & (lines.trials >= 0)
    if not (played.any() and lines["month"][played].all()):
        return None
    days = lines["day"]
    if days[played].all() and lines.trials[played].max() <= lines.book.most.in_a_day:
        return counted & _within_days(days % A_YEAR, played, lines)
    last_month = lines["month"][played].max()
    is_whole = lines.request.backtest or lines.request.is_cut
    has_others = lines["month"][played].min() < last_month
    return counted & (lines["month"] == last_month) if is_whole and has_others else None


def _within_days(days: Floats, played: Bools, lines: Rows) -> Bools:
    """Each season's end on its own last day that was counted."""
    within = np.zeros(len(days), bool)
    for season in np.unique(lines["season"][played]):
        its = played & (lines["season"] == season)
        before = date(_ANY_YEAR, *divmod(int(days[its].max()), A_MONTH)) - timedelta(RECENT_DAYS)
        within |= its & (days > (before.month * A_MONTH + before.day) * (before.year == _ANY_YEAR))
    return within
