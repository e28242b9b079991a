"""Hearing at once that another process has changed a job."""

import logging
import time
from collections.abc import Callable
from threading import Event, Thread

import psycopg
import sqlalchemy as sa

from truetalent.logs import log
from truetalent.store.database import AWAY, is_sqlite, psycopg_parameters, sqlite_file
from truetalent.store.sqlite_file import SqliteFile

CHANNEL = "truetalent"
# Callers look this often even when nothing was heard, so a lost signal costs a delay and no more.
TICK_SECONDS = 5.0


def announce(connection: sa.Connection) -> None:
    """Signal a change when this transaction commits. SQLite's listeners see every commit unaided."""
    if not is_sqlite(connection):
        connection.exec_driver_sql(f"NOTIFY {CHANNEL}")


class Listener(Thread):
    """Calls `on_change` after each change, while `wanted` is set."""

    def __init__(
        self, engine: sa.Engine, on_change: Callable[[], None], sqlite_pause: Callable[[], float]
    ) -> None:
        super().__init__(daemon=True, name="listener")
        self.wanted = Event()
        self._engine, self._on_change, self._pause = engine, on_change, sqlite_pause

    def run(self) -> None:
        file = sqlite_file(self._engine)
        while True:
            try:
                self._poll_sqlite(file) if file else self._listen_to_postgres()
            except Exception as error:
                if not isinstance(error, AWAY):
                    log("listener failed", level=logging.ERROR, error=error)
                time.sleep(1)

    def _poll_sqlite(self, file: SqliteFile) -> None:
        seen, due = None, 0.0
        while self.wanted.wait():
            if (version := file.version()) != seen or time.monotonic() > due:
                seen, due = version, time.monotonic() + TICK_SECONDS
                self._on_change()
            time.sleep(self._pause())

    def _listen_to_postgres(self) -> None:
        with psycopg.connect(autocommit=True, **psycopg_parameters(self._engine)) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            while True:
                if self.wanted.is_set():
                    self._on_change()
                # Read even when unwanted: unread notices pile up in the server.
                list(connection.notifies(timeout=TICK_SECONDS, stop_after=1))
