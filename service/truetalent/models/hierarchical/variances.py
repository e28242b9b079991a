"""How sure a prediction is: the filter's own variance, and what the filter takes as known that is not."""

from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain, pitchers
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.posteriors import Talent
from truetalent.stats.arrays import Floats

# For the error of the shipped spread, where no width was learned in its place.
_ALLOWANCE = 0.08
# A league this narrow can pass for a flat one, so a flat one's intervals allow for it.
_UNSEEN_WIDTH = 0.45
# An unproven player's hits and strikeouts stray further, by this share of their talent's variance, because
# a slump ends his year.
_UNPROVEN = np.array([[0.5 * (name in ("hits", "strikeouts"))] for name in chain.LINKS])


class Variances(NamedTuple):
    """Shape (stats, players) each."""

    talent: Floats
    # The part of that which everyone shares.
    shared: Floats
    # Over the span for which `Constants.drift` is measured.
    drift: Floats


def variances(talent: Talent, flag: Floats, gradient: Floats, league: League) -> Variances:
    kind, constants, variance = league.kind, league.constants, talent.after.variance
    width, tau_squared = kind.widths[chain.HIT], constants.spread[chain.HIT, chain.HIT]
    # The league's own share in his posterior, through which its errors reach him.
    lefts = np.minimum(variance / (kind.widths**2 * constants.spread.diagonal())[:, None], 1.0)
    left, of_hits = lefts[chain.HIT], variance[chain.HIT]

    moved = (talent.after.mean[chain.HIT] - league.levels.to_come[chain.HIT]) * (1.0 - talent.pitcher)
    doubts = kind.width_error * left * (left * moved * moved + 0.5 * of_hits)
    doubts += max(_UNSEEN_WIDTH**2 - width**2, 0.0) * tau_squared
    if np.count_nonzero(talent.pitcher):
        doubts += pitchers.doubt(talent.pitcher, flag) * np.square(left * constants.pitcher_gap[chain.HIT, 0])

    squares = np.square(gradient)
    shared = (squares * (lefts * lefts * league.levels.variance[:, None])).sum(axis=1)
    own = (1.0 + _ALLOWANCE / max(width, 1.0) ** 4) * chain.variance_along(gradient, talent.after.covariance)
    unproven = (squares * (_UNPROVEN * kind.majors * lefts * variance)).sum(axis=1)
    drift = (constants.drift @ gradient * gradient).sum(axis=1) + unproven
    return Variances(own + shared + squares[:, chain.HIT] * doubts, shared, drift)
