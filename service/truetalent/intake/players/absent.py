"""Men to predict who have no line this season. On opening day, nobody has."""

from dataclasses import replace

import numpy as np

from truetalent.errors import Setting, refusal
from truetalent.intake.lines.periods import order_of_play
from truetalent.intake.rows import Rows
from truetalent.sides.fields import LEVELS
from truetalent.sides.wording import counted
from truetalent.stats.arrays import Bools

# A man may miss a whole season and come back, but few miss two.
_RECENT_SEASONS = 2


def with_absent(lines: Rows, now: float) -> Rows:
    """With an empty line for each who is kept."""
    request, keeps_all = lines.request, lines.request.options.keep_absent
    if request.backtest:
        if keeps_all:
            raise refusal("absent players can't be scored; leave this out", "keep_absent")
        return lines
    seasons, current = lines["season"], lines.has("current")
    played = lines.has("in_time") & (lines.trials >= 0)
    recent = (played & (seasons >= now - _RECENT_SEASONS)) | (lines.has("is_projection") & (seasons == now))
    if not (recent & ~current).any():
        return lines
    men = lines.by("man")
    absent = men.any(recent) & ~men.any(current & lines.has("in_time")) & ~men.is_repeat
    of_opening_day = men.any(lines.has("own") & (seasons == now - 1)) & (not current.any())
    kept = absent & (keeps_all | of_opening_day)
    if left := int(np.sum(absent & ~kept)):
        who = f"{counted(left, 'player')} with no line this season"
        request.note((f"Left out {who}; ", Setting("keep_absent"), " predicts them too."))
    return Rows.stacked([lines, _empty_lines(lines, played, kept, now)]) if kept.any() else lines


def _empty_lines(lines: Rows, played: Bools, kept: Bools, now: float) -> Rows:
    """What is known of a man comes from his latest line, and of one season's from the highest level."""
    lateness = np.where(played, len(LEVELS) * lines["season"] - lines["level"], -np.inf)
    # Of a traded man's stints, the last is with his club now.
    men = lines.by("man")
    order = np.where(played & (lateness == men.max(lateness)), order_of_play(lines), -np.inf)
    latest = lines.take(np.sort(men.largest(order)[kept]))
    empty = replace(latest, numbers={}).plus(
        outsider=latest["outsider"], age=latest["age"] + now - latest["season"]
    )
    empty = empty.plus(season=now, level=0, month=0, day=0, current=True, in_time=True, is_absent=True)
    return empty.plus(**{name: 0 for name in lines.book.counts if name in lines})
