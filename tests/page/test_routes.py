"""The routes behind the page."""

import pytest

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Server
from truetalent.api.routes.plots import BacktestPlots, FitPlots


def test_the_policy_allows_nothing_unsafe_or_foreign(server):
    policy = server.http.get("/").headers["Content-Security-Policy"]
    directives = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    assert directives["default-src"] == directives["frame-ancestors"] == directives["base-uri"] == ["'none'"]
    sources = {source for each in directives.values() for source in each if not source.startswith("'sha256-")}
    assert sources == {"'none'", "'self'"}


def test_files_are_asked_after_but_not_sent_twice(server):
    first = server.http.get("/static/plotly.min.js")
    again = server.http.get("/static/plotly.min.js", headers={"If-None-Match": first.headers["ETag"]})
    assert (first.headers["Cache-Control"], again.status_code) == ("no-cache", 304)


@pytest.mark.parametrize("path", ["", "page.html", "%2e%2e/settings.py", "datasets/iris.csv.gz", "a%00.js"])
def test_only_the_pages_files_are_served(server, path):
    assert server.http.get(f"/static/{path}").status_code == 404


def test_plots_by_name_match_their_description(each_server):
    players = league(60, later=True)
    fit = each_server.fit(league(60), name="plots/june")
    backtest = each_server.finish("/backtest", players=players, name="plots/june")
    plots = FitPlots.model_validate(each_server.http.get("/plots/fits/plots/june").json())
    scores = BacktestPlots.model_validate(each_server.http.get("/plots/backtests/plots/june").json())
    assert (plots.fit, scores.backtest) == (fit["id"], backtest["id"])
    assert scores.labels == [result["model"]["method"] for result in backtest["results"]]
    report = each_server.http.get("/reports/fits/plots/june")
    assert report.headers["Content-Disposition"].startswith("attachment")


def test_plots_and_reports_need_a_key_and_a_finished_job(sqlite_url):
    with Server(sqlite_url, workers=0, api_keys="key") as idle:
        waiting = [
            idle.submit("/fit", players=league(30)),
            idle.submit("/backtest", players=league(30, later=True)),
        ]
        for path in (f"/{what}{job}" for what in ("plots", "reports") for job in waiting):
            assert idle.http.get(path).status_code == 409
            assert idle.http.get(f"{path}0").status_code == 404
            assert idle.http.get(path, headers={"Authorization": "Bearer other"}).status_code == 401
