"""The page's view of a fit or a backtest as one HTML file, which needs no server and loads nothing."""

import re
from functools import cache
from typing import Any

import numpy as np

from truetalent.analysis.columns import REASONS
from truetalent.plots.assets import STATIC, digest, document, plotly_script, policy
from truetalent.plots.backtests import backtest_plots
from truetalent.plots.figure import Json
from truetalent.plots.fits import USUAL, Predict, explained, plots_of
from truetalent.plots.sides import side_of
from truetalent.sides.options import BacktestOptions, PredictOptions
from truetalent.sides.players import Players

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";$', re.MULTILINE)
_NOT_SHOWN = ("theta", "prior_average", "explanation")


def fit_report(job: Json, predict: Predict, options: PredictOptions = USUAL) -> bytes:
    """It takes what `fit_plots` does."""
    side = side_of(job)
    marks = {name: stat.mark for name, stat in side.public_stats.items()}
    marks |= ({} if options.threshold is None else {"avg": options.threshold}) | options.thresholds
    thresholds = {name: marks[name] for name in job["stats"]}
    shown = explained(job, options).model_copy(update={"thresholds": thresholds})
    predictions = predict(shown)
    plots = plots_of(job, predictions, shown.level)
    job = job | {"groups": [group | {"prior": None, "constants": None} for group in job["groups"]]}
    held = {name: column for name, column in predictions.items() if name not in _NOT_SHOWN}
    held["stats"] = {name: _with_running_totals(line) for name, line in held["stats"].items()}
    held = _shortened(held)
    reasons = {
        name: {each: line.pop(each) for each in REASONS if each in line}
        for name, line in held["stats"].items()
    }
    # Only a season ahead has a chance of playing, and a finished season's fit gives the next unasked.
    ahead = shown.seasons_ahead or int("chance_playing" in predictions)
    used = shown.model_dump(include={"level", "thresholds", "park", "against", "role"})
    used |= {"span": shown.span_of(side), "seasons_ahead": ahead}
    return _report("fit", job, plots, predictions=held, reasons=reasons, options=used)


def _with_running_totals(line: Json) -> Json:
    """Each reason with where it leads `to`, since shortened changes would not add up as the page's do."""
    line = dict(line)
    for name, start in ("steps", 0.0), ("from_observed", line["observed"]):
        if name in line:
            totals = start + np.cumsum([entry["change"] for entry in line[name]], axis=0)
            line[name] = [
                entry | {"change": None, "to": to} for entry, to in zip(line[name], totals, strict=True)
            ]
    return line


def _shortened(columns: Any) -> Any:
    """Numbers cut to five decimals, which makes the file a third as long and rounds to the same three."""
    if isinstance(columns, dict):
        return {name: _shortened(column) for name, column in columns.items()}
    if isinstance(columns, list) and columns and isinstance(columns[0], dict):
        return list(map(_shortened, columns))
    if isinstance(columns, np.ndarray) and columns.dtype == np.float64:
        return np.floor(columns * 1e5 + 1e-6) / 1e5
    return columns


def backtest_report(job: Json, players: Players, options: BacktestOptions) -> bytes:
    """`job` has the backtest's name, notes and results."""
    shown = options.with_stat_of(players.side).model_dump(include={"level", "stat"})
    job = job | {"options": shown | {"side": players.side.name}}
    return _report("backtest", job, backtest_plots(job["results"], players, options))


def _report(kind: str, job: Json, plots: Json, **more: Json) -> bytes:
    title = f"{job['name'] or kind.capitalize()} · truetalent"
    return document(
        "report.html", title, {"kind": kind, "job": job, "plots": plots} | more, **_inlined()
    ).encode()


@cache
def _inlined() -> dict[str, str]:
    plotly = plotly_script().read_text("utf-8")
    styles = "".join((STATIC / f"{name}.css").read_text("utf-8") for name in ("styles", "board", "sheet"))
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
