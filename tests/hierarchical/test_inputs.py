"""What each input beyond hits does, and the step that it is given. All simulated."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.rig.simulated import (
    averages,
    belief,
    codes,
    fit,
    full_league,
    hits_alone,
    lines,
    predicted,
    projections,
    stat_error,
    steps,
    without,
)
from truetalent.sides.checks import checked_players
from truetalent.sides.fields import COUNTS
from truetalent.sides.players import NO_HISTORY
from truetalent.sides.stat_table import STATS

SEASON = {"at_bats": 500, "hits": 125, "doubles": 25, "home_runs": 15, "walks": 45, "strikeouts": 115}
NOBODY = {"hits": 0, "at_bats": 0}
STAR = {"avg": 0.312, "obp": 0.391, "slg": 0.562}


@pytest.fixture(scope="module")
def league():
    return full_league(np.random.default_rng(0), 1500, minors=True, statcast=True, pitchers=0)


@pytest.fixture(scope="module")
def fitted(league):
    players = without(league[0], "xba", "xwoba")
    return fit(replace(players, history=players.history.entries(~players.history.in_minors)))


def asked(fitted, *records, stat="woba"):
    return predicted(fitted, checked_players(list(records)), stats=[stat])["stats"][stat]["predicted"]


@pytest.mark.parametrize("stat", ["avg", "woba"])
def test_each_further_input_lowers_the_error(league, fitted, stat):
    everything, truth = league
    lines_alone = replace(fitted.players, history=NO_HISTORY)
    ways = [
        lines_alone,
        fitted.players,
        without(everything, "xba", "xwoba"),
        without(everything, "xwoba"),
        everything,
    ]
    ways = [hits_alone(lines_alone), *ways[:4]] if stat == "avg" else [*ways[:3], without(everything, "xba")]
    assert (np.diff([stat_error(fit(players), truth, stat) for players in ways]) < 0).all()


def test_talent_intervals_hold_for_every_stat_and_for_rookies(league):
    players, truth = league
    found = predicted(fit(without(players, "xba", "xwoba")), stats=list(STATS))["stats"]
    rookie = np.bincount(players.history.player, players.history.in_minors) > 0
    for name, columns in found.items():
        held = (columns["talent_low"] < truth[name]) & (truth[name] < columns["talent_high"])
        assert min(held.mean(), held[rookie].mean()) > 0.85, name


@pytest.mark.parametrize(
    "given", ["history", "minors", "statcast", "age", "preseason_projection", "current_projection"]
)
def test_giving_an_input_to_some_does_not_harm_the_rest(league, given):
    everything, truth = league
    history, some = everything.history, truth["woba"] > np.quantile(truth["woba"], 0.8)
    plain = replace(without(everything, "xba", "xwoba"), history=NO_HISTORY)
    if given in ("history", "minors"):
        kept = some[history.player] & (history.in_minors == (given == "minors"))
        players = without(replace(everything, history=history.entries(kept)), "xba", "xwoba")
    elif given == "statcast":
        players = plain.with_numbers(
            **{name: np.where(some, everything[name], np.nan) for name in ("xba", "xwoba")}
        )
    elif given == "age":
        players = plain.with_numbers(age=np.where(some, 27.0, np.nan))
    else:
        columns = projections(np.random.default_rng(1), truth, STAR)
        players = replace(
            plain, **{given: {name: np.where(some, each, np.nan) for name, each in columns.items()}}
        )
    assert stat_error(fit(players), truth, "woba", ~some) < 1.02 * stat_error(
        fit(plain), truth, "woba", ~some
    )


def test_history_of_any_depth_helps():
    players, truth = full_league(np.random.default_rng(7), 1000, depth=30)
    players, history = hits_alone(players), hits_alone(players).history
    errors = [
        stat_error(fit(replace(players, history=history.entries(history.seasons_ago <= depth))), truth)
        for depth in (1, 3, 30)
    ]
    assert (np.diff(errors) < 0).all()


def test_history_from_a_livelier_league_is_restated():
    players, _ = full_league(np.random.default_rng(8), pitchers=0)
    players = hits_alone(players)
    history = players.history
    livelier = replace(
        players, history=replace(history, numbers={**history.numbers, "hits": history.hits * 1.2})
    )
    assert abs(averages(fit(livelier)) - averages(fit(players))).mean() < 0.003


def test_the_old_decline_and_the_young_improve(fitted):
    veteran = NOBODY | {"history": [SEASON | {"seasons_ago": ago} for ago in (1, 2)]}
    young, prime, old = asked(fitted, *(veteran | {"age": age} for age in (23, 28, 36)))
    assert young > prime > old + 0.004


def test_a_call_up_is_predicted_from_his_minor_league_lines(fitted):
    def call_up(level, ago=1, **line):
        return NOBODY | {"history": [SEASON | line | {"seasons_ago": ago, "level": level}]}

    raking = {"hits": 165, "home_runs": 32, "doubles": 38}
    major, aaa, this_year, weak = asked(
        fitted,
        call_up("MLB", **raking),
        call_up("AAA", **raking),
        call_up("AAA", 0, **raking),
        call_up("AAA"),
    )
    assert major > max(aaa, this_year) + 0.015
    assert min(aaa, this_year) > weak + 0.025


def test_contact_quality_moves_him_the_way_it_points(fitted):
    expected = (
        {},
        {"xba": 0.29},
        {"xwoba": 0.37},
        {"xba": 0.29, "xwoba": 0.37},
        {"xba": 0.22, "xwoba": 0.28},
    )
    for place in (lambda line: line), (lambda line: NOBODY | {"history": [line | {"seasons_ago": 1}]}):
        plain, *unlucky, lucky = asked(fitted, *(place(SEASON | each) for each in expected))
        assert min(unlucky) - 0.003 > plain > lucky + 0.003


def test_xba_needs_only_hits(fitted):
    low, high = averages(fitted, lines((50, 200), (50, 200), xba=[0.2, 0.31]))
    assert high > low + 0.008


def test_an_xwoba_with_no_woba_to_set_it_against_is_reported(fitted):
    assert [note.ids for note in fitted.ignored_inputs(lines((30, 100), (30, 100), xwoba=[None, 0.35]))] == [
        ("2",)
    ]
    assert "ignored_input" in codes(fit(lines(*[(30, 100)] * 12, xwoba=[0.35] * 12)))


@pytest.mark.parametrize("stats", [STAR, {"avg": 0.324}, {"woba": 0.4}, {"k_rate": 0.12, "hr_rate": 0.06}])
def test_a_player_of_whom_nothing_else_is_known_gets_his_projection(fitted, stats):
    for name, value in stats.items():
        assert asked(fitted, NOBODY | {"preseason_projection": stats}, stat=name) == pytest.approx(
            value, abs=0.002
        )


def test_a_feature_named_projection_is_a_preseason_average(fitted):
    april = {"hits": 27, "at_bats": 80}
    as_feature, as_field = asked(
        fitted,
        april | {"features": {"projection": 0.324}},
        april | {"preseason_projection": {"avg": 0.324}},
        stat="avg",
    )
    assert as_feature == pytest.approx(as_field)
    assert as_field == pytest.approx(0.325, abs=0.008)


def test_projections_are_moved_to_the_leagues_level(league, fitted):
    columns = projections(np.random.default_rng(2), league[1], ["avg"])
    right, high = (
        fit(replace(fitted.players, preseason_projection={"avg": columns["avg"] + gap})) for gap in (0, 0.02)
    )
    assert abs(averages(high) - averages(right)).mean() < 0.001


def test_a_current_projection_does_not_count_this_seasons_luck_twice(fitted):
    own = predicted(fitted, stats=list(STAR))["stats"]
    echoed = fit(replace(fitted.players, current_projection={name: own[name]["predicted"] for name in STAR}))
    assert averages(echoed) == pytest.approx(averages(fitted), abs=0.001)
    ours, blended = asked(fitted, SEASON, SEASON | {"current_projection": {"woba": 0.38}})
    assert ours + 0.015 < blended < 0.38


def test_opening_day_is_projected_from_history(league, fitted):
    players = fitted.players
    opening = fit(players.with_numbers(**{name: 0 * players[name] for name in COUNTS if name in players}))
    veteran, truth = np.bincount(players.history.player, minlength=len(players)) > 0, league[1]
    assert stat_error(opening, truth, "woba", veteran) < 0.5 * veteran.sum() * truth["woba"].var()
    assert predicted(opening)["shrinkage_weight"] == pytest.approx(1)


def test_the_steps_add_up_and_name_every_input(league):
    players, truth = league
    random = np.random.default_rng(3)
    players = replace(
        players.with_numbers(age=random.uniform(22, 38, len(players))),
        preseason_projection=projections(random, truth, STAR),
        current_projection=projections(random, truth, ["woba"]),
    )
    fitted = fit(players)
    for name, columns in predicted(fitted, stats=list(STATS), explain=True)["stats"].items():
        assert sum(step["change"] for step in columns["steps"]) == pytest.approx(columns["predicted"]), name
    moved = [name for name, change in steps(fitted, stat="woba").items() if abs(change).max() > 0.002]
    assert [name for name in moved if name != "growth"] == [
        *("league", "history", "age", "minors", "projection"),
        *("strikeouts", "walks", "power", "balls_in_play", "contact_quality", "current_projection"),
    ]


def test_a_hitter_who_strikes_out_loses_his_points_under_strikeouts(fitted):
    line = {"at_bats": 152, "hits": 40, "doubles": 12, "home_runs": 4, "walks": 29, "strikeouts": 67}
    found = steps(fitted, checked_players([line, {"at_bats": 152, "hits": 30}]))
    assert found["strikeouts"][0] < -0.025 < 0 < found["balls_in_play"][0]
    # Nothing is said of skills that a line has no counts for.
    assert {name for name, change in found.items() if abs(change[1]) > 1e-9} - {"role", "growth"} == {
        "league",
        "hits",
    }


def test_a_fitted_player_keeps_the_counts_that_he_is_sent_without(fitted):
    him = int(np.argmax(fitted.players["strikeouts"]))
    hits, at_bats = int(fitted.players.hits[him]), int(fitted.players.at_bats[him])

    def again(*line):
        return belief(fitted, lines(line, id=[f"sim{him}"]), "woba")

    as_fitted = belief(fitted, stat="woba")
    assert again(hits, at_bats).theta == pytest.approx(as_fitted.theta[him], abs=1e-12)
    assert as_fitted.theta[him] < again(hits + 2, at_bats + 3).theta < as_fitted.theta[him] + 0.003
    # This one can't have grown from the fitted line, so it is read alone.
    assert again(hits - 1, at_bats).sd > 1.05 * as_fitted.sd[him]


def test_a_fitted_current_projection_stays_with_him_and_fades_as_he_bats(fitted):
    players = fitted.players
    him, raised = int(players.at_bats.argmax()), np.full(len(players), np.nan)
    raised[him] = 0.33
    blended = fit(replace(players, current_projection={"avg": raised}))

    def gain(more):
        again = lines(
            (int(players.hits[him]) + more // 4, int(players.at_bats[him]) + more), id=[f"sim{him}"]
        )
        return (averages(blended, again) - averages(fitted, again))[0]

    assert gain(0) == pytest.approx((averages(blended) - averages(fitted))[him], abs=1e-9)
    assert gain(0) > gain(4) > 0.99 * gain(0) > gain(300) > 0
