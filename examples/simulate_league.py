"""Write simulated_league.csv beside this script. Nobody in it is real, and every run gives the same file."""

import csv
from pathlib import Path

import numpy as np

TREES = (
    "Alder Ash Aspen Beech Birch Cedar Cherry Cypress Elm Fir Hazel Hemlock Hickory Holly Juniper "
    "Larch Laurel Linden Maple Oak Olive Pine Poplar Rowan Spruce"
)
TEAMS = (
    "Badgers Bison Cranes Elks Falcons Foxes Hares Herons Larks Lynx "
    "Martens Moles Moose Otters Owls Ravens Seals Storks Swifts Wrens"
)
POSITIONS = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH")
PLAYERS = 600
# An old season as one line, last season by month, and this one through June.
PERIODS = {2024: [None], 2025: [4, 5, 6, 7, 8, 9], 2026: [4, 5, 6]}
WHO = ("season", "month", "id", "name", "team", "position", "age", "pitcher")
COUNTS = ("at_bats", "hits", "doubles", "triples", "home_runs", "walks", "hit_by_pitch", "strikeouts")

# Talent is the arcsine root of five rates: walks per plate appearance, strikeouts per at-bat, home runs per
# contact, hits per ball in play, and extra bases per such hit.
HITTER, PITCHER = np.array([0.28, 0.52, 0.19, 0.57, 0.51]), np.array([0.17, 0.72, 0.07, 0.49, 0.42])
PER_ROLE = np.array([0.02, -0.04, 0.025, 0.01, 0.005])
PAST_HIS_PEAK = np.array([-0.006, 0.01, -0.012, -0.008, -0.006])
SPREAD = np.array([0.04, 0.065, 0.045, 0.022, 0.035])
# How far each goes with power.
WITH_POWER = np.array([0.4, 0.55, 0.85, 0.0, 0.7])
KEPT = 0.95


def deviation(random: np.random.Generator) -> np.ndarray:
    return SPREAD * (WITH_POWER * random.normal() + np.sqrt(1 - WITH_POWER**2) * random.normal(size=5))


def line(random: np.random.Generator, appearances: int, talent: np.ndarray) -> tuple[int, ...]:
    walk, strikeout, home_run, hit, extra_bases = np.sin(talent) ** 2
    walks = random.binomial(appearances, walk)
    hit_by_pitch = random.binomial(appearances - walks, 0.011)
    at_bats = appearances - walks - hit_by_pitch
    strikeouts = random.binomial(at_bats, strikeout)
    home_runs = random.binomial(at_bats - strikeouts, home_run)
    other_hits = random.binomial(at_bats - strikeouts - home_runs, hit)
    longer = random.binomial(other_hits, extra_bases)
    triples = random.binomial(longer, 0.09)
    hits = other_hits + home_runs
    return at_bats, hits, longer - triples, triples, home_runs, walks, hit_by_pitch, strikeouts


def simulated_rows(seed: int = 1971) -> list[tuple[object, ...]]:
    random = np.random.default_rng(seed)
    rows: list[tuple[object, ...]] = []
    for number in range(1, PLAYERS + 1):
        pitcher = number > 2 and random.random() < 0.15
        position = "P" if pitcher else random.choice(POSITIONS)
        who = (f"s{number}", f"Sim {random.choice(TREES.split())} {number}", random.choice(TEAMS.split()))
        role = 0.08 if pitcher else random.beta(0.9, 0.9)
        born = 2026 - round(23 + random.gamma(2.5, 2.2))
        debut, own = random.choice(list(PERIODS), p=[0.75, 0.13, 0.12]), deviation(random)
        for season, months in PERIODS.items():
            age = season - born
            own = KEPT * own + np.sqrt(1 - KEPT**2) * deviation(random)
            usual = PITCHER if pitcher else HITTER + PER_ROLE * role + PAST_HIS_PEAK * ((age - 27) / 5) ** 2
            for month in months if season >= debut else ():
                appearances = random.binomial(115 if month else 690, role * random.uniform(0.7, 1))
                counts = line(random, appearances, usual + own)
                rows.append((season, month, *who, position, age, int(pitcher), *counts))
    return rows


if __name__ == "__main__":
    with Path(__file__).with_name("simulated_league.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([(*WHO, *COUNTS), *simulated_rows()])
