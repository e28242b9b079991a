"""The batting constants, from any of the seasons."""

from collections.abc import Collection

import jax

from benchmarks.deriving import batting
from benchmarks.deriving.ahead import ahead_constants
from benchmarks.deriving.batting import FITTED_YEARS, SIZES
from benchmarks.deriving.cases import Case, in_few_shapes
from benchmarks.deriving.descent import Descent
from benchmarks.deriving.platoons import platoon_constants
from benchmarks.rig.seasons import Seasons, years_outside
from truetalent.models.filter.labels import merged

# As `python -m benchmarks.constants --choose` finds them.
SIZE, RIDGE = "medium", 3.2e-3
_STEPS = 2000
# No case holds a man who has no record once games have been played, so his slopes are set by judgement:
# they put him at about a replacement's level.
_PASSED_OVER = {"hits": -0.008, "home_runs": -0.02, "walks": -0.008}


class Derivation:
    def __init__(self, seasons: Seasons) -> None:
        parameters = batting.parameters(seasons)
        start = parameters.start()
        drawn = [(year, case) for year in FITTED_YEARS for case in batting.cases(seasons, year, start)]
        self._years, self._cases = [year for year, _ in drawn], in_few_shapes([case for _, case in drawn])
        self._seasons, self._descent = seasons, Descent(parameters, batting.LOSS)

    def count(self, size: str) -> int:
        return self._descent.count(SIZES[size])

    def score(self, fold: int, size: str, ridge: float) -> float:
        """On one fold's seasons, of the constants from the others."""
        years = years_outside(fold, FITTED_YEARS)
        return self._descent.score(
            self._numbers(years, size, ridge), self._of(set(FITTED_YEARS) - set(years))
        )

    def constants(self, years: Collection[int]) -> dict:
        return with_the_rest(
            self._descent.constants(self._numbers(years, SIZE, RIDGE)).stored(), self._seasons, years
        )

    def _of(self, years: Collection[int]) -> list[Case]:
        return [case for year, case in zip(self._years, self._cases, strict=True) if year in years]

    def _numbers(self, years: Collection[int], size: str, ridge: float) -> jax.Array:
        spread = batting.rough_spread(self._seasons, years)
        return self._descent.derived(self._of(years), spread, SIZES[size], ridge, _STEPS)


def with_the_rest(measured: dict, seasons: Seasons, years: Collection[int]) -> dict:
    """Those that need no descent."""
    passed_over = {link: {"passed over": each} for link, each in _PASSED_OVER.items()}
    measured = merged(measured, {"late": passed_over})
    return measured | platoon_constants(seasons, years) | ahead_constants(seasons, years, measured)
