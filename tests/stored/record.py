"""Record a new stored format's fixture: python -m tests.stored.record

It holds a SQLite database, with a fit of every method, a backtest and a job still queued, and the replies
that they gave. The players are simulated.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.rig import innings
from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Server
from benchmarks.rig.whole_lines import whole_lines
from truetalent.models.registry import METHODS
from truetalent.store.forms import FORMAT_VERSION

PLAYERS = league(40, seed=3)
RICH = [
    player
    | {
        "name": f"Simulé {number}",
        "strikeouts": (player["at_bats"] - player["hits"]) // 4,
        "home_runs": player["hits"] // 9,
    }
    for number, player in enumerate(league(40, seed=3, history=2, features=True))
]
WHOLE = [
    player
    | {"team": "Elms" if number % 2 else "Firs", "position": "SS", "xba": 0.25, "xwoba": 0.3 + number / 1000}
    | {"history": [*player["history"], player["history"][0] | {"seasons_ago": number % 2, "level": "AAA"}]}
    | (
        {"preseason_projection": {"avg": 0.27, "woba": 0.33}}
        if number % 3
        else {"current_projection": {"obp": 0.32}}
    )
    for number, player in enumerate(whole_lines(30, seed=3))
]
CLUBS = ("COL", "SEA", "NYY/STL")
MAJORS = [
    player
    | {"team": CLUBS[number % 3], "bats": "LRS"[number % 3], "exit_velocity": 86 + number % 7, "games": 70}
    | {"stolen_bases": number % 9, "caught_stealing": number % 3, "runs": 30 + number, "runs_batted_in": 40}
    for number, player in enumerate(WHOLE[:12])
]


def staff(count=18):
    random = np.random.default_rng(3)
    rates, batters = innings.talents(random, count, "like the majors"), np.tile([380, 140], count // 2)
    now, last = (innings.pitched(random, rates, times * batters) for times in (1, 2))
    return [
        {"id": f"sim{number}", "age": 23 + number % 12, "team": CLUBS[number % 3], "throws": "LR"[number % 2]}
        | {name: column[number] for name, column in now.items()}
        | {
            "games": (16, 33)[number % 2],
            "games_started": (16, 0)[number % 2],
            "fastball_velocity": 91 + number % 6,
        }
        | {"history": [{"seasons_ago": 1} | {name: column[number] for name, column in last.items()}]}
        | {"preseason_projection": {"era": 4.1}}
        for number in range(count)
    ]


PITCHERS_ASKED = [{"id": "sim1", "outs": 150, "strikeouts": 60, "earned_runs": 20}, {"id": "new", "outs": 0}]
UNMARKED = [{"hits": player["hits"], "at_bats": player["at_bats"]} for player in league(150, seed=3)]
ASKED = [{"id": "sim1", "hits": 60, "at_bats": 200}, {"id": "new", "hits": 0, "at_bats": 14}, *RICH[2:4]]
FITS = {name: {"players": PLAYERS, "method": name} for name in METHODS} | {
    "exact": {"players": PLAYERS, "method": "gmleb", "solver": "exact"},
    "groups": {"players": PLAYERS, "method": "eb_ml", "by_group": True, "scale": "average", "covariates": []},
    "feature": {"players": RICH, "method": "wgmleb", "covariates": ["projection"]},
    "rich": {"players": RICH},
    "unmarked": {"players": UNMARKED},
    "whole": {"players": WHOLE, "as_of": "2026-06-30"},
    "whole marcel": {"players": WHOLE, "method": "marcel"},
    "majors": {"players": MAJORS, "as_of": "2026-06-30"},
    "pitchers": {"players": staff(), "side": "pitching", "as_of": "2026-06-30"},
    "pitchers marcel": {"players": staff(), "side": "pitching", "method": "marcel"},
    "picked": {"players": WHOLE[:3]},
    "opening day": {
        "players": [{"hits": 0, "at_bats": 0, "history": player["history"][:2]} for player in WHOLE]
    },
}


def replies(server, name, asked=ASKED):
    fit = server.http.get(f"/fits/{name}").json()
    if fit["side"] == "pitching":
        sent, what_if = {"players": PITCHERS_ASKED}, {"role": "starter"}
    else:
        sent, what_if = {"players": asked, "threshold": 0.3}, {"against": "L"}
    found = {
        "fit": fit,
        "own": server.predict(name, shape="columns")["predictions"],
        "asked": server.predict(name, **sent, explain=True, stats=fit["stats"])["predictions"],
        "trajectory": server.http.get(f"/fits/{name}/players/sim1").json().get("trajectory"),
    }
    if name in ("majors", "pitchers"):
        stats = [*fit["stats"], *fit["further_stats"]]
        for label, options in {
            "totals": {},
            "what if": what_if | {"park": "COL", "seasons_ahead": 2},
        }.items():
            found[label] = server.predict(name, players=[{"id": "sim1"}], stats=stats, **options)[
                "predictions"
            ]
    return found


def main():
    folder = Path(__file__).with_name(f"format_{FORMAT_VERSION}")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{scratch}/live.db"
        with Server(url) as server:
            for name, body in FITS.items():
                server.finish("/fit", name=name, **body)
            backtest = server.finish("/backtest", players=league(60, seed=3, later=True), name="scores")
            recorded = {"fits": {name: replies(server, name) for name in FITS}, "backtest": backtest}
            server.terminate()
        with Server(url, workers=0) as server:
            recorded["queued"] = server.submit("/fit", players=PLAYERS)
            server.terminate()
        with closing(sqlite3.connect(f"{scratch}/live.db")) as database:
            database.execute("VACUUM INTO ?", [f"{scratch}/copy.db"])
        shutil.copyfile(f"{scratch}/copy.db", folder / "simulated.sqlite")
    (folder / "replies.json").write_text(json.dumps(recorded | {"asked": ASKED}) + "\n")


if __name__ == "__main__":
    main()
