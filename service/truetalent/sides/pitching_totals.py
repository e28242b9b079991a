"""A pitcher's totals and his value. models/worth/pitching.py works them out."""

from truetalent.sides.pitching import OUTS_IN_GAME, OUTS_IN_INNING, PITCHING
from truetalent.sides.stats import Counts, total
from truetalent.sides.totals import Total
from truetalent.stats.arrays import Floats

_ERA = PITCHING.stats["era"]
_INNINGS = {"outs": 1 / OUTS_IN_INNING}


def innings(lines: Counts) -> Floats:
    """As a decimal."""
    return total(_INNINGS, lines)


PITCHING_TOTALS = (
    Total("ip", "IP", "count", (), _INNINGS, parts=OUTS_IN_INNING),
    Total("so", "SO", "count", ("strikeouts",), {"strikeouts": 1}, "k_rate"),
    Total(
        "er",
        "ER",
        "count",
        (),
        {"earned_runs": 1},
        "era",
        OUTS_IN_GAME,
        rests_on=_ERA,
        higher_is_better=False,
    ),
    Total(
        "war",
        "WAR",
        "value",
        rests_on=_ERA,
        only_majors="the worth of a replacement is the majors'",
        decimals=1,
    ),
)
