"""Doing one thing to each column of predictions, however deep it lies."""

from collections.abc import Callable
from typing import Any

import numpy as np

from truetalent.analysis.predicting import PredictionColumns
from truetalent.stats.arrays import Ints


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
    listed = positions.tolist()
    return mapped(
        columns,
        lambda column: column[positions] if isinstance(column, np.ndarray) else [column[at] for at in listed],
    )
