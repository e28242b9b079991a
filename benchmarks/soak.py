"""Fits from many clients while processes are killed and Postgres fails over: python -m benchmarks.soak"""

import argparse
import sys
import tempfile

from benchmarks.rig.soaking import soak, soak_postgres


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fits", type=int, default=500, choices=range(20, 951), metavar="20..950")
    parser.add_argument("--kills", type=int, default=10)
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as folder:
        runs = {
            "SQLite": soak(f"sqlite:///{folder}/soak.db", **options),
            "Postgres": soak_postgres(**options),
        }
    for name, (report, faults) in runs.items():
        print(f"{name}: {report}; faults: {', '.join(faults) or 'none'}")
    sys.exit(any(faults for _, faults in runs.values()))


if __name__ == "__main__":
    main()
