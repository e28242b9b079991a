"""Bringing a database up to this release, and refusing one that is not."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from dbos import DBOS
from dbos import error as dbos_error

from truetalent.errors import SetupError
from truetalent.resources import shipped
from truetalent.store.database import AWAY, described, is_sqlite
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


def migrate(engine: sa.Engine) -> None:
    """Apply our migrations and DBOS's. Any number of processes may do so at once."""
    with _as_setup_errors(engine):
        if is_sqlite(engine):
            _use_write_ahead_log(engine)
        with engine.begin() as connection:
            lock = "BEGIN IMMEDIATE" if is_sqlite(engine) else f"SELECT pg_advisory_xact_lock({_LOCK_ID})"
            connection.exec_driver_sql(lock)
            _carry_over_first_release(connection)
            if not _is_current(connection):
                command.upgrade(alembic_config(connection), "head")
        DBOS.migrate(engine.url.render_as_string(hide_password=False))


def require_migrated(engine: sa.Engine) -> None:
    with _as_setup_errors(engine), engine.connect() as connection:
        if not _is_current(connection):
            raise SetupError(f"The database {described(engine)} is not up to date. Run `truetalent migrate`.")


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


def _use_write_ahead_log(engine: sa.Engine) -> None:
    """The file keeps this mode. Changing it ignores the busy timeout, so a rival start is waited out here."""
    for tries_left in reversed(range(50)):
        try:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
            return
        except AWAY:
            if not tries_left:
                raise
            time.sleep(0.1)


@contextmanager
def _as_setup_errors(engine: sa.Engine) -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, dbos_error.DBOSException) as error:
        reason = str(getattr(error, "orig", error)).partition("\n")[0]
        raise SetupError(
            f"Can't use the database {described(engine)}: {reason}. Check TRUETALENT_DATABASE_URL."
        ) from None
