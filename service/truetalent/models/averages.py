"""The posterior of a method that gives only averages."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from truetalent.models.method import Posterior
from truetalent.sides.transform import to_average
from truetalent.stats.arrays import Floats


def explained(posterior: Posterior, covariates_theta: Floats) -> Posterior:
    """With the way to the prediction: the league, his covariates, his history, and this season."""
    belief = posterior.beliefs["avg"]
    stops = [np.full(len(belief.theta), belief.league)]
    stops += map(to_average, (covariates_theta, belief.prior_theta, belief.theta))
    league, *changes = stops[0], *np.diff(stops, axis=0)
    parts: Mapping[str, Floats] = dict(zip(("covariates", "history", "this_season"), changes, strict=True))
    return replace(
        posterior,
        beliefs={"avg": replace(belief, steps={"league": league, **parts})},
        explanation={"population": league, **parts},
    )
