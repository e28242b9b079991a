"""Players' lines as one long table, restated as a chain's trials."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from truetalent.models.filter.chain import Chain
from truetalent.sides.players import History, Players
from truetalent.stats.arrays import Bools, Floats, Ints

# In a pooled line a season counts this share of the one after it.
_POOLED_DECAY = 0.7
# Seasons older than this count as if they were this old, in whatever decays by the year.
OLDEST = 30


@dataclass(frozen=True)
class Lines:
    """Every array has a column for each line."""

    player: Ints
    seasons_ago: Floats
    # Its place in LEVELS. The first is the fit's own.
    level: Ints
    # The side's unit of playing time: the lead's trials, whether or not its successes are known.
    played: Floats
    # Shape (links, lines).
    successes: Floats
    trials: Floats
    # Each expected figure less the stat itself, and whether that is known: shape (2, figures, lines).
    contact: Floats | None
    # What offsets read: the line's other numbers, by field, and its surroundings, such as its `park`.
    context: Mapping[str, Floats]

    def __len__(self) -> int:
        return len(self.player)

    def take(self, columns: Ints) -> "Lines":
        # An index would lay them out a line at a time, and slow all that follows.
        contact = None if self.contact is None else self.contact.take(columns, -1)
        return Lines(
            self.player[columns],
            self.seasons_ago[columns],
            self.level[columns],
            self.played[columns],
            self.successes.take(columns, -1),
            self.trials.take(columns, -1),
            contact if contact is not None and contact[1].any() else None,
            {name: column.take(columns, -1) for name, column in self.context.items()},
        )

    def within(self, context: Mapping[str, Floats]) -> "Lines":
        return replace(self, context={**self.context, **context}) if context else self

    def without(self, links: Floats) -> "Lines":
        """`links` is a column with 1 for each link to leave out."""
        return replace(self, successes=self.successes * (1.0 - links), trials=self.trials * (1.0 - links))

    def for_players(self, positions: Ints) -> "Lines":
        """Of a table with a line for each player: these players' lines, numbered from 0."""
        return replace(self.take(positions), player=np.arange(len(positions)))

    def by_season(self) -> Iterator[tuple[int, "Lines"]]:
        """The oldest first."""
        for ago in np.unique(self.seasons_ago)[::-1].tolist() if len(self) else ():
            yield int(ago), self.take(np.flatnonzero(self.seasons_ago == ago))

    def lead_trials(self, weight: Floats | Bools, count: int) -> Floats:
        """Each player's playing time, added up with these weights."""
        return np.bincount(self.player, self.played * weight, count).astype(np.float64)


def this_season(players: Players, chain: Chain) -> Lines:
    """A line for each player, in their order."""
    count = len(players)
    return _lines(players, chain, np.arange(count), np.zeros(count), np.zeros(count, np.int64))


def other_seasons(history: History, chain: Chain) -> Lines:
    if not len(history):
        none, by_link = np.empty(0), np.empty((len(chain), 0))
        return Lines(history.player, none, history.player, none, by_link, by_link, None, {})
    level = np.fmax(history["level"], 0).astype(np.int64)
    return _lines(history, chain, history.player, history.seasons_ago, level)


def _lines(source: Players | History, chain: Chain, player: Ints, ago: Floats, level: Ints) -> Lines:
    side, contact = chain.side, None
    if any(name in source for name in side.expected):
        surplus = np.array([source[name] - side.stats[of].of(source) for name, of in side.expected.items()])
        known = ~np.isnan(surplus)
        contact = np.array([np.where(known, surplus, 0.0), known])
    context = {name: source[name] for name in side.context if name in source}
    return Lines(player, ago, level, source[side.unit], *chain.tallies(source), contact, context)


def continued(now: Lines, fitted: Lines, known: Bools, chain: Chain) -> tuple[Lines, Bools]:
    """`now`, with the links and contact that it lacks from each one's `fitted` line, if it extends that.

    Also whether it does.
    """
    lacking = now.trials == 0
    fewer_successes = now.successes < fitted.successes
    fewer_failures = now.trials - now.successes < fitted.trials - fitted.successes
    # Trials that are derived can fall as a line grows.
    fewer = fewer_successes | chain.are_counted & fewer_failures
    extends = known & ~((now.played < fitted.played) | (fewer & ~lacking).any(axis=0))
    kept = lacking & extends
    contact = now.contact
    if fitted.contact is not None:
        # As a rate over the longer line.
        share = fitted.played / np.maximum(now.played, 1.0)
        before = fitted.contact * np.array([share * extends, extends])[:, None]
        contact = before if contact is None else np.where(contact[1].any(axis=0), contact, before)
    successes, trials = now.successes + kept * fitted.successes, now.trials + kept * fitted.trials
    return replace(now, successes=successes, trials=trials, contact=contact), extends


def pooled(now: Lines, others: Lines) -> Floats:
    """Each player's successes and trials at the fit's own level, shape (2, links, n), recent ones first.

    They are scaled so that the rate's luck is that of so many trials.
    """
    if not len(others):
        return np.array([now.successes, now.trials])
    weight = _POOLED_DECAY ** np.minimum(others.seasons_ago, OLDEST) * (others.level == 0)
    own = weight > 0
    player, weight = others.player[own], weight[own]
    successes, trials = others.successes.compress(own, -1), others.trials.compress(own, -1)
    rows = weight * np.concatenate([successes, trials, weight * trials])
    earlier = np.array([np.bincount(player, row, len(now)) for row in rows])
    totals = np.array([now.successes, now.trials, now.trials]) + earlier.reshape(3, -1, len(now))
    both: Floats = totals[:2] * (totals[1] / np.maximum(totals[2], 1e-100))
    return both
