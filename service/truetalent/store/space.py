"""A SQLite database's room on its disk: given back after a deletion, and kept so that one can be made."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress

import sqlalchemy as sa

from truetalent.errors import UnavailableError
from truetalent.store.database import AWAY, sqlite_file
from truetalent.store.sqlite_file import SqliteFile

# Even a deletion must write. A file of this size is kept beside the database, to be given up for one.
RESERVE_BYTES = 4 * 2**20
_PAGES_A_STEP = 250


def require_room(engine: sa.Engine, size: int) -> None:
    """What is stored is written twice, to the log and then to the file. Stuck between, it blocks both."""
    if file := sqlite_file(engine):
        file.check_in_place()
        keep_reserve(engine)
        if _free_bytes(file) < 2 * size + RESERVE_BYTES // 2:
            raise UnavailableError("The database's disk is full. Delete fits or backtests, or give it room.")


def keep_reserve(engine: sa.Engine) -> None:
    if (file := sqlite_file(engine)) and not (reserve := file.beside("reserve")).exists():
        with suppress(OSError):
            if _free_bytes(file) > 2 * RESERVE_BYTES:
                reserve.touch(0o600)
                # Zeros would take no room on a disk that compresses.
                reserve.write_bytes(os.urandom(RESERVE_BYTES))


def make_room_to_delete(engine: sa.Engine) -> None:
    if file := sqlite_file(engine):
        with suppress(OSError):
            if _free_bytes(file) < RESERVE_BYTES:
                file.beside("reserve").unlink()


def tidy(engine: sa.Engine) -> bool:
    """Cut free pages off the file and empty its log, so that nothing deleted is left in either.

    False if a long reader, such as a backup, or the disk prevents it for now.
    """
    if (file := sqlite_file(engine)) is None:
        return True
    with suppress(*AWAY, sqlite3.DatabaseError), closing(file.connect()) as connection:
        # Writers wait while this does.
        connection.execute("PRAGMA busy_timeout=200")
        # In steps, since the pages that are moved pass through the log.
        while _free_pages(connection):
            connection.executescript(f"PRAGMA incremental_vacuum({_PAGES_A_STEP})")
            if _free_pages(connection):
                with suppress(sqlite3.OperationalError):
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not blocked
    return False


def close_database(engine: sa.Engine) -> None:
    """The last process to do so leaves one whole file."""
    if file := sqlite_file(engine):
        tidy(engine)
        engine.dispose()
        with suppress(OSError):
            if not file.beside("wal").exists():
                file.beside("reserve").unlink()


def _free_pages(connection: sqlite3.Connection) -> bool:
    """Before it is migrated, a file has no way to give them back."""
    query = "SELECT freelist_count AND auto_vacuum FROM pragma_freelist_count, pragma_auto_vacuum"
    return bool(connection.execute(query).fetchone()[0])


def _free_bytes(file: SqliteFile) -> int:
    return shutil.disk_usage(file.path.parent).free
