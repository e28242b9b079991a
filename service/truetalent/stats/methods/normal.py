"""A normal prior, ξ ~ N(0, τ²), with τ² found by moments, by likelihood, or integrated out."""

from collections.abc import Callable
from itertools import count

import numpy as np

from truetalent.stats.estimator import Estimator, Solution
from truetalent.stats.priors import normal_prior
from truetalent.stats.sample import Sample

_NODES = 64
# Nodes whose log density is this far below the peak hold no weight that shows.
_NEGLIGIBLE = 18.0


def _at(sample: Sample, variance: float, iterations: int = 0) -> Solution:
    beta, residual = sample.regress(sample.v + variance)
    log_likelihood = sample.normal_log_likelihood(residual, sample.v + variance)
    return Solution(beta, normal_prior(variance), iterations=iterations, log_likelihood=log_likelihood)


def _root(sample: Sample, equation: Callable[[float], float], low: float, high: float) -> Solution:
    from scipy.optimize import brentq

    variance, search = brentq(equation, low, high, xtol=1e-13 * sample.v.min(), full_output=True)
    return _at(sample, variance, search.iterations)


def _ceiling(sample: Sample) -> float:
    """A τ² above any that the data support."""
    return float(4 * len(sample.z) * np.square(sample.regress(1.0)[1]).max() + sample.v.max())


def moments(sample: Sample) -> Solution:
    """τ² = (Σr²/(n - p) - mean v)₊, with r the residual under weights 1/(τ² + v), solved to convergence."""
    noise = sample.count @ sample.v / sample.size

    def excess(variance: float) -> float:
        residual = sample.regress(sample.v + variance)[1]
        return float(sample.count @ residual**2 / (sample.size - len(sample.z)) - noise - variance)

    if excess(0.0) <= 0:
        return _at(sample, 0.0)
    high = _ceiling(sample)
    while excess(high) > 0:
        high *= 4
    return _root(sample, excess, 0.0, high)


def maximum_likelihood(sample: Sample) -> Solution:
    """The highest of the likelihood's peaks: τ² = 0, or a root of Σr²/(τ² + v)² = Σ1/(τ² + v)."""

    def slope(variance: float) -> float:
        total = sample.v + variance
        return float(sample.count @ ((sample.regress(total)[1] ** 2 / total - 1) / total))

    # With unequal variances there can be several peaks, so the whole range is scanned.
    low, high = sample.v.min() / 8, _ceiling(sample)
    grid = np.append(0.0, np.geomspace(low, high, int(np.log2(high / low)) + 2))
    rising = np.array([slope(variance) > 0 for variance in grid])
    peaks = [_root(sample, slope, grid[at], grid[at + 1]) for at in np.flatnonzero(rising[:-1] & ~rising[1:])]
    return max([_at(sample, 0.0), *peaks], key=lambda fit: fit.log_likelihood or 0.0)


def harmonic(sample: Sample) -> Solution:
    """Flat priors on β and τ². β integrates out, and the trapezium rule in log τ² does the rest."""

    def node(variance: float) -> tuple[float, ...]:
        total = sample.v + variance
        beta, residual = sample.regress(total)
        volume = np.linalg.slogdet(sample.information(total))[1]
        return (sample.normal_log_likelihood(residual, total) - volume / 2 + np.log(variance), *beta)

    low, high, nodes = sample.v.min() * 1e-10, _ceiling(sample) * 1e6, _NODES // 2
    # Close in on the posterior's mass, which in a large sample is narrow, and then lay the full grid.
    for rounds in count(1):  # noqa: B007
        variances = np.geomspace(low, high, nodes)
        table = np.array([node(variance) for variance in variances])
        if nodes == _NODES:
            break
        first, last = np.flatnonzero(table[:, 0] > table[:, 0].max() - _NEGLIGIBLE)[[0, -1]]
        low, high = variances[max(first - 1, 0)], variances[min(last + 1, nodes - 1)]
        if last - first >= nodes // 4:
            nodes = _NODES
    weights = np.exp(table[:, 0] - table[:, 0].max())
    kept = weights > np.exp(-_NEGLIGIBLE)
    weights, betas = weights[kept] / weights[kept].sum(), table[kept, 1:]
    beta = weights @ betas
    prior = {
        "kind": "normal_mixture",
        "unit": "theta",
        "sds": np.sqrt(variances[kept]).tolist(),
        "weights": weights.tolist(),
        "shifts": sample.as_given(betas - beta).tolist(),
    }
    return Solution(beta, prior, iterations=rounds)


ESTIMATORS = [
    Estimator(
        "eb_mm",
        "A normal prior whose spread is matched to the residuals' moments. Less data means more shrinkage.",
        moments,
    ),
    Estimator(
        "eb_ml",
        "A normal prior fitted by maximum likelihood: the textbook empirical Bayes model. "
        "In a small or uniform population its spread can be zero.",
        maximum_likelihood,
    ),
    Estimator(
        "harmonic",
        "A normal prior whose spread is averaged over, not estimated, so it never collapses. "
        "Good for small populations.",
        harmonic,
        spare_rows=3,
    ),
]
