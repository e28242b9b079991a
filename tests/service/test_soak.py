"""The short form of benchmarks/soak.py."""

import pytest

from benchmarks.rig.soaking import soak, soak_postgres


def test_a_short_soak_on_sqlite(sqlite_url):
    report, faults = soak(sqlite_url, fits=60, kills=2)
    assert not faults, report


@pytest.mark.usefixtures("postgres")
def test_a_short_soak_on_postgres():
    report, faults = soak_postgres(durable=False, fits=60, kills=2)
    assert not faults, report
