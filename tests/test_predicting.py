"""The options of a prediction."""

import numpy as np
import pytest

from tests.leagues import league
from truetalent.analysis.predicting import predict
from truetalent.batting.checks import checked_players
from truetalent.batting.options import ModelOptions, PredictOptions
from truetalent.models.fitting import fit_population
from truetalent.models.registry import resolved

HOT, COLD = {"hits": 110, "at_bats": 300}, {"hits": 70, "at_bats": 300}


def fit(**options):
    return fit_population(checked_players(league(400, history=2)), resolved(ModelOptions(**options)))


@pytest.fixture(scope="module")
def fitted():
    return fit()


def test_max_shift_holds_a_player_near_his_line_and_moves_his_interval_with_him(fitted):
    players = checked_players([HOT, {"hits": 80, "at_bats": 300}, {"hits": 0, "at_bats": 0}])
    free, held = (predict(fitted, players, PredictOptions(max_shift=shift)) for shift in (None, 1))
    assert held["theta"][0] == pytest.approx(np.arcsin(np.sqrt(110.25 / 300.5)) - 0.5 / np.sqrt(300))
    assert held["theta"][1:].tolist() == free["theta"][1:].tolist()
    assert ["limited" in flags for flags in held["flags"]] == [True, False, False]
    assert (
        free["talent_low"][0] < held["talent_low"][0] < held["predicted_average"][0] < held["talent_high"][0]
    )


@pytest.mark.parametrize("method", ["hierarchical", "james_stein"])
def test_the_explanation_adds_up_and_credits_history_only_where_it_is_used(method):
    predictions = predict(fit(method=method), None, PredictOptions(explain=True))
    assert sum(predictions["explanation"].values()) == pytest.approx(predictions["predicted_average"])
    assert predictions["explanation"]["history"].any() == (method == "hierarchical")


def test_a_players_own_future_at_bats_override_the_requests(fitted):
    players = checked_players([HOT, HOT | {"future_at_bats": 40}])
    few, many = (predict(fitted, players, PredictOptions(future_at_bats=count)) for count in (40, 400))
    assert few["outcome_high"][0] == many["outcome_high"][1] > many["outcome_high"][0]
