"""The fit: from a population to a `League`."""

from collections.abc import Mapping

import numpy as np

from truetalent.models.hierarchical import (
    careers,
    chain,
    features,
    lines,
    pitchers,
    projections,
    stages,
    talent,
)
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.league import League, Levels
from truetalent.models.hierarchical.levels import LevelLearner
from truetalent.models.hierarchical.lines import Lines
from truetalent.models.hierarchical.projections import Projected
from truetalent.models.hierarchical.surveying import Choice, Population, Survey, survey
from truetalent.models.hierarchical.talent import Careers
from truetalent.models.hierarchical.terms import fit_roles, terms_of
from truetalent.sides.players import Players
from truetalent.stats.arrays import Floats
from truetalent.stats.kalman import Gaussian

# The majors' share of sacrifice flies, and the chances at which a league's own is half believed.
_USUAL_FLIES, _FLY_CHANCES = 0.008, 2000.0
_PICKED_REGULAR = 0.08


def learn(players: Players, flag: Floats, choice: Choice, constants: Constants) -> tuple[League, Survey]:
    now, seasons, book = lines.lines_of(players), lines.seasons_of(players.history), _scorebook(players)
    roles = fit_roles(players.at_bats, seasons, flag != 1)
    terms = terms_of(players.at_bats, players["age"], seasons, roles)
    found = survey(Population(players, flag, now, seasons, roles, terms, book), choice, constants)
    # A picked list lacks the part-timers who bring a league's regular down.
    now_regular, *earlier = roles.regular
    roles = roles.model_copy(
        update={"regular": [now_regular * (1.0 - _PICKED_REGULAR * (1.0 - found.kind.heed)), *earlier]}
    )
    terms = terms_of(players.at_bats, players["age"], seasons, roles)
    everyone = Careers(terms, pitchers.as_predicted(found.odds, flag), seasons)
    feature = players.features.get(careers.PROJECTION_FEATURE)
    league = League(
        constants=constants,
        kind=found.kind,
        roles=roles,
        levels=Levels(seasons=[], to_come=found.pitchers.level, variance=found.kind.level_variance),
        pitchers=found.pitchers,
        recorded=book.recorded,
        flies=book.flies,
        projection_feature=feature is None or careers.is_projection(feature),
    )
    preseason = careers.preseason_of(players, league.projection_feature)
    current = projections.projected(players.current_projection)
    league, state = with_levels(league, everyone, now, found.sound / (1.0 + found.odds), preseason, current)
    if columns := ordinary_features(players, league):
        prior = stages.priors(state, everyone, preseason, {}, league).projection
        basis = stages.known_without_features(everyone, prior)
        counted = (players.at_bats > 0) & (found.sound[chain.HIT] + everyone.pitcher > 0.01)
        league = league.model_copy(
            update={"features": features.fit_features(columns, now, basis, prior, counted)}
        )
    return league, found


def with_levels(
    league: League,
    everyone: Careers,
    now: Lines,
    trust: Floats,
    preseason: Projected | None,
    current: Projected | None,
) -> tuple[League, Gaussian]:
    """The league with each season's level and the projections', and its players' θ before this season."""
    learner = LevelLearner(trust, league)
    state = talent.before_this_season(everyone, league.kind, league.pitchers.shift, league.constants, learner)
    levels = learner.finished(now, state.mean, state.variance)
    league, state = league.model_copy(update={"levels": levels}), state.shifted(levels.to_come[:, None])
    if preseason is None and current is None:
        return league, state
    after = talent.after_this_season(state, now, league)[0]
    weight, centres = league.kind.heed * trust[chain.HIT], {}
    for name, each in ("preseason_centres", preseason), ("current_centres", current):
        if each is not None:
            gaps = projections.centres(each, state, after, weight, league.book)
            centres[name] = dict(zip(each.stats, gaps, strict=True))
    return league.model_copy(update=centres), state


def ordinary_features(players: Players, league: League) -> Mapping[str, Floats]:
    return {
        name: column
        for name, column in players.features.items()
        if not (league.projection_feature and name == careers.PROJECTION_FEATURE)
    }


def _scorebook(players: Players) -> chain.Scorebook:
    sources = (players, players.history)

    def given(name: str) -> bool:
        return any(name in each and not np.isnan(each[name]).all() for each in sources)

    recorded = np.array([given(name) or name not in chain.MINOR_COUNTS for name in chain.LINKS], np.float64)
    flies, chances = _FLY_CHANCES * _USUAL_FLIES, _FLY_CHANCES
    for each in sources:
        has = ~np.isnan(each["sacrifice_flies"])
        flies += each["sacrifice_flies"][has].sum()
        chances += each["sacrifice_flies"][has].sum() + each.at_bats[has].sum()
    return chain.Scorebook(recorded, given("sacrifice_flies") * flies / chances)
