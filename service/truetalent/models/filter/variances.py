"""How sure a prediction is: the filter's own variance, and what the filter takes as known that is not."""

from typing import NamedTuple

import numpy as np

from truetalent.models.filter.chain import LEAD, variance_along
from truetalent.models.filter.cohort import Outlook
from truetalent.models.filter.constants import TERM, Constants
from truetalent.models.filter.league import League
from truetalent.stats.arrays import Floats, namespace
from truetalent.stats.kalman import Gaussian

# The lead trials to come over which `Constants.drift` is measured.
DRIFT_SPAN = 250.0
# For the error of the shipped spread, where no width was learned in its place.
ALLOWANCE = 0.08
# A league this narrow can pass for a flat one, so a flat one's intervals allow for it.
_UNSEEN_WIDTH = 0.45


class Variances(NamedTuple):
    """Shape (stats, players) each."""

    talent: Floats
    # The part of that which everyone shares.
    shared: Floats
    # Over DRIFT_SPAN.
    drift: Floats


def drifting(outlook: Outlook, constants: Constants) -> Floats | float:
    """What multiplies each one's drift."""
    if (relief := outlook.surroundings.get("relief")) is None:
        return 1.0
    found: Floats = namespace(added := constants.drift_in_relief * relief).exp(added)
    return found


def variances(
    after: Gaussian, outlook: Outlook, outsider_doubt: Floats | None, gradient: Floats, league: League
) -> Variances:
    """`outsider_doubt` is the mean square of his being an outsider, less the share that he is given."""
    constants, variance = league.constants, after.variance
    width, tau_squared = league.widths[LEAD], constants.spread[LEAD, LEAD]
    # The league's own share in his posterior, through which its errors reach him.
    lefts = np.minimum(variance / (league.widths**2 * constants.spread.diagonal())[:, None], 1.0)
    left = lefts[LEAD]

    moved = (after.mean[LEAD] - league.to_come[LEAD]) * (1.0 - outlook.outsider)
    doubts = league.width_error * left * (left * moved * moved + 0.5 * variance[LEAD])
    doubts += max(_UNSEEN_WIDTH**2 - width**2, 0.0) * tau_squared
    if outsider_doubt is not None:
        gap = constants.outsider_gap[LEAD, constants.axes[TERM].index("intercept")]
        doubts += outsider_doubt * np.square(left * gap)

    squares = np.square(gradient)
    of_level = lefts * lefts * league.level_variance[:, None]
    if ahead := outlook.seasons_ahead:
        wandered = ahead * constants.ahead_level + np.square(ahead * constants.ahead_trend)
        of_level = of_level + (wandered * league.widths**2)[:, None]
    shared = (squares * of_level).sum(axis=1)
    own = (1.0 + ALLOWANCE / max(width, 1.0) ** 4) * variance_along(gradient, after.covariance)
    unproven = (squares * (constants.unproven[:, None] * league.majors * lefts * variance)).sum(axis=1)
    drift = (constants.drift @ gradient * gradient).sum(axis=1) + unproven
    return Variances(own + shared + squares[:, LEAD] * doubts, shared, drift * drifting(outlook, constants))
