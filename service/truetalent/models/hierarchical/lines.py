"""The Bayesian line of a rate in role, averaged over hypotheses about the league."""

from dataclasses import dataclass

import numpy as np

from truetalent.batting.transform import to_theta
from truetalent.models.hierarchical.constants import Chosen, Rate
from truetalent.models.hierarchical.league import Line
from truetalent.stats.arrays import Floats

_WIDER_POINTS = 20


@dataclass(frozen=True)
class Hypotheses:
    """Priors for a line, one in each position of the arrays."""

    chance: Floats
    spread: Floats
    tau: Floats
    level: float
    level_variance: Floats
    slope: Floats
    slope_variance: Floats


@dataclass(frozen=True)
class LineFit:
    line: Line
    spreads: Floats
    weights: Floats
    log_likelihood: float


def league_hypotheses(rate: Rate, chosen: Chosen) -> Hypotheses:
    """Hitters all but alike, like the majors', or wider. A level unlike the majors' speaks for wider.

    Nothing stands between the first two: playing time follows luck, so that a real season looks about 0.7
    times as wide as it turns out to be, and believing it costs accuracy.
    """
    wider = chosen.widest ** ((np.arange(_WIDER_POINTS) + 0.5) / _WIDER_POINTS)
    spread = np.array([chosen.flat_spread, 1.0, *wider])
    usual_chance = 1 - chosen.flat_chance - chosen.wider_chance
    chance = np.array([chosen.flat_chance, usual_chance, *(chosen.wider_chance / wider / np.sum(1 / wider))])
    level_sd = np.where(spread == 1, chosen.level_sd, chosen.other_level_sd * np.maximum(spread, 1))
    return _hitters(rate, chosen, chance, spread, level_sd)


def known_spread(rate: Rate, chosen: Chosen, spread: float) -> Hypotheses:
    level_sd = np.array([chosen.other_level_sd * max(spread, 1)])
    return _hitters(rate, chosen, np.ones(1), np.array([spread]), level_sd)


def _hitters(rate: Rate, chosen: Chosen, chance: Floats, spread: Floats, level_sd: Floats) -> Hypotheses:
    level = float(to_theta(np.array(rate.level)))
    # Where players hardly differ, neither do regulars from the bench.
    slope = rate.slope * np.minimum(spread, 1)
    return Hypotheses(
        chance, spread, spread * rate.tau, level, level_sd**2, slope, (spread * chosen.slope_sd) ** 2
    )


def pitcher_hypotheses(rate: Rate, chosen: Chosen, spread: float, hitters: Line, two_way: bool) -> Hypotheses:
    both = np.ones(2)
    return Hypotheses(
        chance=np.array([1 - chosen.odd_gap_chance, chosen.odd_gap_chance]),
        spread=both * spread,
        tau=both * spread * rate.tau,
        level=hitters.level if two_way else max(hitters.level + rate.pitcher_gap, hitters.level / 4),
        level_variance=hitters.level_variance + np.array([chosen.gap_sd, chosen.odd_gap_sd]) ** 2,
        slope=both * rate.slope,
        slope_variance=both * chosen.slope_sd**2,
    )


def _linearised(rates: Floats, weights: Floats, level: float) -> Floats:
    """Rates on the scale of θ, by its tangent at their mean. Unlike y, that is unbiased at one at-bat."""
    # One at-bat, which weighs 4, at the prior's level keeps the tangent finite where nobody has a hit.
    mean = (weights @ rates + 4 * np.clip(np.sin(level) ** 2, 0.01, 0.99)) / (weights.sum() + 4)
    theta: Floats = to_theta(mean) + (rates - mean) / (2 * np.sqrt(mean * (1 - mean)))
    return theta


def fit_line(count: Floats, at_bats: Floats, role: Floats, share: Floats, prior: Hypotheses) -> LineFit:
    """x ~ N(level + slope·(role - centre), 1/(4·at_bats) + τ²). A player counts `share` of a whole one."""
    variance = 0.25 / at_bats
    typical = share / (variance + prior.tau[prior.chance.argmax()] ** 2)
    centre = typical @ role / typical.sum() if typical.any() else 1.0
    x, r = _linearised(count / at_bats, typical, prior.level) - prior.level, role - centre
    precision = 1 / (variance + prior.tau[:, None] ** 2)
    w, wr, wrr, wx, wrx, wxx = (share * np.array([r**0, r, r * r, x, r * x, x * x])) @ precision.T

    # The normal equations of each hypothesis, with the prior added, solved as 2 × 2.
    w, wrr = w + 1 / prior.level_variance, wrr + 1 / prior.slope_variance
    wrx, wxx = wrx + prior.slope / prior.slope_variance, wxx + prior.slope**2 / prior.slope_variance
    determinant = w * wrr - wr**2
    level, slope = (wrr * wx - wr * wrx) / determinant, (w * wrx - wr * wx) / determinant
    log_joint = np.log(prior.chance) + 0.5 * (
        np.log(precision / (2 * np.pi)) @ share
        - np.log(determinant * prior.level_variance * prior.slope_variance)
        - (wxx - level * wx - slope * wrx)
    )

    log_likelihood = np.logaddexp.reduce(log_joint)
    weights = np.exp(log_joint - log_joint.max())
    weights /= weights.sum()
    line = Line(
        centre=centre,
        level=prior.level + weights @ level,
        slope=weights @ slope,
        level_variance=weights @ (wrr / determinant + (level - weights @ level) ** 2),
        slope_variance=weights @ (w / determinant + (slope - weights @ slope) ** 2),
    )
    return LineFit(line, prior.spread, weights, float(log_likelihood))
