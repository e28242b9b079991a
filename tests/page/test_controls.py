"""The board's controls, links and keys, and a player's view, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.clubs import THIS_WEEK, this_week, wins_text
from truetalent.output.written import average_text


@pytest.fixture(scope="module")
def fit(server):
    players = [player | {"bats": "LRR"[number % 3]} for number, player in enumerate(this_week())]
    players[-1] |= {"position": "P", "pitcher": True}
    return server.fit(players, name="controls", as_of=THIS_WEEK, league="mlb")["id"]


def test_back_from_a_link_to_a_player_is_the_board_and_an_absent_one_is_told(visitor, server, fit):
    visitor.visit(server, f"#/fits/{fit}?team=ELM&player=sim3")
    expect(visitor.sheet.locator(".reasons")).to_be_visible()
    visitor.page.reload()
    expect(visitor.sheet.locator(".reasons")).to_be_visible()
    visitor.page.go_back()
    expect(visitor.sheet).to_be_hidden()
    assert {row["Team"] for row in visitor.rows()} == {"ELM"}
    visitor.visit(server, f"#/fits/{fit}?player=gone")
    expect(visitor.alert).to_have_text("The link names “gone”, but this fit has no such player.")


def test_a_mark_is_read_or_refused_and_no_old_chance_stands_beside_it(visitor, server, fit):
    page, odds = visitor.page, visitor.sheet.locator(".odds")

    def type_mark(stat, text):
        visitor.field(f"{stat} to beat").fill(text)
        page.keyboard.press("Enter")

    visitor.visit(server, f"#/fits/{fit}?player=sim2")
    for stat, unread, read, mark in ("wOBA", "34", "0,345", "0.345"), ("K%", ".08", "8", "0.08"):
        visitor.sheet.locator(".tile", has_text=stat).click()
        type_mark(stat, unread)
        expect(visitor.sheet.locator(".misread")).to_contain_text("Write the mark as in")
        expect(odds).to_be_hidden()
        type_mark(stat, read)
        expect(page).to_have_url(re.compile(f"mark={mark}$"))
        expect(odds).to_be_visible()
    page.route("**/predict", lambda route: route.abort())
    type_mark("K%", "30%")
    expect(visitor.sheet.locator(".connection")).to_contain_text("can't be reached")
    expect(odds).to_be_hidden()
    page.unroute("**/predict")
    expect(odds).to_be_visible()
    visitor.excuse("net::ERR")


def test_best_first_stays_best_first_and_pitchers_are_offered_once(visitor, server, fit):
    visitor.visit(server, f"#/fits/{fit}?sort=-predicted")
    visitor.press("K%")
    rates = [float(row["Predicted K%"].removesuffix("%")) for row in visitor.rows()]
    assert rates == sorted(rates)
    assert {"P", "Pitchers"} & set(visitor.menu("Position").locator("option").all_inner_texts()) == {
        "Pitchers"
    }


def test_by_keyboard_compare_is_near_and_the_focus_is_never_lost(visitor, server, fit):
    page, keys = visitor.page, visitor.page.keyboard
    visitor.visit(server, f"#/fits/{fit}")
    for row in (0, 1, 19):
        page.locator(".pick input").nth(row).press("Space")
    keys.press("Tab")
    keys.press("Enter")
    expect(visitor.sheet.locator("h2")).to_have_text("Comparing 3 players")
    keys.press("Escape")
    expect(visitor.sheet).to_be_hidden()
    chips = page.locator(".tray .chip")
    chips.first.press("Enter")
    expect(chips.first).to_be_focused()
    for _ in range(2):
        keys.press("Enter")
    expect(page.locator(".filters :focus")).to_have_count(1)
    page.get_by_role("button", name="Show 35 more").press("Enter")
    expect(page.locator(".players tbody tr").nth(25).locator(":focus")).to_have_count(1)


def test_a_printed_player_has_his_name_the_fits_and_its_warnings(visitor, server):
    warned = server.fit(this_week(), name="On paper", method="james_stein", covariates=[])
    visitor.visit(server, f"#/fits/{warned['id']}?player=sim2")
    expect(visitor.page).to_have_title("Mike Trout · On paper · truetalent")
    visitor.page.emulate_media(media="print")
    for shown in (".printed > p", ".warnings", "#sheet-title"):
        expect(visitor.sheet.locator(shown)).to_be_in_viewport()
    expect(visitor.sheet.locator(".printed > p")).to_contain_text("On paper")


def test_a_dot_looks_clickable_and_opens_the_stat_that_is_drawn(visitor, server, fit):
    visitor.visit(server, f"#/fits/{fit}")
    visitor.wait_for_figures()
    place = visitor.point_at("regression", 0)
    expect(visitor.page.locator("[data-name=regression] .nsewdrag").first).to_have_css("cursor", "pointer")
    visitor.page.mouse.click(*place)
    expect(visitor.sheet.locator(".tile[aria-pressed=true]")).to_contain_text("AVG")


def test_a_left_hander_is_found_by_his_wins_and_seen_in_another_park_next_season(visitor, server, fit):
    page, sheet = visitor.page, visitor.sheet
    visitor.visit(server, f"#/fits/{fit}")
    visitor.menu("Bats").select_option("Left")
    visitor.menu("Position").select_option("OF")
    visitor.menu("Against").select_option("Righties")
    visitor.menu("Totals").select_option("WAR")
    expect(page.locator(".games")).to_have_text("Predicted for the rest of 2026, against right-handers")
    asked = {"stats": "war,pa,hr", "against": "R", "position": "OF", "sort": "-war"}
    served = server.http.get(f"/fits/{fit}/players", params=asked).json()["predictions"]
    lefties = [player for player in served if player["bats"] == "L"]
    assert [
        (row["Player"].partition(" (")[0], row["Predicted WAR"], row["PA to come"]) for row in visitor.rows()
    ] == [
        (
            each["name"],
            wins_text(each["stats"]["war"]["predicted"]),
            f"{each['stats']['pa']['predicted']:.0f}",
        )
        for each in lefties
    ]
    expect(page.locator(".players .legend")).to_contain_text("your own figure")

    page.locator(".table a.name").first.click()
    sheet.get_by_role("combobox", name="Park").select_option("Rockies")
    sheet.get_by_role("combobox", name="Games").select_option("2027")
    page.reload()
    asked = {"stats": ["woba", "hr"], "against": "R", "park": "COL", "seasons_ahead": 1}
    (there,) = server.predict(fit, players=[{"id": lefties[0]["id"]}], **asked)["predictions"]
    woba = average_text(there["stats"]["woba"]["predicted"])
    expect(sheet.locator(".line")).to_contain_text(
        "the whole of 2027, in the park of the Rockies, against right"
    )
    expect(sheet.locator(".reasons")).to_contain_text(re.compile(rf"for the park.*Expect {woba}\."))
    expect(sheet.locator(".ahead tr", has_text="2027")).to_contain_text(woba)
    expect(sheet.locator(".totals tr", has_text="HR").locator(".main")).to_have_text(
        f"{there['stats']['hr']['predicted']:.0f}"
    )
    for wins in (".totals", ".ahead"):
        expect(sheet.locator(wins)).to_contain_text("your own figure")
    visitor.press("Close")
    expect(page).not_to_have_url(re.compile("his_"))
    expect(page.locator(".games")).to_contain_text("the rest of 2026")


def test_a_question_that_is_refused_leaves_no_old_answer(visitor, server, fit):
    visitor.visit(server, f"#/fits/{fit}?park=Nowhere&sort=-rbi&stat=rbi")
    expect(visitor.alert).to_contain_text("no park is known for 'Nowhere'")
    visitor.excuse(422)
    assert visitor.rows() == []
    visitor.menu("Park").select_option("Neutral")
    expect(visitor.page.locator("th[aria-sort]")).to_have_text("Predicted RBI")


def test_a_finished_season_says_that_it_shows_the_next(visitor, server, tmp_path):
    finished = server.fit(this_week(), league="mlb", season=2025, games_left=0)["id"]
    visitor.visit(server, f"#/fits/{finished}")
    expect(visitor.page.locator(".games")).to_have_text("Predicted for the whole of 2026")
    assert visitor.menu("Games").locator("option").first.inner_text() == "2026"
    visitor.open_file(visitor.download("Download report", tmp_path))
    expect(visitor.page.locator(".games")).to_have_text("Predicted for the whole of 2026")
    expect(visitor.open_player("Mike Trout")).to_contain_text("Predicted for the whole of 2026")
