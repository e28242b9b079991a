"""The real seasons as tests read them: one that is missing skips the test."""

import os

import pytest

from benchmarks.rig import data

ROOT = data.ROOT


def unavailable(reason):
    """Skip the test; in CI, where everything must be there, fail it."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def data_file(name):
    path = data.FOLDER / name
    if not path.exists():
        unavailable(f"{name} is not in TRUETALENT_TEST_DATA; docs/development.md says where to get it")
    return path


def read_rows(name):
    return data.rows_of(data_file(name))


def brown_2005(later=False):
    data_file("brown_2005.csv")
    return data.brown_2005(later)
