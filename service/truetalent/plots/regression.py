"""Figure 1 of Jiang and Zhang (2010): the transformed average against at-bats, with its line and band."""

import numpy as np

from truetalent.output.written import average_text
from truetalent.plots import figure
from truetalent.plots.figure import INK, PALE, Figure, Json
from truetalent.plots.roster import Roster
from truetalent.sides.transform import observed_theta, sampling_variance, to_theta
from truetalent.stats.arrays import Floats
from truetalent.stats.trend import Trend, trend


def regression(roster: Roster) -> Figure:
    theta = observed_theta(roster.hits, roster.at_bats)
    classes = roster.classes(roster.batted)
    domains = [[0.0, 1.0]] if len(classes) == 1 else [[0, 0.66], [0.71, 1]]
    data: list[Json] = []
    axes, headings, fits, drawn = {}, [], [], 0
    for suffix, domain, (name, rows, colour, symbol) in zip(("", "2"), domains, classes, strict=False):
        at_bats = roster.at_bats[rows]
        fitted = trend(at_bats, theta[rows], at_bats)
        shown = figure.evenly(
            rows, roster.at_bats, max(figure.MOST_DOTS * len(rows) // len(roster.batted), 100)
        )
        least, most = at_bats.min(), at_bats.max()
        across = np.geomspace(*((least, most) if least < most else (0.6 * least, 1.4 * most)), 60)
        dots = roster.dots(name, shown, roster.at_bats[shown], theta[shown], colour, symbol)
        band, centre = _band_and_line(fitted, across)
        data += [trace | {"xaxis": f"x{suffix}"} for trace in (band, dots, centre)]
        axes[f"xaxis{suffix}"] = figure.axis("At-bats", domain=domain, anchor="y", tickangle=0, nticks=5)
        headings.append(_heading(name, domain[0]))
        fits += [] if fitted.r_squared is None else [f"{fitted.r_squared:.3f} for {name.lower()}"]
        drawn += len(shown)

    low, high = figure.padded_range(*(trace["y"] for trace in data))
    ticks = np.array([0, 0.05, *np.arange(1, 11) / 10])
    yaxis = figure.axis(
        "Average so far (arcsine-root scale)",
        range=[max(low, -0.02), high],
        tickvals=to_theta(ticks),
        ticktext=list(map(average_text, ticks.tolist())),
    )
    r_squared = f" R² is {' and '.join(fits)}." if fits else ""
    caption = (
        f"Players with {roster.min_at_bats:,} or more at-bats, and their weighted least-squares line. Luck "
        "alone would leave 95% of them inside the band."
        f"{r_squared}{figure.sample_note(drawn, len(roster.batted))}"
    )
    layout = figure.layout(340, showlegend=False, yaxis=yaxis, annotations=headings, **axes)
    return Figure("regression", "How much of the scatter is luck", caption, data, layout)


def _band_and_line(fitted: Trend, at_bats: Floats) -> tuple[Json, Json]:
    centre = fitted.intercept + fitted.slope * at_bats
    reach = 1.96 * np.sqrt(sampling_variance(at_bats))
    outline = (
        np.concatenate([at_bats, at_bats[::-1]]),
        np.concatenate([centre + reach, (centre - reach)[::-1]]),
    )
    band = figure.line("Luck's band", *outline, PALE, 1) | {
        "fill": "toself",
        "fillcolor": "rgba(185,194,206,0.22)",
    }
    return band, figure.line("Fitted line", at_bats, centre, INK)


def _heading(text: str, left: float) -> Json:
    place = {"xref": "paper", "x": left, "xanchor": "left", "yref": "paper", "y": 1, "yanchor": "bottom"}
    return place | {"text": text, "showarrow": False, "font": {"color": INK, "size": 13}}
