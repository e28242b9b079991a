"""Pitchers' board, view, plots and report."""

import csv
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import truetalent
from benchmarks.rig.browsing import BACKTEST_FIGURES
from tests.data import ROOT, data_file
from tests.page.exports import PITCHERS

STAFFS = ROOT / "examples" / "simulated_pitching.csv"


def test_pitchers_have_the_board_the_view_a_comparison_and_the_report(visitor, server, tmp_path):
    page, sheet = visitor.page, visitor.sheet
    visitor.visit(server)
    visitor.press("its pitchers")
    fit = visitor.wait_for_board()
    visitor.field("Min. IP").fill("60")
    visitor.menu("Moves since").select_option(index=1)
    expect(page.locator(".moved")).to_contain_text("Better since May 31")
    asked = {"stats": "era,ip", "sort": "era"}
    served = server.http.get(f"/fits/{fit}/players", params=asked).json()["predictions"]
    starters = [player for player in served if player["outs"] >= 180][:25]
    assert [
        (row["Player"], row["IP"], row["Predicted ERA"], row["IP to come"]) for row in visitor.rows()
    ] == [
        (
            each["name"],
            "{}.{}".format(*divmod(each["outs"], 3)),
            f"{each['stats']['era']['predicted']:.2f}",
            f"{each['stats']['ip']['predicted']:.0f}",
        )
        for each in starters
    ]
    best, second, *_ = starters
    saved = next(
        csv.DictReader(visitor.download("Download CSV", tmp_path).read_text("utf-8-sig").splitlines())
    )
    assert (int(saved["outs"]), float(saved["era_predicted"])) == (
        best["outs"],
        best["stats"]["era"]["predicted"],
    )
    visitor.press("K%")
    rates = [float(row["Predicted K%"].removesuffix("%")) for row in visitor.rows()]
    assert rates == sorted(rates, reverse=True)
    visitor.press("ERA")

    visitor.open_player(best["name"])
    so_far, to_come = (round(best["stats"]["era"][each], 2) for each in ("observed", "predicted"))
    move = f"{abs(to_come - so_far):.2f} {'more' if to_come > so_far else 'less'}"
    expect(sheet.locator(".why")).to_contain_text(
        f"His ERA is {so_far:.2f} so far. Expect {move}, because his"
    )
    (explained,) = server.predict(fit, players=[{"id": best["id"]}], explain=True)["predictions"]
    steps = {each["step"]: each["change"] for each in explained["stats"]["era"]["steps"]}
    shown = [skill for skill in ("strikeouts", "walks", "home_runs") if abs(steps[skill]) > 0.01]
    assert shown
    for skill in shown:
        # More strikeouts lower an ERA, and more of the others raise it.
        way = "more" if (steps[skill] < 0) == (skill == "strikeouts") else "fewer"
        expect(sheet.locator(".reasons")).to_contain_text(f"for {way} {skill.replace('_', ' ')} than")
    expect(sheet.locator(".trajectory")).to_contain_text(f"{to_come:.2f} on Jun 30")
    reasons = sheet.locator(".tiles, .why, .from-league").all_inner_texts()
    sheet.get_by_role("combobox", name="Role").select_option("Reliever")
    expect(sheet.locator(".line")).to_contain_text("the rest of 2026, as a reliever")
    visitor.field("ERA to beat").fill("325")
    page.keyboard.press("Enter")
    asked = {"players": [{"id": best["id"]}], "role": "reliever", "thresholds": {"era": 3.25}}
    line = server.predict(fit, **asked)["predictions"][0]["stats"]["era"]
    expect(sheet.locator(".chances")).to_contain_text("at or below")
    expect(sheet.locator(".odds")).to_contain_text(f"{1 - line['chance_above']:.0%} over his next 60 innings")
    assert not re.search(r"at-bat|\bAB\b|undefined|NaN|null", page.locator("#result").inner_text())

    visitor.visit(server, f"#/fits/{fit}?pick={best['id']}&pick={second['id']}&compare=1&innings=30")
    asked = {"fit": fit, "players": [best["id"], second["id"]], "future_innings": 30}
    chances = [
        each["chance_best_outcome"] for each in server.http.post("/compare", json=asked).json()["players"]
    ]
    expect(sheet.locator(".sentence")).to_contain_text("Over his next 30 innings")
    assert {row["Best results"] for row in visitor.rows(".verdict")} == {f"{each:.0%}" for each in chances}
    visitor.press("Close")

    visitor.open_file(visitor.download("Download report", tmp_path))
    visitor.wait_for_figures()
    visitor.open_player(best["name"])
    assert sheet.locator(".tiles, .why, .from-league").all_inner_texts() == reasons


def test_a_pitchers_backtest_with_an_option_is_in_runs(visitor, server, tmp_path):
    scores = truetalent.backtest(STAFFS, models=[{"league": "mlb"}, {}, {"method": "marcel"}])
    visitor.visit(server)
    visitor.choose("staffs.csv", STAFFS.read_bytes())
    visitor.unfold("The method")
    visitor.menu("League").select_option("mlb")
    visitor.press("Backtest")
    visitor.open_file(visitor.download("Download report", tmp_path))
    visitor.wait_for_figures(BACKTEST_FIGURES)
    expect(visitor.page.locator(".heading")).to_contain_text(re.compile(r"ERA · \d+ pitching lines scored"))
    misses = sorted(result.talent_error for result in scores.results)
    assert [row["Typical miss"] for row in visitor.rows(".scores")] == [f"{miss:.3f}" for miss in misses]
    assert scores.plots()["ranking"].data[0].x == pytest.approx(misses)


@pytest.mark.parametrize("method", ["hierarchical", "marcel"])
def test_the_plots_are_of_era(method):
    fit = truetalent.fit(STAFFS, method=method)
    figures, table = fit.plots(), fit.predict(stats=["era"], level=0.6827).to_pandas()
    for dots in (trace for trace in figures["shrinkage"].data if trace.customdata):
        field = "era_predicted" if dots.x[0] else "era_observed"
        assert dots.y == pytest.approx(table[field][list(dots.customdata)].tolist(), abs=1e-5)

    drawn, (_, curve) = table.query("outs >= 30"), figures["talent"].data
    mean = np.average(curve.x, weights=curve.y)
    within = np.mean(((drawn.era_talent_high - drawn.era_talent_low) / 2) ** 2)
    assert mean == pytest.approx(drawn.era_predicted.mean(), abs=0.05)
    assert np.average((np.array(curve.x) - mean) ** 2, weights=curve.y) == pytest.approx(
        drawn.era_predicted.var() + within, rel=0.1
    )

    # Luck's variance in earned runs is 2.05 times their count.
    band, _, centre = figures["regression"].data
    innings, era = centre.x[-1], 100 * np.sin(centre.y[-1]) ** 2
    high, low = 100 * np.sin(band.y[len(centre.x) - 1 : len(centre.x) + 1]) ** 2
    assert (high - low) / 2 == pytest.approx(1.96 * np.sqrt(2.05 * 9 * era / innings), rel=0.05)


def test_the_weights_plot_names_the_stat_that_they_are_of():
    fit = truetalent.fit(STAFFS)
    table = fit.predict(stats=["k_rate"]).to_pandas()
    own, moved = (table[f"k_rate_{each}"] - table.k_rate_prior for each in ("observed", "predicted"))
    expected = ((1 - table.shrinkage_weight) * own).dropna()
    assert expected @ moved[expected.index] / (expected @ expected) == pytest.approx(1, abs=0.1)
    assert b"The share of his predicted K% that comes from" in fit.predict().to_report()


def test_a_fit_of_strikeouts_alone_has_its_board_and_a_wild_line_is_drawn(visitor, server):
    staff = [{"id": str(n), "batters_faced": 90 + n, "strikeouts": 10 + 2 * n} for n in range(12)]
    visitor.visit(server, f"#/fits/{server.fit(staff, side='pitching')['id']}?player=3")
    expect(visitor.sheet.locator(".why")).to_contain_text("His K% is 17.2% so far.")
    shelled = {"id": "shelled", "outs": 1, "batters_faced": 900, "earned_runs": 800}
    relievers = [{"id": str(n), "outs": 3 + n, "earned_runs": n % 3} for n in range(8)]
    figures = truetalent.fit([*relievers, shelled], side="pitching").plots()
    assert len(figures["talent"].data[0].x) < 50


def test_without_earned_runs_the_plots_are_of_fip():
    figures = truetalent.fit(data_file(PITCHERS)).plots()
    assert list(figures) == ["shrinkage", "talent", "weights"]
    assert figures["talent"].layout.xaxis.title.text == "FIP"
