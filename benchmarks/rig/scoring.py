"""A method's predictions for real seasons, set beside what followed."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.rig.seasons import HITS_ALONE, YEARS, Inputs, Seasons
from truetalent.analysis.uncertainty import Outlook
from truetalent.models.inputs import has_counts
from truetalent.models.method import Method, Question, When
from truetalent.models.registry import METHODS
from truetalent.sides.batting import BATTING
from truetalent.sides.fields import LATER
from truetalent.sides.pitching import PITCHING
from truetalent.sides.players import Players
from truetalent.sides.scores import covered, losses, standard_error, talent_losses
from truetalent.sides.stats import Stat

FEWEST_AT_BATS = 11
# So many trials on both sides of the cut, and a player is scored.
_FEWEST = {BATTING: FEWEST_AT_BATS, PITCHING: 30}
LEVELS = (0.9, 0.5)
SCORED = ("woba", "obp", "slg", "avg", "k_rate", "bb_rate")
EVERYTHING = Inputs(minors=True, statcast=True)
WITH_PARKS_AND_BATTED_BALLS = replace(EVERYTHING, clubs=True, batted_balls=True)
AGAINST_PROFESSIONALS = {
    "lines and age": Inputs(),
    "lines, age, minors and Statcast": EVERYTHING,
    "and Steamer's preseason projection": replace(EVERYTHING, preseason="steamer"),
    "or their own current projection": replace(EVERYTHING, current="the snapshot's"),
    "this season's line and the preseason projection alone": Inputs(depth=0, age=False, preseason="steamer"),
    "lines, age, minors, Statcast, parks and batted balls": WITH_PARKS_AND_BATTED_BALLS,
    "all that, and Steamer's preseason projection": replace(WITH_PARKS_AND_BATTED_BALLS, preseason="steamer"),
    "or all that, and their own current projection": replace(
        WITH_PARKS_AND_BATTED_BALLS, current="the snapshot's"
    ),
}
# The seasons and inputs on which the paper's own measure is kept.
PAPER_YEARS = (*range(2003, 2015), 2022, 2023)
PAPER_ROWS = {
    "first half alone": Inputs(HITS_ALONE, 0, age=False),
    "with 3 earlier seasons": Inputs(HITS_ALONE, 3, age=False),
    "and strikeouts, home runs": Inputs((*HITS_ALONE, "strikeouts", "home_runs"), 3, age=False),
}


def marks(method: Method, players: Players, year: int, **what_if) -> pd.DataFrame:
    """A row for each player who played later. The method is fitted with its defaults."""
    model, known = {"method": method.name, **method.options}, players.without_later_counts()
    side, method, fewest = players.side, method.for_side(players.side), _FEWEST[players.side]
    stats = tuple(
        name for name, stat in side.public_stats.items() if name in method.stats and has_counts(known, stat)
    )
    rule = method.rule(method.fit(known, model, When(year))[0], model, known)
    played = players.as_themselves().take(players[LATER + side.unit] > 0)
    later, to_come = played.later_counts(), played[LATER + side.unit]
    beliefs = rule(played.without_later_counts(), Question(stats, False, to_come, **what_if)).beliefs
    columns = {"id": played.ids, "so_far": played.trials, "outsider": played.is_outsider, **later}
    columns["scored"] = (to_come >= fewest) & ((played.trials >= fewest) | (not players.trials.any()))
    # Those who have had, or on opening day went on to have, under 30% of the leader's trials.
    usage = played.trials if players.trials.any() else to_come
    columns["part_timer"] = usage < 0.3 * usage.max()
    columns["rookie"] = np.bincount(played.history.player, ~played.history.in_minors, len(played)) == 0
    for name in stats:
        stat = side.stats[name]
        outlook = Outlook(stat, beliefs[name], to_come)
        columns[name] = outlook.predicted
        for level in LEVELS:
            ends = outlook.intervals(level)
            columns[f"{name} {level}"] = covered(
                stat.of(later), ends["outcome_low"], ends["outcome_high"], name
            )
    if side is BATTING:
        columns["tse"] = losses(played, beliefs["avg"].theta, columns["avg"])["tse"]
    return pd.DataFrame(columns)


def pooled(seasons: Seasons, methods: dict[int, Method], cut: str, inputs: Inputs) -> pd.DataFrame:
    """`methods` has the one to score in each season."""
    return pd.concat(
        [marks(method, seasons.players(f"{year}-{cut}", inputs), year) for year, method in methods.items()],
        ignore_index=True,
    )


def scored(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows.scored & ~rows.outsider]


def _stat(rows: pd.DataFrame, name: str) -> Stat:
    return (PITCHING if PITCHING.unit in rows else BATTING).stats[name]


def _later(rows: pd.DataFrame) -> dict[str, np.ndarray]:
    return {name: rows[name].to_numpy() for name in rows}


def talent_terms(rows: pd.DataFrame, name: str, predicted=None) -> np.ndarray:
    return talent_losses(
        _stat(rows, name), _later(rows), np.asarray(rows[name] if predicted is None else predicted)
    )


def bias(rows: pd.DataFrame, name: str, predicted=None) -> float:
    """The predictions less what followed, weighted by its trials."""
    stat, later = _stat(rows, name), _later(rows)
    return np.average(
        (rows[name] if predicted is None else predicted) - stat.of(later), weights=stat.trials(later)
    )


def ratio(ours: np.ndarray, theirs: np.ndarray) -> tuple[float, float]:
    """Of two sums of losses, with the standard error of their paired difference on that scale."""
    return ours.sum() / theirs.sum(), standard_error(np.asarray(ours - theirs)) / theirs.sum()


def against_professionals(
    seasons: Seasons, methods: dict[int, Method], inputs: Inputs, names: Iterable[str]
) -> dict[str, tuple[float, float]]:
    """Talent error as a ratio to theirs. Each side's mean miss is removed, and each season counts once.

    A player's snapshots of one season share his later games, so they are added before the error is taken.
    """
    terms = {name: [] for name in names}
    for day, system in seasons.snapshots:
        year = int(day[:4])
        given = replace(inputs, current=inputs.current and system)
        everyone = scored(marks(methods[year], seasons.players(day, given), year))
        for name, found in terms.items():
            theirs = seasons.projections(day, system)[name].reindex(everyone.id).to_numpy()
            rows, theirs = everyone[~np.isnan(theirs)], theirs[~np.isnan(theirs)]
            if len(rows):
                sides = {"ours": rows[name].to_numpy(), "theirs": theirs}
                sides = {
                    side: talent_terms(rows, name, each - bias(rows, name, each))
                    for side, each in sides.items()
                }
                found.append(pd.DataFrame({"year": year, "snapshot": day + system, "id": rows.id, **sides}))
    ratios = {}
    for name, found in terms.items():
        table = pd.concat(found)
        sums = (
            table.groupby(["year", "id"])[["ours", "theirs"]]
            .sum()
            .div(table.groupby("year").snapshot.nunique(), axis=0, level=0)
        )
        ratios[name] = ratio(sums.ours.to_numpy(), sums.theirs.to_numpy())
    return ratios


def each_year(method, years=YEARS):
    return dict.fromkeys(years, method)


def against_marcel(seasons: Seasons, methods, cut: str, inputs: Inputs):
    """The position players' rows, and each stat's talent error as a ratio to Marcel's, with its error."""
    ours = scored(pooled(seasons, methods, cut, inputs))
    marcel = scored(pooled(seasons, each_year(METHODS["marcel"], methods), cut, Inputs()))
    return ours, {name: ratio(talent_terms(ours, name), talent_terms(marcel, name)) for name in SCORED}
