"""Input past a limit is refused by a server whose memory is capped. Benchmarks give the times."""

import json
import re
import resource

import psutil
import pytest

from tests.leagues import league, league_columns
from tests.processes import Server
from truetalent import limits

HEADROOM = 500 * 2**20
LINE = {"hits": 1, "at_bats": 4}
JSON = {"Content-Type": "application/json"}


def _repeated(start, item, count, end):
    return start + b",".join([item] * count) + end


def _one_player(**fields):
    return json.dumps({"players": [LINE | fields]})


def _chunks():
    return (b" " * 2**20 for _ in range(65))


# The route, a function that makes the body, the status, and words of the reply.
PAST_A_LIMIT = {
    "body": ("/fit", lambda: b" " * (limits.MAX_BODY_BYTES + 1), 413, "bytes"),
    "chunked body": ("/fit", _chunks, 413, "bytes"),
    "one player too many": ("/fit", lambda: json.dumps({"players": [LINE] * 250_001}), 413, "250,000"),
    "records": (
        "/fit",
        lambda: _repeated(b'{"players":[', b'{"hits":1,"at_bats":4}', 2_400_000, b"]}"),
        413,
        "250,000",
    ),
    "columns": ("/fit", lambda: _repeated(b'{"players":{"hits":[', b"1", 9_000_000, b"]}}"), 413, "250,000"),
    "values": ("/fit", lambda: _repeated(b'{"players":[', b"1", 30_000_000, b"]}"), 413, "values"),
    "arrays": ("/fit", lambda: _repeated(b'{"players":[', b"[]", 9_000_000, b"]}"), 413, "arrays"),
    "history": ("/fit", lambda: _one_player(history=[LINE | {"seasons_ago": 1}] * 100_000), 422, "last 30"),
    "features": (
        "/fit",
        lambda: _one_player(features={f"f{n}": 1 for n in range(100_000)}),
        422,
        "at most 20",
    ),
    "text": ("/fit", lambda: _one_player(name="x" * 50_000_000), 422, "200 characters"),
    "options": ("/fit", lambda: json.dumps({f"o{n}": 1 for n in range(500_000)}), 422, "options"),
    "models": ("/backtest", lambda: json.dumps({"models": [{}] * 500_000}), 422, "at most 50"),
    "nesting": ("/fit", lambda: b"[" * 2_000_000, 422, "nest"),
}


def cap_memory(server):
    """Allow the API process HEADROOM more than it has now, once its threads have started."""
    for seed in range(3):
        server.predict(server.fit(league(6000, seed))["id"])
    api = psutil.Process(server.process.pid)
    api.rlimit(resource.RLIMIT_DATA, (api.memory_info().data + HEADROOM,) * 2)


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('database')}/truetalent.db") as server:
        cap_memory(server)
        yield server


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(capped, limit):
    route, body, status, words = PAST_A_LIMIT[limit]
    reply = capped.http.post(route, content=body(), headers=JSON)
    assert (reply.status_code, words in reply.text) == (status, True), reply.text
    assert len(reply.content) < 2000
    assert capped.http.get("/health/ready").status_code == 200


def test_a_file_of_too_many_unnamed_players_is_refused_and_empty_rows_are_no_players(capped):
    def post(rows):
        return capped.http.post("/fit", content=b"H,AB\n" + rows, headers={"Content-Type": "text/csv"})

    refused = post(b"1,4\n" * 1_400_000)
    assert (refused.status_code, "250,000 players" in refused.text) == (413, True)
    assert post(b"1,4\n" * 20 + b",\n" * 300_000).json()["submitted"] == 20


def test_memory_stays_flat_as_fits_pass_through_the_cache(capped):
    players = league_columns(1500)
    fits = [capped.submit("/fit", players=players).rpartition("/")[2] for _ in range(140)]
    capped.wait_for(f"/fits/{fits[-1]}", "succeeded", seconds=300)
    resident = []
    for batch in (fits[:70], fits[70:]):
        for fit in batch:
            for number in range(5):
                capped.predict(fit, players=[LINE | {"id": f"sim{number}"}])
        resident.append(psutil.Process(capped.process.pid).memory_info().rss)
    # Keeping the last 70 fits would take over 20 MB.
    assert resident[1] - resident[0] < 5 * 2**20


def test_limits_and_a_sub_path_can_be_set(sqlite_url):
    settings = {"max_players": 20, "max_body_bytes": 5000, "root_path": "/stats/talent/"}
    with Server(sqlite_url, workers=0, **settings) as server:
        assert server.submit("/fit", players=league(20)).startswith("/stats/talent/fits/")
        assert "limit is 20" in server.http.post("/fit", json={"players": league(21)}).text
        assert "5,000 bytes" in server.http.post("/fit", json={"players": league(200)}).text
        rows = "hits,at_bats\n" + "1,4\n" * 21
        assert server.http.post("/fit", content=rows, headers={"Content-Type": "text/csv"}).status_code == 413
        assert server.http.get("/openapi.json").json()["servers"] == [{"url": "/stats/talent"}]
        for link in (
            "/stats/talent/static/page.js",
            *re.findall(r'(?:src|href)="(.*?)"', server.http.get("/docs").text),
        ):
            assert link.startswith("/stats/talent/")
            assert server.http.get(link.removeprefix("/stats/talent")).status_code == 200
