"""One player's total over several seasons, and several players' together. Nothing is drawn at random.

His seasons hang together in two ways: they share his talent, and whoever loses his job in one seldom has it
in the next. Given one hidden normal number for each, they are independent, so their characteristic functions
multiply. Quadrature then averages over the two.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from truetalent.analysis.outcomes import Cells, Outcome
from truetalent.models.worth.playing_time import PlayingTime
from truetalent.models.worth.rates import Rate
from truetalent.stats.arrays import Floats

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(13)
_WEIGHTS = _WEIGHTS / _WEIGHTS.sum()
# The cells of one player's distribution, and the most of a sum's.
_CELLS, _CELLS_OF_A_SUM = 512, 4096
# With more of his talent shared than this, the nodes would show through.
_MOST_SHARED = 0.97


@dataclass(frozen=True)
class Season:
    """One player's. Each array has the one column."""

    time: PlayingTime
    rate: Rate
    # The correlation of its playing time with his hidden fortune.
    fortune: float

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(self.time, self.rate, is_count=False)


def over_seasons(seasons: Sequence[Season]) -> Cells:
    if len(seasons) == 1:
        return seasons[0].outcome.cells()
    low, high = np.sum([season.outcome.support for season in seasons], axis=0)
    step = (high - low) / (_CELLS - 12)
    first = int(np.floor(low / step)) - 5
    frequencies = 2 * np.pi * np.fft.rfftfreq(_CELLS, step)
    shared = _shared_talent(seasons)
    given_both = np.prod([_characteristic(season, shared, frequencies) for season in seasons], axis=0)
    # A blur of about a cell keeps the exact 0 of no playing time from ringing.
    blurred = _WEIGHTS @ (_WEIGHTS @ given_both) * np.exp(-0.5 * (frequencies * step) ** 2)
    chances = np.fft.irfft(np.conj(blurred * np.exp(-1j * frequencies * first * step)), _CELLS)
    return Cells(np.maximum(chances, 0.0), first, step)


def _shared_talent(seasons: Sequence[Season]) -> float:
    """The one correlation between any two seasons that gives their sum the variance that it has."""
    sds = np.ravel([season.time.expected * np.sqrt(season.rate.talent) for season in seasons])
    kept = np.maximum(np.ravel([season.rate.kept * np.ones(1) for season in seasons]), 1e-9)
    # Talent moves a step a year, so of two seasons the later has what is left of the earlier.
    correlations = np.minimum.outer(kept, kept) / np.maximum.outer(kept, kept)
    pairs = np.triu(np.outer(sds, sds), 1)
    return min(float((pairs * correlations).sum() / max(pairs.sum(), 1e-300)), _MOST_SHARED)


def _characteristic(season: Season, shared: float, frequencies: Floats) -> np.ndarray:
    """Shape (talents, fortunes, frequencies)."""
    from scipy.special import ndtr, ndtri

    rate, fortune = season.rate, season.fortune
    talents = rate.mean + np.sqrt(shared * rate.talent) * _NODES
    given = Outcome.of(
        season.time, replace(rate, mean=talents, talent=(1 - shared) * rate.talent), is_count=False
    )
    means, sds = given.means.T[:, :, None], given.sds.T[:, :, None]
    in_band = np.exp(1j * means * frequencies - 0.5 * (sds * frequencies) ** 2)
    ends = ndtri(np.clip(season.time.chances[:-1, 0].cumsum(), 0.0, 1.0))
    below = ndtr((ends - fortune * _NODES[:, None]) / np.sqrt(1.0 - fortune**2))
    found: np.ndarray = np.diff(below, prepend=0.0, append=1.0) @ in_band
    return found


def added(parts: Sequence[Cells]) -> Cells:
    """Of independent totals."""
    if len(parts) == 1:
        return parts[0]
    step = sum(len(part.chances) * part.step for part in parts) / _CELLS_OF_A_SUM
    chances, first = np.ones(1), 0
    for part in parts:
        again = part.in_steps_of(step)
        chances, first = np.convolve(chances, again.chances), first + again.first
    return Cells(chances, first, step)
