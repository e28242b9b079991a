"""Simulated batters whose talent is known, and short ways to fit them."""

from dataclasses import replace

import numpy as np

from truetalent.batting.checks import checked_players
from truetalent.batting.options import ModelOptions
from truetalent.batting.players import History
from truetalent.batting.transform import to_average, to_theta
from truetalent.models.fitting import fit_population
from truetalent.models.registry import resolved

LEAGUES = {
    "majors": {},
    "majors, play unrelated to talent": {"slope": 0},
    "twice as wide": {"tau": 0.05, "slope": 0},
    "college": {"mean": 0.3, "tau": 0.05, "at_bats": (20, 220)},
    "softball": {"mean": 0.42, "tau": 0.09, "slope": 0.05, "at_bats": (15, 120)},
}


def fit(players, **options):
    return fit_population(players, resolved(ModelOptions(**options)))


def averages(fitted, players=None):
    return to_average((fitted.own_estimate if players is None else fitted.rule(players)).theta)


def lines(*pairs, **columns):
    return checked_players({"hits": [h for h, _ in pairs], "at_bats": [n for _, n in pairs], **columns})


def hitters(random, count, mean=0.26, tau=0.025, slope=0.03, at_bats=(20, 350)):
    """Columns of hits and at-bats, and each player's true θ."""
    tries = random.integers(*at_bats, count)
    role = tries * tries.sum() / (tries @ tries)
    theta = to_theta(mean) + slope * (role - role.mean()) + random.normal(0, tau, count)
    return {"hits": random.binomial(tries, to_average(theta)), "at_bats": tries}, theta


def repeated(count, times, **league):
    """That many populations of `hitters`, and their true θs."""
    random = np.random.default_rng(count)
    drawn = [hitters(random, count, **league) for _ in range(times)]
    return [checked_players(columns) for columns, _ in drawn], [theta for _, theta in drawn]


def full_league(random, count=400, depth=3):
    """Players with pitchers, history, strikeouts, home runs and a projection, and their true θ."""
    pitcher = random.random(count) < 0.2
    spread = np.where(pitcher, 2.4, 1)
    k, h, b = (
        to_average(np.where(pitcher, theirs, usual) + spread * random.normal(0, tau, count))[:, None]
        for usual, theirs, tau in ((0.46, 0.66, 0.058), (0.18, 0.07, 0.035), (0.58, 0.5, 0.022))
    )
    at_bats = random.integers(1, np.where(pitcher, 35, 330))[:, None] * np.array([1] + [2] * depth)
    strikeouts = random.binomial(at_bats, k)
    home_runs = random.binomial(at_bats - strikeouts, np.minimum(h / (1 - k), 1))
    hits = home_runs + random.binomial(at_bats - strikeouts - home_runs, b)
    counts = {"hits": hits, "at_bats": at_bats, "strikeouts": strikeouts, "home_runs": home_runs}
    # A fifth are rookies.
    player, ago = np.nonzero(np.repeat(random.random((count, 1)) > 0.2, depth, axis=1))
    talent = (h + (1 - k - h) * b)[:, 0]
    columns = {name: values[:, 0] for name, values in counts.items()} | {
        "id": [f"sim{number}" for number in range(count)],
        "pitcher": pitcher.astype(int),
        "history": History(
            player, ago + 1.0, *(each[player, ago + 1].astype(float) for each in counts.values())
        ),
        "features": {"projection": talent + random.normal(0, 0.02, count)},
    }
    return checked_players(columns), to_theta(talent)


def without(players, *names):
    """The players with these counts, this season's and earlier, or their `pitcher` flags, not given."""
    earlier = {name: np.full(len(players.history), np.nan) for name in names if name != "pitcher"}
    now = {name: np.full(len(players), np.nan) for name in names}
    return replace(players, history=replace(players.history, **earlier), **now)


def squared_error(fitted, theta):
    return np.sum((fitted.own_estimate.theta - theta) ** 2)


def talent_coverage(fits, thetas):
    """The share of true talents within the 90% interval."""
    estimates = (fitted.own_estimate for fitted in fits)
    return np.mean(
        [abs(each.theta - theta) < 1.645 * each.sd for each, theta in zip(estimates, thetas, strict=True)]
    )
