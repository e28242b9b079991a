"""The GMLEB solvers against mixsqp.

mixsqp (conda-forge's r-mixsqp) is given its best: 300 grid points, equal lines merged into weights and
tol.svd = 0. Each side is timed from the merged lines to Ĝ, in CPU seconds on one thread, at its best of
several runs; so building mixsqp's matrix counts, and starting R does not.
"""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.rig.data import FOLDER, brown_2005
from truetalent.sides.checks import checked_players
from truetalent.sides.players import Players
from truetalent.sides.transform import observed_theta, sampling_variance
from truetalent.stats.methods import all_estimators
from truetalent.stats.sample import Sample

FEWEST_AT_BATS = 11
ROUNDS = 3


@dataclass(frozen=True)
class Timing:
    seconds: float
    log_likelihood: float


@dataclass(frozen=True)
class Row:
    work: str
    seconds: float
    peer_seconds: float
    target: float
    log_likelihood: float
    peer_log_likelihood: float


def simulated(count: int, seed: int = 0) -> Players:
    """A simulated first half: all have 11 or more at-bats, one in seven pitches, and regulars hit best."""
    random = np.random.default_rng(seed)
    pitcher = random.random(count) < 1 / 7
    at_bats = random.integers(FEWEST_AT_BATS, np.where(pitcher, 45, 340))
    theta = np.where(pitcher, random.normal(0.38, 0.06, count), random.normal(0.5 + at_bats / 5500, 0.025))
    hits = random.binomial(at_bats, np.sin(theta) ** 2)
    return checked_players({"hits": hits * 1.0, "at_bats": at_bats * 1.0, "pitcher": pitcher * 1.0})


def league() -> tuple[str, Players]:
    """The 567 batters of 2005 where the data are at hand, and otherwise as many simulated ones."""
    if not (FOLDER / "brown_2005.csv").exists():
        return "567 simulated", simulated(567)
    players = checked_players(brown_2005())
    return "567 of 2005", players.take(players.at_bats >= FEWEST_AT_BATS)


def find_rscript() -> str:
    found = shutil.which(os.environ.get("RSCRIPT", "Rscript"))
    if found is None:
        raise SystemExit("Rscript was not found; install r-mixsqp, and put Rscript on PATH or set RSCRIPT.")
    return found


def mixsqp_timing(players: Players) -> Timing:
    """What mixsqp takes to find Ĝ, with no covariates, for those with 11 or more at-bats."""
    sample = _merged(players, covariates=False)
    with tempfile.TemporaryDirectory() as folder:
        lines = Path(folder) / "lines.csv"
        table = np.column_stack([sample.y, np.sqrt(sample.v), sample.count])
        np.savetxt(lines, table, delimiter=",", header="y,sd,count", comments="")
        command = [find_rscript(), str(Path(__file__).with_name("mixsqp.R")), str(lines)]
        one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
        printed = subprocess.run(
            command, env=one_thread, stdout=subprocess.PIPE, text=True, check=True
        ).stdout
    return Timing(*map(float, printed.split()))


def solver_rows() -> list[Row]:
    name, players = league()
    works = [
        (f"exact Ĝ, no covariates, {name}", "exact", False, 200),
        (f"exact β̂ and Ĝ together, {name}", "exact", True, 20),
        (f"smooth GMLEB with covariates, {name}", "smooth", True, 60),
    ]
    rows = _compare(players, works)
    for count, target in (10_000, 75), (100_000, 50):
        work = (f"exact Ĝ, no covariates, {count:,} simulated", "exact", False, target)
        rows += _compare(simulated(count), [work])
    return [rows[0], *rows[3:], *rows[1:3]]


def _compare(players: Players, works: list[tuple[str, str, bool, int]]) -> list[Row]:
    """The two sides take turns, so that a busy spell on the machine falls on both."""
    peers, ours = [], []
    for _ in range(ROUNDS):
        peers.append(mixsqp_timing(players))
        ours.append([_our_timings(players, solver, covariates) for _, solver, covariates, _ in works])
    peer = min(peers, key=lambda timing: timing.seconds)
    return [
        Row(work, seconds, peer.seconds, target, log_likelihood, peer.log_likelihood)
        for (work, *_, target), (seconds, log_likelihood) in zip(
            works, np.min(ours, axis=0).tolist(), strict=True
        )
    ]


def _our_timings(players: Players, solver: str, covariates: bool) -> tuple[float, float]:
    gmleb, sample = all_estimators()["gmleb"], _merged(players, covariates)
    with threadpool_limits(1):
        fit = gmleb.fit(sample, solver=solver)
        if not fit.converged or fit.log_likelihood is None:
            raise RuntimeError(f"the {solver} solver did not converge")
        seconds = _best(lambda: gmleb.fit(sample, solver=solver))
        return seconds, fit.log_likelihood


def _best(work: Callable[[], object], repeats: int = 10) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def _merged(players: Players, covariates: bool) -> Sample:
    lines = np.array([players.hits, players.at_bats, players.is_pitcher & covariates])
    (hits, at_bats, pitcher), count = np.unique(
        lines[:, players.at_bats >= FEWEST_AT_BATS], axis=1, return_counts=True
    )
    z = np.array([np.ones(len(hits)), pitcher, at_bats, pitcher * at_bats]) if covariates else None
    return Sample.of(observed_theta(hits, at_bats), sampling_variance(at_bats), z, count * 1.0)
