"""Refusals name the row and the field, store nothing, and are the same on both databases."""

import json
from uuid import uuid4

import pytest

from benchmarks.rig.leagues import league

PLAYERS = league(30)
JSON = {"Content-Type": "application/json"}


def with_third(**fields):
    return {"players": [*PLAYERS[:2], PLAYERS[2] | {"hits": 5, "at_bats": 20} | fields, *PLAYERS[3:]]}


def refusal(server, route, body):
    newest = server.http.get("/fits?limit=1").json()["fits"]
    # The standard library writes NaN and lone surrogates, as careless clients do.
    reply = server.http.post(
        route, content=body if isinstance(body, bytes) else json.dumps(body), headers=JSON
    )
    assert (reply.status_code, reply.headers["Content-Type"]) == (422, "application/problem+json"), reply.text
    assert server.http.get("/fits?limit=1").json()["fits"] == newest
    return reply.json()["errors"][0]


@pytest.mark.parametrize(
    ("body", "row", "field", "words"),
    [
        (with_third(hits=21), 3, "hits", "more than his 20 at-bats"),
        (with_third(hits=-1), 3, "hits", "whole number"),
        (with_third(hits=1.5), 3, "hits", "whole number"),
        (with_third(hits=5.0000001), 3, "hits", "is 5.0000001"),
        ({"hits": 1, "at_bats": 4}, None, "hits", "under `players`"),
        (with_third(hits=True), 3, "hits", "whole number"),
        (with_third(at_bats=float("nan")), 3, "at_bats", "NaN"),
        (with_third(at_bats=float("inf")), 3, "at_bats", "whole number"),
        (with_third(at_bats=10**400), 3, "at_bats", "whole number"),
        (with_third(id="sim0"), 3, "id", "row 1"),
        (with_third(at_bat=4), 3, "at_bat", "did you mean 'at_bats'"),
        (with_third(name="a\0b"), 3, "name", "NUL"),
        (with_third(name="a\ud800b"), 3, "name", "surrogate"),
        (with_third(features={"a\0": 1}), 3, "features", "can't be a name here"),
        (with_third(later_hits=1), None, "later_hits", "backtests only"),
        ({"players": {"hits": [1, 2], "at_bats": [4, 5, 6], "id": [1, 2, 3]}}, 3, "hits", "has 2 values"),
        ({"players": PLAYERS[:1], "method": "james_stein"}, None, "players", "at least"),
        ({"players": []}, None, "players", "at"),
        ({}, None, "players", "required"),
        ({"players": PLAYERS, "methd": "gmleb"}, None, "methd", "did you mean 'method'"),
        ({"players": PLAYERS, "method": "gmlbe"}, None, "method", "did you mean 'gmleb'"),
        ({"players": PLAYERS, "method": "eb_ml", "solver": "exact"}, None, "solver", "can't honour"),
        ({"players": PLAYERS, "name": str(uuid4())}, None, "name", "shaped like an id"),
        ({"players": PLAYERS, "name": "a\0"}, None, "name", "NUL"),
        ({"players": PLAYERS, "name": "a\udc00"}, None, "name", "unicode"),
        ({"players": PLAYERS, "a\udc00": 1}, None, None, "unicode"),
        (with_third(**{"a\udc00": 1}), 3, "a\udc00", "unknown field"),
        (b'{"players": [', None, None, "not valid JSON"),
        (b"\xff\xfe{}", None, None, "UTF-8"),
        (b"[]", None, None, "must be an object"),
        (b'{"players":' + b"[" * 5000 + b"]" * 5000 + b"}", None, None, "nest"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_fit_is_refused(each_server, body, row, field, words):
    error = refusal(each_server, "/fit", body)
    assert (error["row"], error["field"]) == (row, field)
    assert words in error["message"]


@pytest.mark.parametrize(
    ("route", "options", "field"),
    [
        ("/predict", {"level": 1}, "level"),
        ("/predict", {"threshold": float("nan")}, "threshold"),
        ("/predict", {"future_at_bats": True}, "future_at_bats"),
        ("/predict", {"fit": "a\0"}, "fit"),
        ("/predict?level=0.5", {}, "level"),
        ("/compare", {"a": "sim0", "b": "nobody"}, "b"),
        ("/compare", {"a": "sim0", "b": "sim0"}, "b"),
        ("/compare", {"a": {"hits": 3, "at_bats": 2}, "b": "sim0"}, "a.hits"),
        ("/compare", {"a": "sim0"}, "b"),
    ],
)
def test_a_bad_question_is_refused(server, route, options, field):
    assert refusal(server, route, {"fit": server.fit(PLAYERS)["id"]} | options)["field"] == field


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/fits/a%00", 404),
        ("/fits/%ed%a0%80", 404),
        ("/fits?name=%00", 422),
        ("/fits?cursor=x", 422),
        ("/fits?nmae=x", 422),
        ("/no", 404),
    ],
)
def test_an_odd_address_gets_a_problem(each_server, path, status):
    reply = each_server.http.get(path)
    assert (reply.status_code, reply.json()["status"]) == (status, status)


def test_text_of_any_script_is_stored_and_returned_as_it_was(each_server):
    name = "José 大谷 ⚾ '; DROP TABLE \\u0000 %s"
    each_server.fit(with_third(name=name, id=name)["players"], name=name)
    third = each_server.predict(name)["predictions"][2]
    assert (third["id"], third["name"]) == (name, name)
