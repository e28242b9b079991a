"""Marcel, backtests and comparisons give one answer by library, client and command."""

import json

import pytest
from typer.testing import CliRunner

import truetalent
from benchmarks.rig.whole_lines import whole_lines
from truetalent.cli import app

WHO = ["sim1", "Sim Hitter 2", "sim3"]


@pytest.fixture
def client(each_server):
    with truetalent.Client(each_server.url) as connected:
        yield connected


def command(tmp_path, name, players, *flags):
    file = tmp_path / "players.json"
    file.write_text(json.dumps({"players": players}))
    done = CliRunner().invoke(app, [name, str(file), *flags])
    assert done.exit_code == 0, done.output
    return done.stdout


@pytest.mark.parametrize("so_far", [300, 0], ids=["in season", "opening day"])
def test_a_backtest(client, each_server, tmp_path, so_far):
    players = [each | {"baselines": {"<i>flat": 0.32}} for each in whole_lines(40, so_far=so_far, later=200)]
    here, there = (home.backtest(players, stat="woba", rows=True) for home in (truetalent, client))
    for field in "summary", "results", "rows", "options":
        assert here[field] == there[field]
    table = each_server.http.get(f"/backtests/{there.id}", headers={"Accept": "text/csv"})
    assert table.content == here.to_csv()
    assert list(here.plots()) == list(there.plots())
    assert b"typical miss of" in there.to_report()
    assert command(tmp_path, "backtest", players, "--stat", "woba", "--rows").splitlines()[0] == here.summary


def test_a_comparison(client, tmp_path):
    players = whole_lines(40)
    here, there = (
        home.fit(players, method="marcel").compare(*WHO, stat="woba") for home in (truetalent, client)
    )
    assert here["players"] == there["players"]
    flags = [*WHO, "--method", "marcel", "--stat", "woba"]
    assert (
        json.loads(command(tmp_path, "compare", players, *flags, "--format", "json"))["players"]
        == here["players"]
    )
    assert command(tmp_path, "compare", players, *flags) == here.display().text() + "\n"
