"""Players' batting lines, sorted into seasons and restated as the chain's trials."""

from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import chain
from truetalent.sides.fields import LEVELS
from truetalent.sides.players import History, Players
from truetalent.sides.stat_table import STATS
from truetalent.stats.arrays import Bools, Floats, Ints

# Seasons ago, and the level's place in LEVELS.
Key = tuple[int, int]
NOW: Key = (0, 0)
# In a pooled line a season counts this share of the one after it.
_POOLED_DECAY = 0.7
# The successes at which a season's own rate is half believed.
_RESTATING_SUCCESSES = 500.0


class Lines(NamedTuple):
    """One season at one level. The arrays have a column for each of the players `who`."""

    who: Ints
    # Shape (links, lines).
    successes: Floats
    trials: Floats
    # Expected less actual AVG and wOBA, and whether each is known: shape (2, 2, lines). None if none is.
    contact: Floats | None

    @property
    def links(self) -> list[int]:
        """Those that anyone has."""
        found: list[int] = self.trials.sum(axis=1).nonzero()[0].tolist()
        return found

    def take(self, columns: Ints, who: Ints) -> "Lines":
        contact = None if self.contact is None else self.contact.take(columns, -1)
        tracked = contact is not None and contact[1].any()
        # An index would lay them out a line at a time, and slow all that follows.
        successes, trials = self.successes.take(columns, -1), self.trials.take(columns, -1)
        return Lines(who, successes, trials, contact if tracked else None)


def lines_of(source: Players | History) -> Lines:
    counts = chain.counts_of(source)
    contact = None
    if "xba" in source or "xwoba" in source:
        surplus = np.array(
            [source["xba"] - STATS["avg"].of(source), source["xwoba"] - STATS["woba"].of(source)]
        )
        known = ~np.isnan(surplus)
        contact = np.array([np.where(known, surplus, 0.0), known])
    successes, trials = chain.tallies(counts)
    return Lines(np.arange(counts.shape[1]), successes, trials, contact)


def seasons_of(history: History) -> dict[Key, Lines]:
    if not len(history):
        return {}
    every = lines_of(history)
    codes = (history.seasons_ago * len(LEVELS) + np.fmax(history["level"], 0)).astype(np.int64)
    seasons = {}
    for code in np.unique(codes).tolist():
        entries = np.flatnonzero(codes == code)
        seasons[divmod(code, len(LEVELS))] = every.take(entries, history.player[entries])
    return seasons


def continued(now: Lines, fitted: Lines, known: Bools) -> tuple[Lines, Bools]:
    """`now`, with the links and contact that it lacks from each one's `fitted` line, if it extends that.

    Also whether it does.
    """
    lacking = now.trials == 0
    fewer = (now.successes < fitted.successes) | (
        now.trials - now.successes < fitted.trials - fitted.successes
    )
    extends = known & ~(fewer[chain.HIT] | (fewer & ~lacking).any(axis=0))
    kept = lacking & extends
    contact = now.contact
    if fitted.contact is not None:
        # As a rate over the longer line.
        share = fitted.trials[chain.HIT] / np.maximum(now.trials[chain.HIT], 1.0)
        before = fitted.contact * np.array([share * extends, extends])[:, None]
        contact = before if contact is None else np.where(contact[1].any(axis=0), contact, before)
    return Lines(
        now.who, now.successes + kept * fitted.successes, now.trials + kept * fitted.trials, contact
    ), extends


def pooled(now: Lines, seasons: dict[Key, Lines]) -> Floats:
    """Each player's successes and trials at the fit's own level, shape (2, links, n), recent ones first.

    They are scaled so that the rate's luck is that of so many trials.
    """
    if not seasons:
        return np.array([now.successes, now.trials])
    totals = np.array([now.successes, now.trials, now.trials])
    for (ago, level), lines in seasons.items():
        if not level:
            weight = _POOLED_DECAY ** min(ago, 30)
            totals[..., lines.who] += weight * np.array(
                [lines.successes, lines.trials, weight * lines.trials]
            )
    both: Floats = totals[:2] * (totals[1] / np.maximum(totals[2], 1e-100))
    return both


def restated(now: Lines, seasons: dict[Key, Lines]) -> tuple[Lines, dict[Key, Lines]]:
    """With every season at the rates of all together, so that a change of era does not pass for width."""
    own = {NOW: now} | {key: lines for key, lines in seasons.items() if not key[1]}
    totals = {
        key: np.array([lines.successes.sum(axis=1), lines.trials.sum(axis=1)]) for key, lines in own.items()
    }
    successes, trials = np.sum(list(totals.values()), axis=0)
    rate = successes / np.maximum(trials, 1.0)

    def at_that_rate(key: Key) -> Lines:
        ratio = (rate * totals[key][1] + _RESTATING_SUCCESSES) / (totals[key][0] + _RESTATING_SUCCESSES)
        return own[key]._replace(successes=np.minimum(own[key].successes * ratio[:, None], own[key].trials))

    return at_that_rate(NOW), {key: at_that_rate(key) for key in own if key != NOW}
