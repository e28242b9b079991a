"""Score the default model beside the papers' best and Marcel: python -m benchmarks.accuracy [FILE]

The default's constants are derived afresh for each season scored, without it. That takes a few minutes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.constants import derive
from benchmarks.seasons import (
    DEVELOPMENT,
    INPUTS,
    Monthly,
    estimate,
    from_command_line,
    is_scored,
    with_inputs,
)
from tests.hierarchical.simulated import LEAGUES, fit, repeated, squared_error, talent_coverage
from truetalent.analysis.uncertainty import outcome_interval
from truetalent.batting.players import Players
from truetalent.batting.scores import covered, losses, standard_error
from truetalent.batting.transform import bounded, to_average, to_theta
from truetalent.models.hierarchical.estimator import Hierarchical
from truetalent.models.method import Estimate, Method
from truetalent.models.registry import METHODS

PAPERS = ("james_stein", "gmleb", "wgmleb", "eb_ml")
MONTHS = {4: "April", 5: "May", 6: "June", 7: "July"}
LEVELS = (0.9, 0.5)
# The default's rows: what it is given, and how many earlier seasons.
DEFAULT_ROWS = {
    "first half alone": (INPUTS[0], 0),
    "with 3 earlier seasons": (INPUTS[1], 3),
    "and strikeouts, home runs": (INPUTS[2], 3),
    "and every earlier season": (INPUTS[2], 30),
}


@dataclass(frozen=True)
class Marks:
    """One value for each player of every season."""

    scored: np.ndarray
    pitcher: np.ndarray
    # His at-bats as a share of the most that anyone had.
    usage: np.ndarray
    loss: np.ndarray
    later_at_bats: np.ndarray
    excess_hits: np.ndarray
    # Whether the interval at each of LEVELS held his later average, shape (levels, n).
    held: np.ndarray


def marcel(players: Players) -> np.ndarray:
    """Tom Tango's Marcel: the last three seasons weighted 5, 4, 3, and 1,200 at-bats at the league's average.

    This season is weighted 6. Pitchers and hitters each have their own average. The file has no ages.
    """
    history = players.history
    weight = np.where(history.seasons_ago <= 3, 6 - history.seasons_ago, 0)
    hits, at_bats = (
        6 * getattr(players, name)
        + np.bincount(history.player, weight * getattr(history, name), len(players))
        for name in ("hits", "at_bats")
    )
    kind = players.is_pitcher.astype(int)
    league = np.bincount(kind, hits)[kind] / np.bincount(kind, at_bats)[kind]
    return to_theta((hits + 1200 * league) / (at_bats + 1200))


def marks(seasons: dict[int, Players], predict: Callable[[int, Players], Estimate | np.ndarray]) -> Marks:
    columns = []
    for year, players in seasons.items():
        found = predict(year, players)
        theta = bounded(found.theta if isinstance(found, Estimate) else found)
        sd = np.hypot(found.sd, found.drift_sd) if isinstance(found, Estimate) else theta * np.nan
        # Those with no later at-bats are never scored; this only keeps their loss finite.
        at_bats = np.maximum(players.later_at_bats, 1)
        intervals = (outcome_interval(theta, sd, at_bats, level) for level in LEVELS)
        columns.append(
            (
                is_scored(players),
                players.is_pitcher,
                players.at_bats / players.at_bats.max(),
                losses(replace(players, later_at_bats=at_bats), theta, to_average(theta))["tse"],
                players.later_at_bats,
                to_average(theta) * players.later_at_bats - players.later_hits,
                np.array([covered(players.later_hits / at_bats, *ends) for ends in intervals]),
            )
        )
    return Marks(*(np.concatenate(column, axis=-1) for column in zip(*columns, strict=True)))


def score(
    monthly: Monthly, methods: dict[int, Method], month: int, papers: Sequence[str] = PAPERS
) -> dict[str, Marks]:
    """Every row's marks for the split after `month`. `methods` has the default for each season to score."""
    by_depth = {depth: {year: monthly.season(year, month, depth) for year in methods} for depth in (0, 3, 30)}
    rows = {
        name: marks(by_depth[0], lambda _, each, name=name: estimate(METHODS[name], each)) for name in papers
    }
    rows["Marcel"] = marks(by_depth[3], lambda _, each: marcel(each))
    for name, (inputs, depth) in DEFAULT_ROWS.items():
        given = {year: with_inputs(players, inputs) for year, players in by_depth[depth].items()}
        rows[name] = marks(given, lambda year, each: estimate(methods[year], each))
    return rows


def ratio(row: Marks, base: Marks, who: np.ndarray) -> tuple[float, float]:
    """TSE as a ratio to the base's, and the standard error of their paired difference on that scale."""
    total = base.loss[who].sum()
    return row.loss[who].sum() / total, standard_error((row.loss - base.loss)[who]) / total


def bias(row: Marks) -> float:
    """The predictions less what was hit, weighted by the at-bats that followed."""
    return row.excess_hits.sum() / row.later_at_bats.sum()


def unmarked_moves(method: Method, players: Players) -> np.ndarray:
    """How far position players with 11 to 80 at-bats move when the pitcher flags are removed."""
    unmarked = replace(players, pitcher=np.full(len(players), np.nan))
    moves = to_average(estimate(method, unmarked).theta) - to_average(estimate(method, players).theta)
    return moves[~players.is_pitcher & (players.at_bats >= 11) & (players.at_bats <= 80)]


def _coverage(row: Marks, who: np.ndarray) -> str:
    held = row.held[:, row.scored & who].mean(axis=1)
    return "" if np.isnan(held).all() else " / ".join(f"{100 * share:.1f}" for share in held)


def _print_table(header: list[str], rows: list[list[str]]) -> None:
    print("\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows]), end="\n\n")


def _print_june(rows: dict[str, Marks]) -> None:
    base, table = rows[PAPERS[0]], []
    for name, row in rows.items():
        label = (
            f"`{name}`" if name in PAPERS else f"**`hierarchical`**, {name}" if name in DEFAULT_ROWS else name
        )
        ratios = (ratio(row, base, who) for who in (row.scored, row.scored & ~row.pitcher))
        shown = [f"{value:.3f} ± {error:.3f}" if error else "1" for value, error in ratios]
        table.append([label, *shown, f"{bias(row):+.4f}"])
    print(f"{base.scored.sum():,} batters scored, {(base.scored & base.pitcher).sum():,} of them pitchers\n")
    _print_table(["model", "all batters", "position players", "bias"], table)
    groups = {
        "all": base.scored,
        "part-timers": ~base.pitcher & (base.usage < 0.3),
        "regulars": ~base.pitcher & (base.usage >= 0.6),
        "pitchers": base.pitcher,
    }
    table = [[name, *(_coverage(rows[name], who) for who in groups.values())] for name in DEFAULT_ROWS]
    _print_table(["% held, 90 / 50", *groups], table)


def _print_simulated() -> None:
    def cell(count: int, times: int, league: dict) -> str:
        populations, thetas = repeated(count, times, **league)
        ours, theirs = (
            [fit(each, method=name) for each in populations] for name in ("hierarchical", "eb_ml")
        )
        share = sum(map(squared_error, ours, thetas)) / sum(map(squared_error, theirs, thetas))
        return f"{share:.2f} ({100 * talent_coverage(ours, thetas):.0f})"

    leagues = LEAGUES | {"no spread at all": {"tau": 0, "slope": 0}}
    table = [[name, cell(15, 1000, league), cell(300, 100, league)] for name, league in leagues.items()]
    _print_table(["simulated league", "15 players", "300 players"], table)


def main() -> None:
    monthly = from_command_line(__doc__)
    others = {year: [other for other in monthly.years if other != year] for year in DEVELOPMENT}
    methods = {year: Hierarchical(derive(monthly, years)) for year, years in others.items()}
    by_month = {month: score(monthly, methods, month) for month in MONTHS}
    _print_june(by_month[6])

    def cell(rows: dict[str, Marks], name: str) -> str:
        row = rows[name]
        return f"{ratio(row, rows[PAPERS[0]], row.scored)[0]:.3f} ({_coverage(row, row.scored)})"

    table = [[name, *(cell(by_month[month], name) for month in (4, 5, 7))] for name in DEFAULT_ROWS]
    _print_table(["split after", *(MONTHS[month] for month in (4, 5, 7))], table)
    table = []
    for name, (inputs, depth) in DEFAULT_ROWS.items():
        given = {year: with_inputs(monthly.season(year, 6, depth), inputs) for year in methods if year < 2022}
        moves = np.concatenate([unmarked_moves(methods[year], players) for year, players in given.items()])
        table.append([name, f"{moves.mean():+.4f}", f"{abs(moves).mean():.4f}"])
    _print_table(["flags removed", "mean move", "mean size of move"], table)
    _print_simulated()


if __name__ == "__main__":
    main()
