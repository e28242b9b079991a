"""Each way in which files go wrong together, and what settles it. Everyone here is invented."""

import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import truetalent
from tests.intake.files import history, lines, notes, read, reading, refusal, warned, workbook
from tests.intake.test_interfaces import predicted, run, saved

NAMES = ["Ivo Larch", "Jon Maple", "Kit Nutmeg", "Lev Olive", "Max Poplar"]


def table(header, *columns):
    """A row for each of `NAMES`. A column is a list, or one value for all."""
    cells = [each if isinstance(each, list | range) else [each] * len(NAMES) for each in columns]
    return "\n".join([header, *(",".join(map(str, row)) for row in zip(*cells, strict=True))])


NOW = table("Name,AB,H", NAMES, 120, 33)
AGES = [24, 31, 27, 35, 22]


def aged(gap, hits):
    gaps = gap if isinstance(gap, list) else [gap] * len(AGES)
    return table(
        "Name,Age,AB,H", NAMES, [age - each for age, each in zip(AGES, gaps, strict=True)], 400, hits
    )


def projected(players):
    return np.nan_to_num(players.preseason_projection["avg"]).tolist()


def test_ids_that_one_file_brings_do_not_stop_the_joining_by_name():
    statcast = "Name,mlbID,xBA\nIvo Larch,71,.3\nNew Man,79,.2"
    projection = table("Name,mlbID,AVG", NAMES, range(71, 76), 0.25)
    assert projected(read(NOW, statcast=statcast, preseason_projection=projection)[0]) == [0.25] * 5


@pytest.mark.parametrize("none", ["-1", "0", "-1.0"])
def test_a_placeholder_is_no_id(none):
    now = f"Name,IDfg,mlbID,AB,H\nIvo Larch,{none},71,9,2\nJon Maple,{none},72,9,2\nKit Nutmeg,5,{none},9,2"
    last = f"Name,IDfg,mlbID,AB,H\nOld Man,{none},{none},50,9\nJonny Maple,44,72,40,8"
    assert history(read(now, history=last)[0]) == [("72", 1, "MLB", 8, 40)]


def test_a_name_alone_does_not_join_a_pitcher_or_a_father():
    now = "Name,AB,H\nIvo Larch,310,80\nJon Maple Jr.,90,20\nKit Nutmeg,90,20"
    last = "Name,Pos,AB,H\nIvo Larch,P,5,0\nJon Maple Sr.,C,200,50\nKit Nutmeg,C,200,50"
    assert [line[0] for line in history(read(now, history=last)[0])] == ["kit-nutmeg"]


def test_a_rookie_is_joined_across_his_renumbering_and_kept_once():
    now = table("Name,IDfg,AB,H", NAMES, range(1, 6), 120, 33)
    projection = table("Name,IDfg,AVG", NAMES, [1, 2, "sa7", "sa8", 5], 0.25)
    players, _ = read(now, preseason_projection=projection, keep_absent=True)
    assert projected(players) == [0.25] * 5


def test_a_prospect_of_this_spring_is_no_namesake_who_played_last_year():
    others = {
        "history": "Name,Team,IDfg,AB,H\nIvo Larch,YEW,9,300,70",
        "preseason_projection": "Name,Team,IDfg,AVG\nIvo Larch,ELM,sa7,.25",
    }
    players, _ = read("Name,Team,AB,H\nIvo Larch,ELM,40,9", **others)
    assert (history(players), projected(players)) == ([], [0.25])


@pytest.mark.parametrize("gap", [[-1, 0, -1, -1, 0], [-4, -4, -3, -4, -3]])
def test_ages_as_of_a_download(gap):
    assert [line[1] for line in history(read(aged(0, 99), history=aged(gap, 100))[0])] == [1] * 5


def test_namesakes_are_told_apart_by_age_or_by_a_club_however_it_is_spelled():
    now = "Name,Age,AB,H\nIvo Larch,21,9,2\nIvo Larch,33,9,2"
    assert history(read(now, history="Name,Age,AB,H\nIvo Larch,32,8,1")[0])[0][0] == "ivo-larch-age-33"
    now = table("Name,id,Team,AB,H", NAMES, range(5), "CHW", 9, 2) + "\nIvo Larch,9,NYM,9,2"
    assert [
        line[0] for line in history(read(now, history=table("Name,Team,AB,H", NAMES, "CWS", 8, 1))[0])
    ] == [*"01234"]


@pytest.mark.parametrize(
    "written",
    [
        "Ivo Larch 2B,SS | ELM",
        "Ivo Larch (Batter)",
        "Larch, Ivo ELM #7",
        "Ivo Larch (ELM - OF)",
        "Ivo Larch ELM - C",
    ],
)
def test_a_sites_marks_on_a_name(written):
    assert projected(read(NOW, preseason_projection=f'Name,AVG\n"{written}",.25')[0])[0] == 0.25


@pytest.mark.parametrize("role", ["preseason_projection", "current_projection"])
@pytest.mark.parametrize("header", ["AB", "PA"])
def test_a_projection_of_no_at_bats_is_none(role, header):
    players, _ = read(NOW, **{role: f"Name,{header},AVG\nIvo Larch,0,.000\nJon Maple,90,.25"})
    np.testing.assert_equal(getattr(players, role)["avg"][:2], [np.nan, 0.25])


def test_savants_counts_are_known_under_any_header_of_names():
    players, _ = read(
        "last_name, first_name,player_id,ab,hit,b_hit_by_pitch,b_sac_fly\nLarch, Ivo,71,90,20,6,2"
    )
    assert (players["hit_by_pitch"][0], players["sacrifice_flies"][0], players.other_ids) == (
        6,
        2,
        {"mlbam": ["71"]},
    )


def test_levels_gives_a_file_or_an_unknown_level_its_own():
    minors = "Name,AB,H\nIvo Larch,200,60"
    assert "levels=minors:AAA" in refusal(NOW, minors=minors).message
    assert history(read(NOW, minors=minors, levels="minors:AA")[0]) == [("ivo-larch", 0, "AA", 60, 200)]
    abroad = "Name,Level,AB,H\nIvo Larch,NPB,500,150"
    assert history(read(NOW, history=abroad, levels="npb:AAA")[0]) == [("ivo-larch", 1, "AAA", 150, 500)]
    linked = 'Name,Team,AB,H,aLevel\nIvo Larch,"<a href=x>Elms (AA)</a>",200,60,AA'
    assert history(read(NOW, minors=linked)[0])[0][2] == "AA"
    assert read(NOW, levels="players:AAA")[0].level == "AAA"


def test_hits_come_from_the_average_or_the_table_to_export_is_named():
    assert lines("Name,AB,AVG\nIvo Larch,311,.283\nJon Maple,0,") == {
        "ivo-larch": (88, 311),
        "jon-maple": (0, 0),
    }
    assert refusal("Name,AB,AVG\nIvo Larch,10,.283").field == "AVG"
    assert (
        "Standard table of FanGraphs"
        in refusal("Name,Team,PA,AVG,wRC+,playerid\nIvo Larch,A,9,.2,80,1").message
    )


def test_total_for_every_date_is_no_date():
    assert len(lines(table("Name,Date,AB,H", NAMES, "Total", 120, 33))) == 5


def test_both_clubs_in_one_game_and_a_tiebreaker():
    data = "gid,id,team,b_lp,b_ab,b_h,gametype\nG1,a,ELM,3,2,1,regular\nG1,a,FIR,3,3,0,regular\n"
    assert lines(data + "G2,a,FIR,3,4,2,playoff\nG3,a,FIR,3,5,5,wildcard") == {"a": (3, 9)}


def test_a_stats_api_reply_with_this_season_twice():
    def group(kind, *seasons):
        splits = [{"season": str(each), "stat": {"atBats": 90, "hits": 30}} for each in seasons]
        return {"type": {"displayName": kind}, "group": {"displayName": "hitting"}, "splits": splits}

    stats = [group("season", 2021), group("yearByYear", 2020, 2021)]
    players, _ = read(json.dumps({"people": [{"id": 7, "fullName": "Ivo Larch", "stats": stats}]}))
    assert (players.at_bats.tolist(), history(players)) == ([90], [("7", 1, "MLB", 30, 90)])


@pytest.mark.parametrize(
    "players", [aged(0, 99), NOW, aged([0, -1, 0, -1, -1], 99)], ids=["ages", "none", "today's"]
)
def test_history_given_oldest_first_is_put_right(players):
    found, _ = read(players, history=[aged(3, 103), aged(1, 101), aged(2, 102)])
    assert (found.history.hits - found.history.seasons_ago).tolist() == [100] * 15


def test_a_season_that_is_skipped_shows_in_the_ages():
    assert read(aged(0, 99), history=aged(2, 100))[0].history.seasons_ago.tolist() == [2] * 5
    assert "2 seasons ago" in notes(aged(0, 99), history=aged(2, 100))


def test_a_long_career_is_followed_by_name_from_file_to_file():
    every_year = "Name,AB,H\nIvo Larch,400,100\nOld Man,400,100"
    players, _ = read(NOW, history=[every_year] * 12 + [every_year + "\nJon Maple,9,2"], keep_absent=True)
    assert [line[0] for line in history(players)] == ["ivo-larch"] * 13 + ["old-man"] * 13


def test_keep_absent_keeps_a_man_who_missed_last_season():
    data = "Year,id,Age,AB,H\n2023,a,30,90,20\n2022,a,29,90,20\n2021,back,22,478,135\n2019,gone,38,90,20"
    players, _ = read(data, keep_absent=True)
    assert (players.ids, players["age"].tolist()) == (["a", "back"], [30, 24])


def test_a_traded_mans_last_club_is_his_now():
    data = "playerID,yearID,stint,teamID,AB,H\na,2021,3,ELM,9,2\na,2021,1,ELM,8,2\na,2021,2,FIR,7,2"
    assert read(data)[0].team == ["FIR/ELM"]
    assert read(data, season=2022)[0].team == ["ELM"]


LAST = "Name,AB,H\nIvo Larch,400,100\nJon H. Maple,400,101\nKit Nutmge,400,102\nOld Man,400,103"


def test_matching_names_everyone_and_same_settles_a_pair():
    (entry,) = reading(NOW, history=LAST).matching
    assert (entry["role"], entry["by_id"], entry["by_name"]) == ("history", 0, 1)
    assert [each["name"] for each in entry["unmatched"]] == ["Jon H. Maple", "Kit Nutmge", "Old Man"]
    assert [each["name"] for each in entry["missing"]] == NAMES[1:]
    assert [[each["id"] for each in pair] for pair in entry["alike"]] == [
        ["jon-maple", "jon-h-maple"],
        ["kit-nutmeg", "kit-nutmge"],
    ]
    same = "Jon H. Maple:Jon Maple,kit-nutmeg:Kit Nutmge"
    assert read(NOW, history=LAST, same=same)[0].history.hits.tolist() == [100, 101, 102]
    assert warned(NOW, "unmatched_players", history=LAST, same=same) == []
    assert "no file has 'Nobody'" in refusal(NOW, history=LAST, same="Nobody:Old Man").message


def test_the_advice_for_namesakes_can_be_followed():
    now = "Name,Age,AB,H\nIvo Larch,22,9,2\nIvo Larch,35,9,2"
    last = "Name,AB,H\nIvo Larch,8,1"
    assert "same=ivo-larch-age-22:ivo-larch;" in notes(now, history=last)
    found = history(read(now, history=last, same="ivo-larch-age-22:ivo-larch")[0])
    assert found == [("ivo-larch-age-22", 1, "MLB", 1, 8)]


def test_a_row_in_same_is_not_another_files_id():
    files = {
        "preseason_projection": "Name,AVG\nIvo Larch,.250\nIvo Larch,.100",
        "history": "Name,playerid,AB,H\nOld Man,2,8,1",
    }
    now = "Name,AB,H\nIvo Larch,9,2"
    assert "same=ivo-larch:2;" in notes(now, **files)
    players, _ = read(now, same="ivo-larch:2", **files)
    assert (players.preseason_projection["avg"].tolist(), len(players.history)) == ([0.25], 0)


def test_same_cannot_give_one_line_to_two_men():
    now, last = "Name,AB,H\nIvo Larch,9,2\nJo Oak,9,2", "Name,AB,H\nOld Man,8,1"
    assert refusal(now, history=last, same="Ivo Larch:Old Man,Jo Oak:Old Man").option == "same"


def test_a_brother_who_had_his_number_is_not_he():
    now = "id,Name,AB,H\n1,Al Ash,9,2\n2,Bo Birch,9,2\n3,Cy Cedar,9,2"
    last = "id,Name,AB,H\n1,Tom Ash,9,1\n7,Al Ash,9,7\n8,Bo Birch,9,8\n9,Cy Cedar,9,9"
    assert read(now, history=last)[0].history.hits.tolist() == [7, 8, 9]


def test_same_goes_before_a_name_and_an_age():
    now, last = "Name,Age,AB,H\nIvo Larch,22,9,2", "Name,Age,AB,H\nIvo Larch,21,8,1\nIvo B. Larch,30,7,3"
    assert read(now, history=last, same="Ivo B. Larch:Ivo Larch")[0].history.hits.tolist() == [3]
    twice = now + "\nIvo Larch,35,9,2"
    assert "use an id" in refusal(twice, history=last, same="Ivo B. Larch:Ivo Larch").message


@pytest.mark.parametrize(
    "register",
    [
        "key_mlbam,key_bbref,name_last,name_first,birth_year,birth_month\n71,larchiv01,Larch,Ivo,1995,7",
        "IDPLAYER,PLAYERNAME,BIRTHDATE,MLBID,BREFID\nlarchiv01,Ivo Larch,7/1/1995,71,larchiv01",
    ],
    ids=["Chadwick's", "a fantasy map"],
)
def test_a_register_links_ids_and_gives_ages(register):
    now, statcast = "Player-additional,AB,H\nlarchiv01,90,20", "player_id,est_ba\n71,.3"
    players, _ = read(now, statcast=statcast, people=register, season=2024)
    assert (players["xba"][0], players["age"][0], players.other_ids["mlbam"]) == (0.3, 28, ["71"])
    assert "set season" in notes(now, people=register)


@pytest.mark.parametrize("born", ["34901", "7/1/1995"])
def test_a_birth_date_that_is_not_certain_is_told_of(born):
    found = reading("mlbID,AB,H\n71,90,20", people=f"mlbID,DOB\n71,{born}", season=2024)
    assert "age" not in found.players
    assert [note.code for note in found.notes if "1995-07-21" in note.message] == ["ignored_input"]


def test_lahmans_people_by_id_or_by_the_name_of_one_who_could_play():
    people = (
        "ID,playerID,birthYear,birthMonth,nameFirst,nameLast,retroID,bbrefID\n"
        "1,larchiv01,1890,2,Ivo,Larch,larci101,larchiv01\n2,larchiv02,1999,2,Ivo,Larch,larci001,larchi.02"
    )
    for now in (NOW, "id,b_ab,b_h\nlarci001,9,2", "Player-additional,AB,H\nlarchi.02,9,2"):
        assert read(now, people=people, season=2024)[0]["age"][0] == 25


def test_a_file_is_named_as_its_user_named_it_everywhere(server, tmp_path):
    now, last = saved(tmp_path, NOW, "now.csv"), saved(tmp_path, LAST, "año 2020.csv")
    strangers = saved(tmp_path, "Name,xBA\nNo One,.3", "other league.csv")
    here = truetalent.fit(now, history=last, statcast=strangers)
    with truetalent.Client(server.url) as client:
        there = client.fit(now, history=last, statcast=strangers)
        assert "matching" not in server.http.get("/fits").json()["fits"][0]
    assert here.matching == there.matching
    assert [each.file for each in here.matching] == ["año 2020.csv", "other league.csv"]
    assert "other league.csv: None of its" in next(
        it.message for it in there.warnings if it.code == "nobody_joined"
    )
    said = run(now, "--history", last).stderr
    assert "--same jon-maple:jon-h-maple;" in said
    assert "see bad.csv" in run(now, "--history", saved(tmp_path, "Name,AB,H\nA B,1,2", "bad.csv")).stderr


def form(*parts):
    body = b"".join(
        b"--x\r\nContent-Disposition: form-data; " + head + b"\r\n\r\n" + data + b"\r\n"
        for head, data in parts
    )
    return {"content": body + b"--x--\r\n", "headers": {"Content-Type": "multipart/form-data; boundary=x"}}


def test_an_empty_file_is_refused_and_one_that_was_not_chosen_is_not(server):
    players = (b'name="players"; filename="now.csv"', NOW.encode())
    assert len(predicted(server, **form(players, (b'name="history"; filename=""', b"")))) == 5
    refused = server.http.post("/fit", **form(players, (b'name="history"; filename="last.csv"', b"")))
    assert refused.json()["errors"] == [
        {
            "row": None,
            "field": "history",
            "message": "The file is empty; export it again; see last.csv",
            "option": None,
        }
    ]


def test_a_text_parts_charset_and_a_binary_workbook(server):
    players = (b'name="players"; filename="a.csv"', "Name,AB,Éxitos\nIvo Larch,90,30".encode())
    columns = (
        b'name="columns"\r\nContent-Type: text/plain; charset=iso-8859-1',
        "hits:Éxitos".encode("latin-1"),
    )
    assert predicted(server, **form(players, columns))[0]["hits"] == 30
    book = workbook({"A": [["Name", "AB", "H"], ["Ivo Larch", 90, 30]]})
    headers = {"Content-Type": "application/vnd.ms-excel; charset=binary"}
    assert predicted(server, content=book, headers=headers)[0]["hits"] == 30


CALL_UPS = """Year,id,Level,AB,H
2021,up,AA,100,35
2021,up,AAA,200,60
2020,up,AAA,300,80
2021,both,AAA,50,20
2021,both,MLB,20,4
2021,far,NPB,400,130
"""


def test_a_file_that_is_sent_to_a_fit_is_read_against_the_fits_level():
    players, _ = read(CALL_UPS, fit_level="MLB")
    own = list(zip(players.ids, players.labels["level"], players.at_bats.tolist(), strict=True))
    assert own == [("up", "AAA", 200), ("both", "MLB", 20), ("far", "NPB", 400)]
    assert history(players) == [
        ("up", 0, "AA", 35, 100),
        ("up", 1, "AAA", 80, 300),
        ("both", 0, "AAA", 20, 50),
    ]
    players, _ = read(CALL_UPS, fit_level="MLB", target_level="AAA")
    assert (players.at_bats.tolist(), history(players)[1]) == ([200, 50], ("up", 1, "AAA", 80, 300))
    assert read(CALL_UPS, fit_level="AAA")[0].labels["level"] == ["AAA", "AAA", "NPB"]


def test_a_file_of_one_level_is_its_own_league():
    players, _ = read("id,Level,AB,H\na,Triple-A,90,20\nb,AAA,80,20")
    assert (players.level, "level" in read(NOW)[0].labels) == ("AAA", False)


def test_a_frame_or_a_file_of_ids_or_names_is_predicted_as_fitted(server):
    sent = [{"id": "jon-maple", "future_at_bats": 40}, {"id": "ivo-larch", "future_at_bats": 300}]
    with truetalent.Client(server.url) as client:
        for fit in (truetalent.fit(NOW.encode()), client.fit(NOW.encode())):
            expected = fit.predict(sent)["predictions"]
            assert fit.predict(pd.DataFrame(sent))["predictions"] == expected
            assert fit.predict(b"Name,future_at_bats\nJon Maple,40\nivo larch,300")["predictions"] == expected
            assert fit.predict(b"Player\nJon Maple\n").columns["id"] == ["jon-maple"]
            assert fit.predict(b"Players\nName,AB,H\nNew Man,9,2").columns["id"] == ["new-man"]
            with pytest.raises(truetalent.InvalidInputError, match="no header names hits"):
                fit.predict(b"Name,Tries,Knocks\nJon Maple,40,9")


WITH_NEW_FIELDS = """
from dataclasses import replace
from truetalent.sides import batting
from truetalent.sides.side import Field, count
new = (count("bloops", "Made up.", "blp"), Field("oomph", "number", "Made up.", 0, 99, "ev", in_history=True))
batting.BATTING = replace(batting.BATTING, fields=(*batting.BATTING.fields, *new))
from tests.intake.files import read
players, _ = read(
    "id,Tm,AB,H,BLP\\na,X,9,2,1\\na,Y,9,2,2",
    history="id,AB,H,Bloops,EV\\na,50,9,7,88",
    statcast="id,EV\\na,91",
)
print([float(each[name][0]) for each in (players, players.history) for name in ("bloops", "oomph")])
"""


def test_a_new_count_or_figure_is_one_entry_in_the_sides_table():
    path = os.pathsep.join(sys.path)
    done = subprocess.run(
        [sys.executable, "-c", WITH_NEW_FIELDS],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": path},
    )
    assert done.stdout.strip() == "[3.0, 91.0, 7.0, 88.0]", done.stderr
