"""The simulated pitchers, as a file and as records."""

from functools import cache

import polars as pl

from tests.data import ROOT
from truetalent.sides.pitching import PITCHING

FILE = ROOT / "examples" / "simulated_pitching.csv"


@cache
def _rows():
    return pl.read_csv(FILE)


def _lines(season, months):
    rows = _rows().filter(pl.col("season") == season, pl.col("month").is_in(months))
    counts = [name for name in rows.columns if name in PITCHING.counts]
    lines = rows.group_by("id", maintain_order=True).agg(
        pl.col(counts).sum(), pl.first("name", "team", "age")
    )
    return {line["id"]: line for line in lines.to_dicts()}


def counts_in(line):
    return {name: value for name, value in line.items() if name in PITCHING.counts}


def pitchers(through_month=6):
    """2026, with the season before."""
    before = _lines(2025, range(13))
    return [
        line | {"history": [{"seasons_ago": 1, **counts_in(before[him])}] if him in before else []}
        for him, line in _lines(2026, range(through_month + 1)).items()
    ]


def cut_season():
    """2025, cut after June."""
    later = _lines(2025, range(7, 13))
    return [
        line | {f"later_{name}": count for name, count in counts_in(later[him]).items()}
        for him, line in _lines(2025, range(7)).items()
    ]
