"""How badly some constants do in one case. The model's own stages give the predictions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.lax import stop_gradient

from benchmarks.deriving.cases import Case
from benchmarks.deriving.parameters import narrowed
from truetalent.models.filter import stages
from truetalent.models.filter.chain import LEAD, Valued, variance_along
from truetalent.models.filter.constants import Constants
from truetalent.models.filter.league import NOW, League
from truetalent.models.filter.usage import BENCH
from truetalent.models.filter.variances import DRIFT_SPAN, drifting
from truetalent.sides.transform import inside
from truetalent.stats.kalman import Gaussian

# So many trials on both sides of the cut, and a player is scored.
_SCORED_TRIALS = 11
# Roughly what a case holds: trials to come, and players. They bring each part of the loss to about 1.
_TRIALS, _PLAYERS = 90_000, 600
# The weight of the paper's TSE, which counts every player alike. It would mark part-timers down, so their
# bias has a weight too. A board should add up to what the league goes on to do.
_TSE, _BENCH_BIAS, _BOARD_BIAS = 3.3, 0.6, 3.0
# The share of a board's bias that is overlooked where the TSE is guarded.
_EXCUSED = 0.7
_LEVEL = 0.2


class Scored(NamedTuple):
    # Roughly a stat's error, on its arcsine scale, and how much it matters.
    miss: float
    matters: float


def _unit(case: Case) -> np.ndarray:
    return np.array([case.chain.side.links[name].spread for name in case.chain.links])


@dataclass(frozen=True)
class Loss:
    # The lead's own stat comes first.
    stats: Mapping[str, Scored]

    def __call__(self, constants: Constants, case: Case) -> dict[str, jax.Array]:
        """By part. `talent` is the score; the others keep what it does not see in order."""
        majors = {"widths": dict.fromkeys(case.chain.links, 1.0), "role_multiple": 1.0, "majors": 1.0}
        constants = narrowed(constants, case.chain)
        league = League.read(majors | {"fixed_rates": {}}, case.chain, constants)
        state, league = stages.learned(case.cohort, league, case.prior)
        found = case.chain.valued(state.talent.mean, case.stats, league.book)
        off = case.later.shares - jnp.sin(found.theta) ** 2
        # Misses are put on the arcsine scale by a tangent that is held still, which leaves means unbiased.
        miss = off / stop_gradient(jnp.sin(2 * found.theta))
        return {
            "talent": self._talent_error(off, found, case),
            "links": self._link_error(state.talent, case),
            "guards": self._guards(state.talent, miss, case),
            "intervals": self._surprise(state.talent, stop_gradient(miss), found, constants, case),
            "levels": self._level_error(league, case),
        }

    def _talent_error(self, off: jax.Array, found: Valued, case: Case) -> jax.Array:
        usual_slope = jnp.sin(2 * stop_gradient(found.theta @ case.insider / case.insider.sum()))[:, None]
        errors = (off / usual_slope) ** 2 * case.later.stat_trials @ case.insider
        weights = np.array([each.matters / each.miss**2 for each in map(self.stats.get, case.stats)])
        return (case.told_stats * weights) @ errors / _TRIALS

    def _link_error(self, talent: Gaussian, case: Case) -> jax.Array:
        theta, trials = inside(talent.mean), case.later.trials
        miss = (case.later.successes - trials * jnp.sin(theta) ** 2) / stop_gradient(jnp.sin(2 * theta))
        variance = trials * (0.25 + trials * 0.5 * _unit(case)[:, None] ** 2) + 1e-3
        # Outsiders are scored nowhere else.
        return case.told_links @ (miss**2 / variance) @ (4.0 - 3.0 * case.insider) / _PLAYERS

    def _guards(self, talent: Gaussian, miss: jax.Array, case: Case) -> jax.Array:
        successes, trials = case.later.successes[LEAD], case.later.trials[LEAD]
        so_far, unit = case.cohort.present.season.lines.trials[LEAD], next(iter(self.stats.values())).miss
        scored = (trials >= _SCORED_TRIALS) * (so_far >= _SCORED_TRIALS)
        later = jnp.arcsin(jnp.sqrt((successes + 0.25) / (trials + 0.5)))
        tse = scored @ (later - inside(talent.mean[LEAD])) ** 2 / _PLAYERS

        def bias(weight: jax.Array) -> jax.Array:
            return (miss[0] @ (weight * trials) / (weight @ trials + 1)) ** 2

        on_bench = case.insider * (case.cohort.past.role < BENCH)
        guarded = case.guarded * (_TSE * tse + _BENCH_BIAS * bias(on_bench))
        return (guarded + _BOARD_BIAS * (1 - _EXCUSED * (case.guarded > 0)) * bias(case.insider)) / unit**2

    def _surprise(
        self, talent: Gaussian, miss: jax.Array, found: Valued, constants: Constants, case: Case
    ) -> jax.Array:
        trials = case.later.trials[LEAD]
        drift = constants.drift[:, :, None] * (jnp.maximum(trials, 1) / DRIFT_SPAN) ** constants.drift_power
        drift = drift * drifting(case.cohort.outlook, constants)
        variance = variance_along(stop_gradient(found.gradient), talent.covariance + drift)
        variance += 0.25 * stop_gradient(found.luck) / jnp.maximum(case.later.stat_trials, 1)
        return (
            case.told_stats @ (miss**2 / variance + jnp.log(variance)) @ (trials >= _SCORED_TRIALS) / _PLAYERS
        )

    def _level_error(self, league: League, case: Case) -> jax.Array:
        """A level and an intercept could trade places. This makes each level the league's own rate."""
        successes, trials = case.later.successes @ case.insider, case.later.trials @ case.insider
        to_come = jnp.arcsin(jnp.sqrt((successes + 1e-3) / (trials + 1)))
        error = _LEVEL * (case.told_links * (trials > 0)) @ ((league.to_come - to_come) / _unit(case)) ** 2
        now = case.cohort.present.season.lines
        successes, trials = now.successes @ case.insider, now.trials @ case.insider
        unpooled = stop_gradient(league.seasons[NOW].theta) - jnp.arcsin(jnp.sqrt(successes / (trials + 1)))
        error += (trials > 0) @ (
            (unpooled - league.constants.unpooling @ case.prior.stage) / _unit(case)
        ) ** 2
        for season in case.cohort.past.seasons[-2:]:
            own = league.seasons[season.ago, 0].theta
            has_lines = season.lines.trials @ season.at_level.T > 1000
            error += _LEVEL * has_lines[:, 0] @ ((own - case.real_levels[:, season.ago]) / _unit(case)) ** 2
            # A fit learns the minors' offsets; the shipped ones, for a list, are what those come to.
            for level in season.levels[1:]:
                learned = stop_gradient(league.seasons[season.ago, level].theta - own)
                error += (
                    has_lines[:, level]
                    @ ((learned - league.constants.level_offset[:, level]) / _unit(case)) ** 2
                )
        return error
