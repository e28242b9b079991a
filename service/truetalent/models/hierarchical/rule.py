"""From a stored fit to each player's posterior."""

from functools import lru_cache, partial

import numpy as np

from truetalent.models.filter.chain import links_behind, variance_along
from truetalent.models.filter.constants import STAT
from truetalent.models.filter.league import League
from truetalent.models.filter.variances import DRIFT_SPAN, variances
from truetalent.models.hierarchical import bullpen, preparing, steps
from truetalent.models.hierarchical.posteriors import HeadStart, Posteriors
from truetalent.models.hierarchical.stored import StoredFit
from truetalent.models.method import Belief, Posterior, Question
from truetalent.models.population import outsiders
from truetalent.sides.players import Players
from truetalent.stats.arrays import Bools, Floats, short_buffers
from truetalent.stats.kalman import states_in_cache

FEW_AT_BATS = 11
# Priors are kept for so many chains: the fit's own, and one that a wider question needs.
_CHAINS_KEPT = 2
# A `Belief`'s arrays, in the order of `_block`'s rows. Its steps follow.
_NUMBERS = ("theta", "prior_theta", "sd", "shared_sd", "drift_sd", "trials_per_at_bat", "luck", "kept")


class HierarchicalRule:
    def __init__(self, fit: StoredFit, fitted: Players, head_start: HeadStart | None) -> None:
        self._fit, self._own = fit, fitted.as_themselves()
        # Not of a bound method: that cycle would keep a fit in memory after its last use.
        self._posteriors = lru_cache(_CHAINS_KEPT)(
            partial(Posteriors, fit, own=self._own, head_start=head_start)
        )
        # By the chain too, so that an answer's last digit does not depend on what was asked before it.
        self._league_values: dict[tuple[str, tuple[str, ...]], float] = {}

    @short_buffers()
    def __call__(self, players: Players, question: Question) -> Posterior:
        side, stats = self._fit.side, question.stats
        are_own = players is self._own
        players = players if are_own else bullpen.used_as_fitted(players, self._own)
        links = preparing.links_in(players, side)
        if question.explain:
            # It speaks of each of these skills, seen or not.
            links = links.union(*side.named_skills.values(), links_behind(side, stats))
        posteriors = self._posteriors(self._fit.chain_with(links, stats))
        league, names = posteriors.league, []
        if question.explain:
            names = steps.names_for(players, self._own, self._fit, question, posteriors)
        weight, outsider, table, counts = _in_blocks(posteriors, players, question, names, are_own)
        span = (question.future_at_bats / DRIFT_SPAN) ** (0.5 * league.constants.drift_power)
        beliefs = {}
        for name, rows in zip(stats, table, strict=True):
            numbers = dict(zip(_NUMBERS, rows, strict=False))
            numbers["drift_sd"] = numbers["drift_sd"] * span
            if side.stats[name].is_binomial:
                del numbers["luck"]
            elif added := league.constants.luck_added[league.constants.axes[STAT].index(name)]:
                numbers["luck"] = numbers["luck"] * (1.0 + added)
            changes = dict(zip(names, rows[len(_NUMBERS) :], strict=True))
            beliefs[name] = Belief(**numbers, league=self._league_value(name, league), steps=changes)
        explanation = steps.explanation(beliefs["avg"]) if names and "avg" in beliefs else {}
        flags = self._flags(players, outsider, league)
        if question.against:
            flags["unknown_hand"] = np.array(
                [not each for each in players.labels.get("bats") or [None] * len(players)]
            )
        expected = (
            dict(zip((*side.endings.counts, *side.endings.following), counts, strict=True)) if names else {}
        )
        marks = players.outsider_flags(self._own)
        return Posterior(beliefs, weight, marks, flags, explanation, expected, outsider)

    def _league_value(self, stat: str, league: League) -> float:
        if (key := (stat, league.chain.links)) not in self._league_values:
            share = league.chain.shares(league.to_come[:, None], (stat,), league.book)
            self._league_values[key] = float(share[0, 0]) * self._fit.side.stats[stat].ceiling
        return self._league_values[key]

    def _flags(self, players: Players, outsider: Floats, league: League) -> dict[str, Bools]:
        fitted, at_bats, is_flagged = self._fit["fitted"], players.role_trials, players.is_outsider
        side = self._fit.side
        flags = {
            f"few_{side.unit}": players.trials < FEW_AT_BATS,
            "outside_fit": (at_bats < fitted["fewest_trials"]) | (at_bats > fitted["most_trials"]),
            f"likely_{side.outsider}": (outsider > 0.5) & ~is_flagged,
        }
        if not (fitted["insiders"] and fitted["outsiders"]):
            flags["unseen_group"] = is_flagged == fitted["insiders"]
        if league.features:
            none = np.full(len(players), np.nan)
            values = [players.features.get(each.name, none) for each in league.features]
            flags["missing_covariate"] = np.isnan(np.sum(values, axis=0))
        if league.constants.record_trials:
            flags["no_record"] = ~preparing.has_record(players)
        return flags


def _in_blocks(
    posteriors: Posteriors, players: Players, question: Question, names: list[str], are_own: bool
) -> tuple[Floats, ...]:
    """A block at a time, which bounds memory and stays in the processor's cache."""
    size = states_in_cache(len(posteriors.league.chain))
    if len(players) <= size:
        return _block(posteriors, players, question, names, are_own)
    found = [_block(posteriors, block, question, names, are_own) for block in players.in_blocks(size)]
    return tuple(np.concatenate(each, axis=-1) for each in zip(*found, strict=True))


def _block(
    posteriors: Posteriors, players: Players, question: Question, names: list[str], are_own: bool
) -> tuple[Floats, ...]:
    """Weights, shares of an outsider, a table of shape (stats, numbers and steps, players), and counts."""
    league, stats, talent = posteriors.league, question.stats, posteriors.of(players, question, are_own)
    state, outlook = talent.state, talent.outlook
    assert state.prior is not None
    assert state.weight is not None
    found, doubt = league.chain.valued(state.talent.mean, stats, league.book), None
    if np.count_nonzero(outlook.outsider):
        doubt = outsiders.doubt(outlook.outsider, posteriors.flags(players))
    sds = np.sqrt(variances(state.talent, outlook, doubt, found.gradient, league))
    before, kept = league.chain.stat_thetas(state.prior.mean, stats, league.book), np.ones(1)
    if state.lasting is not None:
        lasting, whole = (
            variance_along(found.gradient, each) for each in (state.lasting, state.talent.covariance)
        )
        kept = np.sqrt(lasting / whole)
    table = np.empty((len(stats), len(_NUMBERS) + len(names), len(players)))
    for row, numbers in enumerate([found.theta, before, *sds, found.trials_per_lead_trial, found.luck, kept]):
        table[:, row] = numbers
    counts = np.empty((0, len(players)))
    if names:
        counts = league.chain.counts(state.talent.mean, league.book)
        cohort = posteriors.cohort(players, talent)
        table[:, len(_NUMBERS) :] = steps.changes(players, cohort, stats, names, league)
    return np.minimum(state.weight, 1.0), outlook.outsider, table, counts
