"""The plots of a fit. They rest on its predictions, so a new method needs nothing here."""

from collections.abc import Callable

from truetalent.analysis.columns import PredictionColumns
from truetalent.plots.figure import Json
from truetalent.plots.groups import groups
from truetalent.plots.regression import has_band, regression
from truetalent.plots.roster import Roster
from truetalent.plots.shrinkage import shrinkage, weights
from truetalent.plots.sides import side_of
from truetalent.plots.talent import talent
from truetalent.sides.options import PredictOptions

USUAL = PredictOptions()

Predict = Callable[[PredictOptions], PredictionColumns]


def explained(job: Json, options: PredictOptions) -> PredictOptions:
    """`options`, widened to every rate that the fit gives, with its steps, and without totals."""
    thresholds = {name: value for name, value in options.thresholds.items() if name in job["stats"]}
    return options.model_copy(update={"explain": True, "stats": list(job["stats"]), "thresholds": thresholds})


def fit_plots(job: Json, predict: Predict, options: PredictOptions = USUAL) -> Json:
    """`stat`, `figures`, `movers` and `groups`. `job` is the fit's reply, and `predict` gives its players."""
    return plots_of(job, predict(explained(job, options)), options.level)


def plots_of(job: Json, predictions: PredictionColumns, level: float) -> Json:
    """Where nobody has a line to plot there is nothing to draw."""
    roster = Roster(predictions, side_of(job), job["model"])
    plots = {"stat": roster.stat.name, "groups": groups(predictions)}
    if not len(roster.played):
        return plots | {"figures": [], "movers": None}
    figures = [
        shrinkage(roster),
        talent(roster, job["model"], job["groups"], level),
        *([regression(roster)] if has_band(roster.stat) else []),
        weights(roster),
    ]
    return plots | {"figures": figures, "movers": roster.movers()}
