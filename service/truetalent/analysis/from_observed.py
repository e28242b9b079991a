"""Why a player will move from his own line: what each skill changes as it becomes what is expected of him."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Protocol

import numpy as np

from truetalent.models.method import Belief
from truetalent.sides import batting_line, pitching_rates
from truetalent.sides.batting_line import Rates
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.sides.stats import Counts, Stat
from truetalent.stats.arrays import Bools, Floats

Entry = dict[str, Any]


class _Split(Protocol):
    """How a side's lines are told as rates, skill by skill."""

    @property
    def SKILLS(self) -> Mapping[str, tuple[str, ...]]: ...

    def is_whole(self, line: Counts) -> Bools: ...

    def rates_of(self, line: Counts) -> Rates: ...

    def line_of(self, rates: Rates) -> Mapping[str, Floats]: ...


_SPLITS: dict[str, _Split] = {"batting": batting_line, "pitching": pitching_rates}


def from_observed(
    stat: Stat, players: Players, expected: Mapping[str, Floats], belief: Belief, predicted: Floats
) -> list[Entry]:
    """Changes that add up to `predicted` less what was observed, and are NaN where nothing was.

    A line that can't be split, for want of counts or of an `expected` one, has its whole move in `line`.
    """
    side, split = players.side, _SPLITS[players.side.name]
    observed, none = stat.of(players) + belief.added, np.full(len(players), np.nan)
    is_split = split.is_whole(players) & bool(expected)
    # For those whom an entry does not concern.
    nothing, limit = 0.0 * observed, belief.steps.get("max_shift")
    entries = []
    if is_split.any():
        for skill, so_far, to_come, change in _by_skill(side, stat, players, expected):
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


def _by_skill(
    side: Side, stat: Stat, line: Counts, to_come: Counts
) -> Iterator[tuple[str, Floats, Floats, Floats]]:
    split = _SPLITS[side.name]
    so_far, expected = split.rates_of(line), split.rates_of(to_come)
    # A rate that he has had no chance to show plays no part in his line.
    rates = {name: np.where(np.isnan(rate), expected[name], rate) for name, rate in so_far.items()}
    reached = stat.of(split.line_of(rates))
    for skill in _skills_behind(side, stat.name):
        rates |= {name: expected[name] for name in split.SKILLS[skill]}
        value, familiar = stat.of(split.line_of(rates)), split.SKILLS[skill][0]
        yield skill, so_far[familiar], expected[familiar], value - reached
        reached = value


@cache
def _skills_behind(side: Side, stat: str) -> list[str]:
    """Found by moving each rate in turn, so that a stat need not list them."""
    split = _SPLITS[side.name]

    def is_moved_by(moved: str) -> bool:
        names = (name for each in split.SKILLS.values() for name in each)
        rates = {name: np.array([0.1, 0.1 + 0.01 * (name == moved)]) for name in names}
        return bool(np.ptp(side.stats[stat].of(split.line_of(rates))) > 1e-9)

    return [skill for skill, names in split.SKILLS.items() if any(map(is_moved_by, names))]
