"""Wording shared by the notes."""

from collections.abc import Callable, Sequence
from typing import Any

from truetalent.sides.pitching import OUTS_IN_INNING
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
    return listed(positions, lambda at: f"row {players.rows[at]} ({line_text(players, at)})")


def line_text(players: Players, at: int) -> str:
    """Enough of his line to know him by."""
    if "outs" in players:
        return f"{innings_text(players['outs'][at])} innings"
    return f"{players.hits[at]:.0f} for {players.at_bats[at]:.0f}"


def innings_text(outs: float) -> str:
    """As scorers write them: 136 outs are 45.1."""
    return "{}.{}".format(*divmod(int(outs), OUTS_IN_INNING))
