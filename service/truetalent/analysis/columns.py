"""Doing one thing to each column of predictions, however deep it lies."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from truetalent.sides.players import picker
from truetalent.stats.arrays import Ints

# Field to column: a list, or an array in which NaN stands for null. `explanation` and each of `stats` hold
# more columns, and a stat's `steps` is a list of {"step": name, "change": column}.
PredictionColumns = dict[str, Any]


def mapped(columns: PredictionColumns, change: Callable[[Any], Any]) -> PredictionColumns:
    changed: PredictionColumns = {}
    for name, column in columns.items():
        if isinstance(column, dict):
            changed[name] = mapped(column, change)
        elif name == "steps":
            changed[name] = [step | {"change": change(step["change"])} for step in column]
        else:
            changed[name] = change(column)
    return changed


def taken(columns: PredictionColumns, positions: Ints) -> PredictionColumns:
    pick = picker(positions)
    return mapped(
        columns, lambda column: column[positions] if isinstance(column, np.ndarray) else pick(column)
    )


def flat_columns(predictions: Mapping[str, Any]) -> dict[str, Any]:
    """One plain column a field: `stats` and `explanation` are taken apart, and `flags` are joined."""
    flat: dict[str, Any] = {}
    for name, column in predictions.items():
        if name == "stats":
            for stat, fields in column.items():
                flat |= {f"{stat}_{field}": values for field, values in fields.items() if field != "steps"}
                flat |= {f"{stat}_step_{step['step']}": step["change"] for step in fields.get("steps", ())}
        elif isinstance(column, dict):
            flat |= {f"{name}.{part}": values for part, values in column.items()}
        else:
            flat[name] = list(map(" ".join, column)) if name == "flags" else column
    return flat
