"""The first part of a fit: what league this is, how far the players speak for it, and who are outsiders."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.constants import OFFSET, TERM
from truetalent.models.filter.league import League, LeaguePrior
from truetalent.models.filter.levels import stage_of_season
from truetalent.models.filter.lines import Lines, pooled
from truetalent.models.filter.outlook import from_surroundings
from truetalent.models.filter.terms import term_values
from truetalent.models.filter.usage import Roles, Usage
from truetalent.models.method import When
from truetalent.models.population import hypotheses, majors, outsiders, roles, weighing
from truetalent.models.population.facts import Facts
from truetalent.models.population.hypotheses import MAJORS_LEVEL, Hypotheses, Sent
from truetalent.stats.arrays import Floats

# With this share of the majors' playing time, the players sent are the league, and decide its level alone.
_WHOLE_LEAGUE = 0.75
# In talent's sds: how far half of the league may stand from all of it, and the error of a known level.
_PART_SD, _KNOWN_SD = 1.4, 0.1
# A line of this share of a regular's counts as a whole player's, in telling a handful from a roster.
_WHOLE_LINE = 0.25
# A list of relievers has had a longer season than its trials say: by this, times their further relief.
_RELIEF_SEASON = 2.5
# The power of `Roles.april` that is near 1 in the first week, and near 0 by the month's end.
_FIRST_DAYS = 4


class Population(NamedTuple):
    # Its `roles` are the players' own.
    usage: Usage
    now: Lines
    # 1 for an outsider, 0 for none, and NaN for unknown.
    flag: Floats
    facts: Facts
    when: When


class Survey(NamedTuple):
    league: League
    prior: LeaguePrior
    roles: Roles
    # With their posterior chances.
    hypotheses: Hypotheses
    log_likelihood: float
    shares: outsiders.Shares
    # Each player's odds of being an outsider, and his prior means as an insider and as an outsider.
    odds: Floats
    means: Floats


def survey(population: Population, choice: str, league: League) -> Survey:
    """`league` has only its chain and its constants so far. `choice` is the option `league`."""
    usage, now, flag, facts, when = population
    constants, chain, own = league.constants, league.chain, usage.roles
    known = majors.known_levels(chain, when.season)
    league = replace(league, to_come=known.levels[:, 0])
    signs, tallies = outsiders.signs_of(usage.trials, flag, usage, chain.side), pooled(now, usage.others)
    # Trials far past a regular's are a typo or a career, and must not outweigh the roster.
    most = 2.0 * own.regular[0] + 1.0
    credible = np.square(most / np.maximum(usage.trials, most))
    terms, slopes = term_values(usage, constants.axes[TERM]), constants.steady + constants.late
    deviation, of_role = slopes @ terms, (slopes * constants.is_role) @ terms
    around = from_surroundings(
        {name: now.context[name] for name in constants.axes[OFFSET] if name in now.context}, league
    )
    deviation = deviation + around
    possible = hypotheses.possible(_sent(tallies[1, LEAD], usage), facts, choice)
    has_history = own.depth > 0
    expected = known.levels[:, 1] if has_history else _so_far(known, own, when, league)
    restated = weighing.restated(now, usage.others) if len(usage.others) else tallies

    # By EM where flags are missing. At first whoever may be an outsider is not counted as an insider.
    insider = 1.0 - np.where(np.isnan(flag), signs.chance / outsiders.RARE_SHARE, signs.chance)
    for _round in range(1 + bool(np.isnan(flag).any())):
        lines = weighing.centred(restated, deviation, of_role, credible * insider, league)
        found = weighing.weighed(lines, possible, expected, league)
        level = lines.centre + (1.0 - found.league.role_multiple) * lines.mean_role
        known_variance = _known_variance(known, league)
        coverage = roles.coverage(usage, credible * insider, chain.side)
        heed = _heed(found.hypotheses, coverage, known_variance, league)
        heeded = expected + heed * (level - expected)
        means, variances = outsiders.both_priors(terms, heeded, found.league)
        ratio = outsiders.likelihood_ratio(tallies, means, variances, signs.chance > 0, chain)
        shares = outsiders.league_shares(signs, ratio, chain.side)
        odds = outsiders.odds(signs, shares) * ratio
        insider = 1.0 / (1.0 + odds)
    shift = outsiders.gap_shift(tallies, means[1, LEAD], variances[1, LEAD], 1.0 - insider)
    scale = roles.with_calendar(usage, heed, chain.side, when)
    prior = LeaguePrior(
        known=known.levels,
        known_variance=known_variance,
        is_dated=float(known.years_outside is not None),
        level_variance=found.level_variance,
        so_far=_so_far(known, scale, when, league),
        pooled=heeded,
        heed=heed,
        anchored=_anchored(found.hypotheses, scale, when, league),
        trust=credible * insider * weighing.inliers(now, tallies, means[0], variances[0]),
        april=scale.april,
        with_history=own.with_history,
        stage=stage_of_season(scale.april, has_history),
    )
    league = replace(found.league, outsider_shift=shift)
    return Survey(league, prior, scale, found.hypotheses, found.log_likelihood, shares, odds, means)


def _sent(pooled_trials: Floats, usage: Usage) -> Sent:
    whole_line = _WHOLE_LINE * max(roles.regular_trials(pooled_trials), 1.0)
    seasons = [usage.roles.regular[0], *(roles.regular_trials(usage.trials_in(ago)) for ago in (1, 2))]
    in_relief = max((pooled_trials * usage.trait("relief")).sum() / max(pooled_trials.sum(), 1.0), 0.0)
    longest = max(seasons) * (1.0 + _RELIEF_SEASON * in_relief)
    return Sent(float(np.minimum(pooled_trials / whole_line, 1.0).sum()), longest)


def _so_far(known: majors.Known, scale: Roles, when: When, league: League) -> Floats:
    """The level that a fit of the whole of the majors would learn from this season's lines."""
    stage, regular = stage_of_season(scale.april, scale.depth > 0), scale.regular[0]
    warming, unpooling = league.constants.warming @ stage, league.constants.unpooling @ stage
    if (pooled_rate := majors.level_so_far(league.chain, when.season, regular)) is None:
        to_play = max(1.0 - regular / league.chain.side.full_season, 0.0)
        pooled_rate = known.levels[:, 0] - to_play * (warming + unpooling)
    # In the first days it would go by last season.
    early = scale.april**_FIRST_DAYS
    found: Floats = early * (known.levels[:, 1] - warming) + (1.0 - early) * (pooled_rate + unpooling)
    return found


def _anchored(found: Hypotheses, scale: Roles, when: When, league: League) -> float:
    """Before a season, many of those sent may have left the majors, and would lower the past level."""
    last_season = majors.known_levels(league.chain, when.season and when.season - 1)
    is_known = last_season.years_outside == 0
    return float(is_known * (found.chance @ found.are_major_leaguers) * scale.april**_FIRST_DAYS)


def _known_variance(known: majors.Known, league: League) -> Floats:
    talent = league.constants.spread.diagonal()
    of_any_season: Floats = MAJORS_LEVEL**2 * talent
    if known.years_outside is None:
        return of_any_season
    return np.minimum(_KNOWN_SD**2 * talent + known.years_outside * league.constants.era**2, of_any_season)


def _heed(found: Hypotheses, coverage: float, known_variance: Floats, league: League) -> float:
    """Any other league is learned from its players. The majors are, as far as the players cover them."""
    missing = max(_WHOLE_LEAGUE - coverage, 0.0) / max(coverage, 1e-9)
    doubt = known_variance[LEAD] / league.constants.spread[LEAD, LEAD]
    of_majors = doubt / (doubt + (2.0 * _PART_SD * missing) ** 2)
    return float(1.0 - (1.0 - of_majors) * (found.chance @ found.are_major_leaguers))
