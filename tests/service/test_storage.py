"""Migrations, and what deleting leaves behind."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import eventually, free_port, run_command
from truetalent.errors import SetupError
from truetalent.store.database import is_sqlite, open_database
from truetalent.store.migrating import CONTEXT_OPTIONS, alembic_config, migrate, require_migrated
from truetalent.store.tables import metadata, populations


@pytest.fixture
def engine(database_url):
    opened = open_database(database_url)
    yield opened
    opened.dispose()


def test_processes_may_migrate_at_once_and_the_result_matches_the_tables(database_url, engine):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: run_command(database_url, "migrate"), range(3)))
    assert [result.returncode for result in results] == [0, 0, 0], [result.stderr for result in results]
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=CONTEXT_OPTIONS), metadata) == []


def test_a_database_from_a_newer_release_is_refused_by_name(engine):
    with pytest.raises(SetupError, match="truetalent migrate"):
        require_migrated(engine)
    migrate(engine)
    require_migrated(engine)
    with engine.begin() as connection:
        connection.execute(sa.text("UPDATE truetalent_version SET version_num = '9999'"))
    for attempt in (migrate, require_migrated):
        with pytest.raises(SetupError, match="revision 9999, from a newer release"):
            attempt(engine)


def test_another_applications_revision_is_neither_believed_nor_touched(engine):
    with engine.begin() as connection:
        connection.execute(sa.text("CREATE TABLE alembic_version (version_num text)"))
        connection.execute(sa.text("INSERT INTO alembic_version VALUES ('0001')"))
    migrate(engine)
    migrate(engine)
    with engine.connect() as connection:
        assert connection.execute(populations.select()).all() == []
        assert connection.scalars(sa.text("SELECT version_num FROM alembic_version")).all() == ["0001"]


def test_a_database_of_the_first_release_is_carried_over(engine, monkeypatch):
    with monkeypatch.context() as first_release, engine.begin() as connection:
        first_release.setitem(CONTEXT_OPTIONS, "version_table", "alembic_version")
        command.upgrade(alembic_config(connection), "0001")
    migrate(engine)
    require_migrated(engine)
    assert "alembic_version" not in sa.inspect(engine).get_table_names()


def test_a_worker_whose_queue_is_behind_says_to_migrate(engine):
    migrate(engine)
    with engine.begin() as connection:
        table = "dbos_migrations" if is_sqlite(engine) else "dbos.dbos_migrations"
        connection.execute(sa.text(f"UPDATE {table} SET version = 1"))
    with pytest.raises(SetupError, match="truetalent migrate"):
        require_migrated(engine)


def test_a_list_of_hosts_is_tried_in_turn(postgres):
    engine = open_database(postgres.new_database().replace("@", f"@127.0.0.1:{free_port()},"))
    migrate(engine)
    require_migrated(engine)
    engine.dispose()


def test_deleting_a_fit_deletes_its_players_and_the_queues_history_is_pruned(each_server):
    fit = each_server.fit([player | {"name": "Soon Forgotten"} for player in league(30)])["id"]
    engine = open_database(each_server.database_url)
    workflows = "workflow_status" if is_sqlite(engine) else "dbos.workflow_status"

    def count(query):
        with engine.connect() as connection:
            return len(connection.execute(query, {"id": fit}).all())

    players = populations.select().where(populations.c.job_id == sa.bindparam("id"))
    assert count(players) == 1
    eventually(lambda: not count(sa.text(f"SELECT 1 FROM {workflows} WHERE workflow_uuid = :id")))
    each_server.http.delete(f"/fits/{fit}")
    assert count(players) == 0
    engine.dispose()
