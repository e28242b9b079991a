"""JSON to a sheet: records, columns, a frame as the client sends it, or a site's nested reply."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from truetalent.batting.fields import FIELDS
from truetalent.errors import InvalidInputError
from truetalent.intake.formats.sheets import MAX_CELLS, MAX_COLUMNS, Sheet, columns_sheet, past_limit
from truetalent.limits import MAX_JSON_CONTAINERS, MAX_JSON_VALUES

_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*\]|(\[\s*)?\{\s*["}])')
_REPLY = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(copyright"|people"|stats"\s*:\s*\[\s*\{)')
# The lists that lead down to the rows, in the Stats API's replies.
_NESTING = ("people", "stats", "splits")


def is_json(data: bytes) -> bool:
    return _JSON.match(data) is not None


def is_site_reply(data: bytes) -> bool:
    return _REPLY.match(data) is not None


def request_body(data: bytes) -> dict[str, Any] | None:
    """The file as a request to the service, if it is one, or is our own records or columns."""
    if not is_json(data) or is_site_reply(data):
        return None
    body = _parsed(data)
    if isinstance(body, dict) and "players" in body:
        return body
    first = next(iter(body), {}) if isinstance(body, list) else body
    return {"players": body} if "at_bats" in first or first.keys() <= FIELDS.keys() else None


def json_sheet(data: bytes) -> Sheet:
    match _parsed(data):
        case {"columns": list(header), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return Sheet([header, *rows], first_row=0)
        case {"players": given} | given:
            pass
    if isinstance(given, dict) and not is_site_reply(data):
        columns = dict(_flat(given))
        if len({len(each) if isinstance(each, list) else None for each in columns.values()} | {None}) != 2:
            raise InvalidInputError.at(None, "The JSON holds no table; send records, or arrays of one length")
        columns = {name: each for name, each in columns.items() if isinstance(each, list)}
        return columns_sheet(list(columns), list(columns.values()))
    records = list(_records(given if isinstance(given, list) else [given], {}))
    header = list(dict.fromkeys(name for record in records for name in record))
    if len(header) * len(records) > MAX_CELLS:
        raise past_limit(MAX_CELLS, "cells")
    return columns_sheet(header, [[record.get(name) for record in records] for name in header])


def _parsed(data: bytes) -> Any:
    if data.count(b"{") + data.count(b"[") > MAX_JSON_CONTAINERS or data.count(b",") > MAX_JSON_VALUES:
        raise past_limit(MAX_JSON_VALUES, f"values, or {MAX_JSON_CONTAINERS:,} objects and arrays")
    try:
        return from_json(data.removeprefix(BOM_UTF8))
    except ValueError as error:
        raise InvalidInputError.at(None, f"The file is not valid JSON: {error}; mend it there") from None


def _records(items: list[Any], above: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Each innermost record, with what stands above it."""
    for item in items:
        record = above | dict(_flat(item)) if isinstance(item, dict) else {}
        if len(record) > MAX_COLUMNS:
            raise past_limit(MAX_COLUMNS, "columns")
        inner = next((name for name in _NESTING if isinstance(record.get(name), list)), None)
        yield from _records(record.pop(inner), record) if inner else [record]


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        yield from (
            _flat(value, f"{prefix}{name}."[:100]) if isinstance(value, dict) else [(prefix + name, value)]
        )
