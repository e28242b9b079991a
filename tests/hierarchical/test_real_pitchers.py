"""The shipped pitching constants on real seasons. docs/accuracy.md has the figures, held out."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.rig import pitchers
from benchmarks.rig.scoring import against_professionals, bias, each_year
from benchmarks.rig.seasons import OPENING_DAY, Seasons
from benchmarks.rig.simulated import belief, codes, fit
from tests.data import data_file
from truetalent.models.hierarchical.method import HIERARCHICAL
from truetalent.sides.pitching import PITCHING

ERA = PITCHING.stats["era"]
WITH_CLUBS = replace(pitchers.BOX, clubs=True)


@pytest.fixture(scope="module")
def seasons():
    return Seasons(data_file("seasons"), PITCHING)


def era_and_league(fitted):
    found = belief(fitted, stat="era")
    return ERA.ceiling * np.sin(found.theta) ** 2, found.league


@pytest.mark.parametrize(
    ("cut", "limits"),
    [
        ("06-30", (0.73, 0.85, 0.79, 0.82, 0.89)),
        ("04-30", (0.70, 0.87, 0.81, 0.85, 0.92)),
        (OPENING_DAY, (0.77, 0.89, 0.81, 0.90, 0.88)),
    ],
)
def test_it_beats_marcel_without_bias_and_its_intervals_hold_in_either_role(seasons, cut, limits):
    rows, ratios = pitchers.against_marcel(seasons, each_year(HIERARCHICAL), cut)
    for (name, (found, _)), limit in zip(ratios.items(), limits, strict=True):
        assert found <= limit, name
    assert abs(bias(rows, "era")) < 0.06
    for role, theirs in pitchers.by_role(rows).items():
        for name in *pitchers.RATES, "hr_rate":
            wide, narrow = theirs[f"{name} 0.9"].mean(), theirs[f"{name} 0.5"].mean()
            # Early on, a starter's strikeouts are surer than their ranges say.
            is_cautious = (role, name) == ("starters", "k_rate") and cut != "06-30"
            assert 0.88 < wide < (0.93 if is_cautious else 0.92), (role, name)
            assert 0.47 < narrow < (0.565 if is_cautious else 0.53), (role, name)


@pytest.mark.parametrize(("current", "limits"), [(None, (0.98, 1.02)), ("the snapshot's", (0.94, 0.94))])
def test_it_is_ahead_of_the_professionals(seasons, current, limits):
    inputs = replace(pitchers.EVERY_INPUT, current=current)
    found = against_professionals(seasons, each_year(HIERARCHICAL), inputs, ("era", "fip"))
    assert np.all(np.array([ratio for ratio, _ in found.values()]) <= limits)


@pytest.mark.parametrize(("day", "depth"), [("2010-06-30", 4), ("2019-04-30", 0), ("2023-04-30", 4)])
def test_a_list_or_a_staff_is_predicted_as_in_its_whole_league(seasons, day, depth):
    players = seasons.players(day, replace(WITH_CLUBS, depth=depth)).without_later_counts()
    right, league = era_and_league(fit(players, season=int(day[:4])))
    busy, so_far = players.trials > 0.5 * players.trials.max(), np.nan_to_num(ERA.of(players))
    now = np.array([team.rpartition("/")[2] for team in players.team])
    lists = {
        "aces": np.argsort(np.where(busy, right, np.inf))[:13],
        "the hottest": np.argsort(np.where(busy, so_far, np.inf))[:25],
        "the coldest": np.argsort(np.where(busy, -so_far, np.inf))[:25],
        "closers": np.argsort(-players["saves"])[:20],
        **{club: np.flatnonzero(now == club) for club in ("COL", "NYA", "SDN")},
    }
    for name, chosen in lists.items():
        found, its_league = era_and_league(fit(players.take(chosen), season=int(day[:4])))
        miss = np.mean(found - right[chosen])
        # As many runs as .006 of wOBA.
        assert max(abs(miss), abs(miss - (its_league - league))) < 0.19, name


@pytest.mark.parametrize("clubs", [True, False])
@pytest.mark.parametrize("day", ["2014-04-05", "2019-04-02", "2022-04-12"])
def test_nobody_is_an_ace_or_ruined_on_a_first_weeks_lines(seasons, day, clubs):
    players = seasons.players(day, replace(WITH_CLUBS, depth=0, clubs=clubs)).without_later_counts()
    fitted = fit(players)
    found = era_and_league(fitted)[0][~players.is_outsider]
    assert 2.7 < found.min() < found.max() < 5.5
    assert codes(fitted) == []
