"""On real seasons, a player's prediction hardly depends on who else was sent."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.rig.seasons import OPENING_DAY, Inputs, Seasons
from benchmarks.rig.simulated import averages, belief, codes, fit, predicted
from tests.data import data_file
from truetalent.sides.checks import checked_players
from truetalent.sides.stat_table import STATS

WITH_CLUBS = Inputs(clubs=True)


@pytest.fixture(scope="module")
def seasons():
    return Seasons(data_file("seasons"))


def league_on(seasons, day, inputs):
    return seasons.players(day, inputs).without_later_counts()


def woba_and_league(fitted):
    found = belief(fitted, stat="woba")
    return STATS["woba"].ceiling * np.sin(found.theta) ** 2, found.league


def lists_in(players, woba):
    """Lists such as people make, by name. `woba` is the whole league's prediction."""
    at_bats, hitter = players.at_bats, ~players.is_pitcher
    regular = hitter & (at_bats >= 0.5 * at_bats.max())
    so_far, average = np.nan_to_num(STATS["woba"].of(players)), players.hits / np.maximum(at_bats, 1)

    def first(count, score, among=regular):
        return np.argsort(np.where(among, -score, np.inf), kind="stable")[:count]

    return {
        "thirteen stars": first(13, woba),
        "the hottest": first(25, so_far),
        "the coldest": first(25, -so_far),
        "batting leaders": first(10, average),
        "home-run leaders": first(20, players["home_runs"]),
        "qualified": first(150, at_bats, hitter),
        "veterans": first(30, players["age"]),
        "any forty": first(40, np.random.default_rng(0).random(len(players)), hitter),
    }


def gaps(players, chosen, whole, **when):
    """The list's own fit less the league's: in its mean wOBA, and in its mean gap to the league."""
    (woba, league), (right, real_league) = woba_and_league(fit(players.take(chosen), **when)), whole
    hitters = ~players.is_pitcher[chosen]
    miss = np.mean((woba - right[chosen])[hitters])
    return abs(miss), abs(miss - (league - real_league))


@pytest.mark.parametrize("depth", [5, 0])
@pytest.mark.parametrize("cut", ["04-30", "06-30"])
@pytest.mark.parametrize("year", [2005, 2010, 2014, 2019, 2023])
def test_a_list_or_a_club_is_predicted_as_in_its_whole_league(seasons, year, cut, depth):
    players = league_on(seasons, f"{year}-{cut}", replace(WITH_CLUBS, depth=depth))
    whole = woba_and_league(fit(players, season=year))
    for when in {"season": year}, {"season": year, "as_of": f"{year}-{cut}"}:
        for name, chosen in lists_in(players, whole[0]).items():
            assert max(gaps(players, chosen, whole, **when)) < 0.006, (name, when)
    now = np.array([team.rpartition("/")[2] for team in players.team])
    for club in np.unique(now)[year % 3 :: 3]:
        assert max(gaps(players, np.flatnonzero(now == club), whole, season=year)) < 0.009, club


@pytest.mark.parametrize("year", [2008, 2021])
def test_a_dated_list_of_part_timers_is_not_taken_for_regulars(seasons, year):
    players = league_on(seasons, f"{year}-06-30", WITH_CLUBS)
    bench = np.flatnonzero(~players.is_pitcher & (players.at_bats > 30) & (players.at_bats < 100))[:40]
    whole = woba_and_league(fit(players, season=year))
    assert max(gaps(players, bench, whole, season=year, as_of=f"{year}-06-30")) < 0.006


@pytest.mark.parametrize("year", [2010, 2019])
def test_stars_on_opening_day_are_predicted_as_in_their_league(seasons, year):
    players = league_on(seasons, f"{year}-{OPENING_DAY}", WITH_CLUBS)
    whole = woba_and_league(fit(players, season=year))
    assert max(gaps(players, np.argsort(-whole[0])[:13], whole, season=year)) < 0.006


@pytest.mark.parametrize("depth", [5, 0])
@pytest.mark.parametrize("year", [2005, 2008, 2011, 2014, 2017, 2022, 2023])
def test_three_targets_with_no_clubs_and_no_date_are_near_enough(seasons, year, depth):
    players = league_on(seasons, f"{year}-06-30", Inputs(depth=depth))
    whole = woba_and_league(fit(players))
    best = np.argsort(np.where(players.at_bats > 150, -whole[0], np.inf))
    for chosen in best[:3], best[5:20:5], best[30:60:10]:
        assert gaps(players, chosen, whole)[0] < 0.02


@pytest.mark.parametrize("clubs", [True, False])
@pytest.mark.parametrize("year", [2014, 2017, 2018, 2019, 2022, 2023])
def test_nobody_is_a_star_on_a_first_fortnights_lines(seasons, year, clubs):
    played = sorted(day for day in seasons.table("days").date.unique() if day.startswith(str(year)))
    for day in played[:16]:
        if pd.Timestamp(day).is_month_end:
            continue
        players = league_on(seasons, day, Inputs(depth=0, clubs=clubs))
        assert woba_and_league(fit(players))[0].max() < 0.385, day


@pytest.mark.parametrize("depth", [5, 0])
@pytest.mark.parametrize("day", ["2014-04-12", "2019-04-30", "2023-06-30", "2010-09-30"])
def test_youth_alone_is_no_record(seasons, day, depth):
    fitted = fit(league_on(seasons, day, Inputs(depth=depth)))
    ages = checked_players([{"age": age, "hits": 0, "at_bats": 0} for age in (19, 23, 28)])
    found = predicted(fitted, ages, stats=["woba"], seasons_ahead=0)
    assert found["stats"]["woba"]["predicted"].max() < woba_and_league(fitted)[1] - 0.02
    assert all("no_record" in flags for flags in found["flags"])


def test_on_opening_day_a_man_with_no_record_is_any_rookie_whatever_his_age(seasons):
    fitted = fit(league_on(seasons, f"2023-{OPENING_DAY}", Inputs()))
    ages = checked_players([{"age": age, "hits": 0, "at_bats": 0} for age in (19, 23, 28)])
    found = predicted(fitted, ages, stats=["woba"])["stats"]["woba"]["predicted"]
    assert np.ptp(found) < 1e-12
    assert found[0] < woba_and_league(fitted)[1] - 0.005


@pytest.mark.parametrize("year", [2005, 2012, 2019])
def test_flagging_one_pitcher_in_an_unflagged_league_moves_nobody_else(seasons, year):
    players = league_on(seasons, f"{year}-06-30", Inputs(depth=0))
    him = np.arange(len(players)) == np.argmax(players.at_bats * players.is_pitcher)
    unflagged = players.without("pitcher")
    flagged = fit(unflagged.with_numbers(pitcher=np.where(him, 1.0, np.nan)))
    assert abs(averages(flagged) - averages(fit(unflagged)))[~him].max() < 0.01
    assert codes(flagged) == ["unmarked_pitchers"]


@pytest.mark.parametrize("year", [2012, 2023])
def test_on_opening_day_men_who_have_left_lower_neither_the_league_nor_the_rest(seasons, year):
    playing, everyone = (league_on(seasons, f"{year}-{OPENING_DAY}", Inputs(absent=each)) for each in (0, 3))
    right, league = woba_and_league(fit(playing, season=year, league="mlb"))
    found, its_league = woba_and_league(fit(everyone, season=year, league="mlb"))
    assert abs(its_league - league) < 0.001
    assert abs(np.mean(found[[everyone.position_of[each] for each in playing.ids]] - right)) < 0.0015
