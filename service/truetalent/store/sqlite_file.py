"""A SQLite database as files on a disk, which may be read-only, or be moved while they are open."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import RLock
from weakref import WeakSet

from truetalent.errors import SetupError, UnavailableError
from truetalent.store.reserve import Reserve

# The oldest that has been tried. Before 3.35 there is no RETURNING.
LEAST_VERSION = (3, 36)
BUSY_SECONDS = 20
# A longer log is folded into the file. What waits in it must fit in the reserve.
LOG_BYTES = 2 * 2**20
# A header and a page or two, which no deletion fits in.
_EMPTY_LOG_BYTES = 10_000
_PRAGMAS = (
    "foreign_keys=ON",
    "synchronous=FULL",
    # Whole pages are not overwritten, which would need room on a full disk. They are cut off instead.
    "secure_delete=FAST",
    # SQLite's own checkpoints are not safe; see `SqliteFile.checkpoint`.
    "wal_autocheckpoint=0",
    # So that the log's size tells whether it has outgrown this since it was last begun again.
    f"journal_size_limit={LOG_BYTES}",
)


class _Writable(sqlite3.Connection):
    after_writing: Callable[[], None]

    def commit(self) -> None:
        has_written = self.in_transaction
        super().commit()
        if has_written:
            self.after_writing()


class ReadOnly(sqlite3.Connection):
    """Used once and closed, since it would stay read-only after the disk had become writable."""

    is_open = True

    def close(self) -> None:
        super().close()
        self.is_open = False


class SqliteFile:
    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < LEAST_VERSION:
            raise SetupError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and truetalent needs "
                f"{'.'.join(map(str, LEAST_VERSION))} or later. Use a newer Python, or Postgres."
            )
        self.path = path.resolve()
        self._log = self.beside("wal")
        self.reserve = Reserve(self.beside("reserve"), self.path)
        self._lock = RLock()
        # Open for as long as the file is in use, so that its log stays the same file.
        self._anchor: sqlite3.Connection | None = None
        self._inodes: tuple[int, int] | None = None
        self._read_only: WeakSet[ReadOnly] = WeakSet()
        self._create_privately()

    def beside(self, suffix: str) -> Path:
        return self.path.with_name(f"{self.path.name}-{suffix}")

    def connect(self) -> sqlite3.Connection:
        with self._lock:
            self.check_in_place()
            if self._anchor is None:
                # A process's connections share the log's index, and with it the first one's mode.
                if any(each.is_open for each in self._read_only) or not self._is_writable():
                    return self._connect_read_only()
                # The log and its index may have to be made.
                with self.reserve.lent():
                    self._open_anchor()
        return self._connect_writable()

    def connect_briefly(self) -> sqlite3.Connection:
        """For upkeep, which can be tried again, and so does not wait long for a writer."""
        connection = self.connect()
        connection.execute("PRAGMA busy_timeout=200")
        return connection

    def checkpoint(self) -> None:
        """Fold the log into the file, while no connection of any process can write.

        Through 3.51.2, a commit that begins the log again just as a checkpoint starts can be lost for good
        (sqlite.org/wal.html#walresetbug). No mode of checkpoint rules that out: even those that ask for the
        write lock go on without it when it is busy. So a second connection holds that lock.
        """
        with closing(self.connect_briefly()) as guard, closing(self.connect()) as folding:
            guard.execute("BEGIN IMMEDIATE")
            folding.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def empty_log(self) -> bool:
        """The first commit after a whole checkpoint begins the log again, and can cut off all the rest."""
        if self._log_bytes() > _EMPTY_LOG_BYTES:
            with closing(self.connect_briefly()) as connection:
                connection.execute("PRAGMA journal_size_limit=0")
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                self.checkpoint()
                connection.execute(f"PRAGMA user_version={version}")
        return self._log_bytes() <= _EMPTY_LOG_BYTES

    def check_in_place(self) -> None:
        """SQLite would go on writing to files that have lost their names, and that no restart will find."""
        if self._inodes is not None and self._inodes != self._inodes_now():
            raise UnavailableError("The database's files were moved or deleted. Put them back, or restart.")

    def version(self) -> object:
        """A mark that changes with each commit, or None. It takes microseconds and never waits."""
        if not self._lock.acquire(timeout=0.001):
            return None
        try:
            return self._anchor and self._anchor.execute("PRAGMA data_version").fetchone()
        except sqlite3.Error:
            return None
        finally:
            self._lock.release()

    def close(self) -> None:
        """With the last connection of all, SQLite folds the log into the file and deletes it."""
        with self._lock:
            if self._anchor is not None:
                self._anchor.close()
            self._anchor = self._inodes = None

    def _is_writable(self) -> bool:
        files = filter(Path.exists, (self.path, self._log, self.beside("shm")))
        return all(os.access(each, os.W_OK) for each in (self.path.parent, *files))

    def _open_anchor(self) -> None:
        anchor = self._connect_writable()
        try:
            _use_write_ahead_log(anchor)
            anchor.execute("SELECT count(*) FROM sqlite_master").fetchall()
            anchor.execute("PRAGMA busy_timeout=0")
        except sqlite3.Error:
            anchor.close()
            raise
        self._anchor, self._inodes = anchor, self._inodes_now()

    def _connect_writable(self) -> sqlite3.Connection:
        # A writer takes the lock at its first write, and waits for it; a plain SELECT takes none.
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            BUSY_SECONDS,
            isolation_level="IMMEDIATE",
            check_same_thread=False,
            factory=_Writable,
            uri=True,
        )
        connection.after_writing = self._keep_log_short
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _keep_log_short(self) -> None:
        # The commit stands whatever happens here, and the next one tries again.
        with suppress(sqlite3.Error, OSError, UnavailableError):
            if self._log_bytes() > LOG_BYTES:
                self.checkpoint()

    def _log_bytes(self) -> int:
        try:
            return self._log.stat().st_size
        except FileNotFoundError:
            return 0

    def _connect_read_only(self) -> sqlite3.Connection:
        # With no log nobody is writing, and SQLite must not try to make one.
        address = f"{self.path.as_uri()}?mode=ro&immutable={not self._log.exists():d}"
        connection = sqlite3.connect(address, check_same_thread=False, factory=ReadOnly, uri=True)
        self._read_only.add(connection)
        return connection

    def _inodes_now(self) -> tuple[int, int] | None:
        try:
            return self.path.stat().st_ino, self._log.stat().st_ino
        except FileNotFoundError:
            return None

    def _create_privately(self) -> None:
        """SQLite would let every user of the machine read it."""
        if self.path.exists():
            # Closing any descriptor of the file would drop the locks that this process holds on it.
            return
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(0o600)
        except OSError as error:
            raise SetupError(
                f"Can't create {self.path}: {error.strerror}. Set TRUETALENT_DATABASE_URL."
            ) from None


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """The file keeps this mode. Changing it ignores the busy timeout, so a rival start is waited out here."""
    for tries_left in reversed(range(50)):
        try:
            connection.execute("PRAGMA journal_mode=WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if not tries_left or error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.1)
