"""A stat as a function of a line's counts, whether those happened or are expected."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from truetalent.stats.arrays import Floats

Weights = Mapping[str, float]


@dataclass(frozen=True)
class Endings:
    """The ways in which a plate appearance can go, each as the counts that it adds one to."""

    each: tuple[tuple[str, ...], ...]
    # Counts so rare that a line without them is read as having none.
    rare: tuple[str, ...]
    # Counts that end none, such as outs, and what each of the others usually adds to them.
    following: Mapping[str, Weights] = field(default_factory=dict)

    def added(self, weights: Weights, ending: tuple[str, ...]) -> float:
        """What an ending usually adds to a weighted sum of counts."""
        through = (weights.get(name, 0) * _weight(each, ending) for name, each in self.following.items())
        return _weight(weights, ending) + sum(through)

    @cached_property
    def counts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for ending in self.each for name in ending))

    @cached_property
    def table(self) -> Floats:
        """A row for each ending and a column for each count."""
        return np.array([[name in ending for name in self.counts] for ending in self.each], np.float64)

    @cached_property
    def how_many(self) -> list[Weights]:
        """For each ending, the sum of a line's counts that tells how often it came."""
        inverse = np.linalg.pinv(self.table).T.round(12).tolist()
        return [{name: each for name, each in zip(self.counts, row, strict=True) if each} for row in inverse]


class Counts(Protocol):
    """Columns by name, with NaN for "not given": `Players`, a `History` or a dict."""

    def __getitem__(self, name: str, /) -> Floats: ...

    def __contains__(self, name: str, /) -> bool: ...

    def __len__(self) -> int: ...


def total(weights: Weights, counts: Counts, needs: tuple[str, ...] = ()) -> Floats:
    """The weighted sum of counts. One that is missing counts as 0, or makes it NaN if it is in `needs`."""
    summed = np.zeros(_shape_of(counts))
    for name, weight in weights.items():
        if name in counts:
            count = counts[name] if name in needs else np.fmax(counts[name], 0.0)
            summed += count if weight == 1 else weight * count
        elif name in needs:
            summed += np.nan
    return summed


def share(part: Floats, whole: Floats) -> Floats:
    """NaN where there is no whole."""
    return part / np.where(whole > 0, whole, np.nan)


def _shape_of(counts: Counts) -> tuple[int, ...]:
    return np.shape(next(iter(counts.values()))) if isinstance(counts, Mapping) else (len(counts),)


@dataclass(frozen=True)
class Ratio:
    numerator: Weights
    denominator: Weights


@dataclass(frozen=True)
class Stat:
    name: str
    label: str
    # It is their sum. Only OPS has two.
    ratios: tuple[Ratio, ...]
    ceiling: float = 1.0
    higher_is_better: bool = True
    # Whether it is written as a percentage, and not as an average is.
    is_rate: bool = False
    # One that people ask whether he will beat.
    mark: float = 0.1
    # In a file of projections. See `Field.headers`.
    headers: str = ""
    # How closely a projection of it is matched, as an sd of its θ. Stats overlap, and a vendor's are rounded.
    projection_slack: float = 4e-4
    # Whether it can be asked for. If not, it serves only to work out others.
    is_public: bool = True
    decimals: int = 3
    # For a count that comes in clumps, as runs do: its variance by luck, over the count itself.
    clumping: float | None = None
    # Counts from which it can be predicted in a league that does not record its own.
    also_from: tuple[str, ...] = ()
    # The stat whose league value it is moved to share, by adding one number to everyone's.
    centred_on: str | None = None
    # Its side's, which fills them in.
    endings: Endings = field(default=Endings((), ()), repr=False)

    @cached_property
    def counts(self) -> tuple[str, ...]:
        used = (name for ratio in self.ratios for name in (*ratio.numerator, *ratio.denominator))
        return tuple(dict.fromkeys(used))

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The counts without which it can't be told."""
        return tuple(name for name in self.counts if name not in self.endings.rare)

    @property
    def is_binomial(self) -> bool:
        """Whether each trial adds 0 or 1, so that its outcomes are whole counts."""
        return self.ceiling == 1

    def trials(self, counts: Counts) -> Floats:
        """Its denominator; for OPS, plate appearances."""
        return total(self.ratios[0].denominator, counts, self.needs)

    def of(self, counts: Counts) -> Floats:
        """NaN where a count that it needs is missing, or there are no trials."""
        values = [value for value, _ in self._parts(counts)]
        return sum(values[1:], values[0])

    def luck_variance(self, counts: Counts) -> Floats:
        """The variance of one trial, for a player whose chances are in proportion to `counts`."""
        parts, added = self._parts(counts), self.endings.added
        if self.clumping:
            return self.clumping * sum(self.ratios[0].numerator.values()) * parts[0][0]
        variance = np.zeros(_shape_of(counts))
        for ending, how_many in zip(self.endings.each, self.endings.how_many, strict=True):
            effect = sum(
                (added(ratio.numerator, ending) - value * added(ratio.denominator, ending)) / trials
                for ratio, (value, trials) in zip(self.ratios, parts, strict=True)
            )
            variance += total(how_many, counts) * np.square(effect)
        return variance * parts[0][1]

    def _parts(self, counts: Counts) -> list[tuple[Floats, Floats]]:
        """Each ratio's value and denominator."""
        parts, needs = [], self.needs
        for ratio in self.ratios:
            trials = total(ratio.denominator, counts, needs)
            trials = np.where(trials > 0, trials, np.nan)
            parts.append((total(ratio.numerator, counts, needs) / trials, trials))
        return parts


def _weight(weights: Weights, names: tuple[str, ...]) -> float:
    return sum(weights.get(name, 0) for name in names)
