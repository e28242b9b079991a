"""Bringing a database up to this release, and refusing one that is not."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from dbos import DBOS, DBOSClient
from dbos import error as dbos_error

from truetalent.errors import SetupError
from truetalent.resources import shipped
from truetalent.store.database import described, is_sqlite
from truetalent.store.tables import jobs, metadata

CONTEXT_OPTIONS: dict[str, Any] = {
    "target_metadata": metadata,
    # Alembic's default name may be another application's, in a database that is shared.
    "version_table": "truetalent_version",
    # DBOS's tables share the database and are not Alembic's to change.
    "include_name": lambda name, kind, _: kind != "table" or name.startswith("truetalent_"),
    "transactional_ddl": True,
}
_LOCK_ID = int.from_bytes(b"truetale")
# On SQLite 3.42 and later DBOS writes this into its columns' defaults, and an older SQLite gives null for it.
_NEW_CLOCK = "unixepoch('subsec') * 1000"
_PORTABLE_CLOCK = "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)"
_WITH_NEW_CLOCK = "type = 'table' AND instr(sql, :new)"


def migrate(engine: sa.Engine) -> None:
    """Apply our migrations and DBOS's. Any number of processes may do so at once."""
    with as_setup_errors(engine):
        # Then nothing is written, so that a read-only database can be served.
        if _is_ready(engine):
            return
        with engine.connect() as connection:
            if is_sqlite(engine) and not _can_shrink(connection):
                connection.exec_driver_sql("PRAGMA auto_vacuum=INCREMENTAL")
                connection.exec_driver_sql("VACUUM")
        with _locked(engine) as connection:
            _carry_over_first_release(connection)
            if not _is_current(connection):
                command.upgrade(alembic_config(connection), "head")
        if is_sqlite(engine):
            # DBOS.migrate would open a connection of its own, which checkpoints unguarded.
            DBOSClient(system_database_engine=engine, lazy=True)._sys_db.run_migrations()
            with _locked(engine) as connection:
                _make_clocks_portable(connection)
        else:
            DBOS.migrate(engine.url.render_as_string(hide_password=False))


def require_migrated(engine: sa.Engine) -> None:
    with as_setup_errors(engine):
        if not _is_ready(engine):
            raise SetupError(f"The database {described(engine)} is not up to date. Run `truetalent migrate`.")


def _is_ready(engine: sa.Engine) -> bool:
    with engine.connect() as connection:
        if not _is_current(connection):
            return False
        if is_sqlite(engine) and (_has_new_clocks(connection) or not _can_shrink(connection)):
            return False
    try:
        # DBOS offers this check only as a part of launching a worker.
        DBOSClient(system_database_engine=engine, lazy=True)._sys_db.verify_migrations()
    except dbos_error.DBOSInitializationError:
        return False
    return True


@contextmanager
def _locked(engine: sa.Engine) -> Iterator[sa.Connection]:
    with engine.begin() as connection:
        lock = "BEGIN IMMEDIATE" if is_sqlite(engine) else f"SELECT pg_advisory_xact_lock({_LOCK_ID})"
        connection.exec_driver_sql(lock)
        yield connection


def alembic_config(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    return config


def _carry_over_first_release(connection: sa.Connection) -> None:
    """Release 1.0.0 kept its revision, 0001, in Alembic's default table, which we now leave to others."""
    tables = sa.inspect(connection).get_table_names()
    if jobs.name not in tables or CONTEXT_OPTIONS["version_table"] in tables:
        return
    command.stamp(alembic_config(connection), "0001")
    if "alembic_version" in tables:
        connection.exec_driver_sql("DELETE FROM alembic_version WHERE version_num = '0001'")
        if not connection.exec_driver_sql("SELECT 1 FROM alembic_version").all():
            connection.exec_driver_sql("DROP TABLE alembic_version")


def _is_current(connection: sa.Connection) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    revision = MigrationContext.configure(connection, opts=CONTEXT_OPTIONS).get_current_revision()
    if revision is not None and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise SetupError(
            f"The database {described(connection.engine)} has schema revision {revision}, from a newer "
            f"release of truetalent; this one knows up to {scripts.get_current_head()}. Upgrade truetalent."
        )
    return revision == scripts.get_current_head()


def _can_shrink(connection: sa.Connection) -> bool:
    return bool(connection.exec_driver_sql("PRAGMA auto_vacuum").scalar())


def _has_new_clocks(connection: sa.Connection) -> bool:
    query = sa.text(f"SELECT count(*) FROM sqlite_master WHERE {_WITH_NEW_CLOCK}")
    return bool(connection.scalar(query, {"new": _NEW_CLOCK}))


def _make_clocks_portable(connection: sa.Connection) -> None:
    """By the steps that SQLite's manual gives, under ALTER TABLE, for changing a default."""
    if _has_new_clocks(connection):
        version = connection.exec_driver_sql("PRAGMA schema_version").scalar_one()
        connection.exec_driver_sql("PRAGMA writable_schema=ON")
        connection.execute(
            sa.text(f"UPDATE sqlite_master SET sql = replace(sql, :new, :portable) WHERE {_WITH_NEW_CLOCK}"),
            {"new": _NEW_CLOCK, "portable": _PORTABLE_CLOCK},
        )
        connection.exec_driver_sql(f"PRAGMA schema_version={version + 1}")
        connection.exec_driver_sql("PRAGMA writable_schema=RESET")


@contextmanager
def as_setup_errors(engine: sa.Engine) -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, dbos_error.DBOSException) as error:
        reason = str(getattr(error, "orig", error)).partition("\n")[0]
        raise SetupError(
            f"Can't use the database {described(engine)}: {reason}. Check TRUETALENT_DATABASE_URL."
        ) from None
