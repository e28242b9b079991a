"""From a fitted league to each player's posterior."""

from functools import cache, partial

import numpy as np

from truetalent.models.hierarchical import chain, steps
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.posteriors import Posteriors
from truetalent.models.hierarchical.variances import variances
from truetalent.models.method import Belief, Posterior, Question
from truetalent.sides.players import Players
from truetalent.sides.stat_table import STATS
from truetalent.stats.arrays import Bools, Floats

FEW_AT_BATS = 11
# Players go through the filter so many at a time, which bounds memory and stays in the processor's cache.
_BLOCK = 2048
# The at-bats to come over which `Constants.drift` is measured.
_DRIFT_SPAN = 250.0
# Those of a `Belief`, before its steps.
_NUMBERS = 7


class HierarchicalRule:
    def __init__(self, league: League, fitted: Players) -> None:
        self._league, self._own = league, fitted.as_themselves()
        self._posteriors = Posteriors(league, self._own)
        # Not of a bound method: that cycle would keep a fit in memory after its last use.
        self._league_values = cache(partial(_values_at_level, league))

    def __call__(self, players: Players, question: Question) -> Posterior:
        flag = players.pitcher_flags(self._own)
        names = steps.names_for(players, self._own, self._league) if question.explain else []
        table = self._table(players, flag, question.stats, names)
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
        if len(players) <= _BLOCK:
            return self._block(players, flag, stats, names)
        blocks = np.split(np.arange(len(players)), range(_BLOCK, len(players), _BLOCK))
        return np.concatenate([self._block(players.take(at), flag[at], stats, names) for at in blocks], -1)

    def _block(self, players: Players, flag: Floats, stats: tuple[str, ...], names: list[str]) -> Floats:
        league, talent = self._league, self._posteriors.of(players, flag)
        found = chain.valued(talent.after.mean, stats, league.book)
        table = np.zeros((1 + len(stats), _NUMBERS + len(names), len(players)))
        table[0, 0], table[0, 1] = talent.weight, talent.pitcher
        thetas = found.theta, chain.stat_thetas(talent.prior, stats, league.book)
        sds = np.sqrt(variances(talent, flag, found.gradient, league))
        for place, numbers in enumerate([*thetas, *sds, found.trials_per_at_bat, found.luck]):
            table[1:, place] = numbers
        if names:
            table[1:, _NUMBERS:] = steps.changes(
                players, flag, talent.now, talent.after.mean, stats, names, league
            )
        return table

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
