"""Players' posteriors under one fit and one chain. A fit never changes, so its players' priors are kept."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from truetalent.models.filter import lines, stages
from truetalent.models.filter.chain import Chain
from truetalent.models.filter.cohort import Cohort, Outlook, Past, Present, past_of, this_season
from truetalent.models.filter.constants import HAND, OFFSET, TERM
from truetalent.models.filter.lines import Lines
from truetalent.models.filter.projections import projected
from truetalent.models.filter.stages import State
from truetalent.models.filter.terms import term_values
from truetalent.models.filter.usage import Usage
from truetalent.models.hierarchical import preparing
from truetalent.models.hierarchical.learning import Learned
from truetalent.models.hierarchical.stored import StoredFit
from truetalent.models.hierarchical.surroundings import Surroundings
from truetalent.models.method import MOST_PRIORS_KEPT, Question
from truetalent.models.population import outsiders
from truetalent.sides.players import Columns, Players
from truetalent.stats.arrays import Bools, Floats, Ints
from truetalent.stats.kalman import FEWEST_STATES, Gaussian

# Below these odds of being an outsider, a player's line is not looked at for signs of one.
_NEGLIGIBLE = 1e-6
# Shares of an outsider that are this near give the same prior, but for rounding.
_SAME_SHARE = 1e-12
_SO_FAR = "talent so far"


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


class HeadStart(NamedTuple):
    """What a fit that was made in this process has worked out of its players already."""

    # Where those that it learned from stand among all.
    positions: Ints
    players: Players
    learned: Learned


class SoFar(NamedTuple):
    """Players with all of their lines counted, before anything is asked of them."""

    priors: Priors
    present: Present
    state: State


class Talent(NamedTuple):
    present: Present
    outlook: Outlook
    state: State


class Posteriors:
    def __init__(self, fit: StoredFit, chain: Chain, own: Players, head_start: HeadStart | None) -> None:
        self._fit, self._own, self._chain = fit, own, chain
        self.league, self.around = fit.league(chain), Surroundings(fit.form.get("parks", {}), chain)
        count = len(own) if len(own) <= MOST_PRIORS_KEPT else 0
        self._kept, self._is_kept = Priors.empty(len(chain), count), np.zeros(count, bool)
        # It marks what players keep of this fit and chain. `self` would make a cycle with `own`.
        self._mark = object()
        if count and head_start and head_start.learned.league.chain is chain:
            positions, players, learned = head_start
            now = learned.prepared.cohort.present.season.lines
            self._keep(positions, self._with_current(players, now, learned))

    def of(self, players: Players, question: Question, are_own: bool) -> Talent:
        """`are_own` says that they are the fit's own players, with nothing changed."""
        # Totals ask several questions of the same players.
        mark, so_far = players.kept.get(_SO_FAR, (None, None))
        if mark is not self._mark:
            so_far = self._as_they_were(players) if are_own else self._as_sent(players)
            players.kept[_SO_FAR] = self._mark, so_far
        priors, present, state = so_far
        outlook = self._outlook(players, priors, question)
        state = stages.predicted(stages.AS_ASKED, state, Cohort(None, present, outlook), self.league)
        return Talent(present, outlook, state)

    def _as_they_were(self, players: Players) -> SoFar:
        positions, now = players.in_fit, self._lines(players)
        if not self._keeps_priors(positions):
            priors = self._computed(players, now)
        elif np.count_nonzero(self._is_kept[positions]):
            priors = self._as_fitted(positions)
        else:
            self._keep(positions, priors := self._with_current(players, now))
        return self._from_the_line(players, now, priors, None)

    def _as_sent(self, players: Players) -> SoFar:
        """A fitted player keeps what he is now sent without: his other counts, and a current projection."""
        now, extends = self._line_of(players)
        return self._from_the_line(players, now, self._priors(players, now), extends)

    def cohort(self, players: Players, talent: Talent) -> Cohort:
        """All that the stages would need to arrive at `talent` from the start."""
        past = self._past(players, self._usage(players), talent.outlook.outsider)
        return Cohort(past, talent.present, talent.outlook)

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
            return players.outsider_flags(self._own)
        return players[self._chain.side.outsider]

    @cached_property
    def _fitted_lines(self) -> Lines:
        return self._lines(self._own)

    def _lines(self, players: Players) -> Lines:
        return lines.this_season(players, self._chain).within(self.around.of_lines(players))

    def _line_of(self, players: Players) -> tuple[Lines, Bools]:
        now, known = self._lines(players), players.in_fit >= 0
        if not np.count_nonzero(known):
            return now, known
        before = self._fitted_lines.take(players.in_fit)
        now, extends = lines.continued(now, before, known, self._chain)
        for name in self.around.by_club.keys() & before.context.keys():
            # His fitted line stays with its club, and what he has added since is with his club now.
            since = 1.0 - (before.played + 1e-9) / (now.played + 1e-9)
            club = self.around.by_club[name].of_clubs_now(players)
            mixed = (1.0 - since) * before.context[name] + (0.0 if club is None else since * club)
            now = now.within({name: np.where(extends, mixed, now.context.get(name, 0.0))})
        return now, extends

    def _present(self, players: Players, now: Lines, priors: Priors, extends: Bools | None) -> Present:
        season = this_season(now, priors.age, priors.outsider, self.league.constants.axes[OFFSET])
        current, carried = projected(players.current_projection, self._chain.side), None
        if self._own.current_projection and extends is not None:
            carried = priors.carried * extends * (1.0 if current is None else 1.0 - current.anything)
        around = None if current is None else self.around.to_come(players)
        return Present(season, priors.earlier_trials, current, carried, around)

    def _outlook(self, players: Players, priors: Priors, question: Question) -> Outlook:
        ahead, platoon = question.seasons_ahead, None
        around = self.around.to_come(players, ahead, question.park, question.role)
        if question.against:
            constants = self.league.constants
            *hands, unknown = constants.axes[HAND]
            written = np.array(
                [each or unknown for each in players.labels.get("bats") or [None] * len(players)]
            )
            hand = 1.0 * (written == np.array([*hands, unknown])[:, None])
            # At his usual mix of the two hands, these come to nothing.
            platoon = constants.against_left @ hand - (question.against == "L"), hand
        return Outlook(priors.age, priors.outsider, around, platoon, ahead)

    def _from_the_line(self, players: Players, now: Lines, priors: Priors, extends: Bools | None) -> SoFar:
        present = self._present(players, now, priors, extends)
        moved = priors.projected if np.count_nonzero(priors.projected) else None
        state = State(Gaussian(priors.mean, priors.covariance), moved)
        state = stages.predicted(stages.FROM_THE_LINE, state, Cohort(None, present), self.league)
        return SoFar(priors, present, state)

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
            same &= players.has_outsiders <= self._own.has_outsiders
            usable = usable & ((priors.outsider == 0) | same)
        if len(others := (~usable).nonzero()[0]):
            carried = priors.carried.copy()
            priors.put(others, self._computed(players.take(others), now.for_players(others)))
            priors.carried[:] = carried
        return priors

    def _as_fitted(self, positions: Ints) -> Priors:
        if not self._keeps_priors(positions):
            return self._of_own(positions)
        if len(new := positions[~self._is_kept[positions]]):
            # A league's all at once, so that no last digit depends on who was asked for first.
            new = np.flatnonzero(~self._is_kept) if len(self._own) <= FEWEST_STATES else new
            self._keep(new, self._of_own(new))
        return self._kept.take(positions)

    def _keeps_priors(self, positions: Ints) -> bool:
        """A league's are always kept. A crowd's take much memory, so only once many have been asked for."""
        if not len(self._is_kept):
            return False
        return len(positions) >= FEWEST_STATES or len(self._own) <= FEWEST_STATES or bool(self._is_kept.any())

    def _keep(self, positions: Ints, priors: Priors) -> None:
        self._kept.put(positions, priors)
        self._is_kept[positions] = True

    def _of_own(self, positions: Ints) -> Priors:
        players = self._own.take(positions)
        return self._with_current(players, self._lines(players))

    def _with_current(self, players: Players, now: Lines, learned: Learned | None = None) -> Priors:
        priors = self._computed(players, now, learned)
        if players.current_projection:
            state = self._from_the_line(players, now, priors, None).state
            if state.current is not None and state.weight is not None:
                priors.carried[:] = state.current / state.weight
        return priors

    def _computed(self, players: Players, now: Lines, learned: Learned | None = None) -> Priors:
        """A fit that was `learned` from these players has their priors, if it took the same for outsiders."""
        usage = learned.prepared.usage if learned else self._usage(players)
        outsider = self._outsider_share(players, usage, now)
        if learned and abs(outsider - learned.prepared.cohort.past.outsider).max() < _SAME_SHARE:
            state = learned.state
        else:
            season = this_season(now, usage.age, outsider, ())
            cohort = Cohort(self._past(players, usage, outsider), Present(season, usage.earlier_trials, None))
            state = stages.predicted(stages.BEFORE_THE_LINE, stages.start(self.league), cohort, self.league)
        mean, covariance = state.prior or state.talent
        from_projection = np.zeros(len(players)) if state.projected is None else state.projected
        return Priors(
            mean, covariance, from_projection, np.zeros_like(mean), usage.age, outsider, usage.earlier_trials
        )

    def _usage(self, players: Players) -> Usage:
        others = lines.other_seasons(players.history, self._chain)
        others = others.within(self.around.of_history(players))
        return preparing.usage_of(players, others, self._fit.roles, self.league.constants.record_trials)

    def _past(self, players: Players, usage: Usage, outsider: Floats) -> Past:
        preseason = preparing.preseason_of(players, self._chain.side, self._fit["projection_feature"])
        around = {} if preseason is None else self._projected_for(players)
        return past_of(usage, outsider, preseason, players.features, around, self.league.constants)

    def _projected_for(self, players: Players) -> Columns:
        """His line's surroundings; for a fitted man, as he was fitted, whatever he is sent with now."""
        sent, known = self.around.of_lines(players), players.in_fit >= 0
        fitted = {name: each[..., players.in_fit] for name, each in self._fitted_surroundings.items()}
        return {
            name: np.where(known, fitted.get(name, 0.0), sent.get(name, 0.0)) for name in {**sent, **fitted}
        }

    @cached_property
    def _fitted_surroundings(self) -> Columns:
        return self.around.of_lines(self._own)

    def _outsider_share(self, players: Players, usage: Usage, now: Lines) -> Floats:
        flag, league = self.flags(players), self.league
        signs = outsiders.signs_of(
            np.maximum(players.trials, players.role_trials), flag, usage, self._chain.side
        )
        odds = outsiders.odds(signs, self._fit.shares)
        suspect = odds > _NEGLIGIBLE
        if not np.count_nonzero(suspect):
            return np.zeros(len(players))
        terms = term_values(usage, league.constants.axes[TERM])
        priors = outsiders.both_priors(terms, self._fit.pooled_level(self._chain), league)
        odds *= outsiders.likelihood_ratio(lines.pooled(now, usage.others), *priors, suspect, self._chain)
        return outsiders.as_predicted(odds, flag)
