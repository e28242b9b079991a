"""A large reply's bytes a piece at a time. Joined, they are the bytes of the reply written at once."""

from collections.abc import Generator, Iterator, Mapping
from typing import Any

import numpy as np

from truetalent.analysis.columns import PredictionColumns, flat_columns, mapped
from truetalent.output.flat import predictions_csv
from truetalent.output.replies import as_records, to_json

# A few milliseconds' work.
CELLS_A_PIECE = 8000


def json_pieces(reply: Mapping[str, Any], *, columns: bool) -> Generator[bytes]:
    """`reply` has its predictions as columns, whichever shape is to be written."""
    head = dict(reply)
    predictions = head.pop("predictions")
    if reasons := head.pop("from_observed", None):
        yield to_json(head | {"from_observed": None}).removesuffix(b"null}")
        yield from _column_pieces(reasons)
        yield b',"predictions":'
    else:
        yield to_json(head | {"predictions": None}).removesuffix(b"null}")
    yield from _column_pieces(predictions) if columns else _list_pieces(map(as_records, _runs(predictions)))
    yield b"}"


def csv_pieces(predictions: PredictionColumns) -> Generator[bytes]:
    header = predictions_csv(_cut(predictions, slice(0)))
    yield header
    for run in _runs(predictions):
        yield predictions_csv(run).removeprefix(header)


def bytes_held(predictions: PredictionColumns) -> int:
    """About what the columns take in memory, with a piece in the making."""
    players = len(predictions["id"])
    # Each cell is a number or a pointer. Each player has an id and a name besides.
    return players * (8 * _width(predictions) + 120) + 100 * CELLS_A_PIECE


def _width(predictions: PredictionColumns) -> int:
    return len(flat_columns(_cut(predictions, slice(0))))


def _runs(predictions: PredictionColumns) -> Iterator[PredictionColumns]:
    step = CELLS_A_PIECE // _width(predictions)
    return (_cut(predictions, slice(start, start + step)) for start in range(0, len(predictions["id"]), step))


def _is_column(value: Any) -> bool:
    """As against a step's name, or the dicts and the list of steps that hold columns."""
    return isinstance(value, np.ndarray | list | tuple) and not (len(value) and isinstance(value[0], dict))


def _cut(predictions: PredictionColumns, players: slice) -> PredictionColumns:
    return mapped(predictions, lambda column: column[players])


def _column_pieces(value: Any) -> Iterator[bytes]:
    if _is_column(value):
        yield from _list_pieces(value[at : at + CELLS_A_PIECE] for at in range(0, len(value), CELLS_A_PIECE))
    elif isinstance(value, dict):
        yield b"{"
        for number, (name, each) in enumerate(value.items()):
            yield b"," * bool(number) + to_json(name) + b":"
            yield from _column_pieces(each)
        yield b"}"
    elif isinstance(value, list):
        for number, each in enumerate(value):
            yield b"," if number else b"["
            yield from _column_pieces(each)
        yield b"]"
    else:
        yield to_json(value)


def _list_pieces(runs: Iterator[Any]) -> Iterator[bytes]:
    yield b"["
    for number, run in enumerate(runs):
        yield b"," * bool(number) + to_json(run)[1:-1]
    yield b"]"
