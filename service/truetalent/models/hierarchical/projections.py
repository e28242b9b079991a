"""Another system's projections.

A projection is itself a shrunk estimate, made from much the same seasons, so it is no measurement: θ moves a
share of the way to agreeing with it. Such a blend can't count anything twice.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.terms import Terms
from truetalent.sides.stat_table import STATS
from truetalent.sides.transform import to_theta
from truetalent.stats.arrays import Floats
from truetalent.stats.kalman import Gaussian

# How closely each stat is matched. Stats overlap, and a vendor's are rounded and its wOBA has other weights.
_SLACK = {"avg": 1e-4, "ops": 2e-3, "woba": 1e-3}
_USUAL_SLACK = 4e-4
# The players, wholly known, at which a gap between the projections and the league is half believed.
_CENTRING_PLAYERS = 5.0


class Projected(NamedTuple):
    stats: tuple[str, ...]
    # Shape (stats, n): each on its arcsine scale, and 1 where it is given.
    theta: Floats
    given: Floats

    @property
    def anything(self) -> Floats:
        found: Floats = self.given.max(axis=0)
        return found


def projected(columns: Mapping[str, Floats]) -> Projected | None:
    stats = tuple(name for name in STATS if name in columns and not np.isnan(columns[name]).all())
    if not stats:
        return None
    share = np.array([columns[name] / STATS[name].ceiling for name in stats])
    given = ~np.isnan(share)
    return Projected(stats, to_theta(np.where(given, share, 0.0)), given.astype(np.float64))


def centres(
    projection: Projected, prior: Gaussian, after: Gaussian, trust: Floats, book: chain.Scorebook
) -> Floats:
    """How far the projections stand above what their players have shown, by stat.

    The players' evidence is taken unshrunk, or projections of stars alone would all seem too high.
    """
    before, now = (chain.valued(each.mean, projection.stats, book) for each in (prior, after))
    left = chain.variance_along(before.gradient, after.covariance)
    shown = 1.0 - left / chain.variance_along(before.gradient, prior.covariance)
    weight = projection.given * trust
    gap = weight * (shown * (projection.theta - before.theta) - (now.theta - before.theta))
    found: Floats = gap.sum(axis=1) / ((weight * shown).sum(axis=1) + _CENTRING_PLAYERS)
    return found


def _agreeing(state: Gaussian, projection: Projected, centre: Floats, book: chain.Scorebook) -> Gaussian:
    """The least move of θ that gives the projected stats, and the covariance that they would explain."""
    stats = projection.stats
    slack = np.diag(np.square(np.array([_SLACK.get(name, _USUAL_SLACK) for name in stats])))
    found = chain.valued(state.mean, stats, book)
    # The players' axis goes first, for the matrix products.
    gradient = (found.gradient * projection.given[:, None]).transpose(2, 0, 1)
    between = gradient @ state.covariance.transpose(2, 0, 1)
    gain = np.linalg.solve(between @ gradient.swapaxes(1, 2) + slack, between).swapaxes(1, 2)
    target = projection.theta - centre[:, None]
    move = gain @ (target - found.theta).T[:, :, None]
    # Twice more, for the stats' curvature.
    for _ in range(2):
        reached = chain.stat_thetas(state.mean + move[:, :, 0].T, stats, book)
        move = gain @ ((target - reached).T[:, :, None] + gradient @ move)
    return Gaussian(move[:, :, 0].T, (gain @ between).transpose(1, 2, 0))


def _unknown(at_bats: Floats, constants: Constants) -> Floats:
    return constants.projection_at_bats / (constants.projection_at_bats + at_bats)


def with_preseason(
    state: Gaussian,
    projection: Projected,
    centre: Floats,
    terms: Terms,
    book: chain.Scorebook,
    constants: Constants,
) -> Gaussian:
    """The less else is known of a player, the further he moves: with no earlier at-bats, all the way."""
    unknown, floor = _unknown(terms.earlier_at_bats, constants), constants.projection_floor[:, None]
    move, explained = _agreeing(state, projection, centre, book)
    share = floor + (1.0 - floor) * unknown
    role = constants.projected @ terms.projected * (unknown * projection.anything)
    narrowed = constants.projection_explains * (0.2 + 0.8 * unknown)
    return Gaussian(state.mean + share * move + role, state.covariance - narrowed * explained)


def with_current(
    state: Gaussian,
    projection: Projected,
    centre: Floats,
    earlier_at_bats: Floats,
    book: chain.Scorebook,
    constants: Constants,
) -> Gaussian:
    """It has seen this season, so it comes after this season's line."""
    veteran, newcomer = constants.current_share
    share = veteran + (newcomer - veteran) * _unknown(earlier_at_bats, constants)
    return state.shifted(share * _agreeing(state, projection, centre, book).mean)
