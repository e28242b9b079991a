"""The two steps of a Kalman filter, for n independent states of k coordinates each. n is the last axis."""

from collections.abc import Iterable
from typing import NamedTuple

from truetalent.stats.arrays import Floats, namespace

# Too little to move anything, but its inverse and the square of that are finite.
_NO_PRECISION = 1e-18


class Gaussian(NamedTuple):
    # Shapes (k, n) and (k, k, n).
    mean: Floats
    covariance: Floats

    @property
    def variance(self) -> Floats:
        return self.covariance.diagonal().T

    def shifted(self, shift: Floats | float) -> "Gaussian":
        return Gaussian(self.mean + shift, self.covariance)


def carried(state: Gaussian, kept: Floats, stationary: Floats) -> Gaussian:
    """m ← ρm and P ← S + ρ(P - S)ρ, with ρ = diag(`kept`): the step that leaves N(0, S) as it is."""
    covariance = state.covariance - stationary
    covariance *= (kept[:, None] * kept)[:, :, None]
    covariance += stationary
    return Gaussian(kept[:, None] * state.mean, covariance)


def conditioned(state: Gaussian, innovation: Floats, precision: Floats, among: Iterable[int]) -> Gaussian:
    """m ← m + P(P + V)⁻¹(y - m) and P ← P - P(P + V)⁻¹P, where y - m is `innovation` and V⁻¹ `precision`.

    V is diagonal, so the coordinates `among` are taken one at a time and no matrix is inverted. One that
    was not measured has a precision of 0.
    """
    # m - y changes as a further row of P would.
    table = namespace(innovation).concat([state.covariance, -innovation[None]])
    noise = 1.0 / (precision + _NO_PRECISION)
    for j in among:
        column = table[:, j, None]
        table -= column * (table[j] / (column[j] + noise[j]))
    return Gaussian(state.mean + innovation + table[-1], table[:-1])
