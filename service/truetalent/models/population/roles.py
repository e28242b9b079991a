"""A league's scale of playing time: from the players sent, or for a part of the majors from the calendar."""

from dataclasses import replace

import numpy as np

from truetalent.models.filter.usage import Roles, Usage
from truetalent.models.method import When
from truetalent.models.population import majors
from truetalent.sides.side import Side
from truetalent.stats.arrays import Bools, Floats

# Shares of the players who have a season: it was not sent, and it was. In the majors about 0.85 played last
# season, and 0.75 the one before.
_SENT_SHARES = (0.35, 0.65)
# What every player counts for in those shares, in trials, before his own.
_LEAST_WEIGHT = 10.0
# A list lacks the part-timers who bring a league's regular down.
_OF_A_LIST = 0.96
# How far a list whose players were busy last season is taken to be so now.
_BUSY_AGAIN = 0.7
# The busiest player's trials are at most this many times a regular's.
_BUSIEST = 1.35


def regular_trials(trials: Floats) -> float:
    """ΣN⁴/ΣN³, which is much the same for a league as for a list of its regulars; 0 if nobody has played.

    The very busiest are held to a little over the next, since they may be typos.
    """
    played = trials[trials > 0]
    if not len(played):
        return 0.0
    rank = len(played) - 2 - len(played) // 50
    played = np.minimum(played, 1.1 * np.partition(played, rank)[rank])
    cubes = played**3
    return float(cubes @ played / cubes.sum())


def own_roles(usage: Usage, insiders: Bools, side: Side) -> Roles:
    """As the players sent show them. `usage.roles` is not read."""
    trials, others = usage.trials, usage.others
    earlier = [usage.trials_in(ago) * insiders for ago in (1, 2)]
    regular = regular_trials(trials * insiders) or regular_trials(trials)
    weight = insiders * (np.minimum(trials, regular) + _LEAST_WEIGHT) + 1e-9
    own_level = others.level == 0
    ever = np.bincount(others.player, own_level, len(trials)) > 0
    shares = np.array([ever, *(each > 0 for each in earlier)]) @ weight / weight.sum()
    with_history, *covered = np.interp(shares, _SENT_SHARES, (0, 1)).tolist()
    regulars = [regular, *(regular_trials(each) or side.full_season for each in earlier)]
    return Roles(regulars, covered, with_history, float(others.seasons_ago[own_level].max(initial=0)))


def coverage(usage: Usage, weight: Floats, side: Side) -> float:
    """Their share of the majors' playing time: this season's, and early in it last season's too."""
    now, last = usage.roles.regular[:2]
    this_season = weight @ usage.trials / (side.regulars * max(now, 1.0))
    last_season = weight @ usage.trials_in(1) / (side.regulars * last)
    return float(max(this_season, last_season))


def with_calendar(usage: Usage, heed: float, side: Side, when: When) -> Roles:
    """The players' own scale as far as they are heeded, and for the rest the majors'."""
    roles, (now, *earlier) = usage.roles, usage.roles.regular
    if when.season is not None and majors.is_year(when.season):
        known = [majors.regular_by(side, when.season - ago) for ago in (1, 2)]
    else:
        # Short of a year, only a season that is too short to be a whole one can't be placed.
        known = [side.full_season if each > side.full_season / 2 else each for each in earlier]
    if when.season is not None and when.as_of and majors.is_year(when.season) and now:
        by_date = majors.regular_by(side, when.season, when.as_of)
        known_now = max(by_date, regular_trials(usage.trials) / _BUSIEST)
    else:
        busy = (known[0] / earlier[0]) ** _BUSY_AGAIN
        known_now = now * (_OF_A_LIST + roles.covered[0] * (busy - _OF_A_LIST))
    pairs = zip(roles.regular, [known_now, *known], strict=True)
    return replace(roles, regular=[own + (1.0 - heed) * (theirs - own) for own, theirs in pairs])
