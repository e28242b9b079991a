"""Pitchers in a population where nobody is marked. Taken for hitters, they would drag the bench down."""

import numpy as np

from truetalent.sides.players import Players
from truetalent.stats.arrays import Floats
from truetalent.store.format_1 import seasons
from truetalent.store.format_1.league import Chosen, Past
from truetalent.store.format_1.priors import Priors

NEGLIGIBLE = 1e-3
_BOTH_KINDS = np.array([[False], [True]])


def prior_chance(players: Players, regular_at_bats: float, past: Past, chosen: Chosen) -> Floats:
    """That a batter is a pitcher, in a league with the usual share of them. None is ever a regular."""
    role = players.role_trials / regular_at_bats
    if len(players.history):
        role = np.maximum(role, seasons.highest(players, players.history.at_bats) / past.regular_at_bats)
    steps = (role - chosen.unmarked_role) / chosen.unmarked_role_width
    chance: Floats = chosen.unmarked_share / (1 + np.exp(np.minimum(steps, 100.0)))
    return chance


def likelihood_ratio(line: Floats, role_trials: Floats, priors: Priors) -> Floats:
    """The beta-binomial likelihood of `line`, his hits and at-bats, as a pitcher over that as a hitter."""
    hits, at_bats = line
    prior = priors.of_hits(_BOTH_KINDS, role_trials, None)
    prior_hits = np.square(np.sin(prior.theta)) * prior.trials
    prior_outs = prior.trials - prior_hits
    log = _log_beta(prior_hits + hits, prior_outs + (at_bats - hits)) - _log_beta(prior_hits, prior_outs)
    ratio: Floats = np.exp(np.minimum(log[1] - log[0], 50.0))
    return ratio


def _log_beta(a: Floats, b: Floats) -> Floats:
    """By Stirling's formula, up to a constant: importing scipy would take longer than the whole fit."""
    both = a + b
    log: Floats = (a - 0.5) * np.log(a) + (b - 0.5) * np.log(b) - (both - 0.5) * np.log(both)
    return log


def posterior_chance(prior: Floats, ratio: Floats) -> Floats:
    odds = prior * ratio
    return odds / (odds + (1 - prior))
