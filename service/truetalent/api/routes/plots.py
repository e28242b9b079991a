"""The plots and the report of a stored fit or backtest."""

from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from truetalent.analysis.predicting import predict
from truetalent.api import views
from truetalent.api.fit_cache import StoredFit, players_of
from truetalent.api.openapi import described
from truetalent.api.requests import Reference
from truetalent.api.service import service_of
from truetalent.api.threads import aside, query
from truetalent.errors import NotFoundError, TooLargeError
from truetalent.limits import MAX_REPORT_PLAYERS
from truetalent.plots.backtests import backtest_plots
from truetalent.plots.fits import fit_plots
from truetalent.plots.report import backtest_report, fit_report
from truetalent.schemas import Reply
from truetalent.sides.notes import told
from truetalent.sides.options import BacktestOptions, Text
from truetalent.sides.players import Players
from truetalent.store import catalog

router = APIRouter(tags=["plots"])

# A report is to be saved and opened from there, away from this server's origin.
_AS_FILE = {"Content-Disposition": 'attachment; filename="report.html"'}


class FigureReply(Reply):
    name: str
    title: str
    caption: str
    data: list[dict[str, Any]] = Field(description="Plotly's traces. A player's `customdata` is his row.")
    layout: dict[str, Any] = Field(description="Plotly's layout.")


class Moves(Reply):
    rise: list[int] = Field(description="Rows of the fit's own predictions, from 0, the likeliest first.")
    fall: list[int]


class Movers(Moves):
    """Those of the figures' stat, and under `stats` those of every stat that the fit gives."""

    among: str = Field(description="Who was considered.")
    stats: dict[str, Moves]


class Meaning(Reply):
    text: str = Field(description="As the page writes it.")
    under: list[str] = Field(description="The entries of the menu that find it.")


class Grouping(Reply):
    menu: list[str]
    means: dict[str, Meaning] = Field(description="For each text that a player has.")


class FitPlots(Reply):
    fit: str
    stat: str = Field(description="That of the figures.")
    figures: list[FigureReply]
    movers: Movers | None = Field(description="Null, and no figures, where nobody has played.")
    groups: dict[str, Grouping] = Field(description="For `team` and for `position`.")


class BacktestPlots(Reply):
    backtest: str
    figures: list[FigureReply]
    labels: list[str] = Field(description="A short name for each of the backtest's results.")


@router.get("/plots/fits/{id:path}", **described(FitPlots, 404, 409))
async def plot_fit(request: Request, reference: Reference) -> Response:
    """A fit's figures, and who is likeliest to rise and to fall. Each draws some 2,000 at most."""
    job, stored = await _stored_fit(request, reference)

    def reply() -> Response:
        return views.json_response({"fit": stored.id} | fit_plots(job, partial(predict, stored.fitted, None)))

    return await aside(len(stored.fitted.players), reply)


@router.get("/plots/backtests/{id:path}", **described(BacktestPlots, 404, 409))
async def plot_backtest(request: Request, reference: Reference) -> Response:
    """A backtest's figures."""
    job, players, options = await _stored_backtest(request, reference)
    plots = await aside(len(players), backtest_plots, job["results"], players, options)
    return views.json_response({"backtest": job["id"]} | plots)


@router.get("/reports/fits/{id:path}", **described("text/html", 404, 409, 413))
async def report_fit(request: Request, reference: Reference) -> Response:
    """A fit's table and figures as one file, which opens with no server."""
    job, stored = await _stored_fit(request, reference)
    if job["submitted"] > MAX_REPORT_PLAYERS:
        raise TooLargeError(
            f"A report holds at most {MAX_REPORT_PLAYERS:,} players, and this fit has {job['submitted']:,}. "
            "Take its board as CSV, or report on a part with the client's board(fit, limit=...).to_report()."
        )
    return HTMLResponse(
        await aside(len(stored.fitted.players), fit_report, job, partial(predict, stored.fitted, None)),
        headers=_AS_FILE,
    )


@router.get("/reports/backtests/{id:path}", **described("text/html", 404, 409, 422))
async def report_backtest(request: Request, reference: Reference, title: Text | None = None) -> Response:
    """A backtest's table and figures as one file, which opens with no server."""
    job, players, options = await _stored_backtest(request, reference)
    job["name"] = title or job["name"]
    return HTMLResponse(await aside(len(players), backtest_report, job, players, options), headers=_AS_FILE)


async def _stored_fit(request: Request, reference: str) -> tuple[dict[str, Any], StoredFit]:
    service = service_of(request)
    while True:
        stored, notes = await service.fits.get(reference)
        request.scope["job_id"] = stored.id
        # If it has been deleted since, a name may stand for an older job now.
        with suppress(NotFoundError):
            job = await query(catalog.read, service.engine, "fit", stored.id)
            return views.whole(job) | told(notes), stored


async def _stored_backtest(
    request: Request, reference: str
) -> tuple[dict[str, Any], Players, BacktestOptions]:
    engine = service_of(request).engine
    while True:
        found = await query(catalog.find_succeeded, engine, "backtest", reference)
        request.scope["job_id"] = found.id
        with suppress(NotFoundError):
            job = await query(catalog.read, engine, "backtest", found.id)
            players = await players_of(engine, job)
            return views.whole(job, found.notes), players, BacktestOptions.read(job.options)
