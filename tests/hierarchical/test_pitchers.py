"""Pitchers, flagged or not. All simulated."""

import numpy as np
import pytest

from benchmarks.rig.simulated import averages, codes, fit, hitters, lines, predicted
from truetalent.sides.checks import checked_players


@pytest.fixture(scope="module")
def marked():
    random = np.random.default_rng(13)
    columns, _ = hitters(random, 500, at_bats=(1, 330))
    at_bats = random.integers(1, 40, 200)
    hits = random.binomial(at_bats, np.sin(random.normal(0.38, 0.057, 200)) ** 2)
    both = {"hits": np.r_[columns["hits"], hits], "at_bats": np.r_[columns["at_bats"], at_bats]}
    return checked_players(both | {"pitcher": np.repeat([0, 1], [500, 200])})


def test_unmarked_pitchers_leave_the_bench_where_it_was(marked):
    bench = ~marked.is_pitcher & (marked.at_bats >= 11) & (marked.at_bats <= 80)
    fitted = fit(marked.without("pitcher"))
    assert abs((averages(fitted) - averages(fit(marked)))[bench]).mean() < 0.005
    assert codes(fitted) == ["unmarked_pitchers"]
    asked = predicted(fitted, lines((0, 30), (0, 30), (8, 30), pitcher=[None, False, None]))
    assert ["likely_pitcher" in flags for flags in asked["flags"]] == [True, False, False]
    assert asked["pitcher"] == [None, False, None]


def test_one_regular_marked_a_hitter_moves_nobody(marked):
    flags = np.where(np.arange(700) == marked.at_bats.argmax(), 0.0, np.nan)
    expected = averages(fit(marked.without("pitcher")))
    assert averages(fit(marked.with_numbers(pitcher=flags))) == pytest.approx(expected, abs=1e-6)


def test_where_anyone_is_marked_a_pitcher_and_nobody_else_bats_like_one_the_rest_are_hitters(marked):
    only_pitchers = marked.with_numbers(pitcher=np.where(marked.is_pitcher, 1.0, np.nan))
    assert averages(fit(only_pitchers)) == pytest.approx(averages(fit(marked)), abs=5e-4)


def test_no_pitchers_are_found_where_there_are_none():
    players = checked_players(hitters(np.random.default_rng(14), 500, at_bats=(1, 330))[0])
    fitted = fit(players)
    assert averages(fitted) == pytest.approx(
        averages(fit(players.with_numbers(pitcher=np.zeros(500)))), abs=0.003
    )
    assert not codes(fitted)


def test_pitchers_who_hit_like_anyone_are_predicted_so():
    columns, _ = hitters(np.random.default_rng(15), 300, slope=0)
    players = checked_players(columns | {"pitcher": (np.arange(300) < 60).astype(int)})
    assert averages(fit(players), lines((0, 0), pitcher=[True]))[0] == pytest.approx(0.26, abs=0.025)


def roster(pitchers, line, regular):
    flags = [True] * pitchers + [False] * 12
    return averages(fit(lines(*[line] * pitchers, *[(round(0.3 * regular), regular)] * 12, pitcher=flags)))[0]


def test_a_pitcher_who_bats_every_day_is_not_marked_down():
    assert roster(1, (18, 60), 60) == pytest.approx(0.3, abs=0.015)
    assert roster(1, (9, 60), 300) < 0.2


@pytest.mark.parametrize("regular", [20, 30, 40, 60])
@pytest.mark.parametrize("pitchers", [1, 4])
def test_one_more_at_bat_makes_no_step_in_a_pitchers_prediction(pitchers, regular):
    found = [roster(pitchers, (6, at_bats), regular) for at_bats in range(12, 32)]
    assert abs(np.diff(found)).max() < 0.025


def test_an_unflagged_pitchers_interval_allows_for_his_being_one(marked):
    flagged, unflagged = predicted(fit(marked)), predicted(fit(marked.without("pitcher")))
    held = unflagged["talent_low"] < flagged["predicted_average"]
    assert held[marked.is_pitcher].mean() > 0.85
