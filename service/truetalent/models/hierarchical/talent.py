"""The filter: each player's talent, carried through his earlier seasons and updated by this one.

The functions here and those that they call are differentiated by `benchmarks.constants`, so they branch
only on what was sent, and never on a number.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.league import Kind, League, Season
from truetalent.models.hierarchical.lines import NOW, Key, Lines
from truetalent.models.hierarchical.measuring import measured, wild_variance
from truetalent.models.hierarchical.terms import ROLE, ROLE_NOW, TERMS, Terms, age_powers
from truetalent.stats.arrays import Floats, Ints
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
        keys = sorted(key for key in careers.seasons if key[0] == ago)
        state = _after_season(state.shifted(usual + aged), careers, keys, constants, season_of).shifted(
            -usual - aged
        )
        state = carried(state, constants.kept ** (ago - following), stationary)
    late = usual_deviation(terms, constants.late, kind)
    if agos:
        lasting = (
            constants.lasting @ state.mean
            + constants.lasting_in_role[:, None] * terms.values[ROLE_NOW] * state.mean
        )
        late += kind.majors * lasting
    return state.shifted(usual + (1.0 - pitcher) * late)


def after_minors(state: Gaussian, careers: Careers, constants: Constants, season_of: SeasonOf) -> Gaussian:
    """The update by this season's lines at lower levels. `state` is less the league's level."""
    keys = sorted(key for key in careers.seasons if not key[0])
    return _after_season(state, careers, keys, constants, season_of) if keys else state


def _after_season(
    state: Gaussian, careers: Careers, keys: list[Key], constants: Constants, season_of: SeasonOf
) -> Gaussian:
    """One update by a season's lines at all of its levels."""
    totals, links = np.zeros((2, *state.mean.shape)), set()
    for key in keys:
        (ago, level_of_play), lines = key, careers.seasons[key]
        deviation, variance, slope = (
            state.mean.take(lines.who, -1),
            state.variance.take(lines.who, -1),
            np.ones(1),
        )
        if level_of_play:
            # Talent shows on another scale there, and a man who is old for the minors does better in them.
            slope, age = constants.minor_slope[:, None], age_powers(careers.terms.age[lines.who] - ago)[0]
            deviation, variance = (
                slope * deviation + constants.minor_age[:, None] * age,
                slope * slope * variance,
            )
        season = season_of(key, lines, deviation, variance)
        innovation, precision = measured(
            lines, deviation + season.level[:, None], variance, season, constants
        )
        totals = added_at(
            totals, lines.who, np.array([innovation * slope * precision, slope * slope * precision])
        )
        links.update(lines.links)
    return conditioned(state, totals[0] / (totals[1] + 1e-9), totals[1], sorted(links))


def added_at(totals: Floats, who: Ints, values: Floats) -> Floats:
    totals[..., who] += values
    return totals


def after_this_season(state: Gaussian, now: Lines, league: League) -> tuple[Gaussian, Floats]:
    """The posterior, and the share of the prior's variance of hits that is left in it."""
    season, constants = league.season(NOW), league.constants
    theta, variance = state.mean + (season.level - league.levels.to_come)[:, None], state.variance
    found = measured(now, theta, variance, season, constants)
    wild = wild_variance(found, variance, league.kind.width_error)
    after = conditioned(Gaussian(state.mean, state.covariance + _ONLY_HITS * wild), *found, now.links)
    return after, after.covariance[chain.HIT, chain.HIT] / (variance[chain.HIT] + wild)
