"""Looking after the database while the API runs, and remembering that it was found damaged."""

import logging
import sqlite3
import time
from contextlib import suppress
from threading import Event, Thread

import orjson
import psycopg
import sqlalchemy as sa

from truetalent.errors import UnavailableError
from truetalent.logs import log
from truetalent.store import space
from truetalent.store.database import AWAY, is_sqlite

DAMAGED = "The database is damaged. Stop the service and restore a backup."


def shows_damage(error: BaseException) -> bool:
    cause = getattr(error, "orig", error)
    if isinstance(cause, sqlite3.DatabaseError):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    # orjson reads only what we wrote ourselves.
    return isinstance(
        cause, psycopg.errors.DataCorrupted | psycopg.errors.IndexCorrupted | orjson.JSONDecodeError
    )


class Upkeep:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._damaged = False
        self._untidy = Event()
        if is_sqlite(engine):
            space.keep_reserve(engine)
            # A crash may have come between a deletion and its tidying.
            self._untidy.set()
            Thread(target=self._keep_tidy, daemon=True).start()
            Thread(target=self._look_for_damage, daemon=True).start()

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

    def _keep_tidy(self) -> None:
        while self._untidy.wait():
            time.sleep(1)
            self._untidy.clear()
            self.tidy()

    def _look_for_damage(self) -> None:
        with suppress(*AWAY):
            try:
                with self._engine.connect() as connection:
                    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                        self.note_damage()
            except sa.exc.DatabaseError as error:
                if not shows_damage(error):
                    raise
                self.note_damage()
