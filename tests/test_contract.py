"""What every method and solver promises, on the inputs that break other empirical Bayes tools."""

from functools import cache

import numpy as np
import pytest

from tests.data import brown_2005
from tests.stats.helpers import fitted, lines, model_of, predicted, simulated
from truetalent.errors import InvalidInputError
from truetalent.models.fitting import check_population
from truetalent.models.registry import METHODS
from truetalent.sides.checks import checked_players

MODELS = [
    {"method": name, **solver}
    for name, method in METHODS.items()
    for solver in ([{"solver": "smooth"}, {"solver": "exact"}] if "solver" in method.options else [{}])
]
# These keep a player's own line whole or all but whole, by definition.
BARELY_SHRINK = {"naive", "efron_morris", "james_stein_origin"}
# These ignore his own line, by definition.
LINES_ONLY = {"lse", "wlse"}
STRANGERS = lines([0, 0, 1, 3, 600, 0, 100_000], [0, 1, 1, 15, 600, 600, 100_000], [0, 1, 0, 0, 0, 1, 0])

pytestmark = pytest.mark.parametrize("model", MODELS, ids=lambda model: "-".join(model.values()))


def sound(fit, players=None):
    """The predictions, once they have passed what must hold for anyone."""
    found = predicted(fit, players, explain=True)
    for field in ("theta", "predicted_average", "prior_average", "shrinkage_weight"):
        assert np.isfinite(found[field]).all(), field
    assert found["predicted_average"] == pytest.approx(np.sin(found["theta"]) ** 2, abs=1e-12)
    assert sum(found["explanation"].values()) == pytest.approx(found["predicted_average"], abs=1e-12)
    weight = found["shrinkage_weight"]
    assert ((weight >= 0) & (weight <= 1)).all()
    assert weight[found["at_bats"] == 0] == pytest.approx(1)
    given = ~np.isnan(found["talent_low"])
    low, middle, high = (found[field][given] for field in ("talent_low", "predicted_average", "talent_high"))
    assert ((low <= middle) & (middle <= high) & (low < high)).all()
    return found


def averages(players, **options):
    fit = fitted(players, **options)
    sound(fit, STRANGERS)
    assert all(group["diagnostics"]["converged"] for group in fit.groups)
    return sound(fit)["predicted_average"]


def variants(model):
    """The model alone, and with each other setting that it takes."""
    settings = {"scale": "average", "by_group": True, "min_at_bats": 1, "covariates": []}
    options = METHODS[model["method"]].options
    return [model, *({**model, name: value} for name, value in settings.items() if name in options)]


@cache
def season(source):
    return lines(*simulated()) if source == "simulated" else checked_players(brown_2005())


def test_identical_lines(model):
    for options in variants(model):
        found = averages(lines([25] * 50, 100), **options)
        assert found == pytest.approx(0.25, abs=0.012)
        assert np.ptp(found) < 1e-12


def test_less_spread_than_chance_gives(model):
    hits = np.tile([24, 25, 26], 20)
    found = averages(lines(hits, 100), **model)
    assert found == pytest.approx(0.25, abs=0.015)
    # These don't learn the spread of talent.
    if model["method"] not in ("naive", "james_stein_origin", "marcel"):
        assert np.ptp(found) < 0.25 * np.ptp(hits / 100)


def test_nobody_has_a_hit(model):
    for options in variants(model):
        assert averages(lines(0, np.arange(20, 220, 5)), **options).max() < 0.05


def test_everybody_always_hits(model):
    for options in variants(model):
        assert averages(lines(*[np.arange(20, 220, 5)] * 2), **options).min() > 0.8


@pytest.mark.parametrize("count", [0, 1, 2, 3, 4, 5])
def test_a_handful_is_fitted_or_refused_before_fitting(model, count):
    players = lines([30, 52, 61, 20, 80][:count], [120, 190, 240, 90, 270][:count])
    for options in variants(model):
        refusal = None
        try:
            check_population(players, model_of(**options))
        except InvalidInputError as error:
            refusal = error
        if refusal:
            assert count < 4
            assert refusal.errors[0].field == "players"
        else:
            assert averages(players, **options) == pytest.approx(0.26, abs=0.06)


@pytest.mark.parametrize("pitchers", [0, 1, 2, "only"])
def test_few_or_only_pitchers(model, pitchers):
    hits, at_bats, pitcher = simulated(800)
    others, theirs = (np.flatnonzero(who & (at_bats >= 11)) for who in (~pitcher, pitcher))
    kept = theirs if pitchers == "only" else np.append(others[:200], theirs[:pitchers])
    found = averages(lines(hits[kept], at_bats[kept], pitcher[kept]), **model)
    assert np.average(found, weights=at_bats[kept]) == pytest.approx(
        hits[kept].sum() / at_bats[kept].sum(), abs=0.015
    )


@pytest.mark.parametrize("source", ["simulated", "2005"])
def test_lines_far_from_any_that_were_fitted(model, source):
    fit = fitted(season(source), **model)
    sound(fit)
    found = sound(fit, lines([0, 1, 600, 156], [0, 1, 600, 600]))
    none, one, perfect, average = found["predicted_average"]
    assert none == pytest.approx(found["prior_average"][0])
    assert 0.15 < none < 0.28
    if model["method"] != "naive":
        assert one == pytest.approx(none, abs=0.025)
    assert perfect >= max(average, 0.26)


def test_a_call_up_is_not_read_off_the_regulars_line(model):
    """Here regulars' averages rise so steeply with at-bats that their line is below zero at 15."""
    random = np.random.default_rng(1)
    at_bats = random.integers(250, 340, 200)
    fit = fitted(lines(random.binomial(at_bats, 0.24 + (at_bats - 250) / 900), at_bats), **model)
    (found,) = sound(fit, lines(3, 15))["predicted_average"]
    assert 0.19 < found < 0.33


@pytest.mark.parametrize(("hits", "at_bats"), [(300, 300), (90, 2870)])
def test_an_absurd_line_is_named(model, hits, at_bats):
    columns = simulated()
    assert not any("row" in note.message for note in fitted(lines(*columns), **model).notes)
    for column, value in zip(columns, (hits, at_bats, False), strict=True):
        column[122] = value
    fit = fitted(lines(*columns), **model)
    found = sound(fit)["predicted_average"]
    assert any("row 123" in note.message.lower() for note in fit.notes)
    assert np.median(found[(columns[1] > 100) & ~columns[2]]) == pytest.approx(0.26, abs=0.035)


def test_career_totals(model):
    random = np.random.default_rng(2)
    at_bats, talent = random.integers(3000, 12000, 400), random.normal(0.27, 0.022, 400)
    hits = random.binomial(at_bats, talent)
    found = averages(lines(hits, at_bats), **model)
    if model["method"] not in LINES_ONLY | {"gmleb_homoscedastic"}:
        assert np.mean((found - talent) ** 2) < 1.15 * np.mean((hits / at_bats - talent) ** 2)


def test_at_bats_from_one_to_the_limit_together(model):
    random = np.random.default_rng(3)
    at_bats, talent = np.geomspace(1, 100_000, 80).astype(int), random.normal(0.26, 0.02, 80)
    options = {"min_at_bats": 1} if "min_at_bats" in METHODS[model["method"]].options else {}
    found = averages(lines(random.binomial(at_bats, talent), at_bats), **model, **options)
    # The noisiest lines decide eb_mm's moment, and gmleb_homoscedastic takes all lines to be as noisy.
    if model["method"] not in LINES_ONLY | {"gmleb_homoscedastic", "eb_mm"}:
        assert found[-10:] == pytest.approx(talent[-10:], abs=0.012)


def test_shrinking_beats_the_raw_average(model):
    random = np.random.default_rng(4)
    at_bats, talent = random.integers(30, 300, 500), random.normal(0.26, 0.02, 500)
    hits = random.binomial(at_bats, talent)
    found = averages(lines(hits, at_bats), **model)
    share = 1.05 if model["method"] in BARELY_SHRINK else 0.5
    assert np.mean((found - talent) ** 2) < share * np.mean((hits / at_bats - talent) ** 2)


def test_the_same_lines_give_the_same_answer_in_any_order(model):
    columns = simulated()
    order = np.random.default_rng(5).permutation(len(columns[0]))
    for options in variants(model):
        first, again = (fitted(lines(*columns), **options) for _ in range(2))
        assert first.groups == again.groups
        shuffled = fitted(lines(*(column[order] for column in columns)), **options)
        assert sound(shuffled)["theta"] == pytest.approx(sound(first)["theta"][order], abs=1e-9)


def test_a_prediction_does_not_depend_on_who_else_is_asked_about(model):
    fit = fitted(season("simulated"), **model)
    together = sound(fit)["theta"]
    for position in range(0, 400, 57):
        alone = sound(fit, fit.players.take(np.array([position])))["theta"]
        assert alone == pytest.approx(together[position], abs=1e-12)
    assert len(sound(fit, lines([], []))["theta"]) == 0
