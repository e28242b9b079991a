"""Who of several players is best, by quadrature over each one's distribution. Nothing is drawn at random."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from truetalent.analysis.uncertainty import upper_tail
from truetalent.stats.arrays import Floats

# Exact for a product of up to twenty straight lines, which is what `Binned` gives between two edges.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(10)
_NORMAL_EDGES = np.linspace(-8, 8, 17)
_KEPT_SHARES = upper_tail(np.linspace(6, -6, 241))


class Distribution(Protocol):
    @property
    def edges(self) -> Floats:
        """They span it, and between two of them it is smooth."""

    def at(self, points: Floats) -> tuple[Floats, Floats]:
        """The chance of less than each point, and the density there."""


@dataclass(frozen=True)
class Normal:
    mean: float
    sd: float

    @property
    def edges(self) -> Floats:
        return self.mean + self.sd * _NORMAL_EDGES

    def at(self, points: Floats) -> tuple[Floats, Floats]:
        z = (points - self.mean) / self.sd
        return upper_tail(-z), np.exp(-z * z / 2) / (self.sd * np.sqrt(2 * np.pi))


class Binned:
    """Chances of values a step apart. Each is spread over its cell, so a tie is split evenly."""

    def __init__(self, chances: Floats, first: int = 0, step: float | None = None) -> None:
        """The values start at `first` steps. By default they are a count as a share of its trials."""
        below = np.concatenate([[0.0], np.cumsum(chances)])
        # Over a long span, neighbouring cells are joined.
        ends = below.searchsorted(_KEPT_SHARES)
        kept = np.unique([ends - 1, ends])
        self.edges: Floats = (
            (kept - 0.5) / (len(chances) - 1) if step is None else (first + kept - 0.5) * step
        )
        self._below = below[kept]

    def at(self, points: Floats) -> tuple[Floats, Floats]:
        densities = np.concatenate([[0.0], np.diff(self._below) / np.diff(self.edges), [0.0]])
        return np.interp(points, self.edges, self._below), densities[self.edges.searchsorted(points)]


def chances_best(distributions: Sequence[Distribution], higher_is_better: bool) -> Floats:
    """For independent quantities: each one's density, times the chance that all the others are worse."""
    edges = np.unique(np.concatenate([each.edges for each in distributions]))
    halves = np.diff(edges)[:, None] / 2
    points, weights = (edges[:-1, None] + halves * (1 + _NODES)).ravel(), (halves * _WEIGHTS).ravel()
    below, densities = map(np.array, zip(*(each.at(points) for each in distributions), strict=True))
    worse = np.maximum(below if higher_is_better else 1 - below, 1e-12)
    chances: Floats = (densities * worse.prod(axis=0) / worse) @ weights
    return chances / float(chances.sum())


def chance_of_more(first: Floats, second: Floats) -> float:
    """That one count is strictly above another, from the chances of 0, 1, 2 and so on."""
    fewer = np.concatenate([[0.0], np.cumsum(second)])
    return min(float(first @ fewer[np.minimum(np.arange(len(first)), len(second))]), 1.0)


def count_chances(share: float, variance: float, trials: float) -> Floats:
    """P(0), ..., P(trials), beta-binomial. The beta is worth 1/(4·variance of θ) - 1 trials."""
    worth = np.clip(0.25 / max(variance, 1e-12) - 1, 0.5, 1e9)
    share = np.clip(share, 1e-9, 1 - 1e-9)
    count = np.arange(trials)
    left = trials - count
    steps = np.log(left * (count + worth * share) / ((count + 1) * (left - 1 + worth * (1 - share))))
    log_chances = np.concatenate([[0.0], np.cumsum(steps)])
    chances: Floats = np.exp(log_chances - log_chances.max())
    return chances / float(chances.sum())
