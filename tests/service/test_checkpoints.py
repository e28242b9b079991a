"""SQLite's log is folded into its file only while nobody can write, which rules out the WAL-reset bug."""

import sqlite3
from contextlib import closing

import pytest

from truetalent.store import space
from truetalent.store.database import open_database, sqlite_file
from truetalent.store.migrating import migrate
from truetalent.store.sqlite_file import LOG_BYTES
from truetalent.store.tables import marks


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """Whether a rival could write at each checkpoint, and whether each connection makes its own."""
    could_write, automatic, connect = [], [], sqlite3.connect

    def rival_can_write():
        with closing(connect(tmp_path / "truetalent.db", timeout=0)) as rival:
            try:
                return bool(rival.execute("BEGIN IMMEDIATE"))
            except sqlite3.OperationalError:
                return False

    def hear(statement):
        if "wal_checkpoint" in statement:
            could_write.append(rival_can_write())

    def connect_and_watch(*arguments, factory=sqlite3.Connection, **options):
        class Watched(factory):
            def close(self):
                automatic.append(self.execute("PRAGMA wal_autocheckpoint").fetchone()[0])
                super().close()

        connection = connect(*arguments, factory=Watched, **options)
        connection.set_trace_callback(hear)
        return connection

    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "connect", connect_and_watch)
    return could_write, automatic


def test_no_checkpoint_meets_a_writer_and_the_log_stays_short(sqlite_url, watched):
    could_write, automatic = watched
    engine = open_database(sqlite_url)
    migrate(engine)
    log = sqlite_file(engine).beside("wal")
    for number in range(20):
        with engine.begin() as connection:
            connection.execute(marks.insert(), {"name": f"{number} Soon Forgotten".ljust(250_000)})
        assert log.stat().st_size < LOG_BYTES + 600_000
    while_writing = len(could_write)
    with engine.begin() as connection:
        connection.execute(marks.delete())
    assert space.tidy(engine)
    assert b"Soon Forgotten" not in log.read_bytes()
    engine.dispose()
    assert 0 < while_writing < len(could_write)
    assert (set(could_write), set(automatic)) == ({False}, {0})


def test_no_checkpoint_is_made_while_another_writes(sqlite_url, watched):
    could_write, _ = watched
    engine = open_database(sqlite_url)
    migrate(engine)
    could_write.clear()
    with engine.begin() as connection:
        connection.execute(marks.insert(), {"name": "unfinished"})
        assert not space.tidy(engine)
    assert could_write == []
    assert space.tidy(engine)
    engine.dispose()
