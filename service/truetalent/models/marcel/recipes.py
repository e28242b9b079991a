"""What Marcel's arithmetic is done on, for each side."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from truetalent.sides.batting import BATTING, PLATE_APPEARANCES
from truetalent.sides.pitching import PITCHING
from truetalent.sides.side import Side
from truetalent.sides.stats import Weights
from truetalent.stats.arrays import Floats


@dataclass(frozen=True, eq=False)
class Recipe:
    side: Side
    # This season's and those of the three before it.
    weights: tuple[float, ...]
    # The counts whose rates are projected, and the sum that they are rates of.
    outcomes: tuple[str, ...]
    trials: Weights
    # Counts that are taken out of another: as an outcome, a batter's `hits` is his singles.
    within: Mapping[str, str]
    # Those that the side's unit holds side by side.
    in_unit: tuple[str, ...]
    # 1 for an outcome that rises with talent, and -1 for one that falls.
    with_talent: tuple[int, ...]
    # Outsiders' rates over the rest's: Retrosheet's, 2000-2023. A fit's own outweigh them.
    usual_outsider: tuple[float, ...]
    # One ballast for all outcomes misses by more than it implies. These sds of θ make the intervals hold.
    further_sd: Mapping[str, float]

    @cached_property
    def counts(self) -> tuple[str, ...]:
        return self.side.unit, *self.outcomes

    @cached_property
    def season_weights(self) -> Floats:
        return np.array(self.weights, float)

    def whole_of(self, name: str) -> str:
        return self.within.get(name, self.side.unit)

    def rows_of(self, names: Weights) -> list[int]:
        """Those of these counts that are outcomes, and that a line is not taken to have none of."""
        return [self.outcomes.index(name) for name in names if name not in self.side.rare_counts]


_ENDINGS = {name for each in BATTING.outcomes for name in each} - {BATTING.unit}
_AT_BAT = tuple(name for name in BATTING.counts if name in _ENDINGS)
_BATTERS = Recipe(
    side=BATTING,
    weights=(6, 5, 4, 3),
    outcomes=_AT_BAT,
    trials=PLATE_APPEARANCES,
    within={"doubles": "hits", "triples": "hits", "home_runs": "hits", "intentional_walks": "walks"},
    in_unit=("hits", "strikeouts"),
    with_talent=tuple(-1 if name == "strikeouts" else 1 for name in _AT_BAT),
    usual_outsider=(0.68, 0.43, 0.27, 0.16, 0.45, 0.0, 0.31, 0.36, 2.07),
    further_sd={
        "avg": 0.009,
        "obp": 0.015,
        "slg": 0.008,
        "ops": 0.008,
        "woba": 0.011,
        "k_rate": 0.032,
        "bb_rate": 0.022,
        "hr_rate": 0.028,
    },
)
_PITCHERS = Recipe(
    side=PITCHING,
    weights=(4, 3, 2, 1),
    outcomes=("outs", "hits", "home_runs", "walks", "hit_by_pitch", "strikeouts", "earned_runs"),
    trials={PITCHING.unit: 1},
    # Home runs stand alone, since many lines have them without hits.
    within={},
    in_unit=("hits", "walks", "hit_by_pitch", "strikeouts"),
    with_talent=(0, -1, -1, -1, -1, 1, -1),
    usual_outsider=(0.86, 1.35, 2.29, 1.03, 2.11, 0.25, 1.8),
    further_sd={
        "era": 0.01,
        "fip": 0.01,
        "whip": 0.011,
        "k_rate": 0.037,
        "bb_rate": 0.021,
        "hr_rate": 0.011,
        "k_per_9": 0.025,
        "bb_per_9": 0.021,
    },
)
RECIPES = {recipe.side: recipe for recipe in (_BATTERS, _PITCHERS)}
