"""Print the tables of docs/accuracy.md: python -m benchmarks.accuracy [FOLDER] [--part NAME]

The part `folds` derives the constants again three times, each without a third of the seasons. It takes about
half an hour, and is left out unless it is named.
"""

import numpy as np

from benchmarks.cases import parser_for
from benchmarks.rig.scoring import (
    AGAINST_PROFESSIONALS,
    EVERYTHING,
    LEVELS,
    PAPER_ROWS,
    PAPER_YEARS,
    SCORED,
    against_marcel,
    against_professionals,
    bias,
    each_year,
    hitters,
    pooled,
    ratio,
    talent_terms,
)
from benchmarks.rig.seasons import OPENING_DAY, YEARS, Inputs, Seasons
from benchmarks.rig.simulated import LEAGUES, fit, repeated, squared_error, talent_coverage
from benchmarks.tables import print_table
from truetalent.models.hierarchical.method import HIERARCHICAL, Hierarchical
from truetalent.models.registry import METHODS
from truetalent.sides.stat_table import STATS

CUTS = {"June 30": "06-30", "April 30": "04-30", "opening day": OPENING_DAY}


def _shown(found) -> str:
    return f"{found[0]:.3f} ± {found[1]:.3f}"


def _held(rows, name: str) -> str:
    return " / ".join(f"{100 * rows[f'{name} {level}'].mean():.1f}" for level in LEVELS)


def marcel(seasons: Seasons, methods=None) -> None:
    methods = methods or each_year(HIERARCHICAL)
    asked = [(when, "five seasons and age", Inputs()) for when in CUTS]
    asked += [
        ("June 30", "this season alone", Inputs(depth=0, age=False)),
        ("June 30", "and minors, Statcast", EVERYTHING),
    ]
    found = [against_marcel(seasons, methods, CUTS[when], inputs) for when, _, inputs in asked]
    print_table(
        "Against Marcel",
        ["cut", "inputs", *(STATS[name].label for name in SCORED), "largest ±", "bias, AVG and wOBA"],
        [
            [
                when,
                what,
                *(f"{each[0]:.3f}" for each in ratios.values()),
                f"{max(each[1] for each in ratios.values()):.3f}",
                f"{bias(rows, 'avg'):+.4f}, {bias(rows, 'woba'):+.4f}",
            ]
            for (when, what, _), (rows, ratios) in zip(asked, found, strict=True)
        ],
    )
    june, april, opening, _, everything = (rows for rows, _ in found)
    groups = {
        "June 30": june,
        "part-timers": june[june.part_timer],
        "rookies, with minors": everything[everything.rookie],
        "April 30": april,
        "opening day": opening,
    }
    print_table(
        "Outcome intervals",
        ["% held, 90 / 50", *(stat.label for stat in STATS.values())],
        [[label, *(_held(rows, name) for name in STATS)] for label, rows in groups.items()],
    )


def professionals(seasons: Seasons, methods=None) -> None:
    rows = [("Marcel", each_year(METHODS["marcel"]), Inputs())]
    rows += [
        (label, methods or each_year(HIERARCHICAL), inputs) for label, inputs in AGAINST_PROFESSIONALS.items()
    ]
    print_table(
        "Against the professionals",
        ["inputs", "wOBA", "OBP", "SLG", "AVG"],
        (
            [label, *map(_shown, against_professionals(seasons, each, inputs, SCORED[:4]).values())]
            for label, each, inputs in rows
        ),
    )


def paper(seasons: Seasons) -> None:
    asked = [
        (f"`{name}`", METHODS[name], PAPER_ROWS["first half alone"])
        for name in ("james_stein", "gmleb", "eb_ml")
    ]
    asked += [(f"`hierarchical`, {label}", HIERARCHICAL, inputs) for label, inputs in PAPER_ROWS.items()]
    found = {
        label: pooled(seasons, each_year(method, PAPER_YEARS), "06-30", inputs)
        for label, method, inputs in asked
    }
    base = next(iter(found.values()))
    print_table(
        "The paper's measure",
        ["model", "TSE, all batters", "talent error", "bias under 80 at-bats"],
        (
            [
                label,
                _shown(ratio(rows.tse[rows.scored], base.tse[base.scored])),
                _shown(ratio(talent_terms(hitters(rows), "avg"), talent_terms(hitters(base), "avg"))),
                f"{bias(hitters(rows[rows.so_far < 80]), 'avg'):+.4f}",
            ]
            for label, rows in found.items()
        ),
    )


def simulated(_: Seasons) -> None:
    def cell(count: int, times: int, league: dict) -> str:
        populations, thetas = repeated(count, times, **league)
        ours, theirs = (
            [fit(each, method=name) for each in populations] for name in ("hierarchical", "eb_ml")
        )
        share = sum(map(squared_error, ours, thetas)) / sum(map(squared_error, theirs, thetas))
        return f"{share:.2f} ({100 * talent_coverage(ours, thetas):.0f})"

    rows = ([name, cell(15, 1000, league), cell(300, 100, league)] for name, league in LEAGUES.items())
    print_table("Simulated leagues", ["simulated league", "15 players", "300 players"], rows)


def folds(seasons: Seasons) -> None:
    from benchmarks.constants import FITTED_YEARS, derive

    methods = {}
    for left_out in np.arange(3):
        years = [year for year in FITTED_YEARS if year % 3 != left_out]
        methods |= each_year(Hierarchical(derive(seasons, years)), sorted(set(YEARS) - set(years)))
    print("\n## Each season by constants that were not fitted to it")
    marcel(seasons, methods)
    professionals(seasons, methods)


def main() -> None:
    parts = {part.__name__: part for part in (marcel, professionals, paper, simulated, folds)}
    parser = parser_for(__doc__)
    parser.add_argument("--part", choices=parts, action="append")
    asked = parser.parse_args()
    for name in asked.part or list(parts)[:-1]:
        parts[name](asked.seasons)


if __name__ == "__main__":
    main()
