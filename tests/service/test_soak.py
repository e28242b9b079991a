"""The short form of benchmarks/soak.py."""

from contextlib import closing

import pytest

from benchmarks.rig.processes import Postgres
from benchmarks.rig.soaking import soak


def test_a_short_soak_on_sqlite(sqlite_url):
    report, faults = soak(sqlite_url, fits=60, kills=2)
    assert not faults, report


@pytest.mark.usefixtures("postgres")
def test_a_short_soak_on_postgres():
    with closing(Postgres(durable=False)) as own:
        report, faults = soak(own.new_database(), own, fits=60, kills=2)
    assert not faults, report
