"""Whether a list is of major leaguers who were picked for their results.

Such a list is cut off sharply on one side and narrower than luck allows, which no league is. A posterior
under the right prior is immune to that; the fault would be in learning the league from it.
"""

import numpy as np

from truetalent.models.hierarchical import chain, hypotheses
from truetalent.sides.players import Players
from truetalent.sides.stat_table import STATS
from truetalent.sides.transform import logistic, to_theta
from truetalent.stats.arrays import Bools, Floats

# About how many hitters the majors have to pick from.
MAJOR_LEAGUERS = 500
# The lists that people make: by which stat, and of the best (1) or the worst (-1).
_LISTS = {"avg": (1, -1), "ops": (1, -1), "slg": (1,), "obp": (1,), "hr_rate": (1,)}
# Lines well under these at-bats are more often an amateur club's than April's leaders.
_PRIOR_ODDS, _LISTED_AT_BATS = 0.01, 70.0
# The league's level, at three points of a normal's quadrature.
_LEVELS, _LEVEL_WEIGHTS = np.array([-1.732, 0.0, 1.732]), np.array([1, 4, 1]) / 6


def chance_picked(
    players: Players,
    hitter: Bools,
    usual: Floats,
    spread: Floats,
    book: chain.Scorebook,
) -> float:
    """`usual` is each player's θ as a major leaguer."""
    stats = tuple(name for name in _LISTS if all(count in players for count in STATS[name].needs))
    expected = chain.valued(usual, stats, book)
    talent = chain.variance_along(expected.gradient, spread[:, :, None])
    log_odds = [-np.inf]
    for row, name in enumerate(stats):
        stat = STATS[name]
        observed = stat.of(players)
        has = ~np.isnan(observed) & hitter
        if not has.any():
            continue
        theta, mean = to_theta(observed[has] / stat.ceiling), expected.theta[row, has]
        luck = 0.25 * expected.luck[row, has] / stat.trials(players)[has]
        tau_squared = float(talent[row, has].mean())
        # A list that reaches down to none at all was cut off by nature.
        cut = [
            _cut_evidence(side * theta, side * mean, luck + tau_squared, tau_squared)
            for side in _LISTS[name]
            if side < 0 or theta.min()
        ]
        whole = _league_evidence(theta - mean, luck, tau_squared)
        prior = _PRIOR_ODDS / (1.0 + (_LISTED_AT_BATS / (1.0 + players.at_bats[has].mean())) ** 8)
        log_odds += [np.log(prior) + each - whole for each in cut]
    return float(logistic(np.logaddexp.reduce(log_odds)))


def _league_evidence(residual: Floats, luck: Floats, tau_squared: float) -> float:
    leagues, weight = hypotheses.leagues(1.0, 1.0), np.ones(len(residual))
    centre = hypotheses.robust_centre(residual, luck + tau_squared, weight)
    variance = luck + tau_squared * np.square(leagues.width)[:, None]
    evidence = hypotheses.log_evidence(
        residual - centre, variance, weight, -centre, tau_squared * leagues.level_sd**2
    )
    # Lines that are all but the same were typed, and not picked.
    typed = hypotheses.log_evidence(residual - centre, 1e-3 * variance[:1], weight, -centre, np.array([0.01]))
    return hypotheses.posterior(np.append(leagues.chance, 1e-5), np.append(evidence, typed))[1]


def _cut_evidence(theta: Floats, mean: Floats, variance: Floats, tau_squared: float) -> float:
    """The likelihood if only those above some mark were sent.

    The log of the share who pass it is uniform, as long as the majors have that many. The likelihood falls
    off below the lowest player exponentially, so the mark is integrated out in closed form.
    """
    count = len(theta)
    mean = mean + (hypotheses.MAJORS_LEVEL * tau_squared**0.5 * _LEVELS)[:, None]
    density, _ = hypotheses.densities(theta - mean, variance, 1e-300)
    log_passing = _log_tail((theta.min() - mean) / np.sqrt(variance))
    log_share = np.logaddexp.reduce(log_passing, axis=1) - np.log(count)
    too_rare = np.maximum(np.log(count / MAJOR_LEAGUERS) - log_share, 0.0)
    too_common = np.maximum(log_share - np.log(0.5), 0.0)
    prior = -np.log(count * 3.0) - (count + 3.0) * too_rare - 30.0 * np.square(too_common)
    return float(
        np.logaddexp.reduce((np.log(density) - log_passing).sum(axis=1) + prior + np.log(_LEVEL_WEIGHTS))
    )


def _log_tail(z: Floats) -> Floats:
    """log P(Z > z), by Börjesson and Sundberg's formula: importing scipy would take longer than the fit."""
    far = -0.5 * z * z - np.log(np.sqrt(2.0 * np.pi) * (0.661 * abs(z) + 0.339 * np.sqrt(z * z + 5.51)))
    tail: Floats = np.where(z > 0, far, np.log1p(-np.exp(far)))
    return tail
