"""The engine for SQLite or Postgres, and the few things that differ between the two."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
import psycopg
import sqlalchemy as sa

from truetalent.errors import SetupError, UnavailableError
from truetalent.store.damage import stored_json
from truetalent.store.sqlite_file import ReadOnly, SqliteFile

# What is raised while the database is away, locked or full.
AWAY = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.TimeoutError,
    psycopg.OperationalError,
    sqlite3.OperationalError,
    UnavailableError,
)
POOL_SIZE = 10
_SEVERAL_HOSTS = re.compile(r"(postgres[\w+]*://(?:[^@]*@)?)([^/?@]*,[^/?@]*)([^@]*)")
_URL_FORMS = "write sqlite:///path/to/file.db or postgresql://user:password@host/database"
_POSTGRES_DEFAULTS = {
    "connect_timeout": "3",
    "tcp_user_timeout": "10000",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "client_encoding": "utf8",
    "application_name": "truetalent",
}


def open_database(text: str) -> sa.Engine:
    url = _parsed(text)
    options: dict[str, Any] = {
        "pool_size": POOL_SIZE,
        "max_overflow": 0,
        "pool_timeout": 5,
        "hide_parameters": True,
        "json_serializer": lambda value: orjson.dumps(value).decode(),
        "json_deserializer": stored_json,
    }
    if url.get_backend_name() == "sqlite":
        return _open_sqlite(url, options)
    engine = sa.create_engine(url, pool_pre_ping=True, **options)
    sa.event.listen(engine, "handle_error", _read_only_is_away)
    return engine


def _open_sqlite(url: sa.URL, options: dict[str, Any]) -> sa.Engine:
    file = SqliteFile(Path(str(url.database)))
    engine = sa.create_engine(url, creator=file.connect, execution_options={"sqlite_file": file}, **options)

    @sa.event.listens_for(engine, "checkin")
    def close_if_read_only(connection: object, entry: sa.pool.ConnectionPoolEntry) -> None:
        if isinstance(connection, ReadOnly):
            entry.invalidate()

    sa.event.listen(engine, "checkout", lambda *_: file.check_in_place())
    sa.event.listen(engine, "engine_disposed", lambda _: file.close())
    return engine


def _parsed(text: str) -> sa.URL:
    # No message quotes the URL, which may hold a password.
    try:
        url = (
            _with_several_hosts(*parts.groups())
            if (parts := _SEVERAL_HOSTS.fullmatch(text))
            else sa.make_url(text)
        )
    except (sa.exc.ArgumentError, ValueError, psycopg.ProgrammingError):
        raise SetupError(f"TRUETALENT_DATABASE_URL is not a URL; {_URL_FORMS}.") from None
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite", database=str(Path(str(url.database)).expanduser().absolute()))
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise SetupError(f"TRUETALENT_DATABASE_URL must name a SQLite file or Postgres; {_URL_FORMS}.")
    if "@" in f"{url.host}{url.database}":
        raise SetupError("TRUETALENT_DATABASE_URL has a bare @ in its password; write it as %40.")
    hosts = ",".join(url.normalized_query.get("host", ()))
    # libpq would take the first that answers, which after a failover is the old primary, back as a standby.
    choosing = {"target_session_attrs": "read-write"} if "," in hosts else {}
    return url.set(drivername="postgresql+psycopg", query=_POSTGRES_DEFAULTS | choosing | dict(url.query))


def _with_several_hosts(start: str, hosts: str, rest: str) -> sa.URL:
    """libpq lists them where a URL has one host; SQLAlchemy wants them in the query."""
    listed = psycopg.conninfo.conninfo_to_dict(f"postgresql://{hosts}")
    return sa.make_url(start + rest).update_query_dict({name: str(value) for name, value in listed.items()})


def _read_only_is_away(context: sa.engine.ExceptionContext) -> Exception | None:
    """Postgres is read-only after a failover, and on some hosts when full. Reconnecting may mend it."""
    if not isinstance(context.original_exception, psycopg.errors.ReadOnlySqlTransaction):
        return None
    context.is_disconnect = True
    return sa.exc.OperationalError(None, None, context.original_exception)


def is_sqlite(database: sa.Engine | sa.Connection) -> bool:
    return database.dialect.name == "sqlite"


def sqlite_file(engine: sa.Engine) -> SqliteFile | None:
    file: SqliteFile | None = engine.get_execution_options().get("sqlite_file")
    return file


def psycopg_parameters(engine: sa.Engine) -> dict[str, Any]:
    """For a connection that is held for good, and so is kept out of the pool."""
    return dict(engine.dialect.create_connect_args(engine.url)[1])


def described(engine: sa.Engine) -> str:
    """Where the database is, with nothing secret."""
    url = engine.url
    host = url.host or url.query.get("host", "")
    return str(url.database) if is_sqlite(engine) else f"postgresql://{host}/{url.database}"


def now(database: sa.Engine | sa.Connection) -> sa.ColumnElement[float]:
    """Seconds since 1970 by the database's clock, the one clock that all machines share."""
    sqlite, postgres = "((julianday('now') - 2440587.5) * 86400)", "date_part('epoch', clock_timestamp())"
    return sa.literal_column(sqlite if is_sqlite(database) else postgres, sa.Double)


@contextmanager
def reading(engine: sa.Engine) -> Iterator[sa.Connection]:
    """A connection for single statements, which on Postgres saves a BEGIN and a ROLLBACK."""
    with engine.connect() as connection:
        yield connection if is_sqlite(engine) else connection.execution_options(isolation_level="AUTOCOMMIT")
