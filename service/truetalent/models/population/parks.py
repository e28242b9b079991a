"""The majors' parks before any one season, and a league's own. `python -m benchmarks.constants` writes ours.

A park's effect is, by link, half of both sides' θ there less their θ in its club's road games. The constants
say how much of that holds.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import numpy as np
import orjson

from truetalent.models.filter.chain import chain_of
from truetalent.models.filter.labels import Labelled, as_array, as_labelled
from truetalent.models.population.majors import is_year, known_levels
from truetalent.sides.side import Side

# A season in a park counts this share of the one after it, and so many neutral seasons are added.
_DECAY, _NEUTRAL_SEASONS = 0.8, 1.0
# A fit knows each club's park from next season to so many ago. An older line takes the oldest's.
_SEASONS_BACK = 12
_DECIMALS = 5


@cache
def _shipped(side: str) -> Any:
    return orjson.loads(files(__package__).joinpath(f"{side}_parks.json").read_bytes())


@lru_cache(maxsize=32)
def known_parks(side: Side, season: int | None) -> Labelled:
    """`homes`, each club's parks from next season backward, and their `effects`. Default: the latest."""
    table = _shipped(side.name)
    homes = {
        club: {int(year): park for year, park in moves.items()} for club, moves in table["homes"].items()
    }
    season = season if season is not None and is_year(season) else table["latest"]
    by_club = {club: _homes_before(moves, season + 1) for club, moves in homes.items()}
    parks = dict.fromkeys(park for each in by_club.values() for park in each)
    effects = {park: _effect(table["seasons"].get(park, []), season, len(table["links"])) for park in parks}
    links = [tuple(table["links"])]
    return {"homes": by_club, "effects": {park: as_labelled(each, links) for park, each in effects.items()}}


def _homes_before(moves: Mapping[int, str], season: int) -> list[str]:
    """The latest first, and the oldest park only once."""
    years = range(season, season - _SEASONS_BACK - 2, -1)
    parks = [moves[max((each for each in moves if each <= year), default=min(moves))] for year in years]
    while parks[-2:-1] == parks[-1:]:
        parks.pop()
    return parks


def _effect(rows: list[list[float]], season: int, links: int) -> Any:
    """Each row is a year, its share of a whole season, and its effects."""
    earlier = np.array([row for row in rows if row[0] < season]).reshape(-1, 2 + links)
    weights = earlier[:, 1] * _DECAY ** (earlier[:, 0].max(initial=0) - earlier[:, 0])
    return np.round(weights @ earlier[:, 2:] / (weights.sum() + _NEUTRAL_SEASONS), _DECIMALS)


def from_run_factors(factors: Mapping[str, float], side: Side, measured: Labelled) -> dict[str, Any]:
    """Effects that change a line's runs by each factor, and its links as the majors' parks usually do."""
    chain, effects = chain_of(side, side.links), known_parks(side, None)["effects"]
    level, (stat, runs_for_each) = known_levels(chain, None).levels[:, :1], side.runs
    slopes = as_array(
        {link: row.get("park", 0.0) for link, row in measured["offsets"].items()}, [chain.links]
    )
    found = chain.valued(level, (stat,), chain.scorebook({}))
    gain = runs_for_each * side.stats[stat].ceiling * np.sin(2 * found.theta[0, 0]) * found.gradient[0, :, 0]
    parks = as_array(effects, [tuple(effects), chain.links])
    runs = parks @ (gain * slopes)
    usual = runs @ parks / max(runs @ runs, 1e-12)
    return {club: as_labelled(usual * (factor - 1.0), [chain.links]) for club, factor in factors.items()}
