"""The page, in Chromium, against a real server."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.data import ROOT
from tests.leagues import league, league_columns
from tests.page.browsing import BACKTEST_FIGURES, as_csv
from tests.processes import Server, Worker
from truetalent.output.tables import average_text

STARS = [
    {"id": "hot", "name": "José Hot", "hits": 121, "at_bats": 290, "pitcher": False},
    {"id": "cold", "name": "Carl Cold", "hits": 31, "at_bats": 290, "pitcher": False},
]
PLAYERS = [player | {"name": f"Simulated {player['id']}"} for player in league(120)] + STARS


def test_from_a_file_to_a_comparison_and_a_download(visitor, server, tmp_path):
    page = visitor.page
    visitor.visit(server)
    visitor.choose("june.csv", as_csv(PLAYERS))
    visitor.press("Predict")
    visitor.wait_for_figures()
    fit = page.url.rpartition("/")[2]
    served = {each["id"]: each for each in server.predict(fit, threshold=0.3)["predictions"]}
    hot = served["hot"]
    expect(page.locator("#result h1")).to_have_text("june.csv")
    expect(page.locator(".pager")).to_contain_text("1–20 of 122 players")
    assert visitor.rows()[0][:5] == ["José Hot", "290", "121", ".417", average_text(hot["predicted_average"])]
    assert visitor.rows(".movers table:first-of-type")[0][0] == "Carl Cold"
    assert visitor.rows(".movers table:last-of-type")[0][0] == "José Hot"

    visitor.search("hot JOSE")
    assert [row[0] for row in visitor.rows()] == ["José Hot"]
    dialog = visitor.open_player("José Hot")
    expect(dialog).to_contain_text(f"Chance above .300{hot['chance_above']:.0%}")
    expect(dialog).to_contain_text(f"{average_text(hot['talent_low'])}–{average_text(hot['talent_high'])}")
    sentence = dialog.locator(".explanation").inner_text()
    start, end = int(re.search(r"hits \.(\d+)", sentence)[1]), int(re.search(r"expect \.(\d+)", sentence)[1])
    steps = [int(n) * (1 if verb == "adds" else -1) for verb, n in re.findall(r"(adds|off) (\d+)", sentence)]
    assert start + sum(steps) == end == round(1000 * hot["predicted_average"])

    dialog.get_by_label("Compare with").fill("cold")
    dialog.get_by_role("button", name="Carl Cold").click()
    extra = server.http.post("/compare", json={"fit": fit, "a": "hot", "b": "cold"}).json()
    expect(dialog).to_contain_text(f"Expect {extra['expected_extra_hits']:.0f} more hits from José Hot")
    expect(dialog).to_contain_text("is the better hitter>99%")
    visitor.press("Close")

    saved = visitor.download("Download CSV", tmp_path)
    rows = list(csv.DictReader(saved.read_text("utf-8-sig").splitlines()))
    assert saved.name == "june-predictions.csv"
    assert {row["id"]: float(row["theta"]) for row in rows} == {id: p["theta"] for id, p in served.items()}


def test_with_keys_on_and_then_the_report_with_no_server(visitor, sqlite_url, tmp_path):
    page = visitor.page
    with Server(sqlite_url, api_keys="right-key") as keyed:
        visitor.visit(keyed)
        page.get_by_label("API key").fill("right-key")
        visitor.press("Continue")
        visitor.choose("june.csv", as_csv(PLAYERS))
        visitor.press("Predict")
        visitor.wait_for_figures()
        shown = visitor.rows()
        dialog = visitor.open_player("José Hot")
        dialog.get_by_label("Compare with").fill("cold")
        page.keyboard.press("Enter")
        expect(dialog).to_contain_text("more hits from José Hot")
        visitor.press("Close")
        assert b"Carl Cold" in visitor.download("Download CSV", tmp_path).read_bytes()
        report = visitor.download("Download report", tmp_path)
        assert visitor.faults == []

        page.evaluate("sessionStorage.setItem('key', 'withdrawn')")
        page.reload()
        expect(page.locator("#key")).to_contain_text("refused")
        page.get_by_label("API key").fill("right-key")
        visitor.press("Continue")
        visitor.wait_for_figures()
        visitor.excuse(401)

    assert b"right-key" not in report.read_bytes()
    visitor.open_file(report)
    visitor.wait_for_figures()
    assert visitor.rows() == shown
    expect(visitor.open_player("Carl Cold")).to_contain_text("his line this season (.107) takes off")


def test_the_example_its_backtest_and_deleting(visitor, server, tmp_path):
    page = visitor.page
    visitor.visit(server)
    visitor.press("Try the example (simulated)")
    visitor.wait_for_figures()
    link = f"#{page.url.partition('#')[2]}"
    page.go_back()
    visitor.press("Backtest")
    visitor.wait_for_figures(BACKTEST_FIGURES)
    results = server.http.get(f"/backtests/{page.url.rpartition('/')[2]}").json()["results"]
    ranked = sorted(results, key=lambda result: result["rank"])
    expected = [[f"{each['rank']}. {each['model']['method']}", f"{each['tse']:.3f}"] for each in ranked]
    assert [row[:2] for row in visitor.rows(".scores")] == expected
    assert len(visitor.download("Download CSV", tmp_path).read_bytes().splitlines()) == len(results) + 1
    report = visitor.download("Download report", tmp_path)

    page.go_back()
    page.locator(f".stored a[href='{link}']").click()
    visitor.wait_for_figures()
    visitor.press("Delete")
    expect(page.locator("#stored")).to_contain_text("simulated_league.csv")
    assert server.http.get(link[1:]).status_code == 404

    visitor.open_file(report)
    visitor.wait_for_figures(BACKTEST_FIGURES)
    assert [row[:2] for row in visitor.rows(".scores")] == expected


def test_errors_point_at_the_row_and_at_the_option_that_settles_them(visitor, server):
    page = visitor.page
    visitor.visit(server)
    visitor.choose("typo.csv", b"name,H,AB\nAl,10,40\nBo,50,41\nCy,9,42\n")
    visitor.press("Predict")
    expect(page.get_by_role("alert")).to_contain_text("Row 3")

    visitor.choose("odd.csv", b"name,good,tries\nAl,10,40\nBo,15,41\nCy,9,42\nDi,12,50\n")
    visitor.press("Predict")
    expect(page.get_by_label("Columns")).to_be_focused()
    page.keyboard.type("columns=hits:good,at_bats:tries")
    page.get_by_label("Name", exact=True).fill("club/june 100%")
    page.get_by_label("Method").select_option("eb_ml")
    page.get_by_text("The method's options").click()
    expect(page.get_by_label("Solver")).to_be_hidden()
    page.get_by_label("Covariates").fill("none")
    visitor.press("Predict")
    visitor.wait_for_figures()
    model = server.http.get("/fits/club/june 100%25").json()["model"]
    assert (model["method"], model["covariates"]) == ("eb_ml", [])
    visitor.excuse(422)

    visitor.visit(server, "#/fits/nowhere")
    expect(page.get_by_role("alert")).to_contain_text("No fit has the id or name 'nowhere'")
    visitor.excuse(404)
    visitor.visit(server, "#/fits/club/june%20100%25")
    expect(page.locator("#result h1")).to_have_text("club/june 100%")


def test_a_dropped_json_file(visitor, server):
    visitor.visit(server)
    visitor.page.get_by_label("Name", exact=True).fill("dropped")
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "1970.json"));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    visitor.page.evaluate(drop, (ROOT / "examples/efron_morris_1970.json").read_text("utf-8"))
    visitor.press("Predict")
    visitor.wait_for_figures()
    assert visitor.rows()[0][:4] == ["Roberto Clemente", "45", "18", ".400"]
    expect(visitor.page.locator("[data-name=shrinkage] .ytick")).to_have_count(18)


def test_a_waiting_fit_says_why_and_shows_itself_when_done(visitor, sqlite_url):
    with Server(sqlite_url, workers=0) as idle:
        visitor.visit(idle, "#" + idle.submit("/fit", players=PLAYERS))
        expect(visitor.page.locator("#result")).to_contain_text("Waiting for a worker")
        with Worker(sqlite_url):
            visitor.wait_for_figures()


def test_a_large_table_is_sorted_filtered_and_opened_by_keyboard(visitor, server):
    page, columns = visitor.page, league_columns(25_000)
    visitor.visit(server, f"#/fits/{server.fit(columns)['id']}")
    visitor.wait_for_figures()
    assert page.locator("*").count() < 10_000

    page.get_by_role("button", name="So far").focus()
    page.keyboard.press("Enter")
    assert visitor.rows()[0][3] == "1.000"
    page.keyboard.press("Enter")
    expect(page.locator("th[aria-sort=ascending]")).to_have_text("So far")
    # Those with no at-bats come last either way.
    assert {row[3] for row in visitor.rows()} == {".000"}
    page.get_by_label("Which players").select_option("Pitchers")
    visitor.press("Next")
    expect(page.locator(".pager")).to_contain_text(f"21–40 of {sum(columns['pitcher']):,} players")

    first = page.locator(".players tbody button").first
    first.focus()
    page.keyboard.press("Enter")
    expect(page.locator("dialog.player h2")).to_have_text(first.inner_text())
    page.keyboard.press("Escape")
    expect(first).to_be_focused()


@pytest.mark.parametrize("method", ["hierarchical", "wlse"])
def test_nothing_spills_over_a_phone(visitor, server, method):
    page = visitor.page
    page.set_viewport_size({"width": 360, "height": 700})
    wide = [*PLAYERS, {"name": "W" * 200, "hits": 150, "at_bats": 300}]
    visitor.visit(server, f"#/fits/{server.fit(wide, name='N' * 200, method=method)['id']}")
    visitor.wait_for_figures()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    dialog = visitor.open_player("W" * 200)
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    expect(dialog).to_contain_text("no honest intervals" if method == "wlse" else "90% intervals")
