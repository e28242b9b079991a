"""What must not change a prediction, and what must never break a fit. All simulated."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hierarchical.simulated import averages, fit, full_league, without
from truetalent.analysis.predicting import predict
from truetalent.batting.checks import checked_players
from truetalent.batting.options import PredictOptions
from truetalent.models.fitting import Fitted
from truetalent.models.hierarchical import estimator, seasons

NUMBERS = ("theta", "weight", "sd", "shared_sd", "drift_sd", "covariates_theta", "prior_theta")


def numbers(estimate):
    return np.array([getattr(estimate, name) for name in NUMBERS])


@pytest.fixture(params=["marked", "unmarked"])
def players(request):
    """A league in which every input is missing here and there."""
    random = np.random.default_rng(0)
    players, _ = full_league(random, 300)

    def patchy(values):
        return np.where(random.random(len(values)) < 0.5, values, np.nan)

    def patchy_counts(lines):
        return replace(lines, strikeouts=patchy(lines.strikeouts), home_runs=patchy(lines.home_runs))

    players = replace(
        patchy_counts(players),
        history=patchy_counts(players.history),
        features={"projection": patchy(players.features["projection"]), "noise": random.random(300)},
    )
    return players if request.param == "marked" else without(players, "pitcher")


def test_the_order_of_rows_changes_nothing(players):
    order = np.random.default_rng(1).permutation(len(players))
    expected = numbers(fit(players).own_estimate)[:, order]
    assert numbers(fit(players.take(order)).own_estimate) == pytest.approx(expected, abs=1e-9)


def test_a_prediction_does_not_depend_on_who_else_is_asked_about(players):
    fitted = fit(players)
    alone = [numbers(fitted.rule(players.take(np.array([at])))) for at in range(len(players))]
    assert np.hstack(alone) == pytest.approx(numbers(fitted.own_estimate), abs=1e-12)


def test_later_counts_change_no_prediction(players):
    later = replace(players, later_hits=players.at_bats, later_at_bats=players.at_bats + 1)
    assert fit(later).groups == fit(players).groups
    assert (numbers(fit(later).own_estimate) == numbers(fit(players).own_estimate)).all()


def test_reading_history_in_blocks_changes_nothing(players, monkeypatch):
    expected = numbers(fit(players).own_estimate)
    monkeypatch.setattr(seasons, "_BLOCK", 50)
    assert numbers(fit(players).own_estimate) == pytest.approx(expected, abs=1e-12)


def test_a_stored_fit_predicts_from_its_own_constants(players, monkeypatch):
    fitted = fit(players)
    groups = json.loads(json.dumps(fitted.groups, allow_nan=False, sort_keys=True))
    assert groups == fitted.groups
    expected = averages(fitted)
    monkeypatch.delattr(estimator, "shipped")
    assert (averages(Fitted(fitted.model, groups, [], players)) == expected).all()
    groups[0]["constants"]["shipped"]["measured"]["in_play"]["decay"] = 0.1
    assert abs(averages(Fitted(fitted.model, groups, [], players)) - expected).max() > 0.005


def test_a_player_sent_again_with_more_at_bats_keeps_his_role(players):
    fitted = fit(players)
    again = checked_players({"id": players.ids, "hits": players.hits * 2, "at_bats": players.at_bats * 2})
    hitter = players.at_bats > 100
    found = fitted.rule(again.as_known_to(players))
    assert found.covariates_theta[hitter] == pytest.approx(fitted.own_estimate.covariates_theta[hitter])


def test_the_explanation_gives_each_input_its_part(players):
    predictions = predict(fit(players), None, PredictOptions(explain=True))
    parts = predictions["explanation"]
    rookie = np.bincount(players.history.player, minlength=len(players)) == 0
    assert sum(parts.values()) == pytest.approx(predictions["predicted_average"])
    assert np.ptp(parts["population"]) == 0
    assert parts["history"][rookie] == pytest.approx(0, abs=1e-12)
    assert abs(parts["history"][~rookie]).mean() > 0.005


@st.composite
def batting_lines(draw):
    def up_to(most):
        return st.sampled_from([0, most]) | st.integers(0, most)

    at_bats = draw(st.sampled_from([1, 100_000]) | st.integers(0, 600))
    hits = draw(up_to(at_bats))
    return {
        "hits": hits,
        "at_bats": at_bats,
        "strikeouts": draw(st.none() | up_to(at_bats - hits)),
        "home_runs": draw(st.none() | up_to(hits)),
    }


@st.composite
def records(draw):
    earlier = draw(st.dictionaries(st.sampled_from([1, 2, 30, 200]), batting_lines(), max_size=2))
    feature = st.sampled_from([0.0, 1e-300, 1e12]) | st.floats(-1e12, 1e12)
    return draw(batting_lines()) | {
        "pitcher": draw(st.sampled_from([None, True, False])),
        "history": [line | {"seasons_ago": ago} for ago, line in earlier.items()],
        "features": {"a": draw(feature), "b": draw(feature)},
    }


@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.lists(records(), min_size=1, max_size=6), st.sampled_from([1, 5]), st.booleans(), records())
def test_any_population_gives_proper_predictions(population, copies, marked, newcomer):
    players = checked_players([{"hits": 1, "at_bats": 1}, *population * copies])
    fitted = fit(players if marked else without(players, "pitcher"))
    json.dumps(fitted.groups, allow_nan=False)
    for estimate in fitted.own_estimate, fitted.rule(checked_players([newcomer])):
        assert np.isfinite(numbers(estimate)).all()
        assert ((estimate.weight >= 0) & (estimate.weight <= 1)).all()
        assert ((estimate.shared_sd >= 0) & (estimate.shared_sd < estimate.sd)).all()
