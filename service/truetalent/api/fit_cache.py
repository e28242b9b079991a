"""Fits ready to predict. A fit never changes, so it is kept; what a name stands for is asked anew."""

from collections import OrderedDict
from dataclasses import dataclass

import sqlalchemy as sa

from truetalent.api.budget import current_share
from truetalent.api.threads import aside, query, take_turn
from truetalent.errors import NotFoundError, TooLargeError
from truetalent.limits import MAX_PLAYERS
from truetalent.models.fitting import Fitted
from truetalent.models.method import MOST_PRIORS_KEPT
from truetalent.output.replies import timestamp
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.store import catalog
from truetalent.store.catalog import Row
from truetalent.store.forms import load_fit, load_players
from truetalent.store.versions import versions_of

MOST_FITS = 32
MOST_PLAYERS = 300_000
# With all that the default model may keep of him, a player takes so many times the memory.
_TIMES_WITH_PRIORS = 4


@dataclass(frozen=True)
class StoredFit:
    id: str
    as_of: str | None
    fitted_at: str
    fitted: Fitted


async def players_of(engine: sa.Engine, job: Row) -> Players:
    await take_turn(job.submitted)
    stored = await query(catalog.read_players, engine, job.kind, job.id)
    return await aside(job.submitted, load_players, stored, job.format_version)


class FitCache:
    def __init__(self, engine: sa.Engine, max_players: int) -> None:
        # Two of the largest, for a board with `since`.
        self._engine, self._most_in_a_request = engine, 2 * max(max_players, MAX_PLAYERS)
        self._fits: OrderedDict[str, StoredFit] = OrderedDict()
        # An answer holds for as long as nobody has written, which is cheaper to ask.
        self._versions = versions_of(engine)
        self._found: dict[str, tuple[object, catalog.Found]] = {}

    async def get(self, reference: str) -> tuple[StoredFit, list[Note]]:
        """The fit that an id or a name stands for now, and the notes that its user should see."""
        while True:
            found = await self._find(reference)
            self._count_against_request(found)
            try:
                stored = self._cached(found.id) or await self._load(found.id)
            except NotFoundError:
                # Deleted since it was found. A name may stand for an older fit now.
                self._found.pop(reference, None)
                del current_share.get().fits[found.id]
            else:
                return stored, [*found.notes, *stored.fitted.notes]

    def forget(self, fit_id: str) -> None:
        self._fits.pop(fit_id, None)

    def _count_against_request(self, found: catalog.Found) -> None:
        """A request keeps its fits in memory after the cache has let them go."""
        held = current_share.get().fits
        held[found.id] = found.submitted
        if sum(held.values()) > self._most_in_a_request:
            most = f"{self._most_in_a_request:,}"
            raise TooLargeError(f"These fits hold more than {most} players together; ask of fewer at once.")

    async def _find(self, reference: str) -> catalog.Found:
        version = await self._versions.read()
        if (known := self._found.get(reference)) and known[0] == version:
            return known[1]
        found = await query(catalog.find_succeeded, self._engine, "fit", reference)
        if version is not None:
            if len(self._found) >= MOST_FITS:
                self._found.clear()
            self._found[reference] = version, found
        return found

    def _cached(self, fit_id: str) -> StoredFit | None:
        if stored := self._fits.get(fit_id):
            self._fits.move_to_end(fit_id)
        return stored

    async def _load(self, fit_id: str) -> StoredFit:
        job = await query(catalog.read, self._engine, "fit", fit_id)
        # Callers of one fit wait here in line, and all but the first then find it loaded.
        await take_turn(job.submitted)
        if stored := self._cached(fit_id):
            return stored
        self._make_room_for(job.submitted)
        stored = await aside(job.submitted, _ready, job, await players_of(self._engine, job))
        self._fits.pop(fit_id, None)
        self._make_room_for(job.submitted)
        self._fits[fit_id] = stored
        return stored

    def _make_room_for(self, players: int) -> None:
        def held() -> int:
            return sum(_room_for(len(stored.fitted.players)) for stored in self._fits.values())

        while self._fits and (len(self._fits) >= MOST_FITS or held() + _room_for(players) > MOST_PLAYERS):
            self._fits.popitem(last=False)


def _room_for(players: int) -> int:
    """What a fit of so many counts for against `MOST_PLAYERS`."""
    return players * _TIMES_WITH_PRIORS if players <= MOST_PRIORS_KEPT else players


def _ready(job: Row, players: Players) -> StoredFit:
    fitted = load_fit(job, players)
    # Worked out here, in a thread: a small request would do it on the event loop.
    _ = fitted.rule, fitted.stats
    return StoredFit(job.id, job.as_of, timestamp(job.finished_at), fitted)
