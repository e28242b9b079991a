"""Derive every shipped constant from real seasons: python -m benchmarks.constants [FOLDER] [--choose]

jax differentiates the model's own stages. With --choose nothing is written: each size of model and each ridge
is derived without a third of the seasons, scored on that third, and the best is named.
"""

from pathlib import Path

import numpy as np

from benchmarks.deriving import levels, parks, worth
from benchmarks.deriving.batting import FITTED_YEARS, SIZES
from benchmarks.deriving.derivation import Derivation
from benchmarks.deriving.written import write
from benchmarks.rig.seasons import FOLDS, parser_for
from benchmarks.tables import print_table
from truetalent.models import hierarchical, population
from truetalent.models.hierarchical.method import Hierarchical

_RIDGES = (4e-4, 3.2e-3, 1.3e-2)


def choose(derivation: Derivation) -> None:
    rows = [
        [
            name,
            derivation.count(name),
            ridge,
            np.mean([derivation.score(fold, name, ridge) for fold in FOLDS]),
        ]
        for name in SIZES
        for ridge in _RIDGES
    ]
    best = min(row[-1] for row in rows)
    shown = [[*row[:-1], f"{row[-1] - best:+.4f}"] for row in rows]
    print_table("Held-out error over the best's", ["size", "constants", "ridge", "error"], shown)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--choose", action="store_true")
    asked = parser.parse_args()
    if asked.choose:
        choose(Derivation(asked.seasons))
        return
    # These come first, since the filter reads them.
    write(Path(population.__file__).with_name("batting_levels.json"), levels.levels_by_season(asked.seasons))
    write(Path(population.__file__).with_name("batting_parks.json"), parks.parks_by_season(asked.seasons))
    constants = Derivation(asked.seasons).constants(FITTED_YEARS)
    write(Path(hierarchical.__file__).with_name("batting.json"), constants)
    worth.write(asked.seasons, Hierarchical(constants))


if __name__ == "__main__":
    main()
