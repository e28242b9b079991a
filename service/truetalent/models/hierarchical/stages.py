"""From what is known before this season to a posterior: the order in which the rest is counted."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import features, projections, talent
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.projections import Projected
from truetalent.models.hierarchical.talent import Careers
from truetalent.stats.arrays import Floats
from truetalent.stats.kalman import Gaussian


class Priors(NamedTuple):
    """A player's θ as each input is added. The last is his prior for this season's line."""

    seasons: Gaussian
    projection: Gaussian
    features: Gaussian
    minors: Gaussian


def from_seasons(careers: Careers, league: League) -> Gaussian:
    state = talent.before_this_season(
        careers, league.kind, league.pitchers.shift, league.constants, league.season
    )
    return state.shifted(league.levels.to_come[:, None])


def priors(
    seasons: Gaussian,
    careers: Careers,
    preseason: Projected | None,
    columns: Mapping[str, Floats],
    league: League,
) -> Priors:
    state = seasons
    if preseason is not None:
        centre = _centre(preseason, league.preseason_centres)
        state = projections.with_preseason(
            state, preseason, centre, careers.terms, league.book, league.constants
        )
    projection = state
    if league.features:
        state = features.effect(league.features, columns, known_without_features(careers, state), state)
    level = league.levels.to_come[:, None]
    minors = talent.after_minors(state.shifted(-level), careers, league.constants, league.season).shifted(
        level
    )
    return Priors(seasons, projection, state, minors)


def known_without_features(careers: Careers, state: Gaussian) -> Floats:
    return features.known(careers.pitcher, careers.terms.role, state)


def after_current(
    state: Gaussian, current: Projected | None, earlier_at_bats: Floats, league: League
) -> Gaussian:
    if current is None:
        return state
    centre = _centre(current, league.current_centres)
    return projections.with_current(state, current, centre, earlier_at_bats, league.book, league.constants)


def _centre(projection: Projected, centres: Mapping[str, float]) -> Floats:
    return np.array([centres.get(name, 0.0) for name in projection.stats])
