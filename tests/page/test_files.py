"""Choosing files and sending them, the example, the stored lists and who was matched, in Chromium."""

import io
import re

import openpyxl
from playwright.sync_api import expect

from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Server, eventually
from tests.page.clubs import as_csv, this_week, three_files

FILES = three_files(this_week())
SEASON, LAST_SEASON = FILES["2026.csv"], FILES["2025.csv"]


def fit_on_show(visitor, server):
    return server.http.get(f"/fits/{visitor.wait_for_board()}").json()


def test_a_file_dropped_later_is_asked_about_and_replaces_only_its_role(visitor, server):
    visitor.visit(server)
    visitor.drop({"now.csv": SEASON, "then.csv": b"id,H,AB\nsim1,9,2\n"})
    visitor.field("What now.csv holds").select_option("players")
    visitor.field("What then.csv holds").select_option("history")
    visitor.press("Predict")
    expect(visitor.alert).to_contain_text("Row 2, then.csv")
    visitor.excuse(422)
    visitor.drop({"mended.csv": LAST_SEASON})
    visitor.press("Predict")
    expect(visitor.alert).to_have_text("Say what “mended.csv” holds, or take it out.")
    visitor.field("What mended.csv holds").select_option("history")
    visitor.press("Take out then.csv")
    visitor.press("Predict")
    fit = fit_on_show(visitor, server)
    assert (fit["name"], [each["file"] for each in fit["matching"]]) == ("now.csv", ["mended.csv"])

    visitor.drop({"another.csv": LAST_SEASON})
    visitor.press("Predict")
    expect(visitor.alert).to_have_text("Say what “another.csv” holds, or take it out.")


def test_a_date_stays_with_its_file_and_a_menu_can_be_run_through(visitor, server):
    page, date = visitor.page, visitor.field("Last day played")
    visitor.visit(server)
    visitor.choose("may.csv", SEASON)
    date.fill("2026-05-31")
    visitor.press("Predict")
    visitor.wait_for_board()
    visitor.drop({"june.csv": SEASON})
    visitor.field("What june.csv holds").focus()
    for key in ("ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    expect(visitor.field("What june.csv holds")).to_have_value("history")
    expect(visitor.field("What may.csv holds")).to_have_value("players")
    expect(date).to_have_value("2026-05-31")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#files")).to_contain_text("“june.csv” takes its place.")
    expect(date).to_have_value("")
    visitor.press("Predict")
    assert fit_on_show(visitor, server).items() >= {"name": "june.csv", "as_of": None}.items()


def test_one_workbook_is_given_two_roles(visitor, server):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, table in ("Then", LAST_SEASON), ("Now", SEASON):
        sheet = book.create_sheet(title)
        for line in table.decode().splitlines():
            sheet.append(line.split(","))
    book.save(saved)
    visitor.visit(server)
    visitor.choose("book.xlsx", saved.getvalue())
    visitor.field("Sheet of book.xlsx").fill("Now")
    visitor.press("Use another sheet too")
    visitor.field("What book.xlsx holds").last.select_option("history")
    visitor.field("Sheet of book.xlsx").last.fill("Then")
    visitor.press("Predict")
    fit = fit_on_show(visitor, server)
    assert [(each["role"], each["by_id"]) for each in fit["matching"]] == [("history", 60)]
    assert server.predict(fit["id"])["predictions"][0]["at_bats"] == this_week()[0]["at_bats"]


def test_a_hung_upload_is_cancelled_and_sent_again_is_stored_once(visitor, server, proxy):
    def stored():
        return server.http.get("/fits", params={"name": "hung.csv"}).json()["fits"]

    proxy.flowing.clear()
    visitor.visit(proxy)
    visitor.choose("hung.csv", SEASON)
    visitor.press("Predict")
    eventually(stored)
    visitor.press("Cancel")
    expect(visitor.page.locator("#upload-status")).to_contain_text("Cancelled.")
    proxy.flowing.set()
    visitor.press("Predict")
    assert [visitor.wait_for_board()] == [fit["id"] for fit in stored()]


def test_the_example_is_completed_and_never_a_users_fit(visitor, sqlite_url):
    def listed(kind):
        return own.http.get(f"/{kind}", params={"name": "Simulated league 2"}).json()[kind]

    with Server(sqlite_url) as own:
        own.fit(league(30), name="Simulated league")
        own.finish("/backtest", players=league(30, later=True), name="Simulated league", models=[{}])
        visitor.page.route(re.compile("through_month=5"), lambda route: route.abort(), times=1)
        visitor.visit(own)
        visitor.press("its batters")
        expect(visitor.alert).to_contain_text("can't be reached")
        visitor.excuse("net::ERR")
        for _ in range(2):
            visitor.press("its batters")
            expect(visitor.page.locator(".heading")).to_contain_text("Simulated league 2Through Jun 30")
            visitor.page.go_back()
            visitor.press("its backtest")
            expect(visitor.page.locator(".heading")).to_contain_text("Simulated league 2wOBA")
            visitor.page.go_back()
        assert (len(listed("fits")), len(listed("backtests"))) == (3, 1)
        visitor.page.goto("about:blank")


def test_messages_use_the_forms_words(visitor, server):
    page = visitor.page
    seasons = [p | {"season": year} for year, count in ((2025, 40), (2026, 30)) for p in league(count)]
    visitor.visit(server)
    visitor.choose("words.csv", as_csv(seasons))
    visitor.press("Predict")
    fit = visitor.wait_for_board()
    expect(page.locator(".notes")).to_contain_text(
        "“Also predict players who have no line this season” predicts"
    )
    visitor.wait_for_figures()
    visitor.visit(server, f"#/fits/{fit}?stat=h&since=fit_{'0' * 32}")
    expect(visitor.alert).to_be_visible()
    assert not re.search(
        r"keep_absent|future_at_bats|games_left|GET /|Ĝ|σ", page.locator("main").text_content()
    )

    visitor.visit(server)
    visitor.choose("words.csv", as_csv(league(30, later=True)))
    visitor.unfold("The method")
    visitor.menu("Method").select_option("gmleb")
    visitor.unfold("For a backtest")
    visitor.menu("Stat to score").select_option("wOBA")
    visitor.press("Backtest")
    expect(visitor.alert).to_contain_text("Method: ")
    expect(visitor.alert).not_to_contain_text("models")
    visitor.excuse(404, 422)


def test_the_stored_lists_keep_their_search_stay_fresh_and_tell_backtests_apart(visitor, server):
    page, scored = visitor.page, league(30, later=True)
    server.finish("/backtest", players=scored, name="Twin", models=[{"method": "naive"}])
    visitor.visit(server)
    visitor.field("Search stored fits").fill("twin")
    page.get_by_role("link", name="Twin").click()
    expect(page.locator(".scores")).to_be_visible()
    page.get_by_role("link", name="New and stored").click()
    expect(visitor.field("Search stored fits")).to_have_value("twin")
    expect(page.locator(".backtests li")).to_have_count(1)
    server.finish("/backtest", players=scored, name="Twin", models=[{"method": "marcel"}])
    expect(page.locator(".backtests li")).to_contain_text(["AVG · marcel", "AVG · naive"])


NEAR = {
    "near.csv": b"name,H,AB\nJoshua Smith,30,100\nAl Ash,25,100\nBo Birch,28,110\n<b>New</b> Man,5,20\n",
    "<i>then.csv": b"name,H,AB\nJoshua Smyth,90,400\nAl Ash,100,400\nBo Birch,99,410\nOld Hand,50,200\n",
}


def drop_near_names(visitor):
    visitor.drop(NEAR)
    for name, role in zip(NEAR, ("players", "history"), strict=True):
        visitor.field(f"What {name} holds").select_option(role)


def tick_near_names(visitor):
    visitor.field("Joshua Smith, and in this file Joshua Smyth").check()
    visitor.press("Fit again with these as one")


def test_near_names_are_ticked_as_one_man(visitor, server):
    visitor.visit(server)
    drop_near_names(visitor)
    visitor.press("Predict")
    visitor.unfold("Who was matched")
    card = visitor.page.locator(".matching")
    expect(card).to_contain_text("<i>then.csv2 players joined: 0 by id and 2 by name.")
    for where, who in ("only in this file", "Old Hand"), ("only in this season's file", "<b>New</b> Man"):
        card.get_by_text(where).click()
        expect(card).to_contain_text(who)
    tick_near_names(visitor)
    visitor.press("Predict")
    visitor.press("Use the name")
    (joined,) = fit_on_show(visitor, server)["matching"]
    assert (joined["by_id"] + joined["by_name"], joined["alike"]) == (3, [])


def test_fitting_again_keeps_the_date_after_another_fit_of_that_day(visitor, server):
    asked = {"name": "near again", "as_of": "2026-05-31"}
    files = dict(zip(("players", "history"), NEAR.values(), strict=True))
    server.http.post("/fit", params=asked, files=files, headers={"Prefer": "wait=300"})
    visitor.visit(server)
    visitor.choose("same day.csv", SEASON)
    visitor.field("Last day played").fill(asked["as_of"])
    visitor.press("Predict")
    visitor.wait_for_board()
    visitor.visit(server, "#/fits/near again")
    visitor.unfold("Who was matched")
    tick_near_names(visitor)
    drop_near_names(visitor)
    visitor.press("Predict")
    visitor.press("Use the name")
    assert fit_on_show(visitor, server).items() >= asked.items()
