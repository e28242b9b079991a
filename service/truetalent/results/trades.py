"""`/trade`'s reply."""

from collections.abc import Mapping
from typing import Any

from truetalent import schemas
from truetalent.output.display import Display
from truetalent.output.trades import trade_columns, trade_display
from truetalent.results.base import TableResult


class Trade(TableResult, schemas.Trade):
    def display(self, top: int | None = None) -> Display:
        """All of it: a side without some of its players would mislead."""
        return trade_display(self.to_dict())

    def _flat(self) -> Mapping[str, Any]:
        return trade_columns(self.to_dict())


def sides_given(sides: tuple[Any, ...]) -> list[Any]:
    """From `trade([a, b], [c])` or `trade([[a, b], [c]])`. A side of one player needs no list."""
    if len(sides) == 1 and isinstance(sides[0], list | tuple):
        sides = tuple(sides[0])
    return [list(side) if isinstance(side, list | tuple) else [side] for side in sides]
