"""Pitchers' innings to come, their totals and wins, and pitchers in a trade."""

import json
from functools import cache

import numpy as np
import pytest

import truetalent
from tests.test_cli import reply, run
from tests.worth.league import finished, in_summer, league, lines, staffs

TOTALS = ["ip", "so", "er", "war"]
ACE, CLOSER, MOP_UP = 0, 5, 12


@cache
def pitching():
    return truetalent.fit(staffs(), side="pitching", as_of="2025-06-26")


def predicted(*stats, fit=None, **options):
    return {name: each["predicted"] for name, each in lines(fit or pitching(), *stats, **options).items()}


@pytest.mark.parametrize("asked", [{}, {"park": "COL"}, {"role": "reliever"}, {"seasons_ahead": 2}])
def test_totals_are_rates_times_innings(asked):
    columns = pitching().predict(stats=[*TOTALS, "era", "k_rate"], **asked).columns
    found = {name: each["predicted"] for name, each in columns["stats"].items()}
    assert found["er"] == pytest.approx(found["era"] * found["ip"] / 9)
    assert found["so"] == pytest.approx(found["k_rate"] * columns["expected_batters_faced"])


def test_each_total_has_its_season_so_far_and_its_steps_add_up():
    found = lines(pitching(), *TOTALS, explain=True)
    assert found["ip"]["observed"] == pytest.approx([each["outs"] / 3 for each in staffs()])
    assert found["er"]["observed"].tolist() == [each["earned_runs"] for each in staffs()]
    for line in found.values():
        assert sum(step["change"] for step in line["steps"]) == pytest.approx(line["predicted"])
        assert line["final"] == pytest.approx(line["observed"] + line["predicted"])
        assert (
            (line["outcome_low"] <= line["predicted"]) & (line["predicted"] <= line["outcome_high"])
        ).all()


def test_innings_follow_his_role_his_recent_play_and_a_projection():
    def of_ace(**more):
        players = staffs()
        players[ACE] |= more
        return predicted("ip", fit=truetalent.fit(players, side="pitching", as_of="2025-06-26"))["ip"][ACE]

    usual = lines(pitching(), "ip")["ip"]
    innings = usual["predicted"]
    assert usual["observed"][ACE] > innings[ACE] > 2 * innings[CLOSER] > 2 * innings[MOP_UP]
    assert usual["outcome_high"][CLOSER] < 50 < 90 < usual["outcome_high"][ACE]
    assert of_ace(recent_batters_faced=0) < 0.8 * innings[ACE] < of_ace(recent_batters_faced=150)
    assert of_ace(projected_innings=15) < 0.85 * innings[ACE]


@pytest.mark.parametrize("lacking", [("games_started",), ("games",), ("games", "games_started", "saves")])
def test_a_role_is_told_without_its_counts(lacking):
    def without(line):
        return {name: value for name, value in line.items() if name not in lacking}

    bare = [without(each) | {"history": list(map(without, each["history"]))} for each in staffs()]
    found = predicted("ip", fit=truetalent.fit(bare, side="pitching", as_of="2025-06-26"))["ip"]
    assert found[[ACE, CLOSER]] == pytest.approx(predicted("ip")["ip"][[ACE, CLOSER]], rel=0.2)


def test_a_role_changes_his_innings_and_his_replacement():
    own, starter, reliever = (predicted("ip", role=role)["ip"] for role in (None, "starter", "reliever"))
    assert [starter[ACE], reliever[CLOSER]] == pytest.approx(own[[ACE, CLOSER]], rel=0.05)
    assert 20 < reliever[ACE] < 40 < 60 < starter[CLOSER] < 100
    for role, below in ("starter", 0.12), ("reliever", 0.03):
        asked = {"role": role, "future_innings": 90, "explain": True}
        era, wins = lines(pitching(), "era", park="neutral", **asked)["era"], predicted("war", **asked)["war"]
        so_far = (lines(pitching(), "war", role=each)["war"]["observed"].tolist() for each in (role, None))
        assert next(so_far) == next(so_far)
        saved = era["steps"][0]["change"] - era["predicted"]
        assert wins == pytest.approx(10 * (saved / 10 + below), abs=1e-3)


def test_his_own_innings_win_and_then_the_requests():
    sent = [{"id": "a0", "future_innings": 60.2}, {"id": "a1"}, {"id": "a2", "future_innings": 0}]
    found = lines(pitching(), "ip", "so", players=sent, future_innings=20)
    for name in "predicted", "outcome_low", "outcome_high":
        assert found["ip"][name].tolist() == [60.2, 20, 0]
    assert found["so"]["outcome_high"][2] == 0


def test_the_chance_of_a_mark_in_innings_counts_thirds():
    sent, so_far = [{"id": "a0", "future_innings": 10}], staffs()[ACE]["outs"] / 3
    chances = [
        lines(pitching(), players=sent, thresholds={"ip": so_far + more})["ip"]["chance_final_above"][0]
        for more in (9.7, 10)
    ]
    assert chances == pytest.approx([1, 0])


def test_runs_without_an_out_cost_wins_and_a_position_player_has_none():
    shelled = {"outs": 0, "batters_faced": 5, "hits": 5, "earned_runs": 5}
    wins = lines(pitching(), "war", players=[shelled, shelled | {"position_player": True}])["war"]
    assert wins["observed"] == pytest.approx([-0.5, 0])
    assert wins["predicted"][1] == 0


def test_a_fielder_is_a_pitcher_as_far_as_he_is_used_as_one():
    def relievers(**more):
        return [
            {"batters_faced": faced, "strikeouts": faced // 4, "games": faced // 4, "games_started": 0} | more
            for faced in range(8, 140, 2)
        ]

    marked = predicted("ip", "war", players=relievers(position_player=True))
    unmarked = predicted("ip", "war", players=relievers(position_player=False))
    assert marked["war"][0] == 0
    assert marked["ip"][0] < 3
    assert (marked["ip"][-1], marked["war"][-1]) == pytest.approx((unmarked["ip"][-1], unmarked["war"][-1]))
    assert np.diff(marked["ip"]).max() < marked["ip"][-1] / 3


def test_a_schools_fielders_pitch_like_anybody():
    sheet = b"""Name,Pos,G,IP,H,ER,BB,K
Al Ash,P,9,45.1,30,10,14,61
Bo Birch,SS,7,22.2,25,12,15,20
Cy Cedar,CF,5,11,14,9,10,9
Di Dogwood,1B,4,8.2,6,2,3,12
Fy Fir,P/3B,8,30,33,16,12,25"""
    by_position, without = (
        predicted("era", "ip", fit=truetalent.fit(sheet, league="own", games_left=10, columns=columns))
        for columns in ({}, {"position": ""})
    )
    assert by_position["ip"] == pytest.approx(without["ip"], rel=0.05)
    assert by_position["era"] == pytest.approx(without["era"], rel=0.05)


def test_games_left_come_from_the_lines_and_a_finished_season_is_followed_by_the_next():
    assert truetalent.fit(staffs(), side="pitching").games_left == pytest.approx(81, abs=4)
    one_club = [each | {"team": None} for each in staffs(162)[:13]]
    for players in staffs(162), one_club:
        ended = truetalent.fit(players, side="pitching", league="mlb")
        assert (ended.games_left, ended.predict().seasons_ahead) == (0, 1)
    chances = [ended.predict(seasons_ahead=ahead).columns["chance_playing"] for ahead in range(1, 6)]
    assert (np.diff(chances, axis=0) < 0).all()


def test_another_league_has_totals_and_no_wins():
    college = [each | {"team": f"{each['team']} State", "history": []} for each in staffs(30)]
    unknown = truetalent.fit(college, side="pitching", league="own").predict(stats=["ip"])
    assert unknown.columns["stats"]["ip"]["predicted"] == pytest.approx(60)
    assert "over 60 innings" in " ".join(unknown.notes)
    fit = truetalent.fit(college, side="pitching", league="own", games_left=30)
    innings = lines(fit, "ip")["ip"]
    assert 0.7 < innings["predicted"].sum() / innings["observed"].sum() < 1.05
    with pytest.raises(truetalent.InvalidInputError, match="war is only for the majors"):
        fit.predict(stats=["war"])


def test_a_table_keeps_the_innings_so_far_beside_those_to_come():
    table = pitching().predict([{"id": "a0", "future_innings": 40}], stats=["era", "ip"]).display()
    cells = dict(zip(table.header, table.rows[0], strict=True))
    assert cells["IP"] == "40"
    assert cells["IP so far"] == "{}.{}".format(*divmod(staffs()[ACE]["outs"], 3))


@pytest.mark.parametrize("stat", TOTALS)
def test_pitchers_are_compared_and_backtested_by_any_total(stat):
    assert (pitching().compare("a0", "a12", stat=stat).a.chance_best > 0.6) == (stat != "er")
    players = [
        each | {f"later_{name}": value for name, value in later.items() if name in later["history"][0]}
        for each, later in zip(staffs(), staffs(seed=1), strict=True)
    ]
    players = [each | {"baselines": {"none": 0}} for each in players]
    ours, none = truetalent.backtest(players, side="pitching", stat=stat).results
    assert ours.talent_error < none.talent_error
    assert ours.coverage > 0.7


def test_a_trade_takes_batters_and_pitchers_through_every_interface(each_server, tmp_path):
    def sides(batters, pitchers):
        ace = {"fit": pitchers, "player": "a0", "seasons": 3}
        return [[{"fit": batters, "player": "p1"}, {"fit": pitchers, "player": "a5"}], [ace]]

    def wins(trade):
        return [[side[name] for name in ("war", "war_low", "chance_best")] for side in trade["sides"]]

    weighed = truetalent.trade(sides(in_summer(), pitching()))
    (ace,) = weighed.sides[1].players
    for ahead, season in enumerate(ace.seasons):
        found = predicted("war", "ip", seasons_ahead=ahead)
        assert [season.war, season.ip] == pytest.approx([found["war"][ACE], found["ip"][ACE]])
    assert weighed.to_pandas()[["pa", "ip"]].notna().sum().tolist() == [1, 4]
    with truetalent.Client(each_server.url) as client:
        batters = client.fit(league(), as_of="2025-06-26")
        pitchers = client.fit(staffs(), side="pitching", as_of="2025-06-26")
        assert wins(client.trade(sides(batters.id, pitchers.id))) == wins(weighed)
    for name, players in ("batting", league()), ("pitching", staffs()):
        (tmp_path / f"{name}.json").write_text(json.dumps(players))
    typed = (tmp_path / "batting.json", "p1,P:a5", "P:a0:3", "--as-of", "2025-06-26")
    assert wins(reply("trade", *typed, "--pitching", tmp_path / "pitching.json")) == wins(weighed)
    assert "--pitching" in run("trade", *typed).stderr
    assert str(weighed).count(" (P)") == 2
    with pytest.raises(truetalent.InvalidInputError, match="use fits of about one date"):
        truetalent.trade(sides(finished(), pitching()))
