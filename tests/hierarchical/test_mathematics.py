"""Each part of the model against a closed form or a slower, plainer calculation."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import logsumexp

from tests.hierarchical.simulated import averages, fit, full_league, hitters, lines
from truetalent.batting.checks import checked_players
from truetalent.batting.transform import to_average
from truetalent.models.hierarchical import splits, unmarked
from truetalent.models.hierarchical.constants import shipped
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.lines import _linearised, fit_line, league_hypotheses
from truetalent.models.hierarchical.priors import Priors
from truetalent.models.hierarchical.rule import Belief


def test_the_line_and_the_weights_of_lambda_are_those_of_the_full_normal_model():
    random = np.random.default_rng(0)
    columns, _ = hitters(random, 25, mean=0.3, tau=0.04)
    hits, at_bats = (columns[name].astype(float) for name in ("hits", "at_bats"))
    prior = league_hypotheses(shipped().measured.hits, shipped().chosen)
    found = fit_line(hits, at_bats, at_bats / 200, np.ones(25), prior)

    x = _linearised(hits / at_bats, 1 / (0.25 / at_bats + prior.tau[1] ** 2), prior.level)
    design = np.column_stack([np.ones(25), at_bats / 200 - found.line.centre])
    log_joint, means = [], []
    for at, tau in enumerate(prior.tau):
        mean = np.array([prior.level, prior.slope[at]])
        covariance = np.diag([prior.level_variance[at], prior.slope_variance[at]])
        total = design @ covariance @ design.T + np.diag(0.25 / at_bats + tau**2)
        log_joint.append(np.log(prior.chance[at]) + stats.multivariate_normal(design @ mean, total).logpdf(x))
        means.append(mean + covariance @ design.T @ np.linalg.solve(total, x - design @ mean))
    weights = np.exp(log_joint - logsumexp(log_joint))
    assert prior.chance.sum() == pytest.approx(1)
    assert found.log_likelihood == pytest.approx(logsumexp(log_joint))
    assert found.weights == pytest.approx(weights)
    assert [found.line.level, found.line.slope] == pytest.approx(weights @ means)


def test_the_stored_coefficients_and_prior_give_the_prediction():
    columns, _ = hitters(np.random.default_rng(1), 200, at_bats=(60, 350))
    fitted = fit(checked_players(columns))
    beta, prior = fitted.groups[0]["coefficients"], fitted.groups[0]["prior"]
    mean = to_average(beta["intercept"] + beta["at_bats"] * columns["at_bats"])
    trials = 0.25 / np.dot(prior["sds"], prior["weights"]) ** 2
    weight = trials / (trials + columns["at_bats"])
    assert fitted.own_estimate.weight == pytest.approx(weight)
    assert averages(fitted) == pytest.approx(
        weight * mean + (1 - weight) * columns["hits"] / columns["at_bats"]
    )


def test_an_earlier_season_counts_as_fewer_at_bats():
    fitted = fit(checked_players(hitters(np.random.default_rng(2), 100)[0]))
    share = shipped().measured.hits.decay ** 2
    plain = fitted.rule(lines((50, 200)))
    trials = 200 * plain.weight[0] / (1 - plain.weight[0])
    veteran = lines((50, 200), history=[[{"seasons_ago": 2, "hits": 180, "at_bats": 500}]])
    expected = (trials * to_average(plain.prior_theta[0]) + 180 * share + 50) / (trials + 500 * share + 200)
    assert averages(fitted, veteran)[0] == pytest.approx(expected)


def test_the_three_rates_combine_as_draws_from_their_betas_do():
    prior = splits.prior_rates(np.array([0.26]), np.array([0.2]), np.array([0.03]))
    prior_trials = np.array([[70.0], [200.0], [550.0]])
    successes, trials = np.array([[30.0], [20.0], [80.0]]), np.array([[300.0], [300.0], [250.0]])

    def draws(successes, trials):
        shapes = prior * prior_trials + successes, (1 - prior) * prior_trials + trials - successes
        k, h, b = np.random.default_rng(3).beta(*shapes, (3, 200_000))
        return h + (1 - k - h) * b

    average, _ = splits.combined(prior, prior_trials, successes, trials)
    assert average[0] == pytest.approx(draws(successes, trials).mean(), abs=2e-4)
    # The variance is taken at the prior's rates, so it is checked on a line that agrees with them.
    average, left = splits.combined(prior, prior_trials, prior * trials, trials)
    assert average[0] == pytest.approx(0.26)
    assert left[0] == pytest.approx(draws(prior * trials, trials).var() / draws(0, 0).var(), rel=0.02)


def test_shifting_a_belief_is_updating_the_shifted_prior():
    def updated(mean, trials):
        return np.array([mean, trials, (mean * trials + 0.6 * 200) / (trials + 200), trials + 200])

    assert Belief(*updated(0.52, 400.0)).shifted(0.02, 0.6) == pytest.approx(updated(0.54, 1000.0))


def test_the_odds_of_a_pitcher_are_beta_binomial():
    league = League.model_validate(fit(full_league(np.random.default_rng(4))[0]).groups[0]["constants"])
    priors = Priors(league.hitters, league.pitchers, league.shipped)
    hits, at_bats = np.array([[0.0, 1, 2, 12, 15], [1, 30, 10, 40, 160]])
    chances = []
    for kind in False, True:
        prior = priors.of_hits(np.full(5, kind), at_bats, None)
        mean = to_average(prior.theta)
        chances.append(stats.betabinom.pmf(hits, at_bats, mean * prior.trials, (1 - mean) * prior.trials))
    # Stirling's formula is out by about 1/(12a), and a pitcher's prior has a = 10 hits.
    ratio = unmarked.likelihood_ratio(np.array([hits, at_bats]), at_bats, priors)
    assert ratio == pytest.approx(chances[1] / chances[0], rel=0.01)
