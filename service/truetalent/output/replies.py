"""The reply to a prediction, built once for the routes, the command and the library."""

from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import repeat
from typing import Any

import numpy as np
import orjson

from truetalent.analysis.predicting import Predictions


def as_records(columns: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Columns as one record a player. A NaN stays, and `to_json` writes it as null."""
    records: list[dict[str, Any]] = []
    for name, column in columns.items():
        if isinstance(column, dict):
            column = as_records(column)
        # Filling copies of one blank record, a column at a time, is quicker than dict(zip(...)).
        records = records or list(map(dict.copy, repeat(dict.fromkeys(columns), len(column))))
        for record, value in zip(
            records, column.tolist() if isinstance(column, np.ndarray) else column, strict=True
        ):
            record[name] = value
    return records


def prediction_reply(
    *, fit: str, method: str, fitted_at: str, notes: list[str], predictions: Predictions, columns: bool
) -> dict[str, Any]:
    return {
        "fit": fit,
        "method": method,
        "fitted_at": fitted_at,
        "notes": notes,
        "predictions": predictions if columns else as_records(predictions),
    }


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def comparison_reply(*, fit: str, notes: list[str], comparison: dict[str, Any]) -> dict[str, Any]:
    sides = {side: as_records(comparison[side])[0] for side in "ab"}
    return {"fit": fit, "notes": notes} | comparison | sides
