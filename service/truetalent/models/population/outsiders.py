"""Who is out of place on this side, as a pitcher is at bat. A flag makes that likely, and so may rare use."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from truetalent.models.filter.chain import LEAD, Chain
from truetalent.models.filter.league import League
from truetalent.models.filter.talent import from_terms, outsider_widths
from truetalent.models.filter.usage import FULL_SEASON, Usage
from truetalent.sides.side import Side
from truetalent.sides.transform import apart, inside, logistic
from truetalent.stats.arrays import Bools, Floats

# A flagged player who is busy, as in schools and softball, plays both ways. The doubt, over `Side.two_way`.
_TWO_WAY_WIDTH = 0.14
# The trials at which his role is half believed.
_BUSY_TRIALS = 8.0
# The chance that a league's flagged players do as well as anyone, though they are seldom used.
_ODD_LEAGUE = 0.02
# Where outsiders go unflagged, they are most of those who have never had this role.
_RARE_ROLE, _RARE_WIDTH, RARE_SHARE = 0.19, 0.015, 0.8
# The chance that they do, and what may then multiply that share.
_UNFLAGGED_LEAGUE, _UNFLAGGED_SHARES = 0.05, np.linspace(0.55, 0.95, 5)
# The sd of a league's gap in the lead about the usual one.
_GAP_SD = 0.015
# The odds of being an outsider at which an unflagged player is predicted halfway to one.
_BENEFIT_OF_DOUBT = 30.0
# A side's first so many links tell an outsider from the rest.
_TELLING_LINKS = 4
# The most that a line can add to the log of the odds, since it may be a typo.
_STRONGEST_SIGN = 8.0


@dataclass(frozen=True)
class Shares:
    """What multiplies the prior chance of a flagged player, and that of one who has no flag."""

    flagged: float
    unflagged: float

    @property
    def go_unflagged(self) -> bool:
        """Whether the signs of that are worth telling of. No prediction turns on it."""
        return self.unflagged > 0.25


class Signs(NamedTuple):
    # 1, 0, or NaN for unknown.
    flag: Floats
    # His role now, believed as far as he has trials.
    busy: Floats
    # That he is one, by his flag and his use, in a league whose `Shares` are 1.
    chance: Floats


def _one_way(busy: Floats, side: Side) -> Floats:
    """The log of the odds that a flagged player who is this busy is an outsider."""
    return (side.two_way - busy) / (_TWO_WAY_WIDTH * side.two_way)


def signs_of(trials: Floats, flag: Floats, usage: Usage, side: Side) -> Signs:
    role, earlier = trials / max(usage.roles.regular[0], 1.0), np.zeros(len(trials))
    np.maximum.at(earlier, usage.others.player, usage.others.played / FULL_SEASON)
    busy = np.maximum(role * trials / (trials + _BUSY_TRIALS), earlier)
    unflagged = np.isnan(flag)
    by_use = np.where(unflagged, (_RARE_ROLE - np.maximum(role, earlier)) / _RARE_WIDTH, _one_way(busy, side))
    return Signs(flag, busy, np.where(unflagged, RARE_SHARE, flag) * logistic(by_use))


def both_priors(terms: Floats, level: Floats, league: League) -> tuple[Floats, Floats]:
    """The means, shape (2, links, n), and variances of each player's θ as an insider and as an outsider."""
    constants = league.constants
    as_insider = from_terms(terms, constants.steady + constants.late, league)
    means = level[:, None] + np.array([as_insider, constants.outsider_gap @ terms])
    return means, np.square([league.widths, outsider_widths(league)]) * constants.spread.diagonal()


def likelihood_ratio(pooled: Floats, thetas: Floats, variances: Floats, among: Bools, chain: Chain) -> Floats:
    """Of his pooled line as an outsider's to that as an insider's. The priors are `both_priors`.

    It is 0 for those who are not `among` the suspects.
    """
    telling = slice(sum(name in chain.links for name in list(chain.side.links)[:_TELLING_LINKS]))
    successes, trials = pooled[:, telling].compress(among, -1)
    thetas = thetas[:, telling].compress(among, -1)
    inflation = 1.0 + 4.0 * trials * variances[:, telling, None]
    residual = apart(successes, trials, thetas)
    as_insider, as_outsider = 4.0 * trials * np.square(residual) / inflation + np.log(inflation)
    # A line that is too good for an insider is no sign of an outsider, though outsiders are the wider.
    beyond = residual[0] * (thetas[0] - thetas[1]) > 0
    log_ratio = np.minimum(0.5 * (as_insider - as_outsider), np.where(beyond, 0.0, np.inf)).sum(axis=0)
    ratio = np.zeros(len(among))
    ratio[among] = np.exp(np.minimum(np.maximum(log_ratio, -50.0), _STRONGEST_SIGN))
    return ratio


def league_shares(signs: Signs, ratio: Floats, side: Side) -> Shares:
    """As posterior means."""
    flagged = signs.flag == 1
    busy = signs.busy[flagged].mean() if flagged.any() else 0.0
    usual = (1.0 - _ODD_LEAGUE) * logistic(_one_way(np.array(busy), side))
    evidence = signs.chance * (ratio - 1.0)
    return Shares(
        _mean_share(np.ones(1), float(usual), evidence[flagged]),
        _mean_share(_UNFLAGGED_SHARES, _UNFLAGGED_LEAGUE, evidence[np.isnan(signs.flag)]),
    )


def _mean_share(shares: Floats, chance: float, evidence: Floats) -> float:
    """With this chance the share is one of `shares`, and otherwise 0."""
    joint = np.log(chance / len(shares) + 1e-300) + np.log1p(shares[:, None] * evidence).sum(axis=1)
    return float(np.exp(joint - np.logaddexp.reduce([*joint, np.log1p(-chance)])) @ shares)


def odds(signs: Signs, shares: Shares) -> Floats:
    """That he is an outsider, before his line is seen."""
    chance = signs.chance * np.where(np.isnan(signs.flag), shares.unflagged, shares.flagged)
    return chance / (1.0 - chance)


def as_predicted(posterior_odds: Floats, flag: Floats) -> Floats:
    """The share of an outsider in his prior.

    An insider has many times an outsider's trials to come, so doubt about an unflagged player goes his way.
    """
    weighed = np.where(np.isnan(flag), (posterior_odds / _BENEFIT_OF_DOUBT) ** 3, posterior_odds)
    return weighed / (1.0 + weighed)


def doubt(share: Floats, flag: Floats) -> Floats:
    """The mean square of his being an outsider, 0 or 1, less the `share` that he is predicted with."""
    found, maybe = np.zeros(len(share)), share > 0
    share, against, unflagged = share[maybe], 1.0 - share[maybe], np.isnan(flag[maybe])
    in_favour = np.where(unflagged, _BENEFIT_OF_DOUBT * np.cbrt(share), share)
    chance = in_favour / (in_favour + np.where(unflagged, np.cbrt(against), against))
    # A hypothesis too unlikely to reach into an interval should not widen it.
    likely = np.array([chance, 1.0 - chance])
    found[maybe] = (likely**3 / (likely**2 + 0.02) * np.square([against, share])).sum(axis=0)
    return found


def gap_shift(pooled: Floats, theta: Floats, variance: float, chance: Floats) -> Floats:
    """`League.outsider_shift`: only the lead has one. `theta` is each one's prior for it as an outsider."""
    successes, trials = pooled[:, LEAD]
    weight, held = 4.0 * chance / (1.0 + 4.0 * trials * variance), inside(theta)
    surprise = (successes - trials * np.square(np.sin(held))) / np.sin(2.0 * held)
    shift = np.zeros(pooled.shape[1])
    shift[LEAD] = weight @ surprise / (weight @ trials + _GAP_SD**-2)
    return shift
