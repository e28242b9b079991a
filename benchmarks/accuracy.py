"""Print the tables of docs/accuracy.md: python -m benchmarks.accuracy [FOLDER] [--part NAME] [--shipped]

The constants are derived again three times, each without a third of the seasons, and scored on that third.
"""

from functools import cache

from benchmarks.rig import pitchers
from benchmarks.rig import what_if as asking
from benchmarks.rig.scoring import (
    AGAINST_PROFESSIONALS,
    EVERYTHING,
    LEVELS,
    PAPER_ROWS,
    PAPER_YEARS,
    SCORED,
    WITH_PARKS_AND_BATTED_BALLS,
    against_marcel,
    against_professionals,
    bias,
    each_year,
    pooled,
    ratio,
    scored,
    talent_terms,
)
from benchmarks.rig.seasons import FOLDS, OPENING_DAY, YEARS, Inputs, Seasons, parser_for, years_outside
from benchmarks.rig.simulated import LEAGUES, fit, repeated, squared_error, talent_coverage
from benchmarks.tables import print_table
from truetalent.models.hierarchical.method import HIERARCHICAL, Hierarchical
from truetalent.models.registry import METHODS
from truetalent.sides.batting import BATTING
from truetalent.sides.pitching import PITCHING
from truetalent.sides.stat_table import STATS

CUTS = {"June 30": "06-30", "April 30": "04-30", "opening day": OPENING_DAY}


def _shown(found) -> str:
    return f"{found[0]:.3f} ± {found[1]:.3f}"


def _held(rows, name: str) -> str:
    return " / ".join(f"{100 * rows[f'{name} {level}'].mean():.1f}" for level in LEVELS)


def marcel(seasons: Seasons, methods) -> None:
    asked = [(when, "five seasons and age", Inputs()) for when in CUTS]
    asked += [
        ("June 30", "this season alone", Inputs(depth=0, age=False)),
        ("June 30", "and minors, Statcast", EVERYTHING),
        ("June 30", "and parks, batted balls", WITH_PARKS_AND_BATTED_BALLS),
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
    june, april, opening, _, everything, tracked = (rows for rows, _ in found)
    groups = {
        "June 30": june,
        "part-timers": june[june.part_timer],
        "rookies, with minors": everything[everything.rookie],
        "with parks and batted balls": tracked,
        "April 30": april,
        "opening day": opening,
    }
    print_table(
        "Outcome intervals",
        ["% held, 90 / 50", *(stat.label for stat in STATS.values())],
        [[label, *(_held(rows, name) for name in STATS)] for label, rows in groups.items()],
    )


def professionals(seasons: Seasons, methods) -> None:
    rows = [("Marcel", each_year(METHODS["marcel"]), Inputs())]
    rows += [(label, methods, inputs) for label, inputs in AGAINST_PROFESSIONALS.items()]
    print_table(
        "Against the professionals",
        ["inputs", "wOBA", "OBP", "SLG", "AVG"],
        (
            [label, *map(_shown, against_professionals(seasons, each, inputs, SCORED[:4]).values())]
            for label, each, inputs in rows
        ),
    )


def paper(seasons: Seasons, methods) -> None:
    asked = [
        (f"`{name}`", each_year(METHODS[name], PAPER_YEARS), PAPER_ROWS["first half alone"])
        for name in ("james_stein", "gmleb", "eb_ml")
    ]
    asked += [(f"`hierarchical`, {label}", methods, inputs) for label, inputs in PAPER_ROWS.items()]
    found = {label: pooled(seasons, method, "06-30", inputs) for label, method, inputs in asked}
    base = next(iter(found.values()))
    print_table(
        "The paper's measure",
        ["model", "TSE, all batters", "talent error", "bias under 80 at-bats"],
        (
            [
                label,
                _shown(ratio(rows.tse[rows.scored], base.tse[base.scored])),
                _shown(ratio(talent_terms(scored(rows), "avg"), talent_terms(scored(base), "avg"))),
                f"{bias(scored(rows[rows.so_far < 80]), 'avg'):+.4f}",
            ]
            for label, rows in found.items()
        ),
    )


def simulated(*_) -> None:
    def cell(count: int, times: int, league: dict) -> str:
        populations, thetas = repeated(count, times, **league)
        ours, theirs = (
            [fit(each, method=name) for each in populations] for name in ("hierarchical", "eb_ml")
        )
        share = sum(map(squared_error, ours, thetas)) / sum(map(squared_error, theirs, thetas))
        return f"{share:.2f} ({100 * talent_coverage(ours, thetas):.0f})"

    rows = ([name, cell(15, 1000, league), cell(300, 100, league)] for name, league in LEAGUES.items())
    print_table("Simulated leagues", ["simulated league", "15 players", "300 players"], rows)


def what_if(seasons: Seasons, methods) -> None:
    misses = asking.rockies(seasons, methods)
    print_table(
        "Parks",
        ["opening day", "wOBA less what followed"],
        [[who, f"{miss:+.4f}"] for who, miss in misses.items()],
    )
    asked = {"against each hand": asking.against_each_hand(seasons, methods)}
    asked |= {f"{ahead} ahead": asking.seasons_ahead(seasons, methods, ahead) for ahead in range(1, 5)}
    asked |= {
        f"{ahead} ahead, from lines, age and clubs": asking.seasons_ahead(
            seasons, methods, ahead, asking.WITH_CLUBS
        )
        for ahead in range(1, 5)
    }
    print_table(
        "Another hand or season",
        ["asked", "wOBA's error, as a ratio", "young less old", *(STATS[name].label for name in SCORED)],
        [
            [
                label,
                _shown(found),
                f"{asking.age_gap(rows):+.4f}" if "age" in rows else "",
                *(_held(rows, name) for name in SCORED),
            ]
            for label, (rows, found) in asked.items()
        ],
    )
    print_table(
        "Opening day against the professionals",
        ["system", "wOBA", "OBP", "SLG", "AVG"],
        [
            [each, *map(_shown, asking.against_preseason(seasons, methods, each).values())]
            for each in ("steamer", "zips")
        ],
    )


def pitching(seasons: Seasons, methods) -> None:
    found = {when: pitchers.against_marcel(seasons, methods, cut) for when, cut in CUTS.items()}
    labels = [PITCHING.stats[name].label for name in pitchers.RATES]
    print_table(
        "Pitchers against Marcel",
        ["cut", *labels, "largest ±", "bias of ERA"],
        [
            [
                when,
                *(f"{each[0]:.3f}" for each in ratios.values()),
                f"{max(each[1] for each in ratios.values()):.3f}",
                f"{bias(rows, 'era'):+.3f}",
            ]
            for when, (rows, ratios) in found.items()
        ],
    )
    print_table(
        "Pitchers' outcome intervals",
        ["% held, 90 / 50", *(stat.label for stat in PITCHING.public_stats.values())],
        [
            [f"{when}, {role}", *(_held(theirs, name) for name in PITCHING.public_stats)]
            for when, (rows, _) in found.items()
            for role, theirs in pitchers.by_role(rows).items()
        ],
    )
    rows = [("Marcel", each_year(METHODS["marcel"]), pitchers.BOX)]
    rows += [(label, methods, inputs) for label, inputs in pitchers.AGAINST_PROFESSIONALS.items()]
    print_table(
        "Pitchers against the professionals",
        ["inputs", *labels[:3]],
        (
            [label, *map(_shown, against_professionals(seasons, each, inputs, pitchers.RATES[:3]).values())]
            for label, each, inputs in rows
        ),
    )


@cache
def held_out(seasons: Seasons) -> dict[int, Hierarchical]:
    """For each season, the model with constants that were not fitted to it."""
    from benchmarks.deriving.derivation import Derivation
    from benchmarks.deriving.recipe import FITTED_YEARS

    derivation, methods = Derivation(seasons), {}
    for fold in FOLDS:
        years = years_outside(fold, FITTED_YEARS)
        methods |= each_year(
            Hierarchical(derivation.constants(years), seasons.side), set(FITTED_YEARS) - set(years)
        )
    return methods


def main() -> None:
    parts = {part.__name__: part for part in (marcel, professionals, what_if, paper, simulated, pitching)}
    parser = parser_for(__doc__)
    parser.add_argument("--part", choices=parts, action="append")
    parser.add_argument(
        "--shipped", action="store_true", help="Score the shipped constants, which flatters them."
    )
    asked = parser.parse_args()
    for name in asked.part or parts:
        seasons = asked.seasons.of(PITCHING if name == "pitching" else BATTING)
        years = PAPER_YEARS if name == "paper" else YEARS
        parts[name](
            seasons, {year: HIERARCHICAL if asked.shipped else held_out(seasons)[year] for year in years}
        )


if __name__ == "__main__":
    main()
