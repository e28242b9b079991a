"""Playing time to come, as a distribution over shares of the most that a player could have.

The shares are none at all, and then bands. The log of each one's chance is a sum of a few shapes, and the
weight of each shape is a line in what is known of the player. So one regression gives his expected playing
time, the long tail of an injury, and the chance that he never plays again.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from truetalent.stats.arrays import Bools, Floats, Ints

# By term, and then by shape.
Slopes = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class PlayingTime:
    """Each array has a row for each band and a column for each player. Within a band it is spread evenly."""

    chances: Floats
    middles: Floats
    widths: Floats

    @classmethod
    def sure(cls, trials: Floats) -> Self:
        return cls(np.ones((1, len(trials))), trials[None], np.zeros((1, len(trials))))

    def unless(self, is_given: Bools, trials: Floats) -> "PlayingTime":
        """With these players' own figures in place of theirs."""
        middles, widths = np.where(is_given, trials, self.middles), np.where(is_given, 0.0, self.widths)
        return PlayingTime(self.chances, middles, widths)

    def of_player(self, at: int) -> "PlayingTime":
        return PlayingTime(self.chances[:, [at]], self.middles[:, [at]], self.widths[:, [at]])

    @property
    def expected(self) -> Floats:
        # From the first band's, so that a figure that was given comes back exactly.
        mean: Floats = self.middles[0] + (self.chances * (self.middles - self.middles[0])).sum(axis=0)
        return mean

    def above_usual(self, trials: Floats) -> Floats:
        """How far these are above his playing time as a trial finds it, in shares of the top band.

        So weighted by playing time it averages 0, and a rate that follows it keeps its mean.
        """
        usual = (self.chances * self.middles**2).sum(axis=0) / np.maximum(self.expected, 1e-9)
        above: Floats = (trials - usual) / np.maximum(self.middles[-1], 1e-9)
        return above

    @property
    def chance_of_any(self) -> Floats:
        chance: Floats = 1.0 - np.where(self.middles[-1] > 0, self.chances[0] * (self.middles[0] == 0), 1.0)
        return chance


@dataclass(frozen=True)
class Bands:
    """A side's. The first is no playing time at all."""

    # The shares between them, and those past which the log of a chance may take another slope.
    inner_edges: tuple[float, ...]
    bends: tuple[float, ...] = ()

    @cached_property
    def edges(self) -> Floats:
        return np.array([0.0, *self.inner_edges, 1.0])

    @cached_property
    def shares(self) -> Floats:
        return np.concatenate([[0.0], (self.edges[:-1] + self.edges[1:]) / 2])

    @cached_property
    def _widths(self) -> Floats:
        return np.diff(self.edges, prepend=0.0)

    @cached_property
    def shapes(self) -> dict[str, Floats]:
        shares = self.shares
        smooth = {"root": np.sqrt(shares), "share": shares, "square": shares**2, "top": shares**8}
        bent = {f"past {bend}": np.maximum(shares - bend, 0.0) for bend in self.bends}
        return {"none": (shares == 0).astype(np.float64), **smooth, **bent}

    def holding(self, shares: Floats) -> Ints:
        return np.minimum(self.edges.searchsorted(shares), len(self.shares) - 1)

    def log_odds(self, slopes: Slopes, terms: Mapping[str, Floats]) -> Floats:
        """What these terms add to the log of each band's chance. A term that has no slopes adds nothing."""
        names = [name for name in terms if name in slopes]
        table = np.array([[slopes[name].get(shape, 0.0) for name in names] for shape in self.shapes])
        found: Floats = (np.array([*self.shapes.values()]).T @ table) @ np.array(
            [terms[name] for name in names]
        )
        return found

    def chances(self, odds: Floats) -> Floats:
        odds = odds + np.log(np.where(self.shares > 0, self._widths, 1.0))[:, None]
        weights = np.exp(odds - odds.max(axis=0))
        chances: Floats = weights / weights.sum(axis=0)
        return chances

    def time(self, odds: Floats, most: float) -> PlayingTime:
        each = np.full(odds.shape[1], most)
        return PlayingTime(self.chances(odds), np.outer(self.shares, each), np.outer(self._widths, each))
