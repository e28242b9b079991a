"""A fit's board, in a browser, against a real server."""

import csv
import re
import shutil
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from benchmarks.rig.browsing import visiting
from benchmarks.rig.leagues import league_columns
from benchmarks.rig.processes import Server
from tests.data import ROOT, data_file
from tests.page.clubs import LAST_WEEK, NAMES, THIS_WEEK, last_week, this_week, three_files
from truetalent.output.written import average_text


@pytest.fixture(scope="module")
def board(server):
    """The address of a name that has two weeks' fits."""
    for players, as_of in (last_week(), LAST_WEEK), (this_week(), THIS_WEEK):
        server.fit(players, name="page/clubs", as_of=as_of)
    return "#/fits/page/clubs"


def points(text):
    return round(1000 * float(text.replace("−", "-")))


def move_shown(player):
    line = player["stats"]["woba"]
    return points(average_text(line["predicted"])) - points(average_text(line["predicted"] - line["change"]))


def steps_shown(sheet):
    return dict(
        zip(
            *(sheet.locator(f".from-league .steps {tag}").all_inner_texts() for tag in ("dt", "dd")),
            strict=True,
        )
    )


def deadline_week(visitor, server):
    """From three files to his club's shortstops, who has moved, why, and three of them compared."""
    page, name = visitor.page, f"week {uuid4().hex[:6]}"
    server.fit(last_week(), name=name, as_of=LAST_WEEK)
    visitor.visit(server)
    visitor.drop(dict(sorted(three_files(this_week()).items())))
    for file, role in ("2026.csv", "players"), ("2025.csv", "history"), ("2024.csv", "history"):
        visitor.field(f"What {file} holds").select_option(role)
    visitor.field("Name").fill(name)
    visitor.field("Last day played").fill(THIS_WEEK)
    assert visitor.spills() == []
    visitor.press("Predict")
    visitor.press("Use the name")
    fit = visitor.wait_for_board()
    whole = server.predict(server.fit(this_week())["id"], stats=["woba"])["predictions"]
    expected = {each["id"]: each["stats"]["woba"]["predicted"] for each in whole}

    visitor.press("OBP")
    visitor.press("wOBA")
    visitor.menu("Team").select_option("ELM")
    visitor.menu("Position").select_option("SS")
    visitor.menu("Moves since").select_option(index=1)
    expect(page.locator(".moved")).to_contain_text("Better since Jul 20")
    asked = {"team": "ELM", "position": "SS", "stats": "woba", "sort": "-woba", "since": LAST_WEEK}
    served = server.http.get(f"/fits/{fit}/players", params=asked).json()["predictions"]
    rows = visitor.rows()
    assert len(served) == 9
    for row, player in zip(rows, served, strict=True):
        assert row["Player"].startswith(player["name"])
        assert row["Predicted wOBA"] == average_text(expected[player["id"]])
        assert points(row["Since Jul 20"]) == move_shown(player)
    riser = max(served, key=move_shown)
    expect(page.locator(".moved a").first).to_contain_text(riser["name"])
    assert visitor.spills() == []

    visitor.use(page.locator(".moved a").first)
    sheet, line = visitor.sheet, riser["stats"]["woba"]
    expect(sheet.locator(".reasons")).to_contain_text(f"Expect {average_text(line['predicted'])}.")
    interval = f"{average_text(line['talent_low'])}–{average_text(line['talent_high'])}"
    expect(sheet.locator(".tile", has_text="wOBA")).to_contain_text(interval)
    expect(sheet.locator(".trajectory")).to_contain_text(f"{average_text(line['predicted'])} on Jul 27")
    *steps, total = map(points, steps_shown(sheet).values())
    assert sum(steps) == total
    assert visitor.spills() == []
    visitor.press("Add to comparison")
    expect(sheet).to_be_hidden()

    others = [player["id"] for player in served if player is not riser][:2]
    for other in others:
        visitor.use(page.locator(f".pick input[value={other}]"))
    visitor.press("Compare 3")
    asked = {"fit": fit, "players": [riser["id"], *others], "stat": "woba"}
    best = max(server.http.post("/compare", json=asked).json()["players"], key=lambda p: p["chance_best"])
    expect(sheet.locator(".sentence")).to_contain_text(best["name"])
    first, _, _ = visitor.rows(".verdict")
    assert (first["Best talent"], first["AB to come"]) == (f"{best['chance_best']:.0%}", "250")
    assert first["Runs"] == f"{best['expected_runs']:+.1f}".replace("-", "−")
    assert visitor.spills() == []


def test_deadline_week_on_a_phone(browser, server):
    with visiting(browser, 390, "touch") as visitor:
        deadline_week(visitor, server)


def test_the_link_holds_the_view_and_back_closes_a_player(visitor, server, board, tmp_path):
    page = visitor.page
    visitor.visit(server, board)
    visitor.press("K%")
    visitor.menu("Team").select_option("FIR")
    visitor.menu("Moves since").select_option(index=1)
    expect(page.locator(".moved")).to_contain_text("Worse since")
    # The fewest strikeouts are the best.
    rates = [float(row["Predicted K%"].removesuffix("%")) for row in visitor.rows()]
    assert rates == sorted(rates)
    visitor.press("Player")
    shown = visitor.rows()
    visitor.use(visitor.player_link("AJ Pollock"))
    expect(visitor.sheet).to_contain_text("The league's K% from here")
    link = page.url
    page.go_back()
    expect(visitor.sheet).to_be_hidden()
    assert visitor.rows() == shown

    saved = list(
        csv.DictReader(visitor.download("Download CSV", tmp_path).read_text("utf-8-sig").splitlines())
    )
    assert [row["name"] for row in saved] == [row["Player"] for row in shown]
    assert [f"{float(row['k_rate_predicted']):.1%}" for row in saved] == [
        row["Predicted K%"] for row in shown
    ]
    assert {"k_rate_change", "team", "slg_predicted"} <= set(saved[0])

    page.goto("about:blank")
    page.goto(link)
    expect(visitor.sheet.locator("h2")).to_have_text("AJ Pollock")
    visitor.press("Close")
    expect(page.locator(".moved")).to_contain_text("Worse since")
    assert visitor.rows() == shown


def test_search_minds_neither_stops_nor_order(visitor, server, board):
    visitor.visit(server, board)
    found = {
        "o’neill": "Tyler O'Neill",
        "oneill": "Tyler O'Neill",
        "A.J. Pollock": "AJ Pollock",
        "Trout, Mike": "Mike Trout",
        "jose encarnacion strand": "José Encarnacion-Strand",
    }
    for text, name in found.items():
        visitor.search(text)
        assert visitor.names() == [name]
    visitor.page.keyboard.press("Enter")
    expect(visitor.sheet.locator("h2")).to_have_text(name)
    visitor.press("Close")
    expect(visitor.sheet).to_be_hidden()
    visitor.search("Trout, Tyler")
    expect(visitor.page.locator(".players")).to_contain_text("Nobody matches")


def test_names_stay_whole_and_no_column_is_cut_off(visitor, server, board):
    page = visitor.page
    visitor.visit(server, f"{board}?since={LAST_WEEK}&rows=60")
    expect(page.locator(".moved")).to_contain_text("Better since")
    visitor.wait_for_figures()
    broken = """names => names.flatMap(({firstChild: text}) =>
        [...text.data.matchAll(/[^ -]+/g)].filter(word => {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            return range.getClientRects().length > 1;
        }).map(String))"""
    # A4 and Letter, within their margins, are 718 and 740 pixels wide.
    for media, widths in ("screen", (360, 701, 750, 850, 1000, 1100)), ("print", (718, 740)):
        page.emulate_media(media=media)
        for width in widths:
            page.set_viewport_size({"width": width, "height": 900})
            page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth")
            assert (page.locator(".name").evaluate_all(broken), visitor.spills()) == ([], []), (media, width)
    assert {"Team", "Since Jul 20", "True talent"} <= set(visitor.rows()[0])


@pytest.mark.parametrize("hand", ["touch", "mouse"])
def test_the_gesture_that_opens_a_player_does_not_close_him(browser, server, board, hand):
    with visiting(browser, hand=hand) as visitor:
        page = visitor.page
        visitor.visit(server, board)
        if hand == "touch":
            visitor.wait_for_figures()
            page.touchscreen.tap(*visitor.point_at("regression", 0))
        else:
            page.locator(".players a.name").first.dblclick()
        expect(visitor.sheet.locator(".trajectory")).to_contain_text("Through the season")
        assert "player=" in page.url
        page.mouse.click(20, 400)
        expect(visitor.sheet).to_be_hidden()


def test_a_comparison_tells_namesakes_apart_and_counts_each_ones_at_bats(visitor, server):
    players = this_week()
    players[5]["future_at_bats"], players[6]["team"] = 40, players[5]["team"]
    players[7]["name"] = NAMES[-1]
    visitor.visit(server, f"#/fits/{server.fit(players)['id']}?pick=sim5&pick=sim6&pick=sim7&compare=1")
    visitor.field("At-bats to come").fill("120")
    visitor.page.keyboard.press("Enter")
    expect(visitor.sheet.locator("tbody")).to_contain_text("120")
    assert {row["Player"]: row["AB to come"] for row in visitor.rows(".verdict")} == {
        "Will Smith (sim5)": "40",
        "Will Smith (sim6)": "120",
        "Will Smith (FIR)": "120",
    }


def test_the_chance_of_a_mark_that_the_user_sets(visitor, server, board):
    visitor.visit(server, board)
    sheet = visitor.open_player("Mike Trout")
    for typed, kept in ("0,335", ".335"), ("321", ".321"):
        visitor.field("wOBA to beat").fill(typed)
        visitor.page.keyboard.press("Enter")
        expect(visitor.field("wOBA to beat")).to_have_value(kept)
    (served,) = server.predict("page/clubs", players=[{"id": "sim2"}], thresholds={"woba": 0.321})[
        "predictions"
    ]
    line = served["stats"]["woba"]
    expect(sheet).to_contain_text(
        f"{line['chance_talent_above']:.0%} in true talent, {line['chance_above']:.0%}"
    )


def test_strikeouts_are_named_as_what_lowers_brandon_belt(visitor, server):
    visitor.visit(server)
    visitor.choose("bbref.txt", data_file("exports/bbref_2023_midseason.txt").read_bytes())
    visitor.press("Predict")
    visitor.press("AVG")
    sheet = visitor.open_player("Brandon Belt")
    expect(sheet.locator(".tile", has_text="AVG")).to_contain_text("so far .263")
    expect(sheet.locator(".reasons")).to_contain_text(re.compile(r"Take off [^.]* for more strikeouts than"))


def test_what_release_1_stored_still_opens(visitor, tmp_path):
    shutil.copy(ROOT / "tests/stored/format_1/simulated.sqlite", tmp_path)
    with Server(f"sqlite:///{tmp_path}/simulated.sqlite", workers=0) as old:
        for name in ("rich", "groups"):
            best = max(old.predict(name)["predictions"], key=lambda player: player["predicted_average"])
            visitor.visit(old, f"#/fits/{name}?player={best['id']}")
            expect(visitor.sheet).to_contain_text(f"Expect {average_text(best['predicted_average'])}.")
            visitor.wait_for_figures()
        visitor.visit(old, "#/backtests/scores")
        expect(visitor.page.locator(".scores")).to_contain_text("Error ratio")


def test_opening_day_and_a_step_of_an_unknown_name(visitor, server):
    players = [{"id": p["id"], "hits": 0, "at_bats": 0, "history": p["history"]} for p in last_week()]

    def renamed(route):
        route.fulfill(body=route.fetch().text().replace('"step":"history"', '"step":"bat_speed"'))

    visitor.page.route("**/predict", renamed)
    visitor.visit(server, f"#/fits/{server.fit(players)['id']}?player=sim2")
    expect(visitor.sheet.locator(".reasons")).to_contain_text("points for bat speed")
    assert {row["So far"] for row in visitor.rows()} == {"–"}


def test_warnings_stand_out_and_routine_notes_are_folded(visitor, server):
    fit = server.fit(this_week(), method="james_stein", covariates=[])
    visitor.visit(server, f"#/fits/{fit['id']}")
    expect(visitor.page.locator(".warnings li")).to_have_text([each["message"] for each in fit["warnings"]])
    assert fit["warnings"]
    expect(visitor.page.locator(".notes li:visible")).to_have_count(0)


def test_a_large_table_is_sorted_filtered_and_opened_by_keyboard(visitor, server):
    page, columns = visitor.page, league_columns(25_000)
    del columns["id"]
    visitor.hand = "keyboard"
    visitor.visit(server, f"#/fits/{server.fit(columns)['id']}")
    visitor.wait_for_figures()
    assert page.locator("*").count() < 10_000

    visitor.press("So far")
    assert visitor.rows()[0]["So far"] == "1.000"
    page.keyboard.press("Enter")
    expect(page.locator("th[aria-sort=ascending]")).to_have_text("So far")
    # Those with no at-bats come last either way.
    assert {row["So far"] for row in visitor.rows()} == {".000"}
    visitor.menu("Position").select_option("Pitchers")
    page.get_by_role("button", name="Show 100 more").click()
    expect(page.locator(".tally")).to_have_text(f"125 of {sum(columns['pitcher']):,} players")

    first, second = (page.locator(".players a.name").nth(place) for place in (0, 1))
    first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(visitor.sheet.locator("h2")).to_have_text(second.inner_text())
    expect(visitor.sheet.locator(".reasons")).to_contain_text("Expect")
    page.keyboard.press("Escape")
    expect(second).to_be_focused()


def test_a_method_without_ranges_and_very_long_names_on_a_phone(browser, server):
    wide = [*this_week(), {"id": "w", "name": "W" * 200, "hits": 150, "at_bats": 300}]
    fit = server.fit(wide, name="N" * 200, method="wlse")
    with visiting(browser, 360) as visitor:
        visitor.visit(server, f"#/fits/{fit['id']}?pick=w&pick=sim1")
        expect(visitor.open_player("W" * 200)).to_contain_text("no ranges or chances")
        assert visitor.spills() == []
        visitor.press("Close")
        visitor.press("Compare 2")
        expect(visitor.sheet).to_contain_text("This method gives no chances")
        assert visitor.spills() == []
