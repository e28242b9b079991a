"""Write simulated_pitching.csv beside this script. Nobody in it is real, and it is the same each time."""

import csv
from collections import Counter
from pathlib import Path

import numpy as np
from simulate_league import KEPT, PERIODS, TEAMS, TREES

PITCHERS = 400
WHO = ("season", "month", "id", "name", "team", "age")
COUNTS = ("games", "games_started", "outs", "batters_faced", "earned_runs")
ENDINGS = ("strikeouts", "walks", "hit_by_pitch", "home_runs", "hits")

# Talent is the arcsine root of each ending's rate, among the batters whom those before it leave.
USUAL = np.array([0.47, 0.345, 0.125, 0.215, 0.575])
PER_USE = np.array([0.03, -0.025, 0.0, -0.01, -0.005])
IN_RELIEF = np.array([0.03, 0.02, 0.0, -0.005, -0.005])
PAST_HIS_PEAK = np.array([-0.01, 0.0, 0.0, 0.003, 0.002])
SPREAD = np.array([0.05, 0.032, 0.02, 0.016, 0.012])
# The bases that a hit in the park moves the runners, by its chance. The batter takes one fewer, if he can.
ADVANCE = {1: 0.38, 2: 0.37, 3: 0.25}
DOUBLE_PLAY = 0.2


def outing(random: np.random.Generator, outs_wanted: int, talent: np.ndarray) -> Counter[str]:
    """Batter by batter, with no errors, so that every run is earned."""
    line, rates = Counter(games=1), np.sin(talent) ** 2
    runners: list[int] = []
    while line["outs"] < outs_wanted and line["earned_runs"] < 7:
        line["batters_faced"] += 1
        ending = next(
            (name for name, rate in zip(ENDINGS, rates, strict=True) if random.random() < rate), "out"
        )
        line.update([ending, "hits"] if ending == "home_runs" else [ending])
        if ending in ("strikeouts", "out"):
            doubled = (
                ending == "out" and 1 in runners and line["outs"] % 3 < 2 and random.random() < DOUBLE_PLAY
            )
            line["outs"] += 1 + doubled
            runners = [base for base in runners if line["outs"] % 3 and not (doubled and base == 1)]
        elif ending in ("walks", "hit_by_pitch"):
            runners = [*runners, min({1, 2, 3, 4} - {*runners})]
        else:
            bases = 5 if ending == "home_runs" else int(random.choice([*ADVANCE], p=[*ADVANCE.values()]))
            runners = [*(base + bases for base in runners), max(bases - 1, 1)]
        line["earned_runs"] += sum(base > 3 for base in runners)
        runners = [base for base in runners if base <= 3]
    return line


def period(
    random: np.random.Generator, months: int, use: float, starts: bool, talent: np.ndarray
) -> list[int]:
    line: Counter[str] = Counter()
    for _ in range(random.binomial(months * (6 if starts else 13), use * random.uniform(0.75, 1))):
        line += outing(random, random.integers(13, 22) if starts else random.integers(2, 6), talent)
    line["games_started"] = line["games"] * starts
    return [line[name] for name in (*COUNTS, *ENDINGS)]


def simulated_rows(seed: int = 1968, count: int = PITCHERS) -> list[tuple[object, ...]]:
    random = np.random.default_rng(seed)
    rows: list[tuple[object, ...]] = []
    for number in range(1, count + 1):
        who = (f"p{number}", f"Sim {random.choice(TREES.split())} P{number}", random.choice(TEAMS.split()))
        starts, use = random.random() < 0.38, random.beta(1.3, 0.8)
        born = 2026 - round(23 + random.gamma(2.5, 2.2))
        debut, own = random.choice(list(PERIODS), p=[0.75, 0.13, 0.12]), random.normal(0, SPREAD)
        for season, months in PERIODS.items():
            age = season - born
            own = KEPT * own + np.sqrt(1 - KEPT**2) * random.normal(0, SPREAD)
            usual = USUAL + PER_USE * use + IN_RELIEF * (not starts) + PAST_HIS_PEAK * ((age - 26) / 5) ** 2
            for month in months if season >= debut else ():
                rows.append(
                    (season, month, *who, age, *period(random, 1 if month else 6, use, starts, usual + own))
                )
    return rows


if __name__ == "__main__":
    with Path(__file__).with_name("simulated_pitching.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([(*WHO, *COUNTS, *ENDINGS), *simulated_rows()])
