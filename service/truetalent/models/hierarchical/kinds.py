"""Hypotheses about a league, weighed by its players' pooled lines and averaged into one `Kind`."""

from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain, hypotheses
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.hypotheses import Hypotheses
from truetalent.models.hierarchical.league import Kind
from truetalent.models.hierarchical.lines import Lines
from truetalent.sides.transform import apart
from truetalent.stats.arrays import Floats

# The widths that are tried for the links other than hits, in a league that is not the majors.
_OTHER_WIDTHS = np.geomspace(1.0, 5.0, 7)
_OTHER_CHANCES = np.array([2.0, *(1 / _OTHER_WIDTHS[1:])])


class Pooled(NamedTuple):
    """Players' pooled lines, against the mean that major leaguers of their roles and ages would have."""

    # The league's level as the lines show it, shape (links, 1), and each line's distance from its own mean.
    centre: Floats
    residual: Floats
    luck: Floats
    # What his role added to that mean, less what roles add on average; and that average.
    role: Floats
    mean_role: Floats
    # How surely he is a hitter.
    weight: Floats


class Weighed(NamedTuple):
    kind: Kind
    leagues: Hypotheses
    log_likelihood: float


def centred(tallies: Floats, deviation: Floats, role: Floats, weight: Floats, constants: Constants) -> Pooled:
    successes, trials = tallies
    luck = 0.25 / np.maximum(trials, 1e-9)
    variance = luck + constants.spread.diagonal()[:, None]
    share = weight / variance
    total = share.sum(axis=1, keepdims=True) + 1e-3
    usual = 1e-3 * np.square(np.sin(constants.usual))[:, None]
    rate = ((share * successes * 4.0 * luck).sum(axis=1, keepdims=True) + usual) / total
    centre = (
        np.arcsin(np.sqrt(np.minimum(rate, 1.0))) - (share * deviation).sum(axis=1, keepdims=True) / total
    )
    # A typo moves the pooled rate, and this takes it back.
    residual = apart(successes, trials, centre + deviation)
    stray = hypotheses.robust_centre(residual, variance, weight)
    mean_role = (share * role).sum(axis=1, keepdims=True) / total
    # Williams's correction, at about a batting average: a short line's deviance runs large.
    luck *= 1.0 + 0.75 / np.maximum(trials, 2.0)
    return Pooled(centre + stray, residual - stray, luck, role - mean_role, mean_role[:, 0], weight)


def weighed(pooled: Pooled, leagues: Hypotheses, april: float, constants: Constants) -> Weighed:
    """Hits decide between the hypotheses, whose chances come back as posterior ones."""
    talent = constants.spread.diagonal()
    usual = constants.usual - april * constants.cold - pooled.centre[:, 0]
    evidence = hypotheses.log_evidence(
        pooled.residual[chain.HIT] + (1.0 - leagues.role_multiple[:, None]) * pooled.role[chain.HIT],
        pooled.luck[chain.HIT] + talent[chain.HIT] * np.square(leagues.width)[:, None],
        pooled.weight,
        usual[chain.HIT],
        talent[chain.HIT] * np.square(leagues.level_sd),
    )
    chance, log_likelihood = hypotheses.posterior(leagues.chance, evidence)
    multiple = float(chance @ leagues.believed_multiple)
    majors = float(chance @ ((leagues.width == 1) & (leagues.role_multiple >= 1)))
    # Sds are averaged on the log scale, so that an unlikely extreme counts for little.
    level_sd, width = np.exp(np.log([leagues.level_sd, leagues.width]) @ chance)
    level_variance = talent * level_sd**2
    widths = np.ones(len(chain.LINKS))
    widths[chain.HIT] = width
    for link in range(chain.STRIKEOUT, chain.DOUBLE + 1):
        residual = pooled.residual[link] + (1.0 - multiple) * pooled.role[link]
        variance = pooled.luck[link] + talent[link] * np.square(_OTHER_WIDTHS)[:, None]
        weight = pooled.weight * (pooled.luck[link] < 1.0)
        if weight.any():
            evidence = hypotheses.log_evidence(residual, variance, weight, np.zeros(1), level_variance[link])
            widths[link] = np.exp(
                (1.0 - majors) * hypotheses.posterior(_OTHER_CHANCES, evidence)[0] @ np.log(_OTHER_WIDTHS)
            )
    wider = np.log(np.maximum(leagues.width, 1.0))
    kind = Kind(
        widths=widths,
        width_error=4.0 * chance @ np.square(wider - chance @ wider),
        role_multiple=multiple,
        majors=majors,
        heed=1.0,
        level_variance=level_variance,
    )
    return Weighed(kind, leagues._replace(chance=chance), log_likelihood)


def heeded(kind: Kind, leagues: Hypotheses, heed: float, constants: Constants) -> tuple[Kind, Hypotheses]:
    """Averaged with the chance, 1 - `heed`, that they are major leaguers who say nothing of their league."""
    chance, majors = 1.0 - heed, leagues.are_majors
    majors_variance = hypotheses.MAJORS_LEVEL**2 * constants.spread.diagonal()
    kind = Kind(
        widths=kind.widths**heed,
        width_error=heed * (kind.width_error + 4.0 * chance * np.log(max(kind.widths[chain.HIT], 1.0)) ** 2),
        role_multiple=chance + heed * kind.role_multiple,
        majors=chance + heed * kind.majors,
        heed=heed,
        level_variance=chance * majors_variance + heed * kind.level_variance,
    )
    return kind, leagues._replace(chance=heed * leagues.chance + chance * majors / majors.sum())


def inliers(now: Lines, tallies: Floats, mean: Floats, variance: Floats) -> Floats:
    """The chance that each link of each player is no stray, now or pooled. Hits vouch for the rest."""
    successes, trials = np.stack([tallies, np.array([now.successes, now.trials])], axis=1)
    spread = 0.25 / np.maximum(trials, 1.0) + variance[:, None]
    residual = apart(successes, trials, mean) * (trials > 0)
    chance = hypotheses.densities(residual, spread, hypotheses.stray_density(mean.shape[1]))[1]
    # Against that of a line that is just as expected, so that a short one is not doubted for being short.
    chance /= hypotheses.densities(np.zeros(1), spread, hypotheses.stray_density(mean.shape[1]))[1]
    least = chance.min(axis=0)
    vouched: Floats = np.minimum(least, least[chain.HIT])
    return vouched
