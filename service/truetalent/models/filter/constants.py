"""What the model brings to a league, by link and term. `python -m benchmarks.constants` derives them.

A fit stores them, and predicts from its own copy. Each is defined so that zero does nothing, since a name
that a fit lacks is zero. Sds, slopes and offsets are in units of θ.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from truetalent.models.filter.chain import Chain
from truetalent.models.filter.labels import Axes, Labelled, arrays_for, axes_of, by, labelled
from truetalent.models.filter.offsets import OFFSETS
from truetalent.models.filter.terms import TERMS
from truetalent.sides.fields import HANDS, LEVELS
from truetalent.stats.arrays import Floats

# The axes.
LINK, TERM, OFFSET, LEVEL = "link", "term", "offset", "level"
SIGNAL, EXPECTED, STAT = "signal", "expected", "stat"
WHEN, POWER, HAND = "when", "power", "hand"
# Terms that the filter reads by name.
_ALWAYS = ("intercept", "role")


@dataclass(frozen=True)
class Constants:
    axes: Axes

    # The covariance of talent about its mean, and the share of it kept from a season to the next.
    spread: Floats = by(LINK, LINK)
    kept: Floats = by(LINK)
    # Slopes in `TERMS`: in every season, in this one only, and once a projection has been believed.
    steady: Floats = by(LINK, TERM)
    late: Floats = by(LINK, TERM)
    projected: Floats = by(LINK, TERM)
    # Slopes in `TERMS` of the log of talent's sd.
    widening: Floats = by(LINK, TERM)
    # Slopes in `OFFSETS`.
    offsets: Floats = by(LINK, OFFSET)
    # What is added for each unit that his earlier seasons showed, and more with his role now.
    lasting: Floats = by(LINK, LINK)
    lasting_in_role: Floats = by(LINK)
    # The trials that make a record. With fewer, a player is partly taken for one who has none.
    record_trials: float = by()

    # An outsider's gap to the rest, and how many times more outsiders differ.
    outsider_gap: Floats = by(LINK, TERM)
    outsider_spread: Floats = by(LINK)

    # At each level of play: the sd of what belongs to one season alone; what the level adds to θ; how much
    # more talent shows there; and the share of a trial's worth that is lost.
    noise: Floats = by(LINK, LEVEL)
    level_offset: Floats = by(LINK, LEVEL)
    stretch: Floats = by(LINK, LEVEL)
    discount: Floats = by(LINK, LEVEL)

    # Successes added for each of `measuring.contact_signals`, and the worth that a trial so corrected gains.
    contact: Floats = by(LINK, SIGNAL)
    tracked_gain: Floats = by(LINK)

    # The sd of the change in the majors' level from one season to the next.
    era: Floats = by(LINK)
    # In `levels.stage_of_season`: the level to come less that of the games so far, and the level that a fit
    # learns from those games less their pooled rate. Then the share of last year in April's level to come.
    warming: Floats = by(LINK, WHEN)
    unpooling: Floats = by(LINK, WHEN)
    blend: Floats = by(LINK)

    # The share of the way to a preseason projection that even a veteran moves; the earlier trials at which
    # half of the rest is left; and the share of talent's variance that a projection explains.
    projection_floor: Floats = by(LINK)
    projection_trials: float = by()
    projection_explains: float = by()
    # One over the furthest that a projection may stand from the prior, in the prior's sds.
    projection_doubt: float = by()
    # 1 if a line is judged wild by his prior without the projection, so that a lower one never raises him.
    wild_apart_from_projection: float = by()
    # The share of the way to a current projection, for a veteran and for an unknown.
    current_veteran: float = by()
    current_unknown: float = by()

    # The covariance of the change in talent over 250 lead trials to come, and its power in those trials.
    drift: Floats = by(LINK, LINK)
    drift_power: float = by()
    # The log of what multiplies it in relief, where those trials take longer to come.
    drift_in_relief: float = by()
    # The share by which a stat's luck is more than its links' binomials give.
    luck_added: Floats = by(STAT)
    # An unproven player strays further, by this share of talent's variance, because a slump ends his year.
    unproven: Floats = by(LINK)

    # For each season ahead: the share of his gap to the league that is lost, what is added to it in powers
    # of his age then, and the share of talent's variance that is new.
    ahead_lost: Floats = by(LINK)
    ahead_ageing: Floats = by(LINK, POWER)
    ahead_variance: Floats = by(LINK)
    # The variance that each adds to the league's level, and the sd of a yearly trend that may last.
    ahead_level: Floats = by(LINK)
    ahead_trend: Floats = by(LINK)

    # By his own hand: θ against right-handers less that against left-handers, and how often he faces the
    # latter. Then the variance of a player's own gap about his hand's.
    platoon: Floats = by(LINK, HAND)
    against_left: Floats = by(HAND)
    platoon_variance: Floats = by(LINK)

    @classmethod
    def read(
        cls, stored: Labelled, chain: Chain, terms: Iterable[str] = (), offsets: Iterable[str] = ()
    ) -> Self:
        """For this chain's links, the terms and offsets that have a slope, and these others."""
        axes = axes_for(chain, _named(stored, TERM).union(terms), _named(stored, OFFSET).union(offsets))
        return cls(axes, **arrays_for(cls, stored, axes))

    def stored(self, only: Collection[str] = ()) -> dict[str, Any]:
        return labelled(self, self.axes, only)

    @cached_property
    def has_widening(self) -> bool:
        """While constants are derived, they are no plain arrays, and may come to have any value."""
        return not isinstance(self.widening, np.ndarray) or bool(self.widening.any())

    @cached_property
    def is_role(self) -> Floats:
        """1 for each term of the step `role`."""
        return np.array([TERMS[name].step == "role" for name in self.axes[TERM]], np.float64)


def axes_for(chain: Chain, terms: set[str], offsets: set[str]) -> Axes:
    expected = tuple(chain.side.expected)
    return {
        LINK: chain.links,
        TERM: tuple(name for name in TERMS if name in terms or name in _ALWAYS),
        OFFSET: tuple(name for name in OFFSETS if name in offsets),
        LEVEL: LEVELS,
        WHEN: ("always", "april", "no history", "april with no history"),
        POWER: ("always", "age", "age squared"),
        HAND: (*HANDS, "unknown"),
        EXPECTED: expected,
        SIGNAL: (*expected, *(f"{name} alone" for name in expected)),
        STAT: tuple(chain.side.stats),
    }


def with_links_needed(links: Collection[str], stored: Labelled) -> set[str]:
    """These, and any whose earlier seasons last into them."""
    lasting = stored.get("lasting", {})
    return {*links}.union(*(lasting.get(link, ()) for link in links))


def _named(stored: Labelled, axis: str) -> set[str]:
    tables = (stored.get(name, {}) for name, along in axes_of(Constants).items() if along == (LINK, axis))
    return {name for table in tables for row in table.values() for name in row}
