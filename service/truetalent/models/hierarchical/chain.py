"""A plate appearance as a chain of binomials. Talent is the vector θ of the arcsine roots of their rates.

Given θ the links are independent, and each needs only its own counts, so a missing count is a missing link.
The first is hits in at-bats: a line of hits alone measures one coordinate, and the average is its sin².
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from truetalent.sides.fields import COUNTS
from truetalent.sides.players import History, Players
from truetalent.sides.stat_table import STATS
from truetalent.stats.arrays import Floats

MINOR_COUNTS = STATS["avg"].endings.rare


class Link(NamedTuple):
    # A count, out of the sum of `trials` less that of `less`.
    success: tuple[str, ...]
    trials: tuple[str, ...]
    less: tuple[str, ...] = ()


_REST = ("at_bats", "hit_by_pitch", "sacrifice_flies")
LINKS = {
    "hits": Link(("hits",), ("at_bats",)),
    "strikeouts": Link(("strikeouts",), ("at_bats",), ("hits",)),
    "home_runs": Link(("home_runs",), ("hits",)),
    "walks": Link(("walks",), ("walks", *_REST)),
    "doubles": Link(("doubles", "triples"), ("hits",), ("home_runs",)),
    "triples": Link(("triples",), ("doubles", "triples")),
    "hit_by_pitch": Link(("hit_by_pitch",), _REST),
    "intentional_walks": Link(("intentional_walks",), ("walks",)),
}
HIT, STRIKEOUT, HOME_RUN, WALK, DOUBLE = range(5)
# θ is kept this far inside its range, where sin² has a slope.
EDGE = 0.02
# The average is a coordinate, and most questions ask for nothing else.
_AVERAGE, _ALONG_HITS = ("avg",), np.eye(1, len(LINKS))[:, :, None]


def _row(names: tuple[str, ...]) -> Floats:
    return np.array([count in names for count in COUNTS], np.float64)


_SUCCESSES = np.array([_row(link.success) for link in LINKS.values()])
_TRIALS = np.array([_row(link.trials) - _row(link.less) for link in LINKS.values()])
# A minor count that is missing is taken as none, except by its own link.
_NEEDS = (abs(_TRIALS) + _SUCCESSES) * (1 - _row(MINOR_COUNTS)) + [_row((name,)) for name in LINKS]
_HIT = ("at_bats", "hits")
# The counts that each way of ending a plate appearance adds to.
_ENDINGS = np.array(
    [
        *(_row(("at_bats", *kind)) for kind in ((), ("strikeouts",))),
        *(_row((*_HIT, *kind)) for kind in ((), ("doubles",), ("triples",), ("home_runs",))),
        *(_row(("walks", *kind)) for kind in ((), ("intentional_walks",))),
        *(_row((name,)) for name in ("hit_by_pitch", "sacrifice_flies")),
    ]
)
_SUCCEEDS = _ENDINGS @ _SUCCESSES.T
_FAILS = _ENDINGS @ _TRIALS.T - _SUCCEEDS
_AT_BAT, _FLY = _ENDINGS @ _row(("at_bats",)), _ENDINGS @ _row(("sacrifice_flies",))


def counts_of(lines: Players | History) -> Floats:
    """Shape (counts, lines), with NaN where one is not given."""
    return np.array([lines[name] for name in COUNTS])


def tallies(counts: Floats) -> Floats:
    """Successes and trials, shape (2, links, lines). A link that lacks a count has no trials."""
    missing = np.isnan(counts)
    counts = np.where(missing, 0.0, counts)
    both: Floats = np.array([_SUCCESSES @ counts, _TRIALS @ counts]) * (_NEEDS @ missing == 0)
    return both


def inside(theta: Floats) -> Floats:
    held: Floats = np.minimum(np.maximum(theta, EDGE), np.pi / 2 - EDGE)
    return held


class Scorebook(NamedTuple):
    """How a league's counts are kept, so that its stats are predicted as they will be observed."""

    # 0 for a rare link that nobody has, else 1.
    recorded: Floats
    # Sacrifice flies as a share of themselves and at-bats.
    flies: float


class Valued(NamedTuple):
    """Stats at some θ. Each is on its own scale of arcsin √(stat / ceiling), and has a row."""

    theta: Floats
    # Shape (stats, links, n).
    gradient: Floats
    trials_per_at_bat: Floats
    # The variance of a trial, as a multiple of a binomial's.
    luck: Floats


@cache
def _weights(stats: tuple[str, ...]) -> tuple[Floats, Floats, Floats]:
    """What each ending adds to each ratio's numerator and denominator, and each ratio to stat / ceiling."""
    ratios = [(name, ratio) for name in stats for ratio in STATS[name].ratios]
    above, below = (
        np.array([[getattr(ratio, side).get(count, 0.0) for count in COUNTS] for _, ratio in ratios])
        @ _ENDINGS.T
        for side in ("numerator", "denominator")
    )
    return (
        above,
        below,
        np.array([[(of == name) / STATS[name].ceiling for of, _ in ratios] for name in stats]),
    )


def _chances(theta: Floats, book: Scorebook) -> tuple[Floats, Floats]:
    """Each link's rate, and each ending's share of plate appearances."""
    rate = np.square(np.sin(theta)) * book.recorded[:, None] + 1e-30
    others = 1.0 + _AT_BAT * -book.flies + _FLY * (book.flies - 1.0)
    return rate, np.exp(_SUCCEEDS @ np.log(rate) + _FAILS @ np.log1p(-rate)) * others[:, None]


def shares(theta: Floats, stats: tuple[str, ...], book: Scorebook) -> Floats:
    """Each stat as a share of its ceiling, shape (stats, n)."""
    above, below, adding = _weights(stats)
    chance = _chances(inside(theta), book)[1]
    found: Floats = adding @ ((above @ chance) / (below @ chance))
    return found


def stat_thetas(theta: Floats, stats: tuple[str, ...], book: Scorebook) -> Floats:
    return inside(theta[:1]) if stats == _AVERAGE else np.arcsin(np.sqrt(shares(theta, stats, book)))


def valued(theta: Floats, stats: tuple[str, ...], book: Scorebook) -> Valued:
    if stats == _AVERAGE:
        ones = np.ones_like(theta[:1])
        return Valued(inside(theta[:1]), _ALONG_HITS * ones, ones, ones)
    above, below, adding = _weights(stats)
    theta = inside(theta)
    rate, chance = _chances(theta, book)
    trials = below @ chance
    ratio = (above @ chance) / trials
    share = adding @ ratio
    binomial = share * (1.0 - share)
    # What one plate appearance with each ending does to each stat: it gives the slope and the luck alike.
    influence = (above.T[:, :, None] - ratio * below.T[:, :, None]) / trials
    influence = (adding @ influence).swapaxes(0, 1)
    pull = influence * chance
    slope = np.sin(2.0 * theta) * book.recorded[:, None]
    gradient = (_SUCCEEDS.T @ pull) * (slope / rate) - (_FAILS.T @ pull) * (slope / (1.0 - rate))
    own_trials = trials[(adding > 0).argmax(axis=1)]
    return Valued(
        theta=np.arcsin(np.sqrt(share)),
        gradient=gradient / (2.0 * np.sqrt(binomial))[:, None],
        trials_per_at_bat=own_trials / (_AT_BAT @ chance),
        luck=(pull * influence).sum(axis=1) * own_trials / binomial,
    )


def variance_along(gradient: Floats, covariance: Floats) -> Floats:
    """g'Pg for each stat and player. `covariance` may be one for all, with a last axis of 1."""
    found: Floats = (np.einsum("sjn,jkn->skn", gradient, covariance) * gradient).sum(axis=1)
    return found
