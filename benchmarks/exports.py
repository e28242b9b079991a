"""The simulated league as the files that a user would have."""

import numpy as np
import pandas as pd

from benchmarks import league, staffs

SEASON = 2026
_TRACKED = ["xba", "xwoba"]


def write(folder, count, seed):
    """`players` in three formats, `history`, `minors`, `statcast`, `earlier`, `backtest`, `pitchers`."""
    folder.mkdir()
    who, now, rest, others = league.simulated(count, seed)
    random = np.random.default_rng(seed)
    players = pd.DataFrame(who | now).assign(team=random.choice(league.CLUBS, count))
    figures = {
        name: (usual * random.lognormal(0, sd, count)).round(3)
        for name, (usual, sd) in league.FIGURES.items()
    }
    seasons = pd.concat(map(pd.DataFrame, others))
    seasons.insert(0, "id", who["id"][seasons.pop("player")])
    seasons.insert(1, "season", SEASON - seasons.pop("seasons_ago"))
    in_majors = seasons["level"].isna()
    later = {f"later_{name}": column for name, column in rest.items()}
    guesses = random.normal(0.33, 0.02, (2, count)).round(3)
    earlier = league.simulated(count, seed, played=0.4)[1]
    frames = {
        "players": players.drop(columns=_TRACKED),
        "history": seasons[in_majors].drop(columns="level"),
        "minors": seasons[~in_majors].drop(columns=_TRACKED),
        "statcast": players[["id", *_TRACKED]].assign(**figures),
        "earlier": players.assign(**earlier).drop(columns=_TRACKED),
        "backtest": players.assign(**later, **{"baselines.one": guesses[0], "baselines.two": guesses[1]}),
        "pitchers": _pitchers(count, seed),
    }
    for name, frame in frames.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    frames["players"].to_excel(folder / "players.xlsx", index=False)
    frames["players"].to_html(folder / "players.html", index=False)


def _pitchers(count, seed):
    """A row for each season of each."""
    rows = pd.DataFrame(
        {"level": "MLB", "seasons_ago": 0} | pitcher | season
        for pitcher in staffs.records(count, seed)
        for season in ({}, *pitcher["history"])
    )
    ago = rows.pop("seasons_ago")
    return rows.drop(columns="history").assign(season=SEASON - ago, age=rows["age"] - ago)
