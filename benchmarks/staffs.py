"""The pitchers of a simulated major league. Nobody among them is real."""

import numpy as np

from benchmarks.league import CLUBS

PITCHERS = 850
THREE_STATS = ["era", "fip", "k_rate"]
_ENDS = ("strikeouts", "walks", "hit_by_pitch", "home_runs", "hits")
# Those, with hits less home runs, and then outs in play.
_USUAL = np.array([0.22, 0.083, 0.011, 0.031, 0.19, 0.465])


def records(count=PITCHERS, seed=0, *, seasons=4):
    """Half a season each, with his club and role, and up to so many earlier seasons, some in the minors."""
    random, pitchers = np.random.default_rng(seed), []
    for number, rates in enumerate(random.dirichlet(150 * _USUAL, count)):
        starts, use, age = random.random() < 0.35, random.beta(0.9, 0.9), round(22 + random.gamma(3, 2.1))
        club, years_up = str(random.choice(CLUBS)), age - random.integers(21, 27)
        who = {"id": f"arm{number}", "name": f"Sim Pitcher {number}", "age": age, "team": club}
        who["throws"] = "L" if random.random() < 0.28 else "R"
        who["history"] = [
            _line(random, rates, starts, use)
            | {"seasons_ago": ago}
            | ({"team": club} if ago <= years_up else {"level": "AAA"})
            for ago in range(1, min(seasons, years_up + 2) + 1)
        ]
        pitchers.append(who | _line(random, rates, starts, use / 2))
    return pitchers


def _line(random, rates, starts, use):
    games = 1 + int(random.binomial(32 if starts else 70, use))
    faced = games * (23 if starts else 4)
    *ends, in_play = random.multinomial(faced, rates).tolist()
    line = dict(zip(_ENDS, ends, strict=True))
    runners = line["hits"] + line["walks"] + line["hit_by_pitch"]
    batted = in_play + line["hits"]
    on_the_ground = int(random.binomial(batted, 0.44))
    return line | {
        "hits": line["hits"] + line["home_runs"],
        "batters_faced": faced,
        "outs": in_play + line["strikeouts"] + int(random.binomial(runners, 0.06)),
        "earned_runs": line["home_runs"] + int(random.binomial(runners, 0.28)),
        "games": games,
        "games_started": games * starts,
        "ground_balls": on_the_ground,
        "air_balls": batted - on_the_ground + line["home_runs"],
    }
