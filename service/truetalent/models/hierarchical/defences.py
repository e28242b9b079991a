"""Each club's fielders: how many more hits its pitchers allowed than the league's, in the same parks."""

from functools import cached_property

import numpy as np

from truetalent.models.filter.chain import Chain
from truetalent.models.filter.league import LeaguePrior
from truetalent.models.filter.lines import Lines
from truetalent.models.hierarchical.ballparks import Ballparks, clubs_of
from truetalent.sides.players import Players
from truetalent.sides.transform import observed_theta
from truetalent.stats.arrays import Floats

# A season counts this share of the one beside it, and so many balls at the league's rate are added.
DECAY, _USUAL_BALLS = 0.45, 2000.0
# About the share of a park's measured effect that holds.
PARK_HOLDS = 0.7
_SEASONS_BACK, _DECIMALS = 5, 5


class Defences(Ballparks):
    """Of the clubs that have parks. An effect is one number for all links."""

    def __bool__(self) -> bool:
        return bool(self._stored.get("defence"))

    @cached_property
    def _table(self) -> Floats:
        none = [0.0] * (_SEASONS_BACK + 2)
        # The last row stands for any older season.
        by_club = [[*self._stored["defence"].get(club, none), 0.0] for club in self.clubs]
        return np.array(by_club).T[:, None]


def stored_defences(
    players: Players, now: Lines, others: Lines, parks: Ballparks, chain: Chain, prior: LeaguePrior
) -> dict[str, list[float]]:
    """By club, in θ, from next season backward. The lines have their parks."""
    if chain.side.defended not in chain.links or not parks:
        return {}
    row = chain.links.index(chain.side.defended)
    clubs_now, earlier = clubs_of(players), clubs_of(players.history)
    shares = parks.shares([*clubs_now.written, *earlier.written])
    columns = np.concatenate([clubs_now.places, len(clubs_now.written) + earlier.places])
    ago = np.concatenate([now.seasons_ago, others.seasons_ago]).astype(np.int64)
    successes, trials, park = (
        np.concatenate(each) for each in zip(_in_link(now, row), _in_link(others, row), strict=True)
    )
    counted = (ago <= _SEASONS_BACK) & (shares.sum(axis=0)[columns] > 0)
    ago, trials, successes = ago * counted, trials * counted, successes * counted

    def by_season(values: Floats) -> Floats:
        return np.bincount(ago, values, _SEASONS_BACK + 1).astype(np.float64)

    def by_club(values: Floats, weights: Floats) -> Floats:
        places = ago * shares.shape[1] + columns
        sums = np.bincount(places, values, (_SEASONS_BACK + 1) * shares.shape[1])
        return sums.reshape(_SEASONS_BACK + 1, -1) @ weights.T

    known = prior.known[row, : _SEASONS_BACK + 1]
    level = (known + prior.heed * (observed_theta(by_season(successes), by_season(trials)) - known))[ago]
    surplus = (successes - trials * np.square(np.sin(level + PARK_HOLDS * park))) / np.sin(2.0 * level)
    balls = by_club(trials, shares)
    # A club's only pitcher shows his own luck, and nothing of its fielders.
    of_others = 1.0 - by_club(trials**2, shares**2) / np.maximum(balls, 1e-9) ** 2
    weights = DECAY ** abs(np.arange(-1, _SEASONS_BACK + 1)[:, None] - np.arange(_SEASONS_BACK + 1))
    effects = (
        weights @ (of_others * by_club(surplus, shares)) / (weights @ (of_others * balls) + _USUAL_BALLS)
    )
    found = dict(zip(parks.clubs, effects.T.round(_DECIMALS).tolist(), strict=True))
    return {club: each for club, each in found.items() if any(each)}


def _in_link(lines: Lines, row: int) -> tuple[Floats, Floats, Floats]:
    own = lines.level == 0
    park = lines.context["park"][row] if "park" in lines.context else np.zeros(len(lines))
    return lines.successes[row] * own, lines.trials[row] * own, park
