"""The plots of a fit. They rest on its predictions, so a new method needs nothing here."""

from truetalent.analysis.predicting import PredictionColumns
from truetalent.batting.options import PredictOptions
from truetalent.plots.figure import Json
from truetalent.plots.regression import regression
from truetalent.plots.roster import Roster
from truetalent.plots.shrinkage import shrinkage, weights
from truetalent.plots.talent import talent

# What the page and the report ask of each player.
SHOWN = PredictOptions(threshold=0.3, explain=True)


def fit_plots(job: Json, predictions: PredictionColumns) -> Json:
    """`figures` and `movers`, for the fit whose reply is `job`. There are none where nobody has batted."""
    roster = Roster(predictions, job["model"])
    if not len(roster.batted):
        return {"figures": [], "movers": None}
    figures = [
        shrinkage(roster),
        talent(roster, job["model"], job["groups"]),
        regression(roster),
        weights(roster),
    ]
    return {"figures": figures, "movers": roster.movers()}
