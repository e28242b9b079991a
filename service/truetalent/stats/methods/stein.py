"""Stein's rules. Each shrinks u = y/σ by one factor, which is a normal prior on ξ/σ."""

from dataclasses import replace

import numpy as np

from truetalent.stats.arrays import Floats
from truetalent.stats.estimator import Estimator, Solution
from truetalent.stats.priors import normal_prior
from truetalent.stats.sample import Sample


def _shrunk(sample: Sample, beta: Floats, residual: Floats, freedom: float, mean: float = 0.0) -> Solution:
    """The factor (1 - freedom/S)₊, S = Σ residual²/v, is that of a prior variance (S/freedom - 1)₊."""
    variance = max(float(sample.count @ (residual**2 / sample.v)) / freedom - 1, 0.0)
    log_likelihood = sample.normal_log_likelihood(residual, sample.v * (1 + variance))
    return Solution(beta, normal_prior(variance, mean, "sigma"), log_likelihood=log_likelihood)


def james_stein(sample: Sample) -> Solution:
    """θ̂ = (1 - (p-2)/Σ(β̂'z)²/v)₊ β̂'z + (1 - (n-p-2)/Σr²/v)₊ r, with r the weighted fit's residual.

    The first factor applies for p ≥ 3. It is folded into β̂, so that θ̂ = w·β̂'z + (1 - w)·y as elsewhere.
    """
    terms = len(sample.z)
    beta, residual = sample.regress(sample.v)
    explained = float(sample.count @ ((beta @ sample.z) ** 2 / sample.v))
    factor = 1.0 if terms < 3 else 1 - (terms - 2) / max(explained, terms - 2)
    fit = _shrunk(sample, beta, residual, sample.size - terms - 2)
    # θ̂ = factor·m + (1 - w)(y - m) = w·m' + (1 - w)·y, where m' = m·(1 - (1 - factor)/w).
    weight = 1 / (1 + fit.prior["sd"] ** 2)
    return replace(fit, beta=beta * (1 - (1 - factor) / weight), constants={"line_factor": float(factor)})


def efron_morris(sample: Sample) -> Solution:
    """û = ū + (1 - (n-1)/Σ(u - ū)²)₊ (u - ū)."""
    sigma = np.sqrt(sample.v)
    mean = float(sample.count @ (sample.y / sigma)) / sample.size
    return _shrunk(sample, np.zeros(1), sample.y - mean * sigma, sample.size - 1, mean)


def james_stein_origin(sample: Sample) -> Solution:
    """û = (1 - n/Σu²)₊ u."""
    return _shrunk(sample, np.zeros(1), sample.y, sample.size)


ESTIMATORS = [
    Estimator(
        "james_stein",
        "Shrinks everyone by one factor toward a weighted regression line. "
        "The best of Jiang and Zhang's methods on their season.",
        james_stein,
        spare_rows=3,
    ),
    Estimator(
        "efron_morris",
        "Shrinks standardised lines toward their mean. Meant for players who have had equal chances.",
        efron_morris,
        takes_covariates=False,
        unfitted="pooled",
    ),
    Estimator(
        "james_stein_origin",
        "Stein's first rule, which shrinks standardised lines toward zero. It barely moves them.",
        james_stein_origin,
        takes_covariates=False,
        unfitted="pooled",
    ),
]
