"""Each park's effect in each season, and each club's parks."""

import numpy as np

from benchmarks.deriving.levels import tallies
from benchmarks.rig.seasons import Seasons
from truetalent.sides.batting import PLATE_APPEARANCES
from truetalent.sides.clubs import clubs_called
from truetalent.sides.transform import observed_theta

# Moves that came after the last season measured.
_LATER_MOVES = {"TBA": {2026: "STP01"}}
_LATEST = 2026
# Both sides' at-bats in a club's home games.
_WHOLE_SEASON = 5500


def parks_by_season(seasons: Seasons) -> dict:
    side, table = seasons.side, seasons.table("parks").sort_values(["season", "team"])
    table = table.assign(batters_faced=table[list(PLATE_APPEARANCES)].sum(axis=1))
    home, road = (table[table["where"] == where] for where in ("home", "road"))
    at_home, on_road = tallies(home, side), tallies(road, side)
    measured = at_home[1].all(axis=1)
    effects = (observed_theta(*at_home) - observed_theta(*on_road))[measured].T / 2
    homes, parks = {}, {}
    for row, effect in zip(home.itertuples(), effects, strict=True):
        (club,) = clubs_called(row.team)
        moves = homes.setdefault(club, {})
        if row.park not in list(moves.values())[-1:]:
            moves[row.season] = row.park
        share = round(min(row.at_bats / _WHOLE_SEASON, 1.0), 1)
        parks.setdefault(row.park, []).append([row.season, share, *np.round(effect, 4).tolist()])
    homes = {club: moves | _LATER_MOVES.get(club, {}) for club, moves in sorted(homes.items())}
    links = [name for name, is_measured in zip(side.links, measured, strict=True) if is_measured]
    return {"latest": _LATEST, "links": links, "homes": homes, "seasons": dict(sorted(parks.items()))}
