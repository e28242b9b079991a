"""How two lists differ for nearly everyone, as their sure pairs show: in ages, and in spelling clubs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from truetalent.identity.roll import Roll
from truetalent.sides.names import fold
from truetalent.sides.roster import teams_of
from truetalent.stats.arrays import Floats

# Fewer pairs than this may agree by chance.
_ENOUGH = 3
# A gap in age is usual if it is this common beside the commonest.
_USUAL = 0.2


@dataclass(frozen=True)
class Habits:
    # Some sites give a man's age on the day of the download, which may be years after the season.
    # Then only some men have had a birthday since, and two gaps are usual. The commoner is first.
    age_gaps: tuple[float, ...] = (0.0,)
    # Our spelling of their clubs: cws for chw.
    our_clubs: Mapping[str, str] = field(default_factory=dict)


@lru_cache(maxsize=4096)
def clubs_of(team: str | None) -> frozenset[str]:
    return frozenset(teams_of(fold(team or "")))


def age_gaps(ours: Roll, theirs: Roll) -> Floats:
    """Row by row, how much older our man is, once the seasons between the two are allowed for."""
    gaps: Floats = ours.age - theirs.age - np.nan_to_num(ours.last_season - theirs.last_season)
    return gaps


def habits_of(ours: Roll, theirs: Roll) -> Habits:
    """From two rolls that hold, row by row, the same men."""
    gaps = age_gaps(ours, theirs)
    years, counts = np.unique(np.rint(gaps[~np.isnan(gaps)]), return_counts=True)
    if counts.max(initial=0) < _ENOUGH:
        return Habits(our_clubs=_our_clubs(ours, theirs))
    commonest = float(years[counts.argmax()])
    beside = years[(abs(years - commonest) == 1) & (counts >= _USUAL * counts.max())]
    return Habits((commonest, *beside.tolist()), _our_clubs(ours, theirs))


def _our_clubs(ours: Roll, theirs: Roll) -> dict[str, str]:
    together = Counter(zip(ours.teams.tolist(), theirs.teams.tolist(), strict=True))
    spelled: dict[str, str] = {}
    # Most men stay where they were, so a club's commonest partner is itself.
    for (our_team, their_team), count in together.most_common():
        if count >= _ENOUGH and len(clubs_of(our_team)) == len(clubs_of(their_team)) == 1:
            spelled.setdefault(*clubs_of(their_team), *clubs_of(our_team))
    return spelled
