"""A simulated league with clubs and positions, as records and as the files that a front office holds."""

import csv
import io

import numpy as np

from benchmarks.rig.whole_lines import line, whole_lines

TEAMS = ("ELM", "FIR", "OAK")
# As Baseball-Reference writes them; the first three are shortstops.
POSITIONS = ("*6/H", "64", "5/6", "*2", "*3D", "*8/79", "9/H")
NAMES = ("Tyler O'Neill", "AJ Pollock", "Mike Trout", "Derrek Lee", "José Encarnacion-Strand", "Will Smith")
LAST_WEEK, THIS_WEEK = "2026-07-20", "2026-07-27"
_HOT, _COLD = [0.36, 0.14, 0.2, 0.08, 0.01, 0.08, 0.12, 0.01], [0.53, 0.3, 0.09, 0.02, 0, 0.01, 0.05, 0]


def last_week():
    players = whole_lines(60, seed=3)
    for number, player in enumerate(players):
        player |= {"team": TEAMS[number % 3], "position": POSITIONS[number % 7]}
    for player, name in zip(players, (*NAMES, NAMES[-1]), strict=False):
        player["name"] = name
    return players


def this_week():
    random = np.random.default_rng(4)
    weeks = (line(random, _HOT if number % 2 else _COLD, 30) for number in range(60))
    return [
        player | {count: player[count] + more for count, more in week.items()}
        for player, week in zip(last_week(), weeks, strict=True)
    ]


def three_files(players):
    """This season's lines and the two seasons' before, by name of file."""
    files = {"2026.csv": [{name: each for name, each in p.items() if name != "history"} for p in players]}
    for ago in (1, 2):
        seasons = [{"id": p["id"], "name": p["name"], **p["history"][ago - 1]} for p in players]
        files[f"{2026 - ago}.csv"] = [
            {n: v for n, v in each.items() if n != "seasons_ago"} for each in seasons
        ]
    return {name: as_csv(rows) for name, rows in files.items()}


def as_csv(players):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(players[0]))
    writer.writeheader()
    writer.writerows(players)
    return text.getvalue().encode()


def wins_text(wins):
    return f"{wins:z.1f}".replace("-", "−")
