"""The API under hoarding and stalling callers, with its memory capped: python -m benchmarks.bounds

Each load must leave it answering small requests, within its memory, and refusing only with a 503. After
those come each route's heaviest requests, from four callers at once.
Words after the command pick the loads whose names hold them.
"""

import json
import resource
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPResponse, IncompleteRead

import psutil

from benchmarks.league import in_the_majors
from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Server, head, peak_bytes
from benchmarks.rig.routes import heavy_requests, store_jobs
from benchmarks.tables import duration
from truetalent.api.budget import LONGEST_WAIT_SECONDS
from truetalent.limits import MAX_REPORT_PLAYERS
from truetalent.models.method import MOST_PRIORS_KEPT

CAP = 2 * 2**30
PLAYERS = 250_000
ROUTE_MEGABYTES = {"report_fit": 1000}
JSON = {"Content-Type": "application/json"}
ONE_PLAYER = [{"hits": 30, "at_bats": 100}]


def at_once(count, call):
    with ThreadPoolExecutor(count) as pool:
        return Counter(pool.map(lambda _: call(), range(count)))


def stats_of(server):
    return server.http.get("/fits/large").json()["stats"]


def read_through(server, **request):
    with server.http.stream(**request, timeout=4 * LONGEST_WAIT_SECONDS) as reply:
        sum(map(len, reply.iter_raw()))
        return reply.status_code


def heaviest_of(route, server):
    """Each kind of request must be answered at least once, whoever else is refused for now."""
    answers = Counter()
    for request in heavy_requests(PLAYERS, stats_of(server))[route]:
        statuses = at_once(4, partial(read_through, server, **request))
        expected = {404} if request["method"] == "DELETE" else {200, 202}
        answers.update("answered" if status in expected else status for status in statuses.elements())
        answers.update([] if expected & statuses.keys() else ["never answered"])
    return answers


def large_bodies(server):
    body = json.dumps({"players": league(PLAYERS, history=3)}).encode().ljust(62_000_000)

    def call():
        reply = server.http.post("/fit", content=body, headers=JSON | {"Prefer": "respond-async"})
        return reply.status_code

    return at_once(40, call)


def unread_replies(server, **options):
    asked = json.dumps({"fit": "large", **options}).encode()
    with ExitStack() as stack:
        callers = [
            stack.enter_context(server.connect(head("/predict", len(asked)) + asked)) for _ in range(20)
        ]
        for caller in callers:
            # The server may keep one waiting for its turn that long before it works on it.
            caller.settimeout(2 * LONGEST_WAIT_SECONDS)
        return Counter(int(caller.recv(12)[-3:]) for caller in callers)


def cold_callers(server, count=32, **options):
    request = {"method": "POST", "url": "/predict", "json": {"fit": "large", **options}}
    return at_once(count, partial(read_through, server, **request))


def report_of_the_largest_fit(server):
    return at_once(4, partial(read_through, server, method="GET", url="/reports/fits/large"))


def slow_readers(server):
    """Each keeps to his rate for five minutes, and then reads the rest at once."""

    def call(rate):
        with server.connect(b"GET /fits/reported/players HTTP/1.1\r\nHost: localhost\r\n\r\n") as caller:
            reply = HTTPResponse(caller)
            reply.begin()
            began, received = time.monotonic(), b""
            for second in range(300):
                time.sleep(max(began + second - time.monotonic(), 0))
                received += reply.read(rate)
            with suppress(IncompleteRead, ConnectionError):
                return len(json.loads(received + reply.read())["predictions"])
            return "cut off"

    with ThreadPoolExecutor(4) as pool:
        return Counter(pool.map(call, (1000, 2000, 5000, 10_000)))


def explained_under_a_lower_cap(server):
    psutil.Process(server.process.pid).rlimit(resource.RLIMIT_DATA, (CAP // 2, CAP // 2))
    return cold_callers(server, 1, explain=True)


def crowds_with_their_priors(server):
    """Each is the largest fit that keeps them. Tracked figures make them wide, and `explain` a second set."""
    players = [player | {"history": None} for player in in_the_majors(MOST_PRIORS_KEPT)]
    statuses = Counter()
    for _ in range(10):
        board = f"/fits/{server.fit(players)['id']}/players?sort=-woba&limit=5"
        statuses.update(server.http.get(board + more).status_code for more in ("", "&explain=true"))
    return statuses


def stalled_connections(server):
    stalls = (b"", b"GET /fits HTTP/1.1\r\nHo", head("/fit", 1000) + b"{")
    with ExitStack() as stack:
        callers = [stack.enter_context(server.connect(stalls[number % 3])) for number in range(1100)]
        began, (worker,) = time.monotonic(), server.workers()
        worker.kill()
        statuses = Counter(int(caller.recv(12)[-3:]) for caller in callers)
        assert time.monotonic() - began < 30, "a stalled connection outlasted 30 s"
    assert server.http.get("/health/ready").json()["workers"] == 1, "the worker was not restarted"
    return statuses


def trailers(server):
    def call():
        with server.connect(head("/fit", "chunked") + b"0\r\n") as caller, suppress(ConnectionError):
            for _ in range(700):
                caller.sendall(b"X: " + b"x" * 1_000_000 + b"\r\n")
            return "read to the end"
        return "cut off"

    return at_once(8, call)


# The load, the most megabytes that it may take, the answers that must be among those given, and any others.
LOADS = {
    "32 callers of a fit that is not cached": (
        lambda server: cold_callers(server, players=ONE_PLAYER),
        1000,
        {200},
        set(),
    ),
    "the same, each reading all its players": (cold_callers, 1000, {200}, set()),
    "1 GiB, and one caller reading them explained": (explained_under_a_lower_cap, 1000, {200}, set()),
    "20 unread replies": (unread_replies, 1500, {200}, {503}),
    "the same with every stat explained": (
        lambda server: unread_replies(server, explain=True, stats=stats_of(server)),
        1500,
        {200},
        {503},
    ),
    "a report of the largest fit": (report_of_the_largest_fit, 1000, {413}, set()),
    "readers at 1, 2, 5 and 10 KB/s": (slow_readers, 500, {MAX_REPORT_PLAYERS}, set()),
    "ten boards of 30,000, explained": (crowds_with_their_priors, 1000, {200}, set()),
    "endless trailers": (trailers, 350, {"cut off"}, set()),
    "1,100 stalled connections": (stalled_connections, 350, {408}, {503}),
    "40 bodies of 62 MB": (large_bodies, 2000, {202}, {503}),
}
for _route in heavy_requests(PLAYERS, []):
    LOADS[f"route {_route}"] = (
        partial(heaviest_of, _route),
        ROUTE_MEGABYTES.get(_route, 1500),
        {"answered"},
        {503},
    )


def measured(database_url, load):
    """The load's answers, the API's peak in megabytes, and the longest wait for a small prediction."""
    with Server(database_url) as server, ThreadPoolExecutor(1) as pool:
        api = psutil.Process(server.process.pid)
        api.rlimit(resource.RLIMIT_DATA, (CAP, CAP))
        api.rlimit(resource.RLIMIT_NOFILE, (1024, 1024))
        answers, longest = pool.submit(load, server), 0
        while True:
            began = time.monotonic()
            server.predict("small", players=ONE_PLAYER)
            longest = max(longest, time.monotonic() - began)
            if wait([answers], 0.2).done:
                break
        return answers.result(), peak_bytes(api.pid) / 1e6, longest


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    words, failed = sys.argv[1:], False
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/bounds.db"
        with Server(url, max_body_bytes=CAP) as server:
            server.fit(league(600), name="small")
            store_jobs(server, PLAYERS)
            server.terminate()
        for name, (load, most, needed, allowed) in LOADS.items():
            if words and not any(word in name for word in words):
                continue
            # A copy, so that no load finds the jobs that another has left queued.
            with tempfile.TemporaryDirectory(dir=folder) as own:
                shutil.copy(f"{folder}/bounds.db", own)
                answers, peak, longest = measured(f"sqlite:///{own}/bounds.db", load)
            held = peak < most and needed <= answers.keys() <= needed | allowed
            failed |= not held
            print(
                f"{name}: {dict(answers)}; peak {peak:,.0f} MB; slowest small request {duration(longest)}"
                f"{'' if held else '; FAILED'}",
                flush=True,
            )
    sys.exit(failed)


if __name__ == "__main__":
    main()
