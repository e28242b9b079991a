"""EM, stopped early on purpose: that smooths Ĝ, and gives the figures of Jiang and Zhang's tables."""

import numpy as np

from truetalent.stats.arrays import Floats, Ints
from truetalent.stats.mixture.problem import Mixture, MixtureProblem, Rows, lattice

ROUNDS, WEIGHT_STEPS, BETA_STEPS = 20, 20, 2
_FEWEST_ATOMS, _MOST_ATOMS = 30, 400
# Past this many rows the steps run on cells, whose number does not grow with the sample.
_MOST_ROWS = 4_000


def solve_smooth(problem: MixtureProblem) -> Mixture:
    sigma = 1 / np.sqrt(problem.precision)
    spacing = min(sigma.min(), sigma.max() / 3)
    beta = problem.projection @ problem.t
    for _ in range(ROUNDS):
        rows, cell = _gathered(problem, beta)
        atoms = lattice(rows, spacing, _FEWEST_ATOMS, _MOST_ATOMS)
        kernel = rows.kernel(atoms)
        weights = em_weights(kernel, rows.count, WEIGHT_STEPS)
        moments = np.array([weights, weights * atoms])
        for step in range(BETA_STEPS):
            if step:
                rows, cell = _gathered(problem, beta)
                kernel = rows.kernel(atoms)
            density, total = moments @ kernel
            beta = problem.projection @ (problem.t - (total / density)[cell])
    return Mixture(beta, atoms, weights, ROUNDS)


def em_weights(kernel: Floats, count: Floats, steps: int) -> Floats:
    """EM steps from equal weights."""
    share, weights = count / count.sum(), np.full(len(kernel), 1 / len(kernel))
    for _ in range(steps):
        weights *= kernel.dot(share / weights.dot(kernel))
    return weights


def _gathered(problem: MixtureProblem, beta: Floats) -> tuple[Rows, Ints | slice]:
    if len(problem.t) <= _MOST_ROWS:
        return problem.rows(beta), slice(None)
    return problem.cells(beta)
