"""Keys and bounds hold for every route of the application, and for one that takes no care of them."""

import re
import sys

import httpx
import pytest

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Server, head
from benchmarks.rig.routes import heavy_requests, store_jobs
from truetalent.api.app import create_app

KEY = "a-key-of-the-club"
LIMIT = 300_000
# They hold no data.
PUBLIC = {"/", "/favicon.ico", "/openapi.json", "/docs", "/health/live", "/health/ready"}
PUBLIC |= {"/static", "/docs/assets", "/docs/oauth2-redirect"}
WITH_A_CARELESS_ROUTE = """
from fastapi import Request
from truetalent.api import fit_cache
from truetalent.api.routes.operations import router
from truetalent.cli import app

@router.post("/careless", include_in_schema=False)
async def careless(request: Request):
    fits = request.app.state.service.fits
    return len([await fits.get(fit) for fit in await request.json()])

fit_cache.MAX_PLAYERS = 1
app()
"""


def routes_of(router):
    """Each method and path, whether or not the schema shows it."""
    for route in router.routes:
        if inner := getattr(route, "original_router", None):
            yield from routes_of(inner)
        else:
            yield from ((method, route.path) for method in getattr(route, "methods", ["GET"]))


ROUTES = [*routes_of(create_app(None)), ("POST", "/careless")]


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('database')}/truetalent.db"
    command = (sys.executable, "-c", WITH_A_CARELESS_ROUTE)
    with Server(url, command=command, api_keys=KEY, max_body_bytes=LIMIT, max_players=100) as server:
        store_jobs(server, 60)
        yield server


def filled(path):
    return re.sub(r"\{.*?\}", "large", path)


def test_the_walk_finds_all_that_the_schema_has(guarded):
    paths = guarded.http.get("/openapi.json").json()["paths"]
    described = {(method.upper(), filled(path)) for path in paths for method in paths[path]}
    assert described < {(method, filled(path)) for method, path in ROUTES}


def test_every_route_needs_a_key_or_else_a_known_host(guarded, server):
    for method, path in ROUTES:
        stranger = httpx.request(method, guarded.url + filled(path), trust_env=False)
        assert stranger.status_code == 401 or path in PUBLIC, (method, path)
        foreign = server.http.request(method, filled(path), headers={"Host": "rival.test"})
        assert foreign.status_code == 400, (method, path)


def test_no_route_reads_past_the_limit_of_a_body(guarded):
    for path in (path for method, path in ROUTES if method not in ("GET", "HEAD", "DELETE")):
        with guarded.connect(head(filled(path), LIMIT + 1, f"Authorization: Bearer {KEY}")) as promising:
            assert promising.recv(12) == b"HTTP/1.1 413", path
        unannounced = iter([b" " * (LIMIT + 1)])
        reply = guarded.http.post(
            filled(path), content=unannounced, headers={"Content-Type": "application/json"}
        )
        assert reply.status_code == 413, path


def test_no_request_holds_more_than_two_of_the_largest_fits(guarded):
    fits = [guarded.fit(league(100))["id"] for _ in range(3)]
    assert guarded.http.post("/careless", json=fits[:2] * 10).json() == 20
    reply = guarded.http.post("/careless", json=fits)
    assert (reply.status_code, "200 players together" in reply.text) == (413, True)


def test_the_benchmark_of_bounds_has_working_requests_for_every_route(guarded):
    paths = guarded.http.get("/openapi.json").json()["paths"]
    names = {route["operationId"] for methods in paths.values() for route in methods.values()}
    requests = heavy_requests(60, guarded.http.get("/fits/large").json()["stats"])
    assert requests.keys() == names, "benchmarks/rig/routes.py needs each route's heaviest request"
    for name, each_kind in requests.items():
        for request in each_kind:
            reply = guarded.http.request(**request)
            assert reply.status_code in ((404,) if name.startswith("delete") else (200, 202)), reply.text
