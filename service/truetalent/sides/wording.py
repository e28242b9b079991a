"""Wording shared by the notes."""

from collections.abc import Callable, Sequence
from typing import Any

from truetalent.sides.players import Players
from truetalent.stats.arrays import Ints

_SHOWN = 5


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[Any] | Ints, describe: Callable[[Any], str]) -> str:
    """The first few, and how many more there are."""
    shown = ", ".join(map(describe, items[:_SHOWN]))
    return f"{shown} and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else shown


def listed_lines(players: Players, positions: Ints) -> str:
    """As in "row 7 (300 for 300)"."""
    return listed(
        positions, lambda at: f"row {players.rows[at]} ({players.hits[at]:.0f} for {players.at_bats[at]:.0f})"
    )
