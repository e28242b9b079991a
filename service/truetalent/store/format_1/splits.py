"""What strikeouts and home runs add. They settle long before hits on balls in play do.

With k strikeouts and h home runs per at-bat, and b hits per ball in play, the average is
h + (1 - k - h)·b. Each of the three has a beta prior of its own. Arrays of them are in the order k, h, b.
"""

import numpy as np

from truetalent.stats.arrays import Floats

_TINY = 1e-6


def prior_rates(average: Floats, strikeouts: Floats, home_runs: Floats) -> Floats:
    """Rates that make up `average` exactly, so that a player with no split seasons is left as he was."""
    k = np.minimum(strikeouts, 0.9 * (1 - average))
    h = np.minimum(home_runs, 0.9 * average)
    return np.array([k, h, (average - h) / (1 - k - h)])


def tallies(counts: list[Floats], at_bats: Floats, usual: Floats) -> Floats:
    """Successes and trials, shape (2, 4, seasons): of k, h and b, then hits in seasons with neither count.

    `counts` are hits, strikeouts and home runs. A season with only one of the last two is filled in from
    the player's `usual` rates, for b's sake alone.
    """
    hits, strikeouts, home_runs = counts
    has_k, has_h = strikeouts == strikeouts, home_runs == home_runs
    split = has_k | has_h
    if np.count_nonzero(has_k & has_h) < len(hits):
        k, h, b = usual
        strikeouts = np.where(has_k, strikeouts, k * at_bats)
        home_runs = np.where(has_h, home_runs, hits * h / (h + (1 - k - h) * b))
    hits_in_play = np.maximum(hits - home_runs, 0.0)
    in_play = np.maximum(at_bats - strikeouts - home_runs, hits_in_play)
    both = np.array([[strikeouts, home_runs, hits_in_play, hits], [at_bats, at_bats, in_play, at_bats]])
    both *= np.array([has_k, has_h, split, ~split])
    return both


def combined(prior: Floats, prior_trials: Floats, successes: Floats, trials: Floats) -> tuple[Floats, Floats]:
    """The posterior mean of the average, and the share of its prior variance that is left."""
    k, h, b = prior
    variances = np.array([b, 1 - b, 1 - k - h]) ** 2 * prior * (1 - prior) / prior_trials
    all_trials = prior_trials + trials
    left = (variances * (prior_trials / all_trials)).sum(axis=-2) / variances.sum(axis=0)
    k, h, b = ((prior * prior_trials + successes) / all_trials).swapaxes(0, -2)
    return np.minimum(h + np.maximum(1 - k - h, _TINY) * b, 1 - _TINY), left
