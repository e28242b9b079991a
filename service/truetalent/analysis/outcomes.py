"""The distribution of a total: a mixture, over the bands of his playing time, of what each would bring.

Within a band it has the first three moments of a count, or the first two of a value.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from truetalent.analysis.chances import Binned
from truetalent.analysis.uncertainty import bent, unbent
from truetalent.models.worth.playing_time import PlayingTime
from truetalent.models.worth.rates import Rate
from truetalent.stats.arrays import Floats, Ints
from truetalent.stats.crossing import Crossing, crossing, deviates

# The range that holds a value's quantile is cut into so many steps. A straight line does the rest.
_STEPS = 128
# A value this near to 0 is the 0 that no playing time brings.
_NONE = 1e-6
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

    def take(self, players: slice | Ints) -> "Outcome":
        arrays = self.chances, self.means, self.sds, self.bends
        chances, means, sds, bends = (
            each[:, players] if isinstance(players, slice) else each.take(players, 1) for each in arrays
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
        # Imported late, as in `deviates`.
        from scipy.special import ndtr

        z = (values - self.means) / self.sds
        found: Floats = (self.chances * ndtr(unbent(z, self.bends) if self.is_count else z)).sum(axis=0)
        return found

    def chance_above(self, values: Floats) -> Floats:
        # Just above the value, so that no playing time, which brings exactly 0, is not above 0.
        cut = np.floor(values + 1e-9) + 0.5 if self.is_count else values + _NONE
        chance = np.clip(1.0 - self.below(cut), 0.0, 1.0)
        return np.where(cut < 0, 1.0, chance) if self.is_count else chance

    def interval(self, level: float) -> tuple[Floats, Floats]:
        tail = (1.0 - level) / 2
        low = self.quantile(tail)
        # Nothing falls below a count's range that starts at none, so all that it leaves out goes above it.
        high = self.quantile(np.where((low == 0) & self.is_count, level, 1.0 - tail))
        # A value's ends are each found to within a step, and at a level near 0 they may be closer than that.
        return np.minimum(low, high), np.maximum(low, high)

    def quantile(self, share: Floats | float) -> Floats:
        share = np.broadcast_to(share, self.means.shape[1])
        # The mixture's lies between the least and the greatest of its bands' own.
        own = self.means + self.sds * bent(deviates(share), self.bends)
        low, high = own.min(axis=0), own.max(axis=0)
        if self.is_count:
            # abs, because one rounded up to zero keeps its minus sign.
            least, most = abs(np.maximum(np.ceil(np.array([low, high]) - 0.5), 0.0))
            count: Floats = least + self._crossing(share, least - 0.5, 1.0, most - least + 1).under
            return count
        step = np.maximum(high - low, 1e-100) / _STEPS
        under, at_under, at_next = self._crossing(share, low - step, step, 1 + (_STEPS + 1.0) * (low < high))
        left, right = np.maximum(low + (under - 1) * step, low), low + under * step
        # No playing time brings exactly 0, so the curve leaps there, and no line may be drawn across that.
        near = np.flatnonzero((left < _NONE) & (right > -_NONE))
        less, no_more = (self.take(near).below(np.full(len(near), each)) for each in (-_NONE, _NONE))
        from_none, to_none = share[near] >= less, share[near] <= no_more
        left[near[from_none]], at_under[near[from_none]] = 0.0, no_more[from_none]
        right[near[to_none]], at_next[near[to_none]] = 0.0, less[to_none]
        along = np.clip((share - at_under) / np.maximum(at_next - at_under, 1e-300), 0.0, 1.0)
        found: Floats = left + along * (right - left)
        return found

    def _crossing(self, share: Floats, start: Floats, step: Floats | float, last: Floats) -> Crossing:
        """Among the values that are a whole number of steps from `start`."""
        steps = np.broadcast_to(step, len(start))
        mean = (self.chances * self.means).sum(axis=0)
        variance = (self.chances * (np.square(self.means - mean) + np.square(self.sds))).sum(axis=0)

        def below(points: Floats, which: Ints) -> Floats:
            some = self if len(which) == len(start) else self.take(which)
            return some.below(start[which] + points * steps[which])

        return crossing(below, share, last, (mean - start) / steps, np.sqrt(variance) / steps)
