"""The fit: from a population to a `League`."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from truetalent.batting.players import Players
from truetalent.batting.stat_table import MINOR_COUNTS
from truetalent.models.hierarchical import (
    careers,
    chain,
    features,
    hypotheses,
    kinds,
    lines,
    pitchers,
    projections,
    selection,
    stages,
    talent,
)
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.hypotheses import Hypotheses
from truetalent.models.hierarchical.league import League, Levels
from truetalent.models.hierarchical.levels import LevelLearner
from truetalent.models.hierarchical.lines import Lines
from truetalent.models.hierarchical.pitchers import Pitchers
from truetalent.models.hierarchical.projections import Projected
from truetalent.models.hierarchical.talent import Careers
from truetalent.models.hierarchical.terms import ROLE, fit_roles, terms_of
from truetalent.stats.arrays import Floats
from truetalent.stats.kalman import Gaussian

Choice = Literal["auto", "mlb", "own"]
# Fewer than a batting order are seldom a league of their own; this multiplies the odds of that.
LINEUP, _HANDFUL_ODDS = 9, 0.01
_USUAL_FLIES = 0.008


class Learned(NamedTuple):
    league: League
    # With their posterior chances.
    leagues: Hypotheses
    log_likelihood: float
    # Each player's prior mean for hits, before any season is counted.
    usual: Floats


def learn(players: Players, flag: Floats, choice: Choice, constants: Constants) -> Learned:
    now, seasons = lines.lines_of(players), lines.seasons_of(players.history)
    roles = fit_roles(players.at_bats, seasons, flag != 1)
    terms = terms_of(players.at_bats, players["age"], seasons, roles)
    usage, tallies = careers.usage_of(players.at_bats, flag, seasons, roles), lines.pooled(now, seasons)
    book = scorebook(players)

    slopes, hitter = constants.steady + constants.late, 1.0 - pitchers.prior_chance(usage)
    deviation = slopes @ terms.values
    pooled = kinds.centred(tallies, deviation, slopes[:, ROLE] @ terms.values[ROLE], hitter, constants)
    handful = choice == "auto" and len(players) < LINEUP
    possible = hypotheses.leagues(choice != "own", (choice != "mlb") * (_HANDFUL_ODDS if handful else 1.0))
    kind, leagues, log_likelihood = kinds.weighed(pooled, possible, constants)
    if choice != "own" and len(players) < selection.MAJOR_LEAGUERS:
        usual = constants.usual[:, None] + deviation
        picked = selection.chance_picked(players, hitter, usual, constants.spread, book, possible)
        # Major leaguers who are too few to be the league may have been picked in a way that does not show.
        unseen = (
            leagues.chance[0] * np.exp(-((len(players) / 250) ** 4)) if handful or choice == "mlb" else 0.0
        )
        kind, leagues = kinds.as_majors(kind, leagues, 1.0 - (1.0 - picked) * (1.0 - unseen), constants)

    level = pooled.centre[:, 0] + (1.0 - kind.role_multiple) * pooled.mean_role
    means, variances = careers.both_priors(terms, level, kind, constants)
    ratio = pitchers.likelihood_ratio(tallies, means, variances)
    flagged, unflagged = pitchers.league_shares(usage, ratio)
    odds = pitchers.odds(usage, flagged, unflagged) * ratio
    shift = pitchers.gap_shift(tallies, means[1, chain.HIT], variances[1, chain.HIT], odds / (1.0 + odds))
    trust = kinds.inliers(now, tallies, means[0], variances[0]) / (1.0 + odds)

    everyone = Careers(terms, pitchers.as_predicted(odds, flag), seasons)
    fitted = League(
        constants=constants,
        kind=kind,
        roles=roles,
        levels=Levels(seasons=[], to_come=level, variance=kind.level_variance),
        pitchers=Pitchers(flagged=flagged, unflagged=unflagged, level=level, shift=shift),
        recorded=book.recorded,
        flies=book.flies,
        projection_feature=careers.is_projection(
            players.features.get(careers.PROJECTION_FEATURE, np.empty(0))
        ),
    )
    preseason = careers.preseason_of(players, fitted.projection_feature)
    current = projections.projected(players.current_projection)
    fitted, state = with_levels(fitted, everyone, now, trust, preseason, current)
    if columns := ordinary_features(players, fitted):
        prior = stages.priors(state, everyone, preseason, {}, fitted).projection
        counted = (players.at_bats > 0) & (trust[chain.HIT] * (1.0 + odds) + everyone.pitcher > 0.01)
        found = features.fit_features(
            columns, now, stages.known_without_features(everyone, prior), prior, counted
        )
        fitted = fitted.model_copy(update={"features": found})
    as_hitter, as_pitcher = means[:, chain.HIT]
    return Learned(fitted, leagues, log_likelihood, as_hitter + everyone.pitcher * (as_pitcher - as_hitter))


def with_levels(
    league: League,
    everyone: Careers,
    now: Lines,
    trust: Floats,
    preseason: Projected | None,
    current: Projected | None,
) -> tuple[League, Gaussian]:
    """The league with each season's level and the projections', and its players' θ before this season."""
    learner = LevelLearner(trust, league.kind, league.constants)
    state = talent.before_this_season(everyone, league.kind, league.pitchers.shift, league.constants, learner)
    levels = learner.finished(now, state.mean, state.variance, league.roles.april)
    league, state = league.model_copy(update={"levels": levels}), state.shifted(levels.to_come[:, None])
    if preseason is None and current is None:
        return league, state
    after = stages.after_line(state, now, league)[0]
    weight, centres = league.kind.heed * trust[chain.HIT], {}
    for name, each in ("preseason_centres", preseason), ("current_centres", current):
        if each is not None:
            centres[name] = dict(
                zip(each.stats, projections.centres(each, state, after, weight, league.book), strict=True)
            )
    return league.model_copy(update=centres), state


def ordinary_features(players: Players, league: League) -> Mapping[str, Floats]:
    return {
        name: column
        for name, column in players.features.items()
        if not (league.projection_feature and name == careers.PROJECTION_FEATURE)
    }


def scorebook(players: Players) -> chain.Scorebook:
    sources = (players, players.history)

    def given(name: str) -> bool:
        return any(name in each and not np.isnan(each[name]).all() for each in sources)

    recorded = np.array([given(name) or name not in MINOR_COUNTS for name in chain.LINKS], np.float64)
    flies, chances = 2000 * _USUAL_FLIES, 2000.0
    for each in sources:
        has = ~np.isnan(each["sacrifice_flies"])
        flies += each["sacrifice_flies"][has].sum()
        chances += each["sacrifice_flies"][has].sum() + each.at_bats[has].sum()
    return chain.Scorebook(recorded, given("sacrifice_flies") * flies / chances)
