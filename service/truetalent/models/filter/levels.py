"""Each season's level, learned as the filter reaches it, as far as the players sent speak for the league."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.cohort import Season
from truetalent.models.filter.constants import EXPECTED
from truetalent.models.filter.league import NOW, League, LeaguePrior, Level, SeasonKey
from truetalent.models.filter.lines import OLDEST
from truetalent.sides.transform import inside
from truetalent.stats.arrays import Floats, namespace

# The sd of a minor league's offset in one season, about its usual one, and the trials that half show it.
_MINOR_SD, _MINOR_TRIALS = 0.01, 15_000.0
# The trials at which the league's surplus of expected over actual figures is half believed.
_SURPLUS_TRIALS = 20_000.0
# `Roles.april` at the end of June, when playing time has told the poor players from the rest.
_APRIL_IN_JUNE = 0.22
# A regular's trials, as a share of April's, at which the season has half begun.
_BEGUN = 0.1
# In sds of the yearly change: how far April can be a fluke, and a change that is half believed outright.
_FLUKE_SDS, _UPHEAVAL_SDS = 4.0, 5.0
# This much of a trial at the prior's rate keeps a level finite where there are no trials.
_SOME_TRIAL = 0.1


def stage_of_season(april: float, has_history: bool) -> Floats:
    """What `Constants.warming` has slopes in. All are 0 on opening day.

    Where no history shows who April's poor players are, the league gains as they lose their jobs.
    """
    begun = (1.0 - april) / (1.0 - april + _BEGUN * april)
    unknown = 1.0 - has_history
    stage: Floats = begun * np.array([1.0, april, unknown, unknown * max(april - _APRIL_IN_JUNE, 0.0)])
    return stage


class _Shown(NamedTuple):
    """A season's lines, each weighed by how far it speaks for the league. Shape (links, lines) each."""

    successes: Floats
    trials: Floats
    # His prior, less the level.
    deviation: Floats
    # 1 at each line's level of play, shape (levels, lines).
    at_level: Floats


class LevelLearner:
    """A Kalman filter of its own, with one state for the league. Call it for each season, oldest first."""

    def __init__(self, league: League, prior: LeaguePrior) -> None:
        self._league, self._prior, self._constants = league, prior, league.constants
        self._seasons: dict[SeasonKey, Level] = {}
        # The last season learned at the fit's own level: how long ago, its level and that level's variance.
        self._last: tuple[int, Floats, Floats] | None = None

    def __call__(self, season: Season, deviation: Floats, variance: Floats) -> list[Level]:
        prior, ago, shown = self._prior, season.ago, self._shown(season, deviation, variance)
        # The earlier seasons of a few, who may be the stars, say little of the league then.
        own = self._known(ago) + prior.pooled - self._known(1)
        if 0 in season.levels:
            learned, left = _own_level(*self._expected(ago), shown)
            own = own + prior.heed * prior.with_history * (learned - own)
            own = own + prior.anchored * (self._known(ago) - own)
            self._last = ago, own, left
        elif self._last is not None:
            own = self._last[1]
        minors = self._minors(own, season, shown) if any(season.levels) else []
        every = [own] * (0 in season.levels) + minors
        return [self._noted(season, level, theta) for level, theta in zip(season.levels, every, strict=True)]

    def finished(self, now: Season, deviation: Floats, variance: Floats) -> League:
        """With this season's lines, which in April are colder than those to come."""
        prior, constants, majors = self._prior, self._constants, self._league.majors
        warming = majors * constants.warming @ prior.stage
        last_year, drifted = self._expected(0)
        learned, left = _own_level(last_year - warming, drifted, self._shown(now, deviation, variance))
        so_far = prior.so_far + prior.heed * (learned - prior.so_far)
        self._noted(now, 0, so_far)
        reach = _FLUKE_SDS * constants.era
        back = constants.blend * reach * namespace(reach).tanh((last_year - warming - so_far) / reach)
        # Short of last year's level, the usual one is a guide only in the first weeks.
        has_last_year = prior.is_dated + (1.0 - prior.is_dated) * prior.april if self._last is None else 1.0
        return replace(
            self._league,
            seasons=self._seasons,
            to_come=so_far + warming + majors * prior.april * has_last_year * back,
            level_variance=prior.known_variance + prior.heed * (left - prior.known_variance),
        )

    def _known(self, ago: int) -> Floats:
        return self._prior.known[:, min(ago, OLDEST)]

    def _expected(self, ago: int) -> tuple[Floats, Floats]:
        """A season's level and its variance, from the seasons before it alone."""
        if self._last is None:
            return self._known(ago + 1), self._prior.level_variance
        then, level, variance = self._last
        return level, variance + (then - ago) * (self._constants.era * self._league.widths) ** 2

    def _shown(self, season: Season, deviation: Floats, variance: Floats) -> _Shown:
        lines = season.lines
        weight = self._prior.trust.take(lines.player, -1) / (1.0 + 4.0 * lines.trials * variance)
        at_level = season.at_level * np.ones(len(lines), bool)
        return _Shown(weight * lines.successes, weight * lines.trials, deviation, at_level)

    def _minors(self, own: Floats, season: Season, shown: _Shown) -> list[Floats]:
        levels = np.array([level for level in season.levels if level])
        usual, at_level = own[:, None] + self._constants.level_offset[:, levels], shown.at_level[levels]
        learned, _ = _learned(usual, np.array(_MINOR_SD**2), shown._replace(at_level=at_level))
        # A few prospects were picked for how they hit there, which says nothing of the level.
        trials = at_level @ season.lines.trials[LEAD]
        heed = self._prior.heed * trials**2 / (trials**2 + _MINOR_TRIALS**2)
        return list((usual + heed * (learned - usual)).T)

    def _noted(self, season: Season, level: int, theta: Floats) -> Level:
        lines, surplus = season.lines, np.zeros(len(self._constants.axes[EXPECTED]))
        if lines.contact is not None:
            trials = lines.trials[LEAD] * self._prior.trust[LEAD].take(lines.player) * season.at_level[level]
            total, tracked = lines.contact @ trials
            surplus = self._prior.heed * total / (tracked + _SURPLUS_TRIALS)
        self._seasons[season.ago, level] = found = Level(theta, surplus)
        return found


def _own_level(mean: Floats, doubt: Floats, shown: _Shown) -> tuple[Floats, Floats]:
    learned, left = _learned(mean[:, None], doubt[:, None], shown._replace(at_level=shown.at_level[:1]))
    return learned[:, 0], left[:, 0]


def _learned(mean: Floats, doubt: Floats, shown: _Shown) -> tuple[Floats, Floats]:
    """The θ at which the surprises add to zero, shrunk toward N(mean, doubt). Each level has a column."""
    xp, trials, by_level = namespace(shown.deviation), shown.trials, shown.at_level.T
    successes, total = shown.successes @ by_level, trials @ by_level
    # One Newton step from the pooled rate.
    pooled = (successes + _SOME_TRIAL * xp.square(xp.sin(inside(mean)))) / (total + _SOME_TRIAL)
    start = xp.asin(xp.sqrt(pooled)) - (trials * shown.deviation) @ by_level / (total + _SOME_TRIAL)
    cosine = xp.cos(2.0 * inside(start.dot(shown.at_level) + shown.deviation))
    expected = 0.5 * (total - (trials * cosine) @ by_level)
    slope = (trials * xp.sqrt(1.0 - cosine * cosine)) @ by_level + _SOME_TRIAL
    apart, precision = start + (successes - expected) / slope - mean, 4.0 * total
    # Heavy tails: a change of many sds, as of a new ball, is believed.
    surprise = xp.square(apart) * precision / (1.0 + precision * doubt)
    doubt = doubt + xp.square(apart * surprise / (surprise + _UPHEAVAL_SDS**2))
    left = 1.0 / (1.0 + precision * doubt)
    return mean + (1.0 - left) * apart, doubt * left


def with_known_seasons(league: League, prior: LeaguePrior, depth: int) -> League:
    """The recent seasons that nobody was sent with follow the majors' changes, for those who come later."""
    seasons = dict(league.seasons)
    for ago in range(1, depth + 1):
        if (ago, 0) not in seasons:
            later = league.to_come if ago == 1 else seasons[ago - 1, 0].theta
            change = league.majors * (prior.known[:, ago] - prior.known[:, ago - 1])
            seasons[ago, 0] = Level(later + change, 0.0 * seasons[NOW].surplus)
    return replace(league, seasons=seasons)
