"""Inputs that once misled the model. All simulated."""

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
    hitters,
    lines,
    predicted,
    projections,
    repeated,
    steps,
)
from truetalent.errors import InvalidInputError
from truetalent.sides.checks import checked_players
from truetalent.sides.players import History
from truetalent.sides.transform import to_average, to_theta

RAKING = {"at_bats": 250, "hits": 84, "doubles": 20, "home_runs": 16, "walks": 30, "strikeouts": 50}
NOBODY = dict.fromkeys(RAKING, 0)
CLUBS = ["NYY", "Boston Red Sox", "CHW", "Cubs", "SF", "TBR", "KCA", "AZ"]


@pytest.fixture(scope="module")
def league():
    return full_league(np.random.default_rng(0), 600, pitchers=0)


@pytest.fixture(scope="module")
def fitted(league):
    return fit(league[0])


def woba(fitted, *records):
    return predicted(fitted, checked_players(list(records)), stats=["woba"])["stats"]["woba"]["predicted"]


def test_a_line_from_the_minors_is_translated_as_it_is_in_history(fitted):
    in_history = NOBODY | {"history": [RAKING | {"seasons_ago": 0, "level": "AAA"}]}
    as_major, called_up, expected = woba(
        fitted, RAKING | {"level": "MLB"}, RAKING | {"level": "aaa"}, in_history
    )
    assert called_up == pytest.approx(expected, abs=1e-12)
    assert called_up < as_major - 0.025
    assert predicted(fitted, checked_players([RAKING | {"level": "AAA"}]))["hits"].tolist() == [84]


def test_a_call_up_among_the_fitted_is_translated_too(league, fitted):
    players = league[0]
    him = int(players.at_bats.argmax())
    levels = ["AAA" if at == him else None for at in range(len(players))]
    found = averages(fit(replace(players, labels={"level": levels}))) - averages(fitted)
    assert found[him] < -0.005
    assert abs(np.delete(found, him)).max() < 0.002


def test_a_level_sent_without_a_line_does_not_restate_the_fitted_one(fitted):
    him = {"id": fitted.players.ids[int(fitted.players.at_bats.argmax())]}
    bare, sent_down = (
        predicted(fitted, checked_players([each], bare_ids=True))["theta"]
        for each in (him, him | {"level": "AAA"})
    )
    assert sent_down == pytest.approx(bare, abs=1e-12)


def test_a_level_that_cannot_be_translated_is_refused_with_the_remedy(fitted):
    with pytest.raises(InvalidInputError, match=r"row 2, level: .*'NPB'.*levels=NPB:AAA"):
        woba(fitted, RAKING, RAKING | {"level": "NPB"})
    with pytest.raises(InvalidInputError, match="fit by hierarchical"):
        predicted(fit(fitted.players, method="marcel"), checked_players([RAKING | {"level": "AAA"}]))


def test_a_league_that_is_all_of_one_level_is_its_own(league):
    players = replace(league[0], labels={"level": ["NPB"] * 600})
    fitted = fit(players)
    assert fitted.groups[0]["league"] == "own"
    assert woba(fitted, RAKING | {"level": "NPB"}) == woba(fitted, RAKING)
    with pytest.raises(InvalidInputError, match="this fit's level, NPB"):
        woba(fitted, RAKING | {"level": "AAA"})


@pytest.mark.parametrize("field", ["preseason_projection", "current_projection"])
@pytest.mark.parametrize("line", [NOBODY, RAKING, {"at_bats": 300, "hits": 99}, RAKING | {"hits": 40}])
@pytest.mark.parametrize("stat", ["avg", "woba"])
def test_a_prediction_never_falls_as_its_projection_rises(fitted, field, line, stat):
    asked = checked_players(
        [line | {field: {stat: value}} for value in np.linspace(0.001, 0.999, 200).tolist()]
    )
    found = predicted(fitted, asked, stats=[stat])["stats"][stat]["predicted"]
    assert np.diff(found).min() > -1e-9
    assert found[-1] > found[0] + 0.03


@pytest.mark.parametrize("stats", [{"avg": 0.0}, {"obp": 1}, {"woba": 0}, {"avg": 0.3, "slg": 0.2}])
def test_an_impossible_projection_is_refused(stats):
    with pytest.raises(InvalidInputError, match=r"row 1, preseason_projection\."):
        checked_players([RAKING | {"preseason_projection": stats}])


@pytest.mark.parametrize("count", [25, 600])
@pytest.mark.parametrize("value", [0.0, 0.02, 0.9, 280.0])
def test_one_bad_projection_moves_nobody_else(league, count, value):
    players = league[0].take(np.arange(count))
    good = projections(np.random.default_rng(1), league[1], ["avg"])["avg"][:count]
    right, wrong = (
        fit(replace(players, features={"projection": np.r_[first, good[1:]]})) for first in (good[0], value)
    )
    assert abs(averages(wrong) - averages(right))[1:].max() < 0.002
    assert ("ignored_input" in codes(wrong)) == (not 0 < value < 1)


def test_a_player_sent_again_unchanged_has_the_steps_of_his_bare_id(league):
    players = replace(league[0], current_projection={"woba": np.where(np.arange(600) == 0, 0.42, np.nan)})
    fitted = fit(players)
    again = checked_players([{"id": "sim0"} | {name: int(players[name][0]) for name in RAKING}])
    own = {name: change[0] for name, change in steps(fitted, stat="woba").items()}
    assert {name: change[0] for name, change in steps(fitted, again, "woba").items()} == pytest.approx(own)
    assert own["current_projection"] > 0.02


@pytest.mark.parametrize("count", range(3, 13))
@pytest.mark.parametrize("at_bats", [100, 280])
def test_one_more_man_with_one_at_bat_moves_nobody(count, at_bats):
    regulars = [
        (round(0.3 * at_bats) + 3 * (each % 3 - 1), at_bats + 5 * (each % 2)) for each in range(count)
    ]
    assert averages(fit(lines(*regulars, (0, 1))))[:-1] == pytest.approx(
        averages(fit(lines(*regulars))), abs=0.003
    )


def college(random, gain, depth, at_bats_now):
    """Four classes, each a year better than the one below. Returns who is returning, and true averages."""
    count = 600
    seasons_played = np.arange(count) % 4
    theta = to_theta(np.array(0.28)) + random.normal(0, 0.045, count) + gain * seasons_played
    history = History(np.empty(0, np.int64), {})
    for ago in range(1, depth + 1):
        at_bats = random.integers(40, 220, count) * 1.0
        hits = random.binomial(at_bats.astype(int), to_average(theta - gain * ago)) * 1.0
        line = {"seasons_ago": np.full(count, float(ago)), "at_bats": at_bats, "hits": hits}
        history = history.joined(History(np.arange(count), line).entries(seasons_played >= ago))
    at_bats = random.integers(at_bats_now // 4, at_bats_now + 1, count)
    players = {"hits": random.binomial(at_bats, to_average(theta)), "at_bats": at_bats, "history": history}
    return checked_players(players), seasons_played > 0, to_average(theta)


@pytest.mark.parametrize("gain", [0.0, 0.015, 0.025])
@pytest.mark.parametrize(("depth", "at_bats_now"), [(3, 0), (3, 30), (3, 120), (1, 120)])
def test_a_leagues_yearly_gain_is_learned_from_its_history(gain, depth, at_bats_now):
    misses = []
    for seed in range(16):
        players, returning, truth = college(np.random.default_rng(seed), gain, depth, at_bats_now)
        misses.append(np.mean((averages(fit(players)) - truth)[returning]))
    assert abs(np.mean(misses)) < 0.006


@pytest.mark.parametrize("name", ["college", "softball"])
@pytest.mark.parametrize("count", [12, 25])
def test_amateurs_are_not_said_to_be_like_the_majors(name, count):
    for players in repeated(count, 100, **LEAGUES[name])[0]:
        fitted = fit(players)
        assert not any("like the majors" in note.message for note in fitted.notes)


def test_a_short_softball_list_is_not_like_the_majors():
    fitted = fit(lines((14, 30), (12, 28), (15, 31), (11, 26), (13, 29), (10, 22)))
    assert not any("like the majors" in note.message for note in fitted.notes)
    assert averages(fitted).min() > 0.34


def hot_roster(**columns):
    found, _ = hitters(np.random.default_rng(5), 16, mean=0.295, tau=0.02, at_bats=(150, 260))
    return checked_players(found | columns)


def test_clubs_ids_and_a_level_each_say_that_they_are_major_leaguers():
    unknown = hot_roster()
    ids = replace(unknown, other_ids={"bbref": [f"simul{letter}a01" for letter in "abcdefghijklmnop"]})
    for players in (
        hot_roster(team=CLUBS * 2),
        hot_roster(team=["COL"] * 16),
        hot_roster(level=["MLB"] * 16),
        ids,
    ):
        fitted = fit(players, season=2023)
        assert belief(fitted).league == pytest.approx(0.249, abs=0.004)
        assert not codes(fitted)
        assert "majors of 2023" in fitted.notes[0].message
    assert belief(fit(unknown, season=2023)).league > 0.27


def test_a_clubs_code_is_no_proof():
    college_ages = hot_roster(team=["TEX"] * 16, age=[19, 20, 21, 22] * 4)
    conference = hot_roster(team=["TEX", "OU", "BAY", "TCU"] * 4)
    softball = checked_players(
        hitters(np.random.default_rng(6), 16, **LEAGUES["softball"])[0] | {"team": ["Cubs"] * 16}
    )
    for fitted in (
        fit(college_ages),
        fit(conference),
        fit(softball),
        fit(hot_roster(team=CLUBS * 2), league="own"),
    ):
        assert fitted.groups[0]["league"] == "own"
        assert belief(fitted).league > 0.27


@pytest.mark.parametrize("school", ["Florida", "Tigers", "Miami, OH"])
def test_a_school_that_shares_a_word_with_a_club_is_not_pulled_down_to_the_majors(school):
    rng, gaps = np.random.default_rng(7), []
    for _ in range(12):
        columns, _ = hitters(rng, 16, mean=0.29, tau=0.04, at_bats=(20, 220))
        roster = checked_players(columns | {"team": [school] * 16})
        gaps.append((averages(fit(roster)) - averages(fit(roster, league="own"))).mean())
    assert np.mean(gaps) > -0.008


def test_one_clubs_roster_is_told_how_to_be_its_own_league():
    assert "league=own" in fit(hot_roster(team=["COL"] * 16)).notes[0].message


def test_a_season_that_is_not_known_is_said_to_be_and_a_later_one_starts_from_the_last():
    players = hot_roster(team=CLUBS * 2)
    assert "season is not known" in fit(players).notes[0].message
    last, later = (belief(fit(players, season=season)) for season in (2026, 2031))
    assert later.league == pytest.approx(last.league, abs=0.002)
    assert (later.shared_sd > 1.5 * last.shared_sd).all()
