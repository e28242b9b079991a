"""The one table of stats, each a function of a line's counts, whether those happened or are expected."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from truetalent.stats.arrays import Floats

Weights = Mapping[str, float]

# Runs are a difference in wOBA, over this, times plate appearances.
WOBA_SCALE = 1.2
# Rare enough that a line without them is read as having none.
MINOR_COUNTS = ("triples", "intentional_walks", "hit_by_pitch", "sacrifice_flies")
PLATE_APPEARANCES: Weights = {"at_bats": 1, "walks": 1, "hit_by_pitch": 1, "sacrifice_flies": 1}
_AT_BATS: Weights = {"at_bats": 1}

# How a plate appearance can end: the counts that it adds one to, and how to tell from a line how many did.
_OUTCOMES: tuple[tuple[tuple[str, ...], Weights], ...] = (
    (("at_bats",), {"at_bats": 1, "hits": -1, "strikeouts": -1}),
    (("at_bats", "strikeouts"), {"strikeouts": 1}),
    (("at_bats", "hits"), {"hits": 1, "doubles": -1, "triples": -1, "home_runs": -1}),
    *((("at_bats", "hits", kind), {kind: 1}) for kind in ("doubles", "triples", "home_runs")),
    (("walks",), {"walks": 1, "intentional_walks": -1}),
    (("walks", "intentional_walks"), {"intentional_walks": 1}),
    *(((kind,), {kind: 1}) for kind in ("hit_by_pitch", "sacrifice_flies")),
)


class Counts(Protocol):
    """Columns by name, with NaN for "not given": `Players`, a `History` or a dict."""

    def __getitem__(self, name: str, /) -> Floats: ...

    def __contains__(self, name: str, /) -> bool: ...


def total(weights: Weights, counts: Counts, needs: tuple[str, ...] = ()) -> Floats:
    """The weighted sum of counts. One that is missing counts as 0, or makes it NaN if it is in `needs`."""
    summed = np.zeros(np.shape(counts["at_bats"]))
    for name, weight in weights.items():
        if name in counts:
            count = counts[name] if name in needs else np.fmax(counts[name], 0.0)
            summed += count if weight == 1 else weight * count
        elif name in needs:
            summed += np.nan
    return summed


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

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The counts without which it can't be told."""
        used = (name for ratio in self.ratios for name in (*ratio.numerator, *ratio.denominator))
        return tuple(name for name in dict.fromkeys(used) if name not in MINOR_COUNTS)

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
        """The variance of one trial, for a batter whose chances are in proportion to `counts`."""
        parts = self._parts(counts)
        variance = np.zeros(np.shape(counts["at_bats"]))
        for added, how_many in _OUTCOMES:
            effect = sum(
                (_weight(ratio.numerator, added) - value * _weight(ratio.denominator, added)) / trials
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


def _hits_worth(single: float, double: float, triple: float, home_run: float) -> Weights:
    """`hits` holds the longer ones too, so each of those weighs what it adds to a single."""
    longer = {"doubles": double, "triples": triple, "home_runs": home_run}
    return {"hits": single} | {name: worth - single for name, worth in longer.items()}


def _rate(name: str, label: str, count: str, higher_is_better: bool = True) -> Stat:
    return Stat(name, label, (Ratio({count: 1}, PLATE_APPEARANCES),), 1.0, higher_is_better, is_rate=True)


_ON_BASE = Ratio({"hits": 1, "walks": 1, "hit_by_pitch": 1}, PLATE_APPEARANCES)
_SLUGGING = Ratio(_hits_worth(1, 2, 3, 4), _AT_BATS)
_WEIGHTED_ON_BASE = Ratio(
    {**_hits_worth(0.88, 1.25, 1.58, 2.03), "walks": 0.69, "intentional_walks": -0.69, "hit_by_pitch": 0.72},
    {**PLATE_APPEARANCES, "intentional_walks": -1},
)

STATS: dict[str, Stat] = {
    stat.name: stat
    for stat in (
        Stat("avg", "AVG", (Ratio({"hits": 1}, _AT_BATS),)),
        Stat("obp", "OBP", (_ON_BASE,)),
        Stat("slg", "SLG", (_SLUGGING,), ceiling=4.0),
        Stat("ops", "OPS", (_ON_BASE, _SLUGGING), ceiling=5.0),
        Stat("woba", "wOBA", (_WEIGHTED_ON_BASE,), ceiling=2.03),
        _rate("k_rate", "K%", "strikeouts", higher_is_better=False),
        _rate("bb_rate", "BB%", "walks"),
        _rate("hr_rate", "HR%", "home_runs"),
    )
}
