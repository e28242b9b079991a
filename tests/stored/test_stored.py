"""What an earlier release stored opens whole, and predicts the same."""

import json
import shutil
from pathlib import Path

import pytest

import truetalent
from benchmarks.rig.processes import Server
from tests.stored.record import replies


def check_holds(now, then, place="reply"):
    """A later release may add fields; what was there stays, to rounding."""
    if isinstance(then, dict):
        for key, value in then.items():
            check_holds(now[key], value, f"{place}.{key}")
    elif isinstance(then, list):
        for number, pair in enumerate(zip(now, then, strict=True)):
            check_holds(*pair, f"{place}.{number}")
    else:
        assert now == (pytest.approx(then, abs=1e-10) if isinstance(then, float) else then), place


@pytest.mark.parametrize(
    "version", [int(folder.name[-1]) for folder in Path(__file__).parent.glob("format_*")]
)
def test_a_database_of_each_format_opens_and_predicts_the_same(version, tmp_path):
    folder = Path(__file__).with_name(f"format_{version}")
    recorded = json.loads((folder / "replies.json").read_text())
    shutil.copy(folder / "simulated.sqlite", tmp_path)
    with Server(f"sqlite:///{tmp_path}/simulated.sqlite") as server:
        for name, then in recorded["fits"].items():
            check_holds(replies(server, name, recorded["asked"]), then, name)
        check_holds(server.http.get("/backtests/scores").json(), recorded["backtest"])
        with truetalent.Client(server.url) as client:
            backtest = client.get_backtest("scores")
            assert list(backtest.plots()) == ["ranking", "galton", "coverage"]
            for shown in backtest.to_report(), backtest.to_csv(), str(backtest).encode():
                assert b"james_stein" in shown
        queued = server.wait_for(recorded["queued"], "succeeded", "failed")
        assert (queued["status"], queued["model"]["league"]) == ("succeeded", "auto")
        # The old rule could not read the groups of today's model, which fitted it.
        assert server.predict(queued["id"])["predictions"]
