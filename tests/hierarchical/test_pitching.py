"""The default model for pitchers: its mathematics, and simulated leagues whose innings are played out."""

import numpy as np
import pytest

from benchmarks.rig import innings
from benchmarks.rig.simulated import belief, codes, fit, predicted
from truetalent.models.filter.chain import chain_of
from truetalent.models.hierarchical.stored import shipped
from truetalent.models.population.majors import known_levels
from truetalent.sides.checks import checked_players
from truetalent.sides.pitching import PITCHING

CHAIN = chain_of(PITCHING, PITCHING.links)
STATS = tuple(PITCHING.public_stats)
STARTER = {"outs": 270, "hits": 85, "home_runs": 11, "walks": 30, "strikeouts": 85, "earned_runs": 42}
STARTER |= {"games": 16, "games_started": 16, "team": "STL"}


def pitchers(given):
    return checked_players(given, side=PITCHING)


def rate(fitted, players=None, stat="era", **options):
    return predicted(fitted, players, stats=[stat], **options)["stats"][stat]["predicted"]


def simulated(league, count):
    random = np.random.default_rng(1)
    rates = innings.talents(random, count, league)
    return innings.pitched(random, rates, random.integers(30, 300, count)), rates


@pytest.fixture(scope="module")
def majors():
    lines, _ = simulated("like the majors", 400)
    return fit(pitchers(lines | {"team": ["COL", "SEA", "STL", "NYY"] * 100}), season=2023)


def test_each_stats_gradient_is_its_slope():
    theta, book = known_levels(CHAIN, 2019).levels[:, :1], CHAIN.scorebook({"outs": 0.97})
    nudged = (CHAIN.stat_thetas(theta + way * np.eye(len(CHAIN)), STATS, book) for way in (1e-6, -1e-6))
    slopes = np.subtract(*nudged) / 2e-6
    np.testing.assert_allclose(CHAIN.valued(theta, STATS, book).gradient[:, :, 0], slopes, atol=1e-7)


@pytest.mark.parametrize(("year", "era"), [(2000, 4.76), (2014, 3.74), (2023, 4.33)])
def test_the_majors_level_gives_their_published_era(year, era):
    share = CHAIN.shares(known_levels(CHAIN, year).levels[:, :1], ("era",), CHAIN.scorebook({}))
    assert PITCHING.stats["era"].ceiling * share[0, 0] == pytest.approx(era, abs=0.04)


@pytest.mark.parametrize("stat", ["era", "fip"])
def test_luck_is_that_of_innings_played_out(stat):
    count, batters, stat = 4000, 600, PITCHING.stats[stat]
    rates = np.array(innings.LEAGUES["like the majors"][0])[:, None].repeat(count, axis=1)
    lines = innings.pitched(np.random.default_rng(0), rates, np.full(count, batters))
    total = {name: column.sum(keepdims=True) for name, column in lines.items()}
    chain = chain_of(PITCHING, ["walks", "hits", "home_runs", "earned_runs"])
    successes, trials = chain.tallies(total | {"hit_by_pitch": np.zeros(1)})
    theta = np.arcsin(np.sqrt(successes / trials))
    found = chain.valued(theta, (stat.name,), chain.scorebook({"hit_by_pitch": 0.0}))
    luck = found.luck * (1 + shipped(PITCHING)["luck_added"][stat.name])
    variance = 0.25 * luck / (found.trials_per_lead_trial * batters)
    sd = stat.ceiling * np.sin(2 * found.theta) * np.sqrt(variance)
    assert sd[0, 0] == pytest.approx(stat.of(lines).std(), rel=0.04)


@pytest.mark.parametrize("league", innings.LEAGUES)
def test_a_league_is_predicted_at_its_own_level_and_better_than_by_its_lines(league):
    lines, rates = simulated(league, 300)
    later = innings.pitched(np.random.default_rng(2), rates, np.full(300, 3000))
    fitted = fit(pitchers(lines))
    assert codes(fitted) == []
    for name in "era", "whip":
        stat = PITCHING.stats[name]
        truth, found = stat.of(later), rate(fitted, stat=name)
        assert found.mean() == pytest.approx(truth.mean(), rel=0.05)
        assert np.std(found - truth) < 0.8 * min(np.std(stat.of(lines) - truth), np.std(truth) * 1.1)


def test_runs_that_his_line_does_not_explain_count_for_little(majors):
    usual, lucky, better = rate(
        majors,
        pitchers([STARTER, STARTER | {"earned_runs": 27}, STARTER | {"strikeouts": 115, "walks": 20}]),
    )
    # His own ERA is 1.50 lower.
    assert 0 < usual - lucky < 0.25
    assert usual - better > 0.3


@pytest.mark.parametrize("counts", [("earned_runs",), ("earned_runs", "hits", "walks"), ("strikeouts",)])
def test_a_line_with_few_counts_still_tells(majors, counts):
    ace = STARTER | {"earned_runs": 18, "hits": 55, "walks": 15, "strikeouts": 125}
    lines = [{name: line[name] for name in ("outs", *counts)} for line in (STARTER, ace)]
    usual, better = rate(majors, pitchers(lines))
    assert 2.5 < better < usual - 0.05 < 5


def test_he_is_better_in_relief_and_worse_in_denver_and_the_steps_add_up(majors):
    him = pitchers([STARTER])
    assert rate(majors, him, role="reliever") < rate(majors, him, role="starter") - 0.2
    assert rate(majors, him, "k_rate", role="reliever") > rate(majors, him, "k_rate") + 0.02
    assert rate(majors, him, park="COL") > rate(majors, him, park="neutral") + 0.2
    steps = belief(majors, him, "era", explain=True, role="reliever", park="COL").steps
    assert sum(steps.values()) == pytest.approx(rate(majors, him, role="reliever", park="COL"))
    assert steps["relief"] < 0 < steps["park"]


def test_one_who_is_sent_again_without_his_games_keeps_his_role():
    lines, _ = simulated("like the majors", 60)
    games = {"id": list(map(str, range(60))), "games": lines["batters_faced"] // 4, "games_started": [0] * 60}
    fitted = fit(pitchers(lines | games), league="mlb")
    again = pitchers(lines | {"id": games["id"]})
    np.testing.assert_allclose(rate(fitted, again), rate(fitted))


def test_fielders_are_credited_with_what_a_whole_staff_shows_and_not_one_man():
    lines, _ = simulated("like the majors", 400)
    team = np.array(["STL", "MIN", "NYY", "TOR"] * 100)
    team[0] = "ATL"
    saved = np.isin(team, ["STL", "ATL"]) * np.rint(0.15 * (lines["hits"] - lines["home_runs"]))
    fitted = fit(pitchers(lines | {"hits": lines["hits"] - saved, "team": team.tolist()}), season=2023)
    defence = belief(fitted, stat="whip", explain=True).steps["defence"]
    assert defence[team == "STL"].mean() < -0.04
    assert defence[0] == 0


def test_position_players_who_mop_up_move_nobody_else():
    lines, _ = simulated("like the majors", 200)
    mop_up = {"outs": 6, "batters_faced": 16, "strikeouts": 0, "walks": 3, "hits": 7, "home_runs": 2}
    both = {name: [*lines[name], *[count] * 40] for name, count in (mop_up | {"earned_runs": 8}).items()}
    both = {name: np.array(column) for name, column in both.items()}
    found = rate(fit(pitchers(both | {"position_player": [False] * 200 + [True] * 40})))
    assert np.abs(found[:200] - rate(fit(pitchers(lines)))).max() < 0.03
    assert found[200:].min() > found[:200].max()
