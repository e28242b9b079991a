"""Keys, the host check, foreign pages, and what stays out of logs."""

import re

import httpx
import pytest

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import PASSWORD, Server, eventually, free_port, run_command
from truetalent.api.access import check_keys_kept
from truetalent.settings import Settings
from truetalent.store.database import open_database

KEYS = ("first-secret-key", "second-secret-key")
PUBLIC = {"/health/live", "/health/ready"}
PLAYERS = [player | {"name": "Secret Prospect"} for player in league(40)]


@pytest.fixture(scope="module")
def guarded(postgres):
    with Server(postgres.new_database(), api_keys=",".join(KEYS)) as server:
        yield server


@pytest.mark.parametrize("authorization", [None, "Bearer", "Bearer wrong", f"Basic {KEYS[0]}", "Bearer é"])
def test_no_route_in_the_schema_gives_data_without_a_key(guarded, authorization):
    fit = guarded.fit(PLAYERS)["id"]
    headers = {"Authorization": authorization.encode()} if authorization else {}
    with httpx.Client(base_url=guarded.url, headers=headers, trust_env=False) as stranger:
        paths = stranger.get("/openapi.json").json()["paths"]
        assert {"/predict", "/metrics", "/fits/{id}"} < paths.keys()
        for path, operations in paths.items():
            for method in operations:
                reply = stranger.request(method, re.sub(r"\{\w+\}", fit, path), json={"fit": fit})
                assert reply.status_code == (200 if path in PUBLIC else 401), (method, path)
                assert fit not in reply.text
        for path in ("/static/%2e%2e/fits", "/docs/%2e%2e/fits"):
            assert stranger.get(path).status_code == 404
    assert guarded.http.get(f"/fits/{fit}").status_code == 200


def test_every_key_works_under_any_host_name(guarded):
    for key in KEYS:
        headers = {"Authorization": f"bearer {key}", "Host": "stats.club.example"}
        assert guarded.http.get("/fits", headers=headers).status_code == 200


def test_logs_carry_ids_and_no_secrets(guarded):
    fit = guarded.fit(PLAYERS, name="secret-targets")["id"]
    guarded.http.get("/fits/secret-targets")
    guarded.http.post("/fit", json={"players": [{"name": "Secret Prospect", "hits": 2, "at_bats": 1}]})
    reply = guarded.http.post("/predict", json={"fit": fit}, headers={"X-Request-ID": "trace-7"})
    assert reply.headers["X-Request-ID"] == "trace-7"
    (entry,) = eventually(
        lambda: [each for each in guarded.logged("request") if each["request_id"] == "trace-7"]
    )
    assert (entry["job_id"], entry["route"], entry["status"]) == (fit, "/predict", 200)
    assert all(line.startswith("{") for line in guarded.output.splitlines())
    assert "secret" not in (guarded.output + guarded.http.get("/metrics").text).lower()


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("[::1]:8000", 200), ("rival.example", 400), ("127.0.0.1.rival.example", 400)],
)
def test_without_keys_only_loopback_names_are_answered(server, host, status):
    assert server.http.get("/fits", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "kind", ["", "text/plain", "application/x-www-form-urlencoded", "multipart/form-data"]
)
def test_a_foreign_page_can_post_nothing(server, kind):
    headers = {"Origin": "https://rival.example"} | ({"Content-Type": kind} if kind else {})
    for route in ("/fit", "/backtest", "/predict", "/compare"):
        reply = server.http.post(route, content=b"{}", headers=headers)
        assert reply.status_code == (403 if "multipart" in kind and route != "/compare" else 415)


def test_no_preflight_is_granted(server):
    headers = {"Origin": "https://rival.example", "Access-Control-Request-Method": "POST"}
    reply = server.http.options("/fit", headers=headers)
    assert reply.status_code == 405
    assert not any(name.startswith("access-control") for name in reply.headers)


def test_a_service_that_has_had_keys_starts_without_them_only_when_told_to(guarded):
    refused = run_command(guarded.database_url, "serve", "--allow-anonymous", "--port", str(free_port()))
    assert (refused.returncode, "TRUETALENT_FORGET_KEYS" in refused.stderr) == (1, True)
    engine = open_database(guarded.database_url)
    for forget in (True, False):
        check_keys_kept(engine, Settings(api_keys=[], forget_keys=forget))
    engine.dispose()


def test_without_keys_serve_refuses_to_listen_beyond_loopback(sqlite_url):
    result = run_command(sqlite_url, "serve", "--host", "0.0.0.0")
    assert result.returncode != 0
    assert "--allow-anonymous" in result.stderr


@pytest.mark.parametrize(
    "form", ["postgresql://u:{}@127.0.0.1:{}/x", "postgresql://u:x@{}@127.0.0.1:{}/x", "{} {}"]
)
def test_a_database_that_cannot_be_used_is_reported_without_its_password(form):
    result = run_command(form.format(PASSWORD, free_port()), "migrate")
    assert result.returncode != 0
    assert "TRUETALENT_DATABASE_URL" in result.stderr
    assert PASSWORD not in result.stderr
    assert "Traceback" not in result.stderr
