"""Fits ready to predict. A fit never changes, so it is kept; what a name stands for is asked anew."""

from collections import OrderedDict
from dataclasses import dataclass

import sqlalchemy as sa

from truetalent.api.threads import query
from truetalent.batting.notes import Note
from truetalent.models.fitting import Fitted
from truetalent.output.replies import timestamp
from truetalent.store import catalog
from truetalent.store.database import is_sqlite
from truetalent.store.forms import load_fit
from truetalent.store.versions import PostgresVersion, SqliteVersion

MOST_FITS = 32
MOST_PLAYERS = 300_000


@dataclass(frozen=True)
class StoredFit:
    id: str
    fitted_at: str
    fitted: Fitted


class FitCache:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._fits: OrderedDict[str, StoredFit] = OrderedDict()
        # An answer holds for as long as nobody has written, which is cheaper to ask.
        self._versions = SqliteVersion(engine) if is_sqlite(engine) else PostgresVersion(engine)
        self._found: dict[str, tuple[object, catalog.Found]] = {}

    async def get(self, reference: str) -> tuple[StoredFit, list[Note]]:
        """The fit that an id or a name stands for now, and the notes that its user should see."""
        found = await self._find(reference)
        stored = self._fits.get(found.id)
        if stored is None:
            stored = self._fits[found.id] = await query(self._load, found.id)
            self._trim()
        else:
            self._fits.move_to_end(found.id)
        return stored, [*found.notes, *stored.fitted.notes]

    def forget(self, fit_id: str) -> None:
        self._fits.pop(fit_id, None)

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

    def _load(self, fit_id: str) -> StoredFit:
        job, players = catalog.read_with_players(self._engine, "fit", fit_id)
        return StoredFit(job.id, timestamp(job.finished_at), load_fit(job, players))

    def _trim(self) -> None:
        def players() -> int:
            return sum(len(stored.fitted.players) for stored in self._fits.values())

        while len(self._fits) > MOST_FITS or (len(self._fits) > 1 and players() > MOST_PLAYERS):
            self._fits.popitem(last=False)
