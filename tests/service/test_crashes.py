"""An accepted job is never lost and never stuck."""

import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from uuid import uuid4

import psutil
import psycopg
import sqlalchemy as sa

from benchmarks.rig.leagues import league, long_backtest
from benchmarks.rig.processes import Postgres, Server, Worker, eventually, head, hurried
from truetalent.store.database import open_database

PLAYERS = league(200)
LONG_BACKTEST = long_backtest()


def running(server):
    path = server.submit("/backtest", **LONG_BACKTEST)
    server.wait_for(path, "running")
    return path


def on_attempt(server, path, number, seconds=60):
    def reached():
        job = server.http.get(path).json()
        return (job["status"], job["attempts"]) == ("running", number)

    eventually(reached, seconds)


def computing_child(server):
    """The child that runs long jobs is the one with a low priority."""

    def find():
        with suppress(psutil.Error):
            return next(
                (each for each in server.descendants() if each.nice() > psutil.Process().nice()), None
            )

    return eventually(find)


def all_gone(processes):
    def gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return eventually(lambda: all(map(gone, processes)))


def test_a_long_backtest_holds_up_nothing_and_deleting_cancels_it(each_server):
    path, child = running(each_server), computing_child(each_server)
    each_server.predict(each_server.fit(PLAYERS)["id"])
    assert each_server.http.get(path).json()["status"] == "running"
    assert each_server.http.delete(path).status_code == 204
    all_gone([child])
    assert each_server.http.get(path).status_code == 404
    assert each_server.finish("/backtest", players=league(later=True), models=[{}])["results"]


def test_a_killed_workers_job_is_taken_up_by_another(database_url):
    command = hurried("store.heartbeats.BEAT_SECONDS=0.3", "store.heartbeats.DEAD_AFTER_SECONDS=3")
    with Server(database_url, workers=0) as server, Worker(database_url, command=command) as first:
        path = running(server)
        with Worker(database_url, command=command).wait_until_ready():
            orphans = first.descendants()
            first.kill()
            on_attempt(server, path, 2, seconds=30)
            all_gone(orphans)


def test_a_job_that_keeps_killing_its_worker_fails_and_blocks_nothing(sqlite_url):
    with Server(sqlite_url) as server:
        path = running(server)
        server.workers()[0].kill()
        for attempt in (2, 3):
            on_attempt(server, path, attempt)
            (child := computing_child(server)).kill()
            all_gone([child])
        failed = server.wait_for(path, "failed")
        assert ("died each of the 3 times" in failed["error"], failed["attempts"]) == (True, 3)
        assert server.finish("/backtest", players=league(later=True), models=[{}])["results"]
        assert 'truetalent_jobs_failed{kind="backtest"} 1.0' in server.http.get("/metrics").text

        orphans = server.descendants()
        server.kill()
        all_gone(orphans)


def test_a_job_past_the_time_limit_fails_and_the_name_says_so(sqlite_url):
    with Server(sqlite_url, workers=0) as server:
        with Worker(sqlite_url).wait_until_ready() as worker:
            good = server.fit(PLAYERS, name="week")["id"]
            assert worker.terminate() == 0
        with Worker(sqlite_url, max_job_seconds=0.001).wait_until_ready():
            body = {"players": league(20_000), "name": "week"}
            reply = server.http.post("/fit", json=body, headers={"Prefer": "wait=60"})
        assert (reply.status_code, "time limit" in reply.json()["detail"]) == (409, True)
        predicted = server.predict("week")
        assert predicted["fit"] == good
        assert any("failed" in note and "time limit" in note for note in predicted["notes"])
        table = server.http.post("/predict", json={"fit": "week"}, headers={"Accept": "text/csv"})
        assert (table.headers["Truetalent-Id"], "failed" in table.headers["Truetalent-Notes"]) == (good, True)


def test_sigterm_answers_waiting_calls_and_hands_the_job_back(sqlite_url):
    with Server(sqlite_url) as server, ThreadPoolExecutor() as pool:
        waiting = pool.submit(
            server.http.post, "/backtest", json=LONG_BACKTEST, headers={"Prefer": "wait=100"}
        )
        eventually(
            lambda: [job for job in server.http.get("/backtests").json()["backtests"] if job["attempts"]]
        )
        children = server.descendants()
        with server.connect(head("/fit", 9) + b"{") as slow:
            server.http.get("/fits")
            assert server.terminate() == 0
            assert slow.recv(12) == b"HTTP/1.1 503"
        assert waiting.result().status_code == 202
        all_gone(children)
        server.start()
        # The interrupted attempt is not held against it.
        on_attempt(server, waiting.result().headers["Location"], 1)
        assert server.logged("job taken from a dead worker")


def test_while_postgres_is_away_callers_get_503_and_all_recovers(postgres):
    with closing(Postgres(durable=False)) as own, Server(own.new_database()) as server:
        before = server.predict(server.fit(PLAYERS, name="week")["id"])
        own.stop()
        for reply in (
            server.http.post("/fit", json={"players": PLAYERS}),
            server.http.post("/predict", json={"fit": "week"}),
            server.http.get("/health/ready"),
        ):
            assert (reply.status_code, reply.headers["Retry-After"]) == (503, "2")
        assert server.http.get("/health/live").status_code == 200
        assert "truetalent_database_up 0.0" in server.http.get("/metrics").text
        eventually(lambda: server.logged("heartbeat failed")[1:])
        own.start()
        assert server.predict("week") == before
        assert server.predict(server.fit(PLAYERS)["id"])["predictions"] == before["predictions"]
        # DBOS's own retries back off for over a minute, and nothing wakes them.
        assert "Retrying in" not in server.output

        def set_read_only(value):
            with psycopg.connect(own.url("postgres"), autocommit=True) as connection:
                connection.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
                connection.execute("SELECT pg_reload_conf()")

        set_read_only("on")
        eventually(lambda: server.http.delete(f"/fits/{uuid4()}").status_code == 503)
        assert server.http.post("/fit", json={"players": PLAYERS}).status_code == 503
        assert server.predict("week") == before
        set_read_only("off")
        eventually(lambda: server.http.post("/fit", json={"players": PLAYERS}).status_code == 201)

        children = server.descendants()
        with own.frozen():
            assert "truetalent_database_up 0.0" in server.http.get("/metrics").text
            server.process.terminate()
            assert server.process.wait(10) == 0
            all_gone(children)


def test_a_write_that_the_disk_refuses_fails_the_request_and_damages_nothing(server):
    before = server.predict(server.fit(PLAYERS)["id"])
    api = psutil.Process(server.process.pid)
    api.rlimit(resource.RLIMIT_FSIZE, (2**19, resource.RLIM_INFINITY))
    try:
        assert server.http.post("/backtest", json=LONG_BACKTEST | {"name": "refused"}).status_code == 503
        assert server.predict(before["fit"]) == before
    finally:
        api.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert server.http.get("/backtests/refused").status_code == 404
    server.fit(PLAYERS)
    engine = open_database(server.database_url)
    with engine.connect() as connection:
        assert connection.scalar(sa.text("PRAGMA integrity_check")) == "ok"
    engine.dispose()


def test_ctrl_c_stops_everything_without_a_traceback(sqlite_url):
    with Server(sqlite_url) as server:
        everyone = [psutil.Process(server.process.pid), *server.descendants()]
        for process in everyone:
            process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        all_gone(everyone)
        assert "Traceback" not in server.output


def test_a_worker_reads_its_parents_pipe_apart_from_stdin():
    script = (
        "import os, threading; from truetalent.cli.stopping import stop_when_stdin_closes as watch;"
        "watch(stop := threading.Event()); print(os.read(0, 1), stop.is_set(), flush=True); stop.wait()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        assert child.stdout.readline() == b"b'' False\n"
    assert child.returncode == 0
