"""What a player gains by the year in a league where everyone does, as in a school's.

The league's level stays put, since each year's best leave. So a gain shows in two ways: in one season the
older classes are the better, and from one season to the next the same men improve. One regression has both.
"""

from dataclasses import replace

import numpy as np

from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.cohort import season_of
from truetalent.models.filter.constants import OFFSET, TERM, Constants
from truetalent.models.filter.league import League
from truetalent.models.filter.lines import OLDEST, Lines
from truetalent.models.filter.talent import from_offsets
from truetalent.models.filter.usage import Usage
from truetalent.sides.transform import apart
from truetalent.stats.arrays import Floats, Ints

TERMS, GROWTH = ("everyone", "seasons played", "from the first"), "growth"
# The constants that it changes.
CHANGED = ("steady", "late", "offsets")
# Prior sds, in talent's: of the yearly gain; of the lead of those who were there from the first season sent,
# and so perhaps before it; and of a change in the league's level from one season to the next.
_GAIN_SD, _EARLY_SD, _CHANGE_SD = 0.8, 1.0, 0.25
# A smaller slope is left out, so that the majors' fits have no step for it.
_DECIMALS = 4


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
    weight = trust.take(player, -1) * 4.0 * trials / (1.0 + 4.0 * trials * talent[:, None])
    played = usage.seasons_played[player]
    is_early = played == usage.roles.depth

    def slopes(first: Floats, residual: Floats) -> Floats:
        found = _regressed(np.array([first, is_early]), ago, residual, weight, talent)
        rounded: Floats = np.round((1.0 - league.majors) * found, _DECIMALS)
        return rounded

    # The gain is found without the majors' terms, which would pass for a difference between the classes.
    constants = league.constants
    aged = _yearly_ageing(constants, usage, now)[:, None]
    plain = apart(successes, trials, expected.mean(axis=1, keepdims=True))
    gain, _ = slopes(played - ago, plain - aged * (played - ago))
    as_now = apart(successes, trials, expected.take(player, -1)) + (gain[:, None] + aged) * ago
    by_class, early = slopes(played, as_now)

    # The league's level stays that of an average line, by the latest season that has any.
    latest = trials[LEAD] * (ago == ago[trials[LEAD] > 0].min(initial=OLDEST))
    mean_played, mean_early, mean_ago = np.array([played, is_early, ago]) @ latest / max(latest.sum(), 1.0)
    everyone = gain * mean_ago - by_class * mean_played - early * mean_early
    steady, offsets = constants.steady.copy(), constants.offsets.copy()
    for name, slope in zip(TERMS, (everyone, by_class, early), strict=True):
        steady[:, constants.axes[TERM].index(name)] = slope
    offsets[:, constants.axes[OFFSET].index(GROWTH)] = gain
    # What sets this season apart from the last in the majors need not here, and the gain stands for it.
    return replace(constants, steady=steady, late=league.majors * constants.late, offsets=offsets)


def _yearly_ageing(constants: Constants, usage: Usage, now: Lines) -> Floats:
    """The gain that the majors' ageing has given these players already."""
    names = [name for name in constants.axes[OFFSET] if name != GROWTH]
    last_year = season_of(1, now, usage.age, np.zeros(len(now)), names)
    then = np.broadcast_to(from_offsets(last_year, constants, of_talent=True), now.trials.shape)
    gained: Floats = -then.mean(axis=1)
    return gained


def _regressed(classes: Floats, ago: Ints, residual: Floats, weight: Floats, talent: Floats) -> Floats:
    """Each link's two slopes, as posterior means, beside seasons' levels that change as a random walk."""
    seasons = np.eye(int(ago.max()) + 1)
    design = np.concatenate([classes, seasons.take(ago, -1)])
    changes = np.diff(seasons, axis=0)
    precision = np.zeros((len(design), len(design)))
    precision[:2, :2] = np.diag([_GAIN_SD**-2, _EARLY_SD**-2])
    precision[2:, 2:] = changes.T @ changes / _CHANGE_SD**2 + 1e-6 * seasons
    pairs = (design[:, None] * design).reshape(-1, len(ago))
    information = (weight @ pairs.T).reshape(-1, *precision.shape) + precision / talent[:, None, None]
    moments = (weight * residual) @ design.T
    found: Floats = np.linalg.solve(information, moments[:, :, None])[:, :2, 0].T.astype(np.float64)
    return found
