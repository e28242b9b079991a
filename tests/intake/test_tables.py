"""CSV out, and back in."""

import csv
import io

import pytest

import truetalent
from benchmarks.rig.leagues import league
from tests.intake.files import read
from truetalent.output.flat import predictions_csv
from truetalent.output.written import average_text

NAMES = ["=1+1", "+cmd", "-2", "@SUM(A1)", 'José "Pepe" Peña, Jr.']


@pytest.fixture(scope="module")
def predictions():
    players = league(200)
    for player, name in zip(players, NAMES, strict=False):
        player |= {"id": name, "name": name}
    players[-1] |= {"hits": 0, "at_bats": 0}
    return truetalent.fit(players, method="james_stein").predict(explain=True).columns


def rows_of(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_formulas_stay_text_and_numbers_stay_numbers(predictions):
    rows = rows_of(predictions_csv(predictions))
    guarded = ["'=1+1", "'+cmd", "'-2", "'@SUM(A1)", NAMES[-1]]
    assert [row["name"] for row in rows[:5]] == [row["id"] for row in rows[:5]] == guarded
    changes = [float(row["explanation.this_season"]) for row in rows]
    assert changes == predictions["explanation"]["this_season"].tolist()
    assert min(changes) < 0
    assert rows[-1]["observed_average"] == ""
    assert "few_at_bats" in rows[-1]["flags"].split()


def test_our_own_csv_reads_back(predictions):
    players, _ = read(predictions_csv(predictions))
    assert (players.ids, players.names) == (predictions["id"], predictions["name"])
    for field in ("hits", "at_bats", "pitcher"):
        assert getattr(players, field).tolist() == predictions[field].tolist()


def test_a_backtest_has_a_row_for_each_model():
    scores = truetalent.backtest(league(later=True), models=["wlse", {"method": "eb_ml", "covariates": []}])
    rows, scores = rows_of(scores.to_csv()), scores["results"]
    assert [(row["method"], float(row["loss"])) for row in rows] == [
        ("wlse", scores[0]["loss"]),
        ("eb_ml", scores[1]["loss"]),
    ]
    assert "covariates=none" in rows[1]["model"]
    assert rows[0]["coverage"] == ""


def test_averages_read_as_in_baseball():
    assert list(map(average_text, [0.2871, 0, 1, float("nan"), None])) == [".287", ".000", "1.000", "-", "-"]
