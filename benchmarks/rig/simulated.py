"""Simulated batters whose talent is known, and short ways to fit them."""

from dataclasses import replace

import numpy as np

from truetalent.analysis.matching import as_known_to
from truetalent.analysis.predicting import forecast, predict
from truetalent.models.fitting import fit_population
from truetalent.models.method import When
from truetalent.models.registry import resolved
from truetalent.sides.checks import checked_players
from truetalent.sides.options import ModelOptions, PredictOptions
from truetalent.sides.players import History
from truetalent.sides.stat_table import STATS
from truetalent.sides.transform import to_average, to_theta

LEAGUES = {
    "majors": {},
    "majors, play unrelated to talent": {"slope": 0},
    "twice as wide": {"tau": 0.05, "slope": 0},
    "college": {"mean": 0.3, "tau": 0.05, "at_bats": (20, 220)},
    "softball": {"mean": 0.42, "tau": 0.09, "slope": 0.05, "at_bats": (15, 120)},
}
# Not the model's chain: walks, strikeouts per at-bat, home runs per contact, hits in play, and doubles.
_HITTER, _PITCHER = np.array([[0.29, 0.51, 0.2, 0.58, 0.5], [0.18, 0.7, 0.08, 0.5, 0.42]])[:, :, None]
_SPREAD = np.array([[0.04], [0.068], [0.048], [0.022], [0.036]])
_WITH_POWER = np.array([[0.4], [0.55], [0.85], [0.0], [0.7]])
_AAA = np.array([[0.02], [-0.06], [0.02], [0.025], [0.01]])


def fit(players, season=None, as_of=None, **options):
    return fit_population(players, resolved(ModelOptions(**options)), When(season, as_of))


def predicted(fitted, players=None, **options):
    return predict(fitted, players, PredictOptions(**options))


def forecast_of(fitted, players=None, **options):
    known = fitted.own_players if players is None else as_known_to(players, fitted.players)[0]
    return forecast(fitted, known, PredictOptions(**options))


def belief(fitted, players=None, stat="avg", **options):
    return forecast_of(fitted, players, stats=[stat], **options).posterior.beliefs[stat]


def averages(fitted, players=None):
    return predicted(fitted, players)["predicted_average"]


def steps(fitted, players=None, stat="avg"):
    return belief(fitted, players, stat, explain=True).steps


def codes(fitted):
    return [note.code for note in fitted.notes if note.code]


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


def _counts(draw, appearances, theta):
    walk, strikeout, home_run, hit, double = to_average(theta)
    walks = draw(appearances, walk)
    at_bats = appearances - walks
    strikeouts = draw(at_bats, strikeout)
    home_runs = draw(at_bats - strikeouts, home_run)
    others = draw(at_bats - strikeouts - home_runs, hit)
    counts = {"at_bats": at_bats, "hits": others + home_runs, "doubles": draw(others, double)}
    counts |= {"home_runs": home_runs, "walks": walks, "strikeouts": strikeouts}
    return {name: each * 1.0 for name, each in counts.items()}


def _tracked(random, counts, truth):
    """Expected figures, which have about half of the line's luck."""
    return {
        f"x{name}": np.nan_to_num(0.5 * (STATS[name].of(counts) + truth[name]), nan=0.3).clip(0.01, 0.9)
        + random.normal(0, 0.003, len(truth[name]))
        for name in ("avg", "woba")
    }


def full_league(random, count=400, depth=3, *, minors=False, statcast=False, pitchers=0.2):
    """Whole lines with history, and each stat's true values. A fifth are rookies, who may come from AAA."""
    pitcher = random.random(count) < pitchers
    power, own = random.normal(size=count), random.normal(size=(5, count))
    theta = np.where(pitcher, _PITCHER, _HITTER) + _SPREAD * (
        _WITH_POWER * power + np.sqrt(1 - _WITH_POWER**2) * own
    )
    expected = _counts(np.multiply, np.ones(count), theta)
    truth = {name: stat.of(expected) for name, stat in STATS.items()}
    appearances, rookie = random.integers(2, np.where(pitcher, 38, 360)), random.random(count) < 0.2

    def season(appearances, theta):
        counts = _counts(random.binomial, appearances, theta)
        tracked = _tracked(random, counts, truth)
        return counts | ({"xba": tracked["xavg"], "xwoba": tracked["xwoba"]} if statcast else {})

    now, history = season(appearances, theta), History(np.empty(0, np.int64), {})
    farmed = np.where(pitcher, 2 * appearances, 450)
    for ago in range(1, depth + 1):
        line = season(np.where(rookie, farmed, 2 * appearances), theta + _AAA * rookie)
        line |= {"seasons_ago": np.full(count, float(ago))} | ({"level": rookie * 1.0} if minors else {})
        history = history.joined(History(np.arange(count), line).entries(~rookie | minors))
    columns = {"id": [f"sim{number}" for number in range(count)], "pitcher": pitcher * 1, "history": history}
    return checked_players(columns | now), truth


def projections(random, truth, names, known=0.7):
    """What a system that knows this share of talent's variance would project."""
    noise = random.normal(size=len(truth["avg"])) * np.sqrt(1 / known - 1)
    return {
        name: truth[name].mean() + known * (truth[name] - truth[name].mean() + noise * truth[name].std())
        for name in names
    }


def without(players, *names):
    """The players with these fields not given, this season or earlier."""
    earlier = {name: column for name, column in players.history.numbers.items() if name not in names}
    return replace(players.without(*names), history=replace(players.history, numbers=earlier))


def hits_alone(players):
    return without(players, "strikeouts", "home_runs", "doubles", "walks")


def squared_error(fitted, theta):
    return np.sum((belief(fitted).theta - theta) ** 2)


def stat_error(fitted, truth, stat="avg", who=slice(None)):
    return np.sum((predicted(fitted, stats=[stat])["stats"][stat]["predicted"] - truth[stat])[who] ** 2)


def talent_coverage(fits, thetas):
    """The share of true talents within the 90% interval."""
    pairs = zip(map(belief, fits), thetas, strict=True)
    return np.mean([abs(each.theta - theta) < 1.645 * each.sd for each, theta in pairs])
