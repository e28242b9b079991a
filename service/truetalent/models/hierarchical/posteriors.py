"""Players' posteriors under one fit and one chain. A fit never changes, so its players' priors are kept."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from truetalent.models.filter import lines, stages
from truetalent.models.filter.chain import Chain
from truetalent.models.filter.cohort import Cohort, Past, Present, past_of, this_season
from truetalent.models.filter.constants import OFFSET, TERM
from truetalent.models.filter.lines import Lines
from truetalent.models.filter.projections import projected
from truetalent.models.filter.stages import State
from truetalent.models.filter.terms import term_values
from truetalent.models.filter.usage import Usage
from truetalent.models.hierarchical import preparing
from truetalent.models.hierarchical.stored import StoredFit
from truetalent.models.population import outsiders
from truetalent.sides.players import Players
from truetalent.stats.arrays import Bools, Floats, Ints
from truetalent.stats.kalman import Gaussian

# More numbers than this, for all of a fit's priors, would outweigh the fit itself.
_MOST_NUMBERS_KEPT = 2_500_000
# Below these odds of being an outsider, a player's line is not looked at for signs of one.
_NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Priors:
    """All that a player's posterior needs beside this season's line. The last axis runs over players."""

    mean: Floats
    covariance: Floats
    # `State.projected` and `Present.carried`.
    projected: Floats
    carried: Floats
    age: Floats
    outsider: Floats
    earlier_trials: Floats

    def take(self, positions: Ints) -> "Priors":
        return Priors(*(each.take(positions, -1) for each in vars(self).values()))

    def put(self, positions: Ints, others: "Priors") -> None:
        for name, each in vars(self).items():
            each[..., positions] = getattr(others, name)

    @staticmethod
    def empty(links: int, count: int) -> "Priors":
        by_link, by_player = np.empty((2, links, count)), np.empty((4, count))
        return Priors(by_link[0], np.empty((links, links, count)), by_player[0], by_link[1], *by_player[1:])


class Talent(NamedTuple):
    present: Present
    state: State
    # The share of an outsider in his prior.
    outsider: Floats


class Posteriors:
    def __init__(self, fit: StoredFit, chain: Chain, own: Players) -> None:
        self._fit, self._own, self._chain = fit, own, chain
        self.league = fit.league(chain)
        count = len(own) if len(own) * (len(chain) + 1) ** 2 <= _MOST_NUMBERS_KEPT else 0
        self._kept, self._is_kept = Priors.empty(len(chain), count), np.zeros(count, bool)

    def of(self, players: Players) -> Talent:
        """A fitted player keeps what he is now sent without: his other counts, and a current projection."""
        now, extends = self._line_of(players)
        priors = self._priors(players, now)
        present = self._present(players, now, priors, extends)
        return Talent(present, self._from_the_line(priors, present), priors.outsider)

    def cohort(self, players: Players, talent: Talent) -> Cohort:
        """All that the stages would need to arrive at `talent` from the start."""
        return Cohort(self._past(players, self._usage(players), talent.outsider), talent.present)

    def who_carries(self, players: Players) -> Bools:
        """Those who keep a current projection that they were fitted with."""
        fitted = projected(self._own.current_projection, self._chain.side)
        if fitted is None:
            return np.zeros(len(players), bool)
        carries: Bools = self._line_of(players)[1] & (fitted.anything[players.in_fit] > 0)
        return carries

    def flags(self, players: Players) -> Floats:
        """1, 0, or NaN for unknown."""
        if self._fit["outsiders"].get("flags_are_complete"):
            return players.pitcher_flags(self._own)
        return players[self._chain.side.outsider]

    @cached_property
    def _fitted_lines(self) -> Lines:
        return lines.this_season(self._own, self._chain)

    def _line_of(self, players: Players) -> tuple[Lines, Bools]:
        now, known = lines.this_season(players, self._chain), players.in_fit >= 0
        if players is self._own or not np.count_nonzero(known):
            return now, known
        return lines.continued(now, self._fitted_lines.take(players.in_fit), known)

    def _present(self, players: Players, now: Lines, priors: Priors, extends: Bools | None) -> Present:
        season = this_season(now, priors.age, priors.outsider, self.league.constants.axes[OFFSET])
        current, carried = projected(players.current_projection, self._chain.side), None
        if self._own.current_projection and extends is not None:
            carried = priors.carried * extends * (1.0 if current is None else 1.0 - current.anything)
        return Present(season, priors.earlier_trials, current, carried)

    def _from_the_line(self, priors: Priors, present: Present) -> State:
        state = State(Gaussian(priors.mean, priors.covariance), priors.projected)
        return stages.predicted(stages.FROM_THE_LINE, state, Cohort(None, present), self.league)

    def _priors(self, players: Players, now: Lines) -> Priors:
        fitted: Bools = players.in_fit >= 0
        if not np.count_nonzero(fitted):
            return self._computed(players, now)
        positions = np.where(fitted, players.in_fit, players.in_fit.max())
        priors, usable = self._as_fitted(positions), players.as_fitted
        # Whether he is an outsider depends on this season's line too.
        if np.count_nonzero(priors.outsider):
            before = self._fitted_lines.take(positions)
            same = ((now.successes == before.successes) & (now.trials == before.trials)).all(axis=0)
            same &= players.has_pitchers <= self._own.has_pitchers
            usable = usable & ((priors.outsider == 0) | same)
        if len(others := (~usable).nonzero()[0]):
            carried = priors.carried.copy()
            priors.put(others, self._computed(players.take(others), now.for_players(others)))
            priors.carried[:] = carried
        return priors

    def _as_fitted(self, positions: Ints) -> Priors:
        if not len(self._is_kept):
            return self._with_current(self._own.take(positions))
        if len(new := positions[~self._is_kept[positions]]):
            self._kept.put(new, self._with_current(self._own.take(new)))
            self._is_kept[new] = True
        return self._kept.take(positions)

    def _with_current(self, players: Players) -> Priors:
        now = lines.this_season(players, self._chain)
        priors = self._computed(players, now)
        if players.current_projection:
            state = self._from_the_line(priors, self._present(players, now, priors, None))
            if state.current is not None and state.weight is not None:
                priors.carried[:] = state.current / state.weight
        return priors

    def _computed(self, players: Players, now: Lines) -> Priors:
        usage = self._usage(players)
        outsider = self._outsider_share(players, usage, now)
        season = this_season(now, usage.age, outsider, ())
        cohort = Cohort(self._past(players, usage, outsider), Present(season, usage.earlier_trials, None))
        state = stages.predicted(stages.BEFORE_THE_LINE, stages.start(self.league), cohort, self.league)
        mean, covariance = state.talent
        from_projection = state.projected + np.zeros(len(players))
        return Priors(
            mean, covariance, from_projection, np.zeros_like(mean), usage.age, outsider, usage.earlier_trials
        )

    def _usage(self, players: Players) -> Usage:
        others = lines.other_seasons(players.history, self._chain)
        return preparing.usage_of(players, others, self._fit.roles, self.league.constants.record_trials)

    def _past(self, players: Players, usage: Usage, outsider: Floats) -> Past:
        preseason = preparing.preseason_of(players, self._chain.side, self._fit["projection_feature"])
        return past_of(usage, outsider, preseason, players.features, self.league.constants)

    def _outsider_share(self, players: Players, usage: Usage, now: Lines) -> Floats:
        flag, league = self.flags(players), self.league
        signs = outsiders.signs_of(np.maximum(players.at_bats, players.role_at_bats), flag, usage)
        odds = outsiders.odds(signs, self._fit.shares)
        suspect = odds > _NEGLIGIBLE
        if not np.count_nonzero(suspect):
            return np.zeros(len(players))
        terms = term_values(usage, league.constants.axes[TERM])
        priors = outsiders.both_priors(terms, self._fit.pooled_level(self._chain), league)
        odds *= suspect * outsiders.likelihood_ratio(lines.pooled(now, usage.others), *priors, self._chain)
        return outsiders.as_predicted(odds, flag)
