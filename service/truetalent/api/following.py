"""A player's predictions in the fits of a name, from their snapshots."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import sqlalchemy as sa

from truetalent.analysis.predicting import own_predictions
from truetalent.analysis.trajectory import (
    Stamp,
    every_prediction,
    every_stat,
    keys_of,
    nobody_is,
    position_asked,
)
from truetalent.api.budget import current_share
from truetalent.api.fit_cache import StoredFit, players_of
from truetalent.api.service import Service
from truetalent.api.threads import aside, compute, query
from truetalent.errors import NotFoundError, UnavailableError
from truetalent.identity.following import Card, Followed, index_of, name_keys
from truetalent.identity.names import parsed
from truetalent.models.fitting import Fitted
from truetalent.output.replies import as_records
from truetalent.sides.side import Side
from truetalent.sides.stat_table import totals_of
from truetalent.store import catalog, snapshots
from truetalent.store.database import AWAY
from truetalent.store.forms import load_fit
from truetalent.store.snapshots import Prediction, Snapshot

# So many fits are looked in at a time, which bounds the memory that a name with thousands takes.
FITS_AT_A_TIME = 250


async def predictions_of(
    service: Service, asked: str, stored: StoredFit, stamps: Sequence[Stamp]
) -> list[tuple[Stamp, Prediction]]:
    """`asked` is his id or name in `stored` or, if he is not there, in the last fit that has him."""
    engine, fit_ids = service.engine, [stamp.fit for stamp in stamps]
    home, position = stored, await _position(asked, stored)
    if position is None and (last := await _last_to_have(engine, asked, fit_ids)):
        home, _ = await service.fits.get(last)
        position = await _position(asked, home)
    if position is None:
        raise await compute(len(stored.fitted.players), nobody_is, asked, stored.fitted.players)
    players = home.fitted.players
    followed = Followed(players, position)
    key = (await compute(len(players), keys_of, players, home.id))[position]

    def settled(under_key: dict[str, Prediction]) -> dict[str, Prediction]:
        return {
            fit_id: his
            for fit_id, his in under_key.items()
            if fit_id == home.id or followed.is_settled_by(his["id"], his["name"])
        }

    found: dict[str, Prediction] = {}
    for part in _parts(fit_ids):
        found |= await compute(len(players), settled, await _predictions(engine, part, key))
        if others := [fit_id for fit_id in part if fit_id not in found]:
            found |= await _by_evidence(engine, others, followed)
    return [(stamp, found[stamp.fit]) for stamp in stamps if stamp.fit in found]


async def with_totals(
    service: Service, found: list[tuple[Stamp, Prediction]], stats: Sequence[str], side: Side
) -> list[tuple[Stamp, Prediction]]:
    """A snapshot holds only rates, so for a total each fit is loaded in its turn."""
    if totals_of(side).keys().isdisjoint(stats):
        return found
    fuller = []
    for stamp, his in found:
        current_share.get().fits.clear()
        fitted = (await service.fits.get(stamp.fit))[0].fitted
        fuller.append((stamp, await aside(len(fitted.players), _predicted_again, fitted, his["id"], stats)))
    return fuller


def _predicted_again(fitted: Fitted, his_id: str, stats: Sequence[str]) -> Prediction:
    position = np.array([fitted.players.ids.index(his_id)])
    return as_records(own_predictions(fitted, position, every_stat(fitted, stats)))[0]


def _parts(fit_ids: Sequence[str]) -> list[Sequence[str]]:
    return [fit_ids[start : start + FITS_AT_A_TIME] for start in range(0, len(fit_ids), FITS_AT_A_TIME)]


async def _position(asked: str, stored: StoredFit) -> int | None:
    return await compute(len(stored.fitted.players), position_asked, asked, stored.fitted.players)


async def _last_to_have(engine: sa.Engine, asked: str, fit_ids: Sequence[str]) -> str | None:
    for part in reversed(_parts(fit_ids)):
        by_id = await _predictions(engine, part, asked)
        by_name = await _cards(engine, part, name_keys(parsed(asked)))
        if having := [fit_id for fit_id in part if fit_id in by_id or by_name.get(fit_id)]:
            return having[-1]
    return None


async def _by_evidence(
    engine: sa.Engine, fit_ids: Sequence[str], followed: Followed
) -> dict[str, Prediction]:
    cards = await _cards(engine, fit_ids, await compute(len(followed.players), followed.index_keys))

    def fits_by_key() -> dict[str, list[str]]:
        fits: dict[str, list[str]] = {}
        for fit_id, among in cards.items():
            if (key := followed.key_among(among)) is not None:
                fits.setdefault(key, []).append(fit_id)
        return fits

    found: dict[str, Prediction] = {}
    # Weighing one fit's cards is about the work of predicting a hundred players.
    for key, fits in (await compute(100 * len(cards), fits_by_key)).items():
        found |= await _predictions(engine, fits, key)
    return found


async def _predictions(engine: sa.Engine, fit_ids: Sequence[str], key: str) -> dict[str, Prediction]:
    found, without = await query(snapshots.read, engine, fit_ids, key)
    for fit_id in without:
        # It may have been deleted meanwhile.
        with suppress(NotFoundError):
            if prediction := snapshots.look_up(await _new_predictions(engine, fit_id), key):
                found[fit_id] = prediction
    return found


async def _cards(engine: sa.Engine, fit_ids: Sequence[str], keys: Sequence[str]) -> dict[str, list[Card]]:
    if not (fit_ids and keys):
        return {}
    found, without = await query(snapshots.read_cards, engine, fit_ids, keys)
    for fit_id in without:
        with suppress(NotFoundError):
            found[fit_id] = snapshots.look_up_cards(await _new_index(engine, fit_id), keys)
    return found


async def _new_predictions(engine: sa.Engine, fit_id: str) -> Snapshot:
    """For a fit of format 1, or with no name. The fit itself stays out of the cache."""
    job = await query(catalog.read, engine, "fit", fit_id)
    fitted = load_fit(job, await players_of(engine, job))

    def made() -> Snapshot:
        return snapshots.of_predictions(every_prediction(fitted), keys_of(fitted.players, fit_id))

    return await _kept(engine, fit_id, await aside(job.submitted, made))


async def _new_index(engine: sa.Engine, fit_id: str) -> Snapshot:
    """For those, and for a fit of format 2."""
    job = await query(catalog.read, engine, "fit", fit_id)
    players = await players_of(engine, job)

    def made() -> Snapshot:
        return snapshots.of_index(index_of(players, keys_of(players, fit_id)))

    return await _kept(engine, fit_id, await aside(job.submitted, made))


async def _kept(engine: sa.Engine, fit_id: str, snapshot: Snapshot) -> Snapshot:
    # A database that can't be written can still be read.
    with suppress(UnavailableError, TimeoutError, *AWAY):
        await query(snapshots.keep, engine, fit_id, snapshot)
    return snapshot
