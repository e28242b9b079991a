"""From a fitted league to each player's posterior."""

from functools import cache, cached_property, partial

import numpy as np

from truetalent.batting.players import Players
from truetalent.batting.stat_table import STATS
from truetalent.models.hierarchical import chain, lines, projections, stages, steps
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.lines import Lines
from truetalent.models.hierarchical.remembering import Prior, RememberedPriors
from truetalent.models.method import Belief, Posterior, Question
from truetalent.stats.arrays import Bools, Floats
from truetalent.stats.kalman import Gaussian

FEW_AT_BATS = 11
# Players go through the filter so many at a time, which bounds memory and stays in the processor's cache.
_BLOCK = 2048
# The at-bats to come over which `Constants.drift` is measured.
_DRIFT_SPAN = 250.0


class HierarchicalRule:
    def __init__(self, league: League, fitted: Players) -> None:
        self._league, self._fitted = league, fitted
        self._priors = RememberedPriors(league, fitted)
        # Not of a bound method: that cycle would keep a fit in memory after its last use.
        self._league_values = cache(partial(_values_at_level, league))

    def __call__(self, players: Players, question: Question) -> Posterior:
        flag = players.pitcher_flags(self._fitted)
        names = steps.names_for(players, self._fitted, self._league) if question.explain else []
        if len(players) <= _BLOCK:
            table = self._table(players, flag, question.stats, names)
        else:
            blocks = np.split(np.arange(len(players)), range(_BLOCK, len(players), _BLOCK))
            table = np.concatenate(
                [self._table(players.take(at), flag[at], question.stats, names) for at in blocks], -1
            )
        span = (question.future_at_bats / _DRIFT_SPAN) ** (0.5 * self._league.constants.drift_power)
        beliefs = {}
        for name, rows, league in zip(
            question.stats, table[1:], self._league_values(question.stats), strict=True
        ):
            theta, prior, sd, shared, drift, trials, luck, *changes = rows
            explained = dict(zip(names, changes, strict=True))
            luck = 1.0 if STATS[name].is_binomial else luck
            beliefs[name] = Belief(theta, prior, sd, shared, drift * span, league, trials, luck, explained)
        weight, pitcher = table[0, :2]
        explanation = steps.explanation(beliefs["avg"]) if names else {}
        return Posterior(beliefs, weight, flag, self._flags(players, flag, pitcher), explanation)

    def _table(self, players: Players, flag: Floats, stats: tuple[str, ...], names: list[str]) -> Floats:
        """Shape (1 + stats, numbers, players). The first row has the weight and the share of a pitcher."""
        league, now = self._league, self._line(players)
        prior = self._priors.of(players, flag, now)
        after, weight = stages.after_line(prior.state, now, league)
        after = stages.after_current(
            after, projections.projected(players.current_projection), prior.earlier_at_bats, league
        )
        table = np.zeros((1 + len(stats), 7 + len(names), len(players)))
        table[0, 0], table[0, 1] = np.minimum(weight, 1.0), prior.pitcher
        found = chain.valued(after.mean, stats, league.book)
        squares = np.square(found.gradient)
        shared, own = self._fit_errors(after, prior)
        shared = (squares * shared).sum(axis=1)
        variance = (
            chain.variance_along(found.gradient, after.covariance) + shared + squares[:, chain.HIT] * own
        )
        drift = chain.variance_along(found.gradient, league.constants.drift[:, :, None])
        prior_theta = chain.stat_thetas(prior.state.mean, stats, league.book)
        numbers = (
            found.theta,
            prior_theta,
            *np.sqrt([variance, shared, drift]),
            found.trials_per_at_bat,
            found.luck,
        )
        table[1:, :7] = np.array(numbers).swapaxes(0, 1)
        if names:
            table[1:, 7:] = steps.changes(players, flag, now, after.mean, stats, names, league)
        return table

    def _fit_errors(self, after: Gaussian, prior: Prior) -> tuple[Floats, Floats]:
        """What the error of the league's level adds to each link's variance, and its width's to hits'."""
        league = self._league
        # The league's own share in his posterior.
        left = np.minimum(after.variance / self._league_variance, 1.0)
        moved = (
            left[chain.HIT]
            * (after.mean[chain.HIT] - league.levels.to_come[chain.HIT])
            * (1.0 - prior.pitcher)
        )
        return left * left * league.levels.variance[:, None], league.kind.width_error * moved * moved

    @cached_property
    def _league_variance(self) -> Floats:
        variance: Floats = self._league.kind.widths**2 * self._league.constants.spread.diagonal()
        return variance[:, None]

    def _line(self, players: Players) -> Lines:
        """This season's. A fitted player keeps the counts that he is now sent without."""
        now = lines.lines_of(players)
        known = players.in_fit >= 0
        if not np.count_nonzero(known):
            return now
        return lines.continued(now, self._priors.fitted_lines.take(players.in_fit, now.who), known)

    def _flags(self, players: Players, flag: Floats, pitcher: Floats) -> dict[str, Bools]:
        league, at_bats = self._league, players.role_at_bats
        flags = {
            "few_at_bats": players.at_bats < FEW_AT_BATS,
            "outside_fit": (at_bats < league.at_bats_range[0]) | (at_bats > league.at_bats_range[1]),
            "likely_pitcher": (pitcher > 0.5) & (flag != 1),
        }
        if not all(league.has_fitted):
            flags["unseen_group"] = (flag == 1) == league.has_fitted[0]
        if league.features:
            values = [players.features.get(each.name, np.full(len(flag), np.nan)) for each in league.features]
            flags["missing_covariate"] = np.isnan(np.sum(values, axis=0))
        return flags


def _values_at_level(league: League, stats: tuple[str, ...]) -> list[float]:
    shares = chain.shares(league.levels.to_come[:, None], stats, league.book)[:, 0]
    return [float(share) * STATS[name].ceiling for name, share in zip(stats, shares, strict=True)]
