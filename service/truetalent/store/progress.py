"""A job's way from queued to finished. Every write holds only while the job is still live."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from truetalent.sides.notes import Note
from truetalent.store import names, snapshots
from truetalent.store.catalog import Row
from truetalent.store.changes import announce
from truetalent.store.database import now, reading
from truetalent.store.forms import FORMAT_VERSION, dump_notes
from truetalent.store.tables import LIVE, jobs, populations

_IS_LIVE = sa.or_(*(jobs.c.status == status for status in LIVE))
_UPDATE_LIVE = jobs.update().where(jobs.c.id == sa.bindparam("job"), _IS_LIVE)
_PLAYERS = sa.select(populations.c.players).where(populations.c.job_id == sa.bindparam("job"))
_LIVE_AMONG = sa.select(jobs.c.id).where(_IS_LIVE, jobs.c.id.in_(sa.bindparam("ids", expanding=True)))
_WAITING_QUEUES = sa.select(jobs.c.queue).where(jobs.c.status == "queued").distinct()
_COUNT_LIVE = sa.select(sa.func.count()).where(_IS_LIVE, jobs.c.queue == sa.bindparam("queue"))


def start(engine: sa.Engine, job_id: str, most_attempts: int) -> tuple[Row, bytes] | None:
    """Count an attempt, and return the job and its players; None if it is over, or out of attempts."""
    update = _UPDATE_LIVE.where(jobs.c.attempts < most_attempts).values(
        status="running", attempts=jobs.c.attempts + 1, started_at=now(engine)
    )
    with engine.begin() as connection:
        job = connection.execute(update.returning(jobs), {"job": job_id}).first()
        return None if job is None else (job, connection.execute(_PLAYERS, {"job": job_id}).scalar_one())


def put_back(engine: sa.Engine, job_id: str) -> None:
    """Undo `start`: an orderly stop is not held against the job."""
    with engine.begin() as connection:
        connection.execute(
            _UPDATE_LIVE.values(status="queued", attempts=jobs.c.attempts - 1), {"job": job_id}
        )


def wait_again(engine: sa.Engine, job_id: str) -> None:
    """For a job whose worker is gone. Workers look for waiting jobs here, not in DBOS's tables."""
    with engine.begin() as connection:
        connection.execute(_UPDATE_LIVE.values(status="queued"), {"job": job_id})
        announce(connection)


def succeed(
    engine: sa.Engine,
    job_id: str,
    options: dict[str, Any],
    results: Any,
    notes: list[Note],
    snapshot: snapshots.Snapshot,
) -> None:
    """An older release may have queued it, so the options as they were run and the format are written too."""
    outcome = {"options": options, "results": results, "notes": dump_notes(notes)}
    with engine.begin() as connection:
        job = _finish(connection, job_id, status="succeeded", format_version=FORMAT_VERSION, **outcome)
        if job is None:
            return
        if snapshot:
            snapshots.insert(connection, job_id, snapshot)
        if job.kind == "fit" and job.name and (warnings := names.unless_taken(connection, job_id, job.name)):
            connection.execute(
                jobs.update().where(jobs.c.id == job_id), {"notes": dump_notes(notes + warnings)}
            )


def fail(engine: sa.Engine, job_id: str, reason: str) -> None:
    with engine.begin() as connection:
        _finish(connection, job_id, status="failed", error=reason)


def _finish(connection: sa.Connection, job_id: str, **values: Any) -> Row | None:
    """Its kind and name; None if it is over already."""
    update = _UPDATE_LIVE.values(finished_at=now(connection)).returning(jobs.c.kind, jobs.c.name)
    job = connection.execute(update, {"job": job_id, **values}).first()
    announce(connection)
    return job


def live_among(engine: sa.Engine, job_ids: Collection[str]) -> set[str]:
    with reading(engine) as connection:
        return set(connection.scalars(_LIVE_AMONG, {"ids": list(job_ids)}))


def waiting_queues(engine: sa.Engine) -> list[str]:
    with reading(engine) as connection:
        return list(connection.scalars(_WAITING_QUEUES))


def count_live(connection: sa.Connection, queue: str) -> int:
    return connection.execute(_COUNT_LIVE, {"queue": queue}).scalar_one()
