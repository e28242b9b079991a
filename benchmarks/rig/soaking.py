"""Fits from many clients while processes are killed, other fits are deleted, and Postgres fails over.

Every accepted fit must succeed with the numbers of an undisturbed run, and no reply may be a 500.
"""

import random
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Semaphore

import httpx
import psutil

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Postgres, Server, eventually, with_standby

METHODS = ("hierarchical", "gmleb", "james_stein", "wgmleb")
POPULATIONS = 20
DEADLINE_SECONDS = 900


def body(number):
    kind = number % POPULATIONS
    return {"players": league(200 + 150 * kind, seed=kind), "method": METHODS[kind % len(METHODS)]}


def numbers_of(server, fit):
    return fit["groups"], server.predict(fit["id"])["predictions"]


class Clients:
    """Callers that retry under one idempotency key, as a careful program does."""

    def __init__(self, server):
        self.server, self.replies, self.allowed = server, [], Semaphore(0)
        self._deadline = time.monotonic() + DEADLINE_SECONDS

    def send(self, number):
        assert self.allowed.acquire(timeout=DEADLINE_SECONDS)
        request, headers = body(number), {"Idempotency-Key": f"soak-{number}"}
        while time.monotonic() < self._deadline:
            try:
                reply = self.server.http.post("/fit", json=request, headers=headers)
            except httpx.TransportError:
                self.replies.append("no answer")
            else:
                self.replies.append(reply.status_code)
                if reply.status_code not in (429, 503):
                    return reply.headers.get("Location")
            time.sleep(0.25)
        return None


def kill_a_worker(server, choices):
    eventually(lambda: server.http.get("/health/ready").json().get("workers"))
    ready = {entry["process"] for entry in server.logged("worker ready")}
    workers = eventually(server.workers)
    with suppress(psutil.NoSuchProcess):
        choices.choice([worker for worker in workers if worker.pid in ready] or workers).kill()


def kill_the_api(server):
    server.kill()
    server.start()


def delete_others(server):
    """On SQLite each deletion is followed by checkpoints, among the others' commits."""
    for _ in range(10):
        assert server.http.delete(server.submit("/fit", players=league(5000))).status_code == 204


class Pair:
    """A Postgres and its standby."""

    def __init__(self, primary, standby):
        self._primary, self._standby = primary, standby

    def restart(self):
        self._primary.stop()
        time.sleep(2)
        self._primary.start()

    def fail_over(self):
        self._primary.hand_over_to(self._standby)
        self._primary, self._standby = self._standby, self._primary


def is_sound(database_url):
    with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as connection:
        return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def soak_postgres(*, durable=True, **options):
    with (
        closing(Postgres(durable=durable)) as primary,
        closing(Postgres(durable=durable, standby_of=primary)) as standby,
    ):
        return soak(with_standby(primary.new_database(), standby), Pair(primary, standby), **options)


def soak(database_url, pair=None, *, fits=500, clients=16, kills=10):
    """Run it, and return what happened and a list of what went wrong."""
    choices = random.Random(0)
    with Server(database_url, workers=2) as server, ThreadPoolExecutor(clients) as pool:
        expected = [numbers_of(server, server.finish("/fit", **body(kind))) for kind in range(POPULATIONS)]
        blows = [lambda: kill_a_worker(server, choices)] * kills + [lambda: kill_the_api(server)]
        blows += [pair.restart, pair.fail_over] if pair else [lambda: delete_others(server)]
        choices.shuffle(blows)
        callers = Clients(server)
        calls = [pool.submit(callers.send, number) for number in range(fits)]
        # Fits are let out in waves, so that each blow lands while work is under way.
        wave = -(-fits // len(blows))
        for number, blow in enumerate(blows):
            eventually(lambda: server.http.get("/health/ready").json().get("workers") == 2, 120)
            callers.allowed.release(wave)
            started = min(number * wave + wave // 4, fits)
            eventually(lambda least=started: sum(call.done() for call in calls) >= least, 120)
            blow()
            time.sleep(1)
        paths = [call.result() for call in calls]
        jobs = [server.wait_for(path, "succeeded", "failed", seconds=120) for path in paths if path]
        stored = len(server.http.get("/fits?limit=1000").json()["fits"]) - POPULATIONS
        same = [
            job["status"] == "succeeded" and numbers_of(server, job) == expected[number % POPULATIONS]
            for number, job in enumerate(jobs)
        ]
    report = {
        "accepted": len(jobs),
        "stored": stored,
        "succeeded with the same numbers": sum(same),
        "tried more than once": sum(job["attempts"] > 1 for job in jobs),
        "replies": dict(Counter(callers.replies)),
    }
    faults = [name for name in list(report)[:3] if report[name] != fits]
    faults += [] if pair or is_sound(database_url) else ["damage"]
    return report, faults + [
        f"status {each}" for each in set(callers.replies) - {201, 202, 429, 503, "no answer"}
    ]
