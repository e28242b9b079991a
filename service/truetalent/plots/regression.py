"""Figure 1 of Jiang and Zhang (2010): the transformed stat against playing time, with its line and band."""

import numpy as np

from truetalent.plots import figure
from truetalent.plots.figure import INK, PALE, Figure, Json
from truetalent.plots.roster import Roster
from truetalent.sides.stats import Stat
from truetalent.sides.transform import observed_theta, sampling_variance, to_theta
from truetalent.stats.arrays import Floats
from truetalent.stats.trend import Trend, trend


def has_band(stat: Stat) -> bool:
    """Whether its luck follows from its own value, as FIP's does not."""
    return stat.is_binomial or stat.clumping is not None


def regression(roster: Roster) -> Figure:
    stat, worth = roster.stat, _trials_in_a_unit(roster)
    trials = worth * roster.time
    theta = observed_theta(np.minimum(roster.observed / stat.ceiling, 1) * trials, trials)
    classes = roster.classes(roster.played)
    domains = [[0.0, 1.0]] if len(classes) == 1 else [[0, 0.66], [0.71, 1]]
    data: list[Json] = []
    axes, headings, fits, drawn = {}, [], [], 0
    for suffix, domain, (name, rows, colour, symbol) in zip(("", "2"), domains, classes, strict=False):
        time = roster.time[rows]
        fitted = trend(time, theta[rows], time)
        shown = figure.evenly(rows, roster.time, max(figure.MOST_DOTS * len(rows) // len(roster.played), 100))
        least, most = time.min(), time.max()
        across = np.geomspace(*((least, most) if least < most else (0.6 * least, 1.4 * most)), 60)
        dots = roster.dots(name, shown, roster.time[shown], theta[shown], colour, symbol)
        band, centre = _band_and_line(fitted, across, worth)
        data += [trace | {"xaxis": f"x{suffix}"} for trace in (band, dots, centre)]
        axes[f"xaxis{suffix}"] = figure.axis(
            roster.time_title, domain=domain, anchor="y", tickangle=0, nticks=5
        )
        headings.append(_heading(name, domain[0]))
        fits += [] if fitted.r_squared is None else [f"{fitted.r_squared:.3f} for {name.lower()}"]
        drawn += len(shown)

    low, high = figure.padded_range(*(trace["y"] for trace in data))
    ticks = _ticks(stat.ceiling * np.sin(min(high, np.pi / 2)) ** 2)
    yaxis = figure.axis(
        f"{stat.label} so far (arcsine-root scale)",
        range=[max(low, -0.02), high],
        tickvals=to_theta(ticks / stat.ceiling),
        ticktext=list(map(roster.text, ticks.tolist())),
    )
    r_squared = f" R² is {' and '.join(fits)}." if fits else ""
    caption = (
        f"{roster.played_text().capitalize()}, and their weighted least-squares line. Luck "
        "alone would leave 95% of them inside the band."
        f"{r_squared}{figure.sample_note(drawn, len(roster.played))}"
    )
    layout = figure.layout(340, showlegend=False, yaxis=yaxis, annotations=headings, **axes)
    return Figure("regression", "How much of the scatter is luck", caption, data, layout)


def _trials_in_a_unit(roster: Roster) -> float:
    """The binomial trials that have as much luck in them as one at-bat, or inning."""
    stat = roster.stat
    spread = stat.clumping * sum(stat.ratios[0].numerator.values()) / stat.ceiling if stat.clumping else 1
    return roster.look.time.per / spread


def _ticks(highest: float) -> Floats:
    """With one more near 0, where the scale is stretched."""
    step = figure.round_step(highest / 8)
    ticks: Floats = step * np.array([0, 0.5, *range(1, int(highest / step + 1e-9) + 1)])
    return ticks


def _band_and_line(fitted: Trend, time: Floats, worth: float) -> tuple[Json, Json]:
    centre = fitted.intercept + fitted.slope * time
    reach = 1.96 * np.sqrt(sampling_variance(worth * time))
    outline = (
        np.concatenate([time, time[::-1]]),
        np.concatenate([centre + reach, (centre - reach)[::-1]]),
    )
    band = figure.line("Luck's band", *outline, PALE, 1) | {
        "fill": "toself",
        "fillcolor": "rgba(185,194,206,0.22)",
    }
    return band, figure.line("Fitted line", time, centre, INK)


def _heading(text: str, left: float) -> Json:
    place = {"xref": "paper", "x": left, "xanchor": "left", "yref": "paper", "y": 1, "yanchor": "bottom"}
    return place | {"text": text, "showarrow": False, "font": {"color": INK, "size": 13}}
