"""Intervals and chances, from a posterior's mean and sd on the scale of θ. A NaN sd gives NaN.

Future hits are beta-binomial: the beta has mean sin²θ and, as its arcsine root has variance sd², is worth
1/(4·sd²) - 1 trials. Wilson and Hilferty's cube root, matched to that distribution's first three moments,
gives its quantiles and tails in closed form. Unlike a normal it holds for a pitcher's next five at-bats.

Every stat is treated so, as a share of its ceiling. One whose trials are not 0 or 1, such as slugging, has
as many binomial trials as would give the same luck, and only the average's
interval is rounded to whole counts: rounding would spoil one for a few home runs.
"""

from functools import lru_cache
from math import asin, erfc
from statistics import NormalDist

import numpy as np

from truetalent.models.method import Belief
from truetalent.sides.stats import Stat
from truetalent.sides.transform import bounded, to_average
from truetalent.stats.arrays import Floats


class Outlook:
    """A belief about one stat, as numbers on the stat's own scale."""

    def __init__(self, stat: Stat, belief: Belief, future_at_bats: Floats) -> None:
        self._ceiling, self._whole, self._sd = stat.ceiling, stat.is_binomial, belief.sd
        self._rounded = stat.name == "avg"
        self.theta = bounded(belief.theta)
        self.predicted = self._scaled(np.square(np.sin(self.theta)))
        self._future_sd = np.hypot(belief.sd, belief.drift_sd)
        self.trials = self._at_bats = future_at_bats
        self._per_at_bat = belief.trials_per_at_bat
        if stat.name != "avg":
            trials = np.maximum(future_at_bats * belief.trials_per_at_bat / belief.luck, 1.0)
            self.trials = np.rint(trials) if self._whole else trials

    def intervals(self, level: float) -> dict[str, Floats]:
        talent = self._scaled(talent_interval(self.theta, self._sd, level))
        outcome = self._scaled(
            outcome_interval(self.theta, self._future_sd, self.trials, level, self._rounded)
        )
        return {
            "talent_low": talent[0],
            "talent_high": talent[1],
            "outcome_low": outcome[0],
            "outcome_high": outcome[1],
        }

    def chances(self, threshold: float | None, average: Floats | None) -> dict[str, Floats]:
        """`average` is a batter's predicted batting average."""
        if threshold is None:
            return {}
        share = threshold / self._ceiling
        chance = chance_above(self.theta, self._future_sd, self.trials, share, self._whole)
        if not self._whole and average is not None:
            # A smooth curve overlooks the likeliest result of a few at-bats, which is nothing but outs.
            all_outs = ((1.0 - average) / self._per_at_bat) ** np.rint(self._at_bats * self._per_at_bat)
            chance = np.minimum(chance, np.maximum(1.0 - all_outs, 0.0))
        return {
            "chance_above": chance,
            "chance_talent_above": chance_talent_above(self.theta, self._sd, share),
        }

    def _scaled(self, shares: Floats) -> Floats:
        return shares if self._ceiling == 1 else shares * self._ceiling


def talent_interval(theta: Floats, sd: Floats, level: float) -> Floats:
    """The low and high ends, shape (2, n), for his true average."""
    return to_average(theta + _deviates(level) * sd)


def outcome_interval(theta: Floats, sd: Floats, at_bats: Floats, level: float, whole: bool = True) -> Floats:
    """The low and high ends, shape (2, n), for his average over `at_bats`. `sd` includes drift."""
    mean, spread, bend = _hits_moments(theta, sd, at_bats)

    def quantiles(deviates: Floats | float) -> Floats:
        return mean + spread * bent(deviates, bend)

    hits = quantiles(_deviates(level))
    if whole:
        hits = np.rint(hits)
    elif np.count_nonzero(from_none := hits[0] <= 0):
        # Nothing falls below an interval that starts at none, so all that it leaves out goes above it.
        hits[1] = np.where(from_none, np.maximum(quantiles(NormalDist().inv_cdf(level)), mean), hits[1])
    # abs, because a count rounded up to zero keeps its minus sign.
    ends: Floats = np.minimum(abs(np.maximum(hits, 0.0)) / at_bats, 1.0)
    return ends


def chance_above(theta: Floats, sd: Floats, at_bats: Floats, threshold: float, whole: bool = True) -> Floats:
    """The chance that his average over `at_bats` is above `threshold`. `sd` includes drift."""
    mean, spread, bend = _hits_moments(theta, sd, at_bats)
    # 0.29 × 100 falls just short of 29 in floating point, and 29 for 100 is not above .290.
    cut = np.floor(threshold * at_bats + 1e-9) + 0.5 if whole else threshold * at_bats
    chance: Floats = upper_tail(unbent((cut - mean) / spread, bend)) * (cut < at_bats)
    return chance


def bent(deviates: Floats | float, bend: Floats) -> Floats:
    """A normal's deviates as those of a distribution whose skewness is six times `bend`."""
    z = deviates - bend
    turn = bend * z
    # ((1 + bend·z)³ - 1)/(3·bend), multiplied out, so that it holds where there is no skew.
    return z * (1.0 + turn * (1.0 + turn / 3.0))


def unbent(z: Floats, bend: Floats) -> Floats:
    """The inverse of `bent`."""
    root = np.cbrt(1.0 + 3.0 * bend * z)
    deviates: Floats = bend + 3.0 * z / (1.0 + root * (1.0 + root))
    return deviates


def chance_talent_above(theta: Floats, sd: Floats, threshold: float) -> Floats:
    """The chance that his true average is above `threshold`."""
    return upper_tail((asin(threshold**0.5) - theta) / np.maximum(sd, 1e-12)) * (threshold < 1)


def upper_tail(deviates: Floats) -> Floats:
    # math's erfc, since importing scipy's would double the command's time.
    return 0.5 * np.fromiter(map(erfc, (deviates * 0.5**0.5).tolist()), np.float64, len(deviates))


def _hits_moments(theta: Floats, sd: Floats, at_bats: Floats) -> tuple[Floats, Floats, Floats]:
    """The mean and sd of his hits, and a sixth of their skewness. `theta` is in [0, π/2]."""
    variance = np.minimum(sd * sd + 1e-12, 0.2)
    # At θ = 0 the average is still sd² above zero, so long as θ is uncertain.
    average = np.minimum(np.maximum(np.square(np.sin(theta)), variance), 1.0 - variance)
    outs, mean = 1.0 - average, average * at_bats
    # That of any two of his at-bats, through the talent that they share.
    correlation = 4.0 * variance
    shared = correlation * (at_bats - 1.0)
    spread = np.sqrt(mean * outs * (1.0 + shared))
    bend = (outs - average) * (0.5 + shared / (1.0 + correlation)) / (3.0 * spread)
    return mean, spread, bend


@lru_cache(maxsize=16)
def _deviates(level: float) -> Floats:
    z = -NormalDist().inv_cdf((1 - level) / 2)
    return np.array([[-z], [z]])
