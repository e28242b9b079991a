"""Tracked figures, games, runs and steals, as files give them. Everyone here is invented."""

import json

import numpy as np
import pytest

from tests.data import data_file
from tests.intake.files import notes, read, reading, refusal
from tests.intake.test_interfaces import WAIT, run, saved
from truetalent.intake.scorebooks.batting import BOOK

SIDE_COUNTS, TRACKED = BOOK.doubtful_counts, BOOK.tracked

NOW = "Name,mlbam_id,Year,AB,H\nAl Ash,1,2023,400,99\nAl Ash,1,2024,290,80\nBo Birch,2,2024,300,70\n"
SAVANT = '"last_name, first_name",player_id,'
BATTED = (
    SAVANT + 'attempts,avg_hit_angle,avg_hit_speed,ev95percent,brl_percent\n"Ash, Al",1,200,-2.5,91.5,40,0.5'
)
SPRINTS = (
    SAVANT + 'team_id,team,position,age,competitive_runs,sprint_speed\n"Ash, Al",1,115,COL,SS,25,30,28.4'
)


def first(data, names, **options):
    players, _ = read(data, **options)
    return {name: players[name][0] for name in names if name in players}


def rates(header, *cells):
    return f"Name,AB,H,{header}\n" + "".join(f"Sim Elm{k},90,20,{cell}\n" for k, cell in enumerate(cells))


def test_savants_tables_come_separately():
    earlier = SAVANT + 'year,whiff_percent\n"Ash, Al",1,2023,22.5'
    players, _ = read(NOW, statcast=[BATTED, SPRINTS, earlier])
    assert [players[name][0] for name in TRACKED if name in players] == [91.5, 0.005, 0.4, -2.5, 28.4]
    assert players.history["whiff_rate"].tolist() == [0.225]
    assert np.isnan(players["sprint_speed"][1])
    assert players.team == ["COL", None]


def test_a_real_custom_leaderboard():
    players, _ = read(data_file("exports/savant_custom_2023_2026.csv").read_bytes())
    for lines in players, players.history:
        assert 0.05 < np.nanmean(lines["barrel_rate"]) < 0.12
        assert 87 < np.nanmean(lines["exit_velocity"]) < 92


@pytest.mark.parametrize("cells", ["8.3%,41.2%", "0.083,0.412", "8.3,41.2"])
def test_fangraphs_figures_and_not_their_lookalikes(cells):
    file = (
        f"Name,AB,H,EV,maxEV,LA,Barrel%,HardHit%,Hard%,SwStr%,Spd\nAl Ash,90,30,90.1,112,12,{cells},33%,9%,14"
    )
    expected = {"exit_velocity": 90.1, "launch_angle": 12, "barrel_rate": 0.083, "hard_hit_rate": 0.412}
    assert first(file, TRACKED) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("brl_percent", (0.9, 0), [0.009, 0]),
        ("Barrel%", (0.9, 8.3, 12), [0.009, 0.083, 0.12]),
        ("Barrel%", ("0.9%", 0), [0.009, 0]),
        ("barrel_rate", (0.1, 1), [0.1, 1]),
    ],
)
def test_percentages_are_converted(header, cells, expected):
    assert read(rates(header, *cells))[0]["barrel_rate"] == pytest.approx(expected)


@pytest.mark.parametrize("cells", [(0.083, 8.3, 9.1), (0.9, 0), (0.9, "8.3%"), (0.1, 0.2, 8)])
def test_a_column_that_could_be_either_is_refused(cells):
    problem = refusal(rates("Barrel%", *cells))
    assert (problem.row, problem.field) == (2, "Barrel%")
    assert "a fraction or a percentage" in problem.message
    assert first(rates("Barrel%", *cells), TRACKED, columns="barrel_rate:") == {}


@pytest.mark.parametrize(
    "table",
    [
        "Name,G,AB,R,H,RBI,SB,CS\nAl Ash,30,90,11,25,12,4,1",
        "Name,b_game,ab,r_run,hit,b_rbi,r_total_stolen_base,r_total_caught_stealing\n"
        "Al Ash,30,90,11,25,12,4,1",
        "Name,gamesPlayed,atBats,runs,hits,rbi,stolenBases,caughtStealing\nAl Ash,30,90,11,25,12,4,1",
        "Player,GP-GS,AB,R,H,RBI,SB-ATT,PO,A,E\nAl Ash,30-28,90,11,25,12,4-5,40,3,1",
        "Number,Last,First,GP,AB,H,RBI,R,SB,CS,IP,GP,H,R,SB,CS,TC,SB,SB-ATT,CS\n"
        "7,Ash,Al,30,90,25,12,11,4,1,3,2,5,6,7,8,9,2,2-9,7",
        "Name,G,AB,R,H,RBI,SB,CS,Inn,PB,SB,CS\nAl Ash,30,90,11,25,12,4,1,200,3,20,9",
    ],
)
def test_each_sources_games_runs_and_steals(table):
    assert list(first(table, SIDE_COUNTS).values()) == [30, 11, 12, 4, 1]


def test_a_logs_games_are_its_rows():
    log = "gid,id,b_lp,b_ab,b_h,b_r,b_rbi,b_sb,b_cs\ng1,ash,1,2,1,1,0,1,0\ng1,ash,9,1,0,0,0,0,0\n"
    assert list(first(log + "g2,ash,1,4,2,1,3,0,1", SIDE_COUNTS).values()) == [2, 2, 3, 1, 1]
    numbered = "G,Date,AB,H\n1,2024-04-01,4,1\n2,2024-04-02,3,0\n3,2024-04-02,5,2"
    assert first(numbered, SIDE_COUNTS) == {"games": 3}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("R", "LRLLR"),
        ("R", "12245"),
        ("G", ("M", "F")),
        ("CS", (0.25, 0)),
        ("SB,SB", ("1,2", "3,4")),
        ("SB-ATT", ("5-Mar", "1-1")),
        ("EV", (3.5, 1.2)),
        ("EV", (140, 150)),
        ("LA", ("yes", "no")),
    ],
)
def test_a_column_that_means_something_else_is_left_out(header, cells):
    assert first(rates(header, *cells), (*SIDE_COUNTS, *TRACKED)) == {}
    assert "was not read as" in notes(rates(header, *cells))


@pytest.mark.parametrize(("header", "name"), [("EV", "exit_velocity"), ("R", "runs")])
def test_one_bad_cell_loses_only_itself_with_a_warning(header, name):
    found = reading(rates(header, 90, "#DIV/0!", 88))
    np.testing.assert_equal(found.players[name], [90, np.nan, 88])
    assert ["row 3" in note.message for note in found.notes if note.code == "ignored_input"] == [True]


def test_a_catchers_steals_are_not_his_own():
    assert first("Name,AB,H,TC,PB,SB,CS\nAl Ash,90,25,200,3,20,9", SIDE_COUNTS) == {}


def test_a_column_that_is_insisted_on_is_checked():
    assert refusal(rates("R", 3, "x"), columns="runs:R").row == 3
    assert refusal(NOW, statcast=SPRINTS.replace("28.4", "284")).field == "statcast.sprint_speed"


def test_marcel_does_not_warn_of_an_ordinary_export(tmp_path):
    path = saved(tmp_path, "Name,Bats,AB,H,SB,CS,EV\nAl Ash,L,90,30,3,1,90.1\nBo Birch,R,80,20,0,0,88")
    done = run(path, "--method", "marcel")
    assert (done.exit_code, "does not use" in done.stdout + done.stderr) == (0, False)


def test_several_tables_by_command_and_over_http_and_our_csv_sent_back(tmp_path, server):
    paths = [saved(tmp_path, text, f"{k}.csv") for k, text in enumerate((NOW, BATTED, SPRINTS))]
    by_command = json.loads(run(paths[0], "--statcast", paths[1], "--statcast", paths[2]).stdout)
    parts = zip(("players", "statcast", "statcast"), (path.read_bytes() for path in paths), strict=True)
    fit = server.http.post("/fit", files=list(parts), headers=WAIT).json()
    assert [each["by_id"] for each in fit["matching"]] == [1, 1]
    served = server.http.post("/predict", json={"fit": fit["id"]}).json()
    assert served["predictions"] == by_command["predictions"]
    written = server.http.post("/predict", json={"fit": fit["id"]}, headers={"Accept": "text/csv"})
    assert read(written.content)[0].team == ["COL", None]
