"""Each part of the model against a closed form or a slower, plainer calculation."""

import numpy as np
import pytest
from scipy import integrate, linalg, stats

from benchmarks.rig.seasons import AT_THE_PLATE
from benchmarks.rig.simulated import belief, fit, full_league, hits_alone, hitters, lines, predicted
from truetalent.models.filter import measuring
from truetalent.models.filter.chain import chain_of, links_behind
from truetalent.models.filter.constants import Constants
from truetalent.models.hierarchical.stored import shipped
from truetalent.models.population import evidence
from truetalent.models.population.majors import known_levels
from truetalent.sides.batting import BATTING
from truetalent.sides.checks import checked_players
from truetalent.sides.transform import to_average
from truetalent.stats import kalman
from truetalent.stats.kalman import Gaussian, carried, conditioned

CHAIN, FLIES = chain_of(BATTING, BATTING.links), 0.008
BOOK, SHIPPED = CHAIN.scorebook({"sacrifice_flies": FLIES}), Constants.read(shipped(BATTING), CHAIN)
LINKS, STATS = len(CHAIN), BATTING.stats
THETA = known_levels(CHAIN, None).levels[:, :1] + np.random.default_rng(0).normal(0, 0.04, (LINKS, 3))


@pytest.mark.parametrize("at_a_time", [5, 2])
def test_the_filter_gives_the_posterior_of_one_dense_gaussian_over_all_seasons(at_a_time, monkeypatch):
    monkeypatch.setattr(kalman, "states_in_cache", lambda _: at_a_time)
    random = np.random.default_rng(1)
    spread, kept, agos = SHIPPED.spread, SHIPPED.kept, [6, 3, 2, 0]
    # A third of the links are missing.
    precision = random.uniform(50, 2000, (4, LINKS, 5)) * (random.random((4, LINKS, 5)) < 0.67)
    seen = random.normal(0, 0.05, precision.shape)
    stationary = np.repeat(spread[:, :, None], 5, axis=2)
    state = Gaussian(np.zeros((LINKS, 5)), stationary)
    for season, ago in enumerate(agos):
        if season:
            state = carried(state, kept ** (agos[season - 1] - ago), stationary)
        state = conditioned(state, seen[season] - state.mean, precision[season], range(LINKS))

    joint = np.block(
        [[(kept ** max(b - a, 0))[:, None] * spread * kept ** max(a - b, 0) for b in agos] for a in agos]
    )
    for player in range(5):
        weights = precision[..., player].ravel()
        covariance = linalg.inv(linalg.inv(joint) + np.diag(weights))
        mean = covariance @ (weights * seen[..., player].ravel())
        assert state.mean[:, player] == pytest.approx(mean[-LINKS:], abs=1e-10)
        assert state.covariance[..., player] == pytest.approx(covariance[-LINKS:, -LINKS:], abs=1e-12)


def test_what_a_season_adds_to_talent_is_a_covariance():
    spread, kept = SHIPPED.spread, SHIPPED.kept
    for matrix in spread - kept[:, None] * spread * kept, SHIPPED.drift:
        assert np.linalg.eigvalsh(matrix).min() > 0


def test_hits_alone_are_a_beta_binomial_update():
    fitted = fit(checked_players(hitters(np.random.default_rng(2), 200)[0]))
    league = fitted.groups[0]["constants"]["league"]
    (now,) = (season for season in league["seasons"] if not season["seasons_ago"])
    found = predicted(fitted, lines((3, 3), (0, 12), (61, 200), (70, 330)))
    # The games so far may be colder than those to come.
    warming = league["to_come"]["hits"] - now["theta"]["hits"]
    prior, weight = (
        to_average(np.arcsin(np.sqrt(found["prior_average"])) - warming),
        found["shrinkage_weight"],
    )
    expected = weight * prior + (1 - weight) * found["observed_average"]
    assert to_average(found["theta"] - warming) == pytest.approx(expected, abs=1e-4)


def test_the_stored_coefficients_and_prior_give_the_predictions():
    columns, _ = hitters(np.random.default_rng(3), 2000, tau=0.06)
    fitted = fit(checked_players(columns))
    (group,), at_bats = fitted.groups, columns["at_bats"]
    beta, regular = group["coefficients"], group["constants"]["roles"]["regular"][0]
    line = beta["intercept"] + beta["at_bats"] * at_bats
    line += beta["bench"] * np.maximum(0.3 * regular - at_bats, 0)
    line += beta["everyday"] * np.maximum(at_bats - 0.85 * regular, 0)
    found, within = belief(fitted), at_bats <= 1.2 * regular
    assert found.prior_theta[within] == pytest.approx(line[within], abs=1e-9)
    tau = np.dot(group["prior"]["sds"], group["prior"]["weights"])
    assert tau == pytest.approx(0.06, rel=0.12)
    # All but a wild line or two, which are shrunk less.
    luck = 0.25 / at_bats + group["constants"]["measured"]["noise"]["hits"]["MLB"] ** 2
    assert np.quantile(abs(predicted(fitted)["shrinkage_weight"] - luck / (luck + tau**2)), 0.99) < 0.01


def expected_counts(theta):
    """A plate appearance worked through link by link."""
    hit, strikeout, home_run, walk, double, triple, hit_by_pitch, intentional = np.sin(theta[:8]) ** 2
    attempt, steal = np.sin(theta[-2:]) ** 2
    rest = (1 - walk) * (1 - hit_by_pitch)
    at_bats = rest * (1 - FLIES)
    longer = at_bats * hit * (1 - home_run) * double
    values = (
        *(at_bats, at_bats * hit, longer * (1 - triple), longer * triple, at_bats * hit * home_run),
        *(
            walk,
            walk * intentional,
            (1 - walk) * hit_by_pitch,
            rest * FLIES,
            at_bats * (1 - hit) * strikeout,
        ),
    )
    counts = dict(zip(AT_THE_PLATE, values, strict=True))
    singles = at_bats * hit * (1 - home_run) - longer
    attempts = attempt * (singles + counts["walks"] + counts["hit_by_pitch"])
    return counts | {"stolen_bases": attempts * steal, "caught_stealing": attempts * (1 - steal)}


def test_each_stat_its_slope_and_its_luck_are_those_of_the_expected_counts():
    found, counts = CHAIN.valued(THETA, tuple(STATS), BOOK), expected_counts(THETA)
    for row, stat in enumerate(STATS.values()):
        share = stat.of(counts) / stat.ceiling
        assert np.sin(found.theta[row]) ** 2 == pytest.approx(share)
        assert found.trials_per_lead_trial[row] == pytest.approx(stat.trials(counts) / counts["at_bats"])
        binomial = stat.ceiling**2 * share * (1 - share)
        assert found.luck[row] * binomial == pytest.approx(stat.luck_variance(counts))
    for link, step in enumerate(1e-6 * np.eye(LINKS)[:, :, None]):
        above, below = (CHAIN.stat_thetas(THETA + side * step, tuple(STATS), BOOK) for side in (1, -1))
        assert found.gradient[:, link] == pytest.approx((above - below) / 2e-6, abs=1e-7)


def test_the_links_of_expected_counts_are_their_rates_and_a_missing_count_is_a_missing_link():
    counts = expected_counts(THETA)
    for link, rate in zip(BATTING.talents, np.sin(THETA) ** 2, strict=True):
        if link.figure:
            counts[link.name] = np.interp(rate, (0, 1), link.figure)
    successes, trials = CHAIN.tallies(counts)
    assert successes / trials == pytest.approx(np.sin(THETA) ** 2)
    counts["home_runs"] = counts["intentional_walks"] = np.full(3, np.nan)
    left = CHAIN.tallies(counts)[1].any(axis=1)
    missing = [name for name, has in zip(CHAIN.links, left, strict=True) if not has]
    assert missing == ["home_runs", "doubles", "intentional_walks", "steal_attempts"]


def test_the_wild_variance_moves_a_line_as_the_mixture_of_two_normals_does():
    innovation, variance, luck = np.array([0.0, 0.05, 0.15, 0.2, 0.5]), 0.022**2, 0.25 / 200
    widened = variance + measuring.wild_variance(innovation, 1 / luck, variance, 0.0)
    both = np.array([[variance], [variance + 0.2**2]])
    chance = np.array([[5000], [1]]) * stats.norm.pdf(innovation, scale=np.sqrt(both + luck))
    assert widened / (widened + luck) == pytest.approx((chance * both / (both + luck)).sum(0) / chance.sum(0))


def test_a_leagues_evidence_is_the_integral_over_its_level():
    random = np.random.default_rng(4)
    variance = 0.25 / random.integers(50, 300, 40) + 0.03**2
    residual = random.normal(0, np.sqrt(variance))
    residual[0] = 0.6
    residual -= evidence.robust_centre(residual, variance, np.ones(40))
    found = evidence.log_evidence(residual, variance, np.ones(40), np.array(0.02), np.array(0.015**2))

    def joint(level):
        each = stats.norm.pdf(residual, level, np.sqrt(variance)) + evidence.stray_density(40)
        return np.exp(np.log(each).sum() - found) * stats.norm.pdf(level, 0.02, 0.015)

    assert integrate.quad(joint, -0.05, 0.05)[0] == pytest.approx(1, abs=0.08)


@pytest.mark.parametrize("stat", STATS)
def test_a_stat_needs_only_the_links_behind_it(stat):
    part = chain_of(BATTING, links_behind(BATTING, [stat]))
    rows = [CHAIN.links.index(name) for name in part.links]
    found, whole = part.valued(THETA[rows], (stat,), part.scorebook({})), CHAIN.valued(THETA, (stat,), BOOK)
    assert len(part) < len(CHAIN)
    for ours, theirs in zip(found, whole._replace(gradient=whole.gradient[:, rows]), strict=True):
        assert ours == pytest.approx(theirs, abs=1e-12)


def test_the_links_that_nobody_has_change_nothing_by_being_left_out():
    fitted = fit(hits_alone(full_league(np.random.default_rng(6))[0]))
    assert fitted.groups[0]["constants"]["seen"] == ["hits"]
    # An explanation carries every link.
    alone, whole = belief(fitted), belief(fitted, explain=True)
    for name in "theta", "sd", "drift_sd":
        assert getattr(alone, name) == pytest.approx(getattr(whole, name), abs=1e-12)


def test_drift_fits_the_span():
    fitted = fit(full_league(np.random.default_rng(5))[0])
    week, half, season = (belief(fitted, future_at_bats=span).drift_sd for span in (20, 250, 600))
    assert (week < 0.65 * half).all()
    assert (season > 1.15 * half).all()
