"""What a caller gives: files and their options, or else records or columns."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from truetalent.errors import quoted, refusal
from truetalent.intake.formats import Sheet
from truetalent.intake.formats.records import frame_sheet, request_body
from truetalent.sides.fields import FIELDS, MAPPING_FIELDS
from truetalent.sides.file_options import ROLES, FileOptions
from truetalent.sides.notes import Code, Note
from truetalent.sides.values import plain

_NO_FEATURE = re.compile(r"pitcher|at_bats|role|intercept|\d+")


@dataclass
class Request:
    """What one file is being read for."""

    options: FileOptions
    backtest: bool
    max_players: int
    covariates: Sequence[str]
    notes: list[Note]
    # Each file's role, numbered where it has several: players, history1, history2.
    labels: Sequence[str]
    label: str = "players"

    def __post_init__(self) -> None:
        self.role, day = self.label.rstrip("0123456789"), self.options.through_date
        self.is_cut, season = bool(day or self.options.through_month), self.options.season
        self.is_main, self.has_lines = self.role == ROLES[0], self.role in ROLES[:3]
        self.season = int(day[:4]) if day and season is None else season
        terms = (name.strip() for term in self.covariates for name in term.split(":"))
        self.features = [name for name in terms if not _NO_FEATURE.fullmatch(name)]

    def note(self, text: str, code: Code | None = None, ids: Iterable[str] = (), option: str = "") -> None:
        text = text if self.is_main else f"{self.label}: {text}"
        self.notes.append(Note(text, code, tuple(dict.fromkeys(ids)), option or None))

    def advice(self, **columns: object) -> str:
        """The `columns` that would place these fields in this file, and keep what the user has placed."""
        own = {name if self.is_main else f"{self.label}.{name}": each for name, each in columns.items()}
        return "columns=" + ",".join(f"{name}:{header}" for name, header in (self._pairs | own).items())

    @cached_property
    def named(self) -> tuple[dict[str, str], dict[str, str]]:
        """Field to header, as `columns` has it for this file by its label, and for no file in particular."""
        own, plain = {}, {}
        for name, header in self._pairs.items():
            label, dot, rest = name.partition(".")
            if not dot or not any(each.startswith(label) for each in self.labels):
                plain[name] = header
            elif label in (self.label, self.role):
                own[rest] = header
        return own, plain

    @cached_property
    def _pairs(self) -> dict[str, str]:
        """A header may hold commas, and an empty one turns the field off."""
        pairs = {}
        for pair in filter(None, re.split(r",(?=[^,:]*:)", (self.options.columns or "").strip(" ,"))):
            name, colon, pairs[name] = (part.strip() for part in pair.partition(":"))
            if not colon:
                raise refusal(f"can't read {quoted(pair)}; write pairs, as in hits:H,at_bats:AB", "columns")
        return pairs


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
