"""Submitting, reading, listing and deleting fits and backtests."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response

from truetalent import schemas
from truetalent.analysis.backtest_plan import plan_backtest
from truetalent.api import views
from truetalent.api.bodies import Body, receive_body
from truetalent.api.budget import current_share
from truetalent.api.openapi import described, submission
from truetalent.api.requests import BacktestRequest, FitRequest, Reference
from truetalent.api.service import service_of
from truetalent.api.threads import aside, compute, query, take_turn, write
from truetalent.errors import InvalidInputError, NotFoundError, NotReadyError
from truetalent.intake.dating import dating
from truetalent.jobs.submitting import Submission
from truetalent.limits import MAX_TEXT, MAX_WAIT_SECONDS
from truetalent.models.fitting import check_population
from truetalent.models.registry import resolved
from truetalent.output.backtests import flat_findings, stored_findings
from truetalent.output.flat import columns_csv
from truetalent.output.replies import fit_details
from truetalent.sides.file_options import FileOptions
from truetalent.sides.notes import Note
from truetalent.sides.options import unknown_name
from truetalent.store import catalog
from truetalent.store.catalog import JobKind, Row
from truetalent.store.database import AWAY
from truetalent.store.forms import load_notes
from truetalent.store.tables import LIVE

router = APIRouter()

# Under the five seconds at which httpx gives up.
DEFAULT_WAIT_SECONDS = 3
_WAIT = re.compile(r'\bwait\s*=\s*"?([0-9]{1,9}(?:\.[0-9]{1,9})?)')


@router.post("/fit", tags=["fits"], **submission(FitRequest, schemas.Fit))
async def fit(request: Request) -> Response:
    """Have a worker fit a model to a population. A 201 or a 202 means that the job is committed."""
    return await _submit(request, _checked_fit)


@router.post("/backtest", tags=["backtests"], **submission(BacktestRequest, schemas.Backtest, csv=True))
async def backtest(request: Request) -> Response:
    """Have a worker fit models to the earlier part of each season and score them on the later part."""
    return await _submit(request, _checked_backtest)


def _checked_fit(body: Body) -> Submission:
    sent = body.opened(FitRequest)
    model = resolved(sent.options)
    reading = sent.players(sent.options.covariates)
    players, notes = reading.players, reading.notes
    check_population(players, model)
    season, as_of = dating(reading, sent.options, sent.file_options)
    details = fit_details(model, players, FileOptions.given_in(sent.file_options), season)
    details["matching"] = reading.matching
    if sent.options.games_left is not None:
        details["games_left"] = sent.options.games_left
    return Submission("fit", sent.options.name, dict(model), players, notes, as_of=as_of, details=details)


def _checked_backtest(body: Body) -> Submission:
    sent = body.opened(BacktestRequest)
    reading = sent.players(sent.options.covariates_named())
    players, notes = reading.players, reading.notes
    asked = sent.options.with_stat_of(players.side).sent_to(players.side)
    options = asked.model_dump(exclude={"name"}) | {"models": plan_backtest(players, asked).models}
    return Submission("backtest", sent.options.name, options, players, notes)


async def _submit(request: Request, checked: Callable[[Body], Submission]) -> Response:
    service = service_of(request)
    key = request.headers.get("idempotency-key")
    if key is not None and not (0 < len(key) <= MAX_TEXT and key.isprintable()):
        raise InvalidInputError.at("Idempotency-Key", f"must be 1 to {MAX_TEXT} printable characters")
    body = await receive_body(request, service.settings)
    asked = await aside(body.size, checked, body)
    if key is not None:
        asked = replace(asked, idempotency_key=key, request_digest=body.digest())
    job = await write(partial(service.submitter.submit, asked))
    # A waiting call should not hold on to its players.
    del body, asked
    current_share.get().release()
    request.scope["job_id"] = job.id
    if job.status in LIVE and (seconds := _wait_seconds(request)):
        await service.waiters.wait(job.id, seconds)
        # It is committed, so the answer is 202 even if the database has since gone away.
        with suppress(TimeoutError, *AWAY):
            job = await query(catalog.read, service.engine, job.kind, job.id)
    if job.status == "failed":
        raise NotReadyError(catalog.standing_of(job.kind, job))
    response = _shown(request, job)
    response.status_code = 202 if job.status in LIVE else 201
    response.headers["Location"] = f"{request.scope['root_path']}/{job.kind}s/{job.id}"
    return response


def _wait_seconds(request: Request) -> float:
    preferences = ",".join(request.headers.getlist("prefer")).lower()
    if wait := _WAIT.search(preferences):
        return min(float(wait[1]), MAX_WAIT_SECONDS)
    return 0 if "respond-async" in preferences else DEFAULT_WAIT_SECONDS


def _shown(request: Request, job: Row, notes: tuple[Note, ...] = (), by_name: bool = False) -> Response:
    if job.kind == "backtest" and job.status == "succeeded" and views.wants_csv(request):
        table = columns_csv(flat_findings(stored_findings(job.results)))
        return views.csv_response(table, job.id, [*notes, *load_notes(job.notes)])
    return views.json_response(views.whole(job, notes, by_name=by_name))


async def shown_job(request: Request, kind: JobKind, reference: str) -> Response:
    engine = service_of(request).engine
    while True:
        found = await query(catalog.find, engine, kind, reference)
        request.scope["job_id"] = found.id
        # A backtest may hold a row for each player.
        size = found.submitted if (kind, found.status) == ("backtest", "succeeded") else 0
        await take_turn(size)
        # If it has been deleted since, a name may stand for an older job now.
        with suppress(NotFoundError):
            job = await query(catalog.read, engine, kind, found.id)
            return await compute(size, _shown, request, job, found.notes, reference != job.id)


def _text(description: str) -> Any:
    return Query(max_length=MAX_TEXT, pattern=r"^[^\x00]*$", description=description)


def _add_collection(kind: JobKind, page: type[schemas.Reply], one: type[schemas.Reply]) -> None:
    plural = f"{kind}s"

    @router.get(f"/{plural}", name=f"list_{plural}", tags=[plural], **described(page, 422))
    async def list_jobs(
        request: Request,
        name: Annotated[str | None, _text("Only those of this name.")] = None,
        search: Annotated[str | None, _text("Part of a name, or an id.")] = None,
        limit: Annotated[int, Query(ge=1, le=1000)] = 50,
        cursor: Annotated[str | None, Query(pattern="^[0-9]{1,18}$", description="A page's `next`.")] = None,
    ) -> Response:
        """A page of them, newest first."""
        if unknown := set(request.query_params) - set(known := ["name", "search", "limit", "cursor"]):
            raise InvalidInputError.at(min(unknown)[:MAX_TEXT], unknown_name(min(unknown), known))
        before = None if cursor is None else int(cursor)
        rows = await query(catalog.page, service_of(request).engine, kind, name, search, before, limit + 1)
        following = str(rows[limit - 1].number) if len(rows) > limit else None
        return views.json_response(
            {plural: [views.list_entry(row) for row in rows[:limit]], "next": following}
        )

    # A name may hold a slash.
    path = f"/{plural}/{{id:path}}"

    @router.get(path, name=f"get_{kind}", tags=[plural], **described(one, 404, 409, csv=kind == "backtest"))
    async def get_job(request: Request, reference: Reference) -> Response:
        """One of them. A name stands for the one that holds it."""
        return await shown_job(request, kind, reference)

    @router.delete(path, name=f"delete_{kind}", tags=[plural], status_code=204, **described(None, 404))
    async def delete_job(request: Request, job_id: Annotated[str, Path(alias="id")]) -> Response:
        """Delete it and its players. If it is unfinished, this cancels it."""
        service = service_of(request)
        await write(lambda _: service.submitter.withdraw(kind, job_id))
        service.fits.forget(job_id)
        # It is deleted, so the answer is 204 however long this takes.
        with suppress(TimeoutError):
            await write(lambda _: service.upkeep.tidy())
        request.scope["job_id"] = job_id
        return Response(status_code=204)


_add_collection("fit", schemas.FitPage, schemas.Fit)
_add_collection("backtest", schemas.BacktestPage, schemas.Backtest)
