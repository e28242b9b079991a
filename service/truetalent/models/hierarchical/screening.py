"""Lines so far from the rest that they must be mistyped. They are judged by measures that they can't bend."""

import numpy as np

from truetalent.batting.transform import observed_theta
from truetalent.models.hierarchical.roles import most_credible
from truetalent.stats.arrays import Bools, Floats

_FEWEST_PEERS = 5
# The root mean square of a standard normal without its furthest tenth.
_TRIMMED_SD = 0.79
_LONGEST_SEASON = 750


def absurd_at_bats(at_bats: Floats) -> Bools:
    """Who has three times the at-bats of the busiest, and more than a season holds."""
    return at_bats > max(2 * most_credible(at_bats), _LONGEST_SEASON)


def absurd_averages(hits: Floats, at_bats: Floats, tau: float, sds: float, may_be_low: Bools) -> Bools:
    """Who is more than `sds` from the median of these peers, in a league as wide as theirs looks."""
    if len(hits) < _FEWEST_PEERS:
        return np.zeros(len(hits), bool)
    y, precision = observed_theta(hits, at_bats), 1 / (0.25 / at_bats + tau**2)
    centre = _median(y, precision)
    # y overstates how rare 0 for 30 is, and the raw average how rare 5 for 5 is: both must call it far.
    apart = np.minimum(abs(y - centre), abs(hits / at_bats - np.sin(centre) ** 2) / np.sin(2 * centre))
    z = apart * np.sqrt(precision)
    far: Bools = z > sds
    if far.any():
        rest = np.argsort(z)[: -1 - len(z) // 10]
        width = np.sqrt(np.average(z[rest] ** 2, weights=precision[rest])) / _TRIMMED_SD
        # Less its own error, or a roster that looks wide by chance would let a typo through.
        far &= z > sds * width / (1 + len(z) ** -0.5)
    return far & ~(may_be_low & (y < centre))


def _median(values: Floats, weights: Floats) -> float:
    order = np.argsort(values)
    below = np.cumsum(weights[order])
    # Just short of a half, so that rounding does not decide an even split.
    return float(values[order[np.searchsorted(below, below[-1] * 0.4999999)]])
