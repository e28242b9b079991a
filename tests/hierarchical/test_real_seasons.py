"""The shipped constants on real seasons. docs/accuracy.md has the figures."""

import numpy as np
import pytest

import truetalent
from benchmarks.rig import what_if
from benchmarks.rig.scoring import (
    AGAINST_PROFESSIONALS,
    EVERYTHING,
    PAPER_ROWS,
    PAPER_YEARS,
    against_marcel,
    against_professionals,
    bias,
    each_year,
    pooled,
    ratio,
    scored,
)
from benchmarks.rig.seasons import OPENING_DAY, YEARS, Inputs, Seasons
from benchmarks.rig.simulated import averages, codes, fit
from tests.data import data_file
from truetalent.models.hierarchical.method import HIERARCHICAL
from truetalent.models.registry import METHODS
from truetalent.sides.stat_table import STATS

FIRST_HALF = PAPER_ROWS["first half alone"]


@pytest.fixture(scope="module")
def seasons():
    return Seasons(data_file("seasons"))


def check_intervals(rows, wide, narrow, names=STATS):
    for name in names:
        assert rows[f"{name} 0.9"].mean() == pytest.approx(0.9, abs=wide), name
        assert rows[f"{name} 0.5"].mean() == pytest.approx(0.5, abs=narrow), name


@pytest.mark.parametrize(
    ("cut", "limits"),
    [
        ("06-30", (0.83, 0.86, 0.84, 0.79, 0.78, 0.93)),
        ("04-30", (0.76, 0.83, 0.74, 0.67, 0.80, 0.87)),
        (OPENING_DAY, (0.81, 0.80, 0.85, 0.78, 0.77, 0.91)),
    ],
)
def test_it_beats_marcel_without_bias_and_its_intervals_hold(seasons, cut, limits):
    rows, ratios = against_marcel(seasons, each_year(HIERARCHICAL), cut, Inputs())
    for (name, (found, _)), limit in zip(ratios.items(), limits, strict=True):
        assert found <= limit, name
    assert max(abs(bias(rows, "avg")), abs(bias(rows, "woba"))) < 0.002
    check_intervals(rows, 0.02, 0.03)
    if cut != OPENING_DAY:
        check_intervals(rows[rows.part_timer], 0.03, 0.04)


def test_its_intervals_hold_with_every_input_and_for_rookies(seasons):
    rows = scored(pooled(seasons, each_year(HIERARCHICAL), "06-30", EVERYTHING))
    check_intervals(rows, 0.02, 0.03)
    check_intervals(rows[rows.rookie], 0.03, 0.04, STATS.keys() - {"hr_rate"})
    # Many rookies hit none or one, and a smooth range fits such counts badly.
    check_intervals(rows[rows.rookie], 0.03, 0.05, ["hr_rate"])


@pytest.mark.parametrize(
    ("inputs", "woba", "avg"),
    list(
        zip(
            list(AGAINST_PROFESSIONALS.values())[1:],
            (1.02, 1.0, 0.96, 1.1, 0.99, 0.97, 0.94),
            (1.04, 1.02, 0.96, 1.12, 0.99, 0.97, 0.94),
            strict=True,
        )
    ),
)
def test_it_is_level_with_the_professionals(seasons, inputs, woba, avg):
    found = against_professionals(seasons, each_year(HIERARCHICAL), inputs, ("woba", "avg"))
    assert found["woba"][0] <= woba
    assert found["avg"][0] <= avg


def test_rockies_and_those_who_join_them_hit_as_predicted(seasons):
    assert max(map(abs, what_if.rockies(seasons, each_year(HIERARCHICAL)).values())) < 0.005


def test_his_hand_foretells_his_line_against_each_hand(seasons):
    rows, (found, _) = what_if.against_each_hand(seasons, each_year(HIERARCHICAL))
    assert found < 0.78
    check_intervals(rows, 0.02, 0.03)


@pytest.mark.parametrize("ahead", [1, 2, 3, 4])
def test_it_beats_marcel_seasons_ahead_for_young_and_old_alike(seasons, ahead):
    rows, (found, _) = what_if.seasons_ahead(seasons, each_year(HIERARCHICAL), ahead)
    assert found < 0.87
    assert abs(what_if.age_gap(rows)) < 0.008
    check_intervals(rows, 0.02, 0.03, STATS.keys() - {"k_rate"})
    # The league's strikeouts rose in nearly every one of these years, which no prediction foresaw.
    check_intervals(rows, *((0.02, 0.03) if ahead < 3 else (0.05, 0.055)), ["k_rate"])


def test_it_keeps_ahead_on_the_papers_measure_without_marking_part_timers_down(seasons):
    base = pooled(seasons, each_year(METHODS["james_stein"], PAPER_YEARS), "06-30", FIRST_HALF)
    for inputs, limit in zip(PAPER_ROWS.values(), (0.97, 0.87, 0.81), strict=True):
        rows = pooled(seasons, each_year(HIERARCHICAL, PAPER_YEARS), "06-30", inputs)
        assert ratio(rows.tse[rows.scored], base.tse[base.scored])[0] < limit
        assert abs(bias(scored(rows[rows.so_far < 80]), "avg")) < 0.006


@pytest.mark.parametrize("cut", ["04-30", "06-30"])
def test_hits_alone_give_an_unbiased_board(seasons, cut):
    assert abs(bias(scored(pooled(seasons, each_year(HIERARCHICAL), cut, FIRST_HALF)), "avg")) < 0.002


@pytest.mark.parametrize("inputs", [FIRST_HALF, Inputs()])
@pytest.mark.parametrize("year", [2012, 2023])
def test_a_list_of_leaders_is_predicted_as_its_league_would(seasons, year, inputs):
    players = seasons.players(f"{year}-06-30", inputs).without_later_counts()
    right, average, short = averages(fit(players)), players.hits / players.at_bats, players.at_bats < 150
    for chosen, limit in (
        (np.argsort(short - average)[:30], 0.012),
        (np.argsort(short + abs(average - 0.317))[:3], 0.02),
    ):
        listed = fit(players.take(chosen))
        assert abs(np.mean(averages(listed) - right[chosen])) < limit
        assert codes(listed) == ["selected_players"]


def test_a_table_of_qualified_hitters_is_ranked_by_their_lines_and_histories():
    found = truetalent.fit(data_file("exports/fangraphs_2000_2018_cut.csv")).predict().columns
    order = np.argsort(-found["predicted_average"])
    assert found["observed_average"][order[0]] > 0.31
    assert found["observed_average"].argmax() in order[:10]
    assert np.median(found["shrinkage_weight"]) < 0.75


@pytest.mark.parametrize("inputs", PAPER_ROWS.values())
def test_removing_the_pitcher_flags_leaves_the_bench_where_it_was(seasons, inputs):
    moves = []
    for year in PAPER_YEARS[:12:2]:
        players = seasons.players(f"{year}-06-30", inputs).without_later_counts()
        bench = ~players.is_pitcher & (players.at_bats >= 11) & (players.at_bats <= 80)
        moves += list((averages(fit(players.without("pitcher"))) - averages(fit(players)))[bench])
    assert np.abs(moves).mean() < 0.005


def test_no_real_league_draws_a_warning(seasons):
    leagues = (seasons.players(f"{year}-06-30", EVERYTHING).without_later_counts() for year in YEARS)
    assert [code for players in leagues for code in codes(fit(players))] == []


@pytest.mark.parametrize("day", ["2014-04-30", "2022-04-12", "2022-04-30"])
def test_an_april_league_with_many_zeros_is_not_taken_for_a_list(seasons, day):
    players = seasons.players(day, Inputs(depth=0)).without_later_counts()
    assert codes(fit(players.take(~players.is_pitcher))) == []


def test_home_runs_without_strikeouts_leave_a_slow_pitch_interval_narrow():
    best, *_ = truetalent.fit(data_file("../cases/slowpitch_hr_no_so.csv")).predict()
    assert best.talent_high - best.talent_low < 0.23
