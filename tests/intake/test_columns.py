"""Which column is which, and what its cells mean."""

import numpy as np
import pytest

from tests.intake.files import lines, notes, read, refusal


@pytest.mark.parametrize(
    "header",
    [
        "Name,AB,H,SO,HR",
        "player_name,at_bats,hits,strikeouts,home_runs",
        "fullName,atBats,hits,strikeOuts,homeRuns",
        "Player,ab,hit,strikeout,home_run",
        "Batter,At-Bats,Hits,K,Homers",
        "name,b_ab,b_total_hits,b_strikeout,b_home_run",
        "PLAYERPLAYER,ABAB,HH,SOSO,caret-upcaret-downHRcaret-upcaret-downHR",
        "Jugador,VB,H,Ponches,Jonrones",
        "선수명,타수,안타,삼진,홈런",
        "Name,MarApr_AB,MarApr_H,MarApr_SO,MarApr_HR",
        "Name,AB (2026),H (2026),SO (2026),HR (2026)",
    ],
)
def test_headers(header):
    players, _ = read(f"{header}\nAl Ash,40,12,9,2")
    counts = [players.at_bats[0], players.hits[0], players["strikeouts"][0], players["home_runs"][0]]
    assert (players.names, counts) == (["Al Ash"], [40, 12, 9, 2])


@pytest.mark.parametrize(
    "data",
    [
        "First Name,Last Name,AB,H\nAl,Ash,4,1",
        '"last_name, first_name",AB,H\n"Ash, Al",4,1',
        "last_name, first_name;AB;H\nAsh, Al;4;1",
        "Apellido,Nombre,AB,H\nAsh,Al,4,1",
        "Last Name,Name,AB,H\nAsh,Al Ash,4,1",
        "Name,AB,H\nAl Ash#,4,1",
        "Name,AB,H\nAl Ash* (10-day IL),4,1",
        "Name,AB,H\nAl Ash*\\ashal01,4,1",
    ],
)
def test_names(data):
    assert read(data)[0].names == ["Al Ash"]


def test_cells_never_choose_a_column_but_suggest_one():
    data = "Seura,Pelaaja,Paikka,AB,H\nElms,Al Ash,SS,40,12\nElms,Bo Lee,P,9,1\nElms,Cy Oak,C,30,8"
    assert "set columns=name:Pelaaja" in refusal(data).message
    players, _ = read(data, columns="name:Pelaaja")
    assert players.names == ["Al Ash", "Bo Lee", "Cy Oak"]
    assert "pitcher" not in players
    assert read(data, columns="name:")[0].given_ids == [None] * 3


def test_counts_all_come_from_one_period():
    data = "id,AB,H,SO,Apr_AB,Apr_H,Apr_HR,Apr_K%\na,400,100,90,40,12,2,0.2"
    assert lines(data) == {"a": (100, 400)}
    april, _ = read(data, columns="hits:Apr_H,at_bats:apr ab")
    assert (april.hits[0], april["home_runs"][0]) == (12, 2)
    assert np.isnan(april["strikeouts"][0])


def test_two_candidates_are_settled_by_columns():
    periods = "id,Home_AB,Home_H,Away_AB,Away_H\na,40,12,30,5"
    assert "columns=hits:Away_H,at_bats:Away_AB" in refusal(periods).message
    assert lines(periods, columns="hits:Away_H") == {"a": (5, 30)}
    twice = "id,AB,H,R,H\na,40,12,9,7"
    assert "(column 3), 'H' (column 5); choose by number" in refusal(twice).message
    assert lines(twice, columns="hits:3") == {"a": (12, 40)}


def test_a_column_repeated_for_sorting_is_no_ambiguity():
    assert lines("id,H,AB,H\na,12,40,12") == {"a": (12, 40)}


def test_columns_names_any_header_or_turns_a_field_off():
    data = 'Title\nWho,"Tries, all",Knocks,K\nx,40,12,99'
    assert lines(data, columns="id:Who,at_bats:Tries, all,hits:Knocks,strikeouts:") == {"x": (12, 40)}
    assert lines(data, columns="id:1,at_bats:2,hits:3,strikeouts:") == {"x": (12, 40)}


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("hits", "as in hits:H"),
        ("hit:H", "did you mean 'hits'"),
        ("hits:Z", "hits ('Z')"),
        ("id:Z", "'AB', 'H'"),
    ],
)
def test_a_wrong_columns_option(columns, cause):
    problem = refusal("AB,H\n4,1", columns=columns)
    assert problem.field == "columns"
    assert cause in problem.message


POSITIONS = {
    **dict.fromkeys(["1", "/1", "*1", "1/H", "P", "sp", "RHP", "CL", "Starting Pitcher", "Lanzador"], 1),
    **dict.fromkeys(["1B", "*D1", "2/1H", "/H1", "10", "PH", "TWP", "P/DH", "OF/P", "1-Feb"], 0),
}


def test_who_pitches():
    players, _ = read("Pos,AB,H\n" + "".join(f"{position},4,1\n" for position in POSITIONS))
    assert dict(zip(POSITIONS, players.pitcher.tolist(), strict=True)) == POSITIONS


def test_pitcher_flags():
    assert read("Pitcher?,AB,H\nTRUE,4,1\nno,4,1\n1.0,4,1\n0,4,1")[0].pitcher.tolist() == [1, 0, 1, 0]
    assert refusal("pitcher,AB,H\nmaybe,4,1").field == "pitcher"


def test_a_pos_of_runs_and_a_year_of_college_are_not_misread():
    players, said = read("Name,Year,Pos,AB,H\nAl Ash,Fr,1,4,1\nBo Lee,Sr,-3.5,4,1")
    assert len(players) == 2
    assert np.isnan(players.pitcher).all()
    assert "season" not in said[0]


def test_ids_are_the_same_however_a_spreadsheet_formats_them():
    assert list(lines('mlbID,AB,H\n660271.0,4,1\n"592,450",4,1\n007,4,1')) == ["660271", "592450", "007"]
    assert list(lines("playerid;AB;H\n15.998;4;1")) == ["15998"]
    assert list(lines("ID,playerID,AB,H\n1,ashal01,4,1")) == ["ashal01"]


def test_features_come_by_covariate_by_columns_or_by_header():
    data = 'id,AB,H,Proj,features.speed,K%\na,40,12,.291,27.5,20%\nb,40,9,"0,25",,10%'
    players, _ = read(data, covariates=["proj", "pitcher:at_bats"], columns="features.whiffs:K%")
    expected = {"proj": [0.291, 0.25], "speed": [27.5, np.nan], "whiffs": [0.2, 0.1]}
    np.testing.assert_equal(dict(players.features), expected)
    assert list(read(data, covariates=["mine"], columns="mine:Proj")[0].features) == ["mine", "speed"]
    assert refusal('id,AB,H,x\na,4,1,"1,234"', covariates=["x"]).field == "x"


@pytest.mark.parametrize(
    ("row", "field"),
    [
        ("10,11,0", "H"),
        ("10,,0", "H"),
        (",3,0", "AB"),
        ("1.234,3,0", "AB"),
        ("10,3,8", "SO"),
        ("1e9,3,0", "AB"),
    ],
)
def test_a_slip_is_named_by_its_own_row_before_rows_are_added(row, field):
    problem = refusal(f"id,month,AB,H,SO\na,4,90,20,5\na,5,{row}")
    assert (problem.row, problem.field) == (3, field)


def test_the_notes_say_what_was_read():
    said = notes("Player,AB,H\nAl Ash,40,12")
    assert "name from 'Player'; at_bats from 'AB'; hits from 'H'" in said
    assert "1 player (0 pitchers marked), with 12 hits in 40 at-bats" in said
