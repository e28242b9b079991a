"""Rows to players: totals dropped, a traded man counted once, namesakes kept apart."""

import pytest

from tests.intake.files import lines, notes, read, refusal

TWO = "Rk,Name,Tm,AB,H\n1,Al Ash,A,40,12\n2,Average Joe,A,20,5\n"


@pytest.mark.parametrize(
    "footer",
    [
        ",Team Totals,,60,17",
        ",Team Totals,,60,17\n,Rank in 15 teams,,3,9\n,Non-Pitcher Totals,,60,17\n,Pitcher Totals,,0,0",
        ",LgAvg per 600 PA,,535,132",
        ",League Average,,30.5,8.5",
        ",2 Players,,60,17",
        "TOTAL,,,60,17",
        ",,,60,17",
        ",* bats left-handed,,,",
    ],
)
def test_rows_that_are_no_players(footer):
    assert lines(TWO + footer) == {"al-ash": (12, 40), "average-joe": (5, 20)}
    assert "Left out" in notes(TWO + footer)


def test_a_total_under_the_clubs_name():
    rows = "".join(f"Sim {number},10,3\n" for number in range(9))
    assert len(lines(f"Name,AB,H\n{rows}Elms,90,27")) == 9
    assert len(lines(f"Name,AB,H\n{rows}Al Ash,90,26")) == 10


def test_a_nameless_row_among_named_ones_is_refused():
    assert refusal(TWO + "3,,A,9,2").row == 4


@pytest.mark.parametrize("total", ["TOT", "2TM", "Total", "2 Teams", "- - -", ""])
@pytest.mark.parametrize("key", ["Name", "playerid"])
def test_a_traded_player_counts_once(total, key):
    data = f"{key},Tm,AB,H\nash,A,10,3\nash,{total},30,7\nlee,A,9,2\nash,B,20,4"
    assert lines(data) == {"ash": (7, 30), "lee": (2, 9)}
    assert "Used the total row" in notes(data)


def test_a_total_for_each_league_and_one_for_all():
    assert lines("id,Tm,AB,H\na,3TM,60,15\na,2TM,30,7\na,A,10,3\na,B,20,4\na,C,30,8") == {"a": (15, 60)}


def test_a_total_whose_teams_were_filtered_out():
    assert lines("Name,Tm,AB,H\nAl Ash,TOT,30,7\nAl Ash,B,20,4") == {"al-ash": (7, 30)}


def test_a_total_smaller_than_its_parts_is_refused():
    assert refusal("id,Tm,AB,H\na,TOT,25,7\na,A,10,3\na,B,20,4").row == 2


def test_stints_are_added():
    assert lines("playerID,stint,teamID,AB,H\na,1,A,10,3\na,2,B,20,4\na,3,A,10,3") == {"a": (10, 40)}
    by_name = "Player,Team,Age,AB,H\nAl Ash,A,30,10,3\nAl Ash,B,30,20,4"
    assert lines(by_name) == {"al-ash": (7, 30)}
    assert "repeated_rows=separate" in notes(by_name)
    assert lines(by_name, repeated_rows="separate") == {"al-ash-a": (3, 10), "al-ash-b": (4, 20)}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("Name,id,Tm,AB,H\nAl Ash,x,A,10,3\nAl Ash,y,B,20,4", ["x", "y"]),
        ("Name,Age,Tm,AB,H\nAl Ash,22,A,10,3\nAl Ash,23,B,20,4", ["al-ash-age-22", "al-ash-age-23"]),
        ("Name,Pos,Tm,AB,H\nAl Ash,C,A,10,3\nAl Ash,P,B,20,4", ["al-ash-hitter", "al-ash-pitcher"]),
        ("Name,Tm,AB,H\nAl Ash*,A,10,3\nAl Ash,B,20,4", ["al-ash-a", "al-ash-b"]),
        ("Name,Tm,AB,H\nAl Ásh,A,10,3\nAl Ash,B,20,4", ["al-ash-a", "al-ash-b"]),
        ("Name,Tm,AB,H\nAl Ash,A,500,130\nAl Ash,B,480,120", ["al-ash-a", "al-ash-b"]),
        ("Name,Tm,AB,H\nAl Ash,- - -,30,3\nAl Ash,B,20,4", ["al-ash-traded", "al-ash-b"]),
        ("Name,Tm,AB,H\nAl Ash,A,10,3\nAl Ash,B,20,4\nBo Lee,TOT,9,2", ["al-ash-a", "al-ash-b", "bo-lee"]),
    ],
)
def test_namesakes_are_told_apart(data, expected):
    assert list(lines(data)) == expected


def test_two_regulars_in_june_are_not_one_man_traded():
    league = "".join(f"Sim {number},C,200,50\n" for number in range(60))
    assert lines(f"Name,Tm,AB,H\n{league}Al Ash,A,190,50\nAl Ash,B,180,40")["al-ash-b"] == (40, 180)
    assert lines(f"Name,Tm,AB,H\n{league}Al Ash,A,110,30\nAl Ash,B,95,20")["al-ash"] == (50, 205)


def test_one_name_twice_with_nothing_to_go_by_is_refused():
    data = "Name,AB,H\nAl Ash,10,3\nBo Lee,9,2\nAl Ash,20,4"
    problem = refusal(data)
    assert (problem.row, problem.field) == (4, "name")
    assert "row 2" in problem.message
    assert "repeated_rows=separate" in problem.message
    assert lines(data, repeated_rows="add") == {"al-ash": (7, 30), "bo-lee": (2, 9)}
    # Their order may change by Thursday, so neither gets an id that could match the other.
    assert read(data, repeated_rows="separate")[0].given_ids == [None, "bo-lee", None]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("id,Tm,AB,H\na,Elm,10,3\na,ELM.,10,3", "also in row 2"),
        ("id,Tm,AB,H\na,--,10,3\na,--,20,3", "also in row 2"),
        ("id,Name,Tm,AB,H\n7,Al Ash,A,10,3\n7,Bo Lee,B,9,2", "also the id of 'Al Ash'"),
        ("id,Name,month,AB,H\n7,Al Ash,4,10,3\n,Al Ash,5,9,2\n8,Al Ash,6,9,2", "fill it in"),
    ],
)
def test_doubtful_ids_are_refused(data, cause):
    problem = refusal(data)
    assert (problem.row, problem.field) == (3, "id")
    assert cause in problem.message


@pytest.mark.parametrize("name", ["José D'Oro Jr.", "JOSE D’ORO JR", "José D'Oro, Jr.*", "D'Oro Jr., José"])
def test_an_id_made_from_a_name_is_the_same_in_every_export(name):
    assert list(lines(f'Name,AB,H\nBo Lee,9,2\n"{name}",10,3')) == ["bo-lee", "jose-doro-jr"]


def test_a_databases_row_key_is_not_a_players_id():
    data = "id,Name,month,AB,H\n1,Al Ash,4,10,3\n2,Al Ash,5,20,4\n3,Bo Lee,4,9,2"
    assert "columns=id:;" in refusal(data).message
    assert "columns=id:id" in refusal(data).message
    assert lines(data, columns="id:") == {"al-ash": (7, 30), "bo-lee": (2, 9)}
    assert list(lines(data, columns="id:id")) == ["1", "2", "3"]


def test_one_trade_shows_a_row_key_and_one_namesake_does_not():
    league = "id,Name,Age,Team,AB,H\n" + "".join(f"{n},Sim {n},25,A,90,20\n" for n in range(1, 30))
    assert refusal(league + "30,Sim 1,25,B,10,3").field == "id"
    assert len(lines(league + "30,Sim 1,33,B,10,3")) == 30


def test_a_row_number_is_never_an_id_that_could_match():
    players, _ = read("Rk,AB,H\n1,10,3\n2,10,3")
    assert players.given_ids == [None, None]
    assert players.ids == ["2", "3"]
