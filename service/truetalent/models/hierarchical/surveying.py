"""The first stage of a fit: from the pooled lines, what league this is, and who in it are pitchers."""

from typing import Literal, NamedTuple

import numpy as np

from truetalent.models.hierarchical import careers, chain, hypotheses, kinds, lines, pitchers, selection
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.hypotheses import Hypotheses
from truetalent.models.hierarchical.league import Kind
from truetalent.models.hierarchical.lines import Key, Lines
from truetalent.models.hierarchical.pitchers import Pitchers
from truetalent.models.hierarchical.terms import ROLE, Roles, Terms
from truetalent.sides.players import Players
from truetalent.stats.arrays import Floats

Choice = Literal["auto", "mlb", "own"]
# Fewer than a batting order are seldom a league of their own; this multiplies the odds of that.
_LINEUP, _HANDFUL_ODDS = 9, 0.01
# A list of major leaguers this long is still taken for picked, more likely than not. A league is twice that.
_LONG_LIST = 250


class Population(NamedTuple):
    players: Players
    flag: Floats
    now: Lines
    seasons: dict[Key, Lines]
    roles: Roles
    terms: Terms
    book: chain.Scorebook


class Survey(NamedTuple):
    kind: Kind
    # With their posterior chances.
    leagues: Hypotheses
    log_likelihood: float
    pitchers: Pitchers
    # Each player's odds of batting like a pitcher, and the chance that each of his links is no stray.
    odds: Floats
    sound: Floats
    # His prior mean for hits as a hitter and as a pitcher, before any season is counted.
    means: Floats


def survey(population: Population, choice: Choice, constants: Constants) -> Survey:
    players, flag, now, seasons, roles, terms, _ = population
    usage, tallies = careers.usage_of(players.at_bats, flag, seasons, roles), lines.pooled(now, seasons)
    # At-bats far past a regular's are a typo or a career, and must not outweigh the roster.
    most = 2.0 * roles.regular[0] + 1.0
    credible = np.square(most / np.maximum(players.at_bats, most))
    slopes = constants.steady + constants.late
    deviation, of_role = slopes @ terms.values, slopes[:, ROLE] @ terms.values[ROLE]
    handful = choice == "auto" and len(players) < _LINEUP
    possible = hypotheses.leagues(choice != "own", (choice != "mlb") * (_HANDFUL_ODDS if handful else 1.0))
    picked = 0.0
    if choice != "own" and len(players) < selection.MAJOR_LEAGUERS:
        usual = constants.usual[:, None] + deviation
        picked = selection.chance_picked(players, flag != 1, usual, constants.spread, population.book)
    # Major leaguers who are too few to be the league may have been picked in a way that does not show.
    unseen = np.exp(-((len(players) / _LONG_LIST) ** 4)) * (handful or choice == "mlb")

    restated = lines.pooled(*lines.restated(now, seasons)) if seasons else tallies
    # By EM where flags are missing. At first whoever may be a pitcher is not counted as a hitter.
    suspicion = pitchers.prior_chance(usage)
    hitter = 1.0 - np.where(np.isnan(flag), suspicion / pitchers.RARE_SHARE, suspicion)
    for _round in range(1 + bool(np.isnan(flag).any())):
        pooled = kinds.centred(restated, deviation, of_role, credible * hitter, constants)
        kind, leagues, log_likelihood = kinds.weighed(
            pooled, possible, 0.0 if seasons else roles.april, constants
        )
        heed = (1.0 - picked) * (1.0 - unseen * leagues.chance @ leagues.are_majors)
        kind, leagues = kinds.heeded(kind, leagues, heed, constants)
        level = pooled.centre[:, 0] + (1.0 - kind.role_multiple) * pooled.mean_role
        means, variances = careers.both_priors(terms, level, kind, constants)
        ratio = pitchers.likelihood_ratio(tallies, means, variances)
        flagged, unflagged = pitchers.league_shares(usage, ratio)
        odds = pitchers.odds(usage, flagged, unflagged) * ratio
        hitter = 1.0 / (1.0 + odds)
    shift = pitchers.gap_shift(tallies, means[1, chain.HIT], variances[1, chain.HIT], 1.0 - hitter)
    return Survey(
        kind=kind,
        leagues=leagues,
        log_likelihood=log_likelihood,
        pitchers=Pitchers(flagged=flagged, unflagged=unflagged, level=level, shift=shift),
        odds=odds,
        sound=credible * kinds.inliers(now, tallies, means[0], variances[0]),
        means=means[:, chain.HIT],
    )
