"""The majors' level and calendar in each season. `python -m benchmarks.constants` writes them."""

from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from math import asin
from typing import Any, NamedTuple

import numpy as np
import orjson

from truetalent.models.filter.chain import Chain
from truetalent.models.filter.lines import OLDEST
from truetalent.sides.side import Side
from truetalent.stats.arrays import Floats

# The usual level is that of so many of the latest seasons.
_USUAL_SEASONS = 15
_GAMES = 162
# For a season whose days are not known.
_OPENING, _CLOSING = "03-26", "09-27"
# An earlier number counts a league's own seasons, and is no year.
_FIRST_YEAR = 1871


class Known(NamedTuple):
    # θ by link, with a column for each season ago. The last stands for any older.
    levels: Floats
    # How many years this season lies outside those that are known; None if its year is not known.
    years_outside: int | None


@cache
def _seasons(side: str) -> dict[int, Any]:
    table = orjson.loads(files(__package__).joinpath(f"{side}_levels.json").read_bytes())
    return {int(year): season for year, season in table.items()}


def is_year(season: int | None) -> bool:
    return season is not None and season >= _FIRST_YEAR


@lru_cache(maxsize=64)
def known_levels(chain: Chain, season: int | None) -> Known:
    """A season outside the table stands at the nearest in it."""
    seasons = _seasons(chain.side.name)
    links = [chain.side.links[name] for name in chain.links]
    rates = np.array(
        [[each["rates"].get(link.name, link.usual) for each in seasons.values()] for link in links]
    )
    first, last, agos = min(seasons), max(seasons), np.arange(OLDEST + 1)
    if season is None or not is_year(season):
        usual = rates[:, -_USUAL_SEASONS:].mean(axis=1, keepdims=True)
        return Known(np.arcsin(np.sqrt(usual)).repeat(len(agos), axis=1), None)
    columns = np.clip(season - agos, first, last) - first
    return Known(np.arcsin(np.sqrt(rates[:, columns])), max(first - season, season - last, 0))


def level_so_far(chain: Chain, season: int | None, regular: float) -> Floats | None:
    """The majors' pooled θ by the time that a regular had these trials, where that is known."""
    known = _seasons(chain.side.name).get(season or 0, {})
    if not (cuts := known.get("so_far")):
        return None
    whole = known_levels(chain, season).levels[:, 0]
    regulars = [cut["regular"] for cut in cuts] + [regular_by(chain.side, season or 0)]
    return np.array(
        [
            np.interp(regular, regulars, [*(_theta(cut["rates"].get(link), last) for cut in cuts), last])
            for link, last in zip(chain.links, whole.tolist(), strict=True)
        ]
    )


def _theta(rate: float | None, otherwise: float) -> float:
    return otherwise if rate is None else asin(rate**0.5)


def regular_by(side: Side, season: int, day: str | None = None) -> float:
    """A regular's trials in that season, or by that day of it."""
    known, played = _seasons(side.name).get(season, {}), share_of_full_season(side.name, season)
    whole: float = known.get("regular", side.full_season * played)
    if day is None:
        return whole
    cuts = known.get("so_far", ())
    shares = [share_of_full_season(side.name, season, f"{season}-{cut['through']}") for cut in cuts]
    regulars = [0.0, *(cut["regular"] for cut in cuts), whole]
    return float(np.interp(share_of_full_season(side.name, season, day), [0, *shares, played], regulars))


def share_of_full_season(side: str, season: int, day: str | None = None) -> float:
    """The games that a club played in that season, or by that day of it, as a share of 162."""
    known = _seasons(side).get(season, {})
    whole: float = known.get("games", _GAMES) / _GAMES
    if day is None:
        return whole
    opening = date.fromisoformat(f"{season}-{known.get('opening', _OPENING)}")
    closing = date.fromisoformat(f"{season}-{known.get('closing', _CLOSING)}")
    passed = ((date.fromisoformat(day) - opening).days + 1) / ((closing - opening).days + 1)
    return whole * min(max(passed, 0.0), 1.0)
