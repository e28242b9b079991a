"""Weighing a trade, with players from one stored fit or several."""

from fastapi import APIRouter, Request, Response

from truetalent import schemas
from truetalent.analysis import trading
from truetalent.api import views
from truetalent.api.bodies import receive_body
from truetalent.api.fit_cache import FitCache
from truetalent.api.openapi import computation
from truetalent.api.requests import OnFit, TradeRequest
from truetalent.api.service import service_of
from truetalent.api.threads import aside, compute
from truetalent.errors import InvalidInputError, NotFoundError, NotReadyError
from truetalent.output.flat import columns_csv
from truetalent.output.trades import trade_columns
from truetalent.sides.notes import Note, told
from truetalent.sides.trade_options import Entry, entries_of

router = APIRouter(tags=["predictions"])


@router.post("/trade", **computation(TradeRequest, schemas.Trade, csv=True))
async def trade(request: Request) -> Response:
    """Each side's wins by player and season, with a range and the chance that it comes out ahead."""
    service = service_of(request)
    body = await receive_body(request, service.settings, files=False)
    given = await compute(body.size, body.json)
    options = TradeRequest.read_beside(given)
    entries = await compute(body.size, entries_of, given.get("sides"), options.fit, options.seasons)
    sources, notes = await _sources(service.fits, entries)
    request.scope["job_id"] = sources[0].id
    # A name is looked for among all of its fit's players.
    size = max(body.size, sum({each.id: len(each.fitted.players) for each in sources}.values()))
    sides, found = await aside(size, trading.trade, entries, sources, options.level)
    notes = list(dict.fromkeys([*notes, *found]))
    reply = told(notes) | {"level": options.level, "sides": sides}
    if views.wants_csv(request):
        return views.csv_response(columns_csv(trade_columns(reply)), sources[0].id, notes)
    return views.json_response(reply)


async def _sources(fits: FitCache, entries: list[Entry]) -> tuple[list[trading.Source], list[Note]]:
    """A name is looked up once, so that it stands for one fit throughout."""
    by_reference: dict[str, trading.Source] = {}
    by_id: dict[str, trading.Source] = {}
    notes: list[Note] = []
    for entry in entries:
        if (reference := _reference(entry)) in by_reference:
            continue
        try:
            stored, said = await fits.get(reference)
        except (NotFoundError, NotReadyError) as error:
            raise type(error)(f"For {entry.place}: {error}") from None
        by_reference[reference] = by_id.setdefault(stored.id, trading.Source(stored.id, stored.fitted))
        notes += said
    return [by_reference[entry.fit] for entry in entries], notes


def _reference(entry: Entry) -> str:
    try:
        return OnFit.read({"fit": entry.fit}).fit
    except InvalidInputError:
        raise InvalidInputError([entry.problem("fit", "fit must be a fit's id or name, as text")]) from None
