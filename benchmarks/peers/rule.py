"""The fitted rule as both stock servers load it: the same numbers and the same code that we serve."""

import json
import os
from functools import cache
from pathlib import Path

from truetalent.analysis.predicting import predict
from truetalent.models.fitting import Fitted
from truetalent.sides.checks import checked_players
from truetalent.sides.options import PredictOptions

_stored = json.loads(Path(os.environ["BENCHMARK_FIT"]).read_text())
_fitted = Fitted(_stored["model"], _stored["groups"], [], checked_players(_stored["players"]))
HEAD = {"fit": _stored["id"], "method": _stored["model"]["method"], "fitted_at": _stored["finished_at"]}
_options = cache(lambda *stats: PredictOptions(stats=list(stats)))


def predictions(players, stats=()):
    return predict(_fitted, checked_players(players, bare_ids=True), _options(*stats))
