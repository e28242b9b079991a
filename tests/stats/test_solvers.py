"""The mixture solvers: optimality, derivatives, and the short cuts that large samples take."""

import numpy as np
import pytest

from tests.data import brown_2005
from tests.stats.helpers import arcsine, fitted, line_of, lines, mixture, predicted, simulated
from truetalent.sides.checks import checked_players
from truetalent.stats.mixture import exact, problem, smooth
from truetalent.stats.mixture.newton import expand
from truetalent.stats.mixture.problem import Rows


def likelihood_and_gap(group, players):
    """Both from the stored β̂ and Ĝ, with the gap on a grid far finer than the solver's."""
    density = np.array(group["prior"]["weights"]) @ mixture(group, players)[1]
    residual, sigma = (
        arcsine(players.hits, players.at_bats) - line_of(group, players),
        0.5 / players.at_bats**0.5,
    )
    if group["prior"]["unit"] == "sigma":
        residual, sigma = residual / sigma, np.ones(1)
    grid = np.arange(residual.min(), residual.max() + sigma.min(), sigma.min() / 12)
    return np.log(density).sum(), (mixture(group, players, grid)[1] / density).mean(axis=1).max() - 1


@pytest.mark.parametrize(
    ("method", "covariates", "at_least"),
    [("gmleb", [], 739.20), ("gmleb", None, 838.65), ("wgmleb", [], 832.10), ("wgmleb", None, 843.80)],
)
def test_the_exact_solver_reaches_the_known_likelihoods_of_2005(method, covariates, at_least):
    players = checked_players(brown_2005())
    (group,) = fitted(players, method=method, covariates=covariates, solver="exact").groups
    log_likelihood, gap = likelihood_and_gap(group, players.take(players.at_bats >= 11))
    assert log_likelihood >= at_least
    assert group["diagnostics"]["log_likelihood"] == pytest.approx(log_likelihood, abs=1e-8)
    assert max(gap, group["diagnostics"]["optimality_gap"]) <= 1e-6


def varied_population(seed):
    random, count = np.random.default_rng(seed), [6, 40, 250][seed % 3]
    at_bats = [
        random.integers(11, 340, count),
        random.integers(3000, 12000, count),
        np.geomspace(11, 20_000, count).astype(int),
        np.full(count, 45),
        random.integers(500, 510, count),
    ][seed % 5]
    talent = [
        np.full(count, 0.26),
        random.normal(0.26, 0.03, count),
        random.choice([0.15, 0.3], count),
        np.clip(0.26 + 0.02 * random.standard_t(2, count), 0, 1),
    ][seed % 4]
    return lines(random.binomial(at_bats, talent), at_bats, random.random(count) < 0.2)


@pytest.mark.parametrize("method", ["gmleb", "wgmleb"])
@pytest.mark.parametrize("seed", range(20))
def test_the_certificate_holds_and_no_nearby_beta_is_better(method, seed):
    players = varied_population(seed)
    (group,) = fitted(players, method=method, solver="exact").groups
    log_likelihood, gap = likelihood_and_gap(group, players)
    assert group["diagnostics"]["converged"]
    assert gap <= 1e-6
    for term in group["coefficients"]:
        step = 1e-4 / abs(line_of({"coefficients": {term: 1.0}}, players)).max()
        for moved in (group["coefficients"][term] + step, group["coefficients"][term] - step):
            other = group | {"coefficients": group["coefficients"] | {term: moved}}
            density = np.array(group["prior"]["weights"]) @ mixture(other, players)[1]
            assert np.log(density).sum() <= log_likelihood + 1e-7


@pytest.mark.parametrize("kept", [problem._MOST_KEPT, 0])
def test_a_large_sample_is_certified_on_its_own_rows_in_blocks_or_whole(kept, monkeypatch):
    monkeypatch.setattr(problem, "_MOST_KEPT", kept)
    players = lines(*simulated(6000))
    (group,) = fitted(players, method="gmleb", solver="exact").groups
    assert likelihood_and_gap(group, players.take(players.at_bats >= 11))[1] <= 1e-6


@pytest.mark.parametrize("limit", ["MAX_ROUNDS", "MAX_WORK"])
def test_a_solver_that_stops_short_says_so_with_a_true_gap(limit, monkeypatch):
    monkeypatch.setattr(exact, limit, 1)
    players = lines(*simulated())
    fit = fitted(players, method="gmleb", solver="exact")
    diagnostics = fit.groups[0]["diagnostics"]
    gap = likelihood_and_gap(fit.groups[0], players.take(players.at_bats >= 11))[1]
    assert not diagnostics["converged"]
    assert diagnostics["optimality_gap"] == pytest.approx(gap, rel=0.2)
    assert any("stopped before it converged" in note.message for note in fit.notes)


def test_the_derivatives_match_finite_differences():
    random = np.random.default_rng(0)
    t, x, precision, share = (
        random.normal(size=40),
        random.normal(size=(2, 40)),
        random.uniform(1, 4, 40),
        np.full(40, 1 / 40),
    )
    atoms, weights = np.array([-1.0, 0.2, 0.9]), np.array([0.2, 0.5, 0.3])

    def density(change):
        beta, moved = change[:2], weights + change[2:5]
        return Rows(t - beta @ x, precision, share).density(atoms + change[5:] / moved, moved)

    def slopes(function, at):
        return np.array([function(at + step) - function(at - step) for step in 1e-4 * np.eye(8)]) / 2e-4

    def gradient(at):
        return slopes(lambda change: share @ np.log(density(change)), at)

    local = expand(Rows(t, precision, share), x, density(np.zeros(8)), atoms, weights, None)
    hessian = slopes(gradient, np.zeros(8))
    assert local.gradient == pytest.approx(gradient(np.zeros(8)), abs=1e-5)
    assert local.beta_curvature - local.outer[:2] == pytest.approx(hessian[:2], abs=1e-4)
    assert np.diag(local.bend / weights) - local.outer[5:, 5:] == pytest.approx(hessian[5:, 5:], abs=1e-4)


@pytest.mark.parametrize("method", ["gmleb", "wgmleb"])
def test_cells_change_no_prediction_by_a_third_of_a_point(method, monkeypatch):
    players = lines(*simulated(15_000))
    on_cells = predicted(fitted(players, method=method))["predicted_average"]
    monkeypatch.setattr(smooth, "_MOST_ROWS", 10**9)
    on_rows = predicted(fitted(players, method=method))["predicted_average"]
    assert 0 < abs(on_cells - on_rows).max() < 3e-4


@pytest.mark.parametrize("method", ["gmleb", "wgmleb"])
def test_one_far_line_does_not_coarsen_the_grid(method):
    hits, at_bats, pitcher = simulated()
    players = lines(np.append(hits, 1500), np.append(at_bats, 1500), np.append(pitcher, False))
    atoms = fitted(players, method=method, covariates=["pitcher"]).groups[0]["prior"]["atoms"]
    assert np.median(np.diff(atoms)) <= (0.5 / np.sqrt(1500) if method == "gmleb" else 1 / 3)
