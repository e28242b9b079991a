"""Requests that are past each limit, and a cap on a server's memory."""

import json
import resource

import psutil

from benchmarks.rig.leagues import league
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
