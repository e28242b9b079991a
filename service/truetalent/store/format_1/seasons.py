"""A player's earlier seasons: restated in this season's terms, discounted by age, and added up."""

from collections.abc import Iterator

import numpy as np

from truetalent.sides.players import History, Players
from truetalent.stats.arrays import Floats
from truetalent.store.format_1.league import Constants, Past

COUNTS = ("hits", "strikeouts", "home_runs")
# Seasons are read a block at a time, so that a long history needs little memory beyond its own.
_BLOCK = 20_000


def blocks(history: History) -> Iterator[History]:
    for start in range(0, len(history), _BLOCK):
        yield history.entries(slice(start, start + _BLOCK))


def restated(seasons: History, count: str, past: Past) -> Floats:
    """`count` as it would be in this season's league. A season older than any fitted stays as it is."""
    ratios = np.array([1.0, *past.ratios[count], 1.0]).take(seasons.seasons_ago.astype(int), mode="clip")
    counts: Floats = np.minimum(seasons[count] * ratios, seasons.at_bats)
    return counts


def earlier(players: Players, count: str, past: Past, decay: float) -> Floats:
    """Each player's `count` and at-bats, shape (2, n), over the earlier seasons in which it is given."""
    totals = np.zeros((2, len(players)))
    for seasons in blocks(players.history):
        counts = restated(seasons, count, past)
        weight = decay**seasons.seasons_ago * ~np.isnan(counts)
        np.add.at(totals[0], seasons.player, weight * np.fmax(counts, 0.0))
        np.add.at(totals[1], seasons.player, weight * seasons.at_bats)
    return totals


def pooled(players: Players, count: str, past: Past, decay: float) -> Floats:
    """`earlier`, and this season too."""
    now = players[count]
    both: Floats = earlier(players, count, past, decay) + np.where(np.isnan(now), 0.0, [now, players.at_bats])
    return both


def highest(players: Players, values: Floats) -> Floats:
    """For each player, the highest of `values` over his earlier seasons; 0 where he has none."""
    most = np.zeros(len(players))
    np.maximum.at(most, players.history.player, values)
    return most


def career_length(players: Players) -> Floats:
    """Seasons since his first at-bat in the history sent, which stands in for his age."""
    return highest(players, players.history.seasons_ago * (players.history.at_bats > 0))


def kept_role(players: Players, past: Past, constants: Constants) -> Floats:
    """The least role that last season leaves him: an injured star is no bench player."""
    last_season = highest(players, players.history.at_bats * (players.history.seasons_ago == 1))
    return last_season * (constants.chosen.kept_role / past.regular_at_bats)


def ageing(players: Players, past: Past, constants: Constants) -> Floats:
    """How much more than the usual player he has gained or lost since his earlier seasons."""
    career = career_length(players)
    experience = np.minimum(np.log(np.maximum(career, 1.0)), past.most_experience)
    return constants.measured.ageing * (experience - past.usual_experience) * (career > 0)
