"""The stored forms of a population, of notes and of a fit. All are JSON.

FORMAT_VERSION covers them all. Whoever changes one must keep reading the old; the fixtures in tests/stored
hold later releases to that. Each format only added to the players and the notes, so one reader serves all.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import orjson

from truetalent.errors import NotReadyError
from truetalent.models.fitting import Fitted
from truetalent.models.method import When
from truetalent.sides.fields import LABEL_FIELDS, MAPPING_FIELDS, NUMBER_FIELDS, SIDES, history_fields_of
from truetalent.sides.notes import Note
from truetalent.sides.players import Columns, History, Players, unmatched
from truetalent.store.damage import stored_json
from truetalent.store.format_1 import Format1
from truetalent.store.format_2 import labelled_group

FORMAT_VERSION = 3


def dump_players(players: Players) -> bytes:
    """Columns, with null for a value not given.

    Each array is a line of its own, and the first line has its number in its place. Parsed all at once, as
    in format 1, they take twenty times their size.
    """
    lines: list[bytes] = []

    def set_apart(array: np.ndarray) -> int:
        lines.append(orjson.dumps(np.ascontiguousarray(array), option=orjson.OPT_SERIALIZE_NUMPY))
        return len(lines)

    form = {
        "side": players.side.name,
        "row": players.rows,
        "id": players.given_ids,
        "name": players.names,
        "id_from_name": np.flatnonzero(players.id_from_name),
        **players.labels,
        **players.numbers,
        **{name: dict(getattr(players, name)) for name in (*MAPPING_FIELDS, "other_ids")},
        "history": {"player": players.history.player, **players.history.numbers},
        "history_team": players.history.team,
        "stints": players.stints,
    }
    first = orjson.dumps(form, default=set_apart)
    return b"\n".join([first, *lines])


def load_players(data: bytes, format_version: int) -> Players:
    if format_version > FORMAT_VERSION:
        raise NotReadyError(
            f"It is stored in format {format_version}, by a newer release. Upgrade truetalent."
        )
    lines = data.split(b"\n")

    def array(column: int | list[Any], kind: type = float) -> np.ndarray:
        return np.array(stored_json(lines[column]) if isinstance(column, int) else column, kind)

    def arrays(columns: Mapping[str, Any], names: Iterable[str]) -> Columns:
        return {name: array(columns[name]) for name in names if name in columns}

    form = stored_json(lines[0])
    rows, player = array(form["row"], np.int64), array(form["history"]["player"], np.int64)
    count, numbers, side = len(rows), arrays(form, NUMBER_FIELDS), SIDES[form.get("side", "batting")]
    mappings: dict[str, Any] = {
        name: arrays(form[name], form[name]) for name in MAPPING_FIELDS if name in form
    }
    return Players(
        rows,
        form["id"],
        form["name"],
        numbers,
        numbers[side.unit],
        np.bincount(player, minlength=count) > 0,
        np.isin(np.arange(count), array(form.get("id_from_name", []))),
        *unmatched(count),
        side=side,
        history=History(player, arrays(form["history"], history_fields_of(side)), form.get("history_team")),
        labels={name: form[name] for name in LABEL_FIELDS if name in form},
        stints=form.get("stints"),
        other_ids=form.get("other_ids", {}),
        **mappings,
    )


def dump_notes(notes: Iterable[Note]) -> list[Any]:
    """A plain note is its text, and any other an object."""
    return [note.message if note == Note(note.message) else _as_object(note) for note in notes]


def _as_object(note: Note) -> dict[str, Any]:
    return {"message": note.message, "code": note.code, "ids": note.ids, "option": note.option}


def load_notes(stored: Iterable[Any]) -> list[Note]:
    return [
        Note(each) if isinstance(each, str) else Note(**each | {"ids": tuple(each["ids"])}) for each in stored
    ]


def lasting_notes(job: Any) -> list[Note]:
    """From a job's row, less what was news only to its sender: the name may have come to it since."""
    return [note for note in load_notes(job.notes) if note.code != "name_not_taken"]


def when_of(job: Any) -> When:
    """From a job's row. Format 1 has no details."""
    details = job.details or {}
    return When(details.get("season"), job.as_of, details.get("games_left"))


def load_fit(job: Any, players: Players) -> Fitted:
    """From a succeeded fit's row."""
    frozen = Format1() if job.format_version == 1 else None
    groups = job.results
    if job.format_version == 2 and job.options["method"] == "hierarchical":
        groups = list(map(labelled_group, groups))
    return Fitted(job.options, groups, lasting_notes(job), players, frozen, when_of(job))
