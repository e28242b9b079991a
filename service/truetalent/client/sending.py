"""Players and options, as a request carries them."""

from collections.abc import Mapping
from typing import Any

import orjson
from pydantic_core import to_json

from truetalent import errors
from truetalent.intake.formats import Sheet
from truetalent.intake.given import UNNAMED, Files
from truetalent.sides.board_options import day_text
from truetalent.sides.values import plain


def request_body(source: Any, options: Mapping[str, Any]) -> dict[str, Any]:
    """A request's arguments: files with their options in the query, or JSON."""
    if isinstance(source, Files):
        query = {name: query_text(name, value) for name, value in options.items()}
        if len(source) > 1:
            parts = [(file.role, (file.name or UNNAMED, _file_bytes(file.content))) for file in source]
            return {"files": parts, "params": query, "headers": {}}
        # The server tells a file's format from its content.
        return {
            "content": _file_bytes(source[0].content),
            "params": query,
            "headers": {"Content-Type": "text/csv"},
        }
    content = _json(options if source is None else {**options, "players": source})
    return {"content": content, "headers": {"Content-Type": "application/json"}}


def _file_bytes(content: bytes | Sheet) -> bytes:
    """A frame goes as JSON, so that its cells keep their types and its rows their numbers."""
    if isinstance(content, bytes):
        return content
    return orjson.dumps({"header": content.header, "columns": content.columns}, default=str)


def query_text(name: str, value: Any) -> str:
    if name == "covariates" and isinstance(value, list):
        return ",".join(map(str, value))
    value = day_text(value)
    return value if isinstance(value, str) else _json(value).decode()


def _json(value: Any) -> bytes:
    def converted(other: Any) -> Any:
        if (simpler := plain(other)) is other:
            raise TypeError
        return simpler

    try:
        content = orjson.dumps(value, default=converted)
    except TypeError as error:
        raise errors.InvalidInputError.at(None, f"This can't be sent as JSON: {error}") from None
    # orjson writes infinity, like NaN, as null. Sent as it is, it is refused by row and field.
    if b"null" in content and b"Infinity" in to_json(value, fallback=converted):
        return to_json(plain(value))
    return content
