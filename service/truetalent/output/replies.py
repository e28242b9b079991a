"""The reply to a prediction, built once for the routes, the command and the library."""

import time
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from itertools import repeat
from typing import Any

import numpy as np
import orjson

from truetalent.analysis.columns import REASONS, PredictionColumns
from truetalent.analysis.predicting import as_given
from truetalent.models.fitting import stats_given
from truetalent.models.method import Group, Model
from truetalent.models.registry import method_for
from truetalent.sides.fields import LABEL_FIELDS, NUMBER_FIELDS
from truetalent.sides.notes import Note, told
from truetalent.sides.players import Players

# The only texts among a reply's columns: 2.0.0's client takes any other for numbers. The rest go in `labels`.
_TEXT_COLUMNS = ("id", "name", "team", "position")


def as_records(columns: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Columns as one record a player. A NaN stays, and `to_json` writes it as null."""
    records: list[dict[str, Any]] = []
    for name, column in columns.items():
        if isinstance(column, dict):
            column = as_records(column)
        elif name in REASONS:
            column = _reasons(column, REASONS[name])
        # Filling copies of one blank record, a column at a time, is quicker than dict(zip(...)).
        records = records or list(map(dict.copy, repeat(dict.fromkeys(columns), len(column))))
        for record, value in zip(
            records, column.tolist() if isinstance(column, np.ndarray) else column, strict=True
        ):
            record[name] = value
    return records


def _reasons(entries: list[dict[str, Any]], named_by: str) -> list[list[dict[str, Any]]]:
    each_entry = (
        as_records(entry | {named_by: [entry[named_by]] * len(entry["change"])}) for entry in entries
    )
    return list(map(list, zip(*each_entry, strict=True)))


def prediction_head(
    *,
    fit: str,
    method: str,
    as_of: str | None,
    fitted_at: str,
    notes: Sequence[Note],
) -> dict[str, Any]:
    """All but the predictions."""
    return {"fit": fit, "method": method, "as_of": as_of, "fitted_at": fitted_at, **told(notes)}


def in_shape(predictions: PredictionColumns, as_columns: bool) -> dict[str, Any]:
    """The rest of that reply."""
    if not as_columns:
        return {"predictions": as_records(predictions)}
    labels = {
        name: predictions[name] for name in LABEL_FIELDS if name in predictions and name not in _TEXT_COLUMNS
    }
    columns, stats = _without(predictions, labels), predictions.get("stats", {})
    # Its skills are texts too.
    reasons = {name: line["from_observed"] for name, line in stats.items() if "from_observed" in line}
    if reasons:
        columns["stats"] = {name: _without(line, ["from_observed"]) for name, line in stats.items()}
    apart = {"labels": labels, "from_observed": reasons}
    return {name: each for name, each in apart.items() if each} | {"predictions": columns}


def _without(columns: PredictionColumns, names: Collection[str]) -> PredictionColumns:
    return {name: column for name, column in columns.items() if name not in names}


def columns_in(reply: Mapping[str, Any]) -> PredictionColumns:
    """Those of a reply in columns, as they were before they became JSON."""
    columns = _as_arrays(reply["predictions"])
    for name, entries in reply.get("from_observed", {}).items():
        columns["stats"][name]["from_observed"] = list(map(_as_arrays, entries))
    texts = {name: columns[name] for name in _TEXT_COLUMNS if name in columns}
    return {**texts, **reply.get("labels", {}), **columns}


def _as_arrays(columns: Mapping[str, Any]) -> PredictionColumns:
    return {name: _as_array(name, column) for name, column in columns.items()}


def _as_array(name: str, column: Any) -> Any:
    if isinstance(column, dict):
        return _as_arrays(column)
    if name in (*REASONS.values(), *_TEXT_COLUMNS):
        return column
    if name in (*REASONS, "flags"):
        return list(map(_as_arrays if name in REASONS else tuple, column))
    numbers = np.array(column, float)
    return as_given(name, numbers) if name in NUMBER_FIELDS else numbers


def local_job(name: str | None, submitted: int) -> dict[str, Any]:
    """What the service says of every job, for one that was done in this process."""
    now = timestamp(time.time())
    standing = {"status": "succeeded", "created_at": now, "finished_at": now, "attempts": 1, "error": None}
    return {"id": "local", "name": name, **standing, "submitted": submitted}


def fit_details(
    model: Model, players: Players, file_options: dict[str, Any], season: int | None
) -> dict[str, Any]:
    """What a fit says of how its players were read, and of what it can give."""
    return {
        "side": players.side.name,
        "season": season,
        "file_options": file_options,
        "stats": list(stats_given(method_for(model, players.side), players)),
    }


def worth_details(groups: list[Group]) -> dict[str, Any]:
    """What a fit says once it has succeeded, if it gives totals."""
    worth = groups[0].get("constants", {}).get("worth") if groups else None
    return {"games_left": worth["schedule"]["left"], "further_stats": worth["stats"]} if worth else {}


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
