"""Scoring, pooling and pairing, on simulated seasons."""

import numpy as np
import pytest

from tests.leagues import league
from truetalent.analysis import backtesting as module
from truetalent.analysis.backtesting import backtest
from truetalent.batting.checks import checked_players
from truetalent.batting.options import BacktestOptions
from truetalent.batting.scores import covered
from truetalent.errors import InvalidInputError

MODELS = [{"method": "naive"}, {"method": "james_stein"}, {"method": "lse", "covariates": []}]


def season(year, count=300):
    return [player | {"season": year} for player in league(count, year, later=True)]


def run(players, models=MODELS):
    return backtest(checked_players(players, backtest=True), BacktestOptions.read({"models": models}))


def test_scores_and_the_paired_error_follow_their_definitions():
    players = season(1)
    fields = ("hits", "at_bats", "later_hits", "later_at_bats")
    hits, at_bats, later_hits, later_at_bats = np.array(
        [[each[field] for field in fields] for each in players]
    ).T
    y, later = np.arcsin(
        np.sqrt((np.array([hits, later_hits]) + 0.25) / (np.array([at_bats, later_at_bats]) + 0.5))
    )
    mean, scored = y[at_bats >= 11].mean(), (at_bats >= 11) & (later_at_bats >= 11)
    naive, flat = (((later - guess) ** 2)[scored] - 0.25 / later_at_bats[scored] for guess in (y, mean))
    (first, second), _ = run(players, MODELS[::2])
    assert (second["fitted"], second["scored"]) == ((at_bats >= 11).sum(), scored.sum())
    assert (first["tse"], second["tse"]) == pytest.approx((1, flat.sum() / naive.sum()))
    assert second["twse"] == pytest.approx(flat @ at_bats[scored] / (naive @ at_bats[scored]))
    errors = later_hits[scored] / later_at_bats[scored] - np.sin(mean) ** 2
    assert second["rmse"] == pytest.approx(np.sqrt(np.mean(errors**2)))
    paired = np.std(flat - naive, ddof=1) * np.sqrt(scored.sum()) / naive.sum()
    assert sorted([first["paired_se"], second["paired_se"]]) == pytest.approx([0, paired])
    assert second["coverage"] is None


def test_seasons_are_fitted_alone_and_pooled_by_adding_losses():
    pooled, _ = run(season(1) + season(2))
    alone = [run(season(year))[0] for year in (1, 2)]
    losses = np.array([[result["loss"] for result in results] for results in alone])
    assert [each["loss"] for each in pooled[1]["seasons"]] == pytest.approx(losses[:, 1])
    assert pooled[1]["tse"] == pytest.approx(losses[:, 1].sum() / losses[:, 0].sum())
    assert [result["rank"] for result in pooled] == (losses.sum(0).argsort().argsort() + 1).tolist()


def test_later_counts_never_reach_a_fit_or_a_prediction(monkeypatch):
    seen = []

    def watching(function, position):
        def watched(*arguments):
            seen.append(arguments[position])
            return function(*arguments)

        return watched

    monkeypatch.setattr(module, "fit_population", watching(module.fit_population, 0))
    monkeypatch.setattr(module, "predict", watching(module.predict, 1))
    run(season(1))
    assert len(seen) == 2 * len(MODELS)
    assert all(np.isnan([players["later_hits"], players["later_at_bats"]]).all() for players in seen)


def test_a_season_that_cannot_be_used_is_skipped_with_a_note():
    unscored = [player | {"later_hits": 0, "later_at_bats": 0} for player in season(3)]
    results, notes = run(season(1) + season(2, count=2) + unscored)
    assert [each["season"] for each in results[0]["seasons"]] == [1]
    assert [note.message[:8] for note in notes if "skipped" in note.message] == ["Season 2", "Season 3"]
    with pytest.raises(InvalidInputError, match="nobody with 11"):
        run(unscored)


def test_ratios_are_null_where_naives_loss_is_not_clearly_positive():
    repeated = [each | {"later_hits": each["hits"], "later_at_bats": each["at_bats"]} for each in season(1)]
    results, notes = run(repeated)
    assert [(result["tse"], result["paired_se"]) for result in results] == [(None, None)] * 3
    assert results[0]["rank"] == 1
    assert any("not clearly above zero" in note.message for note in notes)


def test_a_result_on_an_end_of_its_interval_counts_half():
    outcomes = np.array([0.1, 0.2, 0.25, 0.1 + 0.2, 0.4])
    assert covered(outcomes, 0.2, 0.3).tolist() == [0, 0.5, 1, 0.5, 0]
    assert np.isnan(covered(outcomes, np.nan, np.nan)).all()
