"""The simulated league as the files that a user would have."""

import numpy as np
import pandas as pd

from benchmarks import league

SEASON = 2026
_TRACKED = ["xba", "xwoba"]


def write(folder, count, seed):
    """`players` in three formats, `history`, `minors`, `statcast`, `earlier` and `backtest`."""
    folder.mkdir()
    who, now, rest, others = league.simulated(count, seed)
    players = pd.DataFrame(who | now)
    seasons = pd.concat(map(pd.DataFrame, others))
    seasons.insert(0, "id", who["id"][seasons.pop("player")])
    seasons.insert(1, "season", SEASON - seasons.pop("seasons_ago"))
    in_majors = seasons["level"].isna()
    later = {f"later_{name}": column for name, column in rest.items()}
    guesses = np.random.default_rng(seed).normal(0.33, 0.02, (2, count)).round(3)
    earlier = league.simulated(count, seed, played=0.4)[1]
    frames = {
        "players": players.drop(columns=_TRACKED),
        "history": seasons[in_majors].drop(columns="level"),
        "minors": seasons[~in_majors].drop(columns=_TRACKED),
        "statcast": players[["id", *_TRACKED]],
        "earlier": players.assign(**earlier).drop(columns=_TRACKED),
        "backtest": players.assign(**later, **{"baselines.one": guesses[0], "baselines.two": guesses[1]}),
    }
    for name, frame in frames.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    frames["players"].to_excel(folder / "players.xlsx", index=False)
    frames["players"].to_html(folder / "players.html", index=False)
