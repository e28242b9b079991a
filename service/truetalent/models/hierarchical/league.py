"""What a fit learns of a league: all that the rule needs, as plain numbers."""

from functools import cached_property
from typing import Literal

import numpy as np

from truetalent.models.hierarchical.chain import Scorebook
from truetalent.models.hierarchical.constants import Array, Constants, Stored
from truetalent.models.hierarchical.features import Feature
from truetalent.models.hierarchical.lines import NOW, Key
from truetalent.models.hierarchical.pitchers import Pitchers
from truetalent.models.hierarchical.terms import Roles
from truetalent.stats.arrays import Floats


class Kind(Stored):
    """What sort of league it is, averaged over hypotheses."""

    # λ for each link: how many times more its players differ than major leaguers do.
    widths: Array
    # The variance of log λ² for hits, a narrower league counting as the majors.
    width_error: float
    # What multiplies the majors' slopes in role.
    role_multiple: float
    # The chance that it is the majors, and so has their April.
    majors: float
    # How far the players sent speak for their league: 0 if they were picked for their results.
    heed: float
    # The variance of its level about the majors' usual one, before the players are seen.
    level_variance: Array

    @property
    def name(self) -> Literal["mlb", "own"]:
        """The likelier, as the fit reports it. No prediction turns on it."""
        return "mlb" if self.majors > 0.5 else "own"


class Season(Stored):
    ago: int
    level_of_play: int
    level: Array
    # The league's expected less actual AVG and wOBA.
    contact: Array


class Levels(Stored):
    seasons: list[Season]
    to_come: Array
    variance: Array


class League(Stored):
    constants: Constants
    kind: Kind
    roles: Roles
    pitchers: Pitchers
    levels: Levels
    recorded: Array
    flies: float
    # By stat: how far the projections stand above this league, on the stat's arcsine scale.
    preseason_centres: dict[str, float] = {}  # noqa: RUF012 (pydantic copies it)
    current_centres: dict[str, float] = {}  # noqa: RUF012
    features: list[Feature] = []  # noqa: RUF012
    # Whether a feature named `projection` is read as a preseason projection of the average.
    projection_feature: bool = True
    # The fewest and most at-bats that were fitted, and whether any hitters and any pitchers were.
    at_bats_range: tuple[float, float] = (0.0, 0.0)
    has_fitted: tuple[bool, bool] = (True, True)

    @cached_property
    def book(self) -> Scorebook:
        return Scorebook(self.recorded, self.flies)

    @cached_property
    def _seasons(self) -> dict[Key, Season]:
        return {(season.ago, season.level_of_play): season for season in self.levels.seasons}

    def season(self, key: Key, *_: object) -> Season:
        """A season that the fit lacks stands at the level of the nearest that it has."""
        if key in self._seasons:
            return self._seasons[key]
        ago, level_of_play = key
        nearest = min((each for each in self._seasons if not each[1]), key=lambda each: abs(each[0] - ago))
        level: Floats = self.levels.to_come if nearest == NOW else self._seasons[nearest].level
        if level_of_play:
            level = level + self.constants.minor_offset[level_of_play - 1]
        return Season.model_construct(ago=ago, level_of_play=level_of_play, level=level, contact=np.zeros(2))
