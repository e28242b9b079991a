"""What the library and the client take for players, sorted into files, or records or columns."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from truetalent.batting.fields import FIELDS, MAPPING_FIELDS
from truetalent.errors import InvalidInputError
from truetalent.intake.formats.frames import frame_columns, plain
from truetalent.intake.formats.records import request_body
from truetalent.intake.formats.sheets import Sheet, columns_sheet
from truetalent.intake.options import ROLES


@dataclass(frozen=True)
class File:
    role: str
    content: bytes | Sheet
    charset: str | None = None


class Files(tuple[File, ...]):
    """The players' file, then any others."""


def opened(players: Any, options: Mapping[str, Any]) -> tuple[Any, dict[str, Any]]:
    """`Files`, or records or columns; and the options as plain values.

    A JSON file with `players` is a request's body, and its options hold unless they are given again.
    """
    given = {name: plain(value) for name, value in options.items() if value is not None and name not in ROLES}
    if isinstance(given.get("columns"), dict):
        given["columns"] = ",".join(f"{name}:{header}" for name, header in given["columns"].items())
    if isinstance(given.get("baselines"), list):
        given["baselines"] = ",".join(map(str, given["baselines"]))
    others = [_file(role, each) for role in ROLES[1:] for each in _several(options.get(role))]
    players = _contents(players)
    if isinstance(players, bytes) and (body := request_body(players)) is not None:
        players, given = body.pop("players"), body | given
    elif frame := frame_columns(players):
        header = set(frame[0])
        if not header.isdisjoint(["history", *MAPPING_FIELDS]):
            players = dict(zip(frame[0], map(plain, frame[1]), strict=True))
        else:
            players = columns_sheet(*frame)
            # A frame of our own fields is a list of players: its rows are never parts of one another.
            if header <= FIELDS.keys() - {"team"}:
                given.setdefault("repeated_rows", "separate")
    is_reply = isinstance(players, Mapping) and ("stats" in players or "people" in players)
    if others or is_reply or isinstance(players, bytes | Sheet):
        return Files([_file("players", players), *others]), given
    return list(players) if isinstance(players, tuple | Iterator) else players, given


def _several(given: Any) -> list[Any]:
    if isinstance(given, list | tuple) and not (given and isinstance(given[0], Mapping)):
        return list(given)
    return [] if given is None else [given]


def _file(role: str, given: Any) -> File:
    if isinstance(content := _contents(given), bytes | Sheet):
        return File(role, content)
    if frame := frame_columns(content):
        return File(role, columns_sheet(*frame))
    if not isinstance(content, list | tuple | Mapping):
        raise InvalidInputError.at(role, "must be a file, a frame or records; give one of those")
    return File(role, orjson.dumps(plain(content), default=str))


def _contents(given: Any) -> Any:
    if hasattr(type(given), "read"):
        data = given.read()
        return data.encode(errors="surrogatepass") if isinstance(data, str) else data
    try:
        return Path(given).expanduser().read_bytes() if isinstance(given, str | os.PathLike) else given
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InvalidInputError.at(
            None, f"Can't read {str(given)[:300]!r}: {reason}; check the path"
        ) from None
