"""The worker: takes jobs from DBOS's queues, has a slot compute each, and stores the outcome."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import TypeVar

import sqlalchemy as sa
from dbos import DBOS, DBOSPortableJSONSerializer, WorkflowSerializationFormat

from truetalent import garbage
from truetalent.jobs.computing import Outcome, Task
from truetalent.jobs.recovering import Sweeper
from truetalent.jobs.slot import Slot
from truetalent.jobs.submitting import APPLICATION, APPLICATION_VERSION, LONG, QUEUES, WORKFLOW, dbos_client
from truetalent.logs import log
from truetalent.store import heartbeats, progress
from truetalent.store.catalog import Row
from truetalent.store.changes import Listener
from truetalent.store.database import AWAY
from truetalent.store.forms import load_notes, when_of

T = TypeVar("T")

MAX_ATTEMPTS = 3
_OUT_OF_ATTEMPTS = (
    f"Its worker died each of the {MAX_ATTEMPTS} times that it was tried. "
    "If it ran out of memory, send fewer players or give the worker more."
)
GRACE_SECONDS = 5.0
# We wake the queues ourselves, so DBOS's own polls are a last resort.
DBOS_POLL_SECONDS = 10.0


class Worker:
    def __init__(self, engine: sa.Engine, worker_id: str, time_limit: float) -> None:
        self._engine, self._id, self._time_limit = engine, worker_id, time_limit
        self._slots = {queue: Slot(yielding=queue == LONG) for queue in QUEUES}
        self._running: set[str] = set()
        self._stopping = self._abandoning = False
        self._job_ended = Event()
        self._busy_until = 0.0

    def run(self, stop: Event) -> None:
        """Work until `stop` is set. The process must then exit without waiting for threads."""
        try:
            self._launch()
            garbage.keep_all_so_far()
            log("worker ready", worker_id=self._id)
            Thread(target=self._keep_alive, daemon=True).start()
            stop.wait()
            self._drain()
        finally:
            for slot in self._slots.values():
                slot.close()
        log("worker stopped", worker_id=self._id)

    def _launch(self) -> None:
        dbos = DBOS(
            config={
                "name": APPLICATION,
                "application_version": APPLICATION_VERSION,
                "executor_id": self._id,
                "system_database_engine": self._engine,
                "serializer": DBOSPortableJSONSerializer(),
                "run_migrations": False,
                # We use none of its messages or events, and listening for them takes CPU.
                "use_listen_notify": False,
                "notification_coalesce_sec": 60,
                "notification_listener_polling_interval_sec": 60,
                "log_level": "WARNING",
            }
        )

        # Attempts are counted in our own row, which sees a child's death as well as a worker's.
        @DBOS.workflow(name=WORKFLOW, serialization_type=WorkflowSerializationFormat.PORTABLE)
        def run_job(job_id: str) -> None:
            self._run_job(job_id)

        client = dbos_client(self._engine)
        for slot in self._slots.values():
            slot.wait_until_warm()
        # Before the first job is taken, or another worker would think its taker dead.
        _patiently(lambda: heartbeats.beat(self._engine, self._id))
        for queue in QUEUES:
            client.register_queue(queue, worker_concurrency=1, polling_interval_sec=DBOS_POLL_SECONDS)
        DBOS.launch()
        # Left on, DBOS backs off for up to 90 s in an outage, and can't be woken when it ends. Its polls and
        # our sweep try again anyway. Only its client offers this as an option.
        dbos._sys_db._retry_connection_errors = False
        # Nor can its timers be switched off. We set no delays, deadlines or schedules for them to look for.
        dbos._background_jobs_stop_event.set()
        listener = Listener(self._engine, self._wake_queues, self._sqlite_pause)
        listener.wanted.set()
        listener.start()
        Thread(target=self._wake_after_jobs, daemon=True).start()

    def _run_job(self, job_id: str) -> None:
        self._running.add(job_id)
        try:
            while not self._stopping:
                started = _patiently(lambda: progress.start(self._engine, job_id, MAX_ATTEMPTS))
                if started is None:
                    # This changes nothing if the job is finished or deleted.
                    return _patiently(lambda: progress.fail(self._engine, job_id, _OUT_OF_ATTEMPTS))
                if self._attempt(*started):
                    return None
        finally:
            self._running.discard(job_id)
            self._busy_until = time.monotonic() + 2
            self._job_ended.set()
        if self._stopping:
            # Returning would tell DBOS that the job is done. Left pending, it goes to the next worker.
            Event().wait()
        return None

    def _attempt(self, job: Row, players: bytes) -> bool:
        """Try the job once, and say whether that finished it."""
        began = time.perf_counter()
        outcome = self._outcome(job, players)
        if outcome is None:
            if self._abandoning:
                _patiently(lambda: progress.put_back(self._engine, job.id))
            log("job interrupted", level=logging.WARNING, job_id=job.id, attempt=job.attempts)
            return False
        if (error := outcome.error) is None:
            options, notes = job.options | outcome.options, load_notes(job.notes) + outcome.notes
            _patiently(
                lambda: progress.succeed(
                    self._engine, job.id, options, outcome.results, notes, outcome.snapshot
                )
            )
        else:
            _patiently(lambda: progress.fail(self._engine, job.id, error))
        seconds = round(time.perf_counter() - began, 4)
        log("job failed" if error else "job succeeded", job_id=job.id, kind=job.kind, seconds=seconds)
        return True

    def _outcome(self, job: Row, players: bytes) -> Outcome | None:
        is_named = job.name is not None
        task = Task(job.id, job.kind, job.options, players, job.format_version, is_named, when_of(job))
        slot = self._slots[job.queue]
        with slot.lock:
            return slot.run(task, self._time_limit, lambda: self._is_wanted(job.id))

    def _is_wanted(self, job_id: str) -> bool:
        try:
            return not self._abandoning and bool(progress.live_among(self._engine, [job_id]))
        except AWAY:
            return True

    def _sqlite_pause(self) -> float:
        """Jobs come in runs. Looking every 4 ms all day would keep an idle server busy."""
        return 0.004 if time.monotonic() < self._busy_until else 0.05

    def _wake_queues(self) -> None:
        if not self._stopping:
            for queue in progress.waiting_queues(self._engine):
                if not self._slots[queue].lock.locked():
                    DBOS.wake_queue(queue)

    def _wake_after_jobs(self) -> None:
        """DBOS frees a slot only a moment after the job returns, and does not say when."""
        while self._job_ended.wait():
            self._job_ended.clear()
            for pause in (0.004, 0.008, 0.016, 0.032, 0.064, 0.128):
                if self._job_ended.wait(pause):
                    break
                with suppress(*AWAY):
                    self._wake_queues()

    def _keep_alive(self) -> None:
        sweeper = Sweeper(self._engine, self._id, self._running)
        sweep_from, last_beat = 0.0, time.time()
        while not self._abandoning:
            try:
                heartbeats.beat(self._engine, self._id)
                # After an outage or a machine's sleep every heartbeat is stale: let the living show first.
                if time.time() - last_beat > 2 * heartbeats.BEAT_SECONDS:
                    sweep_from = time.monotonic() + 2 * heartbeats.BEAT_SECONDS
                last_beat = time.time()
                if time.monotonic() >= sweep_from and not self._stopping:
                    sweeper.sweep()
            except Exception as error:
                log("heartbeat failed", level=logging.WARNING, error=error, worker_id=self._id)
            time.sleep(heartbeats.BEAT_SECONDS)

    def _drain(self) -> None:
        """Let running jobs finish, and hand back any that outlast the grace."""
        self._stopping = True
        self._wait_for_jobs(GRACE_SECONDS)
        self._abandoning = True
        self._wait_for_jobs(1.0)
        with suppress(*AWAY):
            heartbeats.retire(self._engine, self._id)

    def _wait_for_jobs(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._running and time.monotonic() < deadline:
            time.sleep(0.02)


def _patiently(query: Callable[[], T]) -> T:
    """Run a query, waiting for as long as the database is away or full."""
    while True:
        try:
            return query()
        except AWAY as error:
            log("database away; retrying", level=logging.WARNING, cause=type(error).__name__)
            time.sleep(1)
