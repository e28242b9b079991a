"""The layouts of particular sites and scorebooks, with simulated players."""

import numpy as np
import pandas as pd
import pytest

import truetalent
from tests.intake.files import lines, notes, read, refusal


@pytest.mark.parametrize(
    ("written", "name"),
    [
        (r"Jos\xc3\xa9 O\'Ash", "José O'Ash"),
        (r"Jos\xc3\xa9 Ash*\ashjo01", "José Ash"),
        ("<a href='statss.aspx?playerid=1&position=OF'>Al Ash</a>", "Al Ash"),
        ("12AlA Ash Jr.Ash Jr.1B12\u200c\u200c", "Al Ash Jr."),
        ("Al Ash.......", "Al Ash"),
        ("<b>Al</b>", "<b>Al</b>"),
        ("2 Chains", "2 Chains"),
    ],
)
def test_what_a_site_writes_round_a_name(written, name):
    assert read(f"Name,AB,H\n{written},10,3")[0].names == [name]


def test_batting_beside_pitching():
    data = (
        ",,,Batting,,,Pitching,,,\nNumber,Last,First,AB,H,SO,IP,H,SO,HR\n"
        "1,Ash,Al,25,10,3,4.1,5,6,1\n2,Birch,Bo,20,8,5,0.0,0,0,0\nTotals,,,45,18,8,4.1,5,6,1\n\n"
        "Glossary,,,AB=At bats,H=Hits,SO=Strikeouts,IP=Innings,H=Hits allowed,SO=Strikeouts,HR=Allowed"
    )
    players, _ = read(data)
    assert lines(data) == {"al-ash": (10, 25), "bo-birch": (8, 20)}
    assert players["strikeouts"].tolist() == [3, 5]
    assert np.isnan(players["home_runs"]).all()


def test_pitching_below_batting_is_refused_once_and_by_name():
    problem = refusal("Name,AB,R,H\nAl Ash,90,3,30\n\nName,IP,H,R\nCy Cedar,50,40,20")
    assert (problem.row, "another table" in problem.message) == (4, True)


@pytest.mark.parametrize("zero", ["", "-"])
def test_a_sheet_that_writes_no_zeros(zero):
    data = "Name,AB,H,HR,K\nAl Ash,200,60,_,30\nBo Birch,5,_,_,3\nCy Cedar,9,2,_,_\nDi Dogwood,90,30,2,_"
    players, said = read(data.replace("_", zero))
    assert players.hits.tolist() == [60, 0, 2, 30]
    assert players["home_runs"].tolist() == [0, 0, 0, 2]
    np.testing.assert_array_equal(players["strikeouts"], [30, 3, 0, np.nan])
    assert "writes no zeros" in " ".join(said)
    assert refusal(f"{data}\nEd Elm,200,_,_,40".replace("_", zero)).row == 6
    assert lines(f"{data}\nEd Elm,200,50,0,40".replace("_", zero))["bo-birch"] == (0, 5)


def test_counts_that_were_not_recorded_are_not_zeros():
    players, _ = read(
        "Name,AB,H,HR,K\nAl Ash,200,60,,\nBo Birch,20,5,,3\nCy Cedar,20,5,,3\nDi Dogwood,90,30,2,9"
    )
    assert np.isnan(players["home_runs"][:3]).all()


def test_columns_set_out_with_spaces():
    data = "Overall\n\nPlayer  avg  ab  h \nAl Ash  .400 150 60 \nBo Van Birch .300  50 15\nCy .100 10 1"
    assert lines(data) == {"al-ash": (60, 150), "bo-van-birch": (15, 50), "cy": (1, 10)}
    assert refusal("Player Team AB H\nAl Ash Red Elms 10 3").row == 2


def test_a_pos_of_ranks_makes_no_pitcher_of_the_leader():
    def ranked(count):
        return "Pos,id,AB,H\n" + "".join(f"{rank},s{rank},100,30\n" for rank in range(1, count + 1))

    def pitchers(count, **options):
        return read(ranked(count), **options)[0].is_pitcher.sum()

    assert pitchers(15) == 0
    # A top nine can't be told from a line-up in the scorer's order.
    assert "columns=position:;" in refusal(ranked(9)).message
    assert "columns=position:Pos" in refusal(ranked(9)).message
    assert (pitchers(9, columns="position:"), pitchers(9, columns="position:Pos")) == (0, 1)


def test_a_players_own_page():
    data = "Season,Team,AB,H\n2022,A,300,70\n2023,2TM,300,80\n2023,A,100,30\n2023,B,200,50\n2 Yrs,,600,150"
    players, _ = read(data)
    assert (players.hits.tolist(), players.history.hits.tolist()) == ([80], [70])
    assert "row number" in notes("Season,AB,H\n2022,300,70\n2023,300,80\n2023,100,30")


def test_named_seasons_and_those_who_did_not_play():
    data = (
        "Name,Season,AB,H\nAl Ash,Spring 2023,90,20\nAl Ash,Season 2024,80,30\nBo Birch,Season 2024,DNP,DNP"
    )
    assert lines(data) == {"al-ash": (30, 80)}
    assert "Bo Birch" in notes(data)


def test_playoff_rounds_are_added():
    assert lines("round,playerID,teamID,AB,H\nCS,a01,A,28,8\nWS,a01,A,21,6") == {"a01": (14, 49)}


def test_more_games_than_a_season_holds_are_two_mens():
    assert len(lines("Name,Team,G,AB,H\nAl Ash,A,120,300,80\nAl Ash,B,110,200,50")) == 2


def test_a_table_inside_a_cell_leaves_the_cell_whole():
    data = (
        "<table><tr><th>Player<th>AB<th>H<tr><td>Al <table><tr><td>tip</td></tr></table>Ash</td>"
        '<td class="right">10<td>3<tr><td>Bo Birch<td>20<td>4</table>'
    )
    assert lines(data) == {"al-ash": (3, 10), "bo-birch": (4, 20)}


def test_a_frame_out_of_agg():
    games = pd.DataFrame({"Name": ["Al Ash", "Al Ash"], "H": [1, 2], "AB": [4, 5]})
    (player,) = truetalent.fit(games.groupby("Name").agg({"H": ["sum"], "AB": ["sum"]})).predict()
    assert (player.name, player.hits, player.at_bats) == ("Al Ash", 3, 9)


def test_a_year_that_may_be_a_class_is_asked_about():
    data = "Name,Year,AB,H\nAl Ash,2026,50,20\nBo Birch,2027,50,12\nCy Cedar,2028,40,10"
    assert "classes" in refusal(data).message
    assert (len(lines(data, columns="season:")), len(lines(data, season=2028))) == (3, 1)


@pytest.mark.parametrize("total", ["計", "チーム計", "합계", "Equipo", "Conference"])
def test_totals_in_other_words(total):
    assert list(lines(f"Name,AB,H\nAl Ash,100,30\n{total},200,50")) == ["al-ash"]


@pytest.mark.parametrize("months", [("3・4月", "5月"), ("4월", "5월")])
def test_japanese_and_korean_months(months):
    assert lines("id,月,打数,安打\na,{},90,30\na,{},80,20".format(*months), through_month=4) == {
        "a": (30, 90)
    }
