"""How far each player is moved: Efron and Morris's picture, and weight against at-bats."""

import numpy as np

from truetalent.output.written import average_text
from truetalent.plots import figure
from truetalent.plots.figure import BLUE, GREY, INK, PALE, VERMILION, Figure, Json
from truetalent.plots.roster import Roster
from truetalent.stats.arrays import Bools, Floats, Ints

MOST_LINES = 450
# With more players than this, only those at the two ends are named.
MOST_NAMES = 22
NAMES_AT_AN_END = 6
# Across the plot: where the names end, and where the observed and the predicted averages stand.
_NAMES, _OBSERVED, _PREDICTED = -0.12, 0.0, 1.0


def shrinkage(roster: Roster) -> Figure:
    everyone = len(roster.batted) <= MOST_NAMES
    among = roster.batted if everyone else roster.regulars
    named = among[np.argsort(roster.observed[among], kind="stable")]
    if len(named) > MOST_NAMES:
        named = np.concatenate([named[:NAMES_AT_AN_END], named[-NAMES_AT_AN_END:]])
    rows = np.union1d(named, figure.evenly(among, roster.observed, MOST_LINES))
    low, high = figure.padded_range(roster.observed[rows], roster.predicted[rows])
    heights = _kept_apart(roster.observed[named], low, high, (high - low) / (MOST_NAMES + 4))

    data = [_strokes("", _NAMES, heights, _OBSERVED, roster.observed[named], PALE, 1) | {"showlegend": False}]
    rises = roster.predicted[rows] >= roster.observed[rows]
    for name, side, colour in ("To rise", rows[rises], BLUE), ("To fall", rows[~rises], VERMILION):
        if len(side):
            data += _moves(roster, name, side, np.isin(side, named), colour)
    labels = [f"{roster.name(row, 28)}  {average_text(roster.observed[row])}" for row in named.tolist()]
    layout = figure.layout(
        440,
        showlegend=False,
        margin={"l": 8, "r": 8, "t": 8, "b": 8},
        xaxis=figure.axis(
            "",
            range=[_NAMES, _PREDICTED + 0.04],
            tickvals=[_OBSERVED, _PREDICTED],
            ticktext=["So far", "Predicted"],
            tickfont={"size": 13, "color": INK},
            gridcolor=PALE,
            side="top",
            tickangle=0,
        ),
        yaxis=figure.axis(
            "", range=[low, high], tickvals=heights, ticktext=labels, showgrid=False, tickfont={"color": INK}
        ),
        yaxis2=figure.average_axis(
            "Batting average", low, high, side="right", overlaying="y", showgrid=False
        ),
    )
    # Plotly draws an axis only if a trace stands on it.
    data.append(figure.line("", [], [], GREY) | {"yaxis": "y2", "showlegend": False})
    caption = "Each line joins a player's average so far to his prediction"
    if len(among) < len(roster.at_bats):
        who = f"those with {roster.min_at_bats:,} or more at-bats" if everyone else roster.regulars_text()
        caption += f", for {who}"
    caption += f".{figure.sample_note(len(rows), len(among))}"
    return Figure("shrinkage", "From so far to the prediction", caption, data, layout)


def _moves(roster: Roster, name: str, rows: Ints, named: Bools, colour: str) -> list[Json]:
    lines = [
        _strokes(name, _OBSERVED, roster.observed[part], _PREDICTED, roster.predicted[part], colour, width)
        | {"opacity": opacity}
        for part, width, opacity in ((rows[~named], 1, 0.16), (rows[named], 1.6, 0.9))
    ]
    ends = [
        roster.dots(name, rows, np.full(len(rows), across), averages[rows], colour)
        for across, averages in ((_OBSERVED, roster.observed), (_PREDICTED, roster.predicted))
    ]
    return lines + ends


def _strokes(name: str, x0: float, y0: Floats, x1: float, y1: Floats, colour: str, width: float) -> Json:
    x = np.tile([x0, x1, np.nan], len(y0))
    return figure.line(name, x, np.column_stack([y0, y1, y1]).ravel(), colour, width)


def _kept_apart(heights: Floats, low: float, high: float, gap: float) -> Floats:
    """Ascending `heights`, moved so that they are `gap` apart and inside the range."""
    steps = gap * np.arange(len(heights))
    slack = heights - steps
    slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    moved: Floats = np.clip(slack, low + gap / 2, high - gap / 2 - steps[-1]) + steps
    return moved


def weights(roster: Roster) -> Figure:
    everyone = np.arange(len(roster.at_bats))
    shown = figure.evenly(everyone, roster.at_bats)
    data = [
        roster.dots(name, rows, roster.at_bats[rows], roster.weight[rows], colour, symbol)
        for name, rows, colour, symbol in roster.classes(shown)
    ]
    layout = figure.layout(
        340,
        showlegend=len(data) > 1,
        xaxis=figure.axis("At-bats", range=[0, 1.06 * max(roster.at_bats.max(), 5)]),
        yaxis=figure.axis("Share not from this season", range=[0, 1.03], tickformat=".0%"),
    )
    caption = (
        "The share of each prediction that comes from what was expected of the player, and not from this "
        f"season's line.{figure.sample_note(len(shown), len(everyone))}"
    )
    if not np.ptp(roster.at_bats) and len(everyone) > 1:
        caption += " Everyone here has the same at-bats, so the dots overlap."
    return Figure("weights", "How far each line is discounted", caption, data, layout)
