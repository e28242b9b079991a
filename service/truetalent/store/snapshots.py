"""A fit's predictions of its own players, stored so that one man's can be read without loading the fit.

Players are sorted by the hash of their keys and cut into chunks, each stored under its last hash, so one
step of the index finds a man's chunk in a fit of any size. A chunk is a line of JSON, which holds the keys
and the columns with null in place of each column of floats, and then those floats, a player at a time.

Beside them, under negative hashes, lies an index by name and by sites' ids, for a man whose key has changed.
All of it follows from the fit, so a fit that lacks either part is given it when it is first wanted.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import numpy as np
import sqlalchemy as sa

from truetalent.analysis.columns import PredictionColumns, mapped, taken
from truetalent.identity.following import Card
from truetalent.output.replies import to_json
from truetalent.store.damage import stored_json
from truetalent.store.database import reading
from truetalent.store.space import require_room
from truetalent.store.tables import jobs, snapshots

Snapshot = dict[int, bytes]
Prediction = dict[str, Any]

PLAYERS_IN_A_CHUNK = 32
_HASH_BYTES = 7
# The last chunk is stored under this, so that only a fit with no snapshot has no chunk for a key.
_PAST_EVERY_HASH = 256**_HASH_BYTES
_FLOAT = np.dtype("<f8")

_CHUNK = (
    sa.select(snapshots.c.predictions)
    .where(snapshots.c.job_id == jobs.c.id, snapshots.c.last_hash >= sa.bindparam("hash"))
    .order_by(snapshots.c.last_hash)
    .limit(1)
)
_OF_FITS = jobs.c.id.in_(sa.bindparam("ids", expanding=True))
_CHUNKS = sa.select(jobs.c.id, _CHUNK.scalar_subquery()).where(_OF_FITS)
_INDEX_CHUNKS = sa.select(jobs.c.id, _CHUNK.where(snapshots.c.last_hash < 0).scalar_subquery()).where(
    _OF_FITS
)


def of_predictions(predictions: PredictionColumns, keys: list[str]) -> Snapshot:
    floats: list[Any] = []

    def unless_floats(column: Any) -> Any:
        if not (isinstance(column, np.ndarray) and column.dtype.kind == "f"):
            return column
        floats.append(column)
        return None

    hashes = np.fromiter(map(_hash, keys), np.int64, len(keys))
    order = hashes.argsort()
    others = mapped(predictions, unless_floats)
    # All that is cut into chunks is at the top, so the nulls beneath are not gone through for each.
    cut = {name: column for name, column in others.items() if not isinstance(column, dict | None)}
    cut, matrix = taken(cut | {"key": keys}, order), np.stack(floats, axis=1, dtype=_FLOAT)
    snapshot = {}
    for start in range(0, len(keys), PLAYERS_IN_A_CHUNK):
        part = slice(start, end := start + PLAYERS_IN_A_CHUNK)
        head = to_json(others | {name: column[part] for name, column in cut.items()})
        last = int(hashes[order[end - 1]]) if end < len(keys) else _PAST_EVERY_HASH
        snapshot[last] = head + b"\n" + matrix[order[part]].tobytes()
    return snapshot


def of_index(index: Mapping[str, list[Card]]) -> Snapshot:
    """Hashes are cut into equal ranges, each a chunk."""
    count = len(index) // PLAYERS_IN_A_CHUNK + 1
    width = -(-_PAST_EVERY_HASH // count)
    chunks: list[dict[str, list[Card]]] = [{} for _ in range(count)]
    for key, cards in index.items():
        chunks[(-1 - _index_hash(key)) // width][key] = cards
    return {-1 - place * width: to_json(chunk) for place, chunk in enumerate(chunks)}


def insert(connection: sa.Connection, fit_id: str, snapshot: Snapshot) -> None:
    rows = [{"job_id": fit_id, "last_hash": last, "predictions": chunk} for last, chunk in snapshot.items()]
    connection.execute(snapshots.insert(), rows)


def read(engine: sa.Engine, fit_ids: Sequence[str], key: str) -> tuple[dict[str, Prediction], list[str]]:
    """His prediction in each of these fits that has him; and the fits that have no snapshot to look in."""
    with reading(engine) as connection:
        chunks = connection.execute(_CHUNKS, {"ids": list(fit_ids), "hash": _hash(key)}).all()
    found = {fit_id: his for fit_id, chunk in chunks if chunk and (his := _prediction(chunk, key))}
    return found, [fit_id for fit_id, chunk in chunks if chunk is None]


def read_cards(
    engine: sa.Engine, fit_ids: Sequence[str], keys: Sequence[str]
) -> tuple[dict[str, list[Card]], list[str]]:
    """The cards under any of these keys in each fit; and the fits that have no index to look in."""
    found: dict[str, list[Card]] = {}
    with reading(engine) as connection:
        for key in keys:
            chunks = connection.execute(_INDEX_CHUNKS, {"ids": list(fit_ids), "hash": _index_hash(key)}).all()
            for fit_id, chunk in chunks:
                if chunk is not None:
                    found.setdefault(fit_id, []).extend(stored_json(chunk).get(key, ()))
    return found, [fit_id for fit_id in fit_ids if fit_id not in found]


def keep(engine: sa.Engine, fit_id: str, snapshot: Snapshot) -> None:
    require_room(engine, sum(map(len, snapshot.values())))
    # Another request may have stored it, or deleted the fit, meanwhile.
    with suppress(sa.exc.IntegrityError), engine.begin() as connection:
        insert(connection, fit_id, snapshot)


def look_up(snapshot: Snapshot, key: str) -> Prediction | None:
    wanted = _hash(key)
    return _prediction(next(chunk for last, chunk in snapshot.items() if last >= wanted), key)


def look_up_cards(index: Snapshot, keys: Sequence[str]) -> list[Card]:
    cards: list[Card] = []
    for key in keys:
        chunk = index[min(last for last in index if last >= _index_hash(key))]
        cards += stored_json(chunk).get(key, ())
    return cards


def _index_hash(key: str) -> int:
    return -1 - _hash(key)


def _hash(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=_HASH_BYTES).digest())


def _prediction(chunk: bytes, key: str) -> Prediction | None:
    head, _, matrix = chunk.partition(b"\n")
    columns = stored_json(head)
    if key not in (keys := columns.pop("key")):
        return None
    at = keys.index(key)
    floats = iter(np.frombuffer(matrix, _FLOAT).reshape(len(keys), -1)[at].tolist())
    return mapped(columns, lambda column: next(floats) if column is None else column[at])
