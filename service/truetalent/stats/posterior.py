"""The one posterior routine: θ = β'z + c·ξ, where ξ has a fitted prior and c is 1 or σ."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from truetalent.stats.arrays import Floats
from truetalent.stats.priors import TalentPrior, Update


class Shrunk(NamedTuple):
    mean: Floats
    prior_mean: Floats
    # The share of `mean` that comes from the prior.
    weight: Floats
    # NaN where there is no honest one. `shared_sd` is its part from the level common to all rows.
    sd: Floats
    shared_sd: Floats


class Shrinker:
    """A fitted estimator, ready for any rows. It runs for every prediction, so it prepares what it can."""

    def __init__(self, beta: Floats, prior: TalentPrior, constants: Mapping[str, Any]) -> None:
        self._prior = prior
        least, most = constants["variance_range"]
        self._least_precision, self._most_precision = 1 / most, 1 / least
        self._common_variance: float | None = constants.get("common_variance")
        self._uncertainty: Mapping[str, Any] | None = constants["uncertainty"]
        # The prior's mean is a coefficient on σ, or else part of the intercept.
        line = np.append(beta, prior.mean) if prior.per_sigma else np.append(beta[0] + prior.mean, beta[1:])
        # One product gives the prior's mean and the independent parts of its error.
        self._lines = np.vstack([line, *(self._uncertainty["mean_error_root"] if self._uncertainty else ())])
        self._ones = np.ones(len(self._lines) - 1)

    def __call__(self, y: Floats, precision: Floats, z: Floats) -> Shrunk:
        """`precision` is 1/v, and 0 for a row with no observation. `z` has shape (p, n)."""
        if self._common_variance is not None:
            was_fitted = precision >= self._least_precision * (1 - 1e-9)
            precision = np.where(was_fitted, 1 / self._common_variance, precision)
        unit = None
        if self._prior.per_sigma:
            # The prior's scale is held to the fitted range; the likelihood keeps the true variance.
            held = np.minimum(np.maximum(precision, self._least_precision), self._most_precision)
            unit = 1 / np.sqrt(held)
            lines = self._lines.dot(np.concatenate([z, unit[None]]))
            residual, precision = (y - lines[0]) / unit, precision / held
        else:
            lines = self._lines.dot(z)
            residual = y - lines[0]
        update = self._prior.update(residual, precision, z)
        mean = lines[0] + (update.mean if unit is None else unit * update.mean)
        prior_mean = lines[0] if update.offset is None else lines[0] + update.offset
        if self._uncertainty is None:
            known = update.variance if self._prior.exact_variance else None
            sd = np.full(len(y), np.nan) if known is None else np.sqrt(known)
            return Shrunk(mean, prior_mean, update.weight, sd, np.zeros(len(y)))
        variance = self._variance(update, residual, precision, self._uncertainty)
        if unit is not None:
            variance /= held
        errors = lines[1:] * update.weight
        variance += self._ones.dot(errors * errors)
        return Shrunk(mean, prior_mean, update.weight, np.sqrt(variance), errors[0])

    def _variance(
        self, update: Update, residual: Floats, precision: Floats, error: Mapping[str, Any]
    ) -> Floats:
        """The variance of ξ given β, with what the error in τ² adds by moving the weight."""
        variance = update.variance
        if variance is None or not self._prior.exact_variance:
            # A few fitted atoms claim more certainty than the sample gives; the linear rule's risk does not.
            linear = np.reciprocal(precision + 1 / error["expected_variance"])
            variance = linear if variance is None else np.maximum(variance, linear)
        moved: Floats = update.weight * update.weight * precision * residual * error["variance_error"]
        return variance + moved * moved
