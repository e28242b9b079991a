"""Putting a job on a queue, in the same transaction as its row, and taking it off."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
from dbos import DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions, WorkflowSerializationFormat

from truetalent.errors import InvalidInputError, QueueFullError
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.store import catalog
from truetalent.store.catalog import JobKind, Row
from truetalent.store.changes import announce
from truetalent.store.database import AWAY, now, reading
from truetalent.store.forms import FORMAT_VERSION, dump_notes, dump_players
from truetalent.store.progress import count_live
from truetalent.store.space import require_room, room_to_delete
from truetalent.store.tables import jobs, populations

APPLICATION = "truetalent"
# DBOS runs a job only under the version that queued it, so changing this strands jobs across an upgrade.
APPLICATION_VERSION = "1"
WORKFLOW = "run_job"
# Every worker has a slot for each, so that a long job holds up no small one.
QUICK, LONG = QUEUES = ("quick", "long")
MOST_PLAYERS_IN_A_QUICK_FIT = 5000


@dataclass(frozen=True)
class Submission:
    kind: JobKind
    name: str | None
    options: dict[str, Any]
    players: Players
    notes: list[Note]
    idempotency_key: str | None = None
    request_digest: str | None = None
    # A fit's, as in its table.
    as_of: str | None = None
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def queue(self) -> str:
        return QUICK if self.kind == "fit" and len(self.players) <= MOST_PLAYERS_IN_A_QUICK_FIT else LONG


def dbos_client(engine: sa.Engine) -> DBOSClient:
    return DBOSClient(
        system_database_engine=engine,
        application_name=APPLICATION,
        # The default is pickle, which would let whoever can write to the database run code.
        serializer=DBOSPortableJSONSerializer(),
        retry_connection_errors=False,
        lazy=True,
    )


class Submitter:
    def __init__(self, engine: sa.Engine, max_queued: int) -> None:
        self._engine, self._max_queued = engine, max_queued
        self._client = dbos_client(engine)
        self._insert = (
            jobs.insert()
            .values(
                status="queued", attempts=0, created_at=now(engine), format_version=FORMAT_VERSION, results=[]
            )
            .returning(jobs)
        )

    def submit(self, submission: Submission, given_up: Callable[[], bool]) -> Row:
        """The committed job: a new one, or the first that had this idempotency key.

        Once `given_up`, its sender has been told that it failed, so it must not be stored after all.
        """
        try:
            return self._repeated(submission) or self._create(submission, given_up)
        except sa.exc.IntegrityError:
            # Its twin was committed between our look and our insert.
            return self._repeated(submission) or self._create(submission, given_up)

    def withdraw(self, kind: JobKind, job_id: str) -> None:
        """Delete a job, and its place in the queue."""
        with room_to_delete(self._engine):
            if catalog.delete(self._engine, kind, job_id) == "queued":
                # If this fails, the next worker finds the job gone and drops its place.
                with suppress(*AWAY):
                    self._client.delete_workflow(job_id)

    def _repeated(self, submission: Submission) -> Row | None:
        if submission.idempotency_key is None:
            return None
        query = jobs.select().where(
            jobs.c.kind == submission.kind, jobs.c.idempotency_key == submission.idempotency_key
        )
        with reading(self._engine) as connection:
            first = connection.execute(query).first()
        if first is not None and first.request_digest != submission.request_digest:
            raise InvalidInputError.at("Idempotency-Key", "was used for another request; send a new key")
        return first

    def _create(self, submission: Submission, given_up: Callable[[], bool]) -> Row:
        job_id, queue = str(uuid4()), submission.queue
        copied = ("kind", "name", "options", "idempotency_key", "request_digest", "queue", "as_of", "details")
        row = {name: getattr(submission, name) for name in copied}
        row["notes"] = dump_notes(submission.notes)
        players = dump_players(submission.players)
        require_room(self._engine, len(players))
        workflow: EnqueueOptions = {
            "workflow_name": WORKFLOW,
            "workflow_id": job_id,
            "queue_name": queue,
            "app_version": APPLICATION_VERSION,
            "serialization_type": WorkflowSerializationFormat.PORTABLE,
        }
        with self._engine.begin() as connection:
            job = connection.execute(
                self._insert, row | {"id": job_id, "submitted": len(submission.players)}
            ).one()
            if count_live(connection, queue) > self._max_queued:
                raise QueueFullError(f"{self._max_queued:,} jobs are waiting already. Try again shortly.")
            connection.execute(populations.insert(), {"job_id": job_id, "players": players})
            self._client.enqueue_in_transaction(connection, workflow, job_id)
            announce(connection)
            if given_up():
                raise TimeoutError
        # The commit itself hung. Under a key, the sender's next try may have been given this job by now.
        if given_up() and submission.idempotency_key is None:
            self.withdraw(submission.kind, job_id)
        return job
