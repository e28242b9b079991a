"""The distribution of a total: a mixture, over the bands of his playing time, of what each would bring.

Within a band it has the first three moments of a count, or the first two of a value.
"""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from truetalent.analysis.chances import Binned
from truetalent.analysis.uncertainty import bent, unbent
from truetalent.models.worth.playing_time import PlayingTime
from truetalent.models.worth.rates import Rate
from truetalent.stats.arrays import Bools, Floats

# Halvings of the range that holds a quantile. A straight line does the rest.
_HALVINGS = 7
_LEAST_SD, _LEAST_WIDTH = 1e-9, 1e-3
# A distribution is laid out in so many cells, as far as so many sds.
_CELLS, _REACH = 1024, 5.0
# Past this a count is nearly always 0, and the cube root's curve would turn back.
_MOST_BEND = 2.5


@dataclass(frozen=True)
class Cells:
    """One total's chances, for values a step apart from `first` steps on."""

    chances: Floats
    first: int
    step: float

    @property
    def _edges(self) -> Floats:
        return _edges(self.first, len(self.chances), self.step)

    @property
    def _below(self) -> Floats:
        below: Floats = np.concatenate([[0.0], self.chances.cumsum() / self.chances.sum()])
        return below

    def interval(self, level: float) -> tuple[float, float]:
        low, high = np.interp([(1.0 - level) / 2, (1.0 + level) / 2], self._below, self._edges).tolist()
        return low, high

    def binned(self) -> Binned:
        return Binned(self.chances / self.chances.sum(), self.first, self.step)

    def in_steps_of(self, step: float) -> "Cells":
        first, last = (round(edge / step) for edge in self._edges[[0, -1]].tolist())
        below = np.interp(_edges(first, last - first + 1, step), self._edges, self._below)
        return Cells(np.diff(below), first, step)


def _edges(first: int, count: int, step: float) -> Floats:
    return (first + np.arange(count + 1) - 0.5) * step


@dataclass(frozen=True)
class Outcome:
    """Each array has a row for each band and a column for each player."""

    chances: Floats
    means: Floats
    sds: Floats
    # A sixth of the skewness.
    bends: Floats
    is_count: bool

    @classmethod
    def of(cls, time: PlayingTime, rate: Rate, *, is_count: bool) -> Self:
        means = time.middles * (rate.mean + rate.follows_time * time.above_usual(time.middles))
        at_middle = time.middles * rate.luck + time.middles**2 * (rate.talent + rate.drift)
        sds = np.maximum(np.sqrt(at_middle + (time.widths * rate.mean) ** 2 / 12), _LEAST_SD)
        # The third moment of a binomial, a Poisson and a negative binomial alike.
        third = is_count * at_middle * np.maximum(2.0 * at_middle / np.maximum(means, _LEAST_SD) - 1.0, 0.0)
        return cls(time.chances, means, sds, np.minimum(third / sds**3 / 6, _MOST_BEND), is_count)

    def take(self, players: slice | Bools) -> "Outcome":
        arrays = self.chances, self.means, self.sds, self.bends
        chances, means, sds, bends = (
            each[:, players] if isinstance(players, slice) else each.compress(players, 1) for each in arrays
        )
        return Outcome(chances, means, sds, bends, self.is_count)

    @property
    def support(self) -> tuple[float, float]:
        """Of one player's: all but a negligible part lies within."""
        low, high = (self.means + self.sds * bent(each, self.bends) for each in (-_REACH, _REACH))
        return float(low.min()) - _LEAST_WIDTH, float(high.max()) + _LEAST_WIDTH

    def cells(self) -> Cells:
        """Of one player's. 0 is always the middle of a cell, so that two who may not play tie evenly."""
        low, high = self.support
        if self.is_count:
            low = max(low, 0.0)
        step = float(np.ceil((high - low) / _CELLS)) if self.is_count else (high - low) / _CELLS
        first = round(low / step)
        below = self.below(_edges(first, round(high / step) - first + 1, step)[1:-1])
        return Cells(np.maximum(np.diff(below, prepend=0.0, append=1.0), 0.0), first, step)

    def below(self, values: Floats) -> Floats:
        """The chance of less than each, on the smooth curve. One player's takes any number of values."""
        # Imported here, since it would double the time of a command that asks for no total.
        from scipy.special import ndtr

        z = (values - self.means) / self.sds
        found: Floats = (self.chances * ndtr(unbent(z, self.bends) if self.is_count else z)).sum(axis=0)
        return found

    def chance_above(self, values: Floats) -> Floats:
        # Just above the value, so that no playing time, which brings exactly 0, is not above 0.
        cut = np.floor(values + 1e-9) + 0.5 if self.is_count else values + 1e-6
        chance = np.clip(1.0 - self.below(cut), 0.0, 1.0)
        return np.where(cut < 0, 1.0, chance) if self.is_count else chance

    def interval(self, level: float) -> tuple[Floats, Floats]:
        tail, (low, high) = (1.0 - level) / 2, np.zeros((2, self.means.shape[1]))
        # Nothing falls below a count's range that starts at none, so all that it leaves out goes above it.
        from_none = self.below(low + 0.5) >= tail if self.is_count else np.zeros(len(low), bool)
        high[from_none] = self.take(from_none).quantile(level)
        others = self.take(~from_none)
        low[~from_none], high[~from_none] = others.quantile(tail), others.quantile(1.0 - tail)
        return low, high

    def quantile(self, share: float) -> Floats:
        # The mixture's lies between the least and the greatest of its bands' own.
        own = self.means + self.sds * bent(
            NormalDist().inv_cdf(min(max(share, 1e-15), 1 - 1e-15)), self.bends
        )
        low, high = own.min(axis=0), own.max(axis=0)
        if self.is_count:
            return self._count_between(low, high, share)
        found = self._between(low, high, share) if len(own) > 1 else low
        # No playing time brings exactly 0, and that may hold the quantile.
        none = np.full(len(found), 1e-6)
        return np.where((self.below(-none) <= share) & (share <= self.below(none)), 0.0, found)

    def _count_between(self, low: Floats, high: Floats, share: float) -> Floats:
        """The whole number that holds the quantile. Most ranges close in a few halvings."""
        # abs, because one rounded up to zero keeps its minus sign.
        least, most = abs(np.maximum(np.ceil(np.array([low, high]) - 0.5), 0.0))
        while np.count_nonzero(is_open := least < most):
            middle = np.floor((least + most)[is_open] / 2)
            is_under = self.take(is_open).below(middle + 0.5) < share
            least[is_open] = np.where(is_under, middle + 1.0, least[is_open])
            most[is_open] = np.where(is_under, most[is_open], middle)
        count: Floats = least
        return count

    def _between(self, low: Floats, high: Floats, share: float) -> Floats:
        at_low, at_high = self.below(low), self.below(high)
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            is_under = (at_middle := self.below(middle)) < share
            low, at_low = np.where(is_under, middle, low), np.where(is_under, at_middle, at_low)
            high, at_high = np.where(is_under, high, middle), np.where(is_under, at_high, at_middle)
        along = np.clip((share - at_low) / np.maximum(at_high - at_low, 1e-300), 0.0, 1.0)
        return low + along * (high - low)
