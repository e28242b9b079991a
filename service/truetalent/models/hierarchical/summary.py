"""A fitted league in the papers' terms: β̂ and Ĝ for the θ of the lead."""

from typing import Any

import numpy as np

from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.constants import TERM
from truetalent.models.filter.league import League
from truetalent.models.filter.lines import Lines, other_seasons
from truetalent.models.filter.talent import outsider_widths
from truetalent.models.filter.terms import term_values
from truetalent.models.filter.usage import BENCH, EVERYDAY, OUTSIDERS_ROLE, USUAL_AGE, Roles, Usage
from truetalent.models.population.hypotheses import Hypotheses
from truetalent.models.population.outsiders import both_priors
from truetalent.sides.players import NO_HISTORY, Players
from truetalent.sides.transform import observed_theta
from truetalent.stats.arrays import Floats


def coefficients(league: League, roles: Roles, players: Players) -> dict[str, float]:
    """The prior mean of a player with no history, read off at a few points between which it is linear."""
    regular = max(roles.regular[0], 1.0)
    trials = regular * np.array([0.0, OUTSIDERS_ROLE, BENCH, EVERYDAY, 1.0, EVERYDAY, EVERYDAY])
    age = np.full(len(trials), USUAL_AGE if "age" in players else np.nan)
    age[-2:] += (-1, 1)
    usage = Usage(trials, age, other_seasons(NO_HISTORY, league.chain), roles, record_trials=0.0)
    terms = term_values(usage, league.constants.axes[TERM])
    insider, as_outsider = both_priors(terms, league.to_come, league)[0][:, LEAD]
    _, bench, slope, everyday = np.diff(insider[:-2]) / np.diff(trials[:-2])
    intercept = insider[2] - slope * regular * BENCH
    unit, outsider = players.side.unit, players.side.outsider
    found = {"intercept": intercept, unit: slope, "bench": slope - bench, "everyday": everyday - slope}
    if "age" in players:
        found["age"] = (insider[-1] - insider[-2]) / 2
    if players.has_outsiders:
        found[outsider] = as_outsider[0] + league.outsider_shift[LEAD] - intercept
        found[f"{outsider}:{unit}"] = (as_outsider[1] - as_outsider[0]) / trials[1] - slope
    found |= {feature.name: feature.coefficient for feature in league.features}
    return {name: float(value) for name, value in found.items()}


def prior(league: League, leagues: Hypotheses, has_insiders: bool) -> dict[str, Any]:
    """How θ spreads about its mean before any season is counted, averaged over the league's widths."""
    tau = league.constants.spread[LEAD, LEAD] ** 0.5
    outsider_sd = float(tau * outsider_widths(league)[LEAD])
    if not has_insiders:
        return {"kind": "normal", "sd": outsider_sd}
    widths, which = np.unique(leagues.width, return_inverse=True)
    weights = np.bincount(which, leagues.chance)
    return {
        "kind": "normal_mixture",
        "sds": (tau * widths).tolist(),
        "weights": weights.tolist(),
        f"{league.chain.side.outsider}_sd": outsider_sd,
    }


def r_squared(now: Lines, mean: Floats) -> float | None:
    """The share of y's variance, weighted by trials, that the prior means explain."""
    y, weight = observed_theta(now.successes[LEAD], now.trials[LEAD]), now.trials[LEAD]
    if not weight.any() or not np.ptp(y[weight > 0]):
        return None
    spread, left = (weight @ (each - weight @ each / weight.sum()) ** 2 for each in (y, y - mean))
    return max(1 - float(left / spread), 0.0)
