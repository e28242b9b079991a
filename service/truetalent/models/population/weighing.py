"""Hypotheses about a league, weighed by its players' pooled lines and averaged into one league."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.league import League
from truetalent.models.filter.lines import OLDEST, Lines, pooled
from truetalent.models.population import evidence
from truetalent.models.population.hypotheses import MAJORS_LEVEL, OTHER, Hypotheses
from truetalent.sides.transform import apart
from truetalent.stats.arrays import Floats
from truetalent.stats.priors import blocks

# The widths that are tried for the links other than the lead, in a league that is not the majors.
_OTHER_WIDTHS = np.geomspace(1.0, 5.0, 7)
_OTHER_CHANCES = np.array([2.0, *(1 / _OTHER_WIDTHS[1:])])
# In talent's sds: how far those links' levels lie from the majors' in such a league, and in a picked list.
_OTHER_LEVEL, _PICKED_LEVEL = 1.8, 1.2
# The successes at which a season's own rate is half believed.
_RESTATING_SUCCESSES = 500.0
# The trials at which a line has half a say: a shorter one is too far from normal to tell a league's width.
_TELLING_TRIALS = 4.0


class Centred(NamedTuple):
    """Players' pooled lines, against the mean that major leaguers of their roles and ages would have."""

    # The league's level as the lines show it, and each line's distance from its own mean.
    centre: Floats
    residual: Floats
    luck: Floats
    # What his role added to that mean, less what roles add on average; and that average.
    role: Floats
    mean_role: Floats
    # How far he speaks for the league.
    weight: Floats


class Weighed(NamedTuple):
    league: League
    # With their posterior chances.
    hypotheses: Hypotheses
    log_likelihood: float
    # The variance of the league's level about the majors'.
    level_variance: Floats


def restated(now: Lines, others: Lines) -> Floats:
    """Pooled, with every season at this one's rates, so that an era does not pass for width."""
    season = np.minimum(others.seasons_ago, OLDEST).astype(np.int64)
    in_season = (season[:, None] == np.arange(season.max() + 1)) * (others.level == 0)[:, None] * 1.0
    successes, trials = others.successes @ in_season, others.trials @ in_season
    successes[:, 0], trials[:, 0] = now.successes.sum(axis=1), now.trials.sum(axis=1)
    rate = successes.sum(axis=1, keepdims=True) / np.maximum(trials.sum(axis=1, keepdims=True), 1.0)
    # In its first days, this season's own rates say little.
    rate = (successes[:, :1] + _RESTATING_SUCCESSES) / (trials[:, :1] + _RESTATING_SUCCESSES / (rate + 1e-9))
    ratio = (rate * trials + _RESTATING_SUCCESSES) / (successes + _RESTATING_SUCCESSES)
    return pooled(
        replace(now, successes=np.minimum(now.successes * ratio[:, :1], now.trials)),
        replace(others, successes=np.minimum(others.successes * ratio.take(season, -1), others.trials)),
    )


def centred(tallies: Floats, deviation: Floats, role: Floats, weight: Floats, league: League) -> Centred:
    """`league.to_come` is the majors' level."""
    successes, trials = tallies
    luck = 0.25 / np.maximum(trials, 1e-9)
    variance = luck + league.constants.spread.diagonal()[:, None]
    share = weight / variance
    total = share.sum(axis=1) + 1e-3
    rate = ((share * successes * 4.0 * luck).sum(axis=1) + 1e-3 * np.square(np.sin(league.to_come))) / total
    centre = np.arcsin(np.sqrt(np.minimum(rate, 1.0))) - (share * deviation).sum(axis=1) / total
    # A typo moves the pooled rate, and this takes it back.
    residual = apart(successes, trials, centre[:, None] + deviation)
    stray = evidence.robust_centre(residual, variance, weight)
    mean_role = (share * role).sum(axis=1) / total
    # Williams's correction, at about a batting average: a short line's deviance runs large.
    luck *= 1.0 + 0.75 / np.maximum(trials, 2.0)
    weight = weight * trials[LEAD] / (trials[LEAD] + _TELLING_TRIALS)
    return Centred(centre + stray[:, 0], residual - stray, luck, role - mean_role[:, None], mean_role, weight)


def weighed(lines: Centred, leagues: Hypotheses, expected: Floats, league: League) -> Weighed:
    """The lead's rates and the other links' levels decide. `expected` is the level of the majors' lines."""
    talent, gap = league.constants.spread.diagonal(), expected - lines.centre
    main = league.chain.side.main_links
    others = [row for row, name in enumerate(league.chain.links) if row != LEAD and name in main]
    of_levels = sum(_level_evidence(lines, row, gap[row], league, leagues) for row in others)
    of_lead = _lead_evidence(lines, gap[LEAD], talent[LEAD], leagues)
    chance, _ = evidence.posterior(leagues.chance, of_lead + of_levels)
    majors = float(chance @ (leagues.family != OTHER))
    multiple = float(chance @ leagues.believed_multiple)
    # Sds are averaged on the log scale, so that an unlikely extreme counts for little.
    level_sd, width = np.exp(np.log([leagues.level_sd, leagues.width]) @ chance)
    level_variance = talent * (_elsewhere(league) / talent) ** (1.0 - majors) * level_sd**2
    widths = np.ones(len(talent))
    widths[LEAD] = width
    for row in others if majors < 1.0 else ():
        widths[row] = _other_width(lines, row, multiple, talent[row], level_variance[row]) ** (1.0 - majors)
    wider = np.log(np.maximum(leagues.width, 1.0))
    width_error = float(4.0 * chance @ np.square(wider - chance @ wider))
    return Weighed(
        replace(league, widths=widths, width_error=width_error, role_multiple=multiple, majors=majors),
        leagues._replace(chance=chance),
        evidence.posterior(leagues.chance, of_lead)[1],
        level_variance,
    )


def _lead_evidence(lines: Centred, gap: float, talent: float, leagues: Hypotheses) -> Floats:
    # In a crowd with hits alone, most lines are the same as some other.
    (residual, role, luck), weight = _merged(
        [lines.residual[LEAD], lines.role[LEAD], lines.luck[LEAD]], lines.weight
    )
    # Picking moves a short line further than a long one. The residuals are centred on the mean move.
    sd = np.sqrt(np.minimum(luck, 1.0) + talent)
    mean_sd = weight @ (1.0 / sd) / (weight @ sd**-2 + 1e-9)
    moves = np.array([residual, role, mean_sd - sd])
    multiples = np.array([np.ones(len(leagues.shift)), 1.0 - leagues.role_multiple, leagues.shift]).T
    usual, level_variance = gap + leagues.shift * mean_sd, talent * leagues.level_sd**2

    def of(some: slice) -> Floats:
        variance = (luck + talent * np.square(leagues.width[some, None])) * leagues.narrowing[some, None]
        return evidence.log_evidence(
            multiples[some] @ moves, variance, weight, usual[some], level_variance[some]
        )

    return np.concatenate([of(some) for some in blocks(len(usual), len(weight))])


def _merged(rows: list[Floats], weight: Floats) -> tuple[Floats, Floats]:
    """With columns that are equal as one, and their weights added up."""
    order = np.argsort(rows[0])
    table = np.array(rows).take(order, -1)
    is_new = np.ones(len(order), bool)
    is_new[1:] = (table[:, 1:] != table[:, :-1]).any(axis=0)
    return table.compress(is_new, -1), np.add.reduceat(weight[order], is_new.nonzero()[0])


def _elsewhere(league: League) -> Floats:
    """The variance of talent by which another league's level is reckoned."""
    least = [league.chain.side.links[name].spread_elsewhere for name in league.chain.links]
    return np.maximum(league.constants.spread.diagonal(), np.square(least))


def _level_evidence(lines: Centred, row: int, gap: float, league: League, leagues: Hypotheses) -> Floats:
    """Only a link's level: real leagues' widths in it are too unlike the shipped ones to judge by."""
    talent = league.constants.spread[row, row]
    error = 1.0 / (lines.weight @ (1.0 / (lines.luck[row] + talent)) + 1e-9)
    of_majors = talent * (MAJORS_LEVEL**2 + _PICKED_LEVEL**2 * leagues.are_major_leaguers)
    if not league.chain.leads_usual_stat:
        # Then lists are picked by these links too, luck and all.
        of_majors = of_majors + error * lines.weight.sum() * (leagues.picked_share < 1)
    variance = error + np.where(leagues.family == OTHER, _elsewhere(league)[row] * _OTHER_LEVEL**2, of_majors)
    found: Floats = -0.5 * (gap**2 / variance + np.log(variance))
    return found


def _other_width(lines: Centred, row: int, multiple: float, talent: float, level_variance: Floats) -> float:
    weight = lines.weight * (lines.luck[row] < 1.0)
    if not weight.any():
        return 1.0
    residual = lines.residual[row] + (1.0 - multiple) * lines.role[row]
    variance = lines.luck[row] + talent * np.square(_OTHER_WIDTHS)[:, None]
    found = evidence.log_evidence(residual, variance, weight, np.zeros(1), level_variance)
    return float(np.exp(evidence.posterior(_OTHER_CHANCES, found)[0] @ np.log(_OTHER_WIDTHS)))


def inliers(now: Lines, tallies: Floats, mean: Floats, variance: Floats) -> Floats:
    """The chance that each link of each player is no stray, now or pooled. The lead vouches for the rest."""
    successes, trials = np.stack([tallies, np.array([now.successes, now.trials])], axis=1)
    precision = 1.0 / (0.25 / np.maximum(trials, 1.0) + variance[:, None])
    stray = evidence.stray_density(len(now))
    residual = apart(successes, trials, mean) * (trials > 0)
    chance = evidence.densities(residual, precision, stray)[1]
    # Against that of a line that is just as expected, so that a short one is not doubted for being short.
    chance /= evidence.densities(np.zeros(1), precision, stray)[1]
    least = chance.min(axis=0)
    vouched: Floats = np.minimum(least, least[LEAD])
    return vouched
