"""Simulated whole batting lines, whose true rates are known."""

import numpy as np

# Outs in play come first and are no count of their own.
_ENDS = ("strikeouts", "singles", "doubles", "triples", "home_runs", "walks", "hit_by_pitch")
_USUAL = np.array([0.46, 0.21, 0.15, 0.045, 0.005, 0.03, 0.09, 0.01])


def line(random, rates, plate_appearances):
    outs, *ends = random.multinomial(plate_appearances, rates).tolist()
    counts = dict(zip(_ENDS, ends, strict=True))
    hits = counts.pop("singles") + counts["doubles"] + counts["triples"] + counts["home_runs"]
    return counts | {"hits": hits, "at_bats": outs + counts["strikeouts"] + hits}


def whole_lines(count=120, seed=0, *, so_far=300, later=0, alike=False):
    """Hitters with two earlier seasons, `so_far` plate appearances in this one, and `later` after the cut."""
    random = np.random.default_rng(seed)
    players = []
    for number, rates in enumerate(random.dirichlet((1e9 if alike else 200) * _USUAL, count)):
        player = {"id": f"sim{number}", "name": f"Sim Hitter {number}", "age": 22 + number % 15}
        player["history"] = [line(random, rates, 500) | {"seasons_ago": ago} for ago in (1, 2)]
        if later:
            player |= {f"later_{name}": value for name, value in line(random, rates, later).items()}
        players.append(player | line(random, rates, so_far))
    return players
