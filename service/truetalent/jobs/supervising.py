"""The workers that `serve` runs beside the API: started, restarted when they die, and stopped with it."""

import logging
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event, Thread
from uuid import uuid4

import sqlalchemy as sa

from truetalent.logs import log
from truetalent.store import heartbeats
from truetalent.store.database import AWAY
from truetalent.store.space import require_room

START_SECONDS = 30
STOP_SECONDS = 7


class Supervisor(Thread):
    """Keeps `count` workers running until `stop` is set, and ends when they have stopped."""

    def __init__(self, engine: sa.Engine, count: int, stop: Event) -> None:
        super().__init__(daemon=True)
        self._engine, self._stopping = engine, stop
        self._workers = dict(_start_worker() for _ in range(count))
        self.start()

    def wait_until_ready(self) -> None:
        """So that the first fit, too, comes back in the call that sent it."""
        deadline = time.monotonic() + START_SECONDS
        with suppress(*AWAY, sa.exc.DatabaseError):
            # No worker gets ready while the database takes no writes. Deleting nothing needs no room.
            require_room(self._engine, 0)
            heartbeats.retire(self._engine, "")
            while set(self._workers) - heartbeats.live_workers(self._engine):
                if self._stopping.wait(0.05) or time.monotonic() > deadline:
                    return

    def run(self) -> None:
        while not self._stopping.wait(0.5):
            try:
                self._replace_the_dead()
            except Exception as error:
                log("supervisor failed; retrying", level=logging.WARNING, error=error)
        for process in self._workers.values():
            assert process.stdin is not None
            process.stdin.close()
        deadline = time.monotonic() + STOP_SECONDS
        for process in self._workers.values():
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(deadline - time.monotonic(), 0))
            process.kill()
            process.wait()

    def _replace_the_dead(self) -> None:
        for worker_id, process in list(self._workers.items()):
            if process.poll() is not None:
                log("worker died; restarting", level=logging.WARNING, exit_code=process.returncode)
                self._workers.update([_start_worker()])
                self._workers.pop(worker_id).communicate()
                heartbeats.retire(self._engine, worker_id)


def _start_worker() -> tuple[str, subprocess.Popen[bytes]]:
    """The worker stops when its stdin closes, as it does even if this process is killed outright."""
    worker_id = str(uuid4())
    command = [sys.executable, "-P", "-m", "truetalent", "worker", "--supervised-as", worker_id]
    return worker_id, subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
