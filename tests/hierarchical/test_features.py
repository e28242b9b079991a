"""A club's own numbers help where they know something, and do no harm where they don't. All simulated."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.rig.simulated import (
    averages,
    codes,
    fit,
    full_league,
    hitters,
    lines,
    predicted,
    squared_error,
    stat_error,
    talent_coverage,
)
from truetalent.sides.checks import checked_players
from truetalent.sides.transform import to_average


def with_features(make, count=300, times=10):
    """The error with `make(random, players, talent)` as features, over that without, and coverage."""
    random = np.random.default_rng(0)
    fits, thetas, plain = [], [], 0
    for _ in range(times):
        columns, theta = hitters(random, count)
        players = checked_players(columns)
        fits.append(fit(replace(players, features=make(random, players, to_average(theta)))))
        thetas.append(theta)
        plain += squared_error(fit(players), theta)
    return sum(map(squared_error, fits, thetas)) / plain, talent_coverage(fits, thetas)


def scouting(random, _, talent):
    return {"scouting": talent + random.normal(0, 0.02, len(talent))}


def noise(random, _, talent):
    return {f"noise{number}": random.normal(size=len(talent)) for number in range(19)}


def test_a_good_feature_helps_as_much_as_it_should():
    # In θ it has variance 0.00052, and the posterior without it about 0.00037: 0.58 of that should be left.
    share, coverage = with_features(scouting)
    assert share < 0.65
    assert 0.87 < coverage < 0.94


def test_it_helps_a_roster_too():
    assert with_features(scouting, 25, 80)[0] < 0.9


@pytest.mark.parametrize(("count", "times"), [(15, 60), (300, 10)])
def test_noise_does_no_harm(count, times):
    assert with_features(noise, count, times)[0] < 1.03


def test_a_feature_is_found_among_noise():
    assert with_features(lambda *given: scouting(*given) | noise(*given))[0] < 0.66


def test_a_feature_sent_twice_is_counted_once():
    def twice(*given):
        values = scouting(*given)["scouting"]
        return {"scouting": values, "in points": values * 1000}

    assert with_features(twice)[0] == pytest.approx(with_features(scouting)[0], abs=0.02)


def test_a_mistyped_value_spoils_nothing():
    def mistyped(*given):
        features = scouting(*given)
        features["scouting"][0] *= 1000
        return features

    assert with_features(mistyped)[0] < with_features(scouting)[0] + 0.05


def test_those_who_have_it_gain_and_the_others_stay_as_they_were():
    random = np.random.default_rng(1)
    columns, theta = hitters(random, 600)
    plain, has = checked_players(columns), np.arange(600) < 300
    values = np.where(has, to_average(theta) + random.normal(0, 0.015, 600), np.nan)
    fitted = fit(replace(plain, features={"scouting": values}))
    found, before = predicted(fitted), predicted(fit(plain))
    assert found["theta"][~has] == pytest.approx(before["theta"][~has])
    assert np.sum((found["theta"] - theta)[has] ** 2) < 0.7 * np.sum((before["theta"] - theta)[has] ** 2)
    assert (found["shrinkage_weight"][has] > before["shrinkage_weight"][has]).all()
    assert ["missing_covariate" in flags for flags in found["flags"]] == list(~has)
    assert "missing_covariate" in predicted(fitted, lines((30, 100)))["flags"][0]
    assert fitted.groups[0]["coefficients"]["scouting"] > 0.3


def test_a_feature_made_from_the_history_does_not_count_it_twice():
    errors = np.zeros(2)
    for seed in range(4):
        players, truth = full_league(np.random.default_rng(seed), 1000)
        history = players.history
        hits, at_bats = (np.bincount(history.player, each, 1000) for each in (history.hits, history.at_bats))
        fitted = fit(replace(players, features={"scouting": (hits + 100) / (at_bats + 400)}))
        errors += stat_error(fitted, truth), stat_error(fit(players), truth)
    assert errors[0] < 1.01 * errors[1]


def test_this_seasons_average_as_a_feature_is_not_believed():
    players = checked_players(hitters(np.random.default_rng(3), 300)[0])
    fitted = fit(replace(players, features={"average": players.hits / players.at_bats}))
    assert averages(fitted) == pytest.approx(averages(fit(players)))
    assert "'average' was given little or no weight" in fitted.notes[1].message


def test_features_that_can_say_nothing_are_named():
    players, _ = full_league(np.random.default_rng(4))
    features = {
        "constant": np.full(400, 7.0),
        "rare": np.where(np.arange(400) < 3, players.hits, np.nan),
        "strikeout rate": players["strikeouts"] / players.at_bats,
    }
    fitted = fit(replace(players, features=features))
    assert [note.message.split("'")[1] for note in fitted.notes[1:]] == list(features)
    assert set(codes(fitted)) == {"ignored_input"}
    assert averages(fitted) == pytest.approx(averages(fit(replace(players, features={}))))
