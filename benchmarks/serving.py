"""/predict beside BentoML and MLServer, which serve the same fitted rule, and beside an empty app."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from itertools import product
from pathlib import Path

import httpx
import numpy as np
from platformdirs import user_cache_path

from benchmarks import league
from benchmarks.rig.data import ROOT
from benchmarks.rig.processes import Process, Server, eventually, free_port
from benchmarks.tables import Ratio
from benchmarks.timing import Post, medians_in_turn

PEERS = {"bentoml": "bentoml==1.4.40", "mlserver": "mlserver==1.7.1"}
EMPTY = "an empty app"
_BARE = ("--no-access-log", "--no-server-header", "--no-proxy-headers", "--lifespan", "off")


def installed(peer):
    """The peer's command, in an environment of its own that is made on first use."""
    folder = user_cache_path("truetalent-benchmarks") / peer
    if not (folder / "bin" / peer).exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        packages = [PEERS[peer], "numpy", "scipy", "orjson", "uvloop", "httptools"]
        subprocess.run(
            [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", folder, *packages], check=True
        )
    return folder / "bin" / peer


def start_peers(stack, folder, stored_fit):
    """Start all three, and return the address at which each predicts."""
    (folder / "fit.json").write_text(json.dumps(stored_fit))
    bento_port, port, empty_port = free_port(), free_port(), free_port()
    settings = {"host": "127.0.0.1", "http_port": port, "grpc_port": free_port(), "metrics_endpoint": None}
    (folder / "settings.json").write_text(
        json.dumps(settings | {"parallel_workers": 0, "debug": False, "gzip_enabled": False})
    )
    (folder / "model-settings.json").write_text('{"name": "rule", "implementation": "runtime.Predictor"}')
    peers = ROOT / "benchmarks" / "peers"
    env = os.environ | {
        "BENCHMARK_FIT": str(folder / "fit.json"),
        "PYTHONPATH": f"{ROOT / 'service'}{os.pathsep}{peers}",
        "BENTOML_DO_NOT_TRACK": "true",
        "BENTOML_HOME": str(folder / "bentoml"),
        "OPENBLAS_NUM_THREADS": "1",
    }
    bento = [
        installed("bentoml"),
        "serve",
        "bento:Predictor",
        "--host",
        "127.0.0.1",
        "--port",
        str(bento_port),
    ]
    bento_url, mlserver_url = f"http://127.0.0.1:{bento_port}", f"http://127.0.0.1:{port}/v2/models/rule"
    empty = [sys.executable, "-m", "uvicorn", "empty:app", "--port", str(empty_port), *_BARE]
    empty_url = f"http://127.0.0.1:{empty_port}/"
    for command, directory, ready in (
        (empty, peers, empty_url),
        (bento, peers, f"{bento_url}/readyz"),
        ([installed("mlserver"), "start", folder], folder, f"{mlserver_url}/ready"),
    ):
        wait_until_ready(stack.enter_context(Process(command, env, directory)), ready)
    return f"{bento_url}/predict", f"{mlserver_url}/infer", empty_url


def wait_until_ready(peer, url):
    def answers():
        assert peer.process.poll() is None, peer.output
        with suppress(httpx.TransportError):
            return httpx.get(url, trust_env=False).is_success

    eventually(answers, 120)


def predicted(reply):
    """Field to column, from any of the three servers' replies."""
    body = json.loads(reply)
    if "outputs" in body:
        return {output["name"]: output["data"] for output in body["outputs"]}
    found = body["predictions"]
    return found if isinstance(found, dict) else {name: [each[name] for each in found] for name in found[0]}


def requests(players):
    """Each work's target against each peer, and what is sent to us."""
    newer, by_id = league.a_week_later(players)[:600], [{"id": player["id"]} for player in players[:600]]
    return {
        "1 player by id": ({EMPTY: 1.7, "MLServer": 1}, {"players": by_id[7:8]}),
        "1 player, new counts": ({EMPTY: 3.5, "MLServer": 1}, {"players": newer[7:8]}),
        "600 by id, as columns": ({"MLServer": None}, {"players": league.columns_of(by_id)}),
        "600, new counts, as columns": ({"MLServer": 1.5}, {"players": league.columns_of(newer)}),
        "600 records, three stats": ({"BentoML": 4.5}, {"players": newer, "stats": league.THREE_STATS}),
    }


def as_tensors(players):
    columns = players if isinstance(players, dict) else league.columns_of(players)
    return [
        {"name": name, "shape": [len(data)], "datatype": "BYTES" if name == "id" else "INT64", "data": data}
        for name, data in columns.items()
    ]


def rows(database_urls):
    with ExitStack() as stack:
        players = league.records()
        servers = {name: stack.enter_context(Server(url)) for name, url in database_urls.items()}
        fit, *_ = (server.fit(players, name="league") for server in servers.values())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        bento, mlserver, empty = start_peers(stack, folder, fit | {"players": players})
        for work, (targets, body) in requests(players).items():
            body = {"fit": "league"} | body
            calls = {name: Post(f"{server.url}/predict", body) for name, server in servers.items()}
            if "BentoML" in targets:
                calls["BentoML"] = Post(bento, body)
            else:
                calls["MLServer"] = Post(mlserver, {"inputs": as_tensors(body["players"])})
            ours, *others = (predicted(call()) for call in calls.values())
            for other in others:
                assert other.keys() == ours.keys()
                np.testing.assert_allclose(other["predicted_average"], ours["predicted_average"], rtol=1e-9)
            if EMPTY in targets:
                calls[EMPTY] = Post(empty, body)
            times = medians_in_turn(calls, repeats=10 if "BentoML" in targets else 30)
            for (peer, target), name in product(targets.items(), servers):
                yield Ratio(f"{work}, {name}", times[name], peer, times[peer], target, is_floor=peer == EMPTY)
