"""Following a league: a fit's board, and a player's trajectory through the fits of a name."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Path, Request, Response

from truetalent import schemas
from truetalent.analysis.board import board, with_implied
from truetalent.analysis.chronology import check_not_later, unreplaced
from truetalent.analysis.totals import standing
from truetalent.analysis.trajectory import Stamp, trajectory_reply
from truetalent.api import views
from truetalent.api.bodies import query_options
from truetalent.api.budget import current_share
from truetalent.api.fit_cache import FitCache, StoredFit
from truetalent.api.following import predictions_of, with_totals
from truetalent.api.openapi import looking_up
from truetalent.api.requests import BoardRequest, Reference
from truetalent.api.routes.jobs import shown_job
from truetalent.api.routes.predictions import predictions_response, weighed
from truetalent.api.service import service_of
from truetalent.api.threads import compute, query
from truetalent.errors import InvalidInputError, NotFoundError, quoted
from truetalent.limits import MAX_TEXT
from truetalent.output.flat import columns_csv, trajectory_columns
from truetalent.sides.board_options import TrajectoryOptions
from truetalent.sides.notes import Note, told
from truetalent.store import catalog, names

router = APIRouter(tags=["board"])

T = TypeVar("T")

PLAYERS = "/players"


@router.get("/fits/{id:path}/players", **looking_up(BoardRequest, schemas.Board, csv=True))
async def get_board(request: Request, reference: Reference) -> Response:
    """The fit's own players, picked and sorted. A fit whose name is this whole path is answered instead."""
    return await _answer(request, reference + PLAYERS)


@router.get(
    "/fits/{id:path}/players/{player:path}", **looking_up(TrajectoryOptions, schemas.Trajectory, csv=True)
)
async def get_trajectory(
    request: Request,
    reference: Reference,
    player: Annotated[str, Path(description="His id, or a name that only he has.", examples=["clemente"])],
) -> Response:
    """His prediction in each of the name's fits that has him, by `as_of`, and one for each day."""
    return await _answer(request, f"{reference}{PLAYERS}/{player}")


async def _answer(request: Request, path: str) -> Response:
    """Names and ids may hold slashes, so a path can be cut in several places. The longest name wins."""
    cuts = [at for at in range(MAX_TEXT + 1) if f"{path}/".startswith(f"{PLAYERS}/", at)]
    references = [path, *(path[:at] for at in reversed(cuts))]
    known = await query(names.known, service_of(request).engine, references)
    reference = next((each for each in references if each in known), references[-1])
    if reference == path:
        return await shown_job(request, "fit", path)
    given = query_options(request.scope["query_string"])
    if path == reference + PLAYERS:
        return await _board(request, reference, BoardRequest.read(given, from_text=True))
    player = path.removeprefix(f"{reference}{PLAYERS}/")
    options = TrajectoryOptions.read(given, from_text=True)
    return await _in_league(request, reference, partial(_trajectory, request, player, options))


async def _board(request: Request, reference: str, options: BoardRequest) -> Response:
    fits, earlier = service_of(request).fits, None
    if options.since is None or catalog.ID_SHAPE.fullmatch(options.since):
        stored, notes = await fits.get(reference)
        if options.since:
            earlier, _ = await fits.get(options.since)
            check_not_later(earlier.as_of, stored.as_of)
    else:
        stored, notes, earlier = await _in_league(request, reference, partial(_since, fits, options.since))
    request.scope["job_id"] = stored.id
    size = max(len(each.fitted.players) for each in (stored, earlier) if each)

    def respond() -> Response:
        _, columns, found = board(stored.fitted, options, earlier.fitted if earlier else None)
        more = standing(stored.fitted, options)
        more |= {"since": {"fit": earlier.id, "as_of": earlier.as_of}} if earlier else {}
        return predictions_response(
            stored, columns, notes + found, options.wants_columns(False), views.wants_csv(request), **more
        )

    return await compute(weighed(size, with_implied(stored.fitted, options, bool(earlier)), stored), respond)


@dataclass(frozen=True)
class _League:
    """A fit, and those under its name at one moment, as submitted."""

    stored: StoredFit
    notes: list[Note]
    name: str | None
    stamps: list[Stamp]


async def _in_league(request: Request, reference: str, answer: Callable[[_League], Awaitable[T]]) -> T:
    """Fits come and go between the steps of an answer. A refusal stands only if none that it rests on did."""
    service = service_of(request)
    while True:
        current_share.get().fits.clear()
        stored, notes = await service.fits.get(reference)
        request.scope["job_id"] = stored.id
        name, stamps = await query(names.fits_beside, service.engine, stored.id)
        if all(stamp.fit != stored.id for stamp in stamps):
            continue
        try:
            return await answer(_League(stored, notes, name, stamps))
        except (NotFoundError, InvalidInputError):
            now = await query(catalog.find_succeeded, service.engine, "fit", reference)
            _, left = await query(names.fits_beside, service.engine, stored.id)
            if now.id == stored.id and set(stamps) <= set(left):
                raise


async def _since(fits: FitCache, day: str, league: _League) -> tuple[StoredFit, list[Note], StoredFit]:
    """The fit, its notes, and the name's last fit by that day."""
    if league.name is None:
        message = "is a date, and this fit has no name to look under; send the earlier fit's id"
        raise InvalidInputError.at("since", message, option="since")
    if not (by_then := [stamp for stamp in league.stamps if stamp.day <= day]):
        message = f"No fit named {quoted(league.name)} is dated on or before {day}. Send a later day."
        raise NotFoundError(message)
    last = max(reversed(by_then), key=lambda stamp: stamp.day)
    check_not_later(last.as_of, league.stored.as_of)
    earlier, _ = await fits.get(last.fit)
    return league.stored, league.notes, earlier


async def _trajectory(request: Request, player: str, options: TrajectoryOptions, league: _League) -> Response:
    stored, stamps = league.stored, unreplaced(league.stamps, lambda stamp: stamp.as_of)
    found = await predictions_of(service_of(request), player, stored, stamps)
    found = await with_totals(service_of(request), found, options.stats, stored.fitted.side)
    reply, notes = trajectory_reply(league.name, player, found, options.stats, stored.fitted.side)
    if views.wants_csv(request):
        return views.csv_response(columns_csv(trajectory_columns(reply["trajectory"])), stored.id, notes)
    return views.json_response(reply | told(notes))
