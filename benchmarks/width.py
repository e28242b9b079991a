"""Every method and feature through each interface, at 600 and 25,000 simulated players."""

import shutil
import subprocess
from contextlib import contextmanager

import orjson
import pandas as pd
import sqlalchemy as sa
from playwright.sync_api import sync_playwright

import truetalent
from benchmarks.tables import duration
from benchmarks.timing import Post, median_seconds, seconds
from tests.leagues import league, league_columns
from tests.page.conftest import OFFLINE
from tests.processes import TRUETALENT
from truetalent.models.registry import METHODS
from truetalent.store.database import open_database
from truetalent.store.tables import jobs

SIZES = (600, 25_000)
SEED = 21


def timed(call, repeats=3):
    return duration(median_seconds(call, repeats))


def command(*arguments):
    return lambda: subprocess.run([*TRUETALENT, *map(str, arguments)], check=True, capture_output=True)


def by_size(cells):
    """A row's cells, each as "600 / 25,000"."""
    return [" / ".join(pair) if any(pair) else "" for pair in zip(*map(cells, SIZES), strict=True)]


def method_rows(server):
    """A fit and everyone's predictions: plain lines, then with history and a continuous feature."""
    models = [{"method": name} for name in METHODS]
    models += [
        {"method": name, "solver": "exact"} for name, method in METHODS.items() if "solver" in method.options
    ]

    def both_ways(model, columns):
        fit = Post(f"{server.url}/fit", {"players": columns, "name": "width"} | model)
        predict = Post(f"{server.url}/predict", {"fit": "width", "shape": "columns"})
        try:
            return timed(lambda: truetalent.fit(columns, **model).predict()), timed(
                lambda: (fit(), predict())
            )
        except truetalent.InvalidInputError:
            return "refused", "refused"

    plain = {size: league_columns(size, SEED) for size in SIZES}
    rich = {size: league_columns(size, SEED, history=3, features=True) for size in SIZES}
    for model in models:
        takes = "covariates" in METHODS[model["method"]].options
        with_feature = model | ({"covariates": ["pitcher", "at_bats", "projection"]} if takes else {})

        def cells(size, model=model, with_feature=with_feature):
            return *both_ways(model, plain[size]), *both_ways(with_feature, rich[size])

        yield ", ".join(f"`{each}`" for each in model.values()), *by_size(cells)


def write_files(folder):
    for size in SIZES:
        frame = pd.DataFrame(league_columns(size, SEED))
        frame.to_csv(folder / f"{size}.csv", index=False)
        frame.to_excel(folder / f"{size}.xlsx", index=False)
        frame.to_html(folder / f"{size}.xls", index=False)
        pd.DataFrame(league_columns(size, SEED, later=True)).to_csv(folder / f"{size}-later.csv", index=False)


@contextmanager
def browser_page():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE).new_page()


def feature_rows(server, folder, page):
    """With the default model. Columns: library, HTTP, command, page."""
    write_files(folder)
    fits = {size: truetalent.fit(folder / f"{size}.csv") for size in SIZES}
    ids = {size: server.fit(league_columns(size, SEED))["id"] for size in SIZES}

    def on_page(path, shown):
        def upload():
            page.goto(server.url)
            page.set_input_files("#file", path)
            page.get_by_role("button", name="Predict", exact=True).first.click()
            page.wait_for_selector(shown, timeout=120_000)

        return timed(upload)

    def from_file(suffix):
        def cells(size):
            path = folder / f"{size}{suffix}"
            post = Post(f"{server.url}/fit", path.read_bytes(), "text/csv")
            return (
                timed(lambda: truetalent.fit(path)),
                timed(post),
                timed(command("predict", path)),
                on_page(path, ".players tbody button"),
            )

        return cells

    def predicting(*flags, **options):
        def cells(size):
            players = league_columns(size, SEED + 1)
            post = Post(f"{server.url}/predict", {"fit": ids[size], "players": players} | options)
            run = command("predict", folder / f"{size}.csv", "--format", "json", *flags)
            return timed(lambda: fits[size].predict(players, **options), 9), timed(post, 9), timed(run), ""

        return cells

    def comparing(size):
        post = Post(f"{server.url}/compare", {"fit": ids[size], "a": "sim1", "b": f"sim{size - 1}"})
        return timed(lambda: fits[size].compare("sim1", f"sim{size - 1}"), 9), timed(post, 9), "", ""

    def backtesting(size):
        path = folder / f"{size}-later.csv"
        post = Post(f"{server.url}/backtest", path.read_bytes(), "text/csv")
        return timed(lambda: truetalent.backtest(path)), timed(post), timed(command("backtest", path)), ""

    def reporting(size):
        run = command("predict", folder / f"{size}.csv", "--report", folder / "report.html")
        fetch = lambda: server.http.get(f"/reports/fits/{ids[size]}").raise_for_status()  # noqa: E731
        return timed(lambda: fits[size].report(folder / "report.html")), timed(fetch), timed(run), ""

    for name, cells in {
        "fit from CSV": from_file(".csv"),
        "fit from xlsx": from_file(".xlsx"),
        "fit from an HTML table": from_file(".xls"),
        "predict, with intervals": predicting(),
        "and `explain`, `threshold`": predicting(
            "--explain", "--threshold", 0.3, explain=True, threshold=0.3
        ),
        "compare": comparing,
        "backtest of the default models": backtesting,
        "report": reporting,
    }.items():
        yield name, *by_size(cells)
    yield "`--help`", "", "", timed(command("--help")), ""
    yield "list 10,000 fits", "", listing(server), "", ""


def listing(server):
    """All ten pages. The rows are copies of one real fit's."""
    engine, fit = open_database(server.database_url), server.fit(league(600))["id"]
    with engine.begin() as connection:
        row = dict(connection.execute(sa.select(jobs).where(jobs.c.id == fit)).one()._mapping)
        del row["number"]
        connection.execute(jobs.insert(), [row | {"id": f"copy-{number}"} for number in range(10_000)])
    engine.dispose()

    def read_all():
        query = {"limit": 1000}
        for _ in range(10):
            query["cursor"] = orjson.loads(server.http.get("/fits", params=query).content)["next"]

    return duration(seconds(read_all))
