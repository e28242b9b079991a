"""Results as plain columns, for a frame, and as CSV for a spreadsheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from truetalent.analysis.columns import flat_columns, mapped
from truetalent.output.replies import to_json
from truetalent.sides.names import FORMULA_STARTS

_NEEDS_QUOTES = re.compile('[,"\r\n]')
_ROWS_AT_A_TIME = 1000


def trajectory_columns(points: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """A row for each fit. A cell is empty where that fit lacks the field or the stat."""
    rows = []
    for point in points:
        flat = flat_columns(mapped(point["prediction"], lambda value: [value]))
        stamp = {name: value for name, value in point.items() if name != "prediction"}
        rows.append(stamp | {name: column[0] for name, column in flat.items()})
    names = dict.fromkeys(name for row in reversed(rows) for name in row)
    return {name: [row.get(name) for row in rows] for name in names}


def predictions_csv(predictions: Mapping[str, Any]) -> bytes:
    return columns_csv(flat_columns(predictions))


def columns_csv(columns: Mapping[str, Any]) -> bytes:
    """Joined here, since the csv module takes three times as long over numbers, which need no quoting."""
    # Without the byte-order mark Excel garbles accents.
    lines = [",".join(map(_quoted, columns)).encode("utf-8-sig")]
    for start in range(0, max(map(len, columns.values()), default=0), _ROWS_AT_A_TIME):
        some = (column[start : start + _ROWS_AT_A_TIME] for column in columns.values())
        parts = [part for kind, run in groupby(some, _kind) for part in _parts(list(run), kind)]
        lines += map(b",".join, zip(*parts, strict=True))
    return b"\r\n".join([*lines, b""])


def _kind(column: Any) -> str | None:
    return column.dtype.str if isinstance(column, np.ndarray) else None


def _parts(columns: list[Any], kind: str | None) -> list[Iterable[bytes]]:
    """The text of neighbouring columns, row by row. Arrays of one kind are written together, as one part."""
    if kind is None:
        return [map(str.encode, map(_cell, column)) for column in columns]
    table = np.ascontiguousarray(np.transpose(columns))
    return [to_json(table)[2:-2].replace(b"null", b"").split(b"],[")]


def _cell(value: Any) -> str:
    if isinstance(value, str):
        runs = value.startswith(FORMULA_STARTS) or value.lstrip().startswith(FORMULA_STARTS)
        return _quoted(f"'{value}" if runs else value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None or value != value else _quoted(str(value))


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
