"""The filter: each player's talent, carried through his earlier seasons and updated by this one.

The functions here and those that they call are differentiated by `benchmarks.constants`, so they branch
only on what was sent, and never on a number.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.league import Kind, Season
from truetalent.models.hierarchical.lines import Key, Lines
from truetalent.models.hierarchical.measuring import joined, measured, wild_variance
from truetalent.models.hierarchical.terms import ROLE, TERMS, Terms, age_powers
from truetalent.stats.arrays import Floats
from truetalent.stats.kalman import Gaussian, carried, conditioned

# A season's level, from its lines and their players' prior deviations and variances. A fit learns it.
SeasonOf = Callable[[Key, Lines, Floats, Floats], Season]

_IS_ROLE = np.arange(TERMS) < ROLE.stop
_ONLY_HITS = np.diag(np.arange(len(chain.LINKS)) == chain.HIT)[:, :, None]


class Careers(NamedTuple):
    """Players as the filter takes them."""

    terms: Terms
    # The chance that each bats like a pitcher.
    pitcher: Floats
    seasons: dict[Key, Lines]


def league_spread(kind: Kind, constants: Constants) -> Floats:
    """The hitters' covariance. What a wider league adds is uncorrelated: nothing shows how it would go."""
    narrow = np.minimum(kind.widths, 1.0)
    added = np.diag((kind.widths**2 - narrow**2) * constants.spread.diagonal())
    spread: Floats = constants.spread * narrow * narrow[:, None] + added
    return spread


def pitcher_widths(kind: Kind, constants: Constants) -> Floats:
    """Pitchers differ more than major-league hitters do, but no more than a wide league's."""
    return np.maximum(kind.widths, constants.pitcher_spread)


def usual_deviation(terms: Terms, slopes: Floats, kind: Kind) -> Floats:
    """What his terms add to a hitter's θ."""
    scaled = slopes * np.where(_IS_ROLE, kind.role_multiple, 1.0)
    found: Floats = scaled @ terms.values
    return found


def before_this_season(
    careers: Careers, kind: Kind, pitcher_shift: Floats, constants: Constants, season_of: SeasonOf
) -> Gaussian:
    """Each player's θ less the league's level, from his terms and his earlier seasons."""
    terms, pitcher, count = careers.terms, careers.pitcher, len(careers.pitcher)
    gap = constants.pitcher_gap @ terms.of_pitcher + pitcher_shift[:, None]
    usual = (1.0 - pitcher) * usual_deviation(terms, constants.steady, kind) + pitcher * gap
    scale = 1.0 + pitcher * (pitcher_widths(kind, constants) / kind.widths - 1.0)[:, None]
    stationary = league_spread(kind, constants)[:, :, None] * scale * scale[:, None]
    state = Gaussian(np.zeros((len(chain.LINKS), count)), stationary)
    agos = sorted({ago for ago, _ in careers.seasons if ago}, reverse=True)
    for ago, following in zip(agos, [*agos[1:], 0], strict=False):
        aged = constants.ageing @ (age_powers(terms.age - ago) - age_powers(terms.age)) * (1.0 - pitcher)
        deviation, variance, parts = usual + aged + state.mean, state.variance, []
        for key in sorted(key for key in careers.seasons if key[0] == ago):
            lines = careers.seasons[key]
            prior = deviation[:, lines.who], variance[:, lines.who]
            season = season_of(key, lines, *prior)
            parts.append(
                (lines, measured(lines, prior[0] + season.level[:, None], prior[1], season, constants))
            )
        links = sorted({link for lines, _ in parts for link in lines.links})
        state = conditioned(state, *joined(parts, count), links)
        state = carried(state, constants.kept ** (ago - following), stationary)
    return state.shifted(usual + (1.0 - pitcher) * usual_deviation(terms, constants.late, kind))


def after_minors(
    state: Gaussian, lines: Lines, season: Season, to_come: Floats, constants: Constants
) -> Gaussian:
    """The update by this season's `lines` at a lower level. `state` is at the level `to_come`."""
    theta = state.mean[:, lines.who] + (season.level - to_come)[:, None]
    found = measured(lines, theta, state.variance[:, lines.who], season, constants)
    return conditioned(state, *joined([(lines, found)], state.mean.shape[1]), lines.links)


def after_this_season(
    state: Gaussian, now: Lines, season: Season, to_come: Floats, constants: Constants
) -> tuple[Gaussian, Floats]:
    """The posterior, and the share of the prior's variance of hits that is left in it."""
    theta, variance = state.mean + (season.level - to_come)[:, None], state.variance
    found = measured(now, theta, variance, season, constants)
    wild = wild_variance(found, variance)
    after = conditioned(Gaussian(state.mean, state.covariance + _ONLY_HITS * wild), *found, now.links)
    return after, after.covariance[chain.HIT, chain.HIT] / (variance[chain.HIT] + wild)
