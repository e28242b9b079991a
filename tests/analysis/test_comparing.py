"""Comparisons, against closed forms and against simulating the posteriors."""

from statistics import NormalDist

import numpy as np
import pytest

import truetalent
from benchmarks.rig.whole_lines import whole_lines
from truetalent.analysis.chances import Binned, Normal, chances_best
from truetalent.analysis.predicting import forecast
from truetalent.models.fitting import fit_population
from truetalent.models.registry import resolved
from truetalent.sides.checks import checked_players
from truetalent.sides.options import ModelOptions, PredictOptions
from truetalent.sides.stat_table import STATS

PLAYERS = whole_lines()
PLAYERS[7] |= {"name": "Will Smith", "team": "ATL"}
PLAYERS[8] |= {"name": "Will Smith", "team": "LAD"}
PLAYERS[9] |= {"name": "Simón O'Sim Jr."}
HOT = {"hits": 35, "at_bats": 100}


@pytest.fixture(scope="module")
def fit():
    return truetalent.fit(PLAYERS, method="marcel")


@pytest.mark.parametrize("sd", [1e-6, 0.02, 3])
def test_two_normals_give_the_closed_form_however_unequal(sd):
    right = NormalDist(0, np.hypot(sd, 0.02)).cdf(0.01)
    pair = [Normal(0.51, sd), Normal(0.5, 0.02)]
    assert chances_best(pair, True) == pytest.approx([right, 1 - right], abs=1e-9)
    assert chances_best(pair, False) == pytest.approx([1 - right, right], abs=1e-9)


def test_a_tie_is_split_evenly():
    sure, coin = Binned(np.array([0.0, 1.0])), Binned(np.array([0.5, 0.5]))
    best = (1 + 2 / 2 + 1 / 3) / 4
    assert chances_best([sure, coin, coin], True) == pytest.approx([best, (1 - best) / 2, (1 - best) / 2])


@pytest.mark.parametrize(
    ("method", "stat", "at_bats"),
    [("hierarchical", "avg", 250), ("marcel", "hr_rate", 10), ("marcel", "k_rate", 100_000)],
)
def test_chances_agree_with_simulating_the_posteriors(method, stat, at_bats):
    ids = [f"sim{number}" for number in range(20)]
    fitted = fit_population(checked_players(PLAYERS), resolved(ModelOptions(method=method)))
    options = PredictOptions(stats=[stat], future_at_bats=at_bats)
    belief = forecast(fitted, fitted.own_players.take(np.arange(20)), options).posterior.beliefs[stat]
    random, sign = np.random.default_rng(0), 1 if STATS[stat].higher_is_better else -1
    own = belief.sd**2 - belief.shared_sd.min() ** 2
    talent = random.normal(belief.theta, np.sqrt(own), (40_000, 20))
    worth, mean = 0.25 / (own + belief.drift_sd**2) - 1, np.sin(belief.theta) ** 2
    trials = np.rint(at_bats * belief.trials_per_at_bat * np.ones(20)).astype(int)
    counts = random.binomial(trials, random.beta(worth * mean, worth * (1 - mean), talent.shape))
    outcome = (counts + random.uniform(-0.5, 0.5, talent.shape)) / trials
    found = truetalent.fit(PLAYERS, method=method).compare(ids, stat=stat, future_at_bats=at_bats).players
    for field, drawn in ("chance_best", talent), ("chance_best_outcome", outcome):
        chances = [getattr(each, field) for each in found]
        assert chances == pytest.approx(
            np.bincount((sign * drawn).argmax(1), minlength=20) / 40_000, abs=0.01
        )
        assert sum(chances) == pytest.approx(1)


def test_runs_are_woba_above_the_league_over_plate_appearances():
    line = {"hits": 50, "at_bats": 180, "doubles": 10, "home_runs": 5, "walks": 20}
    fit = truetalent.fit([line] * 10, method="marcel")
    slugger = line | {"hits": 70, "home_runs": 25, "future_at_bats": 450}
    first, second = fit.compare(slugger, "1", stat="woba").players
    league = (0.69 * 20 + 0.88 * 35 + 1.25 * 10 + 2.03 * 5) / 200
    assert first.expected_runs == pytest.approx((first.stats["woba"].predicted - league) / 1.23 * 500)
    assert second.expected_runs == pytest.approx(0, abs=1e-9)
    assert (first.future_at_bats, second.future_at_bats, list(first.stats)) == (450, 250, ["woba"])
    assert fit.compare("1", "2", stat="avg").a.expected_runs is None


def test_a_pair_has_its_own_fields_and_a_tie_in_hits_counts_for_neither(fit):
    twins = fit.compare(HOT, HOT, future_at_bats=1)
    average = twins.a.predicted_average
    assert (twins.chance_a_better, twins.a.chance_best_outcome) == pytest.approx((0.5, 0.5))
    assert twins.chance_a_outhits == pytest.approx(average * (1 - average))
    assert fit.compare(a=HOT | {"future_at_bats": 350}, b=HOT).expected_extra_hits == pytest.approx(
        100 * average
    )
    assert fit.compare("sim1", "sim2") == fit.compare(players=["sim1", "sim2"])
    assert "a" not in fit.compare("sim1", "sim2", "sim3").to_dict()


def test_a_method_without_intervals_gives_no_chances():
    found = truetalent.fit(PLAYERS, method="lse").compare("sim1", HOT)
    assert (found.chance_a_better, found.chance_a_outhits, found.a.chance_best_outcome) == (None,) * 3
    assert "gives no chances" in str(found)


def test_each_is_predicted_as_he_is_alone_however_he_is_named(fit):
    again = {"id": "sim3", "hits": 100, "at_bats": 330, "team": "NYY"}
    found = fit.compare("O’Sim, Simon", again, "sim7", {"id": "sim8"}, HOT, stat="obp")
    for player, sent in zip(
        found.players, [{"id": "sim9"}, again, {"id": "sim7"}, {"id": "sim8"}, HOT], strict=True
    ):
        (alone,) = fit.predict([sent], stats=["obp"])
        assert player.stats["obp"].predicted == pytest.approx(alone.stats["obp"].predicted)
    assert [player.team for player in found.players] == [None, "NYY", "ATL", "LAD", None]
    assert "Will Smith (sim8)" in str(found)
    assert found.to_pandas()["obp_predicted"][4] == found.players[4].stats["obp"].predicted


@pytest.mark.parametrize(
    ("players", "options", "field", "words"),
    [
        (["sim1", "will smith", "sim2"], {}, "players.1", "'sim7' (ATL"),
        (["sim1", "sim2", "Sim Hitter 1"], {}, "players.2", "same player as players.0"),
        (["sim1", "sim2", "Nobody"], {}, "players.2", "no player"),
        (["sim1", "sim2", {"hits": 3, "at_bats": 2}], {}, "players.2.hits", "more than"),
        ([f"sim{number}" for number in range(21)], {}, "players", "2 to 20"),
        (["sim1", "sim2", "sim3"], {"a": "sim4"}, "players", "beside"),
        (["sim1"], {}, "b", "must be an id"),
        (["sim1", "sim2"], {"stat": "vorp"}, "stat", "unknown stat"),
    ],
)
def test_refusals_name_the_player_and_the_remedy(fit, players, options, field, words):
    with pytest.raises(truetalent.InvalidInputError) as refusal:
        fit.compare(*players, **options)
    assert (refusal.value.errors[0].field, words in str(refusal.value)) == (field, True)


def test_a_table_never_rounds_a_chance_to_certainty():
    players = [{"hits": 400, "at_bats": 1000}, {"hits": 150, "at_bats": 1000}]
    table = str(truetalent.fit(whole_lines(60)).compare(*players))
    assert (">99%" in table, "<1%" in table, "100%" in table) == (True, True, False)
