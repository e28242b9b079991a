"""A line as a measurement of θ."""

from typing import NamedTuple

from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.cohort import Season
from truetalent.models.filter.constants import Constants
from truetalent.sides.transform import inside, logistic
from truetalent.stats.arrays import Floats, namespace

# The odds that a player is unlike his league, by this sd. Past about four sds his own line is believed.
_WILD_ODDS, _WILD_SD = 2e-4, 0.2
# Where the league's width is in doubt, a far line may well be what a wider one gives.
_WILD_IN_DOUBT = 0.03


class Measurement(NamedTuple):
    """Shape (links, lines) each."""

    innovation: Floats
    precision: Floats


def contact_signals(contact: Floats, usual_surplus: Floats) -> Floats:
    """Each expected figure's surplus over the league's where all are known, then where they are not."""
    surplus, known = contact
    surplus = (surplus - usual_surplus) * known
    all_known = known.min(axis=0)
    return namespace(surplus).concat([surplus * all_known, surplus * (1.0 - all_known)])


def measured(
    season: Season, theta: Floats, variance: Floats, usual_surplus: Floats, constants: Constants
) -> Measurement:
    """`theta` and `variance` are the prior of the season's lines, with their level and offsets.

    The innovation is the one at which a link moves as its beta-binomial update would, which unlike the
    arcsine root of the rate is unbiased at one trial and exact at very many.
    """
    xp, lines = namespace(theta), season.lines
    successes, trials = lines.successes, lines.trials
    worth = 4.0 * trials * (1.0 - constants.discount @ season.at_level)
    if lines.contact is not None:
        added = constants.contact @ contact_signals(lines.contact, usual_surplus) * trials[LEAD]
        successes = xp.minimum(xp.maximum(successes + added, 0.0), trials)
        worth = worth * (1.0 + constants.tracked_gain[:, None] * lines.contact[1].max(axis=0))
    # A season's stints share what belongs to that season alone.
    noise = xp.square(constants.noise) @ season.at_level * season.whole_over_part
    precision = worth / (1.0 + worth * noise)
    held = inside(theta)
    rate = xp.square(xp.sin(held))
    surplus = (successes - rate * trials) / xp.maximum(trials, 1.0)
    share = precision * variance
    share = share / (1.0 + share) + 1e-12
    after = rate + share * surplus
    # The sine of the move in θ, over `share`.
    sine = surplus / (xp.sqrt(abs(after) * (1.0 - rate)) + xp.sqrt(abs(1.0 - after) * rate))
    return Measurement(xp.asin(share * sine) / share + (held - theta), precision)


def wild_variance(innovation: Floats, precision: Floats, variance: Floats, width_error: float) -> Floats:
    """What to add to one link's variance, so that a normal update moves as one with heavy tails would."""
    xp = namespace(innovation)
    usual = 1.0 / (1.0 + precision * variance)
    wild = 1.0 / (1.0 + precision * (variance + _WILD_SD**2))
    log_odds = 0.5 * (xp.log(wild / usual) + xp.square(innovation) * precision * (usual - wild))
    chance = logistic(log_odds + xp.log(_WILD_ODDS + _WILD_IN_DOUBT * width_error**2))
    added: Floats = chance * wild * _WILD_SD**2 / (usual + chance * (wild - usual))
    return added
