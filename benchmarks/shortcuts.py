"""What each shortcut on the way of /predict is worth. As a command: a server without the one named first."""

import sys
from contextlib import ExitStack

from benchmarks import league, serving
from benchmarks.rig.data import ROOT
from benchmarks.rig.processes import Server
from benchmarks.timing import Post, medians_in_turn
from truetalent.analysis import predicting
from truetalent.api import fit_cache
from truetalent.api.routes import predictions
from truetalent.cli import app

WORKS = ("1 player by id", "1 player, new counts")


class _NoVersions:
    def __init__(self, _):
        pass

    async def read(self):
        return None


# What to put in the place of each.
SHORTCUTS = {
    "looking a fitted player up": (predicting, "_MOST_PLAYERS_KEPT", 0),
    "finding the fit again only after a write": (fit_cache, "versions_of", _NoVersions),
    "going past FastAPI's routing": (predictions, "Shortcut", lambda app: app),
}


def columns(new_database):
    """For each of `WORKS`, how much longer it takes without each shortcut."""
    players, url = league.records(), new_database()
    with ExitStack() as stack:
        servers = {None: stack.enter_context(Server(url))}
        servers[None].fit(players, name="league")
        for name in SHORTCUTS:
            command = (sys.executable, "-m", __name__, name)
            servers[name] = stack.enter_context(Server(url, workers=0, command=command, cwd=ROOT))
        for work in WORKS:
            body = {"fit": "league"} | serving.requests(players)[work][-1]
            times = medians_in_turn(
                {name: Post(f"{each.url}/predict", body) for name, each in servers.items()}
            )
            yield [f"{times[name] / times[None] - 1:+.0%}" for name in SHORTCUTS]


if __name__ == "__main__":
    setattr(*SHORTCUTS[sys.argv.pop(1)])
    app()
