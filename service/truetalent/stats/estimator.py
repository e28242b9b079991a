"""What an estimator is, and the steps that every fit shares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from truetalent.stats.arrays import Floats
from truetalent.stats.posterior import Shrinker
from truetalent.stats.priors import StoredPrior, TalentPrior, read_prior
from truetalent.stats.sample import Sample, orthonormal_basis


@dataclass(frozen=True)
class Solution:
    """β̂, the prior of ξ as plain JSON, and how the search went."""

    beta: Floats
    prior: StoredPrior
    converged: bool = True
    iterations: int = 0
    log_likelihood: float | None = None
    optimality_gap: float | None = None
    r_squared: float | None = None
    constants: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Estimator:
    name: str
    summary: str
    # Called with a conditioned sample and, by keyword, each of `options`.
    solve: Callable[..., Solution]
    options: Mapping[str, Any] = field(default_factory=dict)
    takes_covariates: bool = True
    # The rows that it needs beyond one for each term, and the most distinct rows that it takes.
    spare_rows: int = 1
    max_rows: int | None = None
    # Whether its posterior variance can be trusted.
    honest: bool = True
    # Whether R² is that of the weighted regression.
    weighted: bool = True
    # What stands for a row too noisy to have been fitted: the posterior, its own y or the pooled mean.
    unfitted: Literal["posterior", "own", "pooled"] = "posterior"
    read_prior: Callable[[StoredPrior], TalentPrior] = read_prior

    def fit(self, sample: Sample, **options: Any) -> Solution:
        """Fit to a sample whose terms are independent."""
        conditioned = sample.conditioned()
        fit = self.solve(conditioned, **{**self.options, **options})
        beta = conditioned.as_given(fit.beta)
        prior = self.read_prior(fit.prior)
        unit = np.sqrt(sample.v) if prior.per_sigma else np.ones(len(sample.v))
        constants = {
            "variance_range": [float(sample.v.min()), float(sample.v.max())],
            "mean_prior": float(sample.count @ (beta @ sample.z + unit * prior.mean) / sample.size),
            "uncertainty": _uncertainty(sample, prior, unit) if self.honest else None,
        }
        r_squared = conditioned.r_squared(sample.v if self.weighted else 1.0)
        return replace(fit, beta=beta, r_squared=r_squared, constants=constants | fit.constants)

    def rule(self, beta: Floats, prior: StoredPrior, constants: Mapping[str, Any]) -> Shrinker:
        return Shrinker(beta, self.read_prior(prior), constants)


def _uncertainty(sample: Sample, prior: TalentPrior, unit: Floats) -> dict[str, Any] | None:
    """How well the prior's mean and variance are known, from the normal model's information.

    None for a collapsed prior, under which every interval would be a point.
    """
    if prior.variance <= 1e-9 * (sample.v / unit**2).min():
        return None
    total = sample.v + unit**2 * prior.variance
    # The mean of a prior in units of σ is one more estimated coefficient.
    terms = np.vstack([sample.z, unit * (prior.mean != 0)]) if prior.per_sigma else sample.z
    variance_error = float(np.sqrt(2 / (sample.count @ (unit**2 / total) ** 2)))
    # An estimate of τ² near 0 is more often too low than too high: take the mean of its positive part.
    normal, ratio = NormalDist(), prior.variance / variance_error
    return {
        "mean_error_root": orthonormal_basis(terms, sample.count / total).tolist(),
        "variance_error": variance_error,
        "expected_variance": prior.variance + variance_error * normal.pdf(ratio) / normal.cdf(ratio),
    }
