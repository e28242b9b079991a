"""The options of a prediction."""

import numpy as np
import pytest

from benchmarks.rig.leagues import league
from benchmarks.rig.whole_lines import whole_lines
from truetalent.analysis.columns import flat_columns
from truetalent.analysis.predicting import predict
from truetalent.models.fitting import fit_population
from truetalent.models.registry import resolved
from truetalent.sides.checks import checked_players
from truetalent.sides.options import ModelOptions, PredictOptions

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


def test_a_player_who_is_looked_up_by_id_is_as_if_he_were_worked_out():
    players = [player | {"team": f"Team {at % 3}"} for at, player in enumerate(whole_lines(60))]
    fitted = fit_population(checked_players(players), resolved(ModelOptions()))
    chosen = [players[41], players[2], players[17]]
    by_id = checked_players([{"id": player["id"]} for player in chosen], bare_ids=True)
    asked = [{}, {"level": 0.5}, {"future_at_bats": 40}, {"threshold": 0.3}, {"max_shift": 0.5}]
    asked += [{"stats": ["obp"]}, {"thresholds": {"obp": 0.3}}, {"thresholds": {"obp": 0.35}}]
    for options in map(PredictOptions.read, asked * 2):
        # A caller may do as he likes with what he is given.
        predict(fitted, None, options)["predicted_average"][:] = 0
        looked_up, worked_out = (
            flat_columns(predict(fitted, each, options)) for each in (by_id, checked_players(chosen))
        )
        assert list(looked_up) == list(worked_out)
        for name, column in worked_out.items():
            assert list(looked_up[name]) == pytest.approx(list(column), abs=1e-12)
