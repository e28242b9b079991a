"""Pitchers' files. Everyone in the small ones is invented."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import truetalent
from tests.data import data_file
from tests.intake.files import notes, read, reading, refusal, workbook

LINE = ("outs", "batters_faced", "hits", "home_runs", "walks", "strikeouts", "earned_runs")
# Al Ash's, in every table below.
ASH = [136, 190, 40, 5, 14, 50, 17]


def line(data, names=LINE, **options):
    """The first pitcher's."""
    players, _ = read(data, **options)
    assert players.side.name == "pitching"
    return [players[name][0] for name in names]


@pytest.mark.parametrize(
    ("name", "totals"),
    [
        ("bbref_2023.csv", [863, 129_262, 184_104, 41_843]),
        ("savant_custom_2023.csv", [105, 29_305, 41_095, 9_422]),
    ],
)
def test_the_real_exports_give_their_totals(name, totals):
    players, _ = read(data_file(f"pitching_exports/{name}").read_bytes())
    assert [
        len(players),
        *(players[each].sum() for each in ("outs", "batters_faced", "strikeouts")),
    ] == totals
    if name.startswith("bbref"):
        traded = players.ids.index("montgjo01")
        assert players["earned_runs"].sum() == 20_738
        assert (players.team[traded], players.stints[traded]) == ("STL/TEX", "509/268")
    else:
        measured = ("ground_balls", "air_balls", "fastball_velocity", "xwoba", "exit_velocity", "barrel_rate")
        assert [players[each][0] for each in measured] == [122, 135, 89, 0.324, 91.2, 0.097]
        assert players.labels["throws"][:2] == ["L", "R"]


def stats_api(*groups):
    pitched = {"gamesPlayed": 31, "gamesPitched": 9, "homeRuns": 5, "strikeOuts": 50, "baseOnBalls": 14}
    pitched |= {"hits": 40, "atBats": 174, "inningsPitched": "45.1", "earnedRuns": 17, "battersFaced": 190}
    stat = {
        "pitching": pitched | {"outs": 136, "era": "3.38"},
        "hitting": {"atBats": 90, "hits": 22, "rbi": 9},
    }
    stats = [
        {"group": {"displayName": it}, "splits": [{"season": "2021", "stat": stat[it]}]} for it in groups
    ]
    return json.dumps({"people": [{"id": 77, "fullName": "Al Ash", "stats": stats}]})


SOURCES = {
    "Baseball-Reference": "Rk,Player,Team,ERA,G,IP,H,R,ER,HR,BB,SO,BF,ERA+,H9,SO9,SO/BB,Player-additional\n"
    "1,Al Ash*,ELM,3.38,9,45.1,40,19,17,5,14,50,190,120,7.9,9.9,3.57,ashal01\n"
    ",League Average,,4.33,9,180,170,99,87,25,66,170,770,100,8.5,8.7,2.6,-9999",
    "FanGraphs": "Name,Team,ERA,G,IP,TBF,H,R,ER,HR,BB,SO,K/9,BB/9,HR/9,K%,AVG,PlayerId,MLBAMID\n"
    "Al Ash,ELM,3.375,9,45.099998,190,40,19,17,5,14,50,9.93,2.78,0.99,0.263,.230,12,77",
    "Savant": '"last_name, first_name",player_id,p_game,p_formatted_ip,pa,ab,hit,home_run,strikeout,walk,'
    'p_earned_run\n"Ash, Al",77,9,45.1,190,174,40,5,50,14,17',
    "Savant's older": "last_name,first_name,player_id,p_game,p_formatted_ip,p_total_pa,p_ab,p_total_hits,"
    "p_home_run,p_strikeout,p_walk,p_earned_run\nAsh,Al,77,9,45.1,190,174,40,5,50,14,17",
    "Lahman": "playerID,yearID,stint,teamID,W,G,IPouts,H,ER,HR,BB,SO,BAOpp,ERA,BFP,R\n"
    "ashal01,2021,1,ELM,2,4,100,30,10,4,10,40,.2,2.70,140,11\n"
    "ashal01,2021,2,FIR,1,5,36,10,7,1,4,10,.2,5.25,50,8",
    "MLB.com": "PLAYERPLAYER\tTEAMTEAM\tcaret-upcaret-downERAcaret-upcaret-downERA\tGG\tIPIP\tHH\tERER\t"
    "HRHR\tBBBB\tSOSO\tAVGAVG\tTBFTBF\n1AlA AshAshP1\tELM\t3.38\t9\t45.1\t40\t17\t5\t14\t50\t.230\t190",
    "the Stats API": stats_api("pitching"),
    "the NCAA": "Jersey,Player,Yr,Pos,GP,App,ERA,IP,H,R,ER,BB,SO,BF,P-OAB,2B-A,HR-A\n"
    "7,Al Ash,Jr,P,31,9,3.38,45.1,40,19,17,14,50,190,174,,5",
    "a college": "Player,ERA,APP-GS,IP,H,R,ER,BB,SO,2B,HR,AB,B/AVG,BF\n"
    "Al Ash,3.38,9-7,45.1,40,19,17,14,50,8,5,174,.230,190",
    "prefixed": "Name,pitching_G,pitching_IP,pitching_BF,pitching_AB,pitching_H,pitching_HR,pitching_BB,"
    "pitching_SO,pitching_ER\nAl Ash,9,45.1,190,174,40,5,14,50,17",
    "typed": "Our staff\n\nPitcher;Games;Innings;Batters faced;Hits allowed;HR;Walks;Ks;Earned runs\n"
    '"Al Ash";9;45,1;190;40;5;14;50;17\nTotal;9;45,1;190;40;5;14;50;17',
    "ours": "id,games,outs,batters_faced,hits,home_runs,walks,strikeouts,earned_runs\n"
    "a,9,136,190,40,5,14,50,17",
}


@pytest.mark.parametrize("source", SOURCES)
def test_each_sources_table_is_known_and_is_never_batting(source):
    assert line(SOURCES[source], (*LINE, "games")) == [*ASH, 9]
    assert len(read(SOURCES[source], side="pitching")[0]) == 1
    assert "is of pitchers" in refusal(SOURCES[source], side="batting").message
    assert "the fit is of batting" in refusal(SOURCES[source], side="batting", fit_level="MLB").message


@pytest.mark.parametrize(
    "data",
    [
        "Name,AB,H,SO\nAl Ash,174,40,50",
        "Name,AB,H,Outs,SO\nAl Ash,174,40,134,50",
        "Name,Innings,AB,H,SO\nAl Ash,400,174,40,50",
        "Name,AB,H,SO,IP\nAl Ash,174,40,50,\nBo Birch,90,20,9,3.1",
        '"last_name, first_name",player_id,pa,ab,hit,strikeout\n"Ash, Al",77,190,174,40,50',
        stats_api("hitting"),
    ],
)
def test_a_batting_table_is_never_pitching(data):
    assert read(data)[0].side.name == "batting"
    problem = refusal(data, side="pitching", fit_level="MLB")
    assert "is of batters; the fit is of pitching" in problem.message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('"last_name, first_name",player_id,pa,home_run,strikeout\n"Ash, Al",77,190,5,50', "at_bats"),
        ("Name,IP,AB,H\nAl Ash,4,174,40", "If it is of batting, set columns=hits:H,at_bats:AB"),
        ("Name,ERA,H,AB\nAl Ash,3.20,130,550", "no header names innings"),
        ("Name,Innings,PO,A,E\nAl Ash,400,90,20,3", "no header"),
        ("Tm,G,IP,H,ER,SO\nELM,162,1450,1300,700,1400\nFIR,162,1440.1,1350,720,1300", "teams'"),
        ("name,G,AB,H,ER,IPouts,HA,SO\nElm Ants,162,5400,1300,700,4350,1400,1200", "teams'"),
    ],
)
def test_what_is_surely_neither_is_refused(data, cause):
    assert cause in refusal(data).message


BOTH = {
    "GameChanger": ",,,Batting,,,,,,Pitching,,,,,,,,,,Fielding,\n"
    "Number,Last,First,GP,AB,H,HR,BB,SO,IP,GP,BF,#P,H,ER,BB,SO,HR,P/IP,TC,P\n"
    "1,Ash,Al,31,90,22,1,9,20,45.1,9,190,700,40,17,14,50,5,15.4,8,45.1\n"
    "2,Birch,Bo,30,80,20,0,3,9,0.0,0,0,0,0,0,0,0,0,-,50,0",
    "pitching first": "Name,G,IP,BF,H,ER,BB,SO,HR,AB,H,HR,BB,SO\n"
    "Al Ash,9,45.1,190,40,17,14,50,5,90,22,1,9,20\nBo Birch,0,0,0,0,0,0,0,0,80,20,0,3,9",
    "marked": "Name,G,AB,H,BB,App,IP,BF,HA,HRA,BB allowed,SO,ER\nAl Ash,31,90,22,9,9,45.1,190,40,5,14,50,17",
    "retrosplits": "person.key,B_G,B_AB,B_H,B_BB,P_G,P_W,P_OUT,P_TBF,P_AB,P_ER,P_H,P_HR,P_BB,P_SO\n"
    "asha001,31,90,22,9,9,3,136,190,174,17,40,5,14,50\nbircb001,30,80,20,3,0,0,0,0,0,0,0,0,0,0",
    "the Stats API": stats_api("hitting", "pitching"),
    "a workbook": workbook(
        {
            "Bat": [["Name", "AB", "H"], ["Al Ash", 90, 22]],
            "Pitch": [["Name", "G", "IP", "BF", "H", "HR", "BB", "K", "ER"], ["Al Ash", 9, 45.1, *ASH[1:]]],
        }
    ),
}


@pytest.mark.parametrize("sheet", BOTH)
def test_a_sheet_with_both_is_batting_unless_pitching_is_asked_for(sheet):
    batters, _ = read(BOTH[sheet])
    assert (batters.side.name, batters.hits[0], batters.at_bats[0]) == ("batting", 22, 90)
    assert line(BOTH[sheet], (*LINE, "games"), side="pitching") == [*ASH, 9]
    assert len(read(BOTH[sheet], side="pitching")[0]) == 1
    staff = "Season,Name,retroID,IP,SO\n2022,Al Ash,asha001,3,4"
    assert read(staff, history=BOTH[sheet])[0].history["outs"].tolist() == [136]


def test_his_own_hits_are_not_those_he_allowed():
    data = "Name,AB,H,SO,IP,ER,BB\nAl Ash,90,22,20,45.1,17,14\nBo Birch,80,20,9,,,"
    players, _ = read(data, side="pitching")
    assert (players["walks"].tolist(), "hits" in players, "strikeouts" in players) == ([14], False, False)
    assert "Left out 'H', 'SO' as his batting" in notes(data, side="pitching")
    # Among children, errors part the at-bats from the outs.
    assert line("Name,IP,H,ER,BB,SO,AB\nAl Ash,10,9,8,7,6,60", ("hits", "walks", "strikeouts")) == [9, 7, 6]


def test_the_opposing_pitchers_figures_leave_a_table_batting():
    assert read("Name,FIP,Opp K/9,AB,H\nAl Ash,3.5,9.1,90,22")[0].side.name == "batting"


def innings(*cells):
    return "Name\tIP\tSO\n" + "\n".join(f"Sim {at}\t{cell}\t1" for at, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("cells", "outs"),
    [
        (["45.1", "45 1/3", "45⅓", "45 ⅓", "45-1/3", "45.33", "45.333333", "45,1", "45.10"], [136] * 9),
        (
            ["45.2", "45⅔", "45.67", "45.66", "2/3", ".2", "45", "45.0", "5+"],
            [137] * 4 + [2, 2, 135, 135, 15],
        ),
        (["45.3", "45.7", "45"], [136, 137, 135]),
    ],
)
def test_innings_are_outs(cells, outs):
    assert read(innings(*cells))[0]["outs"].tolist() == outs


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["9", "45.3"], "a decimal or a sum of outs"),
        (["9.1", "45.7"], "a decimal or a sum of outs"),
        (["9", "45.5"], "is '45.5'"),
        (["9", "45 1/2"], "is '45 1/2'"),
        (["9", "-1"], "is '-1'"),
        (["9", ""], "is empty"),
    ],
)
def test_innings_that_are_no_sure_outs_are_refused(cells, cause):
    problem = refusal(innings(*cells))
    assert (problem.row, problem.field, cause in problem.message) == (3, "IP", True)
    assert read(innings(*cells), skip_bad_rows=True)[0].ids == ["sim-0"]


@pytest.mark.parametrize(
    ("row", "field"),
    [
        ("9,2,10,40,5,6,9", "HR"),
        ("9,12,10,40,5,1,9", "GS"),
        ("9,2,30,40,5,1,9", "IP"),
        ("9,2,10,40,5,1,38", "SO"),
    ],
)
def test_an_impossible_line_is_named(row, field):
    problem = refusal(f"Name,G,GS,IP,BF,H,HR,SO\nAl Ash,9,2,10,40,5,1,9\nBo Birch,{row}")
    assert (problem.row, problem.field) == (3, field)
    assert "correct one of them, or set skip_bad_rows" in problem.message


def test_innings_under_the_header_of_outs_are_refused():
    problem = refusal("Name,Outs,BF,H,BB,SO\nAl Ash,60,250,50,18,55")
    assert (problem.field, "3 an inning" in problem.message) == ("BF", True)


def test_batters_faced_are_worked_out_once_the_rows_are_added():
    games = "".join(f"Al Ash,2021-05-{day:02},1,1,1,1\n" for day in range(1, 26))
    by_game, whole = f"Name,Date,IP,H,BB,SO\n{games}", "Name,IP,H,BB,SO\nAl Ash,25,25,25,25"
    assert line(by_game, ["batters_faced"]) == line(whole, ["batters_faced"]) == [122]
    assert line("Name,BF,H,BB,SO\nAl Ash,122,25,25,25", ["outs"]) == [75]
    some = "id,stint,IPouts,BFP,H,BB\na,1,45,70,15,15\na,2,30,,10,10"
    assert line(some, ["batters_faced"]) == [122]


def test_rates_give_the_counts_that_they_settle():
    dashboard = "Name,IP,K/9,BB/9,GB%,vFA (pi),ERA,xERA,PlayerId,MLBAMID\n"
    dashboard += "Al Ash,45.1,9.93,2.78,50.0%,94.2,3.38,3.1,1,2"
    names = ("earned_runs", "strikeouts", "walks", "fastball_velocity")
    assert line(dashboard, names) == [17, 50, 14, 94.2]
    # This one is for seven innings.
    players, said = read("Name,IP,SO,ERA\nAl Ash,45.1,50,2.63")
    assert ("earned_runs" in players, "ERA gives no sure earned runs" in said[0]) == (False, True)


@pytest.mark.parametrize("shares", ["0.4524,0.1143", "45.2 %,11.4 %", "45.2,11.4"])
def test_shares_become_counts(shares):
    data = f"Name,IP,TBF,BB,SO,Pitches,GB%,SwStr%\nAl Ash,45.1,190,14,50,700,{shares}"
    assert line(data, ("ground_balls", "air_balls", "swinging_strikes")) == [57, 69, 80]
    assert "'SwStr%' was left out, since it needs pitches" in notes(data, columns="pitches:")


def test_a_game_without_a_batted_ball_has_no_share():
    log = "Name,Date,IP,BF,BB,SO,GB%\nAl Ash,2021-05-01,1,3,0,3,\nAl Ash,2021-05-02,1,4,0,0,75%"
    assert line(log, ("ground_balls", "air_balls")) == [3, 1]


def test_hands():
    marked = "Player,IP,SO,Player-additional\nAl Ash*,9,9,ashal01\nBo Birch,9,9,birchbo01"
    for data in (
        marked,
        "Name,B/T,IP,SO\nAl Ash,R/L,9,9\nBo Birch,S/R,9,9",
        "id,Throws,IP,K\na,LHP,9,9\nb,right,9,9",
    ):
        assert read(data)[0].labels["throws"] == ["L", "R"]


def test_who_only_mops_up():
    rows = [
        "a,C,0,2",
        "b,SP,0,2",
        "c,P/DH,0,2",
        "d,*2/1,0,2",
        "e,SS,0,40",
        "f,DH,1,5",
        "g,,0,2",
        "h,SS/P,0,2",
    ]
    flags = read("id,Pos,GS,IP,SO\n" + "\n".join(f"{row},1" for row in rows))[0]["position_player"]
    np.testing.assert_array_equal(flags, [1, 0, 0, 1, 1, 0, np.nan, 0])
    staff = "Name,mlbID,IP,SO\nAl Ash,1,2,0\nBo Birch,2,2,3"
    register = (
        "IDPLAYER,PLAYERNAME,MLBID,POS,BIRTHDATE,THROWS\nx,Al Ash,1,C,1/2/1995,R\ny,Bo Birch,2,P,1/2/1995,L"
    )
    players, _ = read(staff, people=register, season=2021)
    assert (players["position_player"].tolist(), players.labels["throws"]) == ([1, 0], ["R", "L"])
    assert players["age"].tolist() == [26, 26]


LOG = """gid,id,team,p_seq,stattype,p_ipouts,p_bfp,p_h,p_er,p_w,p_k,save,p_gs,date,gametype
g1,asha001,ELM,1,value,15,20,4,1,1,5,,1,20210405,regular
g2,asha001,ELM,1,value,18,24,5,2,1,6,,1,20210610,regular
g2,asha001,ELM,1,official,18,24,5,3,1,6,,1,20210610,regular
g3,asha001,FIR,1,value,21,28,6,3,1,7,,1,20210628,regular
g4,asha001,FIR,4,value,3,3,0,0,0,2,1,,20210801,regular
g5,asha001,FIR,1,value,9,20,9,9,2,0,,1,20211010,worldseries
"""


def test_a_log_by_game():
    names = ("outs", "walks", "earned_runs", "games", "games_started", "saves", "recent_batters_faced")
    assert line(LOG, names) == [57, 3, 6, 4, 3, 1, 3]
    cut = reading(LOG, through_date="2021-06-30")
    assert (cut.last_day, cut.players.team, cut.players.stints) == ("2021-06-28", ["ELM/FIR"], ["44/28"])
    assert line(LOG, names, through_date="2021-06-30") == [54, 3, 6, 3, 3, 0, 52]
    assert line(LOG, ("outs", "later_outs", "later_strikeouts"), backtest=True) == [54, 3, 2]


@pytest.mark.parametrize(
    "data",
    [
        "Name,Month,IP,SO\nAl Ash,May,20.2,20\nAl Ash,June,24.2,30\nAl Ash,July,10.1,7\nAl Ash,Total,55.2,57",
        "Name,IP(5),SO(5),IP(6),SO(6),IP(7),SO(7),IP(8),SO(8)\nAl Ash,20.2,20,24.2,30,10.1,7,,",
        "Name,IP,SO,later_IP,later_SO\nAl Ash,45.1,50,10.1,7",
    ],
)
def test_a_backtests_cut(data):
    names = ("outs", "strikeouts", "later_outs", "later_strikeouts")
    assert line(data, names, backtest=True) == [136, 50, 31, 7]
    assert line(data, ["later_batters_faced"], backtest=True)[0] > 31


def test_totals_to_date():
    data = "Name,Date,IP,H,SO\nAl Ash,2021-05-01,20.2,20,20\nAl Ash,2021-06-01,45.1,40,50"
    assert refusal(data).option == "repeated_rows"
    assert line(data, ("outs", "strikeouts"), repeated_rows="last") == [136, 50]


NOW = "Season,Name,Team,IP,H,BB,SO\n2021,Al Ash,ELM,45.1,40,14,50\n2020,Al Ash,ELM,10,9,3,8"
PROJECTION = "Name,IP,ERA,FIP,WHIP,K/9,BB/9,K%,BB%\nAl Ash,45.3,3.5,3.6,1.2,9.5,3.1,25.0%,8.2%\n"
PROJECTION += "Bo Birch,0,0,0,0,0,0,0,0"


def test_further_files():
    players, _ = read(
        NOW,
        history="Year,Name,IPouts,BFP,SO\n2019,Alan Q. Ash,300,420,90",
        minors="Name,IP,SO\nAl Ash,12.2,20",
        statcast=[
            '"last_name, first_name",year,pa,est_woba,era,xera\n"Ash, Al",2021,190,.301,3.38,3.5',
            "Name,Season,fastball_velocity,EV,Barrel%\nAl Ash,2021,94.2,88.1,7.5%\nAl Ash,2020,93,89,6.5%",
        ],
        preseason_projection="Name,IP,ER,SO,BB,H\nAl Ash,100.5,50.25,100.5,33.5,100.5",
        current_projection=PROJECTION,
        levels="minors:AAA",
        same="Al Ash:Alan Q. Ash",
    )
    figures = ("xwoba", "fastball_velocity", "exit_velocity", "barrel_rate", "projected_innings")
    assert [players[name][0] for name in figures] == [0.301, 94.2, 88.1, 0.075, 45.3]
    past = players.history
    assert (past.seasons_ago.tolist(), past["level"].tolist()) == ([0, 1, 2], [1, 0, 0])
    assert (past["outs"].tolist(), past["batters_faced"][1:].tolist()) == ([38, 30, 300], [41, 420])
    assert past["fastball_velocity"][1] == 93
    current = {
        "era": 3.5,
        "fip": 3.6,
        "whip": 1.2,
        "k_per_9": 9.5,
        "bb_per_9": 3.1,
        "k_rate": 0.25,
        "bb_rate": 0.082,
    }
    assert {name: each[0] for name, each in players.current_projection.items()} == pytest.approx(current)
    by_counts = {"era": 4.5, "whip": 4 / 3, "k_per_9": 9, "bb_per_9": 3}
    assert {name: each[0] for name, each in players.preseason_projection.items()} == pytest.approx(by_counts)


@pytest.mark.parametrize(
    ("role", "batters", "pitchers"),
    [
        ("history", "Name,AB,H\nAl Ash,90,22", "Name,IP,H\nAl Ash,45.1,40"),
        ("current_projection", "Name,PA,AVG,K%\nAl Ash,90,.25,20%", PROJECTION),
        ("preseason_projection", "Name,wOBA\nAl Ash,.31", "Name,ERA\nAl Ash,3.5"),
        (
            "statcast",
            "player_id,pa,est_woba,est_woba_minus_woba_diff\n7,90,.3,.01",
            "player_id,pa,est_woba,est_woba_minus_woba_diff,xera\n7,90,.3,.01,3.9",
        ),
        ("statcast", "Name,sprint_speed\nAl Ash,27", "Name,xwOBA,fastball_velocity\nAl Ash,.3,94"),
    ],
)
def test_a_further_file_of_the_other_side_is_refused(role, batters, pitchers):
    problem = refusal(NOW, **{role: batters})
    assert (problem.field, "of batters; the players' file is of pitching" in problem.message) == (role, True)
    assert "the players' file is of batting" in refusal("Name,AB,H\nAl Ash,90,22", **{role: pitchers}).message
    read(NOW, **{role: pitchers})


def test_a_list_of_whom_to_predict():
    players, _ = read("Pitcher,future_innings\nAl Ash,45.3", side="pitching", fit_level="MLB")
    assert (players.side.name, players.names, players["future_innings"][0]) == ("pitching", ["Al Ash"], 45.3)


def test_opening_day():
    players, _ = read(NOW, season=2022)
    assert (players["outs"][0], players.trials[0], players.history["outs"].tolist()) == (0, 0, [136, 30])


def test_a_file_and_a_frame_that_are_sent_to_a_fit_are_read_as_its_side(server):
    rows = "".join(
        f"Sim {at},{40 + at}.1,{38 + at},{10 + at % 7},{30 + 2 * at},{15 + at % 9}\n" for at in range(20)
    )
    staff, as_file = f"Name,IP,H,BB,SO,ER\n{rows}", {"Content-Type": "text/csv", "Prefer": "wait=100"}

    def eras(reply):
        return [each["stats"]["era"]["predicted"] for each in reply["predictions"]]

    def sent(data, **headers):
        return server.http.post("/predict?fit=staff", content=data, headers=as_file | headers)

    here = truetalent.fit(staff.encode()).predict(pd.read_csv(io.StringIO(staff))).to_dict()
    assert server.http.post("/fit?name=staff", content=staff, headers=as_file).is_success
    assert eras(sent(staff).json()) == pytest.approx(eras(here), abs=1e-4)
    assert line(sent(staff, Accept="text/csv").content, ("outs", "batters_faced")) == [121, 166]
    refused = sent("Name,AB,H\nAl Ash,90,22")
    assert (refused.status_code, "the fit is of pitching" in refused.text) == (422, True)
