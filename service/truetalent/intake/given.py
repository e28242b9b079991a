"""What a caller gives: files and their options, or else records or columns."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from truetalent.errors import refusal
from truetalent.intake.formats import Sheet
from truetalent.intake.formats.records import frame_sheet, request_body
from truetalent.limits import MAX_TEXT
from truetalent.sides.fields import MAPPING_FIELDS, SIDES, fields_of
from truetalent.sides.file_options import ROLES
from truetalent.sides.values import plain

# What httpx calls a part of a form that has no name.
UNNAMED = "upload"
_OF_PAIRS = ("columns", "levels", "same")


class File(NamedTuple):
    role: str
    content: bytes | Sheet
    charset: str | None = None
    # As the user named it.
    name: str | None = None


class Files(tuple[File, ...]):
    """The players' file, then any others."""


def opened(players: Any, options: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """`Files`, or records or columns; and plain options. A request's body in a file brings its own."""
    given = {name: plain(value) for name, value in options.items() if value is not None and name not in ROLES}
    given |= {name: _pairs_text(given[name]) for name in _OF_PAIRS if isinstance(given.get(name), dict)}
    others = [
        _file(role, _contents(each), _name_of(each))
        for role in ROLES[1:]
        for each in _several(options.get(role))
    ]
    name, players = _name_of(players), _contents(players)
    if isinstance(players, bytes) and (body := request_body(players)):
        players, given = body.pop("players"), body | given
    elif isinstance(players, Sheet) and not {"history", *MAPPING_FIELDS}.isdisjoint(players.header):
        players = dict(zip(players.header, map(plain, players.columns), strict=True))
    elif isinstance(players, Sheet) and _are_our_fields(players.header):
        # A frame of our own fields is a list of players: its rows are never parts of one another.
        given.setdefault("repeated_rows", "separate")
    if others or isinstance(players, bytes | Sheet) or (isinstance(players, dict) and "stats" in players):
        return Files([_file("players", players, name), *others]), given
    return list(players) if isinstance(players, tuple | Iterator) else players, given


def _are_our_fields(header: Sequence[str]) -> bool:
    return any(set(header) <= fields_of(side).keys() - {"team", "level"} for side in SIDES.values())


def shown_name(name: str) -> str | None:
    """A file's name, fit to stand in a note."""
    return "".join(each if each.isprintable() else "?" for each in name[-MAX_TEXT:]) or None


def _pairs_text(pairs: Mapping[Any, Any]) -> str:
    return ",".join(f"{first}:{second}" for first, second in pairs.items())


def _several(given: Any) -> list[Any]:
    if given is None:
        return []
    are_records = isinstance(given, list | tuple) and given and isinstance(given[0], Mapping)
    return list(given) if isinstance(given, list | tuple) and not are_records else [given]


def _name_of(given: Any) -> str | None:
    """Without its folders, which would be stored with the fit and shown to others."""
    path = getattr(given, "name", None) if hasattr(type(given), "read") else given
    return shown_name(Path(path).name) if isinstance(path, str | os.PathLike) else None


def _file(role: str, given: Any, name: str | None) -> File:
    content = given if isinstance(given, bytes | Sheet) else orjson.dumps(plain(given), default=str)
    return File(role, content, name=name)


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
