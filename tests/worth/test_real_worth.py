"""The shipped constants on a real season. benchmarks.worth has the held-out figures."""

import numpy as np
import pytest

import truetalent
from benchmarks.deriving.worth import derive
from benchmarks.rig.seasons import OPENING_DAY, Seasons
from benchmarks.rig.worth import WITH_ABSENT, cut_on
from tests.data import data_file
from truetalent.analysis.backtest_totals import covered
from truetalent.analysis.predicting import predict
from truetalent.models.worth.stored import shipped_worth
from truetalent.sides.fields import SIDES
from truetalent.sides.options import PredictOptions
from truetalent.sides.pitching import PITCHING


@pytest.fixture(scope="module")
def seasons():
    return Seasons(data_file("seasons"))


def test_a_league_in_june(seasons):
    cut = cut_on(seasons, "2023-06-30")
    lines = predict(cut.fitted, None, PredictOptions(stats=["pa", "war", "wrc_plus"]))["stats"]
    trials, later, left = lines["pa"], cut.later_time, cut.fitted.worth.schedule.left
    by_pace = trials["observed"] * left / (162 - left)
    assert np.linalg.norm(trials["predicted"] - later) < 0.88 * np.linalg.norm(by_pace - later)
    assert 0.87 < covered(later, trials).mean() < 0.94
    assert lines["war"]["predicted"].sum() == pytest.approx(580 * left / 162, rel=0.15)
    index = lines["wrc_plus"]
    assert np.average(index["observed"], weights=trials["observed"]) == pytest.approx(100, abs=0.5)
    assert np.average(index["predicted"], weights=trials["predicted"]) == pytest.approx(100, abs=2.5)


def test_a_league_of_pitchers_in_june(seasons):
    cut = cut_on(seasons.of(PITCHING), "2023-06-30")
    lines = predict(cut.fitted, None, PredictOptions(stats=["ip", "war"]))["stats"]
    innings, later, left = lines["ip"], cut.later_time, cut.fitted.worth.schedule.left
    by_pace = innings["observed"] * left / (162 - left)
    assert np.linalg.norm(innings["predicted"] - later) < 0.88 * np.linalg.norm(by_pace - later)
    assert innings["predicted"].sum() == pytest.approx(later.sum(), rel=0.04)
    assert 0.87 < covered(later, innings).mean() < 0.94
    assert lines["war"]["predicted"].sum() == pytest.approx(400 * left / 162, rel=0.15)
    assert lines["war"]["observed"].sum() == pytest.approx(400 * (1 - left / 162), rel=0.15)


@pytest.mark.parametrize("side", SIDES.values(), ids=SIDES)
def test_the_derivation_gives_every_constant_that_is_shipped(seasons, side):
    def names(constants):
        return (
            {name: names(each) for name, each in constants.items()} if isinstance(constants, dict) else None
        )

    assert names(derive(seasons.of(side), [2017, 2018])) == names(shipped_worth(side))


@pytest.mark.parametrize(
    ("name", "options", "left"),
    [
        ("bbref_2023_midseason.txt", {}, 96),
        ("bbref_2025_cubs.xls", {}, 0),
        ("../pitching_exports/bbref_2023.csv", {}, 0),
        ("per_team_rows_2024.csv", {}, 0),
        ("fangraphs_2000_2018_cut.csv", {"season": 2005}, 0),
        ("lahman_batting_cut.csv", {"season": 2002}, 0),
    ],
)
def test_an_export_tells_the_games_left(name, options, left):
    fit = truetalent.fit(data_file(f"exports/{name}"), **options)
    assert fit.games_left == pytest.approx(left, rel=0.04)
    assert fit.predict().seasons_ahead == (left == 0)


def test_on_opening_day_last_seasons_players_may_not_play(seasons):
    cut = cut_on(seasons, f"2019-{OPENING_DAY}", WITH_ABSENT)
    found = predict(cut.fitted, None, PredictOptions(stats=["pa"]))
    assert found["stats"]["pa"]["predicted"].sum() == pytest.approx(cut.later_time.sum(), rel=0.05)
    assert found["chance_playing"].mean() == pytest.approx((cut.later_time > 0).mean(), abs=0.05)
