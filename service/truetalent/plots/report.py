"""The page's view of a fit or a backtest as one HTML file, which needs no server and loads nothing."""

import re
from collections.abc import Callable
from functools import cache

from truetalent.analysis.predicting import PredictionColumns
from truetalent.batting.options import BacktestOptions, PredictOptions
from truetalent.batting.players import Players
from truetalent.plots.assets import STATIC, digest, document, plotly_script, policy
from truetalent.plots.backtests import backtest_plots
from truetalent.plots.figure import Json
from truetalent.plots.fits import SHOWN, fit_plots

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";$', re.MULTILINE)


def fit_report(
    job: Json, predict: Callable[[PredictOptions], PredictionColumns], options: PredictOptions = SHOWN
) -> bytes:
    """`job` is the fit's reply, and `predict` gives the predictions of the players to show."""
    threshold = SHOWN.threshold if options.threshold is None else options.threshold
    options = options.model_copy(update={"explain": True, "threshold": threshold})
    predictions = predict(options)
    plots = fit_plots(job, predictions)
    job = job | {"groups": [group | {"prior": None, "constants": None} for group in job["groups"]]}
    shown = {name: getattr(options, name) for name in PredictOptions.model_fields}
    return _report("fit", job, plots, predictions=predictions, options=shown)


def backtest_report(job: Json, players: Players, options: BacktestOptions) -> bytes:
    """`job` has the backtest's name, notes and results."""
    job = job | {"options": {"level": options.level}}
    return _report("backtest", job, backtest_plots(job["results"], players, options))


def _report(kind: str, job: Json, plots: Json, **more: Json) -> bytes:
    title = f"{job['name'] or kind.capitalize()} · truetalent"
    return document(
        "report.html", title, {"kind": kind, "job": job, "plots": plots} | more, **_inlined()
    ).encode()


@cache
def _inlined() -> dict[str, str]:
    plotly = plotly_script().read_text("utf-8")
    styles = (STATIC / "styles.css").read_text("utf-8") + (STATIC / "results.css").read_text("utf-8")
    script = "".join(_modules("report.js", {}).values())
    allowed = policy(f"{digest(plotly)} {digest(script)}", digest(styles), {"img-src": "data:"})
    return {"plotly": plotly, "styles": styles, "script": script, "policy": allowed}


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """A module after those that it imports. Joined they make one script, so their names must not clash."""
    if name not in found:
        source = (STATIC / name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            _modules(imported, found)
        found[name] = _IMPORT.sub("", source)
    return found
