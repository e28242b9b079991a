"""The default model's fit of one league, from what a user has to what he gets."""

import statistics
import time

import truetalent
from benchmarks import league
from benchmarks.rig.data import FOLDER, brown_2005
from benchmarks.rig.leagues import league as hits_alone
from benchmarks.rig.processes import Server
from benchmarks.timing import Post, in_fresh_process, median_seconds, seconds


def rows(databases):
    """Each is (work, seconds, the target ratio to mixsqp)."""
    whole = league.records()
    plain = brown_2005() if (FOLDER / "brown_2005.csv").exists() else hits_alone(929)
    works = {"670 whole lines": whole, "929, hits alone": plain}
    yield "library fit and three stats, 670 whole lines", in_fresh_process(in_library, whole), 15
    for name, new in databases.items():
        with Server(new()) as server:
            targets = (8, 15) if name == "SQLite" else (None, 15)
            for (work, players), target in zip(works.items(), targets, strict=True):
                post = Post(f"{server.url}/fit", {"players": players})
                # With a pause, so that each finds the worker idle, as a user's does.
                taken = statistics.median(time.sleep(0.05) or seconds(post) for _ in range(40))
                yield f"`POST /fit`, {work}, {name}", taken, target


def in_library(players):
    return median_seconds(lambda: truetalent.fit(players).predict(stats=league.THREE_STATS), 40)
