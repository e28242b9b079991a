"""History, minors, Statcast and projections, each in a file of its own. Everyone here is invented."""

import numpy as np
import pytest

from tests.intake.files import history, lines, notes, read, reading, refusal, warned, workbook

NOW = "Name,Age,AB,H,PlayerId,MLBAMID\nAl Ash,27,200,60,11,6001\nBo Birch,23,40,9,12,6002"
LAST = "Name,AB,H,playerid\nAlan Ash,500,140,11\nCy Cedar,300,70,13"
BEFORE = "Player,AB,H\nAl Ash,450,120"
MINORS = (
    "Season,Name,Level,AB,H,PlayerId,MLBAMID\n2021,Bo Birch,AAA,210,66,12,6002\n2020,Bo Birch,A,99,30,12,6002"
)
EXPECTED = '"last_name, first_name",player_id,year,pa,est_ba,est_woba\n"Ash, Al",6001,{},220,.281,.344\n'
STEAMER = "Name,Team,AB,H,HR,BB,SO,AVG,OBP,K%,PlayerId\nAl Ash,ELM,450,126.4,20,50,99,.281,.352,19.5%,11\n"


def test_a_history_file_is_a_season_older_than_the_one_before_it():
    players, _ = read(NOW, history=["Name,AB,H\nAl Ash,500,140", BEFORE])
    assert history(players) == [("11", 1, "MLB", 140, 500), ("11", 2, "MLB", 120, 450)]
    dated = "Year,Name,AB,H\n2019,Al Ash,500,140"
    players, _ = read(NOW, history=[dated, BEFORE], season=2021)
    assert players.history.seasons_ago.tolist() == [2, 3]


def test_the_players_season_is_never_guessed_from_history():
    both = "Year,Name,AB,H\n2021,Al Ash,190,57\n2020,Al Ash,500,140"
    for others in ({}, {"statcast": EXPECTED.format(2021)}):
        problem = refusal(NOW, history=both, **others)
        assert (problem.option, "season=2022" in problem.message) == ("season", True)
    assert history(read(NOW, history=both, season=2021)[0]) == [("11", 1, "MLB", 140, 500)]
    assert "taken for 2022" in notes(NOW, history=both, statcast=EXPECTED.format(2022))


@pytest.mark.parametrize("years", [(2021, 2022, 2023), (2020,)])
def test_nor_from_another_file_whose_ages_deny_it(years):
    men = {"Al Ash": 27, "Bo Birch": 23, "Cy Cedar": 31}
    now = "Name,Age,AB,H\n" + "".join(f"{name},{age},200,50\n" for name, age in men.items())
    statcast = "Name,Year,Age,xBA\n" + "".join(
        f"{name},{year},{age + year - 2021},.2{year % 100}\n" for name, age in men.items() for year in years
    )
    problem = refusal(now, statcast=statcast)
    assert (problem.option, "season=2021" in problem.message) == ("season", True)
    assert reading(now, statcast=statcast, season=2021).season == 2021


def test_every_kind_of_file_at_once():
    statcast = EXPECTED.format(2021) + EXPECTED.format(2020).partition("\n")[2].replace(".281", ".270")
    players, _ = read(
        NOW,
        history=LAST.replace("playerid", "IDfg"),
        minors=MINORS,
        statcast=statcast,
        preseason_projection=STEAMER,
        current_projection="mlbID,wOBA\n6002,.305",
    )
    assert players.ids == ["11", "12"]
    assert history(players) == [("11", 1, "MLB", 140, 500), ("12", 0, "AAA", 66, 210)]
    np.testing.assert_equal([players["xba"], players.history["xba"]], [[0.281, np.nan], [0.27, np.nan]])
    projected = {name: each[0] for name, each in players.preseason_projection.items()}
    assert projected == pytest.approx(
        {"avg": 0.281, "obp": 0.352, "k_rate": 0.195, "bb_rate": 0.1, "hr_rate": 0.04}
    )
    np.testing.assert_equal(players.current_projection, {"woba": [np.nan, 0.305]})


def test_an_id_that_one_file_brings_joins_the_next():
    register = "Name,AB,H,key_mlbam\nAl Ash,9,2,6001"
    assert read("Name,AB,H\nAl Ash,9,3", history=register, statcast="mlbID,xwOBA\n6001,.3")[0]["xwoba"] == [
        0.3
    ]


@pytest.mark.parametrize(
    ("now", "last", "unmatched"),
    [
        ("Name,mlbID,AB,H\nAl Ash,1,9,2\nAl Ash,2,9,2", "Name,AB,H\nAl Ash,9,2", ["1", "al-ash", "2"]),
        ("Name,mlbID,AB,H\nAl Ash,1,9,2", "Name,mlbID,AB,H\nAl Ash,2,9,2", []),
        ("Name,Age,AB,H\nAl Ash,22,9,2", "Name,Age,AB,H\nAl Ash,39,9,2", []),
        ("Name,Pos,AB,H\nAl Ash,SS,9,2", "Name,Pos,AB,H\nAl Ash,P,9,2", []),
        ("Year,Name,AB,H\n2021,Al Ash Jr.,9,2", "Year,Name,AB,H\n2002,Al Ash,9,2", []),
        ("Name,id,AB,H\nAl Ash,1,9,2", "Name,id,AB,H\nBo Birch,1,9,2", []),
    ],
)
def test_a_doubtful_match_is_not_made(now, last, unmatched):
    assert not len(read(now, history=last)[0].history)
    assert warned(now, "unmatched_players", history=last) == unmatched
    assert "nobody_joined" in [note.code for note in reading(now, history=last).notes]


def test_two_men_are_never_added_into_one():
    now = "Name,IDfg,mlbID,AB,H\nAl Ash,1,61,9,2\nBo Birch,2,0,9,2"
    crossed = "Name,IDfg,mlbID,AB,H\nAl Ash,1,99,8,1\nCy Oak,7,61,7,3"
    assert history(read(now, history=crossed)[0]) == []
    unknown_as_zero = "Name,IDfg,mlbID,AB,H\nBo Birch,2,0,8,1\nCy Oak,7,0,7,3"
    assert history(read(now, history=unknown_as_zero)[0]) == [("2", 1, "MLB", 1, 8)]


def test_a_name_joins_with_or_without_its_suffix():
    now = "Name,AB,H\nAl Ash Jr.,9,2\nBo Birch,9,2\nBo Birch Jr.,9,2"
    last = "Name,AB,H\nAl Ash,8,1\nBo Birch Jr.,7,3"
    assert history(read(now, history=last)[0]) == [
        ("al-ash-jr", 1, "MLB", 1, 8),
        ("bo-birch-jr", 1, "MLB", 3, 7),
    ]


def test_likely_mismatches_are_told_apart_from_those_who_have_gone():
    now = "Name,AB,H\nMike Oak,9,2\nAl Ash,9,2\nNew Man,9,2"
    last = "Name,Tm,AB,H\nCy Cedar,A,5,1\nCy Cedar,B,5,1\nMichael Oak,A,8,1\nAl Ash,A,4,1\nAl Ash,B,4,1"
    said = reading(now, history=last).notes
    assert [(note.code, note.ids) for note in said if note.code] == [
        ("merged_by_name", ("al-ash",)),
        ("unmatched_players", ("mike-oak", "michael-oak")),
    ]
    of_history = " ".join(note.message for note in said if note.message.startswith("history: "))
    assert "Added up the teams' or stints' rows of 1 player: 'Al Ash'." in of_history
    assert "Took rows of one name" in of_history


def test_files_that_number_their_own_rows_join_by_name():
    now, last = "id,Name,AB,H\n1,Al Ash,9,2\n2,Bo Birch,9,2", "id,Name,AB,H\n1,Bo Birch,8,1\n2,Al Ash,7,3"
    assert history(read(now, history=last)[0]) == [("1", 1, "MLB", 3, 7), ("2", 1, "MLB", 1, 8)]


def test_those_only_in_other_files_are_absent():
    others = {"history": LAST.replace("playerid", "IDfg"), "preseason_projection": "Name,AVG\nDi Yew,.240"}
    assert list(lines(NOW, **others)) == ["11", "12"]
    players, _ = read(NOW, keep_absent=True, **others)
    assert (players.ids, players.at_bats.tolist()) == (["11", "12", "13", "di-yew"], [200, 40, 0, 0])
    assert players.preseason_projection["avg"][-1] == 0.24


def test_a_season_in_two_files_counts_once():
    both = "Season,id,AB,H\n2021,a,200,60\n2020,a,500,140"
    players, _ = read(both, history=[both, both])
    assert (players.at_bats[0], history(players)) == (200, [("a", 1, "MLB", 140, 500)])
    assert "no rows of the seasons" in notes(both, history="Season,id,AB,H\n2021,a,9,2")


def test_opening_day_takes_last_seasons_statcast_and_this_ones_projection():
    last = "Season,Name,AB,H\n2021,Al Ash,500,140"
    players, _ = read(last, season=2022, statcast=EXPECTED.format(2021), preseason_projection=STEAMER)
    assert ("xba" in players, players.history["xba"][0]) == (False, 0.281)
    assert players.preseason_projection["avg"][0] == 0.281


def test_nothing_after_the_cut_reaches_a_backtest():
    months = "season,month,Name,AB,H\n2021,4,Al Ash,80,20\n2021,8,Al Ash,90,30"
    others = {"statcast": EXPECTED.format(2021), "minors": "Name,Level,AB,H\nAl Ash,AAA,50,20"}
    players, said = read(months, backtest=True, **others)
    assert ("xba" in players, len(players.history), "headed Through" in " ".join(said)) == (False, 0, True)
    snapshots = "Name,Through,xBA\nAl Ash,2021-05-31,.25\nAl Ash,2021-06-30,.26\nAl Ash,2021-09-30,.30"
    assert read(months, backtest=True, statcast=snapshots)[0]["xba"] == [0.26]


def test_a_fault_names_its_file():
    assert refusal(NOW, history=[BEFORE, "Name,AB,H\nAl Ash,9,12"]).field == "history2.H"
    assert refusal(NOW, minors=BEFORE).field == "minors.level"
    assert "allowed" in refusal(NOW, statcast="player_id,est_ba,xera\n1,.2,3.1").message


def test_options_reach_the_files_that_they_fit():
    alike = "Who,Tries,Knocks\nAl Ash,9,{}"
    columns = "name:Who,at_bats:Tries,hits:Knocks"
    assert read(alike.format(2), history=[alike.format(3), BEFORE], columns=columns)[
        0
    ].history.hits.tolist() == [3, 120]
    book = workbook({name: [["Name", "AB", "H"], ["Al Ash", 9, hits]] for name, hits in (("A", 1), ("B", 2))})
    assert read(NOW, history=book, sheet="history:B")[0].history.hits.tolist() == [2]
    korean = "선수,타수,안타\n가나다,9,2"
    assert len(read(korean, history=korean.encode("cp949"), encoding="cp949")[0].history) == 1
