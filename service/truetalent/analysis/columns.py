"""Doing one thing to each column of predictions, however deep it lies."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from truetalent.sides.players import picker
from truetalent.stats.arrays import Ints

# Field to column: a list, or an array in which NaN stands for null. `explanation` and each of `stats` hold
# more columns, and a stat's `steps` is a list of {"step": name, "change": column}. So is `from_observed`,
# with other fields.
PredictionColumns = dict[str, Any]
# Those lists, and the field that names an entry of each.
REASONS = {"steps": "step", "from_observed": "skill"}


def mapped(columns: PredictionColumns, change: Callable[[Any], Any]) -> PredictionColumns:
    changed: PredictionColumns = {}
    for name, column in columns.items():
        if isinstance(column, dict):
            changed[name] = mapped(column, change)
        elif name in REASONS:
            changed[name] = [
                {field: each if field == REASONS[name] else change(each) for field, each in entry.items()}
                for entry in column
            ]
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
                flat |= {f"{stat}_{field}": values for field, values in _flat_stat(fields).items()}
        elif isinstance(column, dict):
            flat |= {f"{name}.{part}": values for part, values in column.items()}
        else:
            flat[name] = list(map(" ".join, column)) if name == "flags" else column
    return flat


def _flat_stat(fields: Mapping[str, Any]) -> dict[str, Any]:
    flat = {field: values for field, values in fields.items() if field not in REASONS}
    flat |= {f"step_{step['step']}": step["change"] for step in fields.get("steps", ())}
    for entry in fields.get("from_observed", ()):
        flat |= {f"skill_{entry['skill']}_{field}": each for field, each in entry.items() if field != "skill"}
    return flat
