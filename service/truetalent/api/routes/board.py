"""Following a league: a fit's board, and a player's trajectory through the fits of a name."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from truetalent import schemas
from truetalent.analysis.board import board
from truetalent.analysis.trajectory import trajectory_reply
from truetalent.api import views
from truetalent.api.bodies import query_options
from truetalent.api.following import predictions_of
from truetalent.api.openapi import looking_up
from truetalent.api.requests import BoardRequest, Reference
from truetalent.api.routes.jobs import shown_job
from truetalent.api.routes.predictions import predictions_response
from truetalent.api.service import service_of
from truetalent.api.threads import compute, query
from truetalent.errors import InvalidInputError, NotFoundError, quoted
from truetalent.limits import MAX_TEXT
from truetalent.output.flat import columns_csv, trajectory_columns
from truetalent.sides.board_options import TrajectoryOptions
from truetalent.sides.notes import told
from truetalent.store import catalog, names

router = APIRouter(tags=["board"])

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
    """His prediction in each of the name's fits that has him, by `as_of` and then as submitted."""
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
    return await _trajectory(request, reference, player, TrajectoryOptions.read(given, from_text=True))


async def _board(request: Request, reference: str, options: BoardRequest) -> Response:
    fits = service_of(request).fits
    stored, notes = await fits.get(reference)
    request.scope["job_id"] = stored.id
    earlier = None
    if options.since:
        earlier, _ = await fits.get(await _earlier_id(request, stored.id, options.since))
    size = max(len(each.fitted.players) for each in (stored, earlier) if each)

    def respond() -> Response:
        _, columns, found = board(stored.fitted, options, earlier.fitted if earlier else None)
        since = {"since": {"fit": earlier.id, "as_of": earlier.as_of}} if earlier else {}
        return predictions_response(
            stored, columns, notes + found, options.wants_columns(False), views.wants_csv(request), **since
        )

    return await compute(size, respond)


async def _earlier_id(request: Request, fit_id: str, since: str) -> str:
    if catalog.ID_SHAPE.fullmatch(since):
        return since
    name, stamps = await query(names.fits_beside, service_of(request).engine, fit_id)
    if name is None:
        message = "is a date, and this fit has no name to look under; send the earlier fit's id"
        raise InvalidInputError.at("since", message, option="since")
    if not (earlier := [stamp for stamp in stamps if stamp.day <= since]):
        raise NotFoundError(f"No fit named {quoted(name)} is dated on or before {since}. Send a later day.")
    return max(reversed(earlier), key=lambda stamp: stamp.day).fit


async def _trajectory(request: Request, reference: str, player: str, options: TrajectoryOptions) -> Response:
    service = service_of(request)
    stored, _ = await service.fits.get(reference)
    request.scope["job_id"] = stored.id
    name, stamps = await query(names.fits_beside, service.engine, stored.id)
    found = await predictions_of(service, player, stored, stamps)
    reply, notes = trajectory_reply(name, player, found, options.stats)
    if views.wants_csv(request):
        return views.csv_response(columns_csv(trajectory_columns(reply["trajectory"])), stored.id, notes)
    return views.json_response(reply | told(notes))
