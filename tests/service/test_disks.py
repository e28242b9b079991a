"""SQLite's files on a disk that is full or read-only, and when they are moved, damaged or copied."""

import os
import shutil
import signal
import sqlite3
import stat
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from benchmarks.rig.leagues import league, league_columns
from benchmarks.rig.processes import (
    TRUETALENT,
    Process,
    Server,
    environment,
    eventually,
    hurried,
    run_command,
)
from truetalent.errors import SetupError
from truetalent.store.database import open_database
from truetalent.store.migrating import migrate
from truetalent.store.reserve import Reserve

PLAYERS = [player | {"name": "Soon Forgotten"} for player in league(3000)]
# A process with mounts of its own, which go when it does.
APART = ("unshare", "--map-root-user", "--mount")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "truetalent.db"


def after_mounting(*mounts, command=TRUETALENT):
    if not shutil.which("unshare") or subprocess.run([*APART, "true"], capture_output=True).returncode:
        pytest.skip("unshare can't give a process a disk of its own here")
    script = " && ".join([*(f"mount {each}" for each in mounts), 'exec "$@"'])
    return (*APART, "sh", "-c", script, "sh", *command)


def entering(other):
    return ("nsenter", "--user", "--mount", "--preserve-credentials", f"--target={other.process.pid}")


def post(server, players=PLAYERS):
    return server.http.post("/fit", json={"players": players}, headers={"Prefer": "respond-async"})


def traces(folder):
    return [each.name for each in folder.iterdir() if b"Soon Forgotten" in each.read_bytes()]


def test_deleting_leaves_no_trace_even_during_a_backup_and_a_stop_leaves_one_whole_file(sqlite_url, file):
    with Server(sqlite_url) as server:
        doomed = [server.fit(PLAYERS)["id"] for _ in range(3)]
        before = server.predict(server.fit(league(30))["id"])
        assert {stat.S_IMODE(each.stat().st_mode) for each in file.parent.iterdir()} == {0o600}
        server.http.delete(f"/fits/{doomed.pop()}")
        size = file.stat().st_size
        with closing(sqlite3.connect(file)) as backing_up:
            backing_up.executescript("BEGIN; SELECT * FROM truetalent_jobs")
            assert {server.http.delete(f"/fits/{fit}").status_code for fit in doomed} == {204}
        eventually(lambda: file.stat().st_size < size - 100_000 and not traces(file.parent))
        assert server.terminate() == 0
        assert list(file.parent.iterdir()) == [file]

    read_only = after_mounting(f"--bind -o ro {file.parent} {file.parent}")
    with Server(sqlite_url, command=read_only, api_keys="its-first-key") as server:
        assert server.predict(before["fit"]) == before
        assert post(server).status_code == 503
        subprocess.run([*entering(server), "mount", "-o", "remount,bind,rw", file.parent], check=True)
        assert server.fit(league(30))
        with closing(sqlite3.connect(file)) as connection:
            eventually(lambda: connection.execute("SELECT name FROM truetalent_marks").fetchall())


@contextmanager
def small_disk(folder, command=TRUETALENT):
    """The command that runs on it, how another program takes all that is left, and its file."""
    holding = after_mounting(f"-t tmpfs -o size=16m tmpfs {folder}", command=("sleep", "600"))
    with Process(holding, None) as holder:
        inside = Path(f"/proc/{holder.process.pid}/root{folder}")
        eventually(lambda: shutil.disk_usage(inside).total == 16 * 2**20)

        def take_the_rest():
            with (inside / "other").open("ab", buffering=0) as other, suppress(OSError):
                while True:
                    other.write(bytes(2**20))
            assert not shutil.disk_usage(inside).free

        yield (*entering(holder), *command), take_the_rest, inside / "other"


def test_a_full_disk_refuses_fits_and_allows_every_deletion_even_after_a_restart(sqlite_url, file):
    players = league_columns(4000) | {"name": ["x" * 200] * 4000}
    with (
        small_disk(file.parent) as (command, take_the_rest, other),
        Server(sqlite_url, workers=0, command=command) as server,
    ):
        paths = []
        while (reply := post(server, players)).status_code == 202:
            paths.append(reply.headers["Location"])
        assert (reply.status_code, "disk is full" in reply.text, len(paths) > 5) == (503, True, True)
        for number, path in enumerate(paths):
            if number in (2, 4):
                server.terminate() if number == 2 else server.kill()
                take_the_rest()
                server.start()
            take_the_rest()
            assert server.http.delete(path).status_code == 204
        assert other.stat().st_size > 5_000_000, "what was deleted was given back"
        other.unlink()
        assert post(server, players).status_code == 202


def test_a_start_on_a_full_disk_does_not_wait_for_its_worker(sqlite_url, file):
    waiting_for_good = hurried("jobs.supervising.START_SECONDS=3600")
    with (
        small_disk(file.parent, waiting_for_good) as (command, take_the_rest, other),
        Server(sqlite_url, command=command) as server,
    ):
        fit = server.fit(PLAYERS, name="league")
        server.terminate()
        take_the_rest()
        server.start()
        assert server.http.delete(f"/fits/{fit['id']}").status_code == 204
        other.unlink()
        assert server.fit(league(30))


def test_the_reserve_grows_with_the_database(file):
    reserve = Reserve(kept := file.with_name("reserve"), file)
    file.touch()
    for megabytes, needed in (1, 4), (250, 10), (10_000, 64):
        os.truncate(file, megabytes * 2**20)
        reserve.fill()
        assert kept.stat().st_size == needed * 2**20
    file.unlink()


def test_moved_and_damaged_files_are_not_passed_off_as_sound(sqlite_url, file, tmp_path_factory):
    aside = tmp_path_factory.mktemp("aside")
    with Server(sqlite_url, workers=0) as server:
        for pattern in ("*", "*-wal"):
            moved = [each.rename(aside / each.name) for each in file.parent.glob(pattern)]
            assert (post(server).status_code, server.http.get("/health/ready").status_code) == (503, 503)
            for each in moved:
                each.rename(file.parent / each.name)
            assert post(server).status_code == 202
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript("UPDATE truetalent_jobs SET options = 'garbled'")
        assert [server.http.get(path).status_code for path in ("/fits", "/health/ready")] == [503, 503]
        server.terminate()
        with closing(sqlite3.connect(file)) as connection:
            (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'truetalent_jobs'")
        with file.open("r+b") as pages:
            pages.seek((page[0] - 1) * 4096)
            pages.write(b"\xff" * 4096)
        server.start()
        eventually(lambda: server.http.get("/health/ready").status_code == 503)
        reply = server.http.get("/fits")
        assert (reply.status_code, "restore a backup" in reply.text) == (503, True)
        assert "truetalent_database_up 0.0" in server.http.get("/metrics").text


def test_a_backup_of_a_live_database_restores(server, tmp_path, sqlite_url):
    before, copy = server.predict(server.fit(league(30))["id"]), tmp_path / "copy.db"
    assert run_command(sqlite_url, "backup", copy).returncode == 1, "that database holds nothing"
    assert run_command(server.database_url, "backup", copy).returncode == 0
    assert "Name a new file" in run_command(server.database_url, "backup", copy).stderr
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with Server(f"sqlite:///{copy}", workers=0) as restored:
        assert restored.predict(before["fit"]) == before


@pytest.mark.parametrize("blow", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_an_interrupted_backup_never_has_its_name(sqlite_url, file, blow):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE truetalent_jobs AS SELECT zeroblob(100000000) AS filler")
    (folder := file.parent / "backups").mkdir()
    with Process([*TRUETALENT, "backup", folder / "copy.db"], environment(sqlite_url)) as backup:
        while not any(folder.glob("*/copy")):
            assert backup.process.poll() is None, backup.output
        backup.process.send_signal(blow)
        assert backup.process.wait() != 0
    assert not any(folder.glob("*" if blow == signal.SIGTERM else "*.db"))
    file.unlink()


def test_a_file_made_by_a_newer_sqlite_works_on_an_older_and_too_old_a_one_is_refused(
    sqlite_url, file, monkeypatch
):
    engine = open_database(sqlite_url)
    migrate(engine)
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("CREATE TABLE timed (at NOT NULL DEFAULT (unixepoch('subsec') * 1000))")
    migrate(engine)
    with engine.begin() as connection:
        assert connection.exec_driver_sql("INSERT INTO timed DEFAULT VALUES RETURNING at").scalar() > 1.7e12
    engine.dispose()
    assert b"subsec" not in file.read_bytes()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"3\.36 or later"):
        open_database(sqlite_url)
