"""The heaviest kinds of request that each route takes. A test keeps this list whole as routes are added.

They ask of what `store_jobs` has stored: at full size in benchmarks.bounds, and small in the tests.
"""

import csv
import io
import json
from functools import cache

from openpyxl import Workbook

from benchmarks.rig.leagues import league_columns
from benchmarks.rig.whole_lines import whole_lines
from truetalent.limits import MAX_COMPARED, MAX_REPORT_PLAYERS, MAX_TRADED_SEASONS
from truetalent.sides.stat_table import TOTALS

ASYNC = {"Prefer": "respond-async"}
AS_CSV = {"Accept": "text/csv"}
JSON, CSV = ({"Content-Type": kind} for kind in ("application/json", "text/csv"))
WORKBOOK = {"Content-Type": "application/vnd.ms-excel"}
# Simulated lines have no steals.
_TOTALS = [name for name in TOTALS if name != "sb"]


def store_jobs(server, count):
    """Two fits and a backtest named `large`, and the largest fit that has a report."""
    players = whole_lines(count)
    for day in ("2026-05-31", "2026-06-30"):
        server.finish("/fit", players=players, name="large", as_of=day, league="mlb")
    server.fit(players[:MAX_REPORT_PLAYERS], name="reported", league="mlb")
    scored = league_columns(count, later=True)
    server.finish("/backtest", players=scored, name="large", models=[{"method": "eb_ml"}], rows=True)


@cache
def _rows(count):
    columns = league_columns(count, later=True)
    columns["name"] = [f"Sim Hitter {number}" for number in range(count)]
    return [list(columns), *zip(*columns.values(), strict=True)]


def _csv(count):
    csv.writer(text := io.StringIO()).writerows(_rows(count))
    return text.getvalue().encode()


def _workbook(count):
    sheet = (book := Workbook(write_only=True)).create_sheet()
    for row in _rows(count):
        sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def _json(**body):
    return {"content": json.dumps(body).encode(), "headers": JSON | ASYNC}


def _get(path, headers=None, **query):
    return {"method": "GET", "url": path, "params": query, "headers": headers}


def _post(path, request):
    return {"method": "POST", "url": path} | request


def _file(path, content, kind=CSV, **query):
    return _post(path, {"content": content, "headers": kind | ASYNC, "params": query})


def _fits(count):
    yield _post("/fit", _json(players=league_columns(count, history=3)))
    yield _file("/fit", _csv(count))
    yield _file("/fit", _workbook(count), WORKBOOK)
    parts = [(role, _csv(count)) for role in ("players", "history", "history")]
    yield _post("/fit", {"files": parts, "headers": ASYNC})


def _backtests(count):
    yield _post("/backtest", _json(players=league_columns(count, later=True), models=[{"method": "naive"}]))
    yield _file("/backtest", _csv(count), models="naive")


def _predictions(count, stats):
    yield _post("/predict", _json(fit="large", stats=stats, explain=True))
    yield _post("/predict", _json(fit="large", players=league_columns(count), stats=stats))
    yield _post("/predict", _json(fit="large", stats=[*stats, *_TOTALS], thresholds={"hr": 20}))
    yield _post("/predict", _json(fit="reported", stats=[*stats, *_TOTALS], explain=True))
    yield _file("/predict", _csv(count), fit="large")


def _boards(stats):
    yield _get("/fits/large/players", since="2026-05-31", stats=",".join(stats), sort="-woba_change")
    yield _get("/fits/large/players", AS_CSV, sort="name")
    yield _get("/fits/large/players", since="2026-05-31", sort="-war_final_change", limit=100)


def heavy_requests(count, stats):
    """By the route's name, arguments for httpx. A large body is made only when its route's turn comes."""
    names = [f"Sim Hitter {number}" for number in range(MAX_COMPARED)]
    nobody = "00000000-0000-0000-0000-000000000000"
    return {
        "fit": _fits(count),
        "backtest": _backtests(count),
        "predict": _predictions(count, stats),
        "compare": [_post("/compare", _json(fit="large", players=names, stat="woba"))],
        "trade": [
            _post("/trade", _json(fit="large", sides=[names[::2], names[1::2]], seasons=MAX_TRADED_SEASONS))
        ],
        "get_board": _boards(stats),
        "get_trajectory": [_get("/fits/large/players/Sim Hitter 7", stats=",".join(stats))],
        "get_fit": [_get("/fits/large")],
        "get_backtest": [_get("/backtests/large"), _get("/backtests/large", AS_CSV)],
        "list_fits": [_get("/fits", limit=1000)],
        "list_backtests": [_get("/backtests", limit=1000)],
        "plot_fit": [_get("/plots/fits/large")],
        "plot_backtest": [_get("/plots/backtests/large")],
        "report_fit": [_get("/reports/fits/reported")],
        "report_backtest": [_get("/reports/backtests/large")],
        "delete_fit": [{"method": "DELETE", "url": f"/fits/{nobody}"}],
        "delete_backtest": [{"method": "DELETE", "url": f"/backtests/{nobody}"}],
        "methods": [_get("/methods")],
        "metrics": [_get("/metrics")],
        "live": [_get("/health/live")],
        "ready": [_get("/health/ready")],
    }
