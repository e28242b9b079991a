"""Simulated rosters and leagues, where the truth is known."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.rig.simulated import (
    LEAGUES,
    averages,
    belief,
    codes,
    fit,
    full_league,
    hits_alone,
    hitters,
    lines,
    predicted,
    repeated,
    squared_error,
    talent_coverage,
)
from truetalent.errors import InvalidInputError
from truetalent.sides.checks import checked_players
from truetalent.sides.transform import to_average


def errors(fits, thetas):
    return np.array([squared_error(*each) for each in zip(fits, thetas, strict=True)])


def pairs_of(columns):
    return list(zip(columns["hits"].tolist(), columns["at_bats"].tolist(), strict=True))


@pytest.mark.parametrize("league", LEAGUES)
@pytest.mark.parametrize(("count", "times", "covered"), [(15, 150, (0.83, 0.95)), (300, 12, (0.88, 0.925))])
def test_it_is_unbiased_no_worse_than_eb_ml_and_covers_the_truth(league, count, times, covered):
    populations, thetas = repeated(count, times, **LEAGUES[league])
    fits = [fit(players) for players in populations]
    theirs = errors([fit(players, method="eb_ml") for players in populations], thetas)
    excess = errors(fits, thetas) - theirs
    assert excess.mean() < 3 * excess.std(ddof=1) / np.sqrt(times)
    assert covered[0] < talent_coverage(fits, thetas) < covered[1]
    assert abs(np.mean(list(map(averages, fits))) - to_average(np.array(thetas)).mean()) < 0.005
    assert np.mean(["selected_players" in codes(each) for each in fits]) < 0.02


def test_a_league_with_no_spread_is_shrunk_almost_wholly():
    for players in repeated(600, 5, tau=0, slope=0)[0]:
        fitted = fit(players)
        # A line four sds out is believed a little, here as anywhere.
        assert np.quantile(abs(averages(fitted) - 0.26), 0.995) < 0.005
        assert (belief(fitted).sd > 0).all()


def test_a_narrow_league_keeps_its_intervals():
    populations, thetas = repeated(300, 40, tau=0.01, slope=0)
    assert talent_coverage([fit(players) for players in populations], thetas) > 0.86


def test_a_league_of_two_humps_is_wide_and_not_half_absurd():
    fitted = fit(lines(*[(10, 100), (90, 100)] * 50))
    assert averages(fitted)[:2] == pytest.approx([0.1, 0.9], abs=0.02)
    assert not codes(fitted)


@pytest.mark.parametrize("side", [1, -1])
def test_a_list_picked_for_its_results_is_predicted_as_its_league_would(side):
    players = checked_players(hitters(np.random.default_rng(0), 500, mean=0.25)[0])
    picked = np.argsort(-side * players.hits / players.at_bats + (players.at_bats < 150))[:30]
    right, listed = averages(fit(players))[picked], players.take(picked)
    assert abs(np.mean(averages(fit(listed)) - right)) < 0.012
    assert abs(np.mean(averages(fit(listed, league="mlb")) - right)) < 0.012
    assert side * np.mean(averages(fit(listed, league="own")) - right) > 0.02
    assert fit(listed).notes[0].ids == tuple(listed.ids)
    assert [codes(fit(listed, league=each)) for each in ("auto", "mlb", "own")] == [
        ["selected_players"],
        [],
        [],
    ]


def test_a_handful_are_major_leaguers_if_they_plausibly_are():
    targets, sluggers = lines((89, 280), (83, 262), (95, 300)), lines((150, 280), (120, 262), (190, 300))
    assert averages(fit(targets)) == pytest.approx(0.28, abs=0.01)
    assert codes(fit(targets)) == ["selected_players"]
    assert averages(fit(targets, league="own")) == pytest.approx(0.317, abs=0.012)
    assert averages(fit(sluggers)) == pytest.approx(sluggers.hits / sluggers.at_bats, abs=0.03)
    assert not codes(fit(sluggers))
    assert [fit(each).groups[0]["league"] for each in (targets, sluggers)] == ["mlb", "own"]


def test_a_whole_league_is_learned_whatever_it_is_called():
    columns, theta = hitters(np.random.default_rng(1), 600, mean=0.275)
    players = checked_players(columns)
    for league in "mlb", "own":
        # By at-bats, since the model believes less of a slope in playing time than this league has.
        miss = averages(fit(players, league=league)) - to_average(theta)
        assert abs(np.average(miss, weights=players.at_bats)) < 0.003


@pytest.mark.parametrize("league", ["majors", "college", "softball"])
@pytest.mark.parametrize("count", [5, 13])
@pytest.mark.parametrize("at_bats", [60, 90])
def test_more_hits_never_lower_a_hitters_prediction(league, count, at_bats):
    _, *others = pairs_of(hitters(np.random.default_rng(count), count, **LEAGUES[league])[0])
    found = [averages(fit(lines((hits, at_bats), *others)))[0] for hits in range(at_bats + 1)]
    assert (np.maximum.accumulate(found) - found).max() < 0.005


@pytest.mark.parametrize("typo", [(90, 870), (9, 270), (170, 270), (72, 127)])
@pytest.mark.parametrize("seed", range(3))
def test_a_plausible_typo_hardly_moves_a_roster(typo, seed):
    others = pairs_of(hitters(np.random.default_rng(seed), 14)[0])
    right, wrong = (averages(fit(lines(line, *others)))[1:] for line in ((72, 270), typo))
    assert abs(wrong - right).max() < 0.01


@pytest.mark.parametrize("count", [15, 300])
@pytest.mark.parametrize("line", [(300, 300), (90, 2870), (750, 2870), (0, 400), (100_000, 100_000)])
def test_one_absurd_line_is_named_and_moves_nobody(count, line):
    clean = pairs_of(hitters(np.random.default_rng(11), count)[0])
    fitted = fit(lines(*clean, line))
    assert averages(fitted)[:-1] == pytest.approx(averages(fit(lines(*clean))), abs=0.005)
    (note,) = (note for note in fitted.notes if note.code == "odd_lines")
    assert f"row {count + 1} ({line[0]} for {line[1]})" in note.message


def test_an_absurd_history_is_named_and_moves_nobody():
    players = hits_alone(full_league(np.random.default_rng(12))[0])
    history = players.history
    him = next(at for at in history.player if players.at_bats[at] > 200)
    at_bats = history.at_bats * np.where(history.player == him, 10, 1)
    fitted = fit(replace(players, history=replace(history, numbers={**history.numbers, "at_bats": at_bats})))
    assert abs(np.delete(averages(fitted) - averages(fit(players)), him)).max() < 0.005
    assert [note.ids for note in fitted.notes if note.code == "odd_lines"] == [(f"sim{him}",)]


def test_more_counts_never_widen_an_interval_much_in_slow_pitch():
    random = np.random.default_rng(2)
    columns, _ = hitters(random, 12, mean=0.55, tau=0.2, at_bats=(12, 75))
    more = {"home_runs": random.binomial(columns["hits"], 0.05)}
    more["strikeouts"] = random.binomial(columns["at_bats"] - columns["hits"], 0.03)
    plain, *richer = (
        predicted(fit(checked_players(columns | {name: more[name] for name in names})))
        for names in ((), ["home_runs"], ["strikeouts"], more)
    )
    for found in richer:
        assert (
            found["talent_high"] - found["talent_low"] < 1.02 * (plain["talent_high"] - plain["talent_low"])
        ).all()
        assert found["predicted_average"] == pytest.approx(plain["predicted_average"], abs=0.015)


def test_everyone_with_an_at_bat_is_fitted_unless_more_are_asked_for():
    players = lines((0, 0), (1, 1), (3, 10), (30, 100))
    assert fit(players).groups[0]["fitted"] == 3
    assert fit(players, min_at_bats=11).groups[0]["fitted"] == 1
    with pytest.raises(InvalidInputError, match="no player with an at-bat"):
        fit(lines((0, 0)))
    with pytest.raises(InvalidInputError, match="lower min_at_bats"):
        fit(players, min_at_bats=101)


def test_no_covariates_is_refused_and_not_ignored():
    with pytest.raises(InvalidInputError, match="can't honour"):
        fit(lines((30, 100)), covariates=[])
