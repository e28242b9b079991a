"""The closed forms for outcomes, against the exact beta-binomial."""

import numpy as np
import pytest
from scipy.stats import betabinom

from truetalent.analysis.uncertainty import chance_above, outcome_interval, talent_interval
from truetalent.sides.transform import to_average, to_theta

# A true average and the sd of θ: a regular, a pitcher, a softball player, and both ends of the scale.
PLAYERS = [(0.27, 0.022), (0.12, 0.06), (0.45, 0.09), (0.03, 0.03), (0.005, 0.02), (0.97, 0.03)]
AT_BATS = [1, 2, 3, 5, 10, 30, 250, 3000]


def exact_cdf(average, sd, at_bats):
    trials = 0.25 / sd**2 - 1
    return np.cumsum(betabinom.pmf(np.arange(at_bats + 1), at_bats, average * trials, (1 - average) * trials))


def columns(average, sd, at_bats):
    return to_theta(np.array([average])), np.array([sd]), np.array([float(at_bats)])


@pytest.mark.parametrize(("average", "sd"), PLAYERS)
def test_chances_are_within_two_points_of_exact(average, sd):
    for at_bats in AT_BATS:
        cdf = exact_cdf(average, sd, at_bats)
        for hits in np.unique(np.linspace(0, at_bats, 80).astype(int)):
            found = chance_above(*columns(average, sd, at_bats), hits / at_bats)[0]
            assert found == pytest.approx(1 - cdf[hits], abs=0.02)


@pytest.mark.parametrize(("average", "sd"), PLAYERS)
def test_each_end_is_the_exact_quantile_of_a_level_within_two_points(average, sd):
    for at_bats in AT_BATS:
        below = np.r_[0, exact_cdf(average, sd, at_bats)]
        for level in 0.5, 0.8, 0.9, 0.99:
            hits = outcome_interval(*columns(average, sd, at_bats), level)[:, 0] * at_bats
            assert hits == pytest.approx(np.rint(hits))
            hits, wanted = np.rint(hits).astype(int), np.array([1 - level, 1 + level]) / 2
            assert (below[hits] - 0.02 < wanted).all()
            assert (wanted < below[hits + 1] + 0.02).all()


def test_a_regulars_half_season_is_all_but_exact():
    cdf = exact_cdf(0.27, 0.022, 250)
    ends = outcome_interval(*columns(0.27, 0.022, 250), 0.9)[:, 0] * 250
    assert ends == pytest.approx(np.searchsorted(cdf, [0.05, 0.95]))
    assert chance_above(*columns(0.27, 0.022, 250), 0.3)[0] == pytest.approx(1 - cdf[75], abs=0.001)


def test_hitting_the_threshold_exactly_is_not_above_it():
    given = columns(0.27, 0.022, 100)
    assert chance_above(*given, 0.29) == chance_above(*given, 0.299) < chance_above(*given, 0.289)
    assert chance_above(*columns(0.97, 0.03, 3), 1.0) == 0


@pytest.mark.parametrize("level", [1e-9, 0.5, 1 - 1e-12])
def test_ends_are_ordered_averages_for_any_posterior(level):
    grid = np.meshgrid([0, 0.01, 0.5, 1.56, np.pi / 2], [0, 1e-9, 0.02, 0.3, 5], [1.0, 7, 100_000])
    theta, sd, at_bats = (each.ravel() for each in grid)
    for low, high in talent_interval(theta, sd, level), outcome_interval(theta, sd, at_bats, level):
        assert (~np.signbit(low) & (low <= high) & (high <= 1)).all()
    chances = np.array([chance_above(theta, sd, at_bats, threshold) for threshold in np.linspace(0, 1, 21)])
    assert ((chances >= 0) & (chances <= 1)).all()
    assert (np.diff(chances, axis=0) <= 0).all()


def test_an_uncertain_average_of_nothing_may_still_bring_hits():
    assert outcome_interval(*columns(0.0, 0.05, 1000), 0.9)[1, 0] > 0


def test_talent_intervals_hold_their_level():
    draws = to_average(np.random.default_rng(0).normal(0.53, 0.02, 100_000))
    low, high = talent_interval(np.array([0.53]), np.array([0.02]), 0.8)
    assert [np.mean(draws < low), np.mean(draws > high)] == pytest.approx([0.1, 0.1], abs=0.004)


def test_no_sd_gives_no_interval_and_no_chance():
    theta, sd, at_bats = columns(0.26, np.nan, 250)
    assert np.isnan(talent_interval(theta, sd, 0.9)).all()
    assert np.isnan(outcome_interval(theta, sd, at_bats, 0.9)).all()
    assert np.isnan([chance_above(theta, sd, at_bats, threshold) for threshold in (0.3, 1.0)]).all()
