"""Players' posteriors under one fit: a prior from all that came before, and one update by this season."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from truetalent.models.hierarchical import careers, chain, lines, projections, stages, talent
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.lines import Lines
from truetalent.sides.players import Players
from truetalent.stats.arrays import Bools, Floats, Ints
from truetalent.stats.kalman import Gaussian

_LINKS = len(chain.LINKS)
# A player's prior as one column: two numbers, the mean, what a current projection added, and the covariance.
_PITCHER, _EARLIER = 0, 1
_MEAN, _CURRENT, _COVARIANCE = (
    slice(2, 2 + _LINKS),
    slice(2 + _LINKS, 2 + 2 * _LINKS),
    slice(2 + 2 * _LINKS, None),
)
# At 650 bytes each, more than this would outweigh the fit itself.
_MOST_REMEMBERED = 30_000


class Talent(NamedTuple):
    now: Lines
    prior: Floats
    after: Gaussian
    weight: Floats
    # The share of a pitcher in his prior.
    pitcher: Floats


class Posteriors:
    def __init__(self, league: League, own: Players) -> None:
        self._league, self._own = league, own
        # A fit never changes, so a fitted player's prior is worked out once, when it is first needed.
        count = len(own) if len(own) <= _MOST_REMEMBERED else 0
        self._priors, self._known = np.empty((count, _COVARIANCE.start + _LINKS**2)), np.zeros(count, bool)

    def of(self, players: Players, flag: Floats) -> Talent:
        """A fitted player keeps what he is now sent without: his other counts, and a current projection."""
        league, now, extends = self._league, lines.lines_of(players), players.in_fit >= 0
        if np.count_nonzero(extends):
            now, extends = lines.continued(now, self._fitted_lines.take(players.in_fit, now.who), extends)
        numbers = self._prior_numbers(players, flag, now)
        prior = _state(numbers)
        after, weight = talent.after_this_season(prior, now, league)
        current = projections.projected(players.current_projection)
        if self._own.current_projection:
            # It fades as his prior does, with the at-bats since.
            kept = weight * extends * (1.0 if current is None else 1.0 - current.anything)
            after = after.shifted(kept * numbers[_CURRENT])
        after = stages.after_current(after, current, numbers[_EARLIER], league)
        return Talent(now, prior.mean, after, np.minimum(weight, 1.0), numbers[_PITCHER])

    @cached_property
    def _fitted_lines(self) -> Lines:
        return lines.lines_of(self._own)

    def _prior_numbers(self, players: Players, flag: Floats, now: Lines) -> Floats:
        fitted: Bools = players.in_fit >= 0
        if not np.count_nonzero(fitted):
            return self._computed(players, flag, now)
        positions = np.where(fitted, players.in_fit, players.in_fit.max())
        numbers = self._remembered(positions)
        usable = players.as_fitted
        # Whether he bats like a pitcher depends on this season's line too.
        if np.count_nonzero(numbers[_PITCHER]):
            before = self._fitted_lines.take(positions, now.who)
            same = ((now.successes == before.successes) & (now.trials == before.trials)).all(axis=0)
            usable = usable & (
                (numbers[_PITCHER] == 0) | same & (players.has_pitchers <= self._own.has_pitchers)
            )
        if len(others := (~usable).nonzero()[0]):
            current = numbers[_CURRENT].copy()
            numbers[:, others] = self._computed(
                players.take(others), flag[others], now.take(others, now.who[: len(others)])
            )
            numbers[_CURRENT] = current
        return numbers

    def _remembered(self, positions: Ints) -> Floats:
        if not len(self._known):
            return self._as_fitted(self._own.take(positions))
        if len(new := positions[~self._known[positions]]):
            self._priors[new] = self._as_fitted(self._own.take(new)).T
            self._known[new] = True
        return np.ascontiguousarray(self._priors[positions].T)

    def _as_fitted(self, players: Players) -> Floats:
        now = lines.lines_of(players)
        numbers = self._computed(players, players.pitcher_flags(self._own), now)
        if (current := projections.projected(players.current_projection)) is not None:
            after, weight = talent.after_this_season(_state(numbers), now, self._league)
            moved = stages.after_current(after, current, numbers[_EARLIER], self._league).mean - after.mean
            numbers[_CURRENT] = moved / weight
        return numbers

    def _computed(self, players: Players, flag: Floats, now: Lines) -> Floats:
        league = self._league
        everyone = careers.careers_of(players, flag, now, league)
        preseason = careers.preseason_of(players, league.projection_feature)
        seasons = stages.from_seasons(everyone, league)
        mean, covariance = stages.priors(seasons, everyone, preseason, players.features, league).minors
        apart = [everyone.pitcher, everyone.terms.earlier_at_bats]
        return np.concatenate([apart, mean, np.zeros_like(mean), covariance.reshape(_LINKS**2, len(players))])


def _state(numbers: Floats) -> Gaussian:
    return Gaussian(numbers[_MEAN], numbers[_COVARIANCE].reshape(_LINKS, _LINKS, numbers.shape[1]))
