"""Users' text stays text, and the policy would stop it if it did not."""

import csv
import io

import pytest
from playwright.sync_api import expect

from benchmarks.rig.browsing import BACKTEST_FIGURES

IMAGE = "<img src=x onerror=alert(1)>"
NAMES = [IMAGE, "</script>", "<!--<script>", "<b>b</b><a href=//x>a</a>", "%{x} $y$ ${z} &amp; &lt;i>"]
# In the order of their averages, which is that of the labels and the dots.
PLAYERS = [
    {"id": name, "name": name, "team": IMAGE, "hits": 20 + 22 * place, "at_bats": 200 + 20 * place}
    for place, name in enumerate(NAMES)
]


def show(visitor, server, kind, job, where, folder):
    if where == "page":
        return visitor.visit(server, f"#/{kind}/{job['id']}")
    (folder / "report.html").write_bytes(server.http.get(f"/reports/{kind}/{job['id']}").content)
    return visitor.open_file(folder / "report.html")


@pytest.mark.parametrize("where", ["page", "report"])
def test_names_are_shown_as_written(visitor, server, tmp_path, where):
    page, name = visitor.page, f"</title></script>$given{IMAGE}"
    show(visitor, server, "fits", server.fit(PLAYERS, name=name), where, tmp_path)
    visitor.wait_for_figures()
    expect(page.locator("#result h1")).to_have_text(name)
    assert page.title() == f"{name} · truetalent"
    assert set(visitor.names()) == set(NAMES)
    assert set(visitor.menu("Team").locator("option").all_text_contents()) > {IMAGE}
    labels = page.locator("[data-name=shrinkage] .ytick").all_text_contents()
    assert [label[:-4].strip() for label in labels] == NAMES
    for dot, player in enumerate(NAMES):
        place = visitor.point_at("regression", dot)
        expect(page.locator("[data-name=regression] .hovertext .line").first).to_have_text(player)
    page.mouse.click(*place)
    expect(page.locator("dialog.player h2")).to_have_text(NAMES[-1])
    if where == "page":
        expect(visitor.sheet.locator(".sentence")).to_contain_text("Expect")
        visitor.press("Add to comparison")
        visitor.field(f"Compare {IMAGE}").check()
        visitor.press("Compare 2")
        expect(visitor.sheet.locator("tbody")).to_contain_text(IMAGE)
        assert page.locator("main :is(img, b, i, script)").count() == 0
        visitor.visit(server, "#/")
        expect(page.locator(".stored a").first).to_have_text(name)
    assert page.locator("main :is(img, b, i, script, svg a)").count() == 0


def test_a_spreadsheet_gets_text_as_the_servers_own_csv_gives_it(visitor, server, tmp_path):
    names = ["=1+1", " @x", "-2", '+"a", b', "\tx", "two\nlines", "Zoë"]
    fit = server.fit([{"id": str(n), "name": name, "hits": n, "at_bats": 30} for n, name in enumerate(names)])
    visitor.visit(server, f"#/fits/{fit['id']}")
    saved = visitor.download("Download CSV", tmp_path).read_bytes()
    served = server.http.post("/predict", json={"fit": fit["id"]}, headers={"Accept": "text/csv"}).content
    ours, theirs = (
        {row["id"]: row["name"] for row in csv.DictReader(io.StringIO(each.decode("utf-8-sig")))}
        for each in (saved, served)
    )
    assert ours == theirs
    assert ours["0"] == "'=1+1"


@pytest.mark.parametrize("where", ["page", "report"])
def test_a_backtests_names_and_features_are_shown_as_written(visitor, server, tmp_path, where):
    feature = "<b>x</b>"
    players = [
        player | {"later_hits": player["hits"], "later_at_bats": 250, "features": {feature: place % 2}}
        for place, player in enumerate(PLAYERS)
    ]
    models = [{"method": "eb_ml", "covariates": terms} for terms in ([feature], [])]
    job = server.finish("/backtest", players=players, models=models, name=IMAGE)
    show(visitor, server, "backtests", job, where, tmp_path)
    visitor.wait_for_figures(BACKTEST_FIGURES)
    expect(visitor.page.locator("[data-name=ranking] .plot")).to_contain_text(feature)
    expect(visitor.page.locator(".scores")).to_contain_text(feature)
    visitor.point_at("galton", 0)
    expect(visitor.page.locator("[data-name=galton] .hovertext .line").first).to_have_text(IMAGE)


@pytest.mark.parametrize("where", ["page", "report"])
def test_the_policy_stops_inline_scripts_and_styles(visitor, server, tmp_path, where):
    show(visitor, server, "fits", server.fit(PLAYERS), where, tmp_path)
    visitor.wait_for_board()
    assert visitor.faults == []
    ran, hidden = visitor.page.evaluate("""() => {
        const add = (tag, textContent) =>
            document.body.append(Object.assign(document.createElement(tag), {textContent}));
        add("script", "window.ran = true");
        add("style", "main {display: none}");
        return [Boolean(window.ran), !document.querySelector("main").checkVisibility()];
    }""")
    assert (ran, hidden) == (False, False)
    assert [("Content Security Policy" in fault) for fault in visitor.faults] == [True, True]
    visitor.faults.clear()
