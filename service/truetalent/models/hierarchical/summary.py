"""A fitted league in the papers' terms: β̂ and Ĝ for the θ of hits."""

from typing import Any

import numpy as np

from truetalent.models.hierarchical import careers, chain, talent, terms
from truetalent.models.hierarchical.hypotheses import Hypotheses
from truetalent.models.hierarchical.league import League
from truetalent.sides.players import Players
from truetalent.sides.transform import observed_theta
from truetalent.stats.arrays import Floats


def coefficients(league: League, players: Players) -> dict[str, float]:
    """The prior mean of a player with no history, read off at a few points between which it is linear."""
    regular = max(league.roles.regular[0], 1.0)
    roles = np.array([0.0, terms.PITCHING_ROLE, terms.BENCH, terms.EVERYDAY, 1.0])

    def means(age: float) -> Floats:
        points = terms.terms_of(regular * roles, np.full(len(roles), age), {}, league.roles)
        both = careers.both_priors(points, league.levels.to_come, league.kind, league.constants)[0]
        return both[:, chain.HIT]

    hitter, pitcher = means(terms.USUAL_AGE if "age" in players else np.nan)
    _, bench, slope, everyday = np.diff(hitter) / np.diff(regular * roles)
    intercept = hitter[2] - slope * regular * terms.BENCH
    found = {"intercept": intercept, "at_bats": slope, "bench": slope - bench, "everyday": everyday - slope}
    if "age" in players:
        found["age"] = (means(terms.USUAL_AGE + 1) - means(terms.USUAL_AGE - 1))[0, 3] / 2
    if league.has_fitted[1]:
        found["pitcher"] = pitcher[0] + league.pitchers.shift[chain.HIT] - intercept
        found["pitcher:at_bats"] = (pitcher[1] - pitcher[0]) / (regular * terms.PITCHING_ROLE) - slope
    found |= {feature.name: feature.coefficient for feature in league.features}
    return {name: float(value) for name, value in found.items()}


def prior(league: League, leagues: Hypotheses) -> dict[str, Any]:
    """How θ spreads about its mean before any season is counted, averaged over the league's widths."""
    tau = league.constants.spread[chain.HIT, chain.HIT] ** 0.5
    pitcher_sd = float(tau * talent.pitcher_widths(league.kind, league.constants)[chain.HIT])
    if not league.has_fitted[0]:
        return {"kind": "normal", "sd": pitcher_sd}
    widths, which = np.unique(leagues.width, return_inverse=True)
    weights = np.bincount(which, leagues.chance)
    return {
        "kind": "normal_mixture",
        "sds": (tau * widths).tolist(),
        "weights": weights.tolist(),
        "pitcher_sd": pitcher_sd,
    }


def r_squared(players: Players, mean: Floats) -> float | None:
    """The share of y's variance, weighted by at-bats, that the prior means explain."""
    y, weight = observed_theta(players.hits, players.at_bats), players.at_bats
    if not weight.any() or not np.ptp(y[weight > 0]):
        return None
    spread, left = (weight @ (each - weight @ each / weight.sum()) ** 2 for each in (y, y - mean))
    return max(1 - float(left / spread), 0.0)
