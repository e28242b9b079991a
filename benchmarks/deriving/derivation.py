"""One side's constants, from any of the seasons."""

from collections.abc import Collection

import jax

from benchmarks.deriving.ahead import ahead_constants
from benchmarks.deriving.batting import BATTING_RECIPE
from benchmarks.deriving.cases import Case, in_few_shapes
from benchmarks.deriving.descent import Descent
from benchmarks.deriving.pitching import PITCHING_RECIPE
from benchmarks.deriving.recipe import FITTED_YEARS
from benchmarks.rig.seasons import Seasons, years_outside
from truetalent.models.filter.labels import merged

_RECIPES = {recipe.side: recipe for recipe in (BATTING_RECIPE, PITCHING_RECIPE)}
_STEPS = 2000


class Derivation:
    def __init__(self, seasons: Seasons) -> None:
        self.recipe = recipe = _RECIPES[seasons.side]
        parameters = recipe.parameters(seasons)
        start = parameters.start()
        drawn = [(year, case) for year in FITTED_YEARS for case in recipe.cases(seasons, year, start)]
        self._years, self._cases = [year for year, _ in drawn], in_few_shapes([case for _, case in drawn])
        self._seasons, self._descent = seasons, Descent(parameters, recipe.loss)

    def count(self, size: str) -> int:
        return self._descent.count(self.recipe.sizes[size])

    def score(self, fold: int, size: str, ridge: float) -> float:
        """On one fold's seasons, of the constants from the others."""
        years = years_outside(fold, FITTED_YEARS)
        return self._descent.score(
            self._numbers(years, size, ridge), self._of(set(FITTED_YEARS) - set(years))
        )

    def constants(self, years: Collection[int]) -> dict:
        recipe, seasons = self.recipe, self._seasons
        descended = self._descent.constants(self._numbers(years, recipe.size, recipe.ridge)).stored()
        passed_over = {link: {"passed over": each} for link, each in recipe.passed_over.items()}
        measured = merged(descended, {"late": passed_over, "unproven": recipe.unproven})
        return measured | recipe.further(seasons, years, measured) | ahead_constants(seasons, years, measured)

    def _of(self, years: Collection[int]) -> list[Case]:
        return [case for year, case in zip(self._years, self._cases, strict=True) if year in years]

    def _numbers(self, years: Collection[int], size: str, ridge: float) -> jax.Array:
        spread = self.recipe.rough_spread(self._seasons, years)
        return self._descent.derived(self._of(years), spread, self.recipe.sizes[size], ridge, _STEPS)
