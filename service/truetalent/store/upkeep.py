"""Looking after the database while the API runs, and remembering that it was found damaged."""

import logging
import sqlite3
from contextlib import closing
from threading import Event, Thread

import psycopg
import sqlalchemy as sa

from truetalent.errors import UnavailableError
from truetalent.logs import log
from truetalent.store import space
from truetalent.store.damage import DamagedError
from truetalent.store.database import sqlite_file
from truetalent.store.sqlite_file import SqliteFile

DAMAGED = "The database is damaged. Stop the service and restore a backup."


def shows_damage(error: BaseException) -> bool:
    cause = getattr(error, "orig", error)
    if isinstance(cause, sqlite3.DatabaseError):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(cause, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted | DamagedError)


class Upkeep:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._damaged = False
        self._untidy, self._closed = Event(), Event()
        self._thread = Thread(target=self._look_after_sqlite, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def tidy(self) -> None:
        """Now if it can be done, else as soon as it can."""
        if not space.tidy(self._engine):
            self._untidy.set()

    def note_damage(self) -> None:
        if not self._damaged:
            log(DAMAGED, level=logging.ERROR)
        self._damaged = True

    def require_sound(self) -> None:
        if self._damaged:
            raise UnavailableError(DAMAGED)

    def _look_after_sqlite(self) -> None:
        if (file := sqlite_file(self._engine)) is None:
            return
        file.reserve.fill()
        if self._finds_damage(file):
            self.note_damage()
        # A crash may have come between a deletion and its tidying.
        self._untidy.set()
        while not self._closed.wait(1):
            # It grows with the file, which workers write too.
            file.reserve.fill()
            if self._untidy.is_set():
                self._untidy.clear()
                self.tidy()

    def _finds_damage(self, file: SqliteFile) -> bool:
        try:
            with closing(file.connect()) as connection:
                # It reads the whole file, and must not hold up a stop.
                connection.set_progress_handler(self._closed.is_set, 1000)
                return bool(connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
        except (sqlite3.DatabaseError, UnavailableError) as error:
            return shows_damage(error)
