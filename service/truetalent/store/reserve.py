"""Room that is kept on SQLite's disk, since even a deletion must write, and so must a start."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

LEAST_BYTES, MOST_BYTES = 4 * 2**20, 64 * 2**20
# Deleting a named fit writes about a fiftieth of its size, and one fit may be nearly all of the file.
SHARE_OF_DATABASE = 1 / 25
# With less than this free, a disk may well fill while the service is stopped.
ROOMY_BYTES = 2**30


class Reserve:
    """A file of no content that matters. It is only ever lent, and taken back before others get the room."""

    def __init__(self, path: Path, database: Path) -> None:
        self._path, self._database = path, database
        self._lock, self._borrowers = Lock(), 0

    def free_bytes(self) -> int:
        return shutil.disk_usage(self._path.parent).free

    def fill(self) -> None:
        """As far as the disk allows."""
        with self._lock, suppress(OSError):
            if not self._borrowers and (lacking := self._wanted() - self._size()) > 0:
                self._path.touch(0o600)
                with self._path.open("ab", buffering=0) as file:
                    # Zeros would take no room on a disk that compresses.
                    file.write(os.urandom(min(lacking, self.free_bytes())))

    @contextmanager
    def lent(self) -> Iterator[None]:
        with self._lock, suppress(OSError):
            self._borrowers += 1
            if self.free_bytes() < self._wanted():
                os.truncate(self._path, 0)
        try:
            yield
        finally:
            with self._lock:
                self._borrowers -= 1
            if self._path.exists():
                self.fill()

    def drop_if_roomy(self) -> None:
        with suppress(OSError):
            if self.free_bytes() > ROOMY_BYTES:
                self._path.unlink()

    def _wanted(self) -> int:
        return min(max(LEAST_BYTES, int(self._database.stat().st_size * SHARE_OF_DATABASE)), MOST_BYTES)

    def _size(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0
