"""A SQLite database's room on its disk: given back after a deletion, and kept so that one can be made."""

import sqlite3
from contextlib import AbstractContextManager, closing, nullcontext, suppress

import sqlalchemy as sa

from truetalent.errors import UnavailableError
from truetalent.store.database import AWAY, sqlite_file
from truetalent.store.sqlite_file import LOG_BYTES

_PAGES_A_STEP = 250


def require_room(engine: sa.Engine, size: int) -> None:
    """What is stored is written twice, to the log and then to the file. Stuck between, it blocks both."""
    if file := sqlite_file(engine):
        file.check_in_place()
        file.reserve.fill()
        if file.reserve.free_bytes() < 2 * size + LOG_BYTES:
            raise UnavailableError("The database's disk is full. Delete fits or backtests, or give it room.")


def room_to_delete(engine: sa.Engine) -> AbstractContextManager[None]:
    file = sqlite_file(engine)
    return file.reserve.lent() if file else nullcontext()


def tidy(engine: sa.Engine) -> bool:
    """Cut free pages off the file and empty its log, so that nothing deleted is left in either.

    False if a long reader, such as a backup, or the disk prevents it for now.
    """
    if (file := sqlite_file(engine)) is None:
        return True
    with file.reserve.lent(), suppress(*AWAY, sqlite3.DatabaseError), closing(file.connect_briefly()) as own:
        # In steps, since the pages that are moved pass through the log.
        while _free_pages(own):
            file.checkpoint()
            own.executescript(f"PRAGMA incremental_vacuum({_PAGES_A_STEP})")
        return file.empty_log()
    return False


def close_database(engine: sa.Engine) -> None:
    """The last process to do so leaves one whole file."""
    if file := sqlite_file(engine):
        tidy(engine)
        engine.dispose()
        if not file.beside("wal").exists():
            file.reserve.drop_if_roomy()


def _free_pages(connection: sqlite3.Connection) -> bool:
    """Before it is migrated, a file has no way to give them back."""
    query = "SELECT freelist_count AND auto_vacuum FROM pragma_freelist_count, pragma_auto_vacuum"
    return bool(connection.execute(query).fetchone()[0])
