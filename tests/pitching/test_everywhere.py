"""Pitchers get the same answers from the library, the command and both databases."""

import csv
import re

import jsonschema_rs
import pytest

import truetalent
from tests.pitching.league import FILE, cut_season, pitchers
from tests.test_cli import reply, run

ASKED = {"stats": ["era", "fip", "so"], "thresholds": {"whip": 1.2}, "role": "reliever", "explain": True}
CSV = {"Content-Type": "text/csv"}
FLAGS = ("--stats=era,fip,so", "--thresholds=whip:1.2", "--role=reliever", "--explain")


@pytest.fixture(scope="module")
def fit():
    return truetalent.fit(FILE)


@pytest.fixture
def client(each_server):
    with truetalent.Client(each_server.url) as opened:
        yield opened


def test_a_file_gets_the_same_numbers_everywhere(fit, each_server, client):
    stored = client.fit(FILE)
    assert (stored.side, stored.stats) == ("pitching", fit.stats)
    for options, flags in ({}, ()), (ASKED, FLAGS):
        here = fit.predict(**options)
        right = here.to_dict()["predictions"]
        assert each_server.predict(stored.id, **options)["predictions"] == right
        assert stored.predict(**options).to_dict()["predictions"] == right
        assert reply("predict", FILE, *flags)["predictions"] == right
        table = each_server.http.post(
            "/predict", json={"fit": stored.id, **options}, headers={"Accept": "text/csv"}
        )
        assert table.content == here.to_csv()
    first = next(csv.DictReader(table.text.splitlines()))
    assert float(first["era_predicted"]) == right[0]["stats"]["era"]["predicted"]
    compared = each_server.http.post("/compare", json={"fit": stored.id, "a": "p1", "b": {"outs": 30}}).json()
    assert compared["players"] == fit.compare("p1", {"outs": 30}).to_dict()["players"]
    assert stored.compare("p1", "p3").to_dict()["players"] == reply("compare", FILE, "p1", "p3")["players"]


def test_a_file_sent_to_a_fit_is_read_as_its_side(fit, server):
    sent = b"Name,IP,H,HR,BB,SO,ER\nSim Call-up,10.1,8,1,4,13,3\n"
    stored = server.http.post("/fit", content=FILE.read_bytes(), headers=CSV | {"Prefer": "wait=60"}).json()
    (his,) = server.http.post("/predict", params={"fit": stored["id"]}, content=sent, headers=CSV).json()[
        "predictions"
    ]
    assert his["outs"] == 31
    assert [his] == fit.predict(sent).to_dict()["predictions"]


def test_a_season_is_followed(client):
    days = {5: "2026-05-31", 6: "2026-06-30"}
    options = [{"players": pitchers(month), "side": "pitching", "as_of": day} for month, day in days.items()]
    may, june = (truetalent.fit(**each) for each in options)
    # A batter of the same id, in an earlier fit of the same name, is no part of it.
    client.fit([{"id": "p1", "hits": 3, "at_bats": 12}], name="staff", as_of="2026-04-30")
    for each in options:
        client.fit(**each, name="staff")
    asked = {"sort": "era_change", "limit": 5, "min_at_bats": 100}
    board = client.board("staff", since=days[5], **asked)
    assert board.to_dict()["predictions"] == june.board(since=may, **asked).to_dict()["predictions"]
    assert all(each.batters_faced >= 100 and each.stats["era"].change < 0 for each in board)
    there, here = client.trajectory("staff", "p1"), truetalent.trajectory([may, june], "p1")
    assert [each.prediction for each in there] == [each.prediction for each in here]
    assert [list(each.prediction.stats) for each in there] == [["era", "fip", "k_rate", "bb_rate"]] * 2


def test_a_backtest_is_the_same_on_a_server(client):
    options = {"side": "pitching", "rows": True}
    there, here = client.backtest(cut_season(), **options), truetalent.backtest(cut_season(), **options)
    assert (there.options["stat"], there.results, there.rows) == ("era", here.results, here.rows)


def test_the_table_reads_as_a_pitchers_does(fit):
    header, row = (
        re.split(r"  +", line) for line in run("predict", FILE, "--top=1").stdout.splitlines()[2:4]
    )
    shown, best = (
        dict(zip(header, row, strict=True)),
        min(fit.predict(), key=lambda his: his.stats["era"].predicted),
    )
    assert (shown["Player"], shown["IP"]) == (best.name, f"{best.outs // 3}.{best.outs % 3}")
    assert [shown["ERA"], shown["FIP"]] == [f"{best.stats[name].predicted:.2f}" for name in ("era", "fip")]
    assert [shown["K%"], shown["BB%"]] == [
        f"{best.stats[name].predicted:.1%}" for name in ("k_rate", "bb_rate")
    ]


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ({"hits": 3}, "outs"),
        ({"outs": 45.1}, "outs"),
        ({"outs": 90, "batters_faced": 20}, "outs"),
        ({"outs": 9, "batters_faced": 12, "hits": 13}, "hits"),
        ({"outs": 9, "hits": 1, "home_runs": 2}, "home_runs"),
        ({"outs": 9, "strikeouts": 40}, "strikeouts"),
        ({"outs": 9, "games": 1, "games_started": 2}, "games_started"),
        ({"outs": 9, "at_bats": 12}, "at_bats"),
    ],
)
def test_an_impossible_line_is_refused_by_row_and_field(server, line, field):
    body = {"side": "pitching", "players": [{"outs": 30, "earned_runs": 4}, line]}
    refused = server.http.post("/fit", json=body)
    assert refused.status_code == 422
    assert (2, field) in [(error["row"], error["field"]) for error in refused.json()["errors"]]


def test_openapi_describes_what_is_sent_and_answered(server):
    described = server.http.get("/openapi.json").json()

    def check(value, schema):
        jsonschema_rs.validate(schema | {"components": described["components"]}, value)

    def answered(route, body, status):
        post = described["paths"][route]["post"]
        check(body, post["requestBody"]["content"]["application/json"]["schema"])
        found = server.http.post(route, json=body, headers={"Prefer": "wait=60"})
        assert found.status_code == status
        check(found.json(), post["responses"][str(status)]["content"]["application/json"]["schema"])
        return found.json()

    fit = answered("/fit", {"side": "pitching", "players": pitchers()[:30]}, 201)["id"]
    answered("/predict", {"fit": fit, "players": [{"id": "p1"}, {"batters_faced": 40}], **ASKED}, 200)
    answered("/compare", {"fit": fit, "a": "p1", "b": {"outs": 30}}, 200)
    answered("/backtest", {"side": "pitching", "players": cut_season()[:30], "rows": True}, 201)
