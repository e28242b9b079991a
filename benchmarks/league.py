"""A simulated major league with all that the default model reads. Nobody in it is real."""

import numpy as np

from benchmarks.rig.leagues import records_of
from examples.simulate_league import (
    COUNTS,
    HITTER,
    KEPT,
    PAST_HIS_PEAK,
    PER_ROLE,
    POSITIONS,
    SPREAD,
    TEAMS,
    TREES,
    WITH_POWER,
    line,
)
from truetalent.models.population.parks import known_parks
from truetalent.sides.batting import BATTING
from truetalent.sides.stat_table import STATS

PLAYERS = 670
THREE_STATS = ["obp", "slg", "woba"]
WORTH = ["pa", "hr", "r", "rbi", "sb", "war"]
CLUBS = list(known_parks(BATTING, None)["homes"])
_PER_AT_BAT = {"games": 0.3, "runs": 0.13, "runs_batted_in": 0.125, "stolen_bases": 0.02}
_PER_AT_BAT |= {"caught_stealing": 0.005}
# Each figure's usual value, and the sd of its log.
FIGURES = {
    "exit_velocity": (88.5, 0.025),
    "barrel_rate": (0.07, 0.35),
    "hard_hit_rate": (0.38, 0.13),
    "launch_angle": (12.5, 0.25),
    "whiff_rate": (0.25, 0.18),
    "sprint_speed": (27.0, 0.04),
}
# What a level below the majors adds to talent.
EASIER = np.array([0.02, -0.03, 0.015, 0.025, 0.01])[:, None]


def simulated(count=PLAYERS, seed=0, *, seasons=5, played=0.5):
    """Columns: who they are, their lines with `played` of the season gone, the rest of it, and their others.

    Each of the others is a season at one level, with `player` to say whose each line is.
    """
    random = np.random.default_rng(seed)
    role, age = random.beta(0.8, 0.9, count), np.rint(22 + random.gamma(3, 2.1, count)).astype(int)
    years_up = age - random.integers(21, 27, count).clip(max=age)
    own, others = _deviations(random, count), []
    for ago in range(seasons, -1, -1):
        own = KEPT * own + np.sqrt(1 - KEPT**2) * _deviations(random, count)
        usual = HITTER + np.outer(role, PER_ROLE) + np.outer(((age - ago - 27) / 5) ** 2, PAST_HIS_PEAK)
        talent = (usual.T + own).clip(0.03)
        days = 690 * (1 if ago else played) * random.uniform(0.6, 1, count)
        up = np.where(ago <= years_up, role, 0)
        below = np.where((up < 0.4) & (ago <= years_up + 2), 0.8 - up, 0)
        level = np.where(ago <= years_up + 1, "AAA", "AA")
        minors = _lines(random, days * below, talent + EASIER) | {"level": level}
        majors = _tracked(random, days * up, talent)
        for lines in (minors, majors) if ago else (minors,):
            had = np.flatnonzero(lines["at_bats"])
            others.append(
                {"player": had, "seasons_ago": np.full(len(had), ago)}
                | {name: column[had] for name, column in lines.items()}
            )
    who = {
        "id": np.char.add("sim", np.arange(count).astype(str)),
        "name": np.array([f"Sim {tree} {at}" for at, tree in enumerate(random.choice(TREES.split(), count))]),
        "team": random.choice(TEAMS.split(), count),
        "position": random.choice(POSITIONS, count),
        "age": age,
    }
    return who, majors, _lines(random, 620 * (1 - played) * role, talent), others[::-1]


def records(count=PLAYERS, seed=0, *, later=False, **options):
    who, now, rest, others = simulated(count, seed, **options)
    players = _records(who | now | {f"later_{name}": column for name, column in rest.items() if later})
    for player in players:
        player["history"] = []
    for season in others:
        for entry in _records(season):
            players[entry.pop("player")]["history"].append(entry)
    return players


def in_the_majors(count=PLAYERS, seed=0):
    """`records`, with the majors' clubs and so their parks, and with batted balls, runs and steals."""
    random, players = np.random.default_rng(seed), records(count, seed)
    for player in players:
        player |= {"team": str(random.choice(CLUBS)), "bats": str(random.choice(list("LRRS")))}
        own = random.normal(size=len(FIGURES))
        for season in player, *player["history"]:
            runs = random.poisson(season["at_bats"] * np.array(list(_PER_AT_BAT.values())))
            season |= dict(zip(_PER_AT_BAT, runs.tolist(), strict=True))
            if "level" not in season:
                season["team"] = player["team"] if random.random() < 0.7 else str(random.choice(CLUBS))
                seen = own + random.normal(0, 0.4, len(own))
                for (name, (usual, sd)), z in zip(FIGURES.items(), seen.tolist(), strict=True):
                    season[name] = round(usual * float(np.exp(sd * z)), 3)
    return players


def a_week_later(players, seed=0):
    """Each one's id and counts after some more games."""
    random = np.random.default_rng(seed)
    week = _lines(random, random.uniform(0, 28, len(players)), HITTER[:, None])
    return [
        {"id": player["id"]} | {name: player[name] + more[name] for name in COUNTS}
        for player, more in zip(players, _records(week), strict=True)
    ]


def columns_of(players):
    return {name: [player[name] for player in players] for name in players[0]}


def _deviations(random, count):
    shared = WITH_POWER * random.normal(size=(count, 1))
    return (SPREAD * (shared + np.sqrt(1 - WITH_POWER**2) * random.normal(size=(count, 5)))).T


def _lines(random, appearances, talent):
    return dict(zip(COUNTS, line(random, np.rint(appearances).astype(int), talent), strict=True))


def _tracked(random, appearances, talent):
    """Statcast's figures are his line's, with half of its luck taken out."""
    lines, typical = (_lines(random, each, talent) for each in (appearances, np.full(len(appearances), 1e6)))
    for field, name in ("xba", "avg"), ("xwoba", "woba"):
        true, seen = STATS[name].of(typical), STATS[name].of(lines)
        lines[field] = ((true + np.where(np.isnan(seen), true, seen)) / 2).round(3)
    return lines


def _records(columns):
    return records_of({name: column.tolist() for name, column in columns.items()})
