"""Why a player will move from his own line: what each skill changes as it becomes what is expected of him."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from truetalent.models.method import Belief
from truetalent.sides.batting_line import SKILLS, Rates, is_whole, line_of, rates_of
from truetalent.sides.players import Players
from truetalent.sides.stat_table import STATS
from truetalent.sides.stats import Stat
from truetalent.stats.arrays import Floats

Entry = dict[str, Any]


def from_observed(
    stat: Stat, players: Players, expected: Mapping[str, Floats], belief: Belief, predicted: Floats
) -> list[Entry]:
    """Changes that add up to `predicted` less what was observed, and are NaN where nothing was.

    A line that can't be split, for want of counts or of an `expected` one, has its whole move in `line`.
    """
    observed, none = stat.of(players), np.full(len(players), np.nan)
    is_split = is_whole(players) & bool(expected)
    # For those whom an entry does not concern.
    nothing, limit = 0.0 * observed, belief.steps.get("max_shift")
    entries = []
    if is_split.any():
        for skill, so_far, to_come, change in _by_skill(stat, rates_of(players), rates_of(expected)):
            change = np.where(is_split, change + nothing, nothing)
            entries.append(_entry(skill, np.where(is_split, so_far, none), to_come, change))
    if not is_split.all():
        free = predicted if limit is None else predicted - limit
        change = np.where(is_split, nothing, free - observed)
        entries.append(_entry("line", np.where(is_split, none, observed), free, change))
    if limit is not None:
        entries.append(_entry("max_shift", none, none, limit + nothing))
    return entries


def _entry(skill: str, so_far: Floats, expected: Floats, change: Floats) -> Entry:
    return {"skill": skill, "so_far": so_far, "expected": expected, "change": change}


def _by_skill(stat: Stat, so_far: Rates, expected: Rates) -> Iterator[tuple[str, Floats, Floats, Floats]]:
    # A rate that he has had no chance to show plays no part in his line.
    rates = {name: np.where(np.isnan(rate), expected[name], rate) for name, rate in so_far.items()}
    reached = stat.of(line_of(rates))
    for skill in _skills_behind(stat.name):
        rates |= {name: expected[name] for name in SKILLS[skill]}
        value, familiar = stat.of(line_of(rates)), SKILLS[skill][0]
        yield skill, so_far[familiar], expected[familiar], value - reached
        reached = value


@cache
def _skills_behind(stat: str) -> list[str]:
    """Found by moving each skill in turn, so that a stat need not list them."""

    def is_moved_by(moved: tuple[str, ...]) -> bool:
        rates = {
            name: np.array([0.1, 0.1 + 0.01 * (name in moved)]) for each in SKILLS.values() for name in each
        }
        return bool(np.ptp(STATS[stat].of(line_of(rates))) > 1e-9)

    return [skill for skill, names in SKILLS.items() if is_moved_by(names)]
