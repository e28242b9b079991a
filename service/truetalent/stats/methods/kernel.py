"""Brown's nonparametric rule: Tweedie's formula on a kernel estimate of the residuals' density.

For player i, f′/f is Σ K·(rₖ − rᵢ)/b ÷ Σ K, where b = (1 + h)·max(vᵢ, vₖ) − vₖ and K is the N(0, b)
density at rₖ − rᵢ. The sums take i himself and each k with (1 + h)·Nₖ > Nᵢ.
h is 0.25 above 200 players, else 0.30.
"""

import numpy as np

from truetalent.stats.arrays import Floats
from truetalent.stats.estimator import Estimator, Solution
from truetalent.stats.priors import (
    LOG_FLOOR,
    StoredPrior,
    TalentPrior,
    Update,
    blocks,
    normal_prior,
    read_prior,
)
from truetalent.stats.sample import Sample

# Every row is compared with every other.
MAX_ROWS = 5_000
# Variances this close are equal: ties are common, and rounding must not decide them.
_TIE = 1e-9
# With under this share of the noise's own variance, the formula overshoots and ranks the rows backwards.
_LEAST_SPREAD = 0.5


def npeb(sample: Sample) -> Solution:
    beta, residual = sample.regress(1.0)
    squares = residual**2 / (sample.size - len(beta))
    if sample.count @ (squares / sample.v) < _LEAST_SPREAD:
        return Solution(beta, normal_prior(0.0))
    variance = float(sample.count @ (squares - sample.v / sample.size))
    order = np.argsort(sample.v, kind="stable")
    prior = {
        "kind": "kernel",
        "unit": "theta",
        "sd": float(np.sqrt(max(variance, 0.0))),
        "bandwidth": 0.25 if sample.size > 200 else 0.30,
        "residuals": residual[order].tolist(),
        "variances": sample.v[order].tolist(),
        "counts": sample.count[order].tolist(),
    }
    return Solution(beta, prior)


class Kernel(TalentPrior):
    """ξ̂ᵢ = rᵢ + vᵢ·Σ Kᵢₖ(rₖ - rᵢ)/bᵢₖ / Σ Kᵢₖ, over i itself and each k with vₖ < (1 + h)vᵢ.

    bᵢₖ = (1 + h)·max(vᵢ, vₖ) - vₖ, and Kᵢₖ is the N(0, bᵢₖ) density at rₖ - rᵢ. However noisy a row is, the
    formula leaves it h/(1 + h) of its residual, so one noisier than any in the fit gets the linear rule.
    """

    def __init__(self, stored: StoredPrior) -> None:
        super().__init__(stored, 0.0, stored["sd"] ** 2)
        self._h: float = stored["bandwidth"]
        self._residuals, self._variances, self._counts = (
            np.array(stored[name]) for name in ("residuals", "variances", "counts")
        )

    def update(self, residual: Floats, precision: Floats, z: Floats) -> Update:
        linear = super().update(residual, precision, z)
        inside = np.flatnonzero(precision * self._variances[-1] > 1 - _TIE)
        # Equal rows are worked once, and in order of variance, so that a block needs few of the fitted rows.
        rows, row_of = np.unique(1 / precision[inside] + 1j * residual[inside], return_inverse=True)
        means = np.empty(len(rows))
        for block in blocks(len(rows), len(self._counts)):
            means[block] = self._tweedie(rows.imag[block], rows.real[block])
        linear.mean[inside] = means[row_of]
        return linear

    def _tweedie(self, residual: Floats, v: Floats) -> Floats:
        reach = (1 + self._h) * (1 - _TIE) * v[:, None]
        used = slice(np.searchsorted(self._variances, reach[-1, 0]))
        others = self._variances[used]
        apart = self._residuals[used] - residual[:, None]
        sharpness = 1 / ((1 + self._h) * np.maximum(v[:, None], others) - others)
        pull = apart * sharpness
        kernel = np.exp(np.maximum(-0.5 * apart * pull, LOG_FLOOR)) * np.sqrt(sharpness) * (others < reach)
        in_fit = ((abs(apart) < _TIE) & (abs(others / v[:, None] - 1) < _TIE)).any(axis=1)
        density = kernel @ self._counts[used] + ~in_fit / np.sqrt(self._h * v)
        mean: Floats = residual + v * ((kernel * pull) @ self._counts[used]) / density
        return mean


ESTIMATORS = [
    Estimator(
        "npeb",
        "Brown's kernel rule, which assumes no shape for the prior. "
        f"It gives no intervals, and takes at most {MAX_ROWS:,} distinct lines.",
        npeb,
        max_rows=MAX_ROWS,
        honest=False,
        weighted=False,
        read_prior=lambda stored: Kernel(stored) if stored["kind"] == "kernel" else read_prior(stored),
    ),
]
