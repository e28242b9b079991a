"""What the figures hold, for every method."""

from functools import partial
from statistics import NormalDist

import numpy as np
import pytest
from scipy.stats import t as student

import truetalent
from benchmarks.rig.leagues import league, league_columns
from benchmarks.rig.whole_lines import whole_lines
from tests.data import brown_2005, data_file
from truetalent.analysis.backtesting import backtest
from truetalent.analysis.predicting import predict
from truetalent.errors import InvalidInputError
from truetalent.models.fitting import fit_population
from truetalent.models.registry import METHODS, resolved
from truetalent.output.backtests import findings
from truetalent.output.replies import to_json
from truetalent.plots.backtests import backtest_plots
from truetalent.plots.fits import USUAL, fit_plots
from truetalent.sides.checks import checked_players
from truetalent.sides.options import BacktestOptions, ModelOptions

ODD_POPULATIONS = {
    "one": {"hits": [3], "at_bats": [12]},
    "alike": {"hits": [10] * 30, "at_bats": [40] * 30},
    "hitless": {"hits": [0] * 8, "at_bats": list(range(20, 28))},
    "perfect": {"hits": list(range(20, 28)), "at_bats": list(range(20, 28))},
    "pitchers": {"hits": [1, 4, 2, 0, 6, 0], "at_bats": [20, 22, 30, 12, 31, 0], "pitcher": [True] * 6},
    "opening day": {"hits": [0, 1, 2, 4, 0, 1, 0], "at_bats": [4, 3, 4, 4, 0, 5, 1]},
    "extremes": {"hits": [0, 100_000, 30, 25, 40, 3], "at_bats": [100_000, 100_000, 100, 110, 120, 11]},
}


def plots_for(fitted, players=None):
    return fit_plots({"stats": fitted.stats} | vars(fitted), partial(predict, fitted, players))


def plotted(players, **options):
    fitted = fit_population(checked_players(players), resolved(ModelOptions(**options)))
    predictions = predict(fitted, None, USUAL)
    plots = plots_for(fitted)
    return {figure.name: figure for figure in plots["figures"]}, plots["movers"], predictions, fitted


def traces(figure, name):
    return [trace for trace in figure.data if trace.get("name") == name]


def talent_curve(figures):
    """The middle of each bar, the curve's height there, and the width of a bar."""
    (curve,) = traces(figures["talent"], "True talent")
    bars = figures["talent"].data[0]["x"]
    return bars, np.interp(bars, curve["x"], curve["y"]), bars[1] - bars[0]


@pytest.mark.parametrize("method", METHODS)
def test_each_dot_is_its_players_own(method):
    figures, movers, predictions, _ = plotted(league_columns(300, history=1), method=method)
    assert list(figures) == ["shrinkage", "talent", "regression", "weights"]
    for dots in figures["weights"].data:
        assert dots["y"] == pytest.approx(predictions["shrinkage_weight"][dots["customdata"]], abs=1e-5)
        assert list(dots["x"]) == list(predictions["at_bats"][dots["customdata"]])
    ends = [trace for trace in figures["shrinkage"].data if "customdata" in trace]
    assert ends
    for dots in ends:
        field = "predicted_average" if dots["x"][0] else "observed_average"
        assert dots["y"] == pytest.approx(predictions[field][dots["customdata"]], abs=1e-5)
    assert figures["talent"].data[0]["y"].sum() == pytest.approx(1)
    change = predictions["predicted_average"] - predictions["observed_average"]
    assert (change[movers["rise"]] > 0).all()
    assert (change[movers["fall"]] < 0).all()
    assert (predictions["at_bats"][movers["rise"] + movers["fall"]] > 100).all()
    if method != "naive":
        assert len(movers["rise"]) + len(movers["fall"]) >= 5
        assert talent_curve(figures)[1].sum() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("name", ODD_POPULATIONS)
def test_whatever_can_be_fitted_can_be_drawn(name):
    drawn = 0
    for method in METHODS:
        try:
            figures = plotted(ODD_POPULATIONS[name], method=method, min_at_bats=1)[0]
        except InvalidInputError:
            continue
        drawn += 1
        for figure in figures.values():
            assert b"null" not in to_json(figure.layout)
            assert all(np.isfinite(trace["y"]).all() for trace in figure.data)
    assert drawn


def test_where_nobody_has_batted_nothing_is_drawn():
    fitted = plotted(league_columns(50))[3]
    nobody = checked_players({"hits": [0, 0], "at_bats": [0, 0]})
    assert plots_for(fitted, nobody).items() >= {"figures": [], "movers": None}.items()


def test_a_normal_prior_is_drawn_as_that_normal():
    figures, _, _, fitted = plotted(league_columns(400), method="eb_ml", covariates=[])
    (group,) = fitted.groups
    prior = NormalDist(group["coefficients"]["intercept"] + group["prior"]["mean"], group["prior"]["sd"])
    (curve,), width = traces(figures["talent"], "True talent"), talent_curve(figures)[2]
    low, high = (np.arcsin(np.sqrt(np.maximum(curve["x"] + side * width / 2, 0))) for side in (-1, 1))
    expected = [prior.cdf(b) - prior.cdf(a) for a, b in zip(low, high, strict=True)]
    assert curve["y"] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("method", ["hierarchical", "eb_ml"])
def test_the_curve_has_the_fits_own_spread(method):
    """The players' posteriors together make up the prior that they came from."""
    fit = truetalent.fit(data_file("exports/bbref_2023_midseason.txt"), method=method)
    (curve,) = (trace for trace in fit.plots()["talent"].data if trace.name == "True talent")
    mean = np.average(curve.x, weights=curve.y)
    sd = np.average((np.array(curve.x) - mean) ** 2, weights=curve.y) ** 0.5
    drawn = fit.predict(level=0.6827).to_pandas().query("at_bats >= 11")
    within = np.mean(((drawn.talent_high - drawn.talent_low) / 2) ** 2)
    assert mean == pytest.approx(drawn.predicted_average.mean(), abs=0.002)
    assert sd == pytest.approx((drawn.predicted_average.var() + within) ** 0.5, abs=0.002)


@pytest.mark.parametrize("scale", ["arcsine", "average"])
@pytest.mark.parametrize("method", ["gmleb", "wgmleb"])
@pytest.mark.parametrize("by_group", [False, True])
def test_a_league_of_two_talents_is_drawn_with_two_peaks(method, scale, by_group):
    random = np.random.default_rng(1)
    at_bats = random.integers(1900, 2100, 400)
    weak = np.arange(400) < 100
    players = {
        "hits": random.binomial(at_bats, np.where(weak, 0.2, 0.3)),
        "at_bats": at_bats,
        "pitcher": weak,
    }
    figures = plotted(players, method=method, covariates=[], scale=scale, by_group=by_group)[0]
    x, chances, _ = talent_curve(figures)
    assert chances[abs(x - 0.2) < 0.02].sum() == pytest.approx(0.25, abs=0.02)
    assert chances[abs(x - 0.3) < 0.02].sum() == pytest.approx(0.75, abs=0.02)


def test_figure_1_has_the_weighted_line_and_its_band():
    figures, _, predictions, _ = plotted(league_columns(300))
    hitters = (predictions["at_bats"] >= 11) & ~predictions["pitcher"]
    hits, at_bats = predictions["hits"][hitters], predictions["at_bats"][hitters]
    expected = np.polyfit(at_bats, np.arcsin(np.sqrt((hits + 0.25) / (at_bats + 0.5))), 1, w=at_bats**0.5)
    line, band = (
        traces(figures["regression"], "Fitted line")[0],
        traces(figures["regression"], "Luck's band")[0],
    )
    assert line["y"] == pytest.approx(np.polyval(expected, line["x"]), abs=1e-5)
    assert abs(band["y"] - np.polyval(expected, band["x"])) == pytest.approx(
        0.98 / band["x"] ** 0.5, abs=1e-4
    )


def test_figure_1_has_the_published_r_squared():
    assert (
        "0.151 for position players and 0.009 for pitchers" in plotted(brown_2005())[0]["regression"].caption
    )


def test_figures_stop_growing_and_still_name_the_extremes():
    small, large = (plotted(league_columns(count)) for count in (5_000, 100_000))
    assert len(to_json(large[0])) < 1.1 * len(to_json(small[0])) < 600_000
    assert "An even sample of 2,000 of the 100,000" in large[0]["weights"].caption
    figures, movers, predictions, _ = large
    regular = predictions["at_bats"] >= int(movers["among"].split()[3])
    best = np.sort(predictions["observed_average"][regular])[-6:]
    labels = figures["shrinkage"].layout["yaxis"]["ticktext"]
    assert [float(label[-4:]) for label in labels[-6:]] == pytest.approx(best, abs=5.1e-4)


def backtested(players, models):
    players, options = checked_players(players, backtest=True), BacktestOptions.read({"models": models})
    results = findings(backtest(players, options))["results"]
    plots = backtest_plots(results, players, options)
    return {figure.name: figure for figure in plots["figures"]}, plots["labels"], results


def test_a_backtest_of_every_method():
    skipped = [{"hits": 9, "at_bats": 30, "later_hits": 9, "later_at_bats": 30, "season": 2000}]
    players = [player | {"season": 2001} for player in league(500, later=True)] + skipped
    figures, labels, results = backtested(players, [{"method": method} for method in METHODS])
    ranked = sorted(results, key=lambda result: result["rank"])
    (bars,) = figures["ranking"].data
    assert labels == list(METHODS)
    assert bars["x"] == sorted(result["tse"] for result in results)
    reach = student.ppf(0.975, ranked[0]["scored"] - 1)
    assert bars["error_x"]["array"] == pytest.approx([reach * result["paired_se"] for result in ranked])
    held = [result["coverage"] for result in ranked if result["coverage"] is not None]
    assert figures["coverage"].data[0]["x"] == pytest.approx(held, abs=1e-5)
    dots, identity, shrunk, came = figures["galton"].data
    line = ranked[0]["shrinkage_line"]
    assert len(dots["x"]) == results[0]["scored"]
    assert list(identity["x"]) == list(identity["y"])
    assert shrunk["y"] == pytest.approx(line["intercept"] + line["slope"] * shrunk["x"], abs=1e-4)
    assert came["y"] == pytest.approx(np.polyval(np.polyfit(dots["x"], dots["y"], 1), came["x"]), abs=1e-4)


def test_a_backtest_too_small_for_ratios_and_without_intervals():
    players = [{"hits": 10, "at_bats": 40 + n, "later_hits": 10, "later_at_bats": 40} for n in range(6)]
    models = [{"method": "lse", "covariates": terms} for terms in ([], ["at_bats"])]
    figures, labels, results = backtested(players, models)
    assert labels == ["lse (covariates=none)", "lse (covariates=at_bats)"]
    assert list(figures) == ["ranking", "galton"]
    assert figures["ranking"].data[0]["x"] == sorted(result["loss"] for result in results)


def test_plotly_itself_accepts_every_figure():
    figures = plotted(league_columns(80))[0] | backtested(league(300, later=True), None)[0]
    assert len(figures) == 7
    for figure in figures.values():
        checked = figure.to_plotly()
        assert (checked.layout.title.text, len(checked.data)) == (figure.title, len(figure.data))


def test_a_backtests_sentence_agrees_with_its_plot():
    scores = truetalent.backtest(data_file("mlb_monthly.csv"), season=2005, through_month=4)
    best, second, *_ = sorted(scores.results, key=lambda result: result.rank)
    (bars,) = scores.plots()["ranking"].data
    whisker_reaches = bars.x[1] - bars.error_x.array[1] <= bars.x[0]
    assert scores.summary.startswith(f"{best.label} won")
    assert f"{second.label}, {'may be' if whisker_reaches else 'is unlikely to be'} chance" in scores.summary
    assert "TSE" not in scores.summary


@pytest.mark.parametrize(("stat", "scale"), [("woba", 1000), ("k_rate", 100)])
def test_a_backtests_plots_are_in_its_tables_units(stat, scale):
    scores = truetalent.backtest(whole_lines(100, later=300), stat=stat)
    figures = scores.plots()
    assert figures["ranking"].data[0].x == pytest.approx(
        sorted(scale * each.talent_error for each in scores.results)
    )
    assert (figures["galton"].layout.xaxis.tickformat == ".0%") == (stat == "k_rate")
