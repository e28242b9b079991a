"""Seasons as Marcel reads them: how each plate appearance ended, beside that season's league."""

from dataclasses import dataclass

import numpy as np

from truetalent.sides.batting import BATTING, PLATE_APPEARANCES
from truetalent.sides.players import Columns, History, Players
from truetalent.sides.stats import total
from truetalent.stats.arrays import Bools, Floats

# This season and the three before it.
SEASON_WEIGHTS = np.array([6.0, 5.0, 4.0, 3.0])
_COUNTS = tuple(name for name in BATTING.counts if any(name in each for each in BATTING.outcomes))
# They don't overlap: as an outcome, `hits` is his singles and `walks` the unintentional ones.
OUTCOMES = tuple(name for name in _COUNTS if name != "at_bats")
_WITHIN = {"doubles": "hits", "triples": "hits", "home_runs": "hits", "intentional_walks": "walks"}


@dataclass(frozen=True)
class Totals:
    """Seasons weighted and added up, with a row for each outcome and a column for each player."""

    # Each season's count over its league's rate, so that a league-average hitter has one for each trial.
    relative: Floats
    trials: Floats

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.relative + other.relative, self.trials + other.trials)


def this_season(players: Players) -> History:
    counts = {name: players[name] for name in _COUNTS if name in players}
    return History(np.arange(len(players)), {**counts, "seasons_ago": np.zeros(len(players))})


def continued(players: Players, fitted: Players) -> History:
    """This season's lines. One that only adds hits and at-bats to a fitted line is that line and the rest."""
    now = this_season(players)
    before = this_season(fitted.take(np.maximum(players.in_fit, 0)))
    hits, at_bats = now.hits - before.hits, now.at_bats - before.at_bats
    is_short = np.isnan([now[name] for name in OUTCOMES if name != "hits"]).all(axis=0)
    extends = (players.in_fit >= 0) & is_short & (hits >= 0) & (hits <= at_bats)
    rest = {"hits": np.where(extends, hits, now.hits), "at_bats": np.where(extends, at_bats, now.at_bats)}
    return History(now.player, {**now.numbers, **rest}).joined(before.entries(extends))


def weighed(lines: History) -> History:
    """Those that Marcel reads."""
    return lines.entries((lines.seasons_ago < len(SEASON_WEIGHTS)) & ~lines.in_minors)


def whole_seasons(history: History) -> History:
    """With a season's lines for several clubs added up, since Marcel knows no parks."""
    if not history.team:
        return history
    keys = np.array([history.player, history.seasons_ago, np.fmax(history["level"], 0)])
    order = np.lexsort(keys[::-1])
    starts = np.flatnonzero(np.diff(keys[:, order], prepend=-1).any(axis=0))
    if len(starts) == len(history):
        return history
    firsts = history.entries(order[starts])
    counts = {name: np.add.reduceat(history[name][order], starts) for name in _COUNTS if name in history}
    return History(firsts.player, {**firsts.numbers, **counts})


def league_shares(hitters: History, anyone: History) -> Columns:
    """By season, each count as a share of the one that it is within, or else of at-bats.

    A season without a count takes the nearest season's share, and failing that `anyone`'s.
    """
    ago, seasons = hitters.seasons_ago.astype(np.int64), np.arange(len(SEASON_WEIGHTS))
    shares = {}
    for name in OUTCOMES:
        part, whole = (np.bincount(ago, each, len(seasons)) for each in _where_both(hitters, name))
        if len(known := np.flatnonzero(whole)):
            nearest = known[abs(seasons[:, None] - known).argmin(axis=1)]
            shares[name] = part[nearest] / whole[nearest]
        else:
            part, whole = _where_both(anyone, name)
            shares[name] = np.full(len(seasons), part.sum() / max(whole.sum(), 1))
    return shares


def _where_both(lines: History, name: str) -> Floats:
    both = np.array([lines[name], lines[_WITHIN.get(name, "at_bats")]])
    return np.where(np.isnan(both).any(axis=0), 0.0, both)


def league_rates(shares: Columns) -> Floats:
    """Each outcome's rate per plate appearance, with a column for each season."""
    seasons = np.arange(len(SEASON_WEIGHTS))
    one_at_bat = History(seasons, {"seasons_ago": seasons.astype(float), "at_bats": np.ones(len(seasons))})
    outcomes, plate_appearances = _outcomes(one_at_bat, shares)
    return outcomes / plate_appearances


def totals(lines: History, count: int, shares: Columns, rates: Floats) -> Totals:
    ago = lines.seasons_ago.astype(np.int64)
    outcomes, plate_appearances = _outcomes(lines, shares)
    league = rates[:, ago]
    # A line without walks says nothing of them. One without doubles still tells of every kind of hit.
    told: Bools = ~np.isnan([lines[_WITHIN.get(name, name)] for name in OUTCOMES]) & (league > 0)
    weights = told * SEASON_WEIGHTS[ago]
    both = weights * outcomes / np.where(told, league, 1.0), weights * plate_appearances
    return Totals(
        *(np.array([np.bincount(lines.player, row, count) for row in each], float) for each in both)
    )


def _outcomes(lines: History, shares: Columns) -> tuple[Floats, Floats]:
    """A row for each outcome, and the plate appearances. The league's share stands for a missing count."""
    ago = lines.seasons_ago.astype(np.int64)
    counts = {"at_bats": lines.at_bats}
    for name in OUTCOMES:
        share = shares[name][ago]
        # A count that the league lacks has nothing to be measured against.
        is_usable = ~np.isnan(lines[name]) & (share > 0)
        counts[name] = np.where(is_usable, lines[name], share * counts[_WITHIN.get(name, "at_bats")])
    plate_appearances = total(PLATE_APPEARANCES, counts)
    for part, whole in _WITHIN.items():
        counts[whole] = counts[whole] - counts[part]
    return np.array([counts[name] for name in OUTCOMES]), plate_appearances


def expected_counts(rates: Floats) -> Columns:
    """The counts of one plate appearance with these rates of the outcomes."""
    counts = dict(zip(OUTCOMES, np.maximum(rates, 0.0), strict=True))
    for part, whole in _WITHIN.items():
        counts[whole] = counts[whole] + counts[part]
    others = sum(counts[name] for name in PLATE_APPEARANCES if name != "at_bats")
    # Each rate is projected alone, so a wild line's may add up to more than one.
    counts["at_bats"] = np.maximum(1.0 - others, counts["hits"] + counts["strikeouts"] + 1e-12)
    return counts
