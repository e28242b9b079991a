"""What a slot's child process does: take a job from the pipe, compute it, send back the outcome."""

import logging
import multiprocessing
import os
import signal
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

import numpy as np

from truetalent import garbage
from truetalent.analysis.backtesting import backtest
from truetalent.analysis.trajectory import every_prediction, keys_of
from truetalent.errors import TruetalentError
from truetalent.identity.following import index_of
from truetalent.logs import configure_logs, log
from truetalent.models.fitting import Fitted, fit_population
from truetalent.models.method import When
from truetalent.models.registry import METHODS, resolved
from truetalent.output.backtests import findings
from truetalent.sides.checks import checked_players
from truetalent.sides.notes import Note
from truetalent.sides.options import BacktestOptions, ModelOptions
from truetalent.store.forms import load_players
from truetalent.store.snapshots import Snapshot, of_index, of_predictions


@dataclass(frozen=True)
class Task:
    id: str
    kind: str
    options: dict[str, Any]
    players: bytes
    format_version: int
    named: bool
    when: When


@dataclass(frozen=True)
class Outcome:
    results: Any = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    # Those that the release which queued it did not have.
    options: dict[str, Any] = field(default_factory=dict)
    # For the trajectories of a named fit.
    snapshot: Snapshot = field(default_factory=dict)
    error: str | None = None


def serve_tasks(pipe: Connection, yielding: bool) -> None:
    # A signal to the whole process group is the worker's to act on: it lets a job finish first.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    configure_logs("warning")
    garbage.collect_seldom()
    _warm_up()
    garbage.keep_all_so_far()
    if yielding and hasattr(os, "nice"):
        os.nice(10)
    try:
        pipe.send(None)
        while True:
            pipe.send(compute(pipe.recv()))
    except (EOFError, OSError):
        return


def compute(task: Task) -> Outcome:
    try:
        players = load_players(task.players, task.format_version)
        if task.kind == "backtest":
            options = BacktestOptions.read(task.options)
            scored = backtest(players, options)
            return Outcome(findings(scored), scored.notes)
        fitted = fit_population(players, resolved(ModelOptions.read(task.options)), task.when)
        snapshot = _snapshot(fitted, task.id) if task.named else {}
        return Outcome(fitted.groups, fitted.notes, dict(fitted.model), snapshot)
    except TruetalentError as error:
        return Outcome(error=str(error))
    except MemoryError:
        return Outcome(error="The worker ran out of memory. Send fewer players, or give it more.")
    except Exception as error:
        log("job raised", level=logging.ERROR, error=error, job_id=task.id)
        return Outcome(error=f"An internal error ({type(error).__name__}); the worker's log has the place.")


def _snapshot(fitted: Fitted, fit_id: str) -> Snapshot:
    keys = keys_of(fitted.players, fit_id)
    return of_predictions(every_prediction(fitted), keys) | of_index(index_of(fitted.players, keys))


def _warm_up() -> None:
    """Methods import what they need at first use; let that not be a user's fit."""
    at_bats = np.arange(100, 400, 10)
    players = checked_players({"hits": at_bats // 4 + at_bats % 7, "at_bats": at_bats})
    for name in METHODS:
        fit_population(players, resolved(ModelOptions(method=name)))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
