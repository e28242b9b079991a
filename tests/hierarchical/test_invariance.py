"""What must not change a prediction, and what must never break a fit. All simulated."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.rig.simulated import (
    averages,
    belief,
    fit,
    forecast_of,
    full_league,
    predicted,
    projections,
    steps,
)
from truetalent.models.fitting import Fitted
from truetalent.models.hierarchical import method, rule
from truetalent.models.hierarchical.posteriors import Posteriors
from truetalent.sides.checks import checked_players
from truetalent.sides.stat_table import STATS

SHARES = st.sampled_from([0.0, 1.0]) | st.floats(0, 1)
PROJECTED = st.sampled_from([1e-9, 0.999]) | st.floats(1e-9, 0.999)


def numbers(fitted, players=None):
    found = belief(fitted, players, "woba")
    return np.array([found.theta, found.prior_theta, found.sd, found.shared_sd, found.drift_sd, found.luck])


@pytest.fixture(params=["marked", "unmarked"])
def players(request):
    """A league in which every input is missing here and there."""
    random = np.random.default_rng(0)
    players, truth = full_league(random, 200, minors=True, statcast=True)

    def patchy(columns):
        whole = ("hits", "at_bats", "seasons_ago", "level", "pitcher")
        return {
            name: np.where((random.random(len(each)) < 0.7) | (name in whole), each, np.nan)
            for name, each in columns.items()
        }

    players = replace(
        players,
        numbers=patchy({**players.numbers, "age": random.uniform(21, 39, 200)}),
        history=replace(players.history, numbers=patchy(players.history.numbers)),
        features=patchy({"scouting": truth["avg"] + random.normal(0, 0.02, 200)}),
        preseason_projection=patchy(projections(random, truth, ["avg", "slg"])),
    )
    return players if request.param == "marked" else players.without("pitcher")


def test_the_order_of_rows_changes_nothing(players):
    order = np.random.default_rng(1).permutation(len(players))
    assert numbers(fit(players.take(order))) == pytest.approx(numbers(fit(players))[:, order], abs=1e-9)


def test_a_prediction_does_not_depend_on_who_else_is_asked_about_or_on_what_was_remembered(players):
    fitted, strangers = fit(players), replace(players, given_ids=[None] * len(players))
    for asked in players, strangers:
        alone = [numbers(fitted, asked.take(np.array([at]))) for at in range(0, len(players), 3)]
        assert np.hstack(alone) == pytest.approx(numbers(fitted)[:, ::3], abs=1e-10)


def test_predicting_in_blocks_changes_nothing(players, monkeypatch):
    expected, reasons = numbers(fit(players)), steps(fit(players))
    monkeypatch.setattr(rule, "states_in_cache", lambda _: 70)
    assert numbers(fit(players)) == pytest.approx(expected, abs=1e-10)
    assert all(change == pytest.approx(reasons[name]) for name, change in steps(fit(players)).items())


def test_a_league_is_learned_as_well_from_a_sample(monkeypatch):
    players, _ = full_league(np.random.default_rng(2), 4000)
    expected = averages(fit(players))
    monkeypatch.setattr(method, "MOST_LEARNED_FROM", 2000)
    assert abs(averages(fit(players)) - expected).mean() < 0.002


def test_no_digit_of_a_league_depends_on_who_was_asked_for_first(players):
    fresh = fit(players)
    one, other = (Fitted(fresh.model, fresh.groups, [], pickle.loads(pickle.dumps(players))) for _ in "ab")
    for position in range(0, len(players), 7):
        averages(one, one.own_players.take(np.array([position])))
    assert averages(one).tolist() == averages(other).tolist()


def test_a_crowds_priors_are_kept_once_all_are_asked_for_and_not_for_a_few(monkeypatch):
    players, _ = full_league(np.random.default_rng(2), 2100)
    fresh = fit(players)
    loaded = Fitted(fresh.model, fresh.groups, [], pickle.loads(pickle.dumps(players)))
    few, filtered, work_out = loaded.own_players.take(np.arange(3)), [], Posteriors._computed

    def counted(self, some, *others):
        filtered.append(len(some))
        return work_out(self, some, *others)

    monkeypatch.setattr(Posteriors, "_computed", counted)
    before = [averages(loaded, few.take(np.arange(3))) for _ in range(2)]
    assert filtered == [3, 3]
    everyone = averages(loaded)
    assert sum(filtered) == 2106
    assert averages(loaded, few) == pytest.approx(before[0], abs=1e-12)
    assert (averages(loaded) == everyone).all()
    assert sum(filtered) == 2106


def test_later_counts_change_no_prediction(players):
    later = players.with_numbers(later_hits=players.at_bats, later_at_bats=players.at_bats + 1)
    assert fit(later).groups == fit(players).groups


def test_a_stored_fit_predicts_from_its_own_constants(players, monkeypatch):
    fitted = fit(players)
    groups = json.loads(json.dumps(fitted.groups, allow_nan=False, sort_keys=True))
    assert groups == fitted.groups
    monkeypatch.delattr(method, "shipped")
    assert (averages(Fitted(fitted.model, groups, [], players)) == averages(fitted)).all()
    groups[0]["constants"]["measured"]["kept"] = {"hits": 0.3}
    assert abs(averages(Fitted(fitted.model, groups, [], players)) - averages(fitted)).max() > 0.005


def test_a_player_sent_again_with_more_at_bats_keeps_his_role(players):
    fitted, regular = fit(players), players.at_bats > 100
    again = checked_players({"id": players.ids, "hits": players.hits * 2, "at_bats": players.at_bats * 2})
    assert steps(fitted, again)["role"][regular] == pytest.approx(steps(fitted)["role"][regular])


def test_the_explanation_gives_each_input_its_part():
    players, _ = full_league(np.random.default_rng(3))
    found = predicted(fit(players), explain=True)
    parts, rookie = found["explanation"], np.bincount(players.history.player, minlength=len(players)) == 0
    assert sum(parts.values()) == pytest.approx(found["predicted_average"])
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
        "home_runs": (home_runs := draw(st.none() | up_to(hits))),
        "doubles": draw(st.none() | up_to(hits - (home_runs or 0))),
        "walks": draw(st.none() | up_to(100_000)),
        "xba": draw(st.none() | SHARES),
        "xwoba": draw(st.none() | SHARES),
    }


@st.composite
def projection(draw, most):
    stats = draw(st.dictionaries(st.sampled_from(list(STATS)), PROJECTED, max_size=most))
    return stats | ({"slg": max(stats["slg"], stats["avg"])} if {"slg", "avg"} <= stats.keys() else {})


@st.composite
def records(draw):
    earlier = draw(
        st.dictionaries(
            st.sampled_from([(1, None), (2, "MLB"), (200, None), (0, "AA"), (1, "AAA")]),
            batting_lines(),
            max_size=2,
        )
    )
    feature = st.sampled_from([0.0, 1e-300, 1e12]) | st.floats(-1e12, 1e12)
    return draw(batting_lines()) | {
        "pitcher": draw(st.sampled_from([None, True, False])),
        "age": draw(st.sampled_from([None, 4, 30, 100])),
        "history": [line | {"seasons_ago": ago, "level": level} for (ago, level), line in earlier.items()],
        "preseason_projection": draw(projection(4)),
        "current_projection": draw(projection(2)),
        "features": {"a": draw(feature), "b": draw(feature)},
    }


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(records(), min_size=1, max_size=6), st.sampled_from([1, 5]), st.booleans(), records())
def test_any_population_gives_proper_predictions(population, copies, marked, newcomer):
    players = checked_players([{"hits": 1, "at_bats": 1}, *population * copies])
    fitted = fit(players if marked else players.without("pitcher"))
    json.dumps(fitted.groups, allow_nan=False)
    for asked in None, checked_players([newcomer]):
        found = forecast_of(fitted, asked, stats=list(fitted.stats), explain=True)
        assert ((found.posterior.weight >= 0) & (found.posterior.weight <= 1)).all()
        for name, each in found.posterior.beliefs.items():
            assert np.isfinite(
                [each.theta, each.prior_theta, each.sd, each.drift_sd, *each.steps.values()]
            ).all()
            assert ((each.shared_sd >= 0) & (each.shared_sd < each.sd)).all()
            assert sum(each.steps.values()) == pytest.approx(found.columns["stats"][name]["predicted"])


@pytest.mark.parametrize("pitchers", [0.0, 0.2])
@pytest.mark.parametrize("flagged", [True, False])
def test_a_fit_made_here_answers_as_its_stored_copy_does(pitchers, flagged):
    players, _ = full_league(np.random.default_rng(3), 150, minors=True, statcast=True, pitchers=pitchers)
    # Those with few at-bats inform no fit, so it has nothing of theirs to hand on.
    fitted = fit(players if flagged else players.without("pitcher"), min_at_bats=20)
    stored = pickle.loads(pickle.dumps(fitted))
    assert fitted.players.kept
    assert not stored.players.kept
    for stat in "avg", "woba":
        ours, theirs = belief(fitted, stat=stat), belief(stored, stat=stat)
        np.testing.assert_allclose([ours.theta, ours.sd], [theirs.theta, theirs.sd], atol=1e-11, rtol=0)
