"""The form, the stored lists, the key and the connection, in Chromium, against a real server."""

import json
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from benchmarks.rig.browsing import BACKTEST_FIGURES
from benchmarks.rig.leagues import league
from benchmarks.rig.processes import Server, Worker, eventually
from benchmarks.rig.whole_lines import whole_lines
from tests.data import ROOT
from tests.made_up import with_made_up_options
from tests.page.clubs import as_csv

SMALL = as_csv(league(30))
# The latest season has 30 players, and the one before it 20.
SEASONS = as_csv([p | {"season": year} for year, count in ((2025, 20), (2026, 30)) for p in league(count)])


def named(server, name):
    return server.http.get("/fits", params={"name": name}).json()["fits"]


def test_what_is_typed_outlives_a_change_of_file_and_shows_when_folded(visitor, server):
    page = visitor.page
    visitor.visit(server)
    visitor.choose("first.csv", SMALL)
    visitor.press("Predict")
    visitor.wait_for_board()
    page.go_back()
    visitor.field("Name").fill("typed")
    visitor.unfold("How to read the files")
    visitor.field("Season").fill("2025")
    visitor.unfold("How to read the files")
    visitor.choose("export.csv", SEASONS)
    visitor.field("What export.csv holds").select_option("This season")
    visitor.press("Predict")
    expect(page.locator(".heading")).to_contain_text("typed2025 season · 20 players")

    page.go_back()
    visitor.field("Name").fill("")
    visitor.drop({"export.csv": SEASONS + b"\n"})
    expect(page.locator("#files li")).to_have_count(1)
    expect(visitor.field("Season")).to_be_hidden()
    visitor.press("Clear Season: 2025")
    visitor.press("Predict")
    expect(page.locator(".heading")).to_contain_text("export.csv2026 season · 30 players")


def test_a_name_is_never_taken_over_unasked(visitor, server):
    page, held = visitor.page, server.fit(league(40), name="programs.csv")["id"]
    visitor.visit(server)
    visitor.choose("programs.csv", SMALL)
    visitor.press("Predict")
    expect(page.get_by_role("dialog")).to_contain_text("“programs.csv” is in use")
    page.keyboard.press("Enter")
    visitor.press("Predict")
    visitor.press("Go on without a name")
    expect(page.locator("#result h1")).to_have_text("Unnamed fit")

    page.go_back()
    visitor.field("Name").fill("programs.csv")
    visitor.press("its batters")
    expect(page.locator("#result h1")).to_have_text("Simulated league")
    expect(visitor.menu("Moves since").locator("option")).to_have_count(3)
    assert [fit["id"] for fit in named(server, "programs.csv")] == [held]


def test_each_of_several_files_needs_its_role(visitor, server):
    visitor.visit(server)
    visitor.drop({"roles.csv": SMALL, "before.csv": b"id,H,AB\nsim1,9,2\n"})
    visitor.press("Predict")
    expect(visitor.alert).to_have_text("Say what “roles.csv” holds, or take it out.")
    for file in ("before.csv", "roles.csv"):
        visitor.field(f"What {file} holds").select_option("This season")
    visitor.press("Predict")
    expect(visitor.alert).to_contain_text("Only one of “roles.csv” and “before.csv” can be “This season”.")
    visitor.field("What before.csv holds").select_option("Earlier seasons")
    visitor.press("Predict")
    expect(visitor.alert).to_contain_text("Row 2, before.csv")
    visitor.excuse(422)
    visitor.press("Take out before.csv")
    visitor.press("Predict")
    expect(visitor.page.locator("#result h1")).to_have_text("roles.csv")


def test_errors_point_at_the_row_and_at_the_option_that_settles_them(visitor, server):
    page = visitor.page
    visitor.visit(server)
    visitor.choose("typo.csv", b"name,H,AB\nAl,10,40\nBo,50,41\nCy,9,42\n")
    visitor.unfold("How to read the files")
    visitor.field("Through month").fill("13")
    visitor.unfold("How to read the files")
    visitor.press("Predict")
    expect(visitor.alert).to_contain_text("Through month: ")
    expect(visitor.field("Through month")).to_be_focused()
    visitor.field("Through month").fill("")
    visitor.press("Predict")
    expect(visitor.alert).to_contain_text("Row 3")

    visitor.choose("odd.csv", b"name,good,tries\nAl,10,40\nBo,15,41\nCy,9,42\nDi,12,50\n")
    visitor.field("What odd.csv holds").select_option("This season")
    visitor.press("Predict")
    expect(visitor.field("Columns")).to_be_focused()
    page.keyboard.type("columns=hits:good,at_bats:tries")
    visitor.field("Name").fill("club/june 100%?")
    visitor.unfold("The method")
    visitor.menu("Method").select_option("eb_ml")
    expect(visitor.menu("Solver")).to_be_hidden()
    visitor.field("Covariates").fill("none")
    visitor.press("Predict")
    model = server.http.get(f"/fits/{visitor.wait_for_board()}").json()["model"]
    assert (model["method"], model["covariates"]) == ("eb_ml", [])

    visitor.visit(server, "#/fits/nowhere")
    expect(visitor.alert).to_contain_text("There is no such fit.")
    visitor.visit(server, "#/fits/club/june%20100%25%3F")
    expect(page.locator("#result h1")).to_have_text("club/june 100%?")
    visitor.excuse(404, 422)


def test_a_saved_request_is_fitted_found_among_the_stored_and_deleted(visitor, server):
    page = visitor.page
    earlier = server.fit(league(30), name="Dropped 1970", method="eb_ml", as_of="1970-04-26")["id"]
    visitor.visit(server)
    visitor.field("Name").fill("Dropped 1970")
    visitor.drop({"1970.json": (ROOT / "examples/efron_morris_1970.json").read_bytes()})
    visitor.press("Predict")
    visitor.press("Use the name")
    fit = visitor.wait_for_board()
    assert visitor.rows()[0].items() >= {"Player": "Roberto Clemente", "AB": "45", "So far": ".400"}.items()

    page.go_back()
    visitor.field("Search stored fits").fill("dropped 19")
    listed = page.locator(".fits li")
    expect(listed).to_contain_text(
        ["Dropped 1970current", "Dropped 1970Through Apr 26, 1970 · 1970 season · eb_ml method"]
    )
    listed.first.get_by_role("link").click()
    visitor.press("Delete")
    visitor.press("Delete it")
    expect(page.locator(f".fits li:has([href$='{earlier}']) .current")).to_be_visible()
    assert server.http.get(f"/fits/{fit}").status_code == 404


def test_a_backtest_opens_with_its_sentence_and_shows_the_options_chosen(visitor, server, tmp_path):
    page = visitor.page
    visitor.visit(server)
    visitor.choose("scored.csv", as_csv([p | {"vendor": 0.25} for p in league(200, later=True)]))
    visitor.unfold("The method")
    visitor.menu("Method").select_option("gmleb")
    visitor.menu("Solver").select_option("exact")
    visitor.unfold("For a backtest")
    visitor.field("Projections to score too").fill("vendor")
    visitor.press("Backtest")
    visitor.wait_for_figures(BACKTEST_FIGURES)
    served = server.http.get(f"/backtests/{page.url.rpartition('/')[2]}").json()
    expect(page.locator(".scores > :first-child")).to_have_text(served["summary"])
    labels = {row["Method"].partition(" ")[2] for row in visitor.rows(".scores")}
    assert labels == {"gmleb (solver=exact)", "hierarchical", "naive", "vendor"}
    assert len(visitor.download("Download CSV", tmp_path).read_bytes().splitlines()) == 5


def test_a_backtest_of_another_stat_through_a_date(visitor, server):
    page = visitor.page
    games = [
        {"id": number, "date": f"2026-05-{day:02}", "AB": 5, "H": (number + day) % 3, "SO": number * day % 3}
        | {"BB": day % 2}
        for number in range(20)
        for day in range(1, 21)
    ]
    visitor.visit(server)
    visitor.choose("games.csv", as_csv(games))
    visitor.unfold("How to read the files")
    visitor.field("Through date").fill("2026-05-10")
    visitor.unfold("For a backtest")
    visitor.menu("Stat to score").select_option("K%")
    visitor.press("Backtest")
    expect(page.locator(".heading")).to_contain_text("K% · 20 batting lines scored")
    results = server.http.get(f"/backtests/{page.url.rpartition('/')[2]}").json()["results"]
    best = min(results, key=lambda result: result["rank"])
    shown = visitor.rows(".scores")[0]
    assert shown["With luck"] == f"{100 * best['rmse']:.2f}"
    # Among so few players, luck accounts for all of the error.
    assert (best["talent_error"], shown["Typical miss"]) == (0, "lost in luck")
    expect(page.locator(".scores .sentence")).to_contain_text("too small to tell from luck")


def test_a_backtest_of_a_total_is_shown_in_its_own_unit(visitor, server):
    scores = server.finish("/backtest", players=whole_lines(40, later=250), stat="hr")
    visitor.visit(server, f"#/backtests/{scores['id']}")
    expect(visitor.page.locator(".heading")).to_contain_text("HR · 40 batting lines scored")
    assert visitor.rows(".scores")[0]["Typical miss"] == f"{scores['results'][0]['talent_error']:.1f}"


def test_a_saved_request_can_go_without_its_name(visitor, server):
    held = server.fit(league(40), name="In the body")["id"]
    visitor.visit(server)
    visitor.drop({"body.json": json.dumps({"name": "In the body", "players": league(30)}).encode()})
    visitor.press("Predict")
    visitor.press("Go on without a name")
    expect(visitor.page.locator("#result h1")).to_have_text("Unnamed fit")
    assert [fit["id"] for fit in named(server, "In the body")] == [held]


def test_a_new_option_is_a_field_and_is_sent_with_its_job(visitor, sqlite_url, tmp_path):
    page = visitor.page

    def sent_by(button):
        with page.expect_response(lambda reply: reply.request.method == "POST") as sent:
            visitor.press(button)
        assert sent.value.status == 202
        return dict(parse_qsl(urlsplit(sent.value.url).query))

    with Server(sqlite_url, workers=0, command=with_made_up_options(tmp_path)) as changed:
        visitor.visit(changed)
        visitor.choose("new.csv", as_csv(league(30, later=True)))
        expect(visitor.field("What new.csv holds")).to_contain_text("Scouting")
        visitor.field("Innings").fill("7")
        visitor.unfold("How to read the files")
        visitor.field("Mascots").fill("SEA:2")
        visitor.unfold("For a backtest")
        visitor.field("Rain").uncheck()
        assert sent_by("Predict") == {"name": "new.csv", "innings": "7", "mascots": "SEA:2"}
        expect(page.locator("#result")).to_contain_text("Waiting for a worker")
        page.go_back()
        assert sent_by("Backtest") == {"name": "new.csv", "rain": "false", "mascots": "SEA:2"}
        page.goto("about:blank")


def test_under_a_sub_path_a_lost_reply_and_a_second_try_make_one_fit(visitor, server, proxy, tmp_path):
    proxy.losing = True
    visitor.visit(proxy)
    visitor.choose("lost.csv", SMALL)
    visitor.press("Predict")
    expect(visitor.alert).to_contain_text("can't be reached")
    visitor.excuse("net::ERR")
    proxy.losing = False
    visitor.press("Predict")
    assert [visitor.wait_for_board()] == [fit["id"] for fit in named(server, "lost.csv")]
    visitor.wait_for_figures()
    assert visitor.download("Download report", tmp_path).name == "lost-predictions.html"
    assert visitor.page.get_by_role("link", name="API").evaluate("link => link.href") == f"{proxy.url}/docs"


def test_a_second_file_while_the_first_is_being_sent(visitor, server, proxy):
    status = visitor.page.locator("#upload-status")
    proxy.flowing.clear()
    visitor.visit(proxy)
    visitor.choose("slow.csv", SMALL)
    visitor.press("Predict")
    eventually(lambda: named(server, "slow.csv"))
    visitor.choose("second.csv", SEASONS)
    visitor.field("What second.csv holds").select_option("This season")
    visitor.press("Predict")
    expect(status).to_contain_text("Still busy with “slow.csv”")
    proxy.flowing.set()
    expect(status).to_contain_text("The fit of “slow.csv” is stored")
    visitor.press("Predict")
    expect(visitor.page.locator("#result h1")).to_have_text("second.csv")


def test_it_reconnects_after_a_restart_and_a_queued_fit_updates(visitor, sqlite_url):
    page = visitor.page
    with Server(sqlite_url, workers=0) as idle:
        visitor.visit(idle, "#" + idle.submit("/fit", players=league(30)))
        expect(page.locator("#result")).to_contain_text("Waiting for a worker")
        listing = page.context.new_page()
        listing.goto(idle.url)
        expect(listing.locator(".fits .tag")).to_have_text("queued")
        idle.kill()
        for each in page, listing:
            expect(each.locator("#connection")).to_have_text("The server can't be reached. Trying again…")
        with Worker(sqlite_url):
            idle.start()
            visitor.wait_for_board()
            expect(listing.locator(".fits li")).not_to_contain_text("queued")
        for each in page, listing:
            expect(each.locator("#connection")).to_be_empty()
        visitor.excuse("net::ERR")


def test_a_key_is_asked_for_again_and_can_be_forgotten(visitor, sqlite_url, tmp_path):
    page = visitor.page
    with Server(sqlite_url, api_keys="right-key") as keyed:
        visitor.visit(keyed, f"#/fits/{keyed.fit(league(30))['id']}")
        for key, answer in ("right\x01key", "can't be a key"), ("wrong “key”", "was refused"):
            visitor.field("API key").fill(key)
            visitor.press("Continue")
            expect(page.locator("#key")).to_contain_text(answer)
        visitor.excuse(401)
        visitor.field("API key").fill("right-key")
        visitor.press("Continue")
        visitor.wait_for_board()
        assert b"right-key" not in visitor.download("Download report", tmp_path).read_bytes()
        visitor.press("Forget key")
        expect(visitor.field("API key")).to_be_visible()
        expect(page.locator(".players")).to_have_count(0)
