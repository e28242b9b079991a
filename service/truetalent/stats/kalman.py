"""The two steps of a Kalman filter, for n independent states of k coordinates each. n is the last axis."""

from collections.abc import Sequence
from typing import NamedTuple

from truetalent.stats.arrays import Floats, namespace

# Too little to move anything, but its inverse and the square of that are finite.
_NO_PRECISION = 1e-18
# The states worked on at a time: the most if they have one coordinate, and fewer as they have more.
_MOST_STATES, FEWEST_STATES = 8192, 2048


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


def conditioned(state: Gaussian, innovation: Floats, precision: Floats, among: Sequence[int]) -> Gaussian:
    """m ← m + P(P + V)⁻¹(y - m) and P ← P - P(P + V)⁻¹P, where y - m is `innovation` and V⁻¹ `precision`.

    V is diagonal, so the coordinates `among` are taken one at a time and no matrix is inverted. One that
    was not measured has a precision of 0.
    """
    xp, noise = namespace(innovation), 1.0 / (precision + _NO_PRECISION)

    def updated(block: slice) -> Floats:
        # m - y changes as a further row of P would.
        table = xp.concat([state.covariance[..., block], -innovation[None, :, block]])
        for j in among:
            column = table[:, j, None]
            table -= column * (table[j] / (column[j] + noise[j, block]))
        return table

    count, size = innovation.shape[1], states_in_cache(len(innovation))
    if count <= size:
        table = updated(slice(None))
    else:
        table = xp.concat([updated(slice(start, start + size)) for start in range(0, count, size)], axis=-1)
    return Gaussian(state.mean + innovation + table[-1], table[:-1])


def states_in_cache(coordinates: int) -> int:
    """So many stay in the processor's cache while they are updated."""
    return max(_MOST_STATES // coordinates, FEWEST_STATES)
