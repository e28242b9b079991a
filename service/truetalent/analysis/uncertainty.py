"""Intervals and chances, from a posterior's mean and sd on the scale of θ. A NaN sd gives NaN.

Future hits are beta-binomial: the beta has mean sin²θ and, as its arcsine root has variance sd², is worth
1/(4·sd²) - 1 trials. Wilson and Hilferty's cube root, matched to that distribution's first three moments,
gives its quantiles and tails in closed form. Unlike a normal it holds for a pitcher's next five at-bats.
"""

from functools import lru_cache
from math import erfc
from statistics import NormalDist

import numpy as np

from truetalent.batting.transform import to_average
from truetalent.stats.arrays import Floats


def talent_interval(theta: Floats, sd: Floats, level: float) -> Floats:
    """The low and high ends, shape (2, n), for his true average."""
    return to_average(theta + _deviates(level) * sd)


def outcome_interval(theta: Floats, sd: Floats, at_bats: Floats, level: float) -> Floats:
    """The low and high ends, shape (2, n), for his average over `at_bats`. `sd` includes drift."""
    mean, spread, bend = _hits_moments(theta, sd, at_bats)
    z = _deviates(level) - bend
    bent = bend * z
    # ((1 + bend·z)³ - 1)/(3·bend), multiplied out, so that it holds where there is no skew.
    hits = np.rint(mean + spread * z * (1.0 + bent * (1.0 + bent / 3.0)))
    # abs, because a count rounded up to zero keeps its minus sign.
    ends: Floats = np.minimum(abs(np.maximum(hits, 0.0)) / at_bats, 1.0)
    return ends


def chance_above(theta: Floats, sd: Floats, at_bats: Floats, threshold: float) -> Floats:
    """The chance that his average over `at_bats` is above `threshold`. `sd` includes drift."""
    mean, spread, bend = _hits_moments(theta, sd, at_bats)
    # 0.29 × 100 falls just short of 29 in floating point, and 29 for 100 is not above .290.
    most_not_above = np.floor(threshold * at_bats + 1e-9)
    z = (most_not_above + 0.5 - mean) / spread
    root = np.cbrt(1.0 + 3.0 * bend * z)
    deviate = bend + 3.0 * z / (1.0 + root * (1.0 + root))
    # math's erfc, since importing scipy's would double the command's time.
    tails = np.fromiter(map(erfc, (deviate * 0.5**0.5).tolist()), np.float64, len(deviate))
    chance: Floats = 0.5 * tails * (most_not_above < at_bats)
    return chance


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
