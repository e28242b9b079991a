"""The filter: each player's talent, carried through his earlier seasons and updated by this one.

The functions here and those that they call are differentiated when constants are derived, so they branch
only on what was sent, and never on a number.
"""

from collections.abc import Callable

import numpy as np

from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.cohort import Past, Season
from truetalent.models.filter.constants import OFFSET, TERM, Constants
from truetalent.models.filter.league import NOW, League, Level
from truetalent.models.filter.measuring import measured, wild_variance
from truetalent.models.filter.offsets import OFFSETS
from truetalent.stats.arrays import Floats, namespace
from truetalent.stats.kalman import Gaussian, carried, conditioned

# A season's level at each of its `levels`, from its lines' prior deviations and variances. A fit learns them.
LevelsOf = Callable[[Season, Floats, Floats], list[Level]]


def stored_levels(league: League) -> LevelsOf:
    return lambda season, *_: [league.level((season.ago, level)) for level in season.levels]


def league_spread(league: League) -> Floats:
    """Talent's covariance. What a wider league adds is uncorrelated: nothing shows how it would go."""
    widths, spread = league.widths, league.constants.spread
    narrow = np.minimum(widths, 1.0)
    found: Floats = spread * (narrow * narrow[:, None] + np.diag(widths**2 - narrow**2))
    return found


def outsider_widths(league: League) -> Floats:
    """Outsiders differ more than major leaguers do, but no more than a wide league's players."""
    wider = league.constants.outsider_spread
    found: Floats = namespace(wider).maximum(league.widths, wider)
    return found


def from_terms(terms: Floats, slopes: Floats, league: League) -> Floats:
    """What his terms add to the θ of a player who is no outsider."""
    scale = 1.0 + (league.role_multiple - 1.0) * league.constants.is_role
    found: Floats = (slopes * scale) @ terms
    return found


def from_offsets(season: Season, constants: Constants, *, of_talent: bool) -> Floats | float:
    """What the offsets of one sort add to the θ of each of the season's lines."""
    added: Floats | float = 0.0
    for name, values in season.offsets.items():
        if OFFSETS[name].of_talent == of_talent:
            added = added + constants.offsets[:, constants.axes[OFFSET].index(name), None] * values
    return added


def before_this_season(past: Past, league: League, levels_of: LevelsOf) -> Gaussian:
    """Each player's θ less the league's level, from his terms and his earlier seasons."""
    constants, outsider = league.constants, past.outsider
    gap = constants.outsider_gap @ past.terms + league.outsider_shift[:, None]
    usual = (1.0 - outsider) * from_terms(past.terms, constants.steady, league) + outsider * gap
    scale = 1.0 + outsider * (outsider_widths(league) / league.widths - 1.0)[:, None]
    if constants.has_widening:
        scale = scale * namespace(gap).exp(constants.widening @ past.terms)
    stationary = league_spread(league)[:, :, None] * scale * scale[:, None]
    # His distance from `usual`, which is what fades from one season to the next.
    state = Gaussian(0.0 * usual, stationary)
    agos = [season.ago for season in past.seasons]
    for season, following in zip(past.seasons, [*agos[1:], 0], strict=False):
        state = after_season(state.shifted(usual), season, constants, levels_of).shifted(-usual)
        state = carried(state, constants.kept ** (season.ago - following), stationary)
    late = from_terms(past.terms, constants.late, league)
    if past.seasons:
        late = late + league.majors * _lasting(state.mean, past.terms, constants)
    return state.shifted(usual + (1.0 - outsider) * late)


def _lasting(shown: Floats, terms: Floats, constants: Constants) -> Floats:
    """Clubs play those whose results they believe, so what history showed counts for more in a regular."""
    role = terms[constants.axes[TERM].index("role")]
    found: Floats = constants.lasting @ shown + constants.lasting_in_role[:, None] * role * shown
    return found


def after_season(state: Gaussian, season: Season, constants: Constants, levels_of: LevelsOf) -> Gaussian:
    """One update by a season's lines at all of its levels. `state` is less the league's level."""
    xp, player = namespace(state.mean), season.lines.player
    # Talent shows on another scale in the minors.
    slope = 1.0 + constants.stretch @ season.at_level
    talent = state.mean.take(player, -1) + from_offsets(season, constants, of_talent=True)
    deviation = slope * talent + from_offsets(season, constants, of_talent=False)
    variance = slope * slope * state.variance.take(player, -1)
    levels, at_level = levels_of(season, deviation, variance), season.at_level[np.array(season.levels)]
    theta, surplus = (xp.stack(each, axis=1) @ at_level for each in zip(*levels, strict=True))
    innovation, precision = measured(season, deviation + theta, variance, surplus, constants)
    weight = slope * precision
    pull, information = _by_player(xp.stack([weight * innovation, weight * slope]), season)
    return conditioned(state, pull / (information + 1e-9), information, season.measured)


def _by_player(values: Floats, season: Season) -> Floats:
    """The sum over each player's lines, along the last axis."""
    assert season.places is not None
    after_none = namespace(values).concat([0.0 * values[..., :1], values], axis=-1)
    found: Floats = after_none.take(season.places, -1).sum(axis=-2)
    return found


def after_this_season(
    state: Gaussian, season: Season, league: League, unseen: Floats | None = None
) -> tuple[Gaussian, Floats]:
    """The posterior, and the share of the prior's variance of the lead that is left in it.

    Whether a line is wild is judged without `unseen`, a part of the lead's prior mean.
    """
    constants, level, variance = league.constants, league.level(NOW), state.variance
    theta = state.mean + (level.theta - league.to_come)[:, None]
    if season.offsets:
        theta = theta + from_offsets(season, constants, of_talent=False)
    innovation, precision = measured(season, theta, variance, level.surplus[:, None], constants)
    judged = innovation
    if unseen is not None:
        judged, _ = measured(season, theta - unseen, variance, level.surplus[:, None], constants)
    wild = wild_variance(judged[LEAD], precision[LEAD], variance[LEAD], league.width_error)
    widened = Gaussian(state.mean, state.covariance + league.chain.only_lead * wild)
    after = conditioned(widened, innovation, precision, season.measured)
    return after, after.covariance[LEAD, LEAD] / (variance[LEAD] + wild)
