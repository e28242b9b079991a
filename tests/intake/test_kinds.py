"""What a row is: a game, a level, a split, a team's line or a pitcher's. Everyone here is invented."""

import json

import numpy as np
import pytest

from tests.intake.files import history, lines, read, reading, refusal, warned

WHOLE = {"doubles": 6, "triples": 1, "home_runs": 3, "walks": 12, "intentional_walks": 2, "hit_by_pitch": 4}
WHOLE |= {"sacrifice_flies": 5, "strikeouts": 20, "at_bats": 100, "hits": 30}


@pytest.mark.parametrize(
    ("header", "source", "system"),
    [
        ("Name-additional,2B,3B,HR,BB,IBB,HBP,SF,SO,AB,H", "Baseball-Reference", "bbref"),
        ("IDfg,2B,3B,HR,BB,IBB,HBP,SF,SO,AB,H", "FanGraphs", "fangraphs"),
        ("playerID,X2B,X3B,HR,BB,IBB,HBP,SF,SO,AB,H,yearID", "Lahman", "bbref"),
        ("id,b_d,b_t,b_hr,b_w,b_iw,b_hbp,b_sf,b_k,b_ab,b_h", "Retrosheet", "retrosheet"),
        ("person.key,B_2B,B_3B,B_HR,B_BB,B_IBB,B_HP,B_SF,B_SO,B_AB,B_H", "Retrosheet", "retrosheet"),
        ("player_id,2B,3B,HR,BB,IBB,HBP,SF,K,AB,H,OBPct", "the NCAA", "ncaa"),
        (
            "player_id,double,triple,home_run,walk,b_intent_walk,b_hit_by_pitch,b_sac_fly,strikeout,ab,hit,"
            '"last_name, first_name"',
            "Baseball Savant",
            "mlbam",
        ),
        (
            "player_id,doubles,triples,home_runs,base_on_balls,intentional_walks,hit_by_pitch,sac_flies,"
            "strike_outs,at_bats,hits",
            "the MLB Stats API",
            "mlbam",
        ),
    ],
)
def test_each_sites_whole_line_and_id(header, source, system):
    players, said = read(
        f"{header}\n77,{','.join(map(str, WHOLE.values()))}" + ",2024" * ("yearID" in header)
    )
    assert {name: players[name][0] for name in WHOLE} == WHOLE
    assert (players.ids, dict(players.other_ids)) == (["77"], {system: ["77"]})
    assert f"as {source} has them" in said[0]


def test_every_id_is_kept_and_one_made_from_a_name_is_marked():
    players, _ = read("Name,AB,H,PlayerId,MLBAMID,key_retro\nAl Ash,9,2,11,6001,asha001\nBo Birch,9,2,,,")
    assert players.ids == ["11", "bo-birch"]
    assert players.other_ids == {
        "fangraphs": ["11", None],
        "mlbam": ["6001", None],
        "retrosheet": ["asha001", None],
    }
    assert players.id_from_name.tolist() == [False, True]


def test_age_team_position_and_expected_figures():
    data = (
        "Name,Age,Tm,Pos,AB,H,xBA,xwOBA\nAl Ash,27,2TM,*6/H,30,9,.280,.340\nAl Ash,27,ELM,6,10,3,,\n"
        "Al Ash,27,FIR,6,20,6,,\nBo Birch,n/a,NA,C,9,2,,"
    )
    players, _ = read(data, covariates=["Age", "xwoba"])
    assert (players.team, players.position) == (["ELM/FIR", None], ["*6/H", "C"])
    for found, value in zip(("age", "xba", "xwoba"), (27, 0.28, 0.34), strict=True):
        np.testing.assert_equal(players[found], [value, np.nan])
    np.testing.assert_equal(players.features, {"Age": [27, np.nan], "xwoba": [0.34, np.nan]})


def test_projections_and_baselines_in_the_players_own_columns():
    data = "id,AB,H,later_ab,later_h,later_bb,preseason_projection.obp,baselines.zips,Mine\n"
    data += "a,9,2,8,3,1,.33,.27,.25"
    players, _ = read(data, backtest=True, baselines="Mine")
    assert (players["later_walks"][0], players.preseason_projection["obp"][0]) == (1, 0.33)
    assert {name: each[0] for name, each in players.baselines.items()} == {"zips": 0.27, "Mine": 0.25}
    assert not read(data)[0].baselines


@pytest.mark.parametrize(
    "data",
    [
        "gid,id,stattype,b_ab,b_h,date,gametype\n"
        "E1,a,value,4,1,20210503,regular\nE1,a,upper,5,2,20210503,regular\n"
        "E2,a,value,3,2,20210504,regular\nE2,a,official,4,2,20210504,regular\nE3,a,value,4,4,20211009,lcs",
        "game.key,game.source,game.date,season.phase,person.key,slot,B_AB,B_H,P_H,P_ER\n"
        "E1,box,2021-05-03,R,a,1,5,1,0,0\nE1,evt,2021-05-03,R,a,1,4,1,0,0\nE2,ded,2021-05-04,R,a,1,1,1,3,1\n"
        "E2,ded,2021-05-04,R,a,2,2,1,3,1\nE3,evt,2021-07-13,A,a,1,2,2,0,0",
        "game_id,id,AB,H\n1,a,4,1\n2,a,3,2\n2,a,3,2",
        "Gcar,Date,id,AB,H\n8,May 3 (1),a,4,1\n9,May 3 (2),a,3,2\n10,May 4,a,Inactive,\n,Total,a,7,3",
    ],
)
def test_a_game_counts_once_and_only_in_the_regular_season(data):
    assert lines(data) == {"a": (3, 7)}


def test_a_day_pasted_twice_is_not_a_doubleheader():
    day = "2021-05-03,Al Ash,4,1\n2021-05-03,Bo Birch,3,0\n"
    assert refusal(f"Date,Name,AB,H\n{day}{day}").option == "repeated_rows"
    assert lines(f"Date,Name,AB,H\n{day}{day}", repeated_rows="last") == {
        "al-ash": (1, 4),
        "bo-birch": (0, 3),
    }
    assert lines(f"Date,Name,AB,H\n{day}{day.replace('3,0', '5,2')}") == {
        "al-ash": (2, 8),
        "bo-birch": (2, 8),
    }


def test_totals_to_date_are_never_added():
    data = "Date,id,AB,H\n2021-05-09,a,12,5\n2021-05-03,a,4,1\n2021-05-05,a,8,3"
    assert "totals to date" in refusal(data).message
    assert lines(data, repeated_rows="last") == {"a": (5, 12)}
    assert lines(data, repeated_rows="last", through_date="2021-05-06") == {"a": (3, 8)}


@pytest.mark.parametrize(
    ("rows", "through_may"),
    [
        ("a,April,90,25\na,May,190,55\nb,April,9,1", {"a": (55, 190), "b": (1, 9)}),
        ("a,6,41,12\na,4,10,3\na,5,24,7\nb,4,8,1\nb,5,20,5\nb,6,33,5", {"a": (7, 24), "b": (5, 20)}),
    ],
    ids=["more than a month holds", "a short season that never falls"],
)
def test_totals_to_date_by_month(rows, through_may):
    data = f"id,Month,AB,H\n{rows}"
    assert "totals to date" in refusal(data).message
    assert lines(data, repeated_rows="last", through_month=5) == through_may
    assert lines(data, repeated_rows="add")["a"] in [(80, 280), (22, 75)]


def test_months_that_happen_to_rise_are_added():
    assert lines("id,Month,AB,H\na,4,90,25\na,5,100,30\na,6,104,31") == {"a": (86, 294)}


LOG = "id,Date,AB,H\na,9/29/75,4,4\na,4/20/00,4,1\nb,4/20/00,3,0\na,4/22/00,5,2\nc,5/14/00,2,1"


def test_a_dated_file_is_cut_at_a_day_and_knows_its_last():
    assert (reading(LOG).season, reading(LOG).last_day) == (2000, "2000-05-14")
    assert history(read(LOG)[0]) == [("a", 25, "MLB", 4, 4)]
    assert lines(LOG, through_date="2000-04-21") == {"a": (1, 4), "b": (0, 3)}
    assert reading(LOG, through_date="2000-04-21").last_day == "2000-04-20"
    players, _ = read(LOG, through_date="2000-04-21", backtest=True)
    assert (players.at_bats.tolist(), players["later_at_bats"].tolist()) == ([4, 3, 0], [5, 0, 2])
    assert not read(LOG, through_date="2000-03-01", backtest=True)[0].at_bats.any()
    assert refusal(LOG, through_date="2000-03-01").option == "through_date"


def test_a_file_of_months_is_cut_only_at_their_ends():
    data = "id,season,month,AB,H\na,2021,4,50,10\na,2021,5,60,20"
    assert lines(data, through_date="2021-04-30") == {"a": (10, 50)}
    assert refusal(data, through_date="2021-04-15").option == "through_month"


@pytest.mark.parametrize(
    "data",
    [
        "Rk,Date,Tm,Opp,AB,H\n1,Apr 3,ELM,Fir Town,4,1\n2,Apr 4,ELM,Oak Bay,4,3\n3,Apr 6,ELM,Oak Bay,3,0\n"
        ",,,,11,4",
        "Split,AB,H\n2021 Totals,11,4\nHome,6,3\nAway,5,1\nvs LHP,4,2",
        "Month,AB,H\nApril,5,1\nMay,6,3",
        "Tm,AB,H\n2TM,11,4\nELM,5,1\nFIR,6,3",
    ],
)
def test_one_players_nameless_rows(data):
    assert list(lines(data).values()) == [(4, 11)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Split,AB,H\nHome,6,3\nAway,5,1\nvs LHP,4,2", "overlap"),
        ("Rk,Opp,AB,H\n1,FIR,4,1\n2,FIR,3,1", "repeated_rows=add"),
        (",AB,H\nvs RHP,60,13\nvs LHP,40,12", "is a split"),
        ("Date,Tm,AB,H\nApr 3,ELM,4,1\nApr 3,FIR,3,0\nApr 4,ELM,4,2", "teams'"),
        ("Tm,AB,H\nElms,610,150\nFirs,598,141", "teams'"),
        (
            "yearID,teamID,name,G,AB,H\n2021,ELM,Elm Ants,162,5400,1300\n2021,FIR,Fir Bees,162,5450,1400",
            "teams'",
        ),
        ("Name,ERA,H,AB\nAl Ash,3.20,130,550", "allowed"),
        ("Name,AB,H,IP\nAl Ash,560,130,145.1\nBo Birch,200,55,49", "allowed"),
        ("Name,IP,H,ER,BF\nAl Ash,145.1,130,50,600", "allowed"),
        ("Name,pitching_AB,pitching_H\nAl Ash,560,130", "allowed"),
        ("Name,AB against,H allowed\nAl Ash,560,130", "allowed"),
        ("player_id,at_bats,hits,group_display_name\n1,560,130,pitching", "batting"),
        ("id,game_type,AB,H\na,S,40,12", "regular season"),
        (b"PAR1\x15\x04", "Parquet"),
    ],
)
def test_what_is_no_batters_season_is_refused(data, cause):
    assert cause in refusal(data, side="batting").message


@pytest.mark.parametrize(
    "data",
    [
        "id,AB,H,SO,IP,H,BB,SO\na,50,13,9,20,18,4,25\nb,60,20,5,,,,",
        "id,AB,H,SO,IP,ERA,BB\na,50,13,9,20,3.20,4\nb,60,20,5,4,9.00,6",
        "id,IP,H,BB,SO,AB,H,SO\na,20,18,4,25,50,13,9\nb,4,6,6,2,60,20,5",
        "id,AB,H,K,BK\na,50,13,9,2\nb,60,20,5,0",
    ],
)
def test_batters_who_also_pitch(data):
    players, _ = read(data)
    assert (players.hits.tolist(), players["strikeouts"].tolist()) == ([13, 20], [9, 5])
    assert "walks" not in players


LEVELS = """Year,id,Tm,Lev,AB,H
2020,a,2 Teams,A+-A,300,90
2020,a,Yew Park,A+,300,90
2021,a,2 Teams,AAA-AA,350,95
2021,a,Oak Bay,AA,200,60
2021,a,Pine Hill,AAA,150,35
2021,a,ELM,Maj-AL,40,9
2021,a,ZiPS,PROJ,400,100
2021,b,Pine Hill,AAA,410,120
"""


def test_levels_are_never_added():
    players, said = read(LEVELS)
    assert (players.ids, players.at_bats.tolist()) == (["a"], [40])
    assert history(players) == [("a", 0, "AA", 60, 200), ("a", 0, "AAA", 35, 150)]
    assert "not translated to MLB" in " ".join(said)
    assert lines(LEVELS, keep_absent=True)["b"] == (0, 0)
    players, _ = read(LEVELS, target_level="aaa")
    assert (players.at_bats.tolist(), history(players)) == ([150, 410], [])


def test_levels_under_another_header_or_spelling():
    players, _ = read("Season,Team,AB,H\n2021,Elms (AAA),200,62\n2021,Elms (A+),50,20\n2021,Elms,100,22")
    assert (players.at_bats.tolist(), players.history.at_bats.tolist()) == ([100], [200])
    leagues = "id,Team,League,AB,H\na,Pine Hill,AAA,200,62\na,Elms,AL,100,22"
    assert "set columns=level:League" in refusal(leagues).message
    assert lines(leagues, columns="level:League") == {"a": (22, 100)}
    assert len(lines('id,Lev,AB,H\na,MLB-AL,9,2\nb,"MLB-AL,MLB-NL",9,2\nc,Maj-NL,9,2')) == 3


def test_a_position_beside_fangraphs_runs_for_it():
    assert read("playerid,xMLBAMID,AB,H,position,Pos\n1,61,9,2,P,0.4")[0].pitcher.tolist() == [1]


def test_the_level_is_the_only_one_or_is_asked_for():
    assert lines("id,Level,AB,H\na,Varsity,40,12") == {"a": (12, 40)}
    assert refusal("id,Level,AB,H\na,Varsity,40,12\na,JV,20,9").option == "target_level"


def test_opening_day():
    data = "Season,id,Age,Team,AB,H,BB\n2020,a,24,ELM,90,20,9\n2021,a,25,FIR,80,25,7\n2020,gone,38,ELM,50,9,1"
    players, _ = read(data, season=2022)
    assert (players.ids, players.team, players["age"][0]) == (["a"], ["FIR"], 26)
    assert (players.at_bats[0], players["walks"][0]) == (0, 0)
    assert history(players) == [("a", 1, "MLB", 25, 80), ("a", 2, "MLB", 20, 90)]
    assert refusal(data, season=2023).option == "season"


def test_the_stats_apis_replies():
    def split(at_bats, hits, **rest):
        return {"season": "2021", "stat": {"atBats": at_bats, "hits": hits, "age": 30}, **rest}

    def group(name, *splits):
        return {"type": {"displayName": "yearByYear"}, "group": {"displayName": name}, "splits": splits}

    parts = [split(10, 3, team={"id": 1, "name": "Elms"}), split(20, 4, team={"id": 2, "name": "Firs"})]
    stats = [group("hitting", *parts, split(30, 7, numTeams=2)), group("pitching", split(500, 120))]
    players, _ = read(json.dumps({"people": [{"id": 77, "fullName": "Al Ash", "stats": stats}]}))
    assert (players.ids, players.names, players.team) == (["77"], ["Al Ash"], ["Elms/Firs"])
    assert (players.hits[0], players.at_bats[0], players["age"][0]) == (7, 30, 30)


def test_a_table_in_a_comment_beside_the_teams():
    teams = "<table><tr><th>Tm</th><th>AB</th><th>H</th></tr><tr><td>ELM</td><td>900</td><td>200</td></table>"
    hidden = "<!--\n<div><table><tr><th>Name<th>AB<th>H<tr><td>Al Ash<td>10<td>3</table></div>\n-->"
    assert lines(f"<html>{teams}{hidden}") == {"al-ash": (3, 10)}


@pytest.mark.parametrize(
    "data",
    [
        "Name,Class,School,AB,H\nAl Ash,Fr,Elm,40,9\nAl Ash,Jr,Fir,90,30",
        "Name,Yr,School,AB,H\nAl Ash,Fr,Elm,40,9\nAl Ash,Jr,Fir,90,30",
        'Name,Team,Pos,AB,H\n"Ash, A",ELM,C,40,9\n"Ash, A",FIR,CF,90,30',
    ],
)
def test_namesakes_at_colleges_and_by_initials(data):
    assert list(lines(data).values()) == [(9, 40), (30, 90)]


def test_rows_joined_by_name_are_listed_for_those_in_the_fit():
    data = "Season,Name,Tm,id,AB,H\n2020,Al Ash,A,,9,2\n2021,Al Ash,A,ash,8,3\n2021,Bo Birch,A,,5,1\n"
    data += "2021,Bo Birch,B,,6,1\n2020,Cy Cedar,A,,5,1\n2020,Cy Cedar,B,,5,1\n2021,Di Yew,A,,5,1"
    assert warned(data, "merged_by_name") == ["ash", "bo-birch"]
    assert history(read(data)[0]) == [("ash", 1, "MLB", 2, 9)]


def test_smaller_layouts():
    assert lines("Name,H/AB*\nAl Ash,3/10\nBo Birch,-/-") == {"al-ash": (3, 10)}
    assert read('"","AtBat","Hits"\n"-Al Ash",10,3')[0].names == ["Al Ash"]
    assert read('"","AB","H"\n"1",10,3')[0].names == [None]
    assert lines("id,y,K\na,3,10", columns="hits:y,at_bats:K") == {"a": (3, 10)}
    assert lines("Year,id,AB,H\n99,a,10,3\n00,a,8,1") == {"a": (1, 8)}
    assert lines("id,Team,AB,H\na,Elms,10,3\na,Firs,8,1\na,NA,18,4") == {"a": (4, 18)}
    assert not len(read("Year,Tm,AB,H\n2020,ELM-min,300,90\n2021,ELM,40,9")[0].history)
    assert read("id,OBPct,AB,H,HR\na,.3,5,,\nb,.4,90,30,0")[0]["home_runs"].tolist() == [0, 0]


def test_impossible_lines_are_told_once_or_skipped():
    data = "id,AB,H,2B,HR\nok,9,3,1,1\nlong,9,2,2,1\n" + "".join(f"p{at},9,x,0,0\n" for at in range(30))
    with pytest.raises(ValueError, match="likewise in 29 more rows") as raised:
        read(data)
    assert [(each.row, each.field) for each in raised.value.errors] == [(3, "2B"), (4, "H")]
    assert lines(data, skip_bad_rows=True) == {"ok": (3, 9)}
    assert warned(data, "skipped_rows", skip_bad_rows=True) == ["long", *(f"p{at}" for at in range(30))]
    assert refusal("id,AB,H\na,9.5,3\nb,8.5,2").option is None
