"""A batter's totals and his value. models/worth/batting.py works them out."""

from typing import Any

import numpy as np

from truetalent.sides.batting import PLATE_APPEARANCES
from truetalent.sides.stats import Counts, total
from truetalent.sides.totals import Total
from truetalent.stats.arrays import Floats

# The usual plate appearances for an at-bat.
PER_AT_BAT = 1.115
_WHOLE_LINE = ("doubles", "home_runs", "walks")


def plate_appearances(lines: Counts) -> Floats:
    """By at-bats alone, for a line without walks."""
    counted = total(PLATE_APPEARANCES, lines, ("walks",))
    return np.where(np.isnan(counted), PER_AT_BAT * lines["at_bats"], counted)


def _count(name: str, of: str, rate: str, **more: Any) -> Total:
    return Total(name, name.upper(), "count", (of,), {of: 1}, rate, **more)


def _run_count(name: str, of: str) -> Total:
    """In the majors these follow from the rest of his line, even if nobody's were sent."""
    return Total(name, name.upper(), "count", _WHOLE_LINE, {of: 1}, needs_elsewhere=(of,))


BATTING_TOTALS = (
    Total("wrc_plus", "wRC+", "index", _WHOLE_LINE, needs_elsewhere=("runs",)),
    Total("pa", "PA", "count", ("walks",), PLATE_APPEARANCES),
    Total("h", "H", "count", (), {"hits": 1}, "avg"),
    _count("hr", "home_runs", "hr_rate"),
    _run_count("r", "runs"),
    _run_count("rbi", "runs_batted_in"),
    _count("bb", "walks", "bb_rate"),
    _count("so", "strikeouts", "k_rate", higher_is_better=False),
    _count("sb", "stolen_bases", "sb_rate"),
    Total("batting_runs", "Batting runs", "value", _WHOLE_LINE, decimals=1),
    Total(
        "war",
        "WAR",
        "value",
        _WHOLE_LINE,
        only_majors="the worth of a position and of a replacement are the majors'",
        decimals=1,
        caveat="Fielding is not measured: wins take your own figure for it (fielding_runs), or 0.",
    ),
)
