"""What both solvers share: tᵢ = β'xᵢ + ξᵢ + εᵢ, where ξᵢ ~ G and εᵢ has a known precision."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from truetalent.stats.arrays import Floats, Ints
from truetalent.stats.priors import LOG_FLOOR, blocks

# A cell spans this much of log σ, and this many σ of residual.
_CELL_HEIGHT, _CELL_WIDTH = 0.1, 0.25
_MOST_ACROSS = 600
_MOST_KEPT = 4_000_000


class Mixture(NamedTuple):
    beta: Floats
    atoms: Floats
    weights: Floats
    iterations: int
    converged: bool = True
    gap: float | None = None


class Rows:
    """Residuals with their precisions and counts."""

    def __init__(self, residual: Floats, precision: Floats, count: Floats) -> None:
        self.residual, self.precision, self.count = residual, precision, count
        pull = residual * precision
        self._powers = np.array([-0.5 * residual * pull, pull, -0.5 * precision])

    def __len__(self) -> int:
        return len(self.count)

    @cached_property
    def pulls(self) -> Floats:
        """1, r/v and 1/v: sums of these against a kernel give its value and its slope in the atom."""
        return np.array([np.ones(len(self)), self.residual * self.precision, self.precision])

    def kernel(self, atoms: Floats, block: slice = slice(None)) -> Floats:
        """exp(-(rᵢ - aₖ)²/2vᵢ), shape (atoms, rows). The square is expanded, to make it one product."""
        powers = np.empty((3, len(atoms)))
        powers[0], powers[1], powers[2] = 1.0, atoms, atoms * atoms
        table = powers.T @ self._powers[:, block]
        return np.exp(np.maximum(table, LOG_FLOOR, out=table), out=table)

    def kernel_if_small(self, atoms: Floats) -> Floats | None:
        return self.kernel(atoms) if len(self) * len(atoms) <= _MOST_KEPT else None

    def density(self, atoms: Floats, weights: Floats) -> Floats:
        """Σ wₖ·kernelₖᵢ."""
        return np.concatenate(
            [weights @ self.kernel(atoms, block) for block in blocks(len(self), len(atoms))]
        )


@dataclass(frozen=True)
class MixtureProblem:
    """`x` has shape (p, n)."""

    t: Floats
    x: Floats
    precision: Floats
    count: Floats

    @cached_property
    def projection(self) -> Floats:
        """The matrix that takes a response to its weighted least-squares coefficients."""
        weighted = self.x * (self.count * self.precision)
        return np.linalg.inv(weighted @ self.x.T).astype(np.float64) @ weighted

    def rows(self, beta: Floats) -> Rows:
        return Rows(self.t - beta @ self.x, self.precision, self.count)

    def log_likelihood(self, solution: Mixture) -> float:
        # β and the atoms can be large and cancel, which the kernel's expanded square would not survive.
        centre = solution.weights @ solution.atoms
        rows = Rows(self.t - solution.beta @ self.x - centre, self.precision, self.count)
        density = rows.density(solution.atoms - centre, solution.weights)
        return float(self.count @ np.log(density * np.sqrt(self.precision / (2 * np.pi))))

    @cached_property
    def _levels(self) -> tuple[Ints, Floats]:
        """Each row's band of σ, and that band's σ."""
        level = (np.log(self.precision.max() / self.precision) / (2 * _CELL_HEIGHT)).astype(np.int64)
        return level, np.exp(level * _CELL_HEIGHT) / np.sqrt(self.precision.max())

    def cells(self, beta: Floats) -> tuple[Rows, Ints]:
        """The rows gathered into cells of like residual and σ, and each row's cell.

        A cell's variance is lowered by the spread that gathering hides (Sheppard's correction), so the
        likelihood of G is right to second order.
        """
        residual = self.t - beta @ self.x
        level, sigma = self._levels
        above = residual - residual.min()
        width = np.maximum(_CELL_WIDTH * sigma, above.max() / _MOST_ACROSS)
        key = (above / width).astype(np.int64) * (level.max() + 1) + level
        cell = (np.cumsum(np.bincount(key) > 0) - 1)[key]
        count = np.bincount(cell, self.count).astype(np.float64)
        mean = np.bincount(cell, self.count * residual) / count
        hidden = np.bincount(cell, self.count * (residual - mean[cell]) ** 2) / count
        variance = np.bincount(cell, self.count / self.precision) / count
        return Rows(mean, 1 / np.maximum(variance - hidden, variance / 2), count), cell


def lattice(rows: Rows, spacing: float, fewest: int, most: int) -> Floats:
    """An even grid over the residuals' range, with at least `fewest` points and about `most` at most.

    Before the spacing is given up, points far from every row are left out: they would get no weight.
    """
    low, span = rows.residual.min(), np.ptp(rows.residual)
    if span < 1e-9 * spacing:
        return np.array([low + span / 2])
    steps = max(int(np.ceil(span / spacing)), fewest - 1)
    if steps < most:
        return np.asarray(low + span / steps * np.arange(steps + 1))
    steps, reach = min(steps, 100 * most), 4 / np.sqrt(rows.precision)
    while True:
        ends = (rows.residual - low + np.array([[-1], [1]]) * reach) * (steps / span)
        first, last = np.clip([np.floor(ends[0]), np.ceil(ends[1])], 0, steps).astype(np.int64)
        covering = np.bincount(first, minlength=steps + 2) - np.bincount(last + 1, minlength=steps + 2)
        near = np.flatnonzero(np.cumsum(covering))
        if len(near) <= most:
            return np.asarray(low + span / steps * near)
        steps = int(steps * min(most / len(near), 0.9))
