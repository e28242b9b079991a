"""The plots of a fit. They rest on its predictions, so a new method needs nothing here."""

from collections.abc import Callable

from truetalent.analysis.columns import PredictionColumns
from truetalent.plots.figure import Json
from truetalent.plots.groups import groups
from truetalent.plots.regression import regression
from truetalent.plots.roster import Roster
from truetalent.plots.shrinkage import shrinkage, weights
from truetalent.plots.talent import talent
from truetalent.sides.options import PredictOptions

USUAL = PredictOptions()

Predict = Callable[[PredictOptions], PredictionColumns]


def explained(job: Json, options: PredictOptions) -> PredictOptions:
    """`options`, widened to every rate that the fit gives, with its steps, and without totals."""
    thresholds = {name: value for name, value in options.thresholds.items() if name in job["stats"]}
    return options.model_copy(update={"explain": True, "stats": list(job["stats"]), "thresholds": thresholds})


def fit_plots(job: Json, predict: Predict, options: PredictOptions = USUAL) -> Json:
    """`figures`, `movers` and `groups`. `job` is the fit's reply, and `predict` predicts those to show."""
    return plots_of(job, predict(explained(job, options)))


def plots_of(job: Json, predictions: PredictionColumns) -> Json:
    """Where nobody has batted there is nothing to draw."""
    roster = Roster(predictions, job["model"])
    if not len(roster.batted):
        return {"figures": [], "movers": None, "groups": groups(predictions)}
    figures = [
        shrinkage(roster),
        talent(roster, job["model"], job["groups"]),
        regression(roster),
        weights(roster),
    ]
    return {"figures": figures, "movers": roster.movers(), "groups": groups(predictions)}
