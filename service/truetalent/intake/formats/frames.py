"""pandas, polars and other frames, and the numpy values that come with them."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

_PLAIN = frozenset([int, str, bool, type(None)])


def plain(value: Any) -> Any:
    """Dicts, lists and Python's own scalars, with None for NaN and NA."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else float(value)
    if isinstance(value, np.generic):
        return None if value != value else value.item()
    if isinstance(value, Mapping):
        return {name: plain(each) for name, each in value.items()}
    if hasattr(value, "tolist") or hasattr(value, "to_list"):
        return plain(value.tolist() if hasattr(value, "tolist") else value.to_list())
    if isinstance(value, list | tuple | range):
        return list(value) if set(map(type, value)) <= _PLAIN else list(map(plain, value))
    return None if type(value).__name__ in ("NAType", "NaTType") else value


def frame_columns(given: Any) -> tuple[list[str], list[list[Any]]] | None:
    """A frame's header and columns, or None if it is not a frame."""
    if given is None or isinstance(given, bytes | list | tuple | Mapping | Iterator):
        return None
    import narwhals

    header = None
    if narwhals.dependencies.is_pandas_like_dataframe(given):
        given, header = _without_index(given)
    frame = narwhals.from_native(given, pass_through=True)
    frame = frame.collect() if isinstance(frame, narwhals.LazyFrame) else frame
    if not isinstance(frame, narwhals.DataFrame):
        return None
    columns = [
        plain(each.to_list()) if each.null_count() else each.to_list() for each in frame.iter_columns()
    ]
    return header or frame.columns, columns


def _without_index(frame: Any) -> tuple[Any, list[str]]:
    """pandas alone has an index, headers that repeat, and headers of several levels."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    levels = (name[::-1] if isinstance(name, tuple) else (name,) for name in frame.columns)
    # Under each header, `agg` puts a blank or the name of its function.
    header = [
        next((str(level) for level in each if level not in ("", "sum", "first")), str(each[-1]))
        for each in levels
    ]
    return frame.set_axis(list(map(str, range(len(header)))), axis=1), header
