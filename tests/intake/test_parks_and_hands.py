"""Clubs, stints and hands, as files give them. Everyone here is invented."""

import json

import pytest

from tests.data import data_file
from tests.intake.files import read
from tests.intake.test_interfaces import predicted, run, saved
from truetalent.analysis.matching import as_known_to
from truetalent.sides.checks import checked_players
from truetalent.sides.clubs import clubs_called
from truetalent.sides.roster import clubs_in_order
from truetalent.store.forms import FORMAT_VERSION, dump_players, load_players

NOW = "Name,AB,H\nAl Ash,290,80\nBo Birch,300,70\n"
TRADED = {
    "stints": "Name,Team,stint,AB,H\nAl Ash,NYM,2,80,20\nAl Ash,COL,1,210,60\n",
    "months": "Name,Team,Month,AB,H\nAl Ash,COL,4,110,35\nAl Ash,NYM,6,80,20\nAl Ash,COL,5,100,25\n",
    "a total first": "Name,Tm,AB,H\nAl Ash,TOT,290,80\nAl Ash,COL,210,60\nAl Ash,NYM,80,20\n",
    "a total last": "Name,Tm,AB,H\nAl Ash,COL,210,60\nAl Ash,NYM,80,20\nAl Ash,2TM,290,80\n",
}


def clubs(players):
    return list(zip(players.history.teams, players.history.at_bats.tolist(), strict=True))


@pytest.mark.parametrize("kind", TRADED)
def test_a_season_is_read_by_club(kind):
    players, _ = read(TRADED[kind])
    assert (players.team, players.stints, players.at_bats.tolist()) == (["COL/NYM"], ["210/80"], [290])
    assert sorted(clubs(read(NOW, history=TRADED[kind])[0])) == [("COL", 210), ("NYM", 80)]


def test_a_man_who_comes_back_ends_with_that_club():
    log = "Name,Team,Date,AB,H\nAl Ash,COL,2024-04-01,4,1\nAl Ash,NYM,2024-05-01,3,0\n"
    players, _ = read(log + "Al Ash,COL,2024-06-01,5,0")
    assert (players.team, players.stints) == (["NYM/COL"], ["3/9"])


def test_a_total_stands_where_its_parts_fall_short():
    short = TRADED["a total first"].replace("290,80", "300,83")
    players, _ = read(short)
    assert (players.team, players.stints, players.at_bats.tolist()) == (["COL/NYM"], None, [300])
    assert clubs(read(NOW, history=short)[0]) == [("COL/NYM", 300)]


@pytest.mark.parametrize("total", ["TOT", "2TM", "- - -"])
def test_a_total_alone_has_no_park_unless_a_further_file_gives_one(total):
    file = f"Name,Team,AB,H\nAl Ash,{total},290,80\nBo Birch,SEA,300,70"
    assert read(file)[0].team == [None, "SEA"]
    assert read(NOW, history=file)[0].history.teams == [None, "SEA"]
    projection = "Name,Team,AVG\nAl Ash,NYM,.270\nBo Birch,SEA,.250"
    assert read(file, current_projection=projection)[0].team == ["NYM", "SEA"]


@pytest.mark.parametrize("way", [1, -1])
def test_in_the_month_of_a_trade_his_new_club_is_the_last_however_the_rows_are_sorted(way):
    rows = ["Al Ash,WAS,7,110,35", "Al Ash,SDN,8,80,20", "Al Ash,WAS,8,4,1"][::way]
    players, _ = read("\n".join(["Name,Team,Month,AB,H", *rows]))
    assert (players.team, players.stints) == (["WAS/SDN"], ["114/80"])


def test_the_month_of_a_trade_is_a_line_with_no_park():
    months = "Name,Team,Month,AB,H\nAl Ash,COL,4,110,35\nAl Ash,- - -,5,100,25\nAl Ash,NYM,6,80,20\n"
    assert sorted(clubs(read(NOW, history=months)[0])) == [("COL", 110), ("NYM", 80), ("TOT", 100)]


def test_opening_day_takes_the_coming_seasons_club():
    last = "playerid,Name,Season,Team,AB,H\n1,Al Ash,2024,COL,290,80\n2,Bo Birch,2024,SEA,300,70"
    players, _ = read(last, season=2025, preseason_projection="playerid,Name,Team,AVG\n1,Al Ash,NYM,.270")
    assert (players.team, players.history.teams) == (["NYM", "SEA"], ["COL", "SEA"])


def test_a_backtest_has_his_clubs_up_to_the_cut():
    players, _ = read(TRADED["months"], backtest=True, through_month=5)
    assert (players.team, players.stints) == (["COL"], None)


def test_each_stint_has_the_seasons_surplus_and_its_tracked_figures():
    last = "Name,Year,Team,AB,H\nAl Ash,2023,COL,200,60\nAl Ash,2023,NYM,100,21\nAl Ash,2024,NYM,90,20"
    past = read(last, statcast="Name,Year,xBA,EV\nAl Ash,2023,.280,91.5")[0].history
    assert dict(zip(past.teams, past["xba"], strict=True)) == pytest.approx({"COL": 0.31, "NYM": 0.22})
    assert past["exit_velocity"].tolist() == [91.5, 91.5]


@pytest.mark.parametrize("total", ["", "Al Ash,TOT,300,81,\n"])
def test_a_stint_keeps_a_figure_of_its_own(total):
    last = f"Name,Team,AB,H,xBA\n{total}Al Ash,COL,200,60,.250\nAl Ash,NYM,100,21,.260"
    past = read(NOW, history=last)[0].history
    assert dict(zip(past.teams, past["xba"], strict=True)) == {"COL": 0.25, "NYM": 0.26}


@pytest.mark.parametrize(
    ("level", "team", "expected"),
    [
        ("Maj-AL", "Chicago", ["CHA"]),
        ("Maj-NL", "New York", ["NYN"]),
        ("Maj-NL", "Colorado,Los Angeles", ["COL", "LAN"]),
        ("Maj-AL,Maj-NL", "Chicago,Seattle", ["CHN", "SEA"]),
    ],
)
def test_a_league_tells_a_citys_clubs_apart(level, team, expected):
    players, _ = read(f'Name,Lev,Tm,AB,H\nAl Ash,"{level}","{team}",90,30\nBo Birch,Maj-AL,Boston,80,20')
    assert [club for each in clubs_in_order(players.team[0]) for club in clubs_called(each)] == expected


@pytest.mark.parametrize(
    "name",
    [
        "bbref_2023_midseason.txt",
        "fangraphs_2000_2018_cut.csv",
        "lahman_batting_cut.csv",
        "per_team_rows_2024.csv",
    ],
)
def test_every_club_of_a_real_export_is_known(name):
    players, _ = read(data_file(f"exports/{name}").read_bytes())
    teams = {club for team in {*players.team, *players.history.teams} for club in clubs_in_order(team)}
    assert len(teams) > 20
    assert {team for team in teams if len(clubs_called(team)) != 1} == set()


def test_stints_are_stored_and_go_with_a_bare_id():
    players, _ = read(TRADED["stints"], history=TRADED["months"])
    back = load_players(dump_players(players), FORMAT_VERSION)
    assert (back.stints, clubs(back)) == (["210/80"], clubs(players))
    assert as_known_to(checked_players([{"id": "al-ash"}], bare_ids=True), back)[0].stints == ["210/80"]


@pytest.mark.parametrize("method", ["marcel", "james_stein"])
def test_other_methods_do_not_see_stints(tmp_path, method):
    header = "Name,Year,Team,AB,H,HR,BB,HBP\n"
    others = "".join(
        f"Sim Elm{k},{year},SEA,300,{60 + 5 * k},9,30,2\n" for k in range(8) for year in (2023, 2024)
    )
    split = ["2023,COL,200,60,9,20,1", "2023,NYM,100,21,,5,0", "2023,BOS,0,0,0,0,1"]
    split += ["2024,BOS,50,9,1,4,0", "2024,TEX,70,21,2,5,1"]
    found = []
    for rows in (split, ["2023,COL,300,81,,25,2", "2024,TEX,120,30,3,9,1"]):
        path = saved(tmp_path, header + others + "".join(f"Al Ash,{row}\n" for row in rows))
        answer = json.loads(run(path, "--method", method).stdout)["predictions"]
        found.append([each["predicted_average"] for each in answer])
    assert found[0] == pytest.approx(found[1], abs=1e-12)


def test_by_command_and_over_http(tmp_path, server):
    now = "Name,Tm,AB,H\nAl Ash*,TOT,290,80\nAl Ash*,COL,210,60\nAl Ash*,NYM,80,20\nBo Birch#,SEA,300,70\n"
    files = {"players": now, "history": TRADED["months"]}
    paths = [saved(tmp_path, text, name) for name, text in files.items()]
    by_command = json.loads(run(paths[0], "--history", paths[1]).stdout)["predictions"]
    served = predicted(server, files={name: text.encode() for name, text in files.items()})
    assert [each["team"] for each in served] == ["COL/NYM", "SEA"]
    assert [each["predicted_average"] for each in served] == [
        each["predicted_average"] for each in by_command
    ]


def bats(data, **options):
    return read(data, **options)[0].labels.get("bats")


def test_no_mark_is_right_handed_only_where_marks_are_used():
    table = (
        "Name,AB,H,Name-additional\nAl Ash{},90,30,ashal01\nBo Birch,80,20,birchbo01\nCy Oak{},9,2,oakcy01"
    )
    assert bats(table.format("*", "#")) == ["L", "R", "S"]
    assert bats(table.format("*", "?")) == ["L", "R", None]
    assert bats(table.format("", "")) is None
    assert bats(NOW.replace("Ash", "Ash*")) == ["L", None]


@pytest.mark.parametrize(
    ("cell", "hand"),
    [("l", "L"), ("Right", "R"), ("B", "S"), ("Both", "S"), ("Switch", "S"), ("L/R", "L"), ("S-R", "S")],
)
def test_a_column_of_hands(cell, hand):
    assert bats(f"Name,Bats,AB,H\nAl Ash,{cell},90,30\nBo Birch,,80,20") == [hand, None]


def test_a_column_of_other_bats_is_passed_over():
    assert bats("Name,Bats,AB,H\nAl Ash,Maple,90,30\nBo Birch,3,80,20\nCy Oak,B,9,2") is None


@pytest.mark.parametrize("role", ["history", "statcast", "preseason_projection", "people"])
def test_any_further_file_gives_hands(role):
    further = "playerid,Name,bats,AB,H,xBA\n7,Al Ash,B,400,100,.250"
    assert bats(NOW, **{role: further}) == ["S", None]
