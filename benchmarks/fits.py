"""Fits of one league, from what a user has to what he gets."""

import io
import json
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import time

from benchmarks import league, staffs
from benchmarks.rig.data import FOLDER, ROOT, brown_2005
from benchmarks.rig.leagues import league as hits_alone
from benchmarks.rig.leagues import league_columns
from benchmarks.rig.processes import Server
from benchmarks.solvers import FEWEST_AT_BATS, ROUNDS
from benchmarks.tables import SIZES, Ratio
from benchmarks.timing import Post, seconds

RELEASE_1 = "6347279"
SEED = 21
MID_SEASON = "2025-06-30"


def against_mixsqp(databases, its_seconds):
    whole = league.records()
    plain = brown_2005() if (FOLDER / "brown_2005.csv").exists() else hits_alone(929)
    regulars = [player for player in plain if player["at_bats"] >= FEWEST_AT_BATS]
    exact = {"method": "gmleb", "solver": "exact", "covariates": []}
    in_library = {
        f"`gmleb`'s exact solver and one prediction, {len(regulars)}": (
            _work(regulars, exact, players=[{"hits": 30, "at_bats": 100}]),
            180,
        ),
        "670 whole lines, three stats": (_work(whole, {}, stats=league.THREE_STATS), 22),
        "the same with parks, batted balls, totals and wins": (
            _work(league.in_the_majors(), {"as_of": MID_SEASON}, stats=league.THREE_STATS + league.WORTH),
            12,
        ),
        "850 pitchers, three stats": (
            _work(staffs.records(), {"as_of": MID_SEASON, "side": "pitching"}, stats=staffs.THREE_STATS),
            12,
        ),
    }
    for name, (work, target) in in_library.items():
        taken = min(_in_library(work, ROOT) for _ in range(ROUNDS))
        yield Ratio(f"library, {name}", taken, "mixsqp", its_seconds, target)
    posted = {"929, hits alone": (plain, 40), "670 whole lines": (whole, 11)}
    for database, new in databases.items():
        with Server(new()) as server:
            for name, (players, target) in posted.items():
                post = Post(f"{server.url}/fit", {"players": players})
                # With a pause, so that each finds the worker idle, as a user's does.
                taken = statistics.median(time.sleep(0.05) or seconds(post) for _ in range(40))
                yield Ratio(f"`POST /fit`, {name}, {database}", taken, "mixsqp", its_seconds, target)


def against_release_1(folder):
    """The default model on hits alone, which is all that 1.0.0 read. The two take turns."""
    command = ["git", "archive", RELEASE_1, "service"]
    if (
        not shutil.which("git")
        or (archive := subprocess.run(command, cwd=ROOT, capture_output=True)).returncode
    ):
        print(f"1.0.0 is not timed: it is commit {RELEASE_1}, and this copy has no such history.")
        return
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / RELEASE_1, filter="data")
    for size in SIZES:
        work = _work(league_columns(size, SEED), {})
        turns = [[_in_library(work, each) for each in (ROOT, folder / RELEASE_1)] for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*turns, strict=True))
        yield Ratio(f"library, {size:,}, hits alone", ours, "1.0.0", theirs, 1.5, is_floor=True)


def _work(fitted, options, **asked):
    return json.dumps({"players": fitted, "fit": options, "predict": asked})


def _in_library(work, root):
    """In a fresh process, where nothing that ran before has left memory warm."""
    command = [sys.executable, ROOT / "benchmarks" / "peers" / "library.py"]
    env = os.environ | {"PYTHONPATH": str(root / "service")}
    return float(subprocess.check_output(command, input=work, env=env, text=True))
