"""What a fit knows of a league before it runs the stages, and what it has learned after."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from truetalent.models.filter.chain import Chain, Scorebook
from truetalent.models.filter.constants import EXPECTED, LINK, STAT, Constants
from truetalent.models.filter.features import Feature
from truetalent.models.filter.labels import Labelled, arrays_for, as_array, as_labelled, by, labelled
from truetalent.sides.fields import LEVELS
from truetalent.stats.arrays import Floats

# Seasons ago, and the level's place in LEVELS.
SeasonKey = tuple[int, int]
NOW: SeasonKey = (0, 0)


class Level(NamedTuple):
    """A season's at one level of play; or, with a further axis, at each."""

    theta: Floats
    # The league's expected figures less its stats.
    surplus: Floats


class LeaguePrior(NamedTuple):
    """What is known of the league's level, and how far the players sent may change that."""

    # The majors' level, with a column for each season ago, and the variance of this season's.
    known: Floats
    known_variance: Floats
    # 1 if those are the seasons' own; 0 if the year is unknown, and they are the usual level.
    is_dated: float
    # The variance of the league's level about the majors', before the players are seen.
    level_variance: Floats
    # What the whole league's lines so far would show.
    so_far: Floats
    # The level that their pooled lines show, as far as they are heeded.
    pooled: Floats
    # How far they decide the level: 1 for a whole league, and 0 for a few of its players.
    heed: float
    # How far the earlier seasons are taken at their known levels, whoever was sent.
    anchored: float
    # How far each speaks for the league, shape (links, players).
    trust: Floats
    # As in `Roles`.
    april: float
    with_history: float
    # `levels.stage_of_season`.
    stage: Floats


@dataclass(frozen=True)
class League:
    chain: Chain
    constants: Constants
    # The league's rate of each of the side's chances, and 0 for each rare link that nobody has.
    fixed_rates: Mapping[str, float]
    seasons: Mapping[SeasonKey, Level]

    # λ: how many times more its players differ than major leaguers do.
    widths: Floats = by(LINK)
    # The variance of log λ² for the lead, a narrower league counting as the majors.
    width_error: float = by()
    # What multiplies the majors' slopes in role.
    role_multiple: float = by()
    # The chance that it is the majors, or just like them, and so has their April.
    majors: float = by()
    # The level of the games to come, and the variance of that.
    to_come: Floats = by(LINK)
    level_variance: Floats = by(LINK)
    # This league's change to the outsiders' usual gap.
    outsider_shift: Floats = by(LINK)
    # How far the projections stand above this league, on each stat's arcsine scale.
    preseason_centres: Floats = by(STAT)
    current_centres: Floats = by(STAT)

    features: tuple[Feature, ...] = field(default=())

    @classmethod
    def read(cls, stored: Labelled, chain: Chain, constants: Constants) -> Self:
        axes = constants.axes
        seasons = {
            (each["seasons_ago"], LEVELS.index(each["level"])): Level(
                as_array(each["theta"], [axes[LINK]]), as_array(each["surplus"], [axes[EXPECTED]])
            )
            for each in stored.get("seasons", ())
        }
        features = tuple(map(Feature.model_validate, stored.get("features", ())))
        numbers = arrays_for(cls, stored, axes)
        return cls(chain, constants, stored["fixed_rates"], seasons, features=features, **numbers)

    def stored(self) -> dict[str, Any]:
        axes = self.constants.axes
        seasons = [
            {
                "seasons_ago": ago,
                "level": LEVELS[level],
                "theta": as_labelled(each.theta, [axes[LINK]]),
                "surplus": as_labelled(each.surplus, [axes[EXPECTED]]),
            }
            for (ago, level), each in self.seasons.items()
        ]
        features = [each.model_dump() for each in self.features]
        others = {"fixed_rates": dict(self.fixed_rates), "seasons": seasons, "features": features}
        return labelled(self, axes) | others

    @cached_property
    def book(self) -> Scorebook:
        return self.chain.scorebook(self.fixed_rates)

    def level(self, key: SeasonKey) -> Level:
        """A season that the fit lacks stands at the level of the nearest that it has, the older of two."""
        if key in self.seasons:
            return self.seasons[key]
        ago, level_of_play = key
        own = (each for each in self.seasons if not each[1])
        nearest = min(own, key=lambda each: (abs(each[0] - ago), -each[0]))
        theta = self.to_come if nearest == NOW else self.seasons[nearest].theta
        no_surplus = np.zeros(len(self.constants.axes[EXPECTED]))
        return Level(theta + self.constants.level_offset[:, level_of_play], no_surplus)
