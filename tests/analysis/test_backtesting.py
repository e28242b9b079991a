"""Scoring, pooling and pairing, on simulated seasons."""

import numpy as np
import pytest

import truetalent
from benchmarks.rig.leagues import league
from benchmarks.rig.whole_lines import whole_lines
from truetalent.analysis import backtesting as module
from truetalent.errors import InvalidInputError
from truetalent.sides.scores import covered, may_be_chance
from truetalent.sides.stat_table import STATS

MODELS = [{"method": "naive"}, {"method": "james_stein"}, {"method": "lse", "covariates": []}]


def season(year, count=300):
    return [player | {"season": year} for player in league(count, year, later=True)]


def run(players, models=MODELS, **options):
    reply = truetalent.backtest(players, models=models, **options).to_dict()
    return reply["results"], reply["notes"]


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
    monkeypatch.setattr(module, "forecast", watching(module.forecast, 1))
    run([each | {"baselines": {"theirs": 0.3}} for each in whole_lines(later=300)], ["marcel"], stat="woba")
    assert len(seen) == 2
    assert not any(players.later_counts() or players.baselines for players in seen)
    assert "future_at_bats" not in seen[0]


def test_a_season_that_cannot_be_used_is_skipped_with_a_note():
    unscored = [player | {"later_hits": 0, "later_at_bats": 0} for player in season(3)]
    results, notes = run(season(1) + season(2, count=2) + unscored)
    assert [each["season"] for each in results[0]["seasons"]] == [1]
    assert [note[:8] for note in notes if "skipped" in note] == ["Season 2", "Season 3"]
    with pytest.raises(InvalidInputError, match="nobody with 11"):
        run(unscored)


def test_ratios_are_null_where_naives_loss_is_not_clearly_positive():
    repeated = [each | {"later_hits": each["hits"], "later_at_bats": each["at_bats"]} for each in season(1)]
    results, notes = run(repeated)
    assert [(result["tse"], result["paired_se"]) for result in results] == [(None, None)] * 3
    assert results[0]["rank"] == 1
    assert any("not clearly above zero" in note for note in notes)


def test_a_result_on_an_end_of_its_interval_counts_half():
    outcomes = np.array([0.1, 0.2, 0.25, 0.1 + 0.2, 0.4])
    assert covered(outcomes, 0.2, 0.3).tolist() == [0, 0.5, 1, 0.5, 0]
    assert np.isnan(covered(outcomes, np.nan, np.nan)).all()


def with_baselines(players, **baselines):
    return [
        each | {"baselines": {name: guess(each) for name, guess in baselines.items()}} for each in players
    ]


def test_talent_error_follows_its_definition():
    players = with_baselines(whole_lines(later=200), flat=lambda _: 0.32, high=lambda _: 0.34)
    worth = {"singles": 0.88, "doubles": 1.25, "triples": 1.58, "home_runs": 2.03, "walks": 0.69}
    terms = []
    for each in players:
        later = {name.removeprefix("later_"): value for name, value in each.items() if "later_" in name}
        later["singles"] = later["hits"] - later["doubles"] - later["triples"] - later["home_runs"]
        times = [*(later[name] for name in worth), later["hit_by_pitch"], later["at_bats"] - later["hits"]]
        trials = np.repeat([*worth.values(), 0.72, 0], times)
        terms.append([200 * (trials.mean() - guess) ** 2 - trials.var(ddof=1) for guess in (0.32, 0.34)])
    right = np.sqrt(np.mean(terms, axis=0) / 200)
    results, _ = run(players, ["marcel"], stat="woba")
    assert [each["model"] for each in results[1:]] == [{"baseline": "flat"}, {"baseline": "high"}]
    assert [each["talent_error"] for each in results[1:]] == pytest.approx(right)
    assert [each["rank"] for each in results] == [1, *(right.argsort().argsort() + 2)]
    assert {each[name] for each in results for name in ("loss", "tse", "tse_r", "twse")} == {None}


@pytest.mark.parametrize("stat", STATS)
def test_talent_error_finds_a_known_miss(stat):
    """Everyone has one talent, so a guess that is off by a tenth of it misses by just that."""
    players = whole_lines(1500, later=120, alike=True)
    later = {
        name[6:]: np.array([sum(each[name] for each in players)]) for name in players[0] if "later_" in name
    }
    (truth,) = STATS[stat].of(later).tolist()
    off = truth * (0.3 if stat == "hr_rate" else 0.15)
    results, _ = run(with_baselines(players, off=lambda _: truth + off), ["marcel"], stat=stat)
    assert results[1]["talent_error"] == pytest.approx(off, rel=0.15)


def test_the_paired_error_of_talent_is_the_spread_over_leagues():
    found = []
    for seed in range(40):
        players = with_baselines(whole_lines(60, seed, later=2000), flat=lambda _: 0.33)
        (ours, flat), _ = run(players, ["marcel"], stat="obp")
        found.append([flat["talent_error"] - ours["talent_error"], flat["paired_se"] + ours["paired_se"]])
    gaps, errors = np.transpose(found)
    assert errors.mean() == pytest.approx(gaps.std(), rel=0.35)


def test_all_are_scored_on_those_whom_every_baseline_covers():
    players = whole_lines(30, later=200)
    sent = with_baselines(players, a=lambda each: 0.25, b=lambda each: 0.26 if each["age"] > 23 else None)
    scores = truetalent.backtest(sent, models=["marcel", "naive"], rows=True)
    covered = [each for each in players if each["age"] > 23]
    assert [(each.scored, each.fitted) for each in scores.results] == [(26, 30), (26, 30), (26, 0), (26, 0)]
    assert any("4 batting lines" in note and "baseline" in note for note in scores.notes)
    earlier = [{name: value for name, value in each.items() if "later_" not in name} for each in players]
    ours = {each.id: each.predicted_average for each in truetalent.fit(earlier, method="marcel").predict()}
    for row, player in zip(scores.rows, covered, strict=True):
        assert (row.id, row.result) == (player["id"], player["later_hits"] / player["later_at_bats"])
        assert (row.predictions["marcel"], row.predictions["b"]) == pytest.approx((ours[row.id], 0.26))
    assert list(scores.to_pandas())[-2:] == ["predictions.a", "predictions.b"]
    assert "Sim Hitter 2 " in str(scores)
    assert "Later AB  Result" in str(scores)


def test_the_sentence_says_who_won_by_how_much_and_whether_by_chance():
    players = whole_lines(200, later=300)
    scores = truetalent.backtest(with_baselines(players, flat=lambda _: 0.3), models=["marcel"], stat="woba")
    ours, flat = (1000 * each.talent_error for each in scores.results)
    assert scores.summary == (
        f"marcel won with a typical miss of {ours:.1f} points of wOBA, luck aside: "
        f"{flat - ours:.1f} less than its closest rival, flat; the gap is unlikely to be chance."
    )
    assert str(scores).startswith(scores.summary)
    twins = truetalent.backtest(players, models=["marcel", "marcel"], stat="k_rate").summary
    assert "percentage points of K%" in twins
    assert twins.endswith("level with marcel #2, and any gap may be chance.")
    assert "no other" in truetalent.backtest(players, method="marcel").summary


def test_the_sentence_has_one_winner_where_tse_and_talent_error_disagree():
    short = {
        "hits": 9,
        "at_bats": 30,
        "later_hits": 2,
        "later_at_bats": 20,
        "baselines": {"a": 0.1, "b": 0.2},
    }
    long = short | {"later_hits": 180, "later_at_bats": 600, "baselines": {"a": 0.22, "b": 0.3}}
    summary = truetalent.backtest([short, long] * 20, method="naive").summary
    assert summary.startswith("a won, with the least squared error; the gap to its closest rival, ")
    assert "0.0 points" not in summary


def test_chance_is_judged_by_students_t():
    assert may_be_chance(np.array([1.0]))
    assert may_be_chance(np.array([1.0, 2.0, 3.0]))
    assert not may_be_chance(np.array([1.0, 2.0, 3.0, 2.0]))


@pytest.mark.parametrize("stat", ["avg", "woba"])
def test_opening_day_is_scored_by_the_methods_that_read_history(stat):
    scores = truetalent.backtest(whole_lines(so_far=0, later=500), stat=stat, rows=True)
    assert [(each.label, each.scored) for each in scores.results] == [("hierarchical", 120), ("marcel", 120)]
    assert all(0.005 < each.talent_error < 0.04 and each.tse is None for each in scores.results)
    assert scores.rows[0].observed is None
    assert list(scores.plots()) == ["ranking", "coverage"]


def test_those_yet_to_bat_are_scored_when_asked_for():
    players = whole_lines(40, later=200)
    players[0] = whole_lines(1, so_far=0, later=200)[0]
    assert run(players, ["marcel"])[0][0]["scored"] == 39
    scores = truetalent.backtest(players, method="marcel", min_earlier_at_bats=0)
    assert scores.results[0].scored == 40
    assert len(scores.plots()["galton"].data[0].x) == 39


def without(players, *names):
    return [{name: value for name, value in each.items() if name not in names} for each in players]


@pytest.mark.parametrize(
    ("change", "options", "field"),
    [
        (list, {"stat": "obp", "models": ["marcel", "gmleb"]}, "models.1.method"),
        (list, {"stat": "vorp"}, "stat"),
        (lambda players: without(players, "later_walks"), {"stat": "obp"}, "later_walks"),
        (lambda players: without(players, "walks", "history"), {"stat": "obp"}, "stat"),
        (lambda players: with_baselines(players, a=lambda _: 1.5), {"stat": "k_rate"}, "baselines.a"),
        (lambda players: without(players * 170, "id"), {"rows": True, "models": ["naive"] * 50}, "rows"),
    ],
)
def test_what_cannot_be_scored_is_refused(change, options, field):
    with pytest.raises(InvalidInputError) as refusal:
        truetalent.backtest(change(whole_lines(30, later=200)), **options)
    assert refusal.value.errors[0].field == field
