"""Each season's level, learned as the filter reaches it. Only the players sent are needed."""

import numpy as np

from truetalent.models.hierarchical import chain
from truetalent.models.hierarchical.league import League, Levels, Season
from truetalent.models.hierarchical.lines import NOW, Key, Lines
from truetalent.stats.arrays import Floats

# The sd of a minor league's offset in one season, about its usual one, and the at-bats that half show it.
_MINOR_SD, _MINOR_AT_BATS = 0.01, 15_000.0
# The at-bats at which the league's surplus of expected over actual figures is half believed.
_CONTACT_AT_BATS = 20_000.0
# By June, playing time has told the poor hitters from the rest.
_APRIL_IN_JUNE = 0.22


class LevelLearner:
    """A Kalman filter of its own, with one state for the league. Call it for each season, oldest first."""

    def __init__(self, trust: Floats, league: League) -> None:
        """`trust`, shape (links, players), is how far each player speaks for the league's hitters."""
        self._trust, self._kind, self._constants = trust, league.kind, league.constants
        self._roles = league.roles
        self._level, self._variance = league.constants.usual, league.kind.level_variance
        self._pooled = self._level + league.kind.heed * (league.pitchers.level - self._level)
        self._seasons: list[Season] = []
        self._ago: int | None = None

    def __call__(self, key: Key, lines: Lines, deviation: Floats, variance: Floats) -> Season:
        ago, level_of_play = key
        if level_of_play:
            prior = self._level + self._constants.minor_offset[level_of_play - 1]
            learned, _ = self._learned(prior, np.array(_MINOR_SD**2), lines, deviation, variance)
            # A few prospects were picked for how they hit there, which says nothing of the level.
            at_bats = np.square(lines.trials[chain.HIT].sum())
            level = prior + (learned - prior) * at_bats / (at_bats + _MINOR_AT_BATS**2)
        else:
            level, self._variance = self._learned(self._level, self._drifted(ago), lines, deviation, variance)
            # The earlier seasons of a few, who may be the stars, say little of the league then.
            self._level = level = self._pooled + self._roles.with_history * (level - self._pooled)
        return self._noted(key, level, lines)

    def finished(self, now: Lines, deviation: Floats, variance: Floats) -> Levels:
        """With this season's lines, which in April are colder than those to come."""
        constants, majors, has_past = self._constants, self._kind.majors, self._ago is not None
        april = self._roles.april
        begun = 1.0 - april**8
        sifting = 0.0 if has_past else np.maximum(april - _APRIL_IN_JUNE, 0.0)
        warming = majors * begun * (constants.lift + april * constants.cold + sifting * constants.sifting)
        expected = self._level - warming
        level, uncertainty = self._learned(expected, self._drifted(0), now, deviation, variance)
        self._noted(NOW, level, now)
        # A change far past the usual ones is no early-season fluke.
        reach = 4.0 * constants.era
        back = constants.blend * reach * np.tanh((expected - level) / reach)
        to_come = level + warming + majors * april * has_past * back
        return Levels.model_construct(seasons=self._seasons, to_come=to_come, variance=uncertainty)

    def _drifted(self, ago: int) -> Floats:
        passed, self._ago = 0 if self._ago is None else self._ago - ago, ago
        drifted: Floats = self._variance + passed * np.square(self._constants.era * self._kind.widths)
        return drifted

    def _learned(
        self, prior: Floats, prior_variance: Floats, lines: Lines, deviation: Floats, variance: Floats
    ) -> tuple[Floats, Floats]:
        """The level at which the lines' weighted surprises add to zero, shrunk toward the prior."""
        weight = self._trust[:, lines.who] / (1.0 + 4.0 * lines.trials * variance)
        trials = weight * lines.trials
        successes, total = (weight * lines.successes).sum(axis=1), trials.sum(axis=1)
        # One Newton step from the pooled rate. A tenth of a trial keeps it finite where there are none.
        pooled = (successes + 0.1 * np.square(np.sin(chain.inside(prior)))) / (total + 0.1)
        start = np.arcsin(np.sqrt(pooled)) - (trials * deviation).sum(axis=1) / (total + 0.1)
        theta = 2.0 * chain.inside(start[:, None] + deviation)
        expected = 0.5 * (total - (trials * np.cos(theta)).sum(axis=1))
        apart = start + (successes - expected) / ((trials * np.sin(theta)).sum(axis=1) + 0.1) - prior
        precision = 4.0 * total
        # Heavy tails: a change of many sds, as of a new ball, is believed.
        surprise = np.square(apart) * precision / (1.0 + precision * prior_variance)
        prior_variance = prior_variance + np.square(apart * surprise / (surprise + 25.0))
        left = 1.0 / (1.0 + precision * prior_variance)
        heed = self._kind.heed
        return prior + heed * (1.0 - left) * apart, prior_variance * (1.0 - heed * (1.0 - left))

    def _noted(self, key: Key, level: Floats, lines: Lines) -> Season:
        contact = np.zeros(2)
        if lines.contact is not None:
            at_bats = lines.trials[chain.HIT] * self._trust[chain.HIT, lines.who]
            surplus, tracked = lines.contact @ at_bats
            contact = self._kind.heed * surplus / (tracked + _CONTACT_AT_BATS)
        season = Season.model_construct(ago=key[0], level_of_play=key[1], level=level, contact=contact)
        self._seasons.append(season)
        return season
