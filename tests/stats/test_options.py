"""Covariates, groups, flags and refusals of the papers' methods."""

import numpy as np
import pytest

from tests.stats.helpers import fitted, line_of, lines, model_of, predicted, simulated
from truetalent.errors import InvalidInputError
from truetalent.models.fitting import check_population
from truetalent.stats.methods.kernel import MAX_ROWS

HITS, AT_BATS, PITCHER = simulated()
PLAYERS = lines(HITS, AT_BATS, PITCHER)
SCOUTED = HITS / np.maximum(AT_BATS, 1) + np.random.default_rng(1).normal(0, 0.05, len(HITS))


def scouted(values=SCOUTED, **more):
    return lines(HITS, AT_BATS, PITCHER, features={"scouted": values, **more})


def refusal(players, **options):
    with pytest.raises(InvalidInputError) as caught:
        check_population(players, model_of(**options))
    return str(caught.value)


def test_coefficients_are_per_unit_of_what_was_sent():
    players = scouted()
    fit = fitted(players, method="wlse", covariates=["scouted", "scouted:at_bats", "at_bats"])
    assert list(fitted(players, method="wlse", covariates=["scouted"]).groups[0]["coefficients"]) == [
        "intercept",
        "scouted",
    ]
    assert predicted(fit)["theta"][AT_BATS >= 11] == pytest.approx(
        line_of(fit.groups[0], players)[AT_BATS >= 11]
    )


@pytest.mark.parametrize("method", ["james_stein", "harmonic", "gmleb"])
@pytest.mark.parametrize(("times", "plus"), [(1e11, 0), (1e-30, 0), (1, 2000)])
def test_a_features_units_change_nothing(method, times, plus):
    plain, other = (
        predicted(fitted(scouted(values), method=method, covariates=["scouted", "pitcher"]))
        for values in (SCOUTED, SCOUTED * times + plus)
    )
    for field in ("theta", "talent_low"):
        assert other[field] == pytest.approx(plain[field], abs=1e-8, nan_ok=True)


@pytest.mark.parametrize(
    ("covariates", "dropped"),
    [
        (["scouted", "twice"], "twice"),
        (["flat"], "flat"),
        (["absent"], "absent"),
        (["pitcher", "pitcher:pitcher"], "pitcher:pitcher"),
    ],
)
def test_a_term_that_adds_nothing_is_dropped_and_named(covariates, dropped):
    players = scouted(twice=2 * SCOUTED + 1, flat=0 * SCOUTED + 0.3, absent=SCOUTED * np.nan)
    fit = fitted(players, method="eb_ml", covariates=covariates)
    assert dropped not in fit.groups[0]["coefficients"]
    assert any(f"'{dropped}' was dropped" in note.message for note in fit.notes)
    assert predicted(fit)["theta"] == pytest.approx(
        predicted(fitted(players, method="eb_ml", covariates=covariates[:-1]))["theta"]
    )


def test_terms_are_dropped_for_want_of_players():
    fit = fitted(lines([30, 52, 61, 20], [120, 190, 240, 90]), method="james_stein")
    assert list(fit.groups[0]["coefficients"]) == ["intercept"]
    assert any("'at_bats' was dropped: there are too few players" in note.message for note in fit.notes)


def test_an_unknown_or_overlong_covariate_is_refused():
    assert "did you mean 'scouted'" in refusal(scouted(), method="eb_ml", covariates=["pitcher:scoutd"])
    assert "too many factors" in refusal(PLAYERS, method="eb_ml", covariates=[":".join(["at_bats"] * 20)])


def test_a_missing_feature_takes_the_mean_and_is_flagged():
    values, row = SCOUTED.copy(), np.flatnonzero(AT_BATS > 100)[0]
    values[row] = np.nan
    fit = fitted(scouted(values), method="wlse", covariates=["scouted"])
    found, coefficients = predicted(fit), fit.groups[0]["coefficients"]
    mean = np.nanmean(values[AT_BATS >= 11])
    assert found["theta"][row] == pytest.approx(coefficients["intercept"] + coefficients["scouted"] * mean)
    assert [at for at, flags in enumerate(found["flags"]) if "missing_covariate" in flags] == [row]
    assert any(f"row {row + 1}" in note.message for note in fit.notes)
    assert predicted(fit, lines(30, 100))["flags"] == [("missing_covariate",)]


def test_covariates_are_held_to_each_classs_own_range():
    fit, most = fitted(PLAYERS, method="eb_ml"), AT_BATS[PITCHER].max()
    found = predicted(fit, lines(0, [0, 11, most, 300, 300], [1, 1, 1, 1, 0]))
    assert found["prior_average"][0] == found["prior_average"][1]
    assert found["prior_average"][2] == found["prior_average"][3]
    assert found["flags"] == [("few_at_bats", "outside_fit"), (), (), ("outside_fit",), ()]


def test_a_player_sent_again_keeps_his_role():
    fit = fitted(lines(HITS, AT_BATS, PITCHER, id=list(range(len(HITS)))), method="eb_ml")
    row = int(np.flatnonzero((AT_BATS > 100) & (AT_BATS < 150))[0])
    later, before = predicted(fit, lines(80, 300, id=[row])), predicted(fit)
    assert later["prior_average"][0] == pytest.approx(before["prior_average"][row], abs=1e-12)
    assert later["shrinkage_weight"][0] < before["shrinkage_weight"][row]


def test_min_at_bats_leaves_players_out_of_the_fit_only():
    fit = fitted(PLAYERS, method="eb_ml", min_at_bats=100)
    assert fit.groups == fitted(PLAYERS.take(AT_BATS >= 100), method="eb_ml", min_at_bats=100).groups
    assert ["few_at_bats" in flags for flags in predicted(fit)["flags"]] == list(AT_BATS < 100)


@pytest.mark.parametrize("method", ["james_stein", "gmleb", "npeb"])
def test_by_group_is_two_separate_fits(method):
    fit = fitted(PLAYERS, method=method, by_group=True)
    assert [group["group"] for group in fit.groups] == ["nonpitchers", "pitchers"]
    together = predicted(fit)
    for members in (PITCHER, ~PITCHER):
        alone = predicted(fitted(PLAYERS.take(members), method=method))
        assert together["theta"][members] == pytest.approx(alone["theta"], abs=1e-12)
        assert [flags for flags, member in zip(together["flags"], members, strict=True) if member] == alone[
            "flags"
        ]


@pytest.mark.parametrize("by_group", [False, True])
def test_a_pitcher_is_flagged_where_none_was_fitted_and_gets_no_interval(by_group):
    fit = fitted(PLAYERS.take(~PITCHER), method="harmonic", by_group=by_group)
    found = predicted(fit, lines(5, 40, [True, False]))
    assert found["flags"] == [("unseen_group",), ()]
    assert list(np.isnan(found["talent_low"])) == [True, False]


def test_a_group_too_small_to_fit_is_refused():
    players = lines([30, 40, 50, 60, 2], [100, 150, 200, 250, 20], [0, 0, 0, 0, 1])
    assert "too few pitchers" in refusal(players, method="james_stein", by_group=True)


@pytest.mark.parametrize(
    ("method", "at_bats"), [("naive", 0), ("efron_morris", 10), ("james_stein_origin", 10)]
)
def test_a_rule_with_no_usable_prior_gives_the_pooled_average(method, at_bats):
    found = predicted(fitted(PLAYERS, method=method), lines(0, at_bats))
    assert found["predicted_average"] == pytest.approx(
        HITS[AT_BATS >= 11].sum() / AT_BATS[AT_BATS >= 11].sum()
    )
    assert "few_at_bats" in found["flags"][0]


@pytest.mark.parametrize("method", ["lse", "wlse", "eb_ml", "eb_mm", "james_stein", "gmleb", "npeb"])
def test_a_collapsed_prior_gives_no_intervals(method):
    found = predicted(fitted(lines([25] * 50, 100), method=method))
    assert np.isnan([found["talent_low"], found["outcome_high"]]).all()


def test_npeb_counts_distinct_lines_against_its_limit():
    at_bats = np.arange(MAX_ROWS + 1) + 100
    assert f"at most {MAX_ROWS:,} distinct" in refusal(lines(25, at_bats), method="npeb")
    assert fitted(lines(25, 100 + at_bats % 50), method="npeb").groups[0]["fitted"] == MAX_ROWS + 1
