"""Who bats like a pitcher. A flag makes that likely, and so does rare use where nobody is flagged."""

from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain
from truetalent.models.hierarchical.constants import Array, Stored
from truetalent.sides.transform import apart, logistic
from truetalent.stats.arrays import Floats

# A flagged pitcher who is this busy, as in schools and softball, as likely as not plays the field too.
_TWO_WAY, _TWO_WAY_WIDTH = 0.5, 0.07
# The chance that a league's pitchers hit like anyone though they seldom bat.
_ODD_LEAGUE = 0.02
# Where pitchers go unflagged, they are most of those who have never had this role.
_RARE_ROLE, _RARE_WIDTH, RARE_SHARE = 0.19, 0.015, 0.8
# The chance that they do, and what may then multiply that share.
_UNFLAGGED_LEAGUE, _UNFLAGGED_SHARES = 0.05, np.linspace(0.55, 0.95, 5)
# The sd of a league's gap in hits about the usual one.
_GAP_SD = 0.015
# The odds of being a pitcher at which an unflagged player is predicted halfway to one.
_BENEFIT_OF_DOUBT = 30.0
# The links that tell a pitcher from a hitter.
_TELLING = slice(chain.DOUBLE)
# The most that a line can add to the log of the odds, since it may be a typo.
_STRONGEST_SIGN = 8.0


class Pitchers(Stored):
    # What multiplies the prior chance of a flagged player, and that of a player where nobody is flagged.
    flagged: float
    unflagged: float
    # The hitters' level over the pooled seasons, and this league's change to the usual gap.
    level: Array
    shift: Array

    @property
    def go_unflagged(self) -> bool:
        """Whether the signs of that are worth telling of. No prediction turns on it."""
        return self.unflagged > 0.25


class Usage(NamedTuple):
    # 1, 0, or NaN for unknown.
    flag: Floats
    # His role now, believed as far as he has at-bats; and the greatest that he has had.
    busy: Floats
    highest_role: Floats


def prior_chance(usage: Usage) -> Floats:
    flagged = logistic((_TWO_WAY - usage.busy) / _TWO_WAY_WIDTH)
    unflagged = RARE_SHARE * logistic((_RARE_ROLE - usage.highest_role) / _RARE_WIDTH)
    return np.where(np.isnan(usage.flag), unflagged, usage.flag * flagged)


def likelihood_ratio(pooled: Floats, thetas: Floats, variances: Floats) -> Floats:
    """Of his pooled line as a pitcher's to that as a hitter's. The priors' first axis is the two."""
    successes, trials = pooled[:, _TELLING]
    inflation = 1.0 + 4.0 * trials * variances[:, _TELLING, None]
    residual = apart(successes, trials, thetas[:, _TELLING])
    as_hitter, as_pitcher = 4.0 * trials * np.square(residual) / inflation + np.log(inflation)
    # A line that is too good for a hitter is no sign of a pitcher, though pitchers are the wider.
    beyond = residual[0] * (thetas[0] - thetas[1])[_TELLING] > 0
    log_ratio = np.minimum(0.5 * (as_hitter - as_pitcher), np.where(beyond, 0.0, np.inf)).sum(axis=0)
    ratio: Floats = np.exp(np.minimum(np.maximum(log_ratio, -50.0), _STRONGEST_SIGN))
    return ratio


def league_shares(usage: Usage, ratio: Floats) -> tuple[float, float]:
    """`Pitchers.flagged` and `unflagged`, as posterior means."""
    prior, flagged = prior_chance(usage), usage.flag == 1
    busy = usage.busy[flagged]
    usual = (1.0 - _ODD_LEAGUE) * logistic(
        np.array((_TWO_WAY - (busy.mean() if len(busy) else 0.0)) / _TWO_WAY_WIDTH)
    )
    evidence = prior * (ratio - 1.0)
    return (
        _mean_share(np.ones(1), float(usual), evidence[flagged]),
        _mean_share(_UNFLAGGED_SHARES, _UNFLAGGED_LEAGUE, evidence[np.isnan(usage.flag)]),
    )


def _mean_share(shares: Floats, chance: float, evidence: Floats) -> float:
    """With this chance the share is one of `shares`, and otherwise 0."""
    joint = np.log(chance / len(shares) + 1e-300) + np.log1p(shares[:, None] * evidence).sum(axis=1)
    return float(np.exp(joint - np.logaddexp.reduce([*joint, np.log1p(-chance)])) @ shares)


def odds(usage: Usage, flagged: float, unflagged: float) -> Floats:
    """That he bats like a pitcher, before his line is seen."""
    chance = prior_chance(usage) * np.where(np.isnan(usage.flag), unflagged, flagged)
    return chance / (1.0 - chance)


def as_predicted(posterior_odds: Floats, flag: Floats) -> Floats:
    """The share of a pitcher in his prior.

    A hitter has many times a pitcher's at-bats to come, so doubt about an unflagged player goes his way.
    """
    weighed = np.where(np.isnan(flag), (posterior_odds / _BENEFIT_OF_DOUBT) ** 3, posterior_odds)
    return weighed / (1.0 + weighed)


def doubt(share: Floats, flag: Floats) -> Floats:
    """The mean square of his being a pitcher, 0 or 1, less the `share` that he is predicted with."""
    against, unflagged = 1.0 - share, np.isnan(flag)
    odds = np.where(unflagged, _BENEFIT_OF_DOUBT * np.cbrt(share), share)
    chance = odds / (odds + np.where(unflagged, np.cbrt(against), against))
    # A hypothesis too unlikely to reach into an interval should not widen it.
    likely = np.array([chance, 1.0 - chance])
    found: Floats = (likely**3 / (likely**2 + 0.02) * np.square([against, share])).sum(axis=0)
    return found


def gap_shift(pooled: Floats, theta: Floats, variance: float, chance: Floats) -> Floats:
    """`Pitchers.shift`: only hits have one. `theta` is each player's prior for hits as a pitcher."""
    hits, at_bats = pooled[:, chain.HIT]
    weight, held = 4.0 * chance / (1.0 + 4.0 * at_bats * variance), chain.inside(theta)
    surprise = (hits - at_bats * np.square(np.sin(held))) / np.sin(2.0 * held)
    shift = np.zeros(len(chain.LINKS))
    shift[chain.HIT] = weight @ surprise / (weight @ at_bats + _GAP_SD**-2)
    return shift
