"""Each estimator against its definition, written out the slow way."""

import numpy as np
import pytest
from scipy.integrate import quad_vec

from tests.stats.helpers import arcsine, fitted, line_of, lines, mixture, predicted, simulated
from truetalent.models.fitting import Fitted
from truetalent.models.method import UNDATED
from truetalent.models.papers.method import PaperMethod
from truetalent.stats import methods

HITS, AT_BATS, PITCHER = (column[simulated(150)[1] >= 11] for column in simulated(150))
# With h = 0.3 these two tie in npeb's choice of neighbours.
HITS[:2], AT_BATS[:2], PITCHER[:2] = (27, 33), (100, 130), False
PLAYERS = lines(HITS, AT_BATS, PITCHER)
Y, V = arcsine(HITS, AT_BATS), 0.25 / AT_BATS
Z = np.column_stack([np.ones(len(Y)), PITCHER, AT_BATS, PITCHER * AT_BATS])
N, P = Z.shape


def theta_of(method, **options):
    return predicted(fitted(PLAYERS, method=method, **options))["theta"]


def line(variance, z=Z):
    root = np.ones(N) / np.sqrt(variance)
    return z @ np.linalg.lstsq(z * root[:, None], Y * root)[0]


def exactly(expected):
    return pytest.approx(expected, abs=1e-10)


def test_the_extremes():
    assert theta_of("naive") == exactly(Y)
    assert theta_of("lse") == exactly(line(1.0))
    assert theta_of("wlse") == exactly(line(V))


@pytest.mark.parametrize("covariates", [[], ["pitcher", "at_bats", "pitcher:at_bats"]])
def test_james_stein(covariates):
    terms = 1 + len(covariates)
    mean = line(V, Z[:, :terms])
    first = 1 - max(terms - 2, 0) / np.sum(mean**2 / V)
    second = 1 - (N - terms - 2) / np.sum((Y - mean) ** 2 / V)
    assert 0 < second < 1
    assert theta_of("james_stein", covariates=covariates) == exactly(first * mean + second * (Y - mean))


def test_the_lectures_rules():
    u = Y / np.sqrt(V)
    centred = u - u.mean()
    assert theta_of("efron_morris") == exactly(np.sqrt(V) * (u - (N - 1) / (centred @ centred) * centred))
    assert theta_of("james_stein_origin") == exactly((1 - N / (u @ u)) * Y)


@pytest.mark.parametrize("method", ["eb_mm", "eb_ml"])
def test_the_normal_priors_solve_their_equations(method):
    fit = fitted(PLAYERS, method=method)
    spread = fit.groups[0]["prior"]["sd"] ** 2
    total = V + spread
    residual = Y - line(total)
    assert spread > 0
    assert line_of(fit.groups[0], PLAYERS) == exactly(line(total))
    assert predicted(fit)["theta"] == exactly(Y - V / total * residual)
    if method == "eb_mm":
        assert spread == pytest.approx(residual @ residual / (N - P) - V.mean(), rel=1e-9)
    else:
        assert np.sum(residual**2 / total**2) == pytest.approx(np.sum(1 / total), rel=1e-9)


def test_eb_ml_takes_the_higher_of_two_peaks():
    """A few precise lines that agree make τ = 0 a peak; many noisy ones that don't make a higher one."""
    players = lines([25_000] * 3 + [2, 20] * 20, [100_000] * 3 + [40] * 40)
    assert fitted(players, method="eb_ml", covariates=[]).groups[0]["prior"]["sd"] > 0.2


def test_harmonic_agrees_with_adaptive_quadrature():
    def integrand(tau):
        total = V + tau**2
        residual = Y - line(total)
        volume = np.linalg.slogdet((Z.T / total) @ Z)[1]
        density = tau * np.exp(-0.5 * (np.sum(np.log(total / V) + residual**2 / total) - N + volume - 60))
        return density * np.append(1, Y - V / total * residual)

    sums = quad_vec(integrand, 0, 0.3, epsabs=0, epsrel=1e-10)[0]
    assert theta_of("harmonic") == pytest.approx(sums[1:] / sums[0], abs=1e-6)


def test_npeb_for_fitted_players_and_a_new_one():
    fit = fitted(PLAYERS, method="npeb", covariates=[])

    def rule(y, at_bats, others_y, others_at_bats):
        used = 13 * others_at_bats > 10 * at_bats
        v, others, apart = 0.25 / at_bats, 0.25 / others_at_bats[used], others_y[used] - y
        b = 1.3 * np.maximum(v, others) - others
        kernel = np.exp(-0.5 * apart**2 / b) / np.sqrt(b)
        return y + v * np.sum(kernel * apart / b) / kernel.sum()

    assert predicted(fit)["theta"] == exactly(
        [rule(*own, Y, AT_BATS) for own in zip(Y, AT_BATS, strict=True)]
    )
    new = arcsine(70, 130)
    expected = rule(new, 130, np.append(Y, new), np.append(AT_BATS, 130))
    assert predicted(fit, lines(70, 130))["theta"] == exactly([expected])


@pytest.mark.parametrize("solver", ["smooth", "exact"])
@pytest.mark.parametrize("method", ["gmleb", "wgmleb"])
def test_a_mixture_is_recomputed_from_what_is_stored(method, solver):
    fit = fitted(PLAYERS, method=method, solver=solver)
    theta, density = mixture(fit.groups[0], PLAYERS)
    joint = np.array(fit.groups[0]["prior"]["weights"])[:, None] * density
    assert predicted(fit)["theta"] == exactly((joint * theta).sum(axis=0) / joint.sum(axis=0))
    assert fit.groups[0]["diagnostics"]["log_likelihood"] == pytest.approx(np.log(joint.sum(axis=0)).sum())


def test_gmlebs_weight_falls_as_at_bats_rise():
    at_bats = np.arange(0, 700, 20)
    weight = predicted(fitted(PLAYERS, method="gmleb"), lines(at_bats // 4, at_bats))["shrinkage_weight"]
    assert (np.diff(weight) < 0).all()


def test_the_homoscedastic_sigma_is_the_median_residuals():
    fit = fitted(PLAYERS, method="gmleb_homoscedastic")
    (group,) = fit.groups
    sigma, residual = np.sqrt(group["constants"]["common_variance"]), Y - line_of(group, PLAYERS)
    assert sigma == pytest.approx(np.median(abs(residual)) / 0.67449, rel=2e-3)
    atoms, weights = np.array(group["prior"]["atoms"]), group["prior"]["weights"]
    joint = weights * np.exp(-0.5 * ((residual[:, None] - atoms) / sigma) ** 2)
    assert predicted(fit)["theta"] == exactly(Y - residual + joint @ atoms / joint.sum(axis=1))


@pytest.mark.parametrize("method", ["eb_ml", "eb_mm", "harmonic", "james_stein", "wlse"])
def test_a_linear_rule_is_its_weighted_mean(method):
    found = predicted(fitted(PLAYERS, method=method))
    weight, prior = found["shrinkage_weight"], np.arcsin(np.sqrt(found["prior_average"]))
    assert found["theta"] == exactly(weight * prior + (1 - weight) * Y)


def test_the_average_scale():
    fit = fitted(PLAYERS, method="eb_ml", covariates=[], scale="average")
    (group,), pooled = fit.groups, HITS.sum() / AT_BATS.sum()
    v = pooled * (1 - pooled) / AT_BATS
    weight = v / (v + group["prior"]["sd"] ** 2)
    expected = weight * group["coefficients"]["intercept"] + (1 - weight) * HITS / AT_BATS
    assert predicted(fit)["predicted_average"] == exactly(expected)


@pytest.mark.parametrize(
    ("method", "count"), [("harmonic", 15), ("eb_ml", 30), ("eb_ml", 300), ("gmleb", 100), ("naive", 30)]
)
def test_talent_intervals_hold_their_share_where_the_model_is_true(method, count):
    random, held = np.random.default_rng(count), []
    for _ in range(3000 // count):
        at_bats, talent = random.integers(50, 300, count), np.sin(random.normal(0.53, 0.035, count)) ** 2
        found = predicted(fitted(lines(random.binomial(at_bats, talent), at_bats), method=method))
        given = ~np.isnan(found["talent_low"])
        held += list(((found["talent_low"] < talent) & (talent < found["talent_high"]))[given])
    assert len(held) > 2400
    assert np.mean(held) == pytest.approx(0.9, abs=0.035)


def test_a_new_estimator_is_one_new_file(tmp_path, monkeypatch):
    (tmp_path / "added.py").write_text(
        "from truetalent.stats.estimator import Estimator, Solution\n"
        "from truetalent.stats.priors import normal_prior\n"
        "def solve(sample): return Solution(sample.regress(1.0)[0], normal_prior(0.001))\n"
        "ESTIMATORS = [Estimator('fixed_spread', 'A normal prior of known spread.', solve)]\n"
    )
    monkeypatch.setattr(methods, "__path__", [*methods.__path__, str(tmp_path)])
    method = PaperMethod(methods.all_estimators()["fixed_spread"])
    model = {"method": method.name, **method.options}
    found = predicted(Fitted(model, *method.fit(PLAYERS, model, UNDATED), PLAYERS, method))
    assert found["theta"] == exactly(Y - V / (V + 0.001) * (Y - line(1.0)))
