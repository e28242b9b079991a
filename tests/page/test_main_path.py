"""From exports alone to a trade: at three widths, by touch and by keyboard, in light and dark."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig.browsing import visiting
from benchmarks.rig.processes import Nginx, nginx_binary
from tests.data import data_file, unavailable
from tests.page.clubs import wins_text
from tests.page.exports import BATTERS, OUTFIELDER, PITCHER, PITCHERS, verdict_of
from truetalent.output.written import average_text


def fit_export(visitor, export):
    visitor.choose(f"{visitor.page.viewport_size['width']} {export}", data_file(export).read_bytes())
    if visitor.page.locator("#files li").count() > 1:
        visitor.page.locator("#files select").last.select_option("This season")
    visitor.press("Predict")
    return visitor.wait_for_board()


def exports_to_a_trade(visitor, server):
    page, sheet = visitor.page, visitor.sheet
    visitor.unfold("How to read the files")
    visitor.field("Season").fill("2023")
    pitchers = fit_export(visitor, PITCHERS)
    assert visitor.spills() == []
    visitor.use(page.get_by_role("link", name="New and stored"))
    batters = fit_export(visitor, BATTERS)

    visitor.menu("Bats").select_option("Left")
    visitor.menu("Position").select_option("OF")
    visitor.menu("Totals").select_option("WAR")
    asked = {"stats": "war,woba", "position": "OF", "sort": "-war"}
    served = server.http.get(f"/fits/{batters}/players", params=asked).json()["predictions"]
    lefties = {player["name"]: player["stats"] for player in served if player["bats"] == "L"}
    wins = [(name, wins_text(stats["war"]["predicted"])) for name, stats in lefties.items()]
    assert [(row["Player"], row["Predicted WAR"]) for row in visitor.rows()] == wins[:25]
    assert lefties[OUTFIELDER]["war"]["predicted"] > 2
    assert visitor.spills() == []

    visitor.use(visitor.player_link(OUTFIELDER))
    so_far, to_come = (round(1000 * lefties[OUTFIELDER]["woba"][each]) for each in ("observed", "predicted"))
    expect(sheet.locator(".why .sentence")).to_contain_text(
        f"His wOBA is .{so_far} so far. Expect {so_far - to_come} points less, because his"
    )
    sheet.get_by_role("combobox", name="Park").select_option("Rockies")
    sheet.get_by_role("combobox", name="Games").select_option("2024")
    asked = {"players": [{"name": OUTFIELDER}], "stats": ["woba"], "park": "COL", "seasons_ahead": 1}
    (there,) = server.predict(batters, **asked)["predictions"]
    woba = average_text(there["stats"]["woba"]["predicted"])
    expect(sheet.locator(".reasons")).to_contain_text(re.compile(rf"for the park.*Expect {woba}\."))
    expect(sheet.locator(".ahead tr", has_text="2024")).to_contain_text(woba)
    assert visitor.spills() == []

    visitor.press("Trade for")
    expect(visitor.menu("Pitchers from")).to_have_value(pitchers)
    visitor.field("Add a player that you give up").fill(PITCHER)
    visitor.use(page.locator(".found button"))
    visitor.menu(f"Seasons of {PITCHER}").select_option("Through 2024")
    sides = [[{"fit": batters, "player": OUTFIELDER}], [{"fit": pitchers, "player": PITCHER, "seasons": 2}]]
    expect(page.locator(".outcome .sentence")).to_have_text(verdict_of(server, sides))
    assert [row["Season"] for row in visitor.rows(".outcome")] == ["Rest of 2023", "2024", "In all"]
    assert visitor.spills() == []


def is_dark(visitor):
    paper = visitor.page.evaluate("getComputedStyle(document.body).backgroundColor")
    return int(re.search(r"\d+", paper)[0]) < 128


@pytest.mark.parametrize(("width", "hand", "scheme"), [(390, "touch", "dark"), (1280, "keyboard", "light")])
def test_from_exports_to_a_trade(browser, server, width, hand, scheme):
    with visiting(browser, width, hand, color_scheme=scheme) as visitor:
        visitor.hold_figures()
        visitor.visit(server)
        exports_to_a_trade(visitor, server)
        assert is_dark(visitor) == (scheme == "dark")


def test_the_same_on_a_tablet_behind_nginx_under_a_sub_path(browser, server, tmp_path):
    if not nginx_binary():
        unavailable("nginx is not installed; on Debian, apt-get install nginx")
    with Nginx(server, tmp_path, "/tools/talent") as proxy, visiting(browser, 800, "touch") as visitor:
        visitor.visit(proxy)
        exports_to_a_trade(visitor, server)
        assert visitor.page.url.startswith(f"{proxy.url}/#/trade")
