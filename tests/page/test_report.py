"""The report and the plots, from the command and the library."""

import subprocess

import pytest
from playwright.sync_api import expect

import truetalent
from benchmarks.rig.browsing import BACKTEST_FIGURES
from benchmarks.rig.leagues import league
from benchmarks.rig.processes import TRUETALENT
from tests.data import ROOT
from tests.page.clubs import this_week
from truetalent.output.written import average_text

LEAGUE = ROOT / "examples" / "simulated_league.csv"


def command(*arguments, cwd):
    return subprocess.run([*TRUETALENT, *map(str, arguments)], cwd=cwd, capture_output=True, text=True)


def test_predicts_report_follows_its_flags(visitor, tmp_path):
    (tmp_path / "new.csv").write_text("name,H,AB\nSim Call-up,10,24\nSim Other,40,200\n")
    flags = ["--players", "new.csv", "--level", 0.5, "--threshold", 0.25, "--future-at-bats", 100]
    done = command("predict", LEAGUE, *flags, "--report", "out.html", cwd=tmp_path)
    assert "Sim Call-up" in done.stdout, done.stderr
    visitor.open_file(tmp_path / "out.html")
    visitor.wait_for_figures()
    expect(visitor.page.locator("h1")).to_have_text("simulated_league.csv")
    assert len(visitor.rows()) == 2
    call_up, _ = truetalent.fit(LEAGUE).predict(
        tmp_path / "new.csv", level=0.5, threshold=0.25, future_at_bats=100
    )
    dialog = visitor.open_player("Sim Call-up")
    dialog.locator(".tile", has_text="AVG").click()
    expect(dialog).to_contain_text("Chance of AVG above .250")
    expect(dialog).to_contain_text(f"{call_up.chance_above:.0%} over his next 100 at-bats")
    expect(dialog).to_contain_text(
        f"{average_text(call_up.outcome_low)}–{average_text(call_up.outcome_high)}"
    )
    expect(dialog).to_contain_text("50% ranges")


def test_the_report_shows_what_the_page_does_with_no_server(visitor, server, tmp_path):
    def seen():
        visitor.press("SLG")
        visitor.menu("Position").select_option("OF")
        shared = (
            "Player",
            "Team",
            "AB",
            "So far",
            "Predicted SLG",
            "vs. so far",
            "True talent",
            "Predicted line",
        )
        rows = [[row[title] for title in shared] for row in visitor.rows()]
        sheet = visitor.open_player("Sim Hitter 12")
        return rows, sheet.locator(".tiles, .why, .from-league").all_inner_texts()

    visitor.visit(server, f"#/fits/{server.fit(this_week())['id']}")
    report = visitor.download("Download report", tmp_path)
    served = seen()
    visitor.open_file(report)
    assert seen() == served
    visitor.page.go_back()
    expect(visitor.sheet).to_be_hidden()
    assert b"Sim Hitter 12" in visitor.download("Download CSV", tmp_path).read_bytes()


def test_backtests_report(visitor, tmp_path):
    done = command("backtest", LEAGUE, "--models", "naive,eb_ml", "--report", "out.html", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    visitor.open_file(tmp_path / "out.html")
    visitor.wait_for_figures(BACKTEST_FIGURES)
    assert [row["Method"] for row in visitor.rows(".scores")] == ["1. eb_ml", "2. naive"]


@pytest.mark.parametrize(
    ("report", "message"),
    [("./in.csv", "another name"), ("out.csv", "another name"), ("no/out.html", "Can't write")],
)
def test_a_report_overwrites_no_data_and_fails_plainly(tmp_path, report, message):
    (tmp_path / "in.csv").write_text(text := "H,AB\n10,40\n12,41\n9,50\n")
    done = command("predict", "in.csv", "--output", "out.csv", "--report", report, cwd=tmp_path)
    assert done.returncode == 1
    assert message in done.stderr
    assert (tmp_path / "in.csv").read_text() == text


def test_a_report_of_players_who_have_not_batted(visitor, tmp_path):
    fit = truetalent.fit(league(60))
    fit.predict([{"name": "Sim Rookie", "hits": 0, "at_bats": 0}]).report(
        tmp_path / "out.html", title="Spring"
    )
    visitor.open_file(tmp_path / "out.html")
    expect(visitor.page.locator("h1")).to_have_text("Spring")
    expect(visitor.open_player("Sim Rookie")).to_contain_text("Expect .")


def test_the_library_draws_what_the_routes_do(server):
    players, scored = league(60), league(200, later=True)
    for local, path in (
        (truetalent.fit(players), f"/plots/fits/{server.fit(players)['id']}"),
        (truetalent.backtest(scored), f"/plots/backtests/{server.finish('/backtest', players=scored)['id']}"),
    ):
        figures, served = local.plots(), server.http.get(path).json()["figures"]
        assert list(figures) == [figure["name"] for figure in served]
        for figure in served:
            for ours, theirs in zip(figures[figure["name"]].data, figure["data"], strict=True):
                assert list(ours.y) == pytest.approx(theirs["y"], abs=2e-5)
