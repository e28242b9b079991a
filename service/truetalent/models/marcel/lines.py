"""Seasons as Marcel reads them: how each plate appearance ended, beside that season's league."""

from dataclasses import dataclass

import numpy as np

from truetalent.models.marcel.recipes import Recipe
from truetalent.sides.players import Columns, History, Players
from truetalent.sides.stats import total
from truetalent.stats.arrays import Bools, Floats

# This season and the three before it.
_SEASONS = np.arange(4)
# A league that has yet to get an out is still expected to.
_FEWEST_TRIALS = 0.05


@dataclass(frozen=True)
class Totals:
    """Seasons weighted and added up, with a row for each outcome and a column for each player."""

    # Each season's count over its league's rate, so that a league-average player has one for each trial.
    relative: Floats
    trials: Floats

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(self.relative + other.relative, self.trials + other.trials)


def this_season(recipe: Recipe, players: Players) -> History:
    counts = {name: players[name] for name in recipe.counts if name in players}
    return History(np.arange(len(players)), {**counts, "seasons_ago": np.zeros(len(players))})


def continued(recipe: Recipe, players: Players, fitted: Players) -> History:
    """This season's lines. One that only adds required counts to a fitted line is that line and the rest."""
    now, required = this_season(recipe, players), recipe.side.required
    before = this_season(recipe, fitted.take(np.maximum(players.in_fit, 0)))
    part, whole = added = [now[name] - before[name] for name in required]
    is_short = np.isnan([now[name] for name in recipe.outcomes if name not in required]).all(axis=0)
    extends = (players.in_fit >= 0) & is_short & (part >= 0) & (part <= whole)
    rest = {name: np.where(extends, more, now[name]) for name, more in zip(required, added, strict=True)}
    return History(now.player, {**now.numbers, **rest}).joined(before.entries(extends))


def weighed(lines: History) -> History:
    """Those that Marcel reads."""
    return lines.entries((lines.seasons_ago < len(_SEASONS)) & ~lines.in_minors)


def whole_seasons(recipe: Recipe, history: History) -> History:
    """With a season's lines for several clubs added up, since Marcel knows no parks."""
    if not history.team:
        return history
    keys = np.array([history.player, history.seasons_ago, np.fmax(history["level"], 0)])
    order = np.lexsort(keys[::-1])
    starts = np.flatnonzero(np.diff(keys[:, order], prepend=-1).any(axis=0))
    if len(starts) == len(history):
        return history
    firsts = history.entries(order[starts])
    counts = {
        name: np.add.reduceat(history[name][order], starts) for name in recipe.counts if name in history
    }
    return History(firsts.player, {**firsts.numbers, **counts})


def league_shares(recipe: Recipe, insiders: History, anyone: History) -> Columns:
    """By season, each count as a share of the one that it is within, or else of the side's unit.

    A season without a count takes the nearest season's share, and failing that `anyone`'s.
    """
    ago = insiders.seasons_ago.astype(np.int64)
    shares = {}
    for name in recipe.outcomes:
        pair = name, recipe.whole_of(name)
        part, whole = (np.bincount(ago, each, len(_SEASONS)) for each in _where_both(insiders, pair))
        if len(known := np.flatnonzero(whole)):
            nearest = known[abs(_SEASONS[:, None] - known).argmin(axis=1)]
            shares[name] = part[nearest] / whole[nearest]
        else:
            part, whole = _where_both(anyone, pair)
            shares[name] = np.full(len(_SEASONS), part.sum() / max(whole.sum(), 1))
    return shares


def _where_both(lines: History, pair: tuple[str, str]) -> Floats:
    both = np.array([lines[name] for name in pair])
    return np.where(np.isnan(both).any(axis=0), 0.0, both)


def league_rates(recipe: Recipe, shares: Columns) -> Floats:
    """Each outcome's rate per plate appearance, with a column for each season."""
    one = {"seasons_ago": _SEASONS.astype(float), recipe.side.unit: np.ones(len(_SEASONS))}
    outcomes, plate_appearances = _outcomes(recipe, History(_SEASONS, one), shares)
    return outcomes / plate_appearances


def totals(recipe: Recipe, lines: History, count: int, shares: Columns, rates: Floats) -> Totals:
    ago = lines.seasons_ago.astype(np.int64)
    outcomes, plate_appearances = _outcomes(recipe, lines, shares)
    league = rates[:, ago]
    # A line without walks says nothing of them. One without doubles still tells of every kind of hit.
    told: Bools = ~np.isnan([lines[recipe.within.get(name, name)] for name in recipe.outcomes]) & (league > 0)
    weights = told * recipe.season_weights[ago]
    both = weights * outcomes / np.where(told, league, 1.0), weights * plate_appearances
    return Totals(
        *(np.array([np.bincount(lines.player, row, count) for row in each], float) for each in both)
    )


def _outcomes(recipe: Recipe, lines: History, shares: Columns) -> tuple[Floats, Floats]:
    """A row for each outcome, and the plate appearances. The league's share stands for a missing count."""
    ago = lines.seasons_ago.astype(np.int64)
    counts = {recipe.side.unit: lines[recipe.side.unit]}
    for name in recipe.outcomes:
        share = shares[name][ago]
        # A count that the league lacks has nothing to be measured against.
        is_usable = ~np.isnan(lines[name]) & (share > 0)
        counts[name] = np.where(is_usable, lines[name], share * counts[recipe.whole_of(name)])
    plate_appearances = total(recipe.trials, counts)
    for part, whole in recipe.within.items():
        counts[whole] = counts[whole] - counts[part]
    return np.array([counts[name] for name in recipe.outcomes]), plate_appearances


def expected_counts(recipe: Recipe, rates: Floats, lacking: tuple[str, ...] = ()) -> Columns:
    """The counts of one plate appearance with these rates of the outcomes.

    Of those that the league is `lacking`, earned runs and their like follow from the rest of the line.
    """
    side, counts = recipe.side, dict(zip(recipe.outcomes, np.maximum(rates, 0.0), strict=True))
    for part, whole in recipe.within.items():
        counts[whole] = counts[whole] + counts[part]
    others = sum(counts[name] for name in recipe.trials if name != side.unit)
    # Each rate is projected alone, so a wild line's may add up to more than one.
    counts[side.unit] = np.maximum(1.0 - others, sum(counts[name] for name in recipe.in_unit) + 1e-12)
    for link in side.following:
        if link.successes[0] in lacking:
            line = side.filled(counts | {name: counts[name] * np.nan for name in lacking})
            counts[link.successes[0]] = link.usual * np.maximum(line[link.trials[0]], _FEWEST_TRIALS)
    return counts
