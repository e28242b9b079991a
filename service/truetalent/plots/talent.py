"""Ĝ over the observed spread, in batting averages.

Ĝ stands about a line of covariates, so the curve is the mean of a copy of it at each player's place on that
line. Without covariates it is Ĝ itself.
"""

import math

import numpy as np

from truetalent.models.method import Group, Model
from truetalent.output.written import average_text
from truetalent.plots import figure
from truetalent.plots.figure import BLUE, PALE, Figure
from truetalent.plots.roster import Roster
from truetalent.sides.transform import to_theta
from truetalent.stats.arrays import Floats, Ints

# The curve's points to a bar.
_FINER = 4


def talent(roster: Roster, model: Model, groups: list[Group]) -> Figure:
    observed = roster.observed[roster.batted]
    prior = None if groups[0]["prior"]["kind"] == "flat" else _Prior(roster, model, groups)
    low, high = figure.padded_range(observed, _reach(prior) if prior else observed)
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
    if not prior:
        caption += "This method takes them at face value, so it has no spread of talent to draw."
    else:
        cuts = width * np.arange(first * _FINER, last * _FINER + 1) / _FINER
        below = prior.share_below(cuts)
        # The share within a bar's width of each point, so that curve and bars are read on one axis.
        curve = figure.line("True talent", cuts[:-_FINER] + width / 2, below[_FINER:] - below[:-_FINER], BLUE)
        data.append(curve | {"fill": "tozeroy", "fillcolor": "rgba(0,114,178,0.13)"})
        caption += "Curve: their true averages as the fit sees them. Luck makes the bars wider."
    layout = figure.layout(
        440,
        xaxis=figure.average_axis("Batting average", edges[0], edges[-1], showgrid=False, tickangle=0),
        yaxis=figure.axis("Share of players", tickformat=".0%", rangemode="tozero"),
    )
    return Figure("talent", "Talent against results", caption, data, layout)


def _reach(prior: "_Prior") -> Floats:
    """Two averages that hold 98% of the prior between them."""
    cuts = np.linspace(0, 1, 51)
    low, high = np.searchsorted(prior.share_below(cuts), [0.01, 0.99])
    return cuts[[low - 1, high]]


class _Prior:
    """The fit's Ĝ about the line of covariates, for an even sample of those who have batted."""

    def __init__(self, roster: Roster, model: Model, groups: list[Group]) -> None:
        self._roster, self._groups = roster, groups
        self._rows = figure.evenly(roster.batted, roster.line)
        self._scaled = to_theta if model.get("scale", "arcsine") == "arcsine" else np.asarray

    def share_below(self, cuts: Floats) -> Floats:
        """The chance that the true average of a player taken at random is below each cut."""
        apart = self._roster.marked_pitcher[self._rows] & (len(self._groups) == 2)
        parts = zip(self._groups, (self._rows[~apart], self._rows[apart]), strict=False)
        total = np.sum([self._count_below(self._scaled(cuts), group, rows) for group, rows in parts], 0)
        # What lies past an end of the scale is predicted at that end.
        return np.where(cuts <= 0, 0, np.where(cuts >= 1, 1, total / len(self._rows)))

    def _count_below(self, cuts: Floats, group: Group, rows: Ints) -> Floats:
        prior, centres, unit = group["prior"], self._scaled(self._roster.line[rows]), np.ones(len(rows))
        if prior.get("unit") == "sigma":
            unit = np.sqrt(group["constants"]["variance_per_at_bat"] / self._roster.at_bats[rows])
        if prior["kind"] == "discrete":
            return _atoms_below(cuts, centres, unit, np.array(prior["atoms"]), np.array(prior["weights"]))
        sds, weights = (prior["sds"], prior["weights"]) if "sds" in prior else ([prior["sd"]], [1.0])
        spreads = np.outer(sds, unit)
        if "pitcher_sd" in prior:
            spreads[:, self._roster.pitcher[rows]] = prior["pitcher_sd"]
        return _normals_below(cuts, centres, spreads, np.array(weights))


def _normals_below(cuts: Floats, centres: Floats, sds: Floats, weights: Floats) -> Floats:
    """`sds` has a row for each of `weights`, and a column for each of `centres`."""
    from scipy.special import ndtr

    gaps = cuts[:, None] - centres
    total: Floats = weights @ np.array([ndtr(gaps / np.maximum(sd, 1e-9)).sum(1) for sd in sds])
    return total


def _atoms_below(cuts: Floats, centres: Floats, unit: Floats, atoms: Floats, masses: Floats) -> Floats:
    places = centres[:, None] + np.outer(unit, atoms - masses @ atoms)
    bins = np.searchsorted(cuts, places.ravel(), side="right")
    return np.cumsum(np.bincount(bins, np.tile(masses, len(centres)), len(cuts) + 1), dtype=np.float64)[:-1]
