"""The shipped constants on real seasons. benchmarks/accuracy.py does the same with each season left out."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.accuracy import DEFAULT_ROWS, bias, marks, ratio, score, unmarked_moves
from benchmarks.constants import derive
from benchmarks.seasons import DEVELOPMENT, INPUTS, Monthly, estimate, with_inputs
from tests.data import data_file
from tests.hierarchical.simulated import fit
from truetalent.models.hierarchical import HIERARCHICAL
from truetalent.models.hierarchical.constants import shipped
from truetalent.models.registry import METHODS


@pytest.fixture(scope="module")
def monthly():
    return Monthly(data_file("mlb_monthly.csv"))


@pytest.mark.parametrize("month", [4, 5, 6, 7])
def test_it_beats_james_stein_and_its_intervals_hold(monthly, month):
    rows = score(monthly, dict.fromkeys(DEVELOPMENT, HIERARCHICAL), month, papers=["james_stein"])
    targets = (0.94, 0.82, 0.75, 0.75) if month == 6 else (1, 1, 1, 1)
    for name, target in zip(DEFAULT_ROWS, targets, strict=True):
        row = rows[name]
        assert ratio(row, rows["james_stein"], row.scored)[0] < target
        assert row.held[0, row.scored].mean() == pytest.approx(0.9, abs=0.02)
        assert row.held[1, row.scored].mean() == pytest.approx(0.5, abs=0.03)
        if month == 6 and DEFAULT_ROWS[name][1]:
            assert abs(bias(row)) < 0.004


def qualified(players):
    return players.take(players.at_bats >= 0.7 * players.at_bats.max())


def ten_days(players):
    """A random third of April's at-bats."""
    random = np.random.default_rng(0)
    hits, outs = (
        random.binomial(each.astype(int), 1 / 3) for each in (players.hits, players.at_bats - players.hits)
    )
    at_bats = (hits + outs).astype(float)
    return replace(players, hits=hits.astype(float), at_bats=at_bats, role_at_bats=at_bats).take(at_bats > 0)


def one_roster(players):
    return players.take(
        np.random.default_rng(0).choice(np.flatnonzero(players.at_bats > 10), 20, replace=False)
    )


@pytest.mark.parametrize(("month", "chosen"), [(6, qualified), (4, ten_days), (6, one_roster)])
def test_it_holds_off_the_beaten_path(monthly, month, chosen):
    seasons = {year: chosen(with_inputs(monthly.season(year, month, 0), INPUTS[0])) for year in DEVELOPMENT}
    ours, theirs = (
        marks(seasons, lambda _, players, name=name: estimate(METHODS[name], players))
        for name in ("hierarchical", "james_stein")
    )
    found, error = ratio(ours, theirs, ours.scored)
    assert found < 1 + error
    assert ours.held[0, ours.scored].mean() == pytest.approx(0.9, abs=0.04)


@pytest.mark.parametrize("inputs", INPUTS)
def test_removing_the_pitcher_flags_leaves_the_bench_where_it_was(monthly, inputs):
    seasons = (with_inputs(monthly.season(year, depth=3), inputs) for year in monthly.years if year < 2022)
    moves = np.concatenate([unmarked_moves(HIERARCHICAL, players) for players in seasons])
    assert abs(moves).mean() < 0.005


def test_no_real_line_is_called_absurd(monthly):
    assert [note for year in monthly.years for note in fit(monthly.season(year)).notes] == []


def test_the_script_derives_the_shipped_constants(monthly):
    def flat(measured):
        parts = measured.model_dump().values()
        return [number for part in parts for number in (part.values() if isinstance(part, dict) else [part])]

    measured = shipped().measured
    skills = (measured.hits, measured.strikeouts, measured.home_runs, measured.in_play)
    numbers = [*(each.tau for each in skills), *(each.decay for each in skills)]
    # A search that starts 3% off is quicker than a cold one, and must still find its way back.
    start = 1.03 * np.array([*numbers, measured.pitcher_spread, measured.ageing])
    assert flat(derive(monthly, monthly.years, start).measured) == pytest.approx(flat(measured), rel=0.015)
