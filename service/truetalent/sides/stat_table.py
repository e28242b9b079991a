"""Every stat that can be asked for, by name."""

from collections.abc import Collection
from functools import cache

from truetalent.sides.batting import BATTING
from truetalent.sides.batting_totals import BATTING_TOTALS
from truetalent.sides.fields import SIDES
from truetalent.sides.pitching_totals import PITCHING_TOTALS
from truetalent.sides.side import Side
from truetalent.sides.stats import Stat
from truetalent.sides.totals import Total as Total

# The rates that a model predicts, and that a projection may give.
STATS = BATTING.public_stats
# Those that are worked out from rates and playing time.
TOTALS = {total.name: total for total in BATTING_TOTALS}
Askable = Stat | Total
_TOTALS: dict[str, dict[str, Total]] = {
    "batting": TOTALS,
    "pitching": {total.name: total for total in PITCHING_TOTALS},
}


def totals_of(side: Side) -> dict[str, Total]:
    return _TOTALS[side.name]


def askable_of(side: Side) -> dict[str, Askable]:
    return {**side.public_stats, **totals_of(side)}


@cache
def of_any_side() -> dict[str, list[Askable]]:
    """What each name stands for, on each side that has it."""
    found: dict[str, list[Askable]] = {}
    for side in SIDES.values():
        for name, stat in askable_of(side).items():
            found.setdefault(name, []).append(stat)
    return found


def bounds_of(stat: Askable) -> tuple[float, float]:
    return stat.bounds if isinstance(stat, Total) else (0, stat.ceiling)


def in_a_table(stats: Collection[str], side: Side) -> list[str]:
    """Of those that a fit gives, the ones that a table shows unasked."""
    return [name for name in side.asking.in_a_table if name in stats]


def unasked(stats: Collection[str], side: Side) -> list[str]:
    """Of those that a fit gives, the ones that a prediction holds when none is named."""
    usual = side.asking.unasked
    return [name for name in usual if name in stats] or (list(stats) if usual else [])


def leading_stat(stats: Collection[str], side: Side) -> str:
    """Of these, the one by which a table ranks and compares unless it is told."""
    return next((name for name in side.asking.leading if name in stats), next(iter(stats)))
