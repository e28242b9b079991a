"""Connections that stall, hoard or speak unusual HTTP. benchmarks/bounds.py does the same at full size."""

import asyncio
import gzip
import json
import resource
import select
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse
from uuid import uuid4

import psutil
import pytest

from benchmarks.rig.leagues import league, league_columns
from benchmarks.rig.processes import Server, eventually, head, hurried
from truetalent.api.bodies import Body
from truetalent.api.budget import Budget, Share, current_share
from truetalent.api.threads import UNKNOWN_SIZE, take_turn
from truetalent.api.wire import Wire

BODY = json.dumps({"players": league(30)}).encode()
JSON = {"Content-Type": "application/json"}
LIVE = b"GET /health/live HTTP/1.1\r\nHost: localhost\r\n\r\n"
BRISK_BYTES_A_SECOND = 50_000
STALLS = {
    "silent": b"",
    "half a header": b"GET /fits HTTP/1.1\r\nHo",
    "half a body": head("/fit", len(BODY)) + BODY[:100],
    "half a trailer": head("/fit", "chunked") + b"0\r\nX: y",
}


@pytest.fixture(scope="module")
def tight(tmp_path_factory):
    """With short deadlines, a small budget, and a fit whose predictions take more than half of it."""
    url = f"sqlite:///{tmp_path_factory.mktemp('database')}/truetalent.db"
    command = hurried(
        "api.connections.PATIENCE_SECONDS=3", "api.threads.WRITE_SECONDS=2", "api.budget.STILL_SECONDS=0.3"
    )
    with Server(url, command=command, max_bytes_in_flight=12 * 2**20) as server:
        server.fit(league_columns(20_000), name="large", method="eb_ml")
        yield server


@pytest.fixture(scope="module")
def brisk(tight):
    """With the deadlines of a reply all some fifty times shorter, and the kernel's lumps as they are."""
    rate = f"api.connections.LEAST_BYTES_A_SECOND={BRISK_BYTES_A_SECOND}"
    tight.fit(league(30), name="small")
    with Server(
        tight.database_url, workers=0, command=hurried("api.connections.PATIENCE_SECONDS=0.4", rate)
    ) as server:
        yield server


def rest_of(connection):
    """All that comes until the server closes it."""
    received = b""
    with suppress(ConnectionResetError):
        while more := connection.recv(2**20):
            received += more
    return received


def test_every_stage_has_a_deadline_but_a_slow_and_steady_body_gets_through(tight):
    with ExitStack() as stack:
        stalled = {stage: stack.enter_context(tight.connect(sent)) for stage, sent in STALLS.items()}
        dripping = stack.enter_context(tight.connect(b"GET /fits HTTP/1.1\r\nX: "))
        steady = stack.enter_context(tight.connect(head("/fit", 25_000 + len(BODY))))
        for _ in range(25):
            steady.sendall(b" " * 1000)
            with suppress(ConnectionError):
                dripping.sendall(b"x" * 1000)
            time.sleep(0.2)
        steady.sendall(BODY)
        assert steady.recv(11) == b"HTTP/1.1 20"
        for stage, connection in stalled.items():
            assert rest_of(connection).startswith(b"HTTP/1.1 408"), stage
        assert select.select([dripping], [], [], 0)[0]


@pytest.mark.parametrize("path", ["/fits/large/players", "/reports/fits/small"], ids=["streamed", "whole"])
def test_a_reader_at_the_least_rate_gets_it_all_and_one_who_stops_is_cut_off_and_logged(brisk, path):
    def ask(request_id):
        lines = (
            f"GET {path} HTTP/1.1",
            "Host: localhost",
            "Connection: close",
            f"X-Request-ID: {request_id}",
        )
        return brisk.connect("\r\n".join([*lines, "", ""]).encode())

    def status_logged(request_id):
        entries = eventually(lambda: [it for it in brisk.logged("request") if it["request_id"] == request_id])
        return entries[0]["status"]

    slow_id, stalled_id = uuid4().hex, uuid4().hex
    with ask(slow_id) as slow, ask(stalled_id) as stalled:
        reply, received = HTTPResponse(slow), b""
        reply.begin()
        for _ in range(50):
            received += reply.read(BRISK_BYTES_A_SECOND // 10)
            time.sleep(0.09)
        assert received + reply.read() == brisk.http.get(path).content
        assert (status_logged(slow_id), status_logged(stalled_id)) == (200, 499)
        assert len(rest_of(stalled)) < 1_000_000


def test_stalled_connections_give_way_and_leave_the_supervisor_its_files(tight):
    api = psutil.Process(tight.process.pid)
    usual = api.rlimit(resource.RLIMIT_NOFILE)
    api.rlimit(resource.RLIMIT_NOFILE, (300, usual[1]))
    with ExitStack() as stack:
        stack.callback(api.rlimit, resource.RLIMIT_NOFILE, usual)
        regular = stack.enter_context(tight.connect(LIVE))
        reply = HTTPResponse(regular)
        reply.begin()
        assert json.loads(reply.read()) == {"status": "ok"}
        first, *_ = [stack.enter_context(tight.connect(STALLS["half a header"])) for _ in range(400)]
        assert rest_of(first).startswith(b"HTTP/1.1 503")
        regular.sendall(LIVE)
        for caller in (stack.enter_context(tight.connect(LIVE)), regular):
            assert caller.recv(12) == b"HTTP/1.1 200"
        assert api.num_fds() < 300


def test_an_unread_reply_holds_the_budget_against_large_work_only(tight):
    asked = b'{"fit": "large"}'
    with tight.connect(head("/predict", len(asked)) + asked) as unread:
        assert unread.recv(12) == b"HTTP/1.1 200"
        for refused in (
            tight.http.post("/predict", content=asked, headers=JSON),
            tight.http.post("/fit", content=b" " * 5_000_000, headers=JSON),
            tight.http.post("/fit", content=iter([b" " * 5_000_000]), headers=JSON),
        ):
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
        assert tight.predict("large", players=league(3000))
    eventually(lambda: tight.http.post("/predict", content=asked, headers=JSON).is_success)


def test_callers_who_do_read_wait_for_room_and_are_all_answered(tight):
    def predict(_):
        return tight.http.post("/predict", json={"fit": "large", "shape": "columns"}).status_code

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(predict, range(6))) == {200}


def test_work_is_not_done_for_callers_who_have_left(tight):
    asked = b'{"fit": "large"}'
    for _ in range(10):
        tight.connect(head("/predict", len(asked), "X-Request-ID: left") + asked).close()

    def statuses():
        return [each["status"] for each in tight.logged("request") if each["request_id"] == "left"]

    eventually(lambda: len(statuses()) == 10)
    assert statuses().count(400) >= 5


def test_a_workbook_that_is_slow_to_read_holds_up_only_other_workbooks():
    async def take(size):
        current_share.set(Share(Budget(1), Wire()))
        await asyncio.wait_for(take_turn(size), 0.05)
        return current_share.get()

    async def race():
        reading = await take(Body(b"PK\x03\x04", "text/csv", b"", 10).size)
        (await take(Body(b"H,AB", "text/csv", b"", 10).size)).release()
        with pytest.raises(TimeoutError):
            await take(UNKNOWN_SIZE)
        reading.release()

    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, race()).result()


def test_a_fit_that_was_answered_503_is_not_stored_after_all(tight):
    with closing(sqlite3.connect(tight.database_url.removeprefix("sqlite:///"))) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert tight.http.post("/fit", json={"players": league(30), "name": "late"}).status_code == 503
    for _ in range(3):
        tight.fit(league(30))
        time.sleep(0.1)
    assert tight.http.get("/fits/late").status_code == 404


@pytest.mark.parametrize(
    "sent",
    [
        head("/fit", "chunked") + b"0\r\nX: " + b"x" * 2_000_000,
        head("/fit", "chunked") + b"0\r\n" + b"X: y\r\n" * 1000,
        b"GET /fits HTTP/1.1\r\nX: " + b"x" * 2_000_000,
        b"GET /fits HTTP/1.1\r\n" + b"X: y\r\n" * 1000 + b"\r\n",
        b"GET /fits HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000,
        b"CONNECT localhost:80 HTTP/1.1\r\n\r\n",
    ],
    ids=["long trailer", "many trailers", "long header", "many headers", "pipelined", "connect"],
)
def test_what_is_not_a_body_is_cut_off(server, sent):
    with server.connect() as connection:
        with suppress(ConnectionError):
            connection.sendall(sent)
        connection.settimeout(10)
        assert rest_of(connection)[:12] in (b"HTTP/1.1 400", b"")
    assert server.http.get("/health/live", headers={"X-Long": "x" * 60_000}).status_code == 200


@pytest.mark.parametrize("at_once", [True, False])
def test_an_offer_to_upgrade_is_declined_and_the_body_is_read(server, at_once):
    offer = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAMAAABk")
    request = head("/fit", len(BODY), *offer) + BODY
    cut = len(request) if at_once else -len(BODY)
    with server.connect(request[:cut]) as connection:
        time.sleep(0.05)
        connection.sendall(request[cut:] + head("/predict", 2, "Connection: close") + b"{}")
        first, second = rest_of(connection).split(b"HTTP/1.1 ")[1:]
    assert (first[:2], second[:3]) == (b"20", b"422")


@pytest.mark.parametrize(
    ("accept", "kind"),
    [
        ("*/*", "application/json"),
        ("text/*", "text/csv"),
        ("text/csv, */*", "text/csv"),
        ("text/csv;q=0.5, */*", "application/json"),
        ("text/csv; charset=utf-8; q=0.5, application/*;q=0.4", "text/csv"),
        ("application/json;q=0, */*", "text/csv"),
        ("text/*, text/csv;q=0", "application/json"),
        ("text/csv, application/json", "application/json"),
    ],
)
def test_accept_is_read_with_its_wildcards(tight, accept, kind):
    reply = tight.http.post(
        "/predict", json={"fit": "large", "players": league(1)}, headers={"Accept": accept}
    )
    assert reply.headers["Content-Type"].startswith(kind)


def test_a_compressed_body_and_a_wrong_method_are_told_what_would_do(server):
    reply = server.http.post("/fit", content=gzip.compress(BODY), headers=JSON | {"Content-Encoding": "gzip"})
    assert (reply.status_code, "uncompressed" in reply.text) == (415, True)
    allowed = [server.http.put(path).headers["Allow"] for path in ("/fits/x", "/backtests/x", "/predict")]
    assert allowed == ["GET, DELETE", "GET, DELETE", "POST"]
