"""General maximum-likelihood empirical Bayes: the prior G has no fixed shape, and is fitted with β."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np

from truetalent.stats.arrays import Floats
from truetalent.stats.estimator import Estimator, Solution
from truetalent.stats.mixture.exact import solve_exact
from truetalent.stats.mixture.problem import MixtureProblem
from truetalent.stats.mixture.smooth import solve_smooth
from truetalent.stats.sample import Sample

SOLVERS = {"smooth": solve_smooth, "exact": solve_exact}
_SIGMA_ROUNDS, _SIGMA_TOLERANCE = 30, 1e-3
# An atom that holds less than this share of one row is dropped: it would only slow each prediction.
_LEAST_WEIGHT = 1e-9


def gmleb(sample: Sample, solver: str, per_sigma: bool = False) -> Solution:
    """Maximise Π ∫ φ((yᵢ - β'zᵢ - cᵢξ)/σᵢ)/σᵢ dG(ξ), where cᵢ is σᵢ if `per_sigma`, else 1."""
    unit = np.sqrt(sample.v) if per_sigma else np.ones(len(sample.v))
    precision = np.ones(len(unit)) if per_sigma else 1 / sample.v
    problem = MixtureProblem(sample.y / unit, sample.z / unit, precision, sample.count)
    found = SOLVERS[solver](problem)
    kept = found.weights > _LEAST_WEIGHT / sample.size
    beta, atoms, weights = (
        found.beta.copy(),
        found.atoms[kept],
        found.weights[kept] / found.weights[kept].sum(),
    )
    # In units of σ the mean of G is a coefficient on σ. Otherwise it belongs in the intercept.
    if not per_sigma:
        beta[0] += weights @ atoms
        atoms = atoms - weights @ atoms
    prior = {
        "kind": "discrete",
        "unit": "sigma" if per_sigma else "theta",
        "atoms": atoms.tolist(),
        "weights": weights.tolist(),
    }
    log_likelihood = problem.log_likelihood(found) - float(sample.count @ np.log(unit))
    return Solution(beta, prior, found.converged, found.iterations, log_likelihood, found.gap)


def homoscedastic(sample: Sample, solver: str) -> Solution:
    """GMLEB with one σ̂ = median|y - β̂'z|/median|N(0, 1)| for all rows, iterated with β̂ and Ĝ."""
    sigma, tried = _robust_sigma(sample, sample.regress(1.0)[0]), []
    for _ in range(_SIGMA_ROUNDS):
        fit = gmleb(replace(sample, v=np.full(len(sample.v), sigma**2)), solver)
        fit = replace(fit, constants={"common_variance": sigma**2})
        change = _robust_sigma(sample, fit.beta) - sigma
        if abs(change) <= _SIGMA_TOLERANCE * sigma:
            return fit
        tried.append((sigma, change))
        too_low, too_high = [at for at, by in tried if by > 0], [at for at, by in tried if by < 0]
        # A median moves in jumps, so the plain iteration can cycle: halve the bracket once there is one.
        sigma = (too_low[-1] + too_high[-1]) / 2 if too_low and too_high else sigma + change
        if too_low and too_high and abs(too_low[-1] - too_high[-1]) <= _SIGMA_TOLERANCE * sigma:
            return fit
    return replace(fit, converged=False)


def _robust_sigma(sample: Sample, beta: Floats) -> float:
    repeats = sample.count.astype(np.int64)
    sigma = np.median(np.repeat(abs(sample.y - beta @ sample.z), repeats)) / NormalDist().inv_cdf(0.75)
    # Where most rows lie on the line, as identical ones do, the median is far below any true σ, or is 0.
    return max(float(sigma), float(np.sqrt(sample.v.min())) / 2)


_OPTIONS = {"solver": "smooth"}
ESTIMATORS = [
    Estimator(
        "gmleb",
        "Learns the shape of the talent distribution as well as its spread. For large or mixed populations.",
        gmleb,
        _OPTIONS,
    ),
    Estimator(
        "wgmleb",
        "GMLEB with the prior in units of each player's standard error. Strong when covariates are missing.",
        lambda sample, solver: gmleb(sample, solver, per_sigma=True),
        _OPTIONS,
    ),
    Estimator(
        "gmleb_homoscedastic",
        "GMLEB with one noise level, estimated from the residuals, for everyone. It gives no intervals.",
        homoscedastic,
        _OPTIONS,
        honest=False,
        weighted=False,
    ),
]
