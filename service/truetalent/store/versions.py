"""A cheap mark of the database's state. While it stays the same, no query's answer can have changed."""

import asyncio
from contextlib import suppress
from typing import Any

import psycopg
import sqlalchemy as sa

from truetalent.store.database import psycopg_parameters, sqlite_file
from truetalent.store.sqlite_file import SqliteFile

POSTGRES_SECONDS = 3


class SqliteVersion:
    def __init__(self, file: SqliteFile) -> None:
        self._file = file

    async def read(self) -> object:
        return self._file.version()


class PostgresVersion:
    """A snapshot names the transactions that have ended. One round trip, with no thread in between."""

    def __init__(self, engine: sa.Engine) -> None:
        self._parameters = psycopg_parameters(engine)
        self._cursor: psycopg.AsyncCursor[Any] | None = None
        self._turn = asyncio.Lock()
        self._reads_begun = 0
        self._version: object = None

    async def read(self) -> object:
        """None if it can't be read."""
        begun = self._reads_begun
        with suppress(psycopg.Error, TimeoutError):
            async with asyncio.timeout(POSTGRES_SECONDS), self._turn:
                # Callers share a read, but only one that began after they asked.
                if self._reads_begun == begun:
                    self._reads_begun += 1
                    self._version = None
                    self._version = await self._snapshot()
                return self._version
        return None

    async def _snapshot(self) -> object:
        if self._cursor is None or self._cursor.connection.closed:
            connection = await psycopg.AsyncConnection.connect(autocommit=True, **self._parameters)
            self._cursor = connection.cursor()
        # With the start time, since a restored or promoted server may repeat a snapshot.
        await self._cursor.execute("SELECT pg_current_snapshot()::text, pg_postmaster_start_time()::text")
        return await self._cursor.fetchone()


def versions_of(engine: sa.Engine) -> SqliteVersion | PostgresVersion:
    file = sqlite_file(engine)
    return SqliteVersion(file) if file else PostgresVersion(engine)
