"""The joint maximum-likelihood β̂ and Ĝ, by a constrained Newton method after Wang (2007).

With fᵢ row i's density and Lᵢ(a) its density given ξ = a, G is optimal exactly when D(a) = mean(Lᵢ(a)/fᵢ) is
nowhere above 1, and n·(max D - 1) bounds the log-likelihood that another G could add. Each round adds the
peaks of D to the support, then moves the weights, the atoms and β in one step.
"""

from typing import NamedTuple

import numpy as np

from truetalent.stats.arrays import Bools, Floats
from truetalent.stats.mixture.grid import Grid, merged
from truetalent.stats.mixture.newton import Expansion, NewtonStep, expand, newton_step
from truetalent.stats.mixture.problem import Mixture, MixtureProblem, Rows
from truetalent.stats.sample import orthonormal_basis

MAX_GAP = 1e-6
MAX_ROUNDS = 300
# In kernel values: about a minute's worth. Only a huge sample that needs hundreds of atoms gets there.
MAX_WORK = 1e10
# The search aims well inside the gap that it promises.
_AIM = 3e-7
# β is settled when a step would add no more than this to the mean log-likelihood.
_SETTLED = 1e-12
# Past this many rows times grid points the search starts on cells, which are far fewer.
_MOST_AT_START, _MOST_FIRST_POINTS = 150_000, 400
# How far an atom may move in a step, how near two may stand, and how near a peak is an atom's own; all in σ.
_REACH, _APART, _SAME_PEAK = 0.5, 0.05, 0.3
_MOST_CLIMBS = 8
# `trust` is 1 while full steps succeed. As it falls the atoms' reach shrinks, and β is damped at this rate.
_DAMPING = 0.003


class _Point(NamedTuple):
    beta: Floats
    atoms: Floats
    weights: Floats
    rows: Rows
    # The atoms' kernel, where it is small enough to keep.
    kernel: Floats | None
    density: Floats
    value: float


def solve_exact(problem: MixtureProblem) -> Mixture:
    start = problem.projection @ problem.t
    share = problem.count / problem.count.sum()
    # The atoms can move together, so a shift common to all rows is taken out of β's directions.
    basis = orthonormal_basis(np.vstack([np.ones(len(share)), problem.x]), share)
    basis = basis[basis.diagonal() > 0][1:]
    free = MixtureProblem(
        problem.t - start @ problem.x, basis[:, 1:] @ problem.x + basis[:, :1], problem.precision, share
    )
    grid = Grid(free.rows(np.zeros(len(basis))))
    found = _search(free, grid, *_start(free, grid))
    moved = found.beta @ basis
    return found._replace(beta=start + moved[1:], atoms=found.atoms + moved[0])


def _start(problem: MixtureProblem, grid: Grid) -> tuple[Floats, Floats]:
    if len(grid) * len(grid.rows) <= _MOST_AT_START and len(grid) <= _MOST_FIRST_POINTS:
        return grid.first_prior()
    rows = problem.cells(np.zeros(len(problem.x)))[0]
    cells = MixtureProblem(rows.residual, np.empty((0, len(rows))), rows.precision, rows.count)
    found = _search(cells, Grid(rows), *Grid(rows, _MOST_FIRST_POINTS).first_prior(), aim=30 * _AIM)
    return found.atoms, found.weights


def _search(
    problem: MixtureProblem, grid: Grid, atoms: Floats, weights: Floats, aim: float = _AIM
) -> Mixture:
    """`problem.count` adds up to 1, and `grid` holds its rows at β = 0."""
    point = _point(grid.rows, np.zeros(len(problem.x)), atoms, weights)
    trust, rounds, work = 1.0, 0, 0.0
    while True:
        if grid.rows is not point.rows:
            grid = Grid(point.rows)
        atoms, weights, local, used, gap = _survey(problem, grid, point, aim)
        work += len(point.rows) * (len(grid) + len(local.outer) ** 2 / 100)
        if (gap <= aim and local.beta_decrement <= _SETTLED) or rounds == MAX_ROUNDS or work > MAX_WORK:
            break
        reach = _reach(local, atoms, weights, trust)
        step = newton_step(local, weights, reach, used, _DAMPING * (1 / trust - 1))
        better, length = _advance(problem, point, atoms, weights, step, _APART * trust * local.sigma)
        if better is None and trust < 1e-4:
            break
        point, rounds = better or point, rounds + 1
        trust = min(2 * trust, 1.0) if length == 1 else trust * max(length, 0.1)
    order = np.argsort(point.atoms)
    converged = gap <= MAX_GAP and local.beta_decrement <= 100 * _SETTLED
    return Mixture(point.beta, point.atoms[order], point.weights[order], rounds, converged, max(gap, 0.0))


def _point(rows: Rows, beta: Floats, atoms: Floats, weights: Floats) -> _Point:
    weights = weights / weights.sum()
    kernel = rows.kernel_if_small(atoms)
    density = rows.density(atoms, weights) if kernel is None else weights @ kernel
    return _Point(beta, atoms, weights, rows, kernel, density, float(rows.count @ np.log(density)))


def _survey(
    problem: MixtureProblem, grid: Grid, point: _Point, aim: float
) -> tuple[Floats, Floats, Expansion, Bools, float]:
    """The atoms with D's peaks added, their weights, the derivatives there, which to use, and max D - 1."""
    peaks, highest = grid.peaks(point.density, 1 + aim)
    held, weights = len(point.atoms), np.concatenate([point.weights, np.zeros(len(peaks))])
    used = np.ones(len(weights), bool)
    for _ in range(_MOST_CLIMBS):
        atoms = np.concatenate([point.atoms, peaks])
        local = expand(point.rows, problem.x, point.density, atoms, weights, point.kernel)
        way, summits = local.summits(_REACH)
        # A peak that an atom is about to climb needs no second atom.
        near = abs(peaks[:, None] - point.atoms) < _SAME_PEAK * local.sigma[:held] * (local.bend[:held] < 0)
        used[held:] = ~(near & (local.height[held:, None] < 2 * summits[:held] - 1 + 1e-9)).any(axis=1)
        # A summit guessed from far off can be well short of the true one.
        hopes = local.height + 3 * (summits - local.height)
        used[held:] &= hopes[held:] > 1
        gap = float(max(highest, summits[:held].max(), local.height.max())) - 1
        if gap > aim:
            break
        # The verdict rests on those guesses, so go to any that might matter, and look.
        gap = float(hopes[held:][used[held:]].max(initial=1 + gap)) - 1
        if gap <= aim:
            break
        peaks = peaks + way[held:]
    return atoms, weights, local, used, gap


def _reach(local: Expansion, atoms: Floats, weights: Floats, trust: float) -> Floats:
    """How far each atom may move. One that could reach a heavier one would linger by it, not give way."""
    room = np.where(weights > weights[:, None], abs(atoms - atoms[:, None]), np.inf).min(axis=1)
    reach: Floats = np.minimum(_REACH * trust * local.sigma, 0.3 * room)
    return reach


def _advance(
    problem: MixtureProblem, point: _Point, atoms: Floats, weights: Floats, step: NewtonStep, apart: Floats
) -> tuple[_Point | None, float]:
    """The Newton step, halved until it is an improvement, and the share of it that was taken."""
    turn, target, moments = step
    for halvings in range(12):
        length = 0.5**halvings
        moved = weights + length * (target - weights)
        if not (kept := moved > 0).any():
            continue
        moved, places = moved[kept], atoms[kept] + length * moments[kept] / moved[kept]
        beta = point.beta + length * turn
        rows = problem.rows(beta) if len(beta) else point.rows
        trial = _point(rows, beta, *merged(places, moved, apart[kept]))
        # Newton's model sees little cost in starving a row, and then needs a round for each doubling of it.
        if trial.value >= point.value - 1e-14 and (trial.density / point.density).min() > 0.02:
            return trial, length
    return None, 0.0
