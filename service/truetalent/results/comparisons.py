"""`/compare`'s reply."""

from collections.abc import Mapping
from typing import Any

from truetalent import schemas
from truetalent.analysis.columns import flat_columns
from truetalent.errors import InvalidInputError
from truetalent.output.comparisons import comparison_display
from truetalent.output.display import Display
from truetalent.results.base import TableResult


class Comparison(TableResult, schemas.Comparison):
    def display(self, top: int | None = None) -> Display:
        return comparison_display(self.to_dict(), top)

    def _flat(self) -> Mapping[str, Any]:
        lines = [player["stats"][self.stat] for player in self["players"]]
        return flat_columns(_columns(self["players"]) | {"stats": {self.stat: _columns(lines)}})


def _columns(records: list[dict[str, Any]]) -> dict[str, list[Any]]:
    return {name: [record[name] for record in records] for name in records[0]}


def comparison_request(players: tuple[Any, ...], options: dict[str, Any]) -> dict[str, Any]:
    """The route's body, from `compare(a, b)`, `compare(a, b, c)`, `compare([a, b, c])` or the keywords."""
    if len(players) == 1 and isinstance(players[0], list | tuple):
        given = {"players": list(players[0])}
    else:
        given = {"players": list(players)} if len(players) > 2 else dict(zip("ab", players, strict=False))
    if twice := given.keys() & options.keys():
        raise InvalidInputError.at(min(twice), "was given twice; give the players in one way")
    return given | options
