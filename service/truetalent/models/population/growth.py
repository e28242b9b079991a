"""What a player gains by the year in a league where everyone does, as in a school's.

The league's level stays put, since each year's best leave. So a gain shows in two ways: in one season the
older classes are the better, and from one season to the next the same men improve. One regression has both.
"""

from dataclasses import replace

import numpy as np

from truetalent.models.filter.constants import OFFSET, TERM, Constants
from truetalent.models.filter.league import League
from truetalent.models.filter.lines import OLDEST, Lines
from truetalent.models.filter.usage import Usage
from truetalent.sides.transform import apart
from truetalent.stats.arrays import Floats, Ints

TERMS, GROWTH = ("everyone", "seasons played", "from the first"), "growth"
# Prior sds, in talent's: of the yearly gain; of the lead of those who were there from the first season sent,
# and so perhaps before it; and of a change in the league's level from one season to the next.
_GAIN_SD, _EARLY_SD, _CHANGE_SD = 0.8, 1.0, 0.4
# A smaller slope is left out, so that the majors' fits have no step for it.
_DECIMALS = 5


def with_growth(league: League, usage: Usage, now: Lines, expected: Floats, trust: Floats) -> Constants:
    """The constants with this league's own slopes. `expected` is each player's prior mean without them."""
    others = usage.others.take(
        np.flatnonzero((usage.others.level == 0) & (usage.others.seasons_ago <= OLDEST))
    )
    player = np.concatenate([now.player, others.player])
    ago = np.concatenate([now.seasons_ago, others.seasons_ago]).astype(np.int64)
    successes = np.concatenate([now.successes, others.successes], axis=1)
    trials = np.concatenate([now.trials, others.trials], axis=1)

    talent = league.widths**2 * league.constants.spread.diagonal()
    weight = trust[:, player] * 4.0 * trials / (1.0 + 4.0 * trials * talent[:, None])
    residual = apart(successes, trials, expected[:, player])
    played = usage.seasons_played[player]
    classes = np.array([played - ago, played == usage.roles.depth])
    slopes = np.array(
        [_regressed(classes, ago, *each) for each in zip(residual, weight, talent, strict=True)]
    )
    gain, early = np.round((1.0 - league.majors) * slopes.T, _DECIMALS)

    # The league's level stays that of an average line, by the latest season that has any.
    latest = trials[0] * (ago == ago[trials[0] > 0].min(initial=OLDEST))
    mean_played, mean_early = classes @ latest / max(latest.sum(), 1.0)
    constants, axes = league.constants, league.constants.axes
    steady, offsets = constants.steady.copy(), constants.offsets.copy()
    for name, slope in zip(TERMS, (-gain * mean_played - early * mean_early, gain, early), strict=True):
        steady[:, axes[TERM].index(name)] = slope
    offsets[:, axes[OFFSET].index(GROWTH)] = gain
    return replace(constants, steady=steady, offsets=offsets)


def _regressed(classes: Floats, ago: Ints, residual: Floats, weight: Floats, talent: float) -> Floats:
    """The posterior mean of the two slopes, beside a level for each season that changes as a random walk."""
    seasons = np.eye(int(ago.max()) + 1)
    design = np.concatenate([classes, seasons[:, ago]])
    changes = np.diff(seasons, axis=0)
    precision = np.zeros((len(design), len(design)))
    precision[:2, :2] = np.diag([_GAIN_SD**-2, _EARLY_SD**-2])
    precision[2:, 2:] = changes.T @ changes / _CHANGE_SD**2 + 1e-6 * seasons
    weighted = design * weight
    found: Floats = np.linalg.solve(weighted @ design.T + precision / talent, weighted @ residual)[:2]
    return found
