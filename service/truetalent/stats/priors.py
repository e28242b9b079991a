"""The kinds of prior for ξ, read from their stored form.

`unit` in a stored prior is "theta", or "sigma" for a prior of ξ/σ.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from truetalent.stats.arrays import Floats

StoredPrior = Mapping[str, Any]

# A table of rows by atoms is built a block at a time, which bounds memory and stays in the cache.
_BLOCK = 1 << 16
# A kernel is floored here, where it counts for nothing, so that no sum of kernels is 0.
LOG_FLOOR = -150.0


def blocks(rows: int, width: int) -> Iterator[slice]:
    step = max(_BLOCK // width, 8)
    return (slice(start, start + step) for start in range(0, rows, step))


class Update(NamedTuple):
    """The posterior of ξ less the prior's mean. `variance` is None where the linear rule's will do."""

    mean: Floats
    weight: Floats
    variance: Floats | None = None
    # How far the prior's mean for this row lies from β̂'z.
    offset: Floats | None = None


class TalentPrior:
    """A normal prior. Other kinds share its mean, its variance and its weight, v/(v + variance)."""

    # Whether `update` gives a variance that needs no floor.
    exact_variance = False

    def __init__(self, stored: StoredPrior, mean: float, variance: float) -> None:
        self.per_sigma: bool = stored["unit"] == "sigma"
        self.mean, self.variance = mean, variance

    def weight(self, precision: Floats) -> Floats:
        return np.reciprocal(1.0 + self.variance * precision)

    def update(self, residual: Floats, precision: Floats, z: Floats) -> Update:
        """`residual` is y less the prior's mean and `precision` is 1/v, both in the prior's unit."""
        weight = self.weight(precision)
        return Update((1.0 - weight) * residual, weight)


class Flat(TalentPrior):
    """No prior: θ̂ = y, with variance v."""

    exact_variance = True

    def update(self, residual: Floats, precision: Floats, z: Floats) -> Update:
        seen = precision > 0
        variance = 1 / np.where(seen, precision, np.nan)
        return Update(residual * seen, np.where(seen, 0.0, 1.0), variance)


class Discrete(TalentPrior):
    """E[ξ | r] = Σ aₖwₖφ((r - aₖ)/σ) / Σ wₖφ((r - aₖ)/σ), in logs so that a far line stays finite."""

    def __init__(self, stored: StoredPrior) -> None:
        atoms, weights = np.array(stored["atoms"]), np.array(stored["weights"])
        mean = float(weights @ atoms)
        atoms = atoms - mean
        super().__init__(stored, mean, float(weights @ atoms**2))
        self._logits = np.column_stack([atoms, -0.5 * atoms**2, np.log(weights)])
        self._powers = np.array([np.ones(len(atoms)), atoms, atoms**2])

    def update(self, residual: Floats, precision: Floats, z: Floats) -> Update:
        rows, sums = np.empty((2, 3, len(residual)))
        rows[0], rows[1], rows[2] = residual * precision, precision, 1.0
        for block in blocks(len(residual), len(self._logits)):
            table = self._logits @ rows[:, block]
            table -= table.max(axis=0)
            sums[:, block] = self._powers @ np.exp(table, out=table)
        mean = sums[1] / sums[0]
        return Update(mean, self.weight(precision), sums[2] / sums[0] - mean * mean)


class NormalMixture(TalentPrior):
    """Normal priors averaged over the posterior of τ, each with its own β̂: the stored one plus `shifts`.

    The weights already hold the whole sample, so a row does not update them.
    """

    exact_variance = True

    def __init__(self, stored: StoredPrior) -> None:
        self._weights, self._shifts = np.array(stored["weights"]), np.array(stored["shifts"])
        self._variances = np.square(stored["sds"])[:, None]
        # The geometric mean, since in a small sample τ² has no finite mean.
        super().__init__(stored, 0.0, float(np.exp(self._weights @ np.log(self._variances[:, 0]))))
        self._sums = np.vstack(
            [self._weights, self._weights * self._variances.T, self._weights * self._shifts.T]
        )

    def update(self, residual: Floats, precision: Floats, z: Floats) -> Update:
        sums = np.empty((len(self._sums), len(residual)))
        for block in blocks(len(residual), len(self._weights)):
            sums[:, block] = self._sums @ (1 / (1 + self._variances * precision[block]))
        weight = np.minimum(sums[0], 1.0)
        offset = np.einsum("ij,ij->j", sums[2:], z) / weight
        return Update(residual + weight * (offset - residual), weight, sums[1], offset)


_KINDS: dict[str, Callable[[StoredPrior], TalentPrior]] = {
    "normal": lambda stored: TalentPrior(stored, stored["mean"], stored["sd"] ** 2),
    "flat": lambda stored: Flat(stored, 0.0, 0.0),
    "discrete": Discrete,
    "normal_mixture": NormalMixture,
}


def read_prior(stored: StoredPrior) -> TalentPrior:
    return _KINDS[stored["kind"]](stored)


def normal_prior(variance: float, mean: float = 0.0, unit: str = "theta") -> StoredPrior:
    return {"kind": "normal", "unit": unit, "mean": float(mean), "sd": float(np.sqrt(variance))}
