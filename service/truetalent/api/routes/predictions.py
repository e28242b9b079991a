"""Predicting and comparing from a stored fit."""

from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from truetalent import schemas
from truetalent.analysis import comparing, predicting, totals
from truetalent.analysis.columns import PredictionColumns
from truetalent.api import views
from truetalent.api.bodies import JSON_TYPE, Sent, receive_body
from truetalent.api.fit_cache import StoredFit
from truetalent.api.gate import own_path
from truetalent.api.openapi import computation
from truetalent.api.requests import CompareRequest, PredictRequest
from truetalent.api.service import service_of
from truetalent.api.streaming import Streamed
from truetalent.api.threads import FEW_PLAYERS, MODEST_PLAYERS, aside, compute
from truetalent.output.comparisons import comparison_reply
from truetalent.output.flat import predictions_csv
from truetalent.output.pieces import bytes_held, csv_pieces, json_pieces
from truetalent.output.replies import in_shape, prediction_head
from truetalent.sides.notes import Note, of_sent_file
from truetalent.sides.options import PredictOptions
from truetalent.sides.stat_table import totals_of

router = APIRouter(tags=["predictions"])


@router.post("/predict", **computation(PredictRequest, schemas.Predictions, files=True))
async def predict(request: Request) -> Response:
    """Predict the players sent, or everyone who was submitted to the fit. It never refits."""
    service = service_of(request)
    body = await receive_body(request, service.settings)
    sent = await compute(body.size, body.opened, PredictRequest)
    stored, notes = await service.fits.get(sent.options.fit)
    request.scope["job_id"] = stored.id
    size = max(body.size, _work(sent.given, len(stored.fitted.players)))
    return await compute(
        weighed(size, sent.options, stored), _predictions, stored, sent, notes, views.wants_csv(request)
    )


class Shortcut:
    """Takes /predict straight to its route. FastAPI's dispatch is much of a small one's time."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        (self._route,) = (route for route in router.routes if getattr(route, "endpoint", None) is predict)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if own_path(scope) == "/predict" and scope["method"] == "POST":
            scope["route"] = self._route
            await (await predict(Request(scope, receive)))(scope, receive, send)
        else:
            await self._app(scope, receive, send)


def weighed(size: int, options: PredictOptions, stored: StoredFit) -> int:
    """Totals are several times a rate's work, so they are kept off the event loop."""
    has_totals = not totals_of(stored.fitted.side).keys().isdisjoint(options.stats_asked)
    return max(size, FEW_PLAYERS + 1) if has_totals else size


def _work(given: object, fitted: int) -> int:
    """In players. Past a handful the fit's size counts too, since `npeb` sets each against all."""
    column = given.get("hits", given.get("id")) if isinstance(given, dict) else given
    asked = len(column) if isinstance(column, list) else fitted if given is None else 0
    return asked if asked <= 10 else max(asked, min(fitted, MODEST_PLAYERS))


def _predictions(stored: StoredFit, sent: Sent[PredictRequest], notes: list[Note], csv: bool) -> Response:
    model = stored.fitted.model
    as_columns = sent.options.wants_columns(isinstance(sent.given, dict))
    reading = None if sent.given is None else sent.players(model.get("covariates"), stored.fitted.players)
    players, file_notes = (reading.players, of_sent_file(reading.notes)) if reading else (None, [])
    columns, found = predicting.predict_with_notes(stored.fitted, players, sent.options)
    standing = totals.standing(stored.fitted, sent.options)
    return predictions_response(stored, columns, [*notes, *file_notes, *found], as_columns, csv, **standing)


def predictions_response(
    stored: StoredFit,
    predictions: PredictionColumns,
    notes: list[Note],
    as_columns: bool,
    csv: bool,
    **more: Any,
) -> Response:
    notes = list(dict.fromkeys(notes))
    is_large = len(predictions["id"]) > FEW_PLAYERS
    if csv and is_large:
        headers = views.csv_headers(stored.id, notes)
        return Streamed(csv_pieces(predictions), bytes_held(predictions), views.CSV_TYPE, headers)
    if csv:
        return views.csv_response(predictions_csv(predictions), stored.id, notes)
    head = more | prediction_head(
        fit=stored.id,
        method=stored.fitted.model["method"],
        as_of=stored.as_of,
        fitted_at=stored.fitted_at,
        notes=notes,
    )
    if is_large:
        reply = head | (in_shape(predictions, as_columns) if as_columns else {"predictions": predictions})
        return Streamed(json_pieces(reply, columns=as_columns), bytes_held(predictions), JSON_TYPE)
    return views.json_response(head | in_shape(predictions, as_columns))


@router.post("/compare", **computation(CompareRequest, schemas.Comparison))
async def compare(request: Request) -> Response:
    """Each player's chance of being the best of those sent, and of having the best results."""
    service = service_of(request)
    body = await receive_body(request, service.settings, files=False)
    given = await compute(body.size, body.json)
    options = CompareRequest.read_beside(given)
    stored, notes = await service.fits.get(options.fit)
    request.scope["job_id"] = stored.id
    # A name is looked for among all the fit's players.
    size = max(body.size, len(stored.fitted.players))
    compared = await aside(size, comparing.compare, stored.fitted, given, options)
    return views.json_response(comparison_reply(stored.id, [*notes, *compared.notes], compared))
