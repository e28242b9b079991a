"""What is known of a player apart from his results: how much he is played, and how old he is.

His role is his at-bats as a share of a regular's, which means the same in April as in July.
"""

from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain
from truetalent.models.hierarchical.constants import Stored
from truetalent.models.hierarchical.lines import Key, Lines
from truetalent.stats.arrays import Bools, Floats

# The rows of `Terms.values`, by the step of an explanation that they belong to.
ROLE, AGE, MINORS = slice(0, 18), slice(18, 24), slice(24, 28)
ROLE_NOW = 2
TERMS, PROJECTED_TERMS = 28, 3
FULL_SEASON = 530.0
USUAL_AGE, _YOUNGEST, _OLDEST = 28.0, 19.0, 42.0
# The role of the player who takes a typical at-bat, the largest that is believed, and the bench's.
_TYPICAL, _BUSIEST, BENCH = 0.72, 1.2, 0.3
# Those of a starting pitcher, and of the least of the everyday players.
PITCHING_ROLE, EVERYDAY = 0.15, 0.85
# A regular's at-bats at which half of April is left.
_APRIL = 60.0


class Roles(Stored):
    """A league's scale of playing time."""

    # A regular's at-bats this season, last season and the one before.
    regular: list[float]
    # For those two seasons: how surely a player with no line did not play, and was not just sent without.
    covered: list[float]
    # The same for earlier seasons at all.
    with_history: float

    @property
    def april(self) -> float:
        """1 on opening day, falling to about 0.2 by July."""
        return _APRIL / (_APRIL + self.regular[0])


class Terms(NamedTuple):
    values: Floats
    # What this season's role adds to a projection, which knows the rest. All 0 before he has batted.
    projected: Floats
    # 1, and his role as pitchers have it.
    of_pitcher: Floats
    role: Floats
    age: Floats
    # His recent at-bats before this season, and in the minors: how much is known of him.
    earlier_at_bats: Floats


def regular_at_bats(at_bats: Floats) -> float:
    """ΣN⁴/ΣN³, which is much the same for a league as for a list of its regulars; 0 if nobody has batted.

    The very busiest are held to a little over the next, since they may be typos.
    """
    played = at_bats[at_bats > 0]
    if not len(played):
        return 0.0
    rank = len(played) - 2 - len(played) // 50
    played = np.minimum(played, 1.1 * np.partition(played, rank)[rank])
    cubes = played**3
    return float(cubes @ played / cubes.sum())


def _at_bats(seasons: dict[Key, Lines], key: Key, count: int) -> Floats:
    at_bats = np.zeros(count)
    if key in seasons:
        at_bats[seasons[key].who] = seasons[key].trials[chain.HIT]
    return at_bats


def fit_roles(at_bats: Floats, seasons: dict[Key, Lines], hitters: Bools) -> Roles:
    earlier = [_at_bats(seasons, (ago, 0), len(at_bats)) * hitters for ago in (1, 2)]
    regular = regular_at_bats(at_bats * hitters) or regular_at_bats(at_bats)
    weight = hitters * (np.minimum(at_bats, regular) + 10.0) + 1e-9
    ever = np.zeros(len(at_bats), bool)
    for (_, level), lines in seasons.items():
        ever[lines.who] |= not level
    # In the majors about 0.85 played last season, and 0.75 the one before.
    shares = np.array([ever, *(each > 0 for each in earlier)]) @ weight / weight.sum()
    with_history, *covered = np.interp(shares, (0.35, 0.65), (0, 1)).tolist()
    regulars = [regular, *(regular_at_bats(each) or FULL_SEASON for each in earlier)]
    return Roles(regular=regulars, covered=covered, with_history=with_history)


def role(at_bats: Floats, regular: float) -> Floats:
    return np.minimum(at_bats / max(regular, 1.0), _BUSIEST)


def age_powers(age: Floats) -> Floats:
    a = (np.minimum(np.maximum(age, _YOUNGEST), _OLDEST) - USUAL_AGE) / 5.0
    return np.array([a, a * a, a * a * a])


def terms_of(at_bats: Floats, age: Floats, seasons: dict[Key, Lines], roles: Roles) -> Terms:
    count, summer = len(at_bats), 1.0 - roles.april
    majors, minors = np.zeros((2, count))
    for (ago, level), lines in seasons.items():
        (minors if level else majors)[lines.who] += lines.trials[chain.HIT] * 0.8 ** min(ago, 30)
    earlier = [_at_bats(seasons, (ago, 0), count) for ago in (1, 2)]
    share = np.array([role(*each) for each in zip([at_bats, *earlier], roles.regular, strict=True)])
    played, bench = share - _TYPICAL, np.maximum(1.0 - share / BENCH, 0.0)
    now, bench_now = summer * played[0], summer * bench[0]
    # Whoever has any history has had it sent, so a season that the fit covers and he lacks, he missed.
    last, before = (
        np.maximum(each > 0, np.maximum(covered, (majors > 0) * min(4 * covered, 1.0)))
        for each, covered in zip(earlier, roles.covered, strict=True)
    )
    everyday = summer * np.maximum(share[0] - EVERYDAY, 0.0)
    unknown, rookie = 1.0 - last, last * (majors == 0)
    no_age = np.isnan(age)
    age = np.where(no_age, USUAL_AGE, age)
    a, a_squared, _ = age_powers(age)
    farm = minors / (minors + 200.0)
    prospect = farm * 200.0 / (majors + 200.0)
    values = [
        *(np.ones(count), np.full(count, summer), now, bench_now, everyday),
        *(unknown, unknown * summer, unknown * now, unknown * bench_now, unknown * everyday),
        *(last * played[1], last * bench[1], before * played[2], last * (1.0 - before) * played[1]),
        *(rookie, rookie * now, no_age, no_age * now),
        *(a, a_squared, a * last * 200.0 / (majors + 200.0), a * now, unknown * a, unknown * a_squared),
        *(farm, prospect, prospect * a, role(_at_bats(seasons, (1, 1), count), FULL_SEASON)),
    ]
    return Terms(
        values=np.array(values),
        projected=np.array([np.full(count, summer), now, bench_now]) * (at_bats / (at_bats + 5.0)),
        of_pitcher=np.array([np.ones(count), summer * np.minimum(share[0] / PITCHING_ROLE, 1.0)]),
        role=share[0],
        age=age,
        earlier_at_bats=majors + 0.4 * minors,
    )
