"""`truetalent board` and `truetalent trajectory`."""

import json

import pytest

import truetalent
from tests.board.season import GAMES, league_on
from tests.test_cli import reply, run


@pytest.fixture
def exports(tmp_path):
    paths = [tmp_path / f"week_{week}.json" for week in (4, 5)]
    for week, path in enumerate(paths, 4):
        path.write_text(json.dumps(league_on(week)))
    return paths


def test_the_board_since_an_earlier_export(exports):
    before, now = truetalent.fit(exports[0], season=2026), truetalent.fit(exports[1], as_of="2026-05-08")
    expected = now.board(before, team=["NYY", "BOS"], position="SS", sort="-woba_change", limit=3)
    flags = ("--since", exports[0], "--team", "NYY,BOS", "--position", "SS", "--sort", "-woba_change")
    shown = reply("board", exports[1], *flags, "--limit", 3, "--as-of", "2026-05-08")
    assert (shown["as_of"], shown["since"]["as_of"]) == ("2026-05-08", None)
    assert shown["predictions"] == expected["predictions"]
    first = run("board", exports[1], *flags, "--as-of", "2026-05-08").stdout.splitlines()[3]
    assert f" {expected.predictions[0].name} " in first


def test_the_board_since_a_day_of_a_dated_file(exports):
    shown = json.loads(run("board", "-", "--since", "2026-05-06", "--format", "json", input=GAMES).stdout)
    expected = truetalent.fit(GAMES).board(truetalent.fit(GAMES, through_date="2026-05-06"))
    assert (shown["since"]["as_of"], shown["predictions"]) == ("2026-05-06", expected["predictions"])
    assert "give an earlier export" in run("board", exports[1], "--since", "2026-05-06").stderr


def test_a_short_table_holds_the_best(exports):
    best = run("predict", exports[1], "--top", 2).stdout
    assert run("board", exports[1], "--limit", 2).stdout == best


def test_an_earlier_export_is_not_written_over(exports):
    assert run("board", exports[1], "--since", exports[0], "--output", exports[0]).exit_code == 1
    assert run("trajectory", "sim1", *exports, "--output", exports[0]).exit_code == 1


def test_a_trajectory_through_exports(exports):
    days = ("--as-of", "2026-05-01", "--as-of", "2026-05-08")
    points = reply("trajectory", "Sim Hitter 3", *exports, *days, "--stats", "woba")["trajectory"]
    fits = [truetalent.fit(export, as_of=day) for export, day in zip(exports, days[1::2], strict=True)]
    expected = truetalent.trajectory(fits, "sim3", stats=["woba"])["trajectory"]
    assert [point["as_of"] for point in points] == list(days[1::2])
    assert [point["prediction"] for point in points] == [point["prediction"] for point in expected]
    assert "wOBA so far" in run("trajectory", "sim3", *exports).stdout
    assert "give one for each" in run("trajectory", "sim3", *exports, *days[:2]).stderr
    exports[0].write_text('[{"hits": 5, "at_bats": 2}]')
    assert "(in week_4.json)" in run("trajectory", "sim3", *exports).stderr
