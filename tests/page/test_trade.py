"""A trade, built from boards and from the search, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.page.clubs import THIS_WEEK, this_week, wins_text


@pytest.fixture(scope="module")
def fit(server):
    return server.fit(this_week(), name="traded", as_of=THIS_WEEK, league="mlb")["id"]


def listed(visitor, way):
    return visitor.page.locator(f".{way} .traded .name")


def test_a_trade_is_built_from_a_board_and_a_search_and_its_link_holds_it(visitor, server, fit):
    page = visitor.page
    visitor.visit(server, f"#/fits/{fit}?pick=sim0&pick=sim1")
    visitor.press("Trade for")
    expect(page.locator(".outcome")).to_contain_text("Put a player on each side")
    page.go_back()
    visitor.open_player("Mike Trout")
    visitor.press("Trade away")
    expect(listed(visitor, "get")).to_have_text(["Tyler O'Neill", "AJ Pollock"])
    visitor.field("Add a player that you give up").fill("lee, derrek")
    page.keyboard.press("Enter")
    visitor.menu("Seasons of Derrek Lee").select_option("Through 2028")
    page.get_by_role("button", name="Move AJ Pollock to the other side").press("Enter")
    expect(listed(visitor, "give")).to_have_text(["AJ Pollock", "Mike Trout", "Derrek Lee"])
    expect(page.locator(".deal :focus")).to_have_count(1)
    visitor.press("Take out Mike Trout")

    link = page.url
    page.goto("about:blank")
    page.goto(link)
    asked = {"fit": fit, "sides": [["sim0"], ["sim1", {"player": "sim3", "seasons": 3}]]}
    get, give = server.http.post("/trade", json=asked).json()["sides"]
    expect(page.locator(".outcome .sentence")).to_contain_text(f"ahead is {get['chance_best']:.0%}.")
    pollock, lee = give["players"]
    now, *later = (season["war"] for season in lee["seasons"])
    assert [(row["Season"], row["You get"], row["You give up"]) for row in visitor.rows(".outcome")] == [
        ("Rest of 2026", wins_text(get["war"]), wins_text(pollock["war"] + now)),
        ("2027", "–", wins_text(later[0])),
        ("2028", "–", wins_text(later[1])),
        ("In all", wins_text(get["war"]), wins_text(give["war"])),
    ]
    expect(page.locator(".give .wins strong")).to_have_text(
        [wins_text(each["war"]) for each in (pollock, lee)]
    )
    expect(page.locator(".outcome")).to_contain_text("Fielding is not measured")

    page.get_by_role("link", name="Derrek Lee").click()
    expect(visitor.sheet.locator("h2")).to_have_text("Derrek Lee")
    visitor.press("Close")
    page.get_by_role("link", name="Trade", exact=True).click()
    expect(listed(visitor, "give")).to_have_count(2)
    visitor.press("Start again")
    expect(page.locator(".traded li")).to_have_count(0)


def test_a_finished_season_and_the_next_ones_fit_are_set_side_by_side_by_year(visitor, server, fit):
    finished = server.fit(this_week(), league="mlb", season=2025, games_left=0)["id"]
    visitor.visit(server, f"#/trade?get={finished}:2:sim0&give={fit}:2:sim1")
    sides = [[{"fit": each, "player": f"sim{at}", "seasons": 2}] for at, each in enumerate((finished, fit))]
    get, give = (
        {str(season["season"]): wins_text(season["war"]) for season in side["players"][0]["seasons"]}
        for side in server.http.post("/trade", json={"sides": sides}).json()["sides"]
    )
    expect(visitor.page.locator(".outcome")).to_contain_text("come out ahead")
    assert [(row["Season"], row["You get"], row["You give up"]) for row in visitor.rows(".outcome")[:-1]] == [
        (year, get[year], give[year]) for year in ("2026", "2027")
    ]


def test_on_a_phone_a_players_controls_share_a_line(visitor, server):
    undated = server.fit(this_week(), league="mlb", games_left=60)["id"]
    visitor.page.set_viewport_size({"width": 360, "height": 800})
    visitor.visit(server, f"#/trade?get={undated}:1:sim0")
    expect(visitor.menu("Seasons of Tyler O'Neill")).to_contain_text("Rest of the season")
    menu, remove = (
        visitor.page.locator(f".traded {each}").last.bounding_box() for each in ("select", "button")
    )
    assert remove["y"] < menu["y"] + menu["height"]


def test_whoever_cannot_be_weighed_is_named_and_no_old_answer_stands(visitor, server, fit):
    page, outcome = visitor.page, visitor.page.locator(".outcome")
    players = this_week()
    players[1]["name"] = marked_up = "<b>side 1, player 1</b>"
    finished = server.fit(players, league="mlb", season=2023, games_left=0)["id"]
    averages = server.fit(players, name="No wins", method="eb_ml")["id"]
    deal = f"#/trade?get={fit}:1:sim0&give={fit}:1:sim2"
    visitor.visit(server, f"{deal}&give={fit}:1:gone&give={averages}:1:sim4&give=deleted:1:sim5")
    faults = ["“traded” has no such player", "“No wins” gives no wins", "has been deleted"]
    expect(page.locator(".traded .bad")).to_contain_text(faults)
    for who in ("gone", "sim4", "sim5"):
        visitor.press(f"Take out {who}")
    expect(outcome).to_contain_text("come out ahead")

    visitor.field("Add a player that you give up").fill("side player")
    expect(page.locator(".give .found")).to_have_text("Nobody on these boards has such a name.")
    visitor.menu("Batters from").select_option(finished)
    page.locator(".found button").click()
    expect(visitor.alert).to_contain_text(f"{marked_up}: his fit starts with 2024, and that of Tyler O'Neill")
    expect(outcome).not_to_contain_text("come out ahead")
    assert page.locator("main b").count() == 0
    visitor.excuse(404, 422)
