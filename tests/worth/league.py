"""A simulated major league, with playing time that differs as it does in a real one."""

from functools import cache

import numpy as np

import truetalent
from benchmarks.rig.whole_lines import line

CLUBS = ("NYY", "BOS", "SEA", "COL", "LAD", "ATL")
POSITIONS = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH", "C", "SS", "LF", "1B")
# Plate appearances for each of a club's games, by place on its roster.
PACES = (3.0, 4.3, 4.1, 3.9, 4.2, 3.6, 3.9, 3.7, 3.3, 1.2, 1.1, 0.9, 0.5)
_USUAL = np.array([0.455, 0.225, 0.14, 0.043, 0.004, 0.031, 0.088, 0.012])
# Strikeouts, walks, hits in the park, home runs and other outs.
_ALLOWED = np.array([0.22, 0.09, 0.19, 0.03, 0.47])
_BEST_ALLOW = np.array([0.28, 0.065, 0.17, 0.025, 0.46])
# Batters faced in a start, and a reliever's share of his club's games.
_IN_A_START, _IN_RELIEF = (26, 25, 23, 22, 20), (0.42, 0.42, 0.42, 0.42, 0.42, 0.4, 0.4, 0.2)


def _season(random, rates, pace, games):
    trials = round(pace * games)
    counts = line(random, rates / rates.sum(), trials)
    runs, batted_in, steals, caught = random.poisson(np.array([0.12, 0.115, 0.015, 0.004]) * trials).tolist()
    played = min(games, round(trials / (2.6 + 0.4 * pace)))
    more = {"runs": runs, "runs_batted_in": batted_in, "stolen_bases": steals, "caught_stealing": caught}
    return counts | more | {"games": played}


def league(games=81, seed=0):
    """Six clubs after so many games. `p1` is a regular, and `p12` the last man on the bench."""
    random, players = np.random.default_rng(seed), []
    for number, rates in enumerate(random.dirichlet(400 * _USUAL, len(CLUBS) * len(PACES))):
        club, place = divmod(number, len(PACES))
        player = {"id": f"p{number}", "name": f"Sim Hitter {number}", "age": 23 + number % 13}
        player |= {"team": CLUBS[club], "position": POSITIONS[place]}
        player["history"] = [_season(random, rates, PACES[place], 162) | {"seasons_ago": 1}]
        players.append(player | _season(random, rates, PACES[place], games))
    return players


def _pitched(random, rates, place, games):
    """Five starters take turns, and eight relievers share the other innings, the closer most."""
    appeared = len(range(place, games, 5)) if place < 5 else round(games * _IN_RELIEF[place - 5])
    faced = round(appeared * (_IN_A_START[place] if place < 5 else 4.6))
    struck, walked, hit, home_runs, _ = random.multinomial(faced, rates).tolist()
    line = {"games": appeared, "games_started": appeared * (place < 5), "saves": appeared // 2 * (place == 5)}
    line |= {"batters_faced": faced, "strikeouts": struck, "walks": walked, "home_runs": home_runs}
    line |= {"hits": hit + home_runs, "outs": round(faced - 0.96 * (walked + hit + home_runs))}
    return line | {"earned_runs": home_runs + int(random.binomial(walked + hit, 0.29))}


def staffs(games=81, seed=0):
    """The same clubs' pitchers. `a0` is an ace, `a5` a closer, and `a12` the last man in the bullpen."""
    random, players = np.random.default_rng(seed), []
    for number, rates in enumerate(np.random.default_rng(0).dirichlet(500 * _ALLOWED, len(CLUBS) * 13)):
        club, place = divmod(number, 13)
        rates = _BEST_ALLOW if number in (0, 5) else rates
        player = {
            "id": f"a{number}",
            "name": f"Sim Arm {number}",
            "age": 27 + number % 7,
            "team": CLUBS[club],
        }
        player["history"] = [_pitched(random, rates, place, 162) | {"seasons_ago": 1}]
        players.append(player | _pitched(random, rates, place, games))
    return players


@cache
def in_summer():
    return truetalent.fit(league(), as_of="2025-06-26")


@cache
def finished():
    return truetalent.fit(league(162), season=2025)


def lines(fit, *stats, players=None, **options):
    """Each stat's columns."""
    return fit.predict(players, stats=list(stats), **options).columns["stats"]
