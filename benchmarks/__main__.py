"""The tables of docs/performance.md: python -m benchmarks [PART ...]"""

import argparse
import os
import tempfile
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from threadpoolctl import threadpool_limits

from benchmarks import board, load, scale, serving, solvers, width
from benchmarks.tables import duration, print_table
from tests.data import FOLDER, brown_2005
from tests.leagues import league
from tests.processes import Postgres, Server

BY_SIZE = "at 600 / 25,000 players"


def peers(databases, _):
    def row(work, peer, ours, theirs, target):
        return work, duration(ours), f"{peer} {duration(theirs)}", f"{theirs / ours:.1f}×", f"{target}×"

    solved = solvers.solver_rows()
    rows = [row(each.work, "mixsqp", each.seconds, each.peer_seconds, each.target) for each in solved]
    players = brown_2005() if (FOLDER / "brown_2005.csv").exists() else league(929)
    for name, new in databases.items():
        seconds = load.fit_seconds(new(), players)
        rows.append(row(f"`POST /fit`, 929 players, {name}", "mixsqp", seconds, solved[0].peer_seconds, 15))
        rows += [row(f"{work}, {name}", *rest) for work, *rest in serving.measure(new())]
    print_table("Against the peers", ("work", "ours", "peer", "ratio", "target"), rows)
    rows = (
        (
            each.work,
            f"{each.log_likelihood:,.3f}",
            f"{each.peer_log_likelihood:,.3f}",
            duration(each.whole_seconds),
        )
        for each in solved
    )
    print_table("The solvers' answers", ("work", "our log-likelihood", "mixsqp's", "our whole fit"), rows)


def widths(databases, folder):
    with Server(databases["SQLite"]()) as server, width.browser_page() as page:
        header = ("method", "library", "HTTP", "library, rich", "HTTP, rich")
        print_table(f"Fit and predict, {BY_SIZE}", header, width.method_rows(server))
        header = ("work", "library", "HTTP", "command", "page")
        print_table(f"Features, {BY_SIZE}", header, width.feature_rows(server, folder, page))


def growth(databases, _):
    header = ("model", "25,000", "250,000", "growth in time", "growth in memory", "peak of all processes")
    print_table("Ten times the players", header, scale.rows(databases["SQLite"]))


def loads(databases, _):
    header = (
        "database",
        "predictions a second",
        "median",
        "99th percentile",
        "fits a second meanwhile",
        "CPU when idle",
    )
    rows = (
        (name, *load.predictions_under_load(new()), load.idle_share(new())) for name, new in databases.items()
    )
    print_table("Sixteen clients", header, rows)
    header = ("database", "fit", "1 worker", "2 workers", "4 workers")
    print_table("Fits a second", header, load.throughput_rows(databases))


def boards(databases, _):
    rows = ((name, *board.row(new())) for name, new in databases.items())
    print_table(f"{board.DAYS} daily fits of {board.PLAYERS} players", board.HEADER, rows)


def refusals(databases, _):
    print_table("Refusals", ("past the limit on", "refused in"), load.refusal_rows(databases["SQLite"]()))


PARTS = {
    "peers": peers,
    "width": widths,
    "growth": growth,
    "load": loads,
    "board": boards,
    "refusals": refusals,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    asked = parser.parse_args().parts or list(PARTS)
    if unknown := set(asked) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()}")
    print(f"{os.cpu_count()} cores; load average {os.getloadavg()[0]:.1f} at the start.")
    with tempfile.TemporaryDirectory() as folder, closing(Postgres()) as postgres, threadpool_limits(1):
        databases = {"SQLite": lambda: f"sqlite:///{folder}/{uuid4()}.db", "Postgres": postgres.new_database}
        for part in asked:
            PARTS[part](databases, Path(folder))


if __name__ == "__main__":
    main()
