"""What is known of players apart from their results: how much each is played, and how old he is.

His role is his trials as a share of a regular's, which means the same in April as in July.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from truetalent.models.filter.lines import OLDEST, Lines
from truetalent.stats.arrays import Floats

# About a regular's trials in a whole major-league season.
FULL_SEASON = 530.0
USUAL_AGE, _YOUNGEST, _OLDEST_AGE, _AGE_UNIT = 28.0, 19.0, 42.0, 5.0
# Roles: of the player who takes a typical trial, and the largest that is believed.
_TYPICAL, _BUSIEST = 0.72, 1.2
# Roles: the busiest outsiders', the top of the bench, and the least of the everyday players.
OUTSIDERS_ROLE, BENCH, EVERYDAY = 0.15, 0.3, 0.85
# A regular's trials at which half of April is left.
_APRIL = 60.0
# In how much is known of a player, a season counts this share of the one after it, and the minors this share.
_EXPERIENCE_DECAY, _MINORS_SHARE = 0.8, 0.4
# The trials at which a player is half proven.
_PROVEN = 200.0


@dataclass(frozen=True)
class Roles:
    """A league's scale of playing time."""

    # A regular's trials this season, last season and the one before.
    regular: list[float]
    # For those two seasons: how surely a player with no line did not play, and was not just sent without.
    covered: list[float]
    # The same for earlier seasons at all.
    with_history: float
    # How many seasons ago the fit's oldest line is.
    depth: float = 0.0

    @property
    def april(self) -> float:
        """1 on opening day, falling to about 0.2 by July."""
        return _APRIL / (_APRIL + self.regular[0])


def role(trials: Floats, regular: float) -> Floats:
    return np.minimum(trials / max(regular, 1.0), _BUSIEST)


def over_usual_age(age: Floats) -> Floats:
    """In units of five years."""
    return (np.minimum(np.maximum(age, _YOUNGEST), _OLDEST_AGE) - USUAL_AGE) / _AGE_UNIT


@dataclass(frozen=True)
class SeasonUse:
    """How much each player was used in one season."""

    role: Floats
    # 1 if his line, or his lack of one, tells of that; 0 if the season was not sent.
    known: Floats

    @cached_property
    def above_typical(self) -> Floats:
        return self.known * (self.role - _TYPICAL)

    @cached_property
    def bench(self) -> Floats:
        return self.known * np.maximum(1.0 - self.role / BENCH, 0.0)


@dataclass(frozen=True)
class Usage:
    """The pieces that terms are made of. Each is worked out only if a term asks for it."""

    # The trials that stand for each one's role this season.
    trials: Floats
    # NaN where it is not given.
    given_age: Floats
    others: Lines
    roles: Roles
    # `Constants.record_trials`.
    record_trials: float
    # Whatever else his side knows of his use, by name.
    traits: Mapping[str, Floats] = field(default_factory=dict)

    @cached_property
    def terms(self) -> dict[tuple[str, ...], Floats]:
        """Where `term_values` keeps its answers."""
        return {}

    def on_scale(self, roles: Roles, others: Lines) -> "Usage":
        """`others` are the same lines, with their surroundings. Terms are kept if the roles are unchanged."""
        usage = replace(self, roles=roles, others=others)
        if roles == self.roles:
            usage.terms.update(self.terms)
        return usage

    def trait(self, name: str) -> Floats | float:
        return self.traits.get(name, 0.0)

    @property
    def summer(self) -> float:
        return 1.0 - self.roles.april

    @cached_property
    def now(self) -> SeasonUse:
        """This season's use tells more as April passes."""
        return SeasonUse(role(self.trials, self.roles.regular[0]), np.full(len(self.trials), self.summer))

    @cached_property
    def last(self) -> SeasonUse:
        return self._earlier(1)

    @cached_property
    def before_last(self) -> SeasonUse:
        return self._earlier(2)

    def _earlier(self, ago: int) -> SeasonUse:
        trials, covered = self.trials_in(ago), self.roles.covered[ago - 1]
        # Whoever has any history has had it sent, so a season that the fit covers and he lacks, he missed.
        missed = np.maximum(covered, (self.majors > 0) * min(4 * covered, 1.0))
        return SeasonUse(role(trials, self.roles.regular[ago]), np.maximum(trials > 0, missed))

    def trials_in(self, ago: int, level: int = 0) -> Floats:
        if not len(self.others):
            return np.zeros(len(self.trials))
        chosen = (self.others.seasons_ago == ago) & (self.others.level == level)
        return self.others.lead_trials(chosen, len(self.trials))

    @cached_property
    def everyday(self) -> Floats:
        return self.summer * np.maximum(self.now.role - EVERYDAY, 0.0)

    @cached_property
    def unknown(self) -> Floats:
        """How far last season was not sent."""
        return 1.0 - self.last.known

    @cached_property
    def rookie(self) -> Floats:
        is_rookie: Floats = self.last.known * (self.majors == 0)
        return is_rookie

    @cached_property
    def _recency(self) -> Floats:
        return _EXPERIENCE_DECAY ** np.minimum(self.others.seasons_ago, OLDEST)

    @cached_property
    def majors(self) -> Floats:
        """His recent trials before this season, at the fit's own level."""
        return self.others.lead_trials(self._recency * (self.others.level == 0), len(self.trials))

    @cached_property
    def minors(self) -> Floats:
        return self.others.lead_trials(self._recency * (self.others.level > 0), len(self.trials))

    @property
    def earlier_trials(self) -> Floats:
        """How much is known of him before this season's line."""
        return self.majors + _MINORS_SHARE * self.minors

    @cached_property
    def unproven(self) -> Floats:
        return _PROVEN / (self.majors + _PROVEN)

    @cached_property
    def farm(self) -> Floats:
        return self.minors / (self.minors + _PROVEN)

    @cached_property
    def no_record(self) -> Floats:
        """1 with no line at any level, and soon 0 with one."""
        trials = self.trials + self.majors + self.minors
        lacking: Floats = np.maximum(self.record_trials - trials, 0.0) / np.maximum(self.record_trials, 1.0)
        return lacking

    @cached_property
    def no_age(self) -> Floats:
        return np.isnan(self.given_age).astype(np.float64)

    @cached_property
    def age(self) -> Floats:
        return np.where(self.no_age, USUAL_AGE, self.given_age)

    @cached_property
    def older(self) -> Floats:
        """Youth speaks well of a man only because he has been picked to play, so not without a record."""
        return over_usual_age(self.age) * (1.0 - self.no_record)

    @cached_property
    def seasons_played(self) -> Floats:
        """How many seasons ago he began at this level, as far back as the fit can see."""
        first = np.zeros(len(self.trials))
        np.maximum.at(first, self.others.player, self.others.seasons_ago * (self.others.level == 0))
        return np.minimum(first, self.roles.depth)
