"""How predictions are scored against what came later: by talent error, and as Jiang and Zhang (2010) do."""

import numpy as np

from truetalent.sides.players import Players
from truetalent.sides.stats import Counts, Stat
from truetalent.sides.transform import observed_theta, sampling_variance
from truetalent.stats.arrays import Floats


def talent_losses(stat: Stat, later: Counts, predicted: Floats) -> Floats:
    """Each player's squared miss times his later trials, less his sample variance, which is luck's part."""
    trials = stat.trials(later)
    luck = stat.luck_variance(later) * trials / np.maximum(trials - 1, 1)
    return trials * (stat.of(later) - predicted) ** 2 - luck


def talent_error(terms: Floats, trials: Floats) -> float:
    """The typical miss of talent, from `talent_losses` and the later trials."""
    return float(np.sqrt(max(terms.sum() / trials.sum(), 0.0)))


def losses(players: Players, theta: Floats, average: Floats) -> dict[str, Floats]:
    """Each player's squared error, less the part of it that is chance in his later at-bats."""
    later_theta = observed_theta(players["later_hits"], players["later_at_bats"])
    later = players["later_hits"] / players["later_at_bats"]
    loss = (later_theta - theta) ** 2 - sampling_variance(players["later_at_bats"])
    return {
        "tse": loss,
        "tse_r": (later - average) ** 2 - later * (1 - later) / players["later_at_bats"],
        "twse": loss * players.at_bats,
    }


def naive_losses(players: Players) -> dict[str, Floats]:
    """What every ratio is to; NaN with no at-bats. The published TSE_R takes the raw average, not sin²(y)."""
    at_bats = np.where(players.at_bats > 0, players.at_bats, np.nan)
    return losses(players, observed_theta(players.hits, at_bats), players.hits / at_bats)


def covered(outcome: Floats, low: Floats, high: Floats, stat: str = "avg") -> Floats:
    """1 inside an interval, 0 outside, NaN without one.

    The average's ends are whole numbers of hits, so closed ends would hold too many: an end counts half.
    Another stat's ends are not rounded, and its low end is 0 only where it was cut off there.
    """
    margin = np.minimum(outcome - low + (stat != "avg") * (low == 0), high - outcome)
    return np.where(abs(margin) < 1e-9, 0.5, np.heaviside(margin, 0.5))


def standard_error(terms: Floats) -> float:
    """The standard error of a sum of independent terms."""
    return float(np.sqrt(len(terms) * terms.var(ddof=1))) if len(terms) > 1 else np.inf


def may_be_chance(gaps: Floats) -> bool:
    """Whether paired gaps add up to no more than chance gives 19 times in 20, by Student's t."""
    return not abs(gaps.sum()) > reach_of_chance(len(gaps)) * standard_error(gaps)


def reach_of_chance(count: int) -> float:
    """In standard errors of a sum of so many gaps."""
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 0.975))


def divisor(naive: Floats) -> float | None:
    """The naive loss, where it is clearly positive (one-sided, at 5%) and so can divide another."""
    total = float(naive.sum())
    return total if total > 1.645 * standard_error(naive) else None
