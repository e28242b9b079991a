"""Another system's projections.

A projection is itself a shrunk estimate, made from much the same seasons, so it is no measurement: θ moves a
share of the way to agreeing with it. Such a blend can't count anything twice.
"""

from collections.abc import Mapping

import numpy as np

from truetalent.models.filter.chain import variance_along
from truetalent.models.filter.cohort import Projected
from truetalent.models.filter.constants import STAT, Constants
from truetalent.models.filter.league import League
from truetalent.sides.side import Side
from truetalent.sides.transform import to_theta
from truetalent.stats.arrays import Floats, namespace
from truetalent.stats.kalman import Gaussian

# The players, wholly known, at which a gap between the projections and the league is half believed.
_CENTRING_PLAYERS = 5.0
# In the prior's sds: a projection this far from a player's prior has half a say in that gap.
_CENTRING_REACH = 4.0
# The share of what a projection explains that it explains even of a veteran.
_EXPLAINED_OF_VETERAN = 0.2
# The move is worked out again so many times, for the stats' curvature.
_REFINEMENTS = 2


def projected(columns: Mapping[str, Floats], side: Side) -> Projected | None:
    stats = tuple(name for name in side.stats if name in columns and not np.isnan(columns[name]).all())
    if not stats:
        return None
    share = np.array([columns[name] / side.stats[name].ceiling for name in stats])
    given = ~np.isnan(share)
    return Projected(stats, to_theta(np.where(given, share, 0.0)), given.astype(np.float64))


def centres(projection: Projected, prior: Gaussian, after: Gaussian, trust: Floats, league: League) -> Floats:
    """How far the projections stand above what their players have shown, for each of the side's stats.

    The players' evidence is taken unshrunk, or projections of stars alone would all seem too high.
    """
    before = league.chain.valued(prior.mean, projection.stats, league.book)
    moved = league.chain.stat_thetas(after.mean, projection.stats, league.book) - before.theta
    variance = variance_along(before.gradient, prior.covariance)
    shown = 1.0 - variance_along(before.gradient, after.covariance) / variance
    above = projection.theta - before.theta
    weight = projection.given * trust / (1.0 + (above**2 / (_CENTRING_REACH**2 * variance)) ** 3)
    gap = (weight * (shown * above - moved)).sum(axis=1) / ((weight * shown).sum(axis=1) + _CENTRING_PLAYERS)
    found: Floats = gap @ _among_stats(projection, league.constants)
    return found


def _among_stats(projection: Projected, constants: Constants) -> Floats:
    return np.array(
        [[name == each for each in constants.axes[STAT]] for name in projection.stats], np.float64
    )


def _agreeing(state: Gaussian, projection: Projected, centres: Floats, league: League) -> Gaussian:
    """The least move of θ that gives the projected stats, and the covariance that they would explain."""
    xp, chain, stats = namespace(state.mean), league.chain, projection.stats
    found = chain.valued(state.mean, stats, league.book)
    # The players' axis goes first, for the matrix products.
    gradient = (found.gradient * projection.given[:, None]).transpose(2, 0, 1)
    between = gradient @ state.covariance.transpose(2, 0, 1)
    slack = np.diag([chain.side.stats[name].projection_slack ** 2 for name in stats])
    gain = xp.linalg.solve(between @ gradient.swapaxes(1, 2) + slack, between).swapaxes(1, 2)
    above = projection.theta - (_among_stats(projection, league.constants) @ centres)[:, None] - found.theta
    target = found.theta + above * _believed(above, found.gradient, league)
    move = gain @ (target - found.theta).T[:, :, None]
    for _ in range(_REFINEMENTS):
        reached = chain.stat_thetas(state.mean + move[:, :, 0].T, stats, league.book)
        move = gain @ ((target - reached).T[:, :, None] + gradient @ move)
    return Gaussian(move[:, :, 0].T, (gain @ between).transpose(1, 2, 0))


def _believed(above: Floats, gradient: Floats, league: League) -> Floats:
    """The share of each gap that is within reach. Past that, θ would leave the range where it is linear."""
    xp, constants = namespace(above), league.constants
    spread = constants.spread * league.widths * league.widths[:, None]
    reach = xp.sqrt(variance_along(gradient, spread[:, :, None]) + 1e-12)
    found: Floats = 1.0 / xp.maximum(abs(above) * constants.projection_doubt / reach, 1.0)
    return found


def _unknown(earlier_trials: Floats, constants: Constants) -> Floats:
    return constants.projection_trials / (constants.projection_trials + earlier_trials)


def with_preseason(
    state: Gaussian, projection: Projected, terms: Floats, earlier_trials: Floats, league: League
) -> Gaussian:
    """The less else is known of a player, the further he moves: with no earlier trials, all the way."""
    constants = league.constants
    unknown, floor = _unknown(earlier_trials, constants), constants.projection_floor[:, None]
    move, explained = _agreeing(state, projection, league.preseason_centres, league)
    share = floor + (1.0 - floor) * unknown
    role = constants.projected @ terms * (unknown * projection.anything)
    narrowed = constants.projection_explains * (_EXPLAINED_OF_VETERAN + (1 - _EXPLAINED_OF_VETERAN) * unknown)
    return Gaussian(state.mean + share * move + role, state.covariance - narrowed * explained)


def current_move(state: Gaussian, projection: Projected, earlier_trials: Floats, league: League) -> Floats:
    """It has seen this season, so it comes after this season's line."""
    veteran, newcomer = league.constants.current_veteran, league.constants.current_unknown
    share = veteran + (newcomer - veteran) * _unknown(earlier_trials, league.constants)
    return share * _agreeing(state, projection, league.current_centres, league).mean
