"""A chain of binomials. Talent is the vector θ of the arcsine roots of their rates.

A chain holds some of a side's links. A Gaussian's coordinates can be dropped without changing the rest, so
one that has only the links that were seen or asked for gives the same answers as the whole.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from truetalent.models.filter.following import Following, folded, following
from truetalent.sides.side import Link, Side
from truetalent.sides.stats import Counts
from truetalent.sides.transform import inside
from truetalent.stats.arrays import Floats, namespace

# The row of the link that every line has, and whose trials measure playing time.
LEAD = 0


class Scorebook(NamedTuple):
    """How a league's counts are kept, so that its stats are predicted as they will be observed."""

    # For each link of the chain: 0 if it is a rare one that nobody has, else 1.
    recorded: Floats
    # For each ending: its chance by all the links that the chain does not carry.
    others: Floats
    # For each of the side's counts that follow: its rate, or 0 if the chain carries it.
    following: Floats


class Valued(NamedTuple):
    """Stats at some θ. Each is on its own scale of arcsin √(stat / ceiling), and has a row."""

    theta: Floats
    # Shape (stats, links, n).
    gradient: Floats
    trials_per_lead_trial: Floats
    # The variance of a trial, as a multiple of a binomial's.
    luck: Floats


class _Ratios(NamedTuple):
    """What each ending adds to each ratio's numerator and denominator, and each ratio to stat / ceiling."""

    above: Floats
    below: Floats
    adding: Floats


class Chain:
    """Get one from `chain_of`."""

    def __init__(self, side: Side, links: tuple[str, ...]) -> None:
        self.side, self.links = side, links
        carried = [side.links[name] for name in links]
        self._counts = tuple(dict.fromkeys(name for link in carried for name in _counts_in(link)))
        self._successes, self._trials = _tallying(carried, self._counts)
        self._needs = np.array([_row(_needs(side, link), self._counts) for link in carried])
        self._succeeds, self._fails = _by_ending(side, carried)
        self._rest = [link for link in (*side.talents, *side.chances) if link.name not in links]
        self._rest_by_ending = _by_ending(side, self._rest)
        self._figures = [(row, link.figure, link.worth) for row, link in enumerate(carried) if link.figure]
        # 1 at the link of each count that follows, if that is carried.
        self._follows = np.array([[name == each.name for name in links] for each in side.following], float)
        self._is_lead_trial = (self._succeeds + self._fails)[:, LEAD]
        self._along_lead = np.eye(1, len(links))[:, :, None]
        # 1 at the lead's own variance, for adding to a covariance.
        self.only_lead = self._along_lead * self._along_lead.swapaxes(0, 1)
        # A column: whether each link's trials are recorded, and not derived.
        self.are_counted = self.rows_of([link.name for link in side.following]) == 0
        self._lead_stat = _stats_that_are(side, carried[LEAD])
        self.leads_usual_stat = side.usual_stat in self._lead_stat

    def __len__(self) -> int:
        return len(self.links)

    def rows_of(self, links: Collection[str]) -> Floats:
        """A column with 1 for each of these links."""
        return np.array([[name in links] for name in self.links], np.float64)

    def tallies(self, lines: Counts) -> tuple[Floats, Floats]:
        """Successes and trials, each of shape (links, lines). A link that lacks a count has no trials."""
        filled = self.side.filled(lines) if self.side.stand_ins else {}
        counts = np.array(
            [filled[name] if name in self.side.derived else lines[name] for name in self._counts]
        )
        missing = np.isnan(counts)
        counts = np.where(missing, 0.0, counts)
        for row, name in enumerate(self._counts):
            if name in self.side.stand_ins:
                counts[row] = filled[name]
        given = self._needs @ missing == 0
        successes, trials = self._successes @ counts * given, self._trials @ counts * given
        for row, (low, high), worth in self._figures:
            trials[row] *= worth
            successes[row] = trials[row] * np.clip((successes[row] - low) / (high - low), 0.0, 1.0)
        # Where a line's counts only approximate the trials, those may fall short.
        return successes, np.maximum(trials, successes)

    def scorebook(self, fixed: Mapping[str, float]) -> Scorebook:
        """`fixed` has the league's rate of each of the side's chances, and 0 for each unrecorded link."""
        rest, (succeeds, fails) = self._rest, self._rest_by_ending
        rate = np.array([fixed.get(link.name, link.usual) for link in rest])
        recorded = np.array([name not in fixed for name in self.links], np.float64)
        follow = [fixed.get(link.name, link.usual) * (link in rest) for link in self.side.following]
        return Scorebook(recorded, (rate**succeeds * (1.0 - rate) ** fails).prod(axis=1), np.array(follow))

    def shares(self, theta: Floats, stats: tuple[str, ...], book: Scorebook) -> Floats:
        """Each stat as a share of its ceiling, shape (stats, n)."""
        above, below, adding = _ratios(self.side, stats)
        every, _ = self._with_following(*self._chances(inside(theta), book), book)
        return _in_range(adding @ ((above @ every) / (below @ every)))

    def counts(self, theta: Floats, book: Scorebook) -> Floats:
        """Those expected of one trial, with a row for each of the endings' counts and those that follow."""
        rate, chance = self._chances(inside(theta), book)
        every, _ = self._with_following(rate, chance, book)
        return np.concatenate([self.side.endings.table.T @ chance, every[len(chance) :]])

    def stat_thetas(self, theta: Floats, stats: tuple[str, ...], book: Scorebook) -> Floats:
        if stats == self._lead_stat:
            return inside(theta[:1])
        xp = namespace(theta)
        found: Floats = xp.asin(xp.sqrt(self.shares(theta, stats, book)))
        return found

    def valued(self, theta: Floats, stats: tuple[str, ...], book: Scorebook) -> Valued:
        # Most questions ask only for the stat that is itself a coordinate.
        if stats == self._lead_stat:
            ones = np.ones(theta[:1].shape)
            return Valued(inside(theta[:1]), self._along_lead * ones, ones, ones)
        xp, theta = namespace(theta), inside(theta)
        above, below, adding = _ratios(self.side, stats)
        rate, chance = self._chances(theta, book)
        every, after = self._with_following(rate, chance, book)
        trials = below @ every
        ratio = (above @ every) / trials
        share = _in_range(adding @ ratio)
        binomial = share * (1.0 - share)
        # What one trial with each ending does to each stat: it gives the slope and the luck alike.
        influence = (above.T[:, :, None] - ratio * below.T[:, :, None]) / trials
        influence = (adding @ influence).swapaxes(0, 1)
        further_pull = further_luck = np.zeros(1)
        if after:
            influence, pull, further_luck = folded(influence, after)
            further_pull = self._follows.T @ pull
        pull = influence * chance
        slope = xp.sin(2.0 * theta) * book.recorded[:, None]
        gradient = (self._succeeds.T @ pull + further_pull) * (slope / rate)
        gradient = gradient - (self._fails.T @ pull) * (slope / (1 - rate))
        own_trials = trials[(adding > 0).argmax(axis=1)]
        return Valued(
            theta=xp.asin(xp.sqrt(share)),
            gradient=gradient / (2.0 * xp.sqrt(binomial))[:, None],
            trials_per_lead_trial=own_trials / (self._is_lead_trial @ chance),
            luck=((pull * influence).sum(axis=1) + further_luck) * own_trials / binomial,
        )

    def _chances(self, theta: Floats, book: Scorebook) -> tuple[Floats, Floats]:
        """Each link's rate, and each ending's chance."""
        xp = namespace(theta)
        rate = xp.square(xp.sin(theta)) * book.recorded[:, None] + 1e-30
        log_chance = self._succeeds @ xp.log(rate) + self._fails @ xp.log1p(-rate)
        return rate, xp.exp(log_chance) * book.others[:, None]

    def _with_following(
        self, rate: Floats, chance: Floats, book: Scorebook
    ) -> tuple[Floats, Following | None]:
        """The endings' chances, and below them the counts that follow."""
        if not self.side.following:
            return chance, None
        after = following(self.side, chance, self._follows @ rate + book.following[:, None])
        return namespace(chance).concat([chance, after.expected]), after


def chain_of(side: Side, links: Collection[str]) -> Chain:
    """The lead and these links, in the side's order."""
    return _chain(side, tuple(name for row, name in enumerate(side.links) if row == LEAD or name in links))


_chain = lru_cache(maxsize=64)(Chain)


@lru_cache(maxsize=256)
def links_seen(side: Side, counts: frozenset[str]) -> frozenset[str]:
    """Those that a line with these counts measures."""
    return frozenset(link.name for link in side.talents if counts.issuperset(_needs(side, link)))


def links_behind(side: Side, stats: Iterable[str]) -> set[str]:
    return {link for stat in stats for link in _links_behind(side, stat)}


@cache
def _links_behind(side: Side, stat: str) -> tuple[str, ...]:
    """Found by moving each link in turn, so that a stat need not list them."""
    whole = chain_of(side, side.links)
    theta = 0.5 + 0.1 * np.eye(len(whole), len(whole) + 1)
    found = whole.valued(theta, (stat,), whole.scorebook({}))
    numbers = np.concatenate([found.theta, found.trials_per_lead_trial, found.luck])
    moved = abs(numbers[:, :-1] - numbers[:, -1:]).max(axis=0) > 1e-9
    return tuple(name for name, is_moved in zip(whole.links, moved, strict=True) if is_moved)


def variance_along(gradient: Floats, covariance: Floats) -> Floats:
    """g'Pg for each stat and player. `covariance` may be one for all, with a last axis of 1."""
    found: Floats = (namespace(covariance).einsum("sjn,jkn->skn", gradient, covariance) * gradient).sum(
        axis=1
    )
    return found


def _in_range(share: Floats) -> Floats:
    """A stat that subtracts, as FIP does, can fall below zero."""
    found: Floats = namespace(share).minimum(namespace(share).maximum(share, 1e-30), 1.0 - 1e-6)
    return found


def _counts_in(link: Link) -> tuple[str, ...]:
    return (*link.successes, *link.trials, *link.less)


@cache
def _needs(side: Side, link: Link) -> tuple[str, ...]:
    """A rare count that is missing is taken as none, and some as usual, except by their own links."""
    spared = {*side.rare_counts, *side.stand_ins, *side.derived}
    return (link.successes[0], *(name for name in _counts_in(link) if name not in spared))


def _row(names: Collection[str], counts: tuple[str, ...]) -> Floats:
    return np.array([count in names for count in counts], np.float64)


def _tallying(links: list[Link], counts: tuple[str, ...]) -> tuple[Floats, Floats]:
    """What each count adds to each link's successes, and to its trials."""
    successes = np.array([_row(link.successes, counts) for link in links])
    trials = np.array([_row(link.trials, counts) - _row(link.less, counts) for link in links])
    return successes.reshape(-1, len(counts)), trials.reshape(-1, len(counts))


def _by_ending(side: Side, links: list[Link]) -> tuple[Floats, Floats]:
    """Whether each ending is a success in each link, and whether it is a failure."""
    successes, trials = _tallying(links, side.endings.counts)
    fails = (trials - successes) * np.array([not link.figure for link in links]).reshape(-1, 1)
    return side.endings.table @ successes.T, side.endings.table @ fails.T


def _stats_that_are(side: Side, link: Link) -> tuple[str, ...]:
    own = dict.fromkeys(link.successes, 1), dict.fromkeys(link.trials, 1)
    return tuple(
        name
        for name, stat in side.stats.items()
        if not link.less and [(ratio.numerator, ratio.denominator) for ratio in stat.ratios] == [own]
    )


@lru_cache(maxsize=256)
def _ratios(side: Side, stats: tuple[str, ...]) -> _Ratios:
    ratios = [(name, ratio) for name in stats for ratio in side.stats[name].ratios]

    def by_ending(weights: Mapping[str, float]) -> Floats:
        of_endings = side.endings.table @ [weights.get(count, 0.0) for count in side.endings.counts]
        return np.append(of_endings, [weights.get(count, 0.0) for count in side.endings.following])

    return _Ratios(
        above=np.array([by_ending(ratio.numerator) for _, ratio in ratios]),
        below=np.array([by_ending(ratio.denominator) for _, ratio in ratios]),
        adding=np.array([[(of == name) / side.stats[name].ceiling for of, _ in ratios] for name in stats]),
    )
