import json
import pickle
import subprocess

import httpx
import numpy as np
import pandas as pd
import pytest

import truetalent
from benchmarks.rig.leagues import league, league_columns
from benchmarks.rig.processes import TRUETALENT, free_port
from benchmarks.rig.whole_lines import whole_lines
from tests.data import ROOT, data_file
from tests.intake.exports import EXPORTS, totals
from truetalent import Client

LEAGUE = ROOT / "examples" / "simulated_league.csv"
TYPES = {
    ".xls": "application/vnd.ms-excel",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@pytest.fixture
def client(server):
    with Client(server.url) as connected:
        yield connected


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("truetalent.client.sleep", taken.append)
    return taken


def post_file(server, route, path, **query):
    headers = {"Content-Type": TYPES.get(path.suffix, "text/csv"), "Prefer": "wait=100"}
    return server.http.post(
        route, content=path.read_bytes(), params=query, headers=headers
    ).raise_for_status()


def command(*arguments):
    return subprocess.run([*TRUETALENT, *arguments], capture_output=True, check=True).stdout


def test_library_command_client_and_http_agree(server, client):
    fit = truetalent.fit(LEAGUE, through_month=5)
    local = fit.predict(threshold=0.3, explain=True)
    flags = ("predict", LEAGUE, "--through-month=5", "--threshold=0.3", "--explain")
    stored = post_file(server, "/fit", LEAGUE, through_month=5).json()
    asked = {"fit": stored["id"], "threshold": 0.3, "explain": True}
    served = client.predict(client.fit(LEAGUE, through_month=5), threshold=0.3, explain=True)

    assert len(local) == 600
    assert json.loads(command(*flags, "--format=json"))["predictions"] == local["predictions"]
    assert server.http.post("/predict", json=asked).json()["predictions"] == local["predictions"]
    assert served.predictions == local.predictions
    assert (served.notes, served.warnings) == (local.notes, local.warnings)
    as_csv = server.http.post("/predict", json=asked, headers={"Accept": "text/csv"}).content
    assert as_csv == command(*flags, "--format=csv") == local.to_csv()
    assert client.compare(stored["id"], "s1", "s2").chance_a_better == fit.compare("s1", "s2").chance_a_better

    scores = truetalent.backtest(LEAGUE, models=["eb_ml", "naive"])
    assert client.backtest(LEAGUE, models=["eb_ml", "naive"]).results == scores.results
    assert post_file(server, "/backtest", LEAGUE, models="eb_ml,naive").json()["results"] == scores["results"]
    assert command("backtest", LEAGUE, "--models=eb_ml,naive", "--format=csv") == scores.to_csv()


def test_the_clients_results_are_the_librarys(client):
    players = whole_lines(40)
    players[0] |= {"team": "SIM", "future_at_bats": 90, "pitcher": False, "features": {"speed": 1}}
    local, served = (maker.fit(players, method="marcel") for maker in (truetalent, client))
    asked = {"stats": ["ops", "k_rate"], "thresholds": {"woba": 0.34}, "explain": True}
    here, there = local.predict(**asked), served.predict(**asked)
    assert (type(served), type(there)) == (type(local), type(here))
    assert (there.predictions, there.warnings) == (here.predictions, here.warnings)
    assert (there.to_csv(), repr(there)) == (here.to_csv(), repr(here))
    assert there.to_pandas().equals(here.to_pandas())
    assert there.plots().keys() == here.plots().keys() == served.plots().keys()
    assert b"A title" in there.to_report("A title")
    assert pickle.loads(pickle.dumps(there)) == there
    sent = {"id": ["sim1"]}
    assert served.predict(sent, **asked).predictions == local.predict(sent, **asked).predictions


def test_a_pickled_result_holds_no_key():
    answer = httpx.MockTransport(lambda _: job("succeeded"))
    assert b"secret" not in pickle.dumps(
        Client("http://me:secret@127.0.0.1", "secret", transport=answer).fit([])
    )


@pytest.mark.parametrize("name", EXPORTS)
def test_the_real_exports_over_http(server, name):
    options, expected = EXPORTS[name]
    fit = post_file(server, "/fit", data_file(f"exports/{name}"), **options).json()
    assert totals(server.http.post("/predict", json={"fit": fit["id"]}).json()["predictions"]) == expected


def test_frames_arrays_and_feature_columns_travel(client):
    columns = league_columns(60, features=True)
    frame = pd.DataFrame(columns)
    flat = frame.drop(columns="features").assign(
        projection=[each["projection"] for each in columns["features"]]
    )
    arrays = {name: np.array(column) for name, column in columns.items()}
    model = {"method": "eb_ml", "covariates": ["projection"]}
    local = truetalent.fit(columns, **model)
    for players in (frame, flat, arrays):
        fit = client.fit(players, **model)
        assert client.predict(fit).predictions == local.predict().predictions
    call_ups = flat.assign(id=flat["id"] + "x")
    assert client.predict(fit, call_ups).predictions == local.predict(call_ups).predictions


def test_a_fits_life(client):
    name = "client/week 1?"
    older, newer = (client.fit(league(40, seed), name=name) for seed in (1, 2))
    assert client.get_fit(name) == newer
    assert [fit.id for fit in client.fits(name, page_size=1)] == [newer.id, older.id]
    client.delete_fit(newer)
    assert client.get_fit(name).id == older.id
    with pytest.raises(truetalent.NotFoundError):
        client.delete_fit(newer)


def test_a_backtests_life_and_the_rest(client):
    backtest = client.backtest(league(later=True), method="naive", name="client")
    assert client.get_backtest("client") == backtest
    assert backtest.to_pandas()["method"].tolist() == ["naive"]
    assert backtest.plots()
    assert b"A title" in backtest.to_report("A title")
    client.delete_backtest(backtest)
    assert list(client.backtests("client")) == []
    assert sum(method.default for method in client.methods()) == 1
    assert client.ready().workers == 1


def test_the_servers_row_errors_are_the_librarys(client):
    players = [*league(20), {"hits": 9, "at_bats": 3}]
    with pytest.raises(truetalent.InvalidInputError) as served:
        client.fit(players)
    with pytest.raises(truetalent.InvalidInputError) as local:
        truetalent.fit(players)
    assert served.value.errors == local.value.errors
    assert (served.value.errors[0].row, served.value.errors[0].field) == (21, "hits")


@pytest.mark.parametrize("count", [float("inf"), -np.inf, np.float32("inf")])
def test_an_infinite_count_is_refused_and_not_taken_for_none(client, count):
    with pytest.raises(truetalent.InvalidInputError, match="row 21, home_runs"):
        client.fit([*league(20), {"hits": 1, "at_bats": 3, "home_runs": count, "age": np.nan}])


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_is_used_for_other_machines_only(server, monkeypatch, scheme):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"{scheme}://127.0.0.1:{free_port()}")
    with Client(server.url, retries=0) as direct:
        assert direct.methods()
    with (
        Client("http://stats.invalid", retries=0) as far,
        pytest.raises(truetalent.UnavailableError, match="refused"),
    ):
        far.methods()


class Unreliable(httpx.HTTPTransport):
    """Loses the first answer, after the server has acted."""

    lost = False

    def handle_request(self, request):
        response = super().handle_request(request)
        if self.lost:
            return response
        self.lost = True
        response.close()
        raise httpx.ReadError("lost")


def test_a_lost_answer_is_retried_and_makes_one_fit(server, client, pauses):
    with Client(server.url, transport=Unreliable()) as unlucky:
        fit = unlucky.fit(league(40), name="lost once")
    assert pauses
    assert [each.id for each in client.fits("lost once")] == [fit.id]
    with Client(server.url, transport=Unreliable()) as unlucky:
        unlucky.delete_fit(fit)
    assert list(client.fits("lost once")) == []


def scripted(*responses):
    answers = iter(responses)
    return Client(retries=2, transport=httpx.MockTransport(lambda _: next(answers)))


def job(status, error=None):
    times = {"created_at": "2026-07-01T00:00:00Z", "finished_at": None}
    fit = {"id": "x", "name": None, "status": status, "attempts": 1, "submitted": 1, "error": error}
    return httpx.Response(200, json=fit | times | {"model": {}, "notes": [], "groups": []})


def test_it_waits_for_a_slow_fit(pauses):
    assert scripted(job("queued"), job("running"), job("succeeded")).fit([]).status == "succeeded"
    assert len(pauses) == 2
    assert scripted(job("queued")).fit([], wait=0).status == "queued"
    with pytest.raises(truetalent.NotReadyError, match="still queued"):
        scripted(job("queued")).fit([], wait=1e-9)
    with pytest.raises(truetalent.NotReadyError, match="out of memory"):
        scripted(job("queued"), job("failed", "out of memory")).fit([])


def test_a_busy_server_is_given_the_time_that_it_asks_for(pauses):
    busy = httpx.Response(429, headers={"Retry-After": "7"})
    assert scripted(busy, httpx.Response(502), job("succeeded")).fit([]).id == "x"
    assert pauses == [7, 0.4]
    with pytest.raises(truetalent.QueueFullError):
        scripted(busy, busy, busy).fit([])


def test_other_failures_are_our_errors_too():
    with pytest.raises(truetalent.UnauthorizedError):
        scripted(httpx.Response(401)).methods()
    with pytest.raises(truetalent.UnavailableError, match="not a truetalent server"):
        scripted(httpx.Response(200, text="<html>")).methods()
    with pytest.raises(truetalent.InvalidInputError, match="JSON"):
        scripted().fit([{"name": "\ud800"}])
    with (
        Client(f"http://127.0.0.1:{free_port()}", retries=0) as nobody,
        pytest.raises(truetalent.UnavailableError),
    ):
        nobody.ready()


@pytest.mark.parametrize("count", [3, 600])
def test_a_reply_in_columns_has_no_text_that_release_2_would_take_for_numbers(server, client, count):
    players = {
        "hits": [20 + at % 9 for at in range(count)],
        "at_bats": [100] * count,
        "bats": ["L", "R", None] * (count // 3),
        "level": [None, None, "AAA"] * (count // 3),
        "team": ["COL"] * count,
    }
    stored, local = client.fit(players), truetalent.fit(players).predict(shape="columns")
    reply = server.http.post("/predict", json={"fit": stored.id, "shape": "columns"}).json()

    texts = {name for name, column in reply["predictions"].items() if any(type(x) is str for x in column)}
    assert texts == {"id", "team"}
    assert reply["labels"] == local["labels"] == {"level": players["level"], "bats": players["bats"]}
    assert reply["predictions"] == local["predictions"]
    for served in client.predict(stored), client.board(stored):
        assert served.to_csv() == local.to_csv()
        assert served.predictions[0].bats == "L"
        assert "labels" not in served.to_dict()
