"""Each player's prior for this season's line. A fit never changes, so its players' are kept."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from truetalent.batting.players import Players
from truetalent.models.hierarchical import careers, chain, lines, stages
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.lines import Lines
from truetalent.stats.arrays import Floats, Ints
from truetalent.stats.kalman import Gaussian

_LINKS = len(chain.LINKS)
_NUMBERS = 2 + _LINKS + _LINKS**2
# At 600 bytes each, more than this would outweigh the fit itself.
_MOST_REMEMBERED = 50_000


class Prior(NamedTuple):
    pitcher: Floats
    earlier_at_bats: Floats
    state: Gaussian


class RememberedPriors:
    def __init__(self, league: League, fitted: Players) -> None:
        self._league, self._fitted = league, fitted
        count = len(fitted) if len(fitted) <= _MOST_REMEMBERED else 0
        self._rows, self._known = np.empty((count, _NUMBERS)), np.zeros(count, bool)

    @cached_property
    def fitted_lines(self) -> Lines:
        return lines.lines_of(self._fitted)

    def of(self, players: Players, flag: Floats, now: Lines) -> Prior:
        usable = players.as_fitted
        if len(self._known) and np.count_nonzero(usable):
            numbers = self._remembered(players.in_fit, players.in_fit[usable])
            # Whether he bats like a pitcher depends on this season's line too.
            if np.count_nonzero(numbers[0]):
                before = self.fitted_lines.take(players.in_fit, now.who)
                same = ((now.successes == before.successes) & (now.trials == before.trials)).all(axis=0)
                usable = usable & (
                    (numbers[0] == 0) | same & (players.has_pitchers <= self._fitted.has_pitchers)
                )
            if len(others := (~usable).nonzero()[0]):
                numbers[:, others] = self._computed(
                    players.take(others), flag[others], now.take(others, now.who[: len(others)])
                )
        else:
            numbers = self._computed(players, flag, now)
        state = Gaussian(numbers[2 : 2 + _LINKS], numbers[2 + _LINKS :].reshape(_LINKS, _LINKS, -1))
        return Prior(numbers[0], numbers[1], state)

    def _remembered(self, positions: Ints, needed: Ints) -> Floats:
        if len(new := needed[~self._known[needed]]):
            players = self._fitted.take(new)
            self._rows[new] = self._computed(
                players, players.pitcher_flags(self._fitted), lines.lines_of(players)
            ).T
            self._known[new] = True
        return np.ascontiguousarray(self._rows[positions].T)

    def _computed(self, players: Players, flag: Floats, now: Lines) -> Floats:
        league = self._league
        everyone = careers.careers_of(players, flag, now, league)
        preseason = careers.preseason_of(players, league.projection_feature)
        state = stages.priors(
            stages.from_seasons(everyone, league), everyone, preseason, players.features, league
        ).minors
        covariance = state.covariance.reshape(_LINKS**2, len(players))
        return np.concatenate([[everyone.pitcher, everyone.terms.earlier_at_bats], state.mean, covariance])
