"""The plots of a backtest: the ranking, the intervals' coverage, and Galton's picture."""

import math
import textwrap

import numpy as np

from truetalent.analysis.backtest_plan import is_scored
from truetalent.output.backtests import points_scale, points_unit
from truetalent.output.written import stat_text
from truetalent.plots import figure
from truetalent.plots.figure import BLUE, GREY, INK, PALE, VERMILION, Figure, Json, plain
from truetalent.sides.options import BacktestOptions
from truetalent.sides.players import Players
from truetalent.sides.scores import reach_of_chance
from truetalent.sides.stat_table import Askable, askable_of
from truetalent.stats.trend import trend


def backtest_plots(results: list[Json], players: Players, options: BacktestOptions) -> Json:
    """`figures`, and `labels`: a short name for each of `results`."""
    ranked = sorted(results, key=lambda result: result["rank"])
    options = options.with_stat_of(players.side)
    figures = [ranking(ranked, askable_of(players.side)[options.stat])]
    if ranked[0]["shrinkage_line"]:
        figures.append(galton(ranked[0], players, options))
    if with_intervals := [result for result in ranked if result["coverage"] is not None]:
        figures.append(coverage(with_intervals, options.level))
    return {"figures": figures, "labels": [result["label"] for result in results]}


def ranking(ranked: list[Json], stat: Askable) -> Figure:
    """By the measure that the ranks follow."""
    caption = (
        "Squared error on the later at-bats, less what luck would give (so chance can take it below 0). "
    )
    scale = 1
    if stat.name != "avg":
        measure, title, scale = "talent_error", f"Typical miss, in {points_unit(stat)}", points_scale(stat)
        caption = (
            f"How far each prediction of {stat.label} typically was from the player's talent, luck aside. "
        )
    elif ranked[0]["tse"] is None:
        measure, title = "loss", "Total squared error"
    else:
        measure, title = "tse", "Error ratio, where naive is 1"
    values = [scale * result[measure] for result in ranked]
    bars: Json = {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": list(range(len(ranked))),
        "width": 0.6,
        "marker": {"color": [BLUE] + [PALE] * (len(ranked) - 1)},
        "hovertext": [f"{plain(each['label'])}: {x:.3g}" for each, x in zip(ranked, values, strict=True)],
        "hoverinfo": "text",
    }
    if any(errors := [result["paired_se"] or 0 for result in ranked]):
        reach = [reach_of_chance(ranked[0]["scored"]) * scale * error for error in errors]
        bars["error_x"] = {"type": "data", "array": reach, "color": INK, "thickness": 1.3, "width": 4}
        caption += "One whose whisker (the reach of chance) reaches the dotted line can't be told "
        caption += "from the best."
    elif len(ranked) > 1:
        caption += "There are no error bars for these scores, so trust this order little."
    layout = _by_method(ranked, figure.axis(title, zeroline=True, zerolinecolor=PALE), [_upright(values[0])])
    return Figure("ranking", "Which method predicted best", caption, [bars], layout)


def coverage(ranked: list[Json], level: float) -> Figure:
    shares = np.array([result["coverage"] for result in ranked])
    hovers = [f"{plain(result['label'])}: {result['coverage']:.1%}" for result in ranked]
    reach = 1.96 * math.sqrt(level * (1 - level) / ranked[0]["scored"])
    ends = np.array([max(level - reach, 0), min(level + reach, 1)])
    band = _upright(level) | {"type": "rect", "x0": ends[0], "x1": ends[1], "line": {"width": 0}}
    low, high = figure.padded_range(shares, ends, np.array([level - 0.05, min(level + 0.05, 1)]))
    layout = _by_method(
        ranked,
        figure.axis("Results inside the interval", range=[low, high], tickformat=".0%", nticks=6),
        [band | {"fillcolor": PALE, "opacity": 0.3, "layer": "below"}, _upright(level)],
    )
    caption = (
        f"How often the later result fell inside the {level * 100:g}% outcome interval, for the methods "
        "that give one. Left of the shaded band the intervals are too narrow; right of it, too wide."
    )
    data = [figure.dots("Coverage", shares, np.arange(len(ranked)), hovers, BLUE)]
    return Figure("coverage", "Whether the intervals held", caption, data, layout)


def _by_method(ranked: list[Json], xaxis: Json, shapes: list[Json]) -> Json:
    labels = [textwrap.wrap(result["label"], 26, max_lines=3, placeholder="…") for result in ranked]
    yaxis = figure.axis(
        "",
        range=[len(ranked) - 0.5, -0.5],
        tickvals=list(range(len(ranked))),
        ticktext=["<br>".join(map(plain, lines)) for lines in labels],
        tickfont={"color": INK},
        showgrid=False,
    )
    height = 90 + len(ranked) * (24 + 16 * max(map(len, labels)))
    margin = {"l": 8, "r": 12, "t": 8, "b": 8}
    return figure.layout(height, showlegend=False, margin=margin, xaxis=xaxis, yaxis=yaxis, shapes=shapes)


def _upright(x: float) -> Json:
    line = {"color": GREY, "width": 1.3, "dash": "dot"}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def galton(best: Json, players: Players, options: BacktestOptions) -> Figure:
    years = [-1 if season["season"] is None else season["season"] for season in best["seasons"]]
    stat = players.side.stats[options.stat]
    before, after = stat.of(players), stat.of(players.later_counts())
    in_seasons = np.isin(np.nan_to_num(players["season"], nan=-1), years)
    rows = np.flatnonzero(is_scored(players, options) & in_seasons & ~np.isnan(before + after))
    earlier, later = before[rows], after[rows]
    shown = figure.evenly(np.arange(len(rows)), earlier)
    hovers = [
        f"{_who(players, rows[at])}<br>{stat_text(earlier[at], stat)}, then {stat_text(later[at], stat)}"
        for at in shown.tolist()
    ]
    low, high = figure.padded_range(earlier, later[shown])
    across = np.array([earlier.min(), earlier.max()])
    shrunk, came = best["shrinkage_line"], trend(earlier, later, np.ones(len(rows)))
    data = [
        figure.dots("Players", earlier[shown], later[shown], hovers, "#8794a6") | {"showlegend": False},
        figure.line("No change", [low, high], [low, high], INK, 1.5, "dash"),
        figure.line("Predicted", across, shrunk["intercept"] + shrunk["slope"] * across, BLUE, 3),
        figure.line("What happened", across, came.intercept + came.slope * across, VERMILION, 2.5, "dot"),
    ]
    layout = figure.layout(
        380,
        xaxis=figure.stat_axis(f"Earlier {stat.label}", stat, low, high, tickangle=0),
        yaxis=figure.stat_axis(f"Later {stat.label}", stat, low, high),
    )
    caption = (
        f"Each dot is a player's season. Had results held, the dots would follow the diagonal, of slope 1. "
        f"The best, {best['label']}, predicted a slope of {shrunk['slope']:.2f}; the later results "
        f"had {came.slope:.2f}.{figure.sample_note(len(shown), len(rows))}"
    )
    return Figure("galton", "Regression to the mean", caption, data, layout)


def _who(players: Players, row: int) -> str:
    name = plain(figure.shortened(players.names[row] or players.ids[row], 60))
    return name if np.isnan(players["season"][row]) else f"{name}, {players['season'][row]:.0f}"
