"""Moves between a name's fits, and from a player's line, wherever they are shown."""

import csv
import re

import pytest
from playwright.sync_api import expect

from benchmarks.rig.browsing import visiting
from benchmarks.rig.leagues import league
from tests.page.clubs import LAST_WEEK, THIS_WEEK, as_csv, last_week, this_week
from truetalent.output.written import average_text


def dates_offered(visitor):
    visitor.wait_for_board()
    return [
        text.replace("\xa0", " ")
        for text in visitor.menu("Moves since").locator("option").all_inner_texts()[1:]
    ]


def number(text):
    return float(text.replace("−", "-"))


@pytest.fixture(scope="module")
def corrected(server):
    """A name's two weeks, each of which was first sent wrongly."""
    for players, as_of in (this_week(), LAST_WEEK), (last_week(), LAST_WEEK), (last_week(), THIS_WEEK):
        server.fit(players, name="moves/corrected", as_of=as_of)
    return "#/fits/" + server.fit(this_week(), name="moves/corrected", as_of=THIS_WEEK)["id"]


def test_a_move_has_one_value_on_the_board_in_his_view_the_csv_and_the_report(
    visitor, server, corrected, tmp_path
):
    visitor.visit(server, f"{corrected}?rows=60&since={LAST_WEEK}")
    assert dates_offered(visitor) == ["Jul 20"]
    expect(visitor.page.locator(".moved")).to_contain_text("Better since")
    rows = visitor.rows()
    saved = csv.DictReader(visitor.download("Download CSV", tmp_path).read_text("utf-8-sig").splitlines())
    for row, line in zip(rows, saved, strict=True):
        assert number(row["Since Jul 20"]) == float(line["woba_change"])
        assert number(row["vs. so far"]) == float(line["woba_vs_so_far"])
        assert number(row["vs. so far"]) == pytest.approx(float(row["Predicted wOBA"]) - float(row["So far"]))
    report, reasons = visitor.download("Download report", tmp_path), []

    def reasons_of(place):
        visitor.page.locator(".table a.name").nth(place).click()
        expect(visitor.sheet.locator(".reasons")).to_be_visible()
        return visitor.sheet.locator(".why, .from-league").all_inner_texts()

    for place, row in enumerate(rows[:8]):
        reasons.append(reasons_of(place))
        expect(visitor.sheet.locator(".trajectory")).to_contain_text(f"on Jul 27 ({row['Since Jul 20']})")
        expect(visitor.sheet.locator(".chart .dot")).to_have_count(2)
        assert f"Expect {abs(round(1000 * number(row['vs. so far']))) or 'the same'}" in reasons[-1][0]
        visitor.press("Close")
    visitor.open_file(report)
    for place, served in enumerate(reasons):
        assert reasons_of(place) == served
        visitor.press("Close")


@pytest.mark.parametrize("undated_is_later", [False, True])
def test_an_undated_fit_stands_where_it_belongs_in_the_season(visitor, server, undated_is_later):
    name = f"moves/undated {undated_is_later}"
    if undated_is_later:
        later = server.fit(this_week(), name=name)
        server.fit(last_week(), name=name, as_of=LAST_WEEK)
    else:
        for _ in range(2):
            server.fit(last_week(), name=name)
        later = server.fit(this_week(), name=name, as_of=THIS_WEEK)
    visitor.visit(server, f"#/fits/{later['id']}")
    offered = [text.partition(" (")[0] for text in dates_offered(visitor)]
    assert offered == (["Jul 20"] if undated_is_later else ["Fit 2", "Fit 1"])
    visitor.menu("Moves since").select_option(index=1)
    expect(visitor.page.locator(".moved")).to_contain_text("Better since")
    order = r"on Jul\s20, .* in fit\s2" if undated_is_later else r"in fit\s1, .* on Jul\s27"
    expect(visitor.open_player("Mike Trout").locator(".trajectory")).to_contain_text(re.compile(order))


def test_fits_by_month_stand_in_the_seasons_order_however_they_were_sent(visitor, server):
    months = as_csv(
        [
            {"id": p["id"], "season": 2025, "month": month, "H": p["hits"] + month, "AB": p["at_bats"]}
            for month in (4, 5, 6)
            for p in last_week()
        ]
    )
    for month in (6, 4, 5):
        asked = {"name": "moves/months", "through_month": month}
        server.http.post("/fit", params=asked, files={"players": months}, headers={"Prefer": "wait=300"})
    visitor.visit(server, "#/fits/moves/months?player=sim2")
    expect(visitor.sheet.locator(".trajectory")).to_contain_text(re.compile(r"on Apr\s30, .* on Jun\s30"))
    visitor.press("Close")
    assert dates_offered(visitor) == ["May 31", "Apr 30"]


def test_an_earlier_fit_without_the_stat_says_so_and_another_seasons_has_its_year(visitor, server):
    averages = [{name: player[name] for name in ("id", "name", "hits", "at_bats")} for player in last_week()]
    server.fit(averages, name="moves/years", as_of="2025-07-20")
    server.fit(this_week(), name="moves/years", as_of=THIS_WEEK)
    visitor.visit(server, "#/fits/moves/years?since=2025-07-20")
    expect(visitor.page.locator(".moved")).to_contain_text("since Jul 20, 2025: that fit can't give wOBA")
    visitor.press("AVG")
    expect(visitor.open_player("Mike Trout").locator(".trajectory")).to_contain_text("on Jul 27, 2026")


def test_a_phone_keeps_at_bats_the_sorted_column_and_every_chip(browser, server, corrected):
    picks = "&".join(f"pick=sim{number}" for number in range(4))
    with visiting(browser, 390, "touch") as visitor:
        visitor.hold_figures()
        for sort, title in ("-change", "Since Jul 20"), ("age", "Age"), ("-talent", "True talent"):
            visitor.visit(server, f"{corrected}?since={LAST_WEEK}&sort={sort}&{picks}")
            expect(visitor.page.locator("th[aria-sort]")).to_have_text(title)
            assert {"AB", title} <= set(visitor.rows()[0])
            assert visitor.spills() == []
        for chip in visitor.page.locator(".tray .chip").all():
            expect(chip).to_be_in_viewport(ratio=1)


def test_the_reasons_start_from_his_line(visitor, server):
    lucky = {
        "id": "lucky",
        "at_bats": 230,
        "hits": 92,
        "doubles": 12,
        "home_runs": 4,
        "walks": 18,
        "strikeouts": 30,
    }
    fit = server.fit([*this_week(), lucky])["id"]
    (served,) = server.predict(fit, players=[{"id": "lucky"}], stats=["avg"], explain=True)["predictions"]
    line = served["stats"]["avg"]
    (in_play,) = (each for each in line["from_observed"] if each["skill"] == "balls_in_play")
    visitor.visit(server, f"#/fits/{fit}?player=lucky&stat=avg")
    expect(visitor.sheet.locator(".why .sentence")).to_contain_text(
        f"His AVG is .400 so far. Expect {400 - round(1000 * line['predicted'])} points less, "
        f"because his .449 on balls in play should be about {average_text(in_play['expected'])}"
    )
    *steps, total = map(number, visitor.sheet.locator(".why dd").all_inner_texts())
    assert sum(steps) == pytest.approx(total)
    expect(visitor.sheet.locator(".reasons")).to_contain_text("for more hits in play than expected")


def test_a_slugger_loses_points_for_less_power_than_before(visitor, server):
    line = {"at_bats": 400, "hits": 130, "doubles": 20, "walks": 120, "strikeouts": 50}
    history = [line | {"seasons_ago": ago, "home_runs": 70} for ago in (1, 2, 3)]
    fit = server.fit([*this_week(), line | {"id": "slugger", "home_runs": 40, "history": history}])["id"]
    visitor.visit(server, f"#/fits/{fit}?player=slugger&why=hr_rate")
    expect(visitor.sheet.locator(".reasons")).to_contain_text(
        re.compile(r"Take off [\d.]+ percentage points? for less power than his earlier seasons suggested")
    )


def test_the_share_that_gmleb_moves_a_man_is_his_own(visitor, server):
    fit = server.fit([*league(200), {"id": "far", "hits": 130, "at_bats": 300}], method="gmleb")["id"]
    (served,) = server.predict(fit, players=[{"id": "far"}])["predictions"]
    prior, predicted, observed = (
        round(served[f"{each}_average"], 3) for each in ("prior", "predicted", "observed")
    )
    visitor.visit(server, f"#/fits/{fit}?player=far")
    expect(visitor.sheet).to_contain_text(
        f"He is moved {(predicted - prior) / (observed - prior):.0%} of the way"
    )
    expect(visitor.sheet).not_to_contain_text("count for")
