"""Ĝ over the observed spread, in batting averages.

Covariates and history move each player's prior, so the curve is the mean of the players' priors. Without
them it is Ĝ itself.
"""

import math

import numpy as np

from truetalent.batting.transform import sampling_variance, to_average, to_theta
from truetalent.models.method import Group, Model
from truetalent.output.tables import average_text
from truetalent.plots import figure
from truetalent.plots.figure import BLUE, PALE, Figure
from truetalent.plots.roster import Roster
from truetalent.stats.arrays import Floats, Ints

# The curve's points to a bar.
_FINER = 4


def talent(roster: Roster, model: Model, groups: list[Group]) -> Figure:
    observed = roster.observed[roster.batted]
    has_prior = groups[0]["prior"]["kind"] != "flat"
    low, high = figure.padded_range(observed, _reach(roster, model, groups) if has_prior else observed)
    width = figure.round_step(max(high - low, 0.15) / min(10 + len(observed) // 10, 40))
    first, last = max(math.floor(low / width) - 1, 0), min(math.ceil(high / width) + 1, round(1 / width))
    # An average that stands on an edge, as .250 does, belongs to the bar above it.
    bars = np.minimum(np.floor(observed / width + 1e-9).astype(np.int64), last - 1) - first
    counts = np.bincount(bars, minlength=last - first)
    edges = width * np.arange(first, last + 1)
    data = [
        {
            "type": "bar",
            "name": "Averages so far",
            "x": edges[:-1] + width / 2,
            "y": counts / len(observed),
            "width": 0.92 * width,
            "marker": {"color": PALE},
            "hoverinfo": "text",
            "hovertext": [
                f"{count:,} from {average_text(edge)} to {average_text(edge + width)}"
                for count, edge in zip(counts.tolist(), edges.tolist(), strict=False)
            ],
        }
    ]
    caption = f"Bars: the averages of players with {roster.min_at_bats:,} or more at-bats. "
    if not has_prior:
        caption += "This method takes them at face value, so it has no spread of talent to draw."
    else:
        cuts = width * np.arange(first * _FINER, last * _FINER + 1) / _FINER
        below = _share_below(cuts, roster, model, groups)
        # The share within a bar's width of each point, so that curve and bars are read on one axis.
        curve = figure.line("True talent", cuts[:-_FINER] + width / 2, below[_FINER:] - below[:-_FINER], BLUE)
        data.append(curve | {"fill": "tozeroy", "fillcolor": "rgba(0,114,178,0.13)"})
        caption += (
            "Curve: their true averages as the fit sees them (its prior, Ĝ). Luck makes the bars wider."
        )
    layout = figure.layout(
        340,
        xaxis=figure.average_axis("Batting average", edges[0], edges[-1], showgrid=False, tickangle=0),
        yaxis=figure.axis("Share of players", tickformat=".0%", rangemode="tozero"),
    )
    return Figure("talent", "Talent against results", caption, data, layout)


def _reach(roster: Roster, model: Model, groups: list[Group]) -> Floats:
    """Two averages that hold 98% of the prior between them."""
    cuts = np.linspace(0, 1, 51)
    low, high = np.searchsorted(_share_below(cuts, roster, model, groups), [0.01, 0.99])
    return cuts[[low - 1, high]]


def _share_below(cuts: Floats, roster: Roster, model: Model, groups: list[Group]) -> Floats:
    """The prior chance that the true average of a player taken at random is below each cut."""
    rows = figure.evenly(roster.batted, roster.prior)
    if groups[0]["prior"]["kind"] != "discrete":
        total = _normal_below(cuts, roster, rows)
    else:
        apart = roster.marked_pitcher[rows] & (len(groups) == 2)
        parts = zip(groups, (rows[~apart], rows[apart]), strict=False)
        total = np.sum([_atoms_below(cuts, roster, part, group, model["scale"]) for group, part in parts], 0)
    # What lies past an end of the scale is predicted at that end.
    return np.where(cuts <= 0, 0, np.where(cuts >= 1, 1, total / len(rows)))


def _normal_below(cuts: Floats, roster: Roster, rows: Ints) -> Floats:
    """Every method's weight is v/(v + his prior variance), which gives that variance back."""
    from scipy.special import ndtr

    weight = np.maximum(roster.weight[rows], 1e-12)
    variance = np.maximum(sampling_variance(roster.at_bats[rows]) * (1 / weight - 1), 1e-18)
    total: Floats = ndtr((to_theta(cuts)[:, None] - to_theta(roster.prior[rows])) / np.sqrt(variance)).sum(1)
    return total


def _atoms_below(cuts: Floats, roster: Roster, rows: Ints, group: Group, scale: str) -> Floats:
    prior = group["prior"]
    atoms, masses = np.array(prior["atoms"]), np.array(prior["weights"])
    unit = np.ones(len(rows))
    if prior["unit"] == "sigma":
        unit = np.sqrt(group["constants"]["variance_per_at_bat"] / roster.at_bats[rows])
    offsets, centres = np.outer(unit, atoms - masses @ atoms), roster.prior[rows, None]
    averages = to_average(to_theta(centres) + offsets) if scale == "arcsine" else centres + offsets
    places = np.searchsorted(cuts, averages.ravel(), side="right")
    return np.cumsum(np.bincount(places, np.tile(masses, len(rows)), len(cuts) + 1), dtype=np.float64)[:-1]
