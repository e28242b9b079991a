"""A batting line as a measurement of θ."""

from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.league import Season
from truetalent.models.hierarchical.lines import Lines
from truetalent.sides.transform import logistic
from truetalent.stats.arrays import Floats

# The odds that a hitter is unlike his league, by this sd. Past about four sds his own line is believed.
_WILD_ODDS, _WILD_SD = 2e-4, 0.2
# Where the league's width is in doubt, a far line may well be what a wider one gives.
_WILD_IN_DOUBT = 0.03


class Measurement(NamedTuple):
    """Shape (links, lines) each."""

    innovation: Floats
    precision: Floats


def contact_signals(contact: Floats, centre: Floats) -> Floats:
    """The surplus of xBA and of xwoba where both are known, then of each where it alone is."""
    surplus, known = contact
    surplus = (surplus - centre[:, None]) * known
    both = known[0] * known[1]
    return np.concatenate([surplus * both, surplus * (1.0 - both)])


def measured(
    lines: Lines, theta: Floats, variance: Floats, season: Season, constants: Constants
) -> Measurement:
    """`theta` and `variance` are the prior of these lines, their season's level included.

    The innovation is the one at which a link moves as its beta-binomial update would, which unlike the
    arcsine root of the rate is unbiased at one trial and exact at very many.
    """
    successes, trials = lines.successes, lines.trials
    worth = 4.0 * trials
    if season.level_of_play:
        worth *= constants.minor_worth[:, None]
    if lines.contact is not None:
        added = constants.contact @ contact_signals(lines.contact, season.contact) * trials[chain.HIT]
        successes = np.minimum(np.maximum(successes + added, 0.0), trials)
        worth *= 1.0 + (constants.tracked_worth[:, None] - 1.0) * lines.contact[1].max(axis=0)
    precision = worth / (1.0 + worth * np.square(constants.noise[season.level_of_play])[:, None])
    held = chain.inside(theta)
    rate = np.square(np.sin(held))
    surplus = (successes - rate * trials) / np.maximum(trials, 1.0)
    share = precision * variance
    share = share / (1.0 + share) + 1e-12
    after = rate + share * surplus
    # The sine of the move in θ, over `share`.
    sine = surplus / (np.sqrt(abs(after) * (1.0 - rate)) + np.sqrt(abs(1.0 - after) * rate))
    return Measurement(np.arcsin(share * sine) / share + (held - theta), precision)


def wild_variance(found: Measurement, variance: Floats, width_error: float) -> Floats:
    """What to add to the variance of hits, so that a normal update moves as one with heavy tails would."""
    innovation, precision, own = found.innovation[chain.HIT], found.precision[chain.HIT], variance[chain.HIT]
    usual = 1.0 / (1.0 + precision * own)
    wild = 1.0 / (1.0 + precision * (own + _WILD_SD**2))
    log_odds = 0.5 * (np.log(wild / usual) + np.square(innovation) * precision * (usual - wild))
    chance = logistic(log_odds + np.log(_WILD_ODDS + _WILD_IN_DOUBT * width_error**2))
    added: Floats = chance * wild * _WILD_SD**2 / (usual + chance * (wild - usual))
    return added
