"""What the library and the client take for players, sorted into files, or records or columns."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from truetalent.batting.fields import FIELDS, MAPPING_FIELDS
from truetalent.batting.values import plain
from truetalent.errors import refusal
from truetalent.intake.formats.records import frame_sheet, request_body
from truetalent.intake.formats.sheets import Sheet
from truetalent.intake.options import ROLES


class File(NamedTuple):
    role: str
    content: bytes | Sheet
    charset: str | None = None


class Files(tuple[File, ...]):
    """The players' file, then any others."""


def opened(players: Any, options: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """`Files`, or records or columns; and plain options. A request's body in a file brings its own."""
    given = {name: plain(value) for name, value in options.items() if value is not None and name not in ROLES}
    if isinstance(given.get("columns"), dict):
        given["columns"] = ",".join(f"{name}:{header}" for name, header in given["columns"].items())
    others = [_file(role, _contents(each)) for role in ROLES[1:] for each in _several(options.get(role))]
    players = _contents(players)
    if isinstance(players, bytes) and (body := request_body(players)):
        players, given = body.pop("players"), body | given
    elif isinstance(players, Sheet) and not {"history", *MAPPING_FIELDS}.isdisjoint(players.header):
        players = dict(zip(players.header, map(plain, players.columns), strict=True))
    elif isinstance(players, Sheet) and set(players.header) <= FIELDS.keys() - {"team"}:
        # A frame of our own fields is a list of players: its rows are never parts of one another.
        given.setdefault("repeated_rows", "separate")
    if others or isinstance(players, bytes | Sheet) or (isinstance(players, dict) and "stats" in players):
        return Files([_file("players", players), *others]), given
    return list(players) if isinstance(players, tuple | Iterator) else players, given


def _several(given: Any) -> list[Any]:
    is_list = isinstance(given, list | tuple) and not (given and isinstance(given[0], Mapping))
    return list(given) if is_list else [] if given is None else [given]


def _file(role: str, given: Any) -> File:
    return File(role, given if isinstance(given, bytes | Sheet) else orjson.dumps(plain(given), default=str))


def _contents(given: Any) -> Any:
    if hasattr(type(given), "read"):
        data = given.read()
        return data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if not isinstance(given, str | os.PathLike):
        return frame_sheet(given) or given
    try:
        return Path(given).expanduser().read_bytes()
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise refusal(f"Can't read {str(given)[:300]!r}: {reason}; check the path") from None
