"""Derive the default model's constants from real seasons: python -m benchmarks.constants [FOLDER]

They are fitted to what came after each cut. The games before it would mislead: playing time follows luck,
which makes the slopes in role look steeper and the spread about them narrower than they are. jax
differentiates the model's own filter, and Adam descends from round numbers, a season at a time.
"""

import json
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

import jax
import jax.numpy as jnp
import numpy as np
from jax.flatten_util import ravel_pytree
from jax.lax import stop_gradient
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.league import Kind, League
from truetalent.models.hierarchical.pitchers import Pitchers

from benchmarks.cases import SCORED, Case, as_projected, drawn, parser_for
from benchmarks.rig.seasons import YEARS, Seasons
from truetalent.models import hierarchical
from truetalent.models.hierarchical import (
    chain,
    hypotheses,
    learning,
    levels,
    measuring,
    projections,
    stages,
    talent,
    terms,
)
from truetalent.sides import transform
from truetalent.sides.fields import COUNTS
from truetalent.stats import kalman

SHIPPED = Path(hierarchical.__file__).with_name("constants.json")
FITTED_YEARS = (2003, 2004, *YEARS)
STEPS = 5000
LINKS = len(chain.LINKS)
# Roughly each link's sd of talent: the unit in which its constants are searched.
UNIT = np.array([0.025, 0.065, 0.085, 0.04, 0.04, 0.09, 0.03, 0.08])
# Roughly each scored stat's error, on its arcsine scale, and how much it matters.
MISS = np.array([0.017, 0.019, 0.017, 0.014, 0.032, 0.025, 0.023])
MATTERS = np.array([1.0, 0.7, 0.7, 1.5, 0.5, 0.5, 0.2])
# The weight of the paper's TSE, which counts every player alike. It would mark part-timers down, so their
# bias has a weight too.
GUARD, BENCH_BIAS = 2.1, 0.6
BOARD_BIAS = 3.0
# The weight of the pull toward the starting point.
RIDGE = 2e-4
SHAPES = {
    "spread": (LINKS, LINKS),
    "noise": (3, LINKS),
    "steady": (LINKS, terms.TERMS),
    "late": (LINKS, terms.TERMS),
    "projected": (LINKS, terms.PROJECTED_TERMS),
    "ageing": (LINKS, 3),
    "pitcher_gap": (LINKS, 2),
    "minor_offset": (2, LINKS),
    "contact": (LINKS, 4),
    "current_share": (2,),
    "lasting": (LINKS, LINKS),
    **dict.fromkeys(("lasting_in_role", "minor_slope", "minor_age"), (LINKS,)),
    "drift": (LINKS, LINKS),
    **dict.fromkeys(("projection_at_bats", "projection_explains", "drift_power"), ()),
    **dict.fromkeys(("kept", "pitcher_spread", "minor_worth", "tracked_worth"), (LINKS,)),
    **dict.fromkeys(("era", "lift", "cold", "sifting", "blend", "projection_floor"), (LINKS,)),
}
# Statcast says nothing of walks, or of which outs were strikeouts: it turns other outs into hits.
_OF_CONTACT = np.array([1.0, 0.5, 0.5, 0.0, 0.5, 0.0, 0.0, 0.0])[:, None]


def constants_of(free: dict, usual: np.ndarray, gap: np.ndarray) -> Constants:
    """The constants from numbers that are all unbounded, and 0 at the start."""
    unit, share = UNIT[:, None], jax.nn.sigmoid

    def covariance(numbers):
        root = unit * (jnp.diag(jnp.exp(numbers.diagonal())) + jnp.tril(numbers, -1))
        return root @ root.T

    kept = share(3.0 + 2 * free["kept"])
    # Whatever the numbers, what a season adds to talent is then a covariance too.
    added = jnp.sqrt(1 - kept**2)
    return Constants.model_construct(
        spread=covariance(free["spread"]) * added * added[:, None] / (1 - kept * kept[:, None]),
        kept=kept,
        noise=UNIT * np.array([[0.2], [0.5], [0.5]]) * jnp.exp(2 * free["noise"]),
        steady=unit * free["steady"],
        late=0.4 * unit * free["late"],
        projected=unit * free["projected"],
        ageing=unit * np.array([1.0, 0.4, 0.1]) * free["ageing"],
        pitcher_gap=gap[:, None] * np.array([1.0, 0.0]) + 2 * unit * free["pitcher_gap"],
        pitcher_spread=1.0 + 0.5 * jnp.exp(2 * free["pitcher_spread"]),
        minor_offset=2 * UNIT * free["minor_offset"],
        minor_worth=share(1.0 + 3 * free["minor_worth"]),
        contact=_OF_CONTACT * free["contact"],
        tracked_worth=jnp.exp(2 * free["tracked_worth"] * (_OF_CONTACT[:, 0] > 0)),
        minor_slope=jnp.exp(free["minor_slope"]),
        minor_age=UNIT * free["minor_age"],
        lasting=0.3 * unit / UNIT * free["lasting"],
        lasting_in_role=0.5 * free["lasting_in_role"],
        sifting=UNIT * free["sifting"],
        usual=usual,
        era=0.2 * UNIT * jnp.exp(free["era"]),
        lift=0.3 * UNIT * free["lift"],
        cold=UNIT * free["cold"],
        blend=share(2 * free["blend"]),
        projection_floor=share(-1.0 + 2 * free["projection_floor"]),
        projection_at_bats=300 * jnp.exp(3 * free["projection_at_bats"]),
        projection_explains=0.9 * share(3 * free["projection_explains"]),
        current_share=share(3 * free["current_share"]),
        drift=0.16 * covariance(free["drift"]),
        drift_power=0.4 + 0.6 * share(3 * free["drift_power"]),
    )


@contextmanager
def differentiable():
    """While this holds, the filter's own code runs on jax's arrays."""
    # What the chain caches must be numpy's.
    chain.shares(np.ones((LINKS, 1)), SCORED, chain.Scorebook(np.ones(LINKS), 0.0))
    with ExitStack() as patches:
        for module in kalman, transform, chain, terms, measuring, talent, levels, projections, stages:
            patches.enter_context(patch.object(module, "np", jnp))
        patches.enter_context(
            patch.object(talent, "added_at", lambda to, who, what: to.at[..., who].add(what))
        )
        yield


def posterior(constants: Constants, case: Case) -> tuple[kalman.Gaussian, League]:
    """As a fit gives it for a league that is plainly the majors, with every pitcher flagged."""
    kind = Kind.model_construct(
        widths=np.ones(LINKS),
        width_error=0.0,
        role_multiple=1.0,
        majors=1.0,
        heed=1.0,
        level_variance=hypotheses.MAJORS_LEVEL**2 * constants.spread.diagonal(),
    )
    league = League.model_construct(
        constants=constants,
        kind=kind,
        roles=type("Roles", (), {"april": case.april, "with_history": 1.0}),
        pitchers=Pitchers.model_construct(level=constants.usual, shift=np.zeros(LINKS)),
        recorded=np.ones(LINKS),
        flies=0.008,
    )
    preseason, current = as_projected(case.preseason), as_projected(case.current)
    trust = jnp.tile(case.hitter, (LINKS, 1))
    league, state = learning.with_levels(league, case.careers, case.now, trust, preseason, current)
    prior = stages.priors(state, case.careers, preseason, {}, league).minors
    after = talent.after_this_season(prior, case.now, league)[0]
    return stages.after_current(after, current, case.careers.terms.earlier_at_bats, league), league


def loss(constants: Constants, case: Case):
    state, league = posterior(constants, case)
    found = chain.valued(state.mean, SCORED, league.book)
    successes, trials = case.later
    at_bats, hitter = trials[chain.HIT], case.hitter
    # Misses are put on the arcsine scale by a tangent that is held still, which leaves the means unbiased.
    miss = (case.later_shares - jnp.sin(found.theta) ** 2) / stop_gradient(jnp.sin(2 * found.theta))
    usual_slope = jnp.sin(2 * stop_gradient(found.theta @ hitter / hitter.sum()))[:, None]
    errors = ((case.later_shares - jnp.sin(found.theta) ** 2) / usual_slope) ** 2 * case.later_trials @ hitter
    talent_error = (case.stats * MATTERS / MISS**2) @ errors / 90_000

    theta = chain.inside(state.mean)
    link_miss = (successes - trials * jnp.sin(theta) ** 2) / stop_gradient(jnp.sin(2 * theta))
    link_variance = trials * (0.25 + trials * 0.5 * UNIT[:, None] ** 2) + 1e-3
    link_error = case.links @ (link_miss**2 / link_variance) @ (0.5 + 1.5 * case.careers.pitcher) / 300

    scored = (at_bats >= 11) * (case.now.trials[chain.HIT] >= 11)
    later_theta = jnp.arcsin(jnp.sqrt((successes[chain.HIT] + 0.25) / (at_bats + 0.5)))
    tse = case.guarded * GUARD * scored @ (later_theta - theta[chain.HIT]) ** 2 / (500 * MISS[0] ** 2)

    bench = hitter * at_bats * (case.careers.terms.role < terms.BENCH)
    tse += case.guarded * BENCH_BIAS * (miss[0] @ bench / (bench.sum() + 1) / MISS[0]) ** 2

    # Elsewhere a board should add up to what the league goes on to hit.
    tse += (
        (case.guarded == 0) * BOARD_BIAS * (miss[0] @ (hitter * at_bats) / (hitter @ at_bats) / MISS[0]) ** 2
    )

    gradient, span = stop_gradient(found.gradient), jnp.maximum(at_bats, 1) / 250
    variance = chain.variance_along(
        gradient, state.covariance + constants.drift[:, :, None] * span**constants.drift_power
    )
    variance += 0.25 * stop_gradient(found.luck) / jnp.maximum(case.later_trials, 1)
    surprise = case.stats @ (stop_gradient(miss) ** 2 / variance + jnp.log(variance)) @ (at_bats >= 11) / 600

    # A level and the terms' intercept could trade places. This makes the level the league's own rate.
    pooled = jnp.arcsin(jnp.sqrt(successes @ hitter / (trials @ hitter)))
    level_error = case.links @ ((league.levels.to_come - pooled) / UNIT) ** 2 * 0.1
    # A league's own offsets are learned; the shipped ones, for a fit that has none, are what those come to.
    offsets = {(each.ago, each.level_of_play): stop_gradient(each.level) for each in league.levels.seasons}
    for level in (1, 2) if case.careers.seasons else ():
        missed = (offsets[1, level] - offsets[1, 0] - constants.minor_offset[level - 1]) / UNIT
        level_error += missed @ missed * (case.careers.seasons[1, level].trials[chain.HIT].sum() > 0)
    return talent_error + link_error + tse + surprise + level_error


def _pooled_theta(seasons: Seasons, years, pitcher: int) -> np.ndarray:
    rows = seasons.table("months").query("season in @years and pitcher == @pitcher")
    successes, trials = chain.tallies(rows[list(COUNTS)].sum().to_numpy(float)[:, None])[..., 0]
    return np.arcsin(np.sqrt(successes / trials))


def derive(seasons: Seasons, years=FITTED_YEARS, steps: int = STEPS) -> Constants:
    usual = _pooled_theta(seasons, sorted(years)[-15:], 0)
    gap = _pooled_theta(seasons, years, 1) - _pooled_theta(seasons, years, 0)
    numbers, unravel = ravel_pytree({name: jnp.zeros(shape) for name, shape in SHAPES.items()})

    @jax.jit
    @jax.grad
    def gradient(numbers, case):
        with differentiable():
            return loss(constants_of(unravel(numbers), usual, gap), case) + RIDGE * numbers @ numbers

    random, usual_size = np.random.default_rng(0), 0.0
    numbers, mean, square, averaged = np.zeros((4, len(numbers)))
    for step in range(1, steps + 1):
        slope = np.asarray(gradient(numbers, drawn(seasons, list(years), random)), float)
        # A rare case with a huge gradient would throw the constants far, and freeze them there.
        size = np.linalg.norm(slope)
        slope *= min(1.0, 3 * usual_size / size) if step > 1 else 1.0
        usual_size += (np.linalg.norm(slope) - usual_size) * max(0.02, 1 / step)
        mean += (slope - mean) * max(0.05, 1 / step)
        square += (slope**2 - square) * max(0.002, 1 / step)
        numbers = numbers - (0.003 + 0.02 * (1 - step / steps) ** 2) * mean / (np.sqrt(square) + 1e-9)
        # The mean of the last half of the path, in which the noise of single seasons cancels.
        averaged += (numbers - averaged) / max(step - steps // 2, 1)
    found = constants_of(unravel(jnp.asarray(averaged)), usual, gap)
    return Constants(**{name: np.round(np.asarray(value, float), 7) for name, value in found})


def written(constants: Constants) -> str:
    return (
        "{\n"
        + ",\n".join(f'"{name}": {json.dumps(value)}' for name, value in constants.model_dump().items())
        + "\n}\n"
    )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument(
        "--output", type=Path, default=SHIPPED, help="Default: the shipped ones are replaced."
    )
    parser.add_argument("--steps", type=int, default=STEPS)
    asked = parser.parse_args()
    asked.output.write_text(written(derive(asked.seasons, steps=asked.steps)))


if __name__ == "__main__":
    main()
