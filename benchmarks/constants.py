"""Derive every shipped constant from real seasons: python -m benchmarks.constants [FOLDER] [--choose]

jax differentiates the model's own stages. With --choose nothing is written: each size of model and each ridge
is derived without a third of the seasons, scored on that third, and the best is named.
"""

from pathlib import Path

import numpy as np

from benchmarks.deriving import levels, parks, worth
from benchmarks.deriving.derivation import Derivation
from benchmarks.deriving.recipe import FITTED_YEARS
from benchmarks.deriving.written import write
from benchmarks.rig.seasons import FOLDS, Seasons, parser_for
from benchmarks.tables import print_table
from truetalent.models import hierarchical, population
from truetalent.models.hierarchical.method import Hierarchical
from truetalent.sides.fields import SIDES

_RIDGES = (4e-4, 3.2e-3, 1.3e-2)


def choose(derivation: Derivation) -> None:
    rows = [
        [
            name,
            derivation.count(name),
            ridge,
            np.mean([derivation.score(fold, name, ridge) for fold in FOLDS]),
        ]
        for name in derivation.recipe.sizes
        for ridge in _RIDGES
    ]
    best = min(row[-1] for row in rows)
    shown = [[*row[:-1], f"{row[-1] - best:+.4f}"] for row in rows]
    print_table("Held-out error over the best's", ["size", "constants", "ridge", "error"], shown)


def derive(seasons: Seasons) -> None:
    side = seasons.side
    # These come first, since the filter reads them.
    write(Path(population.__file__).with_name(f"{side.name}_levels.json"), levels.levels_by_season(seasons))
    write(Path(population.__file__).with_name(f"{side.name}_parks.json"), parks.parks_by_season(seasons))
    constants = Derivation(seasons).constants(FITTED_YEARS)
    write(Path(hierarchical.__file__).with_name(f"{side.name}.json"), constants)
    worth.write(seasons, Hierarchical(constants, side))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--choose", action="store_true")
    parser.add_argument("--side", choices=SIDES, action="append", help="Only this one.")
    asked = parser.parse_args()
    for name in asked.side or SIDES:
        seasons = asked.seasons.of(SIDES[name])
        if asked.choose:
            choose(Derivation(seasons))
        else:
            derive(seasons)


if __name__ == "__main__":
    main()
