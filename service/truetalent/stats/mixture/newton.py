"""One Newton step for a mixture's weights, atoms and β together.

The objective is mean(log fᵢ) - Σwₖ, whose maximum has Σwₖ = 1. An atom's move δₖ enters as the moment
mₖ = wₖδₖ, in which f is linear to first order. The variables are in the order β, w, m.
New atoms, whose weight is 0, come last and have no moment.
"""

from typing import NamedTuple

import numpy as np

from truetalent.stats.arrays import Bools, Floats
from truetalent.stats.mixture.problem import Rows
from truetalent.stats.priors import blocks


class NewtonStep(NamedTuple):
    turn: Floats
    weights: Floats
    moments: Floats


class Expansion(NamedTuple):
    """The derivatives of mean(log fᵢ)."""

    # The mean outer product of the rows' gradients: the part of minus the Hessian that is never indefinite.
    outer: Floats
    gradient: Floats
    # The mean second derivative of fᵢ, over fᵢ, in β and each variable.
    beta_curvature: Floats
    # The curvature in β if each row's atom were known, which is never less than the true one.
    beta_information: Floats
    # D, its first and second derivatives, and the σ of the rows nearby, at each atom.
    height: Floats
    slope: Floats
    bend: Floats
    sigma: Floats

    def summits(self, reach: float) -> tuple[Floats, Floats]:
        """The way from each atom to the highest D within `reach` σ, and that D, to second order."""
        way = self.slope / np.maximum(-self.bend, abs(self.slope) / (reach * self.sigma) + 1e-300)
        return way, self.height + way * (self.slope + 0.5 * np.minimum(self.bend, 0) * way)

    @property
    def beta_decrement(self) -> float:
        """Twice what an EM step in β would gain."""
        gradient = self.gradient[: len(self.beta_information)]
        return float(gradient @ np.linalg.solve(self.beta_information, gradient)) if len(gradient) else 0.0


def expand(
    rows: Rows, x: Floats, density: Floats, atoms: Floats, weights: Floats, known: Floats | None
) -> Expansion:
    """`known` is the kernel of the first atoms, if it is at hand."""
    known = np.empty((0, len(rows))) if known is None else known
    terms, count = len(x), len(atoms)
    held = int(np.count_nonzero(weights))
    size = terms + count + held
    outer, gradient, curvature = np.zeros((size, size)), np.zeros(terms + 2 * count), np.zeros((terms, size))
    information = np.zeros((terms, terms))
    spread, precision = np.zeros((2, count))
    for block in blocks(len(rows), min(size, 64)):
        share, sharpness = rows.count[block], rows.precision[block]
        table = np.empty((terms + 2 * count, len(share)))
        ratio, moved = table[terms : terms + count], table[terms + count :]
        ratio[: len(known)], ratio[len(known) :] = known[:, block], rows.kernel(atoms[len(known) :], block)
        ratio *= 1 / density[block]
        pull = (rows.residual[block] - atoms[:, None]) * sharpness
        np.multiply(ratio, pull, out=moved)
        pull *= moved
        spread += pull @ share
        precision += ratio @ (share * sharpness)
        if terms:
            np.multiply(x[:, block], weights @ moved, out=table[:terms])
            pull -= ratio * sharpness
            weighted = x[:, block] * share
            curvature[:, :terms] += (weighted * (weights @ pull)) @ x[:, block].T
            curvature[:, terms:] += np.hstack([weighted @ moved.T, weighted @ pull[:held].T])
            information += (weighted * sharpness) @ x[:, block].T
        gradient += table @ share
        table = table[:size]
        table *= np.sqrt(share)
        outer += table @ table.T
    height, slope = gradient[terms : terms + count], gradient[terms + count :]
    return Expansion(
        outer,
        gradient[:size],
        curvature,
        information,
        height,
        slope,
        spread - precision,
        np.sqrt(height / precision),
    )


def newton_step(local: Expansion, weights: Floats, h: Floats, used: Bools, damping: float) -> NewtonStep:
    """Maximise the quadratic model. Only the atoms in `used` get weight, and none moves more than h.

    That bound is |m| ≤ hw, so with w = u + u' and m = h(u - u') the constraints are just u, u' ≥ 0, and the
    step is a non-negative least squares. `damping` shortens β's step, and grows until the model is concave.
    """
    terms, count, held = len(local.beta_information), len(weights), np.count_nonzero(weights)
    hessian, gradient = local.outer.copy(), local.gradient.copy()
    gradient[terms : terms + count] -= 1
    diagonal = hessian.reshape(-1)[:: len(hessian) + 1]
    diagonal[terms + count :] += abs(local.bend[:held]) / weights[:held] + 1e-12 / local.sigma[:held] ** 2
    if terms:
        hessian[:terms] -= local.beta_curvature
    # An atom that may not get weight is cut loose from the rest.
    hessian[terms : terms + count] *= used[:, None]
    hessian[:, terms : terms + count] *= used
    hessian[:terms, :terms] += damping * local.beta_information
    while not (model := least_squares_form(hessian, gradient)):
        damping = 3 * damping + 1e-4
        hessian[:terms, :terms] += damping * local.beta_information
        diagonal[terms : terms + count] *= 1 + damping
    root, goal = model
    of_w, of_m = root[:, terms : terms + count], root[:, terms + count :]
    goal += of_w @ weights
    tilt = of_m[terms:] * h[:held]
    columns = np.concatenate([of_w[terms:] * used, of_w[terms:, :held] - tilt], axis=1)
    columns[:, :held] += tilt
    both = non_negative(columns, goal[terms:])
    target, moments = both[:count].copy(), np.zeros(count)
    target[:held] += both[count:]
    moments[:held] = h[:held] * (both[:held] - both[count:])
    if not terms:
        return NewtonStep(np.empty(0), target, moments)
    left = goal[:terms] - of_w[:terms] @ target - of_m[:terms] @ moments[:held]
    return NewtonStep(np.linalg.solve(root[:terms, :terms], left).astype(np.float64), target, moments)


def least_squares_form(hessian: Floats, gradient: Floats) -> tuple[Floats, Floats] | None:
    """R and b such that g's - s'Hs/2 = -|Rs - b|²/2 + constant; None if H is indefinite.

    Only H's upper triangle is read. Its diagonal is raised a little, since neighbouring atoms are all but
    collinear: that shortens the step, and does not move the optimum.
    """
    from scipy.linalg import lapack

    diagonal = hessian.reshape(-1)[:: len(hessian) + 1]
    diagonal += 1e-10 * abs(diagonal) + 1e-12
    root, failed = lapack.dpotrf(hessian)
    return None if failed else (root, lapack.dtrtrs(root, gradient, trans=1)[0])


def non_negative(columns: Floats, goal: Floats) -> Floats:
    from scipy.optimize import nnls

    return nnls(columns, goal, maxiter=100 * len(goal))[0]
