"""The spread of talent, over that of the results so far.

Ĝ stands about a line of covariates, so the curve is the mean of a copy of it at each player's place on that
line. Without covariates it is Ĝ itself. A stat that has no Ĝ of its own, as ERA has not, is drawn as
the mean of the players' posteriors.
"""

import math
from statistics import NormalDist

import numpy as np

from truetalent.models.method import Group, Model
from truetalent.plots import figure
from truetalent.plots.figure import BLUE, PALE, Figure
from truetalent.plots.roster import Roster
from truetalent.sides.transform import to_theta
from truetalent.stats.arrays import Floats, Ints

# The curve's points to a bar.
_FINER = 4
# The steps that Ĝ stands about. The others, a projection too, tell where in Ĝ a player is.
_LINE_STEPS = ("league", "covariates", "role", "pitcher", "age")


def talent(roster: Roster, model: Model, groups: list[Group], level: float) -> Figure:
    observed, stat, measure = roster.observed[roster.played], roster.stat, roster.measure
    prior = _spread_of_talent(roster, model, groups, level)
    low, high = figure.padded_range(observed, _reach(prior, stat.ceiling) if prior else observed)
    width = figure.round_step(max(high - low, stat.mark / 2) / min(10 + len(observed) // 10, 40))
    # A FIP may be below nothing.
    lowest = min(math.floor(observed.min() / width), 0)
    first, last = max(math.floor(low / width) - 1, lowest), math.ceil(high / width) + 1
    if stat.is_binomial:
        last = min(last, round(1 / width))
    # An average that stands on an edge, as .250 does, belongs to the bar above it.
    bars = np.minimum(np.floor(observed / width + 1e-9).astype(np.int64), last - 1) - first
    counts = np.bincount(bars, minlength=last - first)
    edges = width * np.arange(first, last + 1)
    data = [
        {
            "type": "bar",
            "name": "So far",
            "x": edges[:-1] + width / 2,
            "y": counts / len(observed),
            "width": 0.92 * width,
            "marker": {"color": PALE},
            "hoverinfo": "text",
            "hovertext": [
                f"{count:,} from {roster.text(edge)} to {roster.text(edge + width)}"
                for count, edge in zip(counts.tolist(), edges.tolist(), strict=False)
            ],
        }
    ]
    caption = f"Bars: the {measure}s of {roster.played_text()}. "
    if not prior:
        caption += "This method has no spread of talent to draw."
    else:
        cuts = width * np.arange(first * _FINER, last * _FINER + 1) / _FINER
        below = prior.share_below(cuts)
        # The share within a bar's width of each point, so that curve and bars are read on one axis.
        curve = figure.line("True talent", cuts[:-_FINER] + width / 2, below[_FINER:] - below[:-_FINER], BLUE)
        data.append(curve | {"fill": "tozeroy", "fillcolor": "rgba(0,114,178,0.13)"})
        caption += f"Curve: their true {measure}s as the fit sees them. Luck makes the bars wider."
    layout = figure.layout(
        440,
        xaxis=figure.stat_axis(stat.label, stat, edges[0], edges[-1], showgrid=False, tickangle=0),
        yaxis=figure.axis(f"Share of {roster.look.player}s", tickformat=".0%", rangemode="tozero"),
    )
    return Figure("talent", "Talent against results", caption, data, layout)


def _spread_of_talent(roster: Roster, model: Model, groups: list[Group], level: float) -> "_Spread | None":
    if roster.stat.is_binomial:
        return None if groups[0]["prior"]["kind"] == "flat" else _Prior(roster, model, groups)
    return None if np.isnan(roster.columns["talent_low"]).any() else _Posteriors(roster, level)


def _reach(spread: "_Spread", ceiling: float) -> Floats:
    """Two values that hold 98% of it between them."""
    cuts = ceiling * np.linspace(0, 1, 51 if ceiling == 1 else 201)
    low, high = np.searchsorted(spread.share_below(cuts), [0.01, 0.99])
    ends: Floats = cuts.take([low - 1, high], mode="clip")
    return ends


class _Posteriors:
    """Those of an even sample of the players, each normal in θ, as his interval tells it."""

    def __init__(self, roster: Roster, level: float) -> None:
        rows, self._ceiling = figure.evenly(roster.played, roster.predicted), roster.stat.ceiling
        low, high = (
            to_theta(roster.columns[end][rows] / self._ceiling) for end in ("talent_low", "talent_high")
        )
        self._centres, self._sds = (low + high) / 2, (high - low) / 2 / NormalDist().inv_cdf((1 + level) / 2)

    def share_below(self, cuts: Floats) -> Floats:
        scaled = to_theta(np.clip(cuts / self._ceiling, 0, 1))
        return _normals_below(scaled, self._centres, self._sds[None], np.ones(1)) / len(self._centres)


class _Prior:
    """The fit's Ĝ about the line of covariates, for an even sample of those who have batted."""

    def __init__(self, roster: Roster, model: Model, groups: list[Group]) -> None:
        self._roster, self._groups = roster, groups
        steps = [each["change"] for each in roster.columns["steps"] if each["step"] in _LINE_STEPS]
        # His place on the line of covariates.
        self._line: Floats = np.sum(steps, axis=0)
        self._rows = figure.evenly(roster.played, self._line)
        self._scaled = to_theta if model.get("scale", "arcsine") == "arcsine" else np.asarray

    def share_below(self, cuts: Floats) -> Floats:
        """The chance that the true average of a player taken at random is below each cut."""
        apart = self._roster.marked_outsider[self._rows] & (len(self._groups) == 2)
        parts = zip(self._groups, (self._rows[~apart], self._rows[apart]), strict=False)
        total = np.sum([self._count_below(self._scaled(cuts), group, rows) for group, rows in parts], 0)
        # What lies past an end of the scale is predicted at that end.
        return np.where(cuts <= 0, 0, np.where(cuts >= 1, 1, total / len(self._rows)))

    def _count_below(self, cuts: Floats, group: Group, rows: Ints) -> Floats:
        prior, centres, unit = group["prior"], self._scaled(self._line[rows]), np.ones(len(rows))
        if prior.get("unit") == "sigma":
            unit = np.sqrt(group["constants"]["variance_per_at_bat"] / self._roster.trials[rows])
        if prior["kind"] == "discrete":
            return _atoms_below(cuts, centres, unit, np.array(prior["atoms"]), np.array(prior["weights"]))
        sds, weights = (prior["sds"], prior["weights"]) if "sds" in prior else ([prior["sd"]], [1.0])
        spreads = np.outer(sds, unit)
        if "pitcher_sd" in prior:
            spreads[:, self._roster.outsider[rows]] = prior["pitcher_sd"]
        return _normals_below(cuts, centres, spreads, np.array(weights))


_Spread = _Prior | _Posteriors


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
