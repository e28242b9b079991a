"""Fits from many clients while workers, the API and Postgres are killed: python -m benchmarks.soak"""

import argparse
import sys
import tempfile
from contextlib import closing

from benchmarks.rig.processes import Postgres
from benchmarks.rig.soaking import soak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fits", type=int, default=500, choices=range(20, 951), metavar="20..950")
    parser.add_argument("--kills", type=int, default=10)
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as folder, closing(Postgres()) as postgres:
        runs = {
            "SQLite": soak(f"sqlite:///{folder}/soak.db", **options),
            "Postgres": soak(postgres.new_database(), postgres, **options),
        }
    for name, (report, faults) in runs.items():
        print(f"{name}: {report}; faults: {', '.join(faults) or 'none'}")
    sys.exit(any(faults for _, faults in runs.values()))


if __name__ == "__main__":
    main()
