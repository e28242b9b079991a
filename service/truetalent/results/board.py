"""The replies of the board and of a trajectory."""

from collections.abc import Iterator, Mapping
from typing import Any

from truetalent import schemas
from truetalent.output.display import Display
from truetalent.output.flat import trajectory_columns
from truetalent.output.written import average_text, stat_text, time_so_far
from truetalent.results.base import TableResult
from truetalent.results.predictions import Predictions
from truetalent.sides.fields import side_answered
from truetalent.sides.stat_table import askable_of
from truetalent.sides.wording import counted


class Board(Predictions, schemas.Board):
    """Iterating gives each player's prediction, in the board's order."""


class Trajectory(TableResult, schemas.Trajectory):
    """Iterating gives each fit's entry, the oldest first."""

    def __len__(self) -> int:
        return len(self.trajectory)

    def __iter__(self) -> Iterator[schemas.Point]:  # type: ignore[override]
        return iter(self.trajectory)

    def _flat(self) -> Mapping[str, Any]:
        return trajectory_columns(self["trajectory"])

    def display(self, top: int | None = None) -> Display:
        """The latest `top` entries."""
        points, flat = self.trajectory, self._flat()
        unit, times, write = time_so_far(flat)
        askable = askable_of(side_answered(flat)).values()
        shown = {
            "As of": [str(point.as_of or "-") for point in points],
            unit: list(map(write, times)),
        }
        if not (stats := [stat for stat in askable if f"{stat.name}_predicted" in flat]):
            shown["AVG so far"] = list(map(average_text, flat["observed_average"]))
            shown["AVG"] = list(map(average_text, flat["predicted_average"]))
        for stat in stats:
            headers = {
                "observed": f"{stat.label} so far",
                "predicted": stat.label,
                "final": f"Final {stat.label}",
            }
            for field, header in headers.items():
                if values := flat.get(f"{stat.name}_{field}"):
                    shown[header] = [stat_text(value, stat) for value in values]
        rows = list(zip(*shown.values(), strict=True))[-(top or len(points)) :]
        fits = counted(len(points), "fit")
        among = f"the last {len(rows):,} of {fits}" if len(rows) < len(points) else fits
        title = f"{points[-1].prediction.name or self.id}, as predicted by {among}"
        return Display(title, list(shown), rows, (0,), self.notes)
