"""Input past a limit is refused by a server whose memory is capped. Benchmarks give the times."""

import re

import psutil
import pytest

import truetalent
from benchmarks.rig.leagues import league, league_columns
from benchmarks.rig.limits import JSON, LINE, PAST_A_LIMIT, cap_memory
from benchmarks.rig.processes import Server
from truetalent import limits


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


def test_a_report_of_too_many_players_is_refused_with_what_would_do(capped):
    fit = capped.fit(league_columns(limits.MAX_REPORT_PLAYERS + 1), method="naive")["id"]
    reply = capped.http.get(f"/reports/fits/{fit}")
    assert (reply.status_code, "at most 20,000 players" in reply.text) == (413, True)
    with truetalent.Client(capped.url) as client:
        assert b"sim9" in client.board(fit, limit=10).to_report()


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
