"""From his talent now, in neutral surroundings, to the place, the hand and the season that were asked."""

import numpy as np

from truetalent.models.filter.cohort import Outlook, Surroundings
from truetalent.models.filter.constants import OFFSET
from truetalent.models.filter.league import League
from truetalent.models.filter.talent import league_spread
from truetalent.models.filter.usage import over_usual_age
from truetalent.stats.arrays import Floats
from truetalent.stats.kalman import Gaussian


def _slope(name: str, league: League) -> Floats:
    """An offset's, as a column."""
    names = league.constants.axes[OFFSET]
    found: Floats = league.constants.offsets @ np.array([each == name for each in names], np.float64)[:, None]
    return found


def from_surroundings(surroundings: Surroundings | None, league: League) -> Floats | float:
    """What they add to θ: just what they are taken to have added to a line that was played in them."""
    return sum((_slope(name, league) * values for name, values in (surroundings or {}).items()), 0.0)


def against_one_hand(talent: Gaussian, asked: Outlook, league: League) -> Gaussian:
    """By his hand alone. His own splits are too noisy to add much, so they only widen the doubt."""
    assert asked.platoon is not None
    share, hand = asked.platoon
    constants = league.constants
    gap = constants.platoon @ hand * (1.0 - asked.outsider)
    doubt = np.diag(constants.platoon_variance)[:, :, None] * share**2
    return Gaussian(talent.mean + share * gap, talent.covariance + doubt)


def _kept(asked: Outlook, league: League) -> Floats:
    """An outsider does not draw nearer to the league."""
    return 1.0 - league.constants.ahead_lost[:, None] * (1.0 - asked.outsider)


def carried_on(talent: Gaussian, asked: Outlook, league: League) -> Gaussian:
    """If he plays then. Those who decline stop playing, so this understates how a whole class ages."""
    constants, level, kept = league.constants, league.to_come[:, None], _kept(asked, league)
    new = np.sqrt(constants.ahead_variance)
    added = (league_spread(league) * new * new[:, None])[:, :, None]
    gap, covariance = talent.mean - level, talent.covariance
    for season in range(asked.seasons_ahead):
        age = over_usual_age(asked.age + season)
        ageing = constants.ahead_ageing @ np.array([np.ones_like(age), age, age**2])
        # Where a league's own gain was learned, it holds the ageing too.
        yearly = league.majors * ageing + _slope("growth", league)
        gap = kept * gap + (1.0 - asked.outsider) * yearly
        covariance = covariance * kept * kept[:, None] + added
    return Gaussian(level + gap, covariance)


def lasting(covariance: Floats, asked: Outlook, league: League) -> Floats:
    """The part of `carried_on`'s covariance that comes from his talent now."""
    kept = _kept(asked, league) ** asked.seasons_ahead
    found: Floats = covariance * kept * kept[:, None]
    return found
