"""The tables of docs/performance.md: python -m benchmarks [PART ...]"""

import argparse
import os
import tempfile
from contextlib import closing
from pathlib import Path
from uuid import uuid4

from threadpoolctl import threadpool_limits

from benchmarks import board, features, fits, load, methods, scale, serving, shortcuts, solvers
from benchmarks.rig.processes import Postgres
from benchmarks.tables import Ratio, print_ratios, print_table

BY_SIZE = "at 600 / 25,000 players"


def fitting(databases, folder):
    solved = solvers.solver_rows()
    ratios = [Ratio(each.work, each.seconds, "mixsqp", each.peer_seconds, each.target) for each in solved]
    ratios += fits.against_mixsqp(databases, solved[0].peer_seconds)
    print_ratios("Fitting", [*ratios, *fits.against_release_1(folder)])
    rows = ((each.work, f"{each.log_likelihood:,.3f}", f"{each.peer_log_likelihood:,.3f}") for each in solved)
    print_table("The solvers' answers", ("work", "our log-likelihood", "mixsqp's"), rows)


def predicting(databases, _):
    print_ratios("Predicting", serving.rows({name: new() for name, new in databases.items()}))


def without_shortcuts(databases, _):
    header = (f"{work}, {name}" for name in databases for work in shortcuts.WORKS)
    columns = [column for new in databases.values() for column in shortcuts.columns(new)]
    print_table("Time added", ("without", *header), zip(shortcuts.SHORTCUTS, *columns, strict=True))


def each_method(*_):
    print_table(f"Fit and predict, {BY_SIZE}", ("method", "plain", "rich"), methods.rows())


def each_feature(databases, folder):
    print_table(
        f"Features, {BY_SIZE}", ("work", *features.FACES), features.rows(databases["SQLite"](), folder)
    )


def growth(databases, _):
    print_table("Ten times the players", scale.HEADER, scale.rows(databases["SQLite"]))


def loads(databases, _):
    columns = [load.column(new) for new in databases.values()]
    print_table("Under load", ("", *databases), zip(load.MEASURES, *columns, strict=True))


def season(databases, _):
    columns = [board.column(new()) for new in databases.values()]
    print_table("A season of daily fits", ("", *databases), zip(board.MEASURES, *columns, strict=True))


def refusals(databases, _):
    print_table("Refusals", ("past the limit on", "refused in"), load.refusal_rows(databases["SQLite"]()))


PARTS = {
    "fitting": fitting,
    "predicting": predicting,
    "shortcuts": without_shortcuts,
    "methods": each_method,
    "features": each_feature,
    "growth": growth,
    "season": season,
    "load": loads,
    "refusals": refusals,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    asked = parser.parse_args().parts or list(PARTS)
    if unknown := set(asked) - set(PARTS):
        parser.error(f"unknown part {unknown.pop()}")
    # An installed command has its bytecode, and would not be compiled at each run.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print(f"{os.cpu_count()} cores; load average {os.getloadavg()[0]:.1f} at the start.")
    with tempfile.TemporaryDirectory() as folder, closing(Postgres()) as postgres, threadpool_limits(1):
        databases = {"SQLite": lambda: f"sqlite:///{folder}/{uuid4()}.db", "Postgres": postgres.new_database}
        for part in asked:
            PARTS[part](databases, Path(folder))


if __name__ == "__main__":
    main()
