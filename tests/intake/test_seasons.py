"""Seasons, months, history and backtests."""

import numpy as np
import pytest

from tests.intake.files import lines, notes, read, refusal

MONTHLY = """season,month,id,pitcher,AB,H,SO,HR
2023,,a,0,500,130,100,20
2025,4,a,0,80,20,15,3
2025,8,a,0,90,30,10,4
2025,5,gone,1,12,1,6,0
2026,4,a,0,70,21,12,2
2026,6,a,0,60,12,14,1
2026,7,a,0,50,15,9,2
2026,7,late,0,40,10,9,0
"""


def history(players):
    past = players.history
    columns = (past.seasons_ago, past.hits, past.at_bats, past["strikeouts"], past["home_runs"])
    return [(players.ids[at], *line) for at, *line in zip(past.player, *columns, strict=True)]


def test_the_latest_season_is_taken_and_earlier_ones_are_history():
    assert lines(MONTHLY) == {"a": (48, 180), "late": (10, 40)}
    assert history(read(MONTHLY)[0]) == [("a", 1, 50, 170, 25, 7), ("a", 3, 130, 500, 100, 20)]
    assert "Season 2026" in notes(MONTHLY)


def test_an_earlier_season_knows_nothing_of_later_ones():
    assert lines(MONTHLY, season=2025) == {"a": (50, 170), "gone": (1, 12)}
    assert history(read(MONTHLY, season=2025)[0]) == [("a", 2, 130, 500, 100, 20)]


def test_through_month_reads_as_the_file_stood_then():
    in_june = "".join(line for line in MONTHLY.splitlines(keepends=True) if not line.startswith("2026,7"))
    assert lines(MONTHLY, through_month=6) == lines(in_june) == {"a": (33, 130)}
    assert history(read(MONTHLY, through_month=6)[0]) == history(read(in_june)[0])


def test_last_seasons_absentees_are_counted_or_kept():
    assert "Left out 1 player with no line this season; keep_absent" in notes(MONTHLY)
    players, _ = read(MONTHLY, keep_absent=True)
    assert (players.ids[-1], players.at_bats[-1], players.pitcher[-1]) == ("gone", 0, 1)
    assert history(players)[-1] == ("gone", 1, 1, 12, 6, 0)


def test_a_backtest_splits_each_season_and_gives_it_its_own_history():
    players, said = read(MONTHLY, backtest=True)
    columns = (
        players.ids,
        players["season"],
        players.at_bats,
        players["later_at_bats"],
        players["later_hits"],
    )
    assert list(zip(*columns, strict=True)) == [
        ("a", 2025, 80, 90, 30),
        ("gone", 2025, 12, 0, 0),
        ("a", 2026, 130, 50, 15),
        ("late", 2026, 0, 40, 10),
    ]
    assert players["strikeouts"].tolist() == [15, 6, 26, 0]
    assert players.history.player.tolist() == [0, 2, 2]
    assert players.history.seasons_ago.tolist() == [2, 1, 3]
    assert "Not given by month, and so used as history only: 2023." in said
    assert read(MONTHLY, backtest=True, season=2026, through_month=4)[0]["later_at_bats"].tolist() == [
        110,
        40,
    ]


def test_later_counts_in_their_own_columns():
    data = (
        "id,season,hits,at_bats,strikeouts,later_hits,later_at_bats\na,2025,20,80,9,30,90\na,2026,9,40,5,8,50"
    )
    assert read(data, backtest=True)[0]["later_hits"].tolist() == [30, 8]
    assert lines(data) == {"a": (9, 40)}
    np.testing.assert_equal(history(read(data)[0]), [("a", 1, 50, 170, np.nan, np.nan)])


def test_a_feature_is_averaged_over_the_months_that_count_only():
    data = "id,month,AB,H,x,y\na,4,10,3,1,0.1\na,5,30,9,2,0.1\na,7,30,9,99,0.1"
    features = read(data, backtest=True, covariates=["x", "y"])[0].features
    assert (features["x"][0], features["y"][0]) == (1.75, 0.1)


@pytest.mark.parametrize(
    "months",
    [
        ("4", "6.0", "9-10"),
        ("April/March", "June", "Sept/Oct"),
        ("Mar/Apr", "JUN", "Sep-26"),
        ("2026-04", "2026-06-01", "Oct 2026"),
        ("abril", "junio", "julio"),
    ],
)
def test_months(months):
    data = "id,Month,AB,H\n" + "".join(f"a,{month},10,3\n" for month in months) + "a,Total,30,9"
    assert [lines(data, through_month=last)["a"][1] for last in (4, 6, None)] == [10, 20, 30]


def test_a_column_for_each_month():
    data = "id,AB,H,AB(4),AB(6),AB(9-10),H(4),H(6),H(9-10)\na,60,12,10,20,30,3,4,5\nb,9,2,,,9,,,2"
    assert lines(data) == {"a": (12, 60), "b": (2, 9)}
    assert lines(data, through_month=6) == {"a": (7, 30), "b": (0, 0)}
    assert read(data, backtest=True)[0]["later_hits"].tolist() == [5, 2]
    assert "'jun'" in refusal("id,Apr AB,Apr H,May AB,May H,Jun AB\na,9,1,9,1,9").message


@pytest.mark.parametrize(
    "dates",
    [("2026-04-05", "2026-07-20"), ("4/5/2026", "7/20/2026"), ("5.4.26", "20.7.26"), ("Apr 5 (1)", "Jul 20")],
)
def test_a_game_log(dates):
    data = f"id,Date,AB,H\na,{dates[0]},4,1\na,{dates[0]},4,1\na,{dates[1]},5,3"
    assert lines(data) == {"a": (5, 13)}
    assert lines(data, through_month=6) == {"a": (2, 8)}


def test_dates_that_are_ambiguous_or_head_running_totals_are_refused():
    assert refusal("id,Date,AB,H\na,4/5/2026,4,1\na,7/6/2026,4,1").field == "Date"
    assert "totals to date" in refusal("id,Date,AB,H\na,2026-05-01,90,20\na,2026-06-01,180,45").message


def test_a_father_is_not_his_sons_history():
    data = "Season,Name,Age,AB,H\n2003,Al Ash,38,90,20\n2025,Al Ash,22,80,25\n2026,Al Ash,23,40,9"
    assert [line[1] for line in history(read(data)[0])] == [1]


def test_career_rows_and_winter_seasons():
    assert lines("Year,id,AB,H\n2024-25,a,90,20\n2025-26,a,40,9\n2 Yrs,a,130,29") == {"a": (9, 40)}
    assert lines("Season,id,AB,H\nTotal,a,90,20") == {"a": (20, 90)}


@pytest.mark.parametrize(
    ("data", "options", "field"),
    [
        (MONTHLY, {"season": 2024}, "season"),
        (MONTHLY, {"through_month": 3}, "through_month"),
        (MONTHLY, {"backtest": True, "keep_absent": True}, "keep_absent"),
        (MONTHLY + "2026,,b,0,9,1,1,0", {"through_month": 6}, "month"),
        (MONTHLY + "2026,,a,0,9,1,1,0", {}, "id"),
        (MONTHLY + "2026,13,b,0,9,1,1,0", {}, "month"),
        (MONTHLY + ",4,b,0,9,1,1,0", {}, "season"),
        ("id,AB,H\na,9,1", {"through_month": 6}, "through_month"),
        ("id,AB,H\na,9,1", {"backtest": True}, "columns"),
    ],
)
def test_what_cannot_be_honoured_is_refused(data, options, field):
    assert refusal(data, **options).field == field
