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

from tests.leagues import league
from tests.processes import Server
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
UNMARKED = [{"hits": player["hits"], "at_bats": player["at_bats"]} for player in league(150, seed=3)]
ASKED = [{"id": "sim1", "hits": 60, "at_bats": 200}, {"id": "new", "hits": 0, "at_bats": 14}, *RICH[2:4]]
FITS = {name: {"players": PLAYERS, "method": name} for name in METHODS} | {
    "exact": {"players": PLAYERS, "method": "gmleb", "solver": "exact"},
    "groups": {"players": PLAYERS, "method": "eb_ml", "by_group": True, "scale": "average", "covariates": []},
    "feature": {"players": RICH, "method": "wgmleb", "covariates": ["projection"]},
    "rich": {"players": RICH},
    "unmarked": {"players": UNMARKED},
}


def replies(server, name, asked=ASKED):
    return {
        "fit": server.http.get(f"/fits/{name}").json(),
        "own": server.predict(name, shape="columns")["predictions"],
        "asked": server.predict(name, players=asked, explain=True, threshold=0.3)["predictions"],
    }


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
