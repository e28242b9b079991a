"""How far each player is moved: Efron and Morris's picture, and weight against playing time."""

import numpy as np

from truetalent.plots import figure
from truetalent.plots.figure import BLUE, GREY, INK, PALE, VERMILION, Figure, Json
from truetalent.plots.roster import Roster
from truetalent.stats.arrays import Bools, Floats, Ints

MOST_LINES = 450
# With more players than this, only those at the two ends are named.
MOST_NAMES = 22
NAMES_AT_AN_END = 6
# Across the plot: where the names end, and where the observed and the predicted values stand.
_NAMES, _OBSERVED, _PREDICTED = -0.12, 0.0, 1.0


def shrinkage(roster: Roster) -> Figure:
    everyone = len(roster.played) <= MOST_NAMES
    among = roster.played if everyone else roster.regulars
    named = among[np.argsort(roster.observed[among], kind="stable")]
    if len(named) > MOST_NAMES:
        named = np.concatenate([named[:NAMES_AT_AN_END], named[-NAMES_AT_AN_END:]])
    rows = np.union1d(named, figure.evenly(among, roster.observed, MOST_LINES))
    low, high = figure.padded_range(roster.observed[rows], roster.predicted[rows])
    heights = _kept_apart(roster.observed[named], low, high, (high - low) / (MOST_NAMES + 4))

    data = [_strokes("", _NAMES, heights, _OBSERVED, roster.observed[named], PALE, 1) | {"showlegend": False}]
    rises = roster.predicted[rows] >= roster.observed[rows]
    up, down = (BLUE, VERMILION) if roster.stat.higher_is_better else (VERMILION, BLUE)
    for name, part, colour in ("To rise", rows[rises], up), ("To fall", rows[~rises], down):
        if len(part):
            data += _moves(roster, name, part, np.isin(part, named), colour)
    labels = [f"{roster.name(row, 28)}  {roster.text(roster.observed[row])}" for row in named.tolist()]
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
        yaxis2=figure.stat_axis(
            roster.stat.label, roster.stat, low, high, side="right", overlaying="y", showgrid=False
        ),
    )
    # Plotly draws an axis only if a trace stands on it.
    data.append(figure.line("", [], [], GREY) | {"yaxis": "y2", "showlegend": False})
    caption = f"Each line joins a {roster.look.player}'s {roster.measure} so far to his prediction"
    if len(among) < len(roster.time):
        who = roster.played_text() if everyone else roster.regulars_text()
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
        roster.dots(name, rows, np.full(len(rows), across), values[rows], colour)
        for across, values in ((_OBSERVED, roster.observed), (_PREDICTED, roster.predicted))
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
    everyone = np.arange(len(roster.time))
    shown = figure.evenly(everyone, roster.time)
    data = [
        roster.dots(name, rows, roster.time[rows], roster.weight[rows], colour, symbol)
        for name, rows, colour, symbol in roster.classes(shown)
    ]
    layout = figure.layout(
        340,
        showlegend=len(data) > 1,
        xaxis=figure.axis(roster.time_title, range=[0, 1.06 * max(roster.time.max(), 5)]),
        yaxis=figure.axis("Share not from this season", range=[0, 1.03], tickformat=".0%"),
    )
    caption = (
        f"The share of his predicted {roster.weighed.label} that comes from what was expected of a player, "
        f"and not from this season's line.{figure.sample_note(len(shown), len(everyone))}"
    )
    if not np.ptp(roster.time) and len(everyone) > 1:
        caption += f" Everyone here has the same {roster.side.asking.span_words}, so the dots overlap."
    return Figure("weights", "How far each line is discounted", caption, data, layout)
