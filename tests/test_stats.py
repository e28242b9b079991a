"""The table of stats, and the stats of a prediction."""

import numpy as np
import pytest

import truetalent
from benchmarks.rig.leagues import league
from benchmarks.rig.whole_lines import whole_lines
from truetalent import InvalidInputError
from truetalent.analysis.uncertainty import Outlook
from truetalent.models.method import Belief
from truetalent.sides.stat_table import STATS
from truetalent.sides.transform import to_theta

LINE = {"at_bats": 500, "hits": 150, "doubles": 30, "triples": 5, "home_runs": 25, "strikeouts": 110}
LINE |= {"walks": 60, "intentional_walks": 8, "hit_by_pitch": 6, "sacrifice_flies": 4}
COLUMNS = {name: np.array([float(count)]) for name, count in LINE.items()}
BY_HAND = {
    "avg": 150 / 500,
    "obp": 216 / 570,
    "slg": (90 + 60 + 15 + 100) / 500,
    "ops": 216 / 570 + 265 / 500,
    "woba": (0.69 * 52 + 0.72 * 6 + 0.88 * 90 + 1.25 * 30 + 1.58 * 5 + 2.03 * 25) / 562,
    "k_rate": 110 / 570,
    "bb_rate": 60 / 570,
    "hr_rate": 25 / 570,
}


@pytest.fixture(scope="module")
def fit():
    return truetalent.fit(whole_lines(60))


@pytest.fixture(scope="module")
def seasons():
    """Many seasons of 285 plate appearances, by a batter whose chances are LINE's."""
    ends = np.random.default_rng(0).multinomial(
        285, np.array([240, 110, 90, 30, 5, 25, 52, 8, 6, 4]) / 570, 40_000
    )
    ends = ends.astype(float)
    alone = ("strikeouts", None, "doubles", "triples", "home_runs", None, "intentional_walks", "hit_by_pitch")
    counts = {name: ends[:, place] for place, name in enumerate((*alone, "sacrifice_flies"), 1) if name}
    return counts | {"at_bats": ends[:, :6].sum(1), "hits": ends[:, 2:6].sum(1), "walks": ends[:, 6:8].sum(1)}


@pytest.mark.parametrize("stat", STATS.values(), ids=STATS)
def test_a_stat_its_luck_and_its_outcomes_are_those_of_simulated_seasons(stat, seasons):
    value, luck, trials = stat.of(COLUMNS), stat.luck_variance(COLUMNS), stat.trials(COLUMNS)
    assert value == pytest.approx([BY_HAND[stat.name]])
    outcomes = stat.of(seasons)
    assert luck / (trials / 2) == pytest.approx([outcomes.var()], rel=0.02)

    theta, none = to_theta(value / stat.ceiling), np.zeros(1)
    multiple = luck / (value * (stat.ceiling - value))
    outlook = Outlook(
        stat, Belief(theta, theta, none, none, none, 0, trials / 500, multiple), np.array([250.0])
    )
    ends = outlook.intervals(0.9)
    # A whole count is one in 250 or more apart from the next.
    assert [*ends["outcome_low"], *ends["outcome_high"]] == pytest.approx(
        np.quantile(outcomes, [0.05, 0.95]), abs=0.004
    )
    threshold = round(1.1 * BY_HAND[stat.name], 3) + 0.0005
    assert outlook.chances(threshold, np.array([0.3]))["chance_above"] == pytest.approx(
        [np.mean(outcomes > threshold)], abs=0.02
    )


@pytest.mark.parametrize("at_bats", [1, 2, 4])
def test_over_a_few_at_bats_slugging_is_above_nothing_only_with_a_hit_and_woba_with_a_base(fit, at_bats):
    nothing = dict.fromkeys(("avg", "obp", "slg", "ops", "woba"), 0.0)
    (player,) = fit.predict([LINE], thresholds=nothing, future_at_bats=at_bats)
    chance = {name: stat.chance_above for name, stat in player.stats.items()}
    assert chance["slg"] == pytest.approx(1 - (1 - player.predicted_average) ** at_bats, abs=0.02)
    assert [chance["ops"], chance["woba"]] == pytest.approx([chance["obp"]] * 2, abs=0.03)


def test_a_rare_count_may_be_missing_and_a_needed_one_may_not():
    counts = COLUMNS | {"hit_by_pitch": np.array([np.nan]), "doubles": np.array([np.nan])}
    assert STATS["obp"].of(counts) == pytest.approx([210 / 564])
    assert np.isnan(STATS["slg"].of(counts)).all()


def test_each_stat_is_explained_and_the_average_is_the_same_twice(fit):
    (player,) = fit.predict([LINE], stats=list(STATS), threshold=0.3, explain=True)
    assert {name: stat.observed for name, stat in player.stats.items()} == pytest.approx(BY_HAND)
    for stat in player.stats.values():
        assert stat.outcome_low < stat.talent_low < stat.predicted < stat.talent_high < stat.outcome_high
        assert stat.steps[0].step == "league"
        assert sum(step.change for step in stat.steps) == pytest.approx(stat.predicted)
    average = player.stats["avg"]
    assert (average.predicted, average.chance_above) == (player.predicted_average, player.chance_above)
    assert player.stats["obp"].chance_above is None


def test_a_threshold_brings_its_stat_and_agrees_with_the_interval(fit):
    (player,) = fit.predict([LINE], stats=["slg"], level=0.8)
    (again,) = fit.predict([LINE], thresholds={"slg": player.stats["slg"].talent_high})
    assert again.stats["slg"].chance_talent_above == pytest.approx(0.1)


def test_max_shift_holds_every_stat_and_the_steps_still_add_up(fit):
    (player,) = fit.predict([LINE], stats=["woba"], max_shift=0, explain=True)
    woba = player.stats["woba"]
    assert woba.predicted == pytest.approx(woba.observed, abs=0.001)
    assert sum(step.change for step in woba.steps) == pytest.approx(woba.predicted)
    assert sum(player.explanation.model_dump().values()) == pytest.approx(player.predicted_average)


def test_stats_have_the_same_numbers_as_records_columns_and_frames(fit):
    asked = {"stats": ["woba"], "explain": True}
    (record,) = fit.predict([LINE], **asked)
    woba = fit.predict(COLUMNS, **asked).predictions["stats"]["woba"]
    assert woba["predicted"] == [record.stats["woba"].predicted]
    assert woba["steps"][0] == {"step": "league", "change": [record.stats["woba"].steps[0].change]}
    assert fit.predict([LINE], **asked).to_polars()["woba_predicted"].to_list() == woba["predicted"]
    assert fit.predict([], **asked).to_dict()["predictions"] == []
    assert "stats" not in fit.predict([LINE])["predictions"][0]


@pytest.mark.parametrize(
    ("players", "model", "asked", "cause"),
    [
        (league(30), {}, {"stats": ["obp"]}, "needs walks"),
        (whole_lines(30), {"method": "eb_ml"}, {"thresholds": {"obp": 0.3}}, "only averages"),
        (league(30), {}, {"stats": ["wOBA"]}, "did you mean 'woba'"),
        (league(30), {}, {"thresholds": {"avg": 300}}, "from 0 to 1"),
    ],
)
def test_a_stat_that_cannot_be_given_is_refused(players, model, asked, cause):
    with pytest.raises(InvalidInputError, match=cause) as raised:
        truetalent.fit(players, **model).predict(**asked)
    assert [raised.value.errors[0].option] == list(asked)
