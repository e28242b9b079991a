"""Finding, listing, reading and deleting stored fits and backtests."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import sqlalchemy as sa

from truetalent.errors import NotFoundError, NotReadyError, quoted
from truetalent.sides.notes import Note
from truetalent.store.changes import announce
from truetalent.store.database import reading
from truetalent.store.names import holder
from truetalent.store.tables import jobs, populations

JobKind = Literal["fit", "backtest"]
Row = sa.Row[*tuple[Any, ...]]
ID_SHAPE = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)

_OF_KIND = jobs.c.kind == sa.bindparam("kind")
_REFERENCE = sa.bindparam("reference", type_=sa.Text)
_HOLDER = holder(sa.bindparam("kind"), _REFERENCE)
_NEWEST = sa.select(sa.func.max(jobs.c.number)).where(_OF_KIND, jobs.c.name == _REFERENCE).correlate(None)
_STANDING = sa.select(jobs.c.id, jobs.c.status, jobs.c.error, jobs.c.submitted)
_BY_ID = _STANDING.where(_OF_KIND, jobs.c.id == _REFERENCE)
# The name's holder, then its newest job if that has not succeeded. One statement sees one moment.
_BY_NAME = _STANDING.where(
    jobs.c.number.in_([_HOLDER, _NEWEST.scalar_subquery()]),
    sa.or_(jobs.c.number == _HOLDER, jobs.c.status != "succeeded"),
).order_by(jobs.c.number)
_LISTED = (
    sa.select(*(column for column in jobs.c if column.name not in ("notes", "results")))
    .add_columns((jobs.c.number == holder(sa.bindparam("kind"), jobs.c.name)).label("holds_name"))
    .where(_OF_KIND)
    .order_by(jobs.c.number.desc())
)
_WHOLE = jobs.select().where(jobs.c.id == sa.bindparam("id"))
_PLAYERS = populations.select().where(populations.c.job_id == sa.bindparam("id"))


@dataclass(frozen=True)
class Found:
    id: str
    status: str
    error: str | None
    submitted: int
    # What the reader should know of newer jobs under the name.
    notes: tuple[Note, ...] = ()


def find(engine: sa.Engine, kind: JobKind, reference: str) -> Found:
    """The job with this id, or the one that holds this name."""
    is_id = ID_SHAPE.fullmatch(reference)
    if not reference.isprintable():
        raise _not_found(kind, reference)
    with reading(engine) as connection:
        rows = connection.execute(_BY_ID if is_id else _BY_NAME, {"kind": kind, "reference": reference}).all()
    if not rows:
        raise _not_found(kind, reference)
    good, newest = Found(*rows[0]), Found(*rows[-1])
    if is_id or newest.status == "succeeded":
        return good
    standing = standing_of(kind, newest)
    if good.status != "succeeded":
        raise NotReadyError(f"No {kind} named {quoted(reference)} has succeeded. {standing}")
    note = f"The name {quoted(reference)} has a newer {kind} than the one used here. {standing}"
    return replace(good, notes=(Note(note, "newer_job"),))


def find_succeeded(engine: sa.Engine, kind: JobKind, reference: str) -> Found:
    found = find(engine, kind, reference)
    if found.status != "succeeded":
        raise NotReadyError(standing_of(kind, found))
    return found


def standing_of(kind: JobKind, job: Found | Row) -> str:
    if job.status == "failed":
        return f"The {kind} {job.id} failed: {job.error}"
    return f"The {kind} {job.id} is unfinished ({job.status}); ask again shortly."


def read(engine: sa.Engine, kind: JobKind, job_id: str) -> Row:
    return _one(engine, _WHOLE, kind, job_id)


def read_players(engine: sa.Engine, kind: JobKind, job_id: str) -> bytes:
    players: bytes = _one(engine, _PLAYERS, kind, job_id).players
    return players


def page(
    engine: sa.Engine, kind: JobKind, name: str | None, search: str | None, before: int | None, limit: int
) -> Sequence[Row]:
    """Jobs newest first, without their notes and results."""
    query = _LISTED.limit(limit)
    if name is not None:
        query = query.where(jobs.c.name == name)
    if search:
        query = query.where(jobs.c.name.icontains(search, autoescape=True) | (jobs.c.id == search))
    if before is not None:
        query = query.where(jobs.c.number < before)
    with reading(engine) as connection:
        return connection.execute(query, {"kind": kind}).all()


def delete(engine: sa.Engine, kind: JobKind, job_id: str) -> str:
    """Delete a job and its players, and return the status that it had. Its worker, if any, stops."""
    if not ID_SHAPE.fullmatch(job_id):
        raise NotFoundError(f"No {kind} has the id {quoted(job_id)}. Delete by id: a name may cover many.")
    deletion = jobs.delete().where(jobs.c.kind == kind, jobs.c.id == job_id).returning(jobs.c.status)
    with engine.begin() as connection:
        status: str | None = connection.scalar(deletion)
        if status is None:
            raise _not_found(kind, job_id)
        announce(connection)
    return status


def _one(engine: sa.Engine, query: sa.Executable, kind: JobKind, job_id: str) -> Row:
    with reading(engine) as connection:
        job = connection.execute(query, {"id": job_id}).first()
    if job is None:
        raise _not_found(kind, job_id)
    return job


def _not_found(kind: JobKind, reference: str) -> NotFoundError:
    return NotFoundError(f"No {kind} has the id or name {quoted(reference)}. GET /{kind}s lists them.")
