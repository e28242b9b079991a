"""A player's role: his at-bats as a share of a regular's, which means the same in April as in July."""

import numpy as np

from truetalent.models.hierarchical.constants import Chosen
from truetalent.models.hierarchical.league import Roles
from truetalent.stats.arrays import Floats


def most_credible(at_bats: Floats) -> float:
    """Half again the at-bats of the busiest players. The very busiest is passed over: he may be a typo."""
    rank = max(len(at_bats) - 2 - len(at_bats) // 50, 0)
    return 1.5 * float(np.partition(at_bats, rank)[rank])


def regular_at_bats(at_bats: Floats) -> float:
    """ΣN²/ΣN: the at-bats of the player who takes a typical at-bat."""
    played = at_bats[at_bats > 0]
    played = np.minimum(played, most_credible(played))
    return float(played @ played / played.sum())


def fit_roles(at_bats: Floats) -> Roles:
    if not len(at_bats):
        return Roles(regular_at_bats=1.0, fewest_at_bats=1.0, most_at_bats=1.0)
    most = min(at_bats.max(), most_credible(at_bats))
    return Roles(regular_at_bats=regular_at_bats(at_bats), fewest_at_bats=at_bats.min(), most_at_bats=most)


def role_range(roles: Roles, chosen: Chosen) -> list[float]:
    """A regular's at-bats, then the lowest and the highest role."""
    regular = roles.regular_at_bats
    return [regular, max(roles.fewest_at_bats / regular, chosen.least_role), roles.most_at_bats / regular]


def held_role(
    at_bats: Floats,
    kept: Floats | None,
    regular: Floats | float,
    lowest: Floats | float,
    highest: Floats | float,
) -> Floats:
    """His role, held to a `role_range` and no lower than what he `kept` of last season's."""
    role = at_bats / regular if kept is None else np.maximum(at_bats / regular, kept)
    held: Floats = np.minimum(np.maximum(role, lowest), highest)
    return held
