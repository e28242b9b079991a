"""Tables whose columns come named: frames, and JSON as records, columns or a site's nested reply."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pydantic_core import from_json

from truetalent.errors import refusal
from truetalent.intake.formats import Sheet
from truetalent.limits import MAX_CELLS, MAX_COLUMNS, MAX_JSON_CONTAINERS, MAX_JSON_VALUES, check_limit
from truetalent.sides.fields import SIDES, fields_of
from truetalent.sides.values import plain

JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*\]|(\[\s*)?\{\s*["}])')
SITE_REPLY = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(copyright"|people"|stats"\s*:\s*\[\s*\{)')
_NESTED_ROWS = ("people", "stats", "splits")
_NO_HEADER = ("", "sum", "first")


def request_body(data: bytes) -> dict[str, Any] | None:
    """The file as a request to the service, if it is one, or is our own records or columns."""
    if not JSON.match(data) or SITE_REPLY.match(data):
        return None
    if isinstance(body := _parsed(data), dict) and "players" in body:
        return body
    first: dict[str, Any] = next(iter(body), {}) if isinstance(body, list) else body
    is_ours = any(side.unit in first or first.keys() <= fields_of(side).keys() for side in SIDES.values())
    return {"players": body} if is_ours else None


def json_sheet(data: bytes) -> Sheet:
    given = body.get("players", body) if isinstance(body := _parsed(data), dict) else body
    if isinstance(given, dict) and not SITE_REPLY.match(data):
        named = dict(_flat(given))
        header, columns = given.get("header", list(named)), given.get("columns", list(named.values()))
    else:
        records = list(_records(given if isinstance(given, list) else [given], {}))
        header = list(dict.fromkeys(name for record in records for name in record))
        check_limit(len(header) * len(records), MAX_CELLS, "cells")
        columns = [[record.get(name) for record in records] for name in header]
    are_lists = isinstance(columns, list) and all(isinstance(each, list) for each in (header, *columns))
    if not are_lists or len(set(map(len, columns))) != 1:
        raise refusal("The JSON holds no table; send records, or arrays of one length")
    return Sheet(header=header, columns=columns)


def _parsed(data: bytes) -> Any:
    check_limit(data.count(b"{") + data.count(b"["), MAX_JSON_CONTAINERS, "objects and arrays")
    check_limit(data.count(b","), MAX_JSON_VALUES, "values")
    try:
        return from_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise refusal(f"The file is not valid JSON: {error}; mend it there") from None


def _records(items: list[Any], above: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each innermost record, with what stands above it."""
    check_limit(len(items) * len(above), MAX_CELLS, "cells")
    for record in (above | dict(_flat(item)) for item in items if isinstance(item, dict)):
        check_limit(len(record), MAX_COLUMNS, "columns")
        inner = next((name for name in _NESTED_ROWS if isinstance(record.get(name), list)), None)
        yield from _records(record.pop(inner), record) if inner else [record]


def _flat(record: dict[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    for name, each in record.items():
        yield from _flat(each, f"{above}{name}."[:100]) if isinstance(each, dict) else [(above + name, each)]


def frame_sheet(given: Any) -> Sheet | None:
    if given is None or isinstance(given, bytes | list | tuple | Mapping | Iterator):
        return None
    import narwhals

    header = None
    # Only pandas has an index, repeated headers, and levels of them, where `agg` names its function.
    if narwhals.dependencies.is_pandas_like_dataframe(given):
        if any(name is not None and name not in given.columns for name in given.index.names):
            given = given.reset_index(allow_duplicates=True)
        levels = (name if isinstance(name, tuple) else (name,) for name in given.columns)
        header = [str([top, *(each for each in rest if each not in _NO_HEADER)][-1]) for top, *rest in levels]
        given = given.set_axis(list(map(str, range(len(header)))), axis=1)
    frame = narwhals.from_native(given, pass_through=True)
    if not isinstance(frame, narwhals.DataFrame | narwhals.LazyFrame):
        return None
    series = list((frame.collect() if isinstance(frame, narwhals.LazyFrame) else frame).iter_columns())
    columns = [plain(each.to_list()) if each.null_count() else each.to_list() for each in series]
    return Sheet(header=header or [each.name for each in series], columns=columns)
