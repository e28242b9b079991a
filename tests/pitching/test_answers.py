"""What is said of pitchers, by either method."""

import runpy

import numpy as np
import pytest

import truetalent
from tests.pitching.league import FILE, counts_in, cut_season, pitchers
from truetalent import InvalidInputError

METHODS = ("hierarchical", "marcel")
LINE = ("outs", "batters_faced", "hits", "home_runs", "walks", "strikeouts", "earned_runs")
WILD = [
    dict(zip(LINE, counts, strict=True))
    for counts in (
        (0, 7, 5, 5, 2, 0, 7),
        (1, 8, 5, 5, 2, 0, 7),
        (3, 3, 0, 0, 0, 3, 0),
        (3, 3, 0, 0, 0, 0, 1),
        (0, 0, 0, 0, 0, 0, 0),
        (600, 600, 0, 0, 0, 600, 0),
        (3, 300, 297, 297, 0, 0, 297),
    )
]


def fit_of(players, **options):
    return truetalent.fit(players, side="pitching", **options)


@pytest.fixture(scope="module", params=METHODS)
def fit(request):
    return fit_of(pitchers(), method=request.param)


@pytest.fixture(scope="module")
def batting():
    return truetalent.fit([{"hits": 30 + at, "at_bats": 130} for at in range(12)])


def only(*fields):
    return [{name: each[name] for name in fields} for each in pitchers()]


def test_the_simulated_pitchers_are_what_their_script_writes(monkeypatch):
    monkeypatch.syspath_prepend(FILE.parent)
    rows = runpy.run_path(str(FILE.with_name("simulate_pitching.py")))["simulated_rows"](count=20)
    written = [",".join("" if cell is None else str(cell) for cell in row) for row in rows]
    assert FILE.read_text().splitlines()[1 : len(rows) + 1] == written


def test_a_prediction_has_the_usual_stats_and_no_average(fit):
    (his,) = fit.predict([{"id": "p1"}]).to_dict()["predictions"]
    line = pitchers()[0]
    assert fit.side == "pitching"
    assert list(his["stats"]) == ["era", "fip", "k_rate", "bb_rate"]
    assert not [name for name in his if "average" in name or "at_bats" in name]
    assert (his["outs"], his["batters_faced"]) == (line["outs"], line["batters_faced"])
    assert his["stats"]["era"]["observed"] == pytest.approx(27 * line["earned_runs"] / line["outs"])
    assert his["stats"]["k_rate"]["observed"] == pytest.approx(line["strikeouts"] / line["batters_faced"])


@pytest.mark.parametrize("method", METHODS)
def test_the_leagues_fip_is_its_era_where_runs_come_easily(method):
    players = [counts_in(each) for each in pitchers() if each["outs"] > 30]
    players = [each | {"earned_runs": round(1.5 * each["earned_runs"])} for each in players]
    columns = fit_of(players, method=method).predict(explain=True).columns
    era, fip = columns["stats"]["era"], columns["stats"]["fip"]
    # Marcel's first step is not quite the league: it carries the rescaling.
    if method == "hierarchical":
        assert fip["steps"][0]["change"] == pytest.approx(era["steps"][0]["change"])
    for field in "observed", "predicted":
        pooled = [np.average(each[field], weights=columns["outs"]) for each in (era, fip)]
        assert pooled[0] > 5
        assert pooled[1] == pytest.approx(pooled[0], abs=0.25)


@pytest.mark.parametrize("max_shift", [None, 1])
def test_reasons_add_up_and_wild_lines_get_numbers(fit, max_shift):
    sent = [*pitchers()[:50], *WILD]
    found = fit.predict(sent, stats=fit.stats, explain=True, max_shift=max_shift).columns["stats"]
    for line in found.values():
        assert sum(step["change"] for step in line["steps"])[:50] == pytest.approx(line["predicted"][:50])
        moved = sum(skill["change"] for skill in line["from_observed"])
        assert moved[:55] == pytest.approx((line["predicted"] - line["observed"])[:55], abs=1e-6, nan_ok=True)
        assert (line["talent_low"] <= line["predicted"]).all()
        assert (line["predicted"] <= line["talent_high"]).all()
        assert (line["outcome_low"] <= line["outcome_high"]).all()


def test_runs_that_his_line_does_not_explain_are_put_down_to_stranding():
    line = dict(zip(LINE, (240, 340, 75, 10, 28, 76, 15), strict=True))
    (his,) = fit_of(pitchers()).predict([line], explain=True)
    most = max(his.stats["era"].from_observed, key=lambda skill: skill.change)
    assert (most.skill, most.so_far) == ("stranding", pytest.approx((103 - 15) / (103 - 14)))


def test_outcomes_are_over_his_own_innings_else_the_requests(fit):
    def width(own=None, **options):
        (his,) = fit.predict([{"id": "p1", "future_innings": own}], **options)
        return his.stats["era"].outcome_high - his.stats["era"].outcome_low

    assert width(future_innings=15) == width(15) == width(15, future_innings=200)
    assert width(15) > width() == width(future_innings=60) == width(0) > width(200)


def test_the_lowest_era_and_the_most_strikeouts_are_best(fit):
    ace, poor = (
        dict(zip(LINE, counts, strict=True))
        for counts in ((300, 380, 60, 5, 20, 130, 20), (300, 480, 130, 22, 55, 50, 80))
    )
    for stat in None, "fip", "whip", "k_rate", "bb_rate":
        compared = fit.compare(ace, poor, stat=stat, future_innings=40)
        assert compared.stat == (stat or "era")
        assert compared.chance_a_better > compared.a.chance_best_outcome > 0.6
        assert (compared.a.future_innings, compared.chance_a_outhits) == (40, None)


def test_a_starter_is_better_in_relief():
    fit = fit_of(pitchers())
    starter = next(each for each in pitchers() if each["games_started"] > 10)
    own, starting, relieving = (
        fit.predict([{"id": starter["id"]}], role=role).columns["stats"]["era"]["predicted"][0]
        for role in (None, "starter", "reliever")
    )
    assert own == pytest.approx(starting, abs=0.05)
    assert relieving < starting - 0.1


@pytest.mark.parametrize("method", METHODS)
def test_the_stats_follow_the_counts(method):
    def stats(*fields):
        return fit_of(only("outs", *fields), method=method).predict().columns["stats"]

    assert list(stats("earned_runs")) == ["era"]
    assert list(stats("strikeouts")) == ["k_rate"]
    era = stats("strikeouts", "walks", "home_runs")["era"]
    assert np.isnan(era["observed"]).all()
    assert 3.3 < era["predicted"].mean() < 4.6
    with pytest.raises(InvalidInputError, match="add earned_runs or strikeouts"):
        stats()


@pytest.mark.parametrize("method", METHODS)
def test_a_mistyped_line_is_warned_of(method):
    mistyped = {"id": "typo", "outs": 150, "batters_faced": 210, "earned_runs": 170}
    (warning,) = (each for each in fit_of([*pitchers(), mistyped], method=method).warnings if each.ids)
    assert (warning.code, warning.ids) == ("odd_lines", ["typo"])
    assert "50.0 innings" in warning.message


@pytest.mark.parametrize("method", METHODS)
def test_a_league_without_an_out_still_gets_numbers(method):
    (his,) = fit_of([dict(zip(LINE, (0, 2, 0, 0, 2, 0, 1), strict=True))], method=method).predict()
    assert his.stats["era"].observed is None
    assert 0 < his.stats["era"].predicted <= 100


def test_marcel_worked_by_hand():
    def pitcher(age, outs, strikeouts, last_strikeouts):
        last = {"seasons_ago": 1, "batters_faced": 500, "outs": 350, "strikeouts": last_strikeouts}
        return {"age": age, "batters_faced": 200, "outs": outs, "strikeouts": strikeouts, "history": [last]}

    # The league struck out a quarter this season, and a fifth in the last.
    found = fit_of([pitcher(24, 150, 60, 120), pitcher(39, 130, 40, 80)], method="marcel")
    weight = 4 * 200 + 3 * 500 + 1200
    before = 1 - 4 * 200 / weight
    strikeouts = (2300 * np.array([1.2, 0.8]) + 1200) / weight * (1 + np.array([0.03, -0.03]) * before)
    strikeouts *= 0.25 / strikeouts.mean()
    outs = 0.7 * (800 * np.array([150, 130]) / 140 + 2700) / weight
    stats = found.predict(stats=["k_rate", "k_per_9"]).columns["stats"]
    assert stats["k_rate"]["predicted"] == pytest.approx(strikeouts)
    assert stats["k_per_9"]["predicted"] == pytest.approx(27 * strikeouts / outs)


@pytest.mark.parametrize("stat", ["era", "fip", "k_rate"])
def test_a_backtest_scores_what_came_later(stat):
    players = cut_season()
    scored = truetalent.backtest(players, side="pitching", rows=True, stat=None if stat == "era" else stat)
    assert (scored.options["side"], scored.options["stat"]) == ("pitching", stat)
    assert [result.label for result in scored.results] == list(METHODS)
    assert all(0.84 < result.coverage < 0.96 for result in scored.results)
    later = {each["id"]: each["later_batters_faced"] for each in players}
    assert all(row.later_batters_faced == later[row.id] >= 11 for row in scored.rows)
    misses = [row.result - row.predictions["marcel"] for row in scored.rows]
    assert np.sqrt(np.mean(np.square(misses))) == pytest.approx(scored.results[1].rmse)
    assert "pitching lines scored" in str(scored)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"threshold": 0.3}, "threshold: is for batting.*use thresholds"),
        ({"against": "L"}, "against: is for batting"),
        ({"future_at_bats": 100}, "future_at_bats: is for batting.*use future_innings"),
        ({"stats": ["woba"]}, "woba is no stat of pitching; ask for era"),
        ({"players": [{"hits": 3, "at_bats": 10}]}, "row 1, at_bats: is a field of batting"),
        ({"players": [{"id": "p1"}], "side": "batting"}, "side: the fit is of pitching"),
    ],
)
def test_what_is_for_batters_is_refused(fit, options, said):
    with pytest.raises(InvalidInputError, match=said):
        fit.predict(**options)


@pytest.mark.parametrize("options", [{"role": "starter"}, {"future_innings": 9}, {"stats": ["era"]}])
def test_and_the_other_way_about(batting, options):
    with pytest.raises(InvalidInputError, match="of batting"):
        batting.predict(**options)


def test_the_papers_and_a_batting_fit_have_nothing_to_say_of_pitchers(fit, batting):
    with pytest.raises(InvalidInputError, match=r"gmleb gives only batting averages.*hierarchical or marcel"):
        fit_of(pitchers(), method="gmleb")
    with pytest.raises(InvalidInputError, match="for k_rate, use hierarchical or marcel"):
        truetalent.backtest(cut_season(), side="pitching", stat="k_rate", models=["naive"])
    with pytest.raises(InvalidInputError, match="since: is a fit of batting"):
        fit.board(since=batting)


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ({"IP": 45.1}, "send outs"),
        ({"batters_faced": 90, "ground_balls": 50, "air_balls": 50}, "air_balls: 50 is more than his 40"),
    ],
)
def test_a_line_that_cannot_be_is_refused(fit, sent, said):
    with pytest.raises(InvalidInputError, match=said):
        fit.predict([sent])


def test_a_feature_named_projection_is_not_dropped_in_silence(fit):
    predicted = fit.predict([{"outs": 90, "features": {"projection": 3.3}}])
    assert [warning.code for warning in predicted.warnings] == ["ignored_input"]


def test_runs_and_wins_are_given_only_where_era_is():
    fit = fit_of(only("outs", "strikeouts"), league="mlb")
    assert fit.further_stats == ["ip", "so"]
    with pytest.raises(InvalidInputError, match="war needs era"):
        fit.predict(stats=["war"])


def test_wins_are_not_scored_without_later_runs():
    line = {"outs": 90, "hits": 30, "home_runs": 3, "walks": 9, "strikeouts": 30}
    later = {f"later_{name}": count for name, count in line.items()}
    with pytest.raises(InvalidInputError, match="later_earned_runs"):
        truetalent.backtest([line | later] * 9, side="pitching", stat="war", models=[{"league": "mlb"}])


@pytest.mark.parametrize(("count", "is_drawn"), [("strikeouts", True), ("walks", True), ("home_runs", False)])
def test_a_fit_without_era_has_a_report(count, is_drawn, tmp_path):
    fit = fit_of(only("outs", count))
    assert bool(fit.plots()) == is_drawn
    fit.report(tmp_path / "report.html")


def test_a_fip_below_nothing_is_drawn():
    unhittable = {"outs": 33, "strikeouts": 25, "walks": 0, "home_runs": 0}
    fit = fit_of([*only("outs", "strikeouts", "walks", "home_runs"), unhittable])
    bars = fit.plots()["talent"].to_dict()["data"][0]
    assert bars["x"][0] < 0
    assert sum(bars["y"]) == pytest.approx(1)
