"""Predictions for another park, one hand and later seasons, set beside what followed."""

import numpy as np
import pandas as pd

from benchmarks.rig.scoring import (
    FEWEST_AT_BATS,
    LEVELS,
    SCORED,
    WITH_PARKS_AND_BATTED_BALLS,
    bias,
    marks,
    pooled,
    ratio,
    scored,
    talent_terms,
)
from benchmarks.rig.seasons import AT_THE_PLATE, OPENING_DAY, YEARS, Inputs, Seasons
from truetalent.models.method import Method
from truetalent.models.registry import METHODS
from truetalent.sides.fields import LATER
from truetalent.sides.players import Players

Methods = dict[int, Method]
WITH_CLUBS = Inputs(clubs=True)
# Those who are scored in a season ahead had so many at-bats in the season before the cut.
_ESTABLISHED = 90
_YOUNG, _OLD = 25, 31


def _centred_terms(rows: pd.DataFrame, name: str, predicted: pd.Series) -> np.ndarray:
    return talent_terms(rows, name, predicted - bias(rows, name, predicted))


def _followed_by(players: Players, lines: pd.DataFrame) -> Players:
    lines = lines[list(AT_THE_PLATE)].reindex(players.ids, fill_value=0)
    later = {LATER + name: lines[name].to_numpy(float) for name in AT_THE_PLATE}
    return players.without_later_counts().with_numbers(**later)


def held(rows: pd.DataFrame, name: str) -> tuple[float, ...]:
    """The shares that the outcome intervals held."""
    return tuple(rows[f"{name} {level}"].mean() for level in LEVELS)


def rockies(seasons: Seasons, methods: Methods, inputs: Inputs = WITH_CLUBS) -> dict[str, float]:
    """The opening-day wOBA less what followed, of Colorado's players and of their newcomers."""
    found, months = [], seasons.table("months")
    for year, method in methods.items():
        rows = scored(marks(method, seasons.players(f"{year}-{OPENING_DAY}", inputs), year))
        first = months[months.season == year].groupby("player_id").team.first()
        last = months[months.season == year - 1].groupby("player_id").team.last()
        rows = rows.assign(woba=rows.woba - bias(rows, "woba"), before=last.reindex(rows.id).to_numpy())
        found.append(rows[first[rows.id].to_numpy() == "COL"])
    rows = pd.concat(found)
    joined = rows[rows.before.notna() & (rows.before != "COL")]
    return {"Rockies": bias(rows, "woba"), "those who join them": bias(joined, "woba")}


def against_each_hand(seasons: Seasons, methods: Methods) -> tuple[pd.DataFrame, tuple[float, float]]:
    """From June 30: the rows, and wOBA's talent error as a ratio to that of his overall prediction."""
    found, splits = [], seasons.table("splits").query("half == 2")
    for year, method in methods.items():
        players = seasons.players(f"{year}-06-30", WITH_CLUBS)
        for hand in "LR":
            lines = splits[(splits.season == year) & (splits.against == hand)].set_index("player_id")
            facing = _followed_by(players, lines)
            overall = marks(method, facing, year).woba
            found.append(scored(marks(method, facing, year, against=hand).assign(overall=overall)))
    rows = pd.concat(found)
    return rows, ratio(*(_centred_terms(rows, "woba", rows[each]) for each in ("woba", "overall")))


def seasons_ahead(
    seasons: Seasons, methods: Methods, ahead: int, inputs: Inputs = WITH_PARKS_AND_BATTED_BALLS
) -> tuple[pd.DataFrame, tuple[float, float]]:
    """From opening day: the rows, and wOBA's talent error as a ratio to Marcel's at his age then.

    Each season is predicted by the constants that were not fitted to its results. Each side's mean miss in
    each season is removed, and `woba` is ours after that.
    """
    found = []
    for year in (year for year in YEARS if year + ahead in methods):
        players = seasons.players(f"{year}-{OPENING_DAY}", inputs)
        players = _followed_by(players, seasons.whole.loc[year + ahead])
        older = players.with_numbers(age=players["age"] + ahead)
        rows = marks(methods[year + ahead], players, year, seasons_ahead=ahead)
        rows["marcel"] = marks(METHODS["marcel"], older, year).woba
        rows["age"] = seasons.whole.loc[year].age[rows.id].to_numpy()
        last_year = seasons.whole.loc[year - 1].at_bats.reindex(rows.id).to_numpy()
        rows = rows[(last_year >= _ESTABLISHED) & (rows.at_bats >= FEWEST_AT_BATS) & ~rows.outsider]
        found.append(
            rows.assign(**{each: rows[each] - bias(rows, "woba", rows[each]) for each in ("woba", "marcel")})
        )
    rows = pd.concat(found)
    return rows, ratio(talent_terms(rows, "woba"), talent_terms(rows, "woba", rows.marcel))


def age_gap(rows: pd.DataFrame) -> float:
    """The mean miss of the young less that of the old."""
    return bias(rows[rows.age <= _YOUNG], "woba") - bias(rows[rows.age >= _OLD], "woba")


def against_preseason(seasons: Seasons, methods: Methods, system: str) -> dict[str, tuple[float, float]]:
    """On opening day, talent error as a ratio to a system's. Each side's mean miss in a season is removed."""
    projections = seasons.table("preseason").query("system == @system").set_index(["season", "player_id"])
    terms = {name: [] for name in SCORED[:4]}
    for year in (year for year in methods if year in projections.index):
        rows = scored(pooled(seasons, {year: methods[year]}, OPENING_DAY, WITH_PARKS_AND_BATTED_BALLS))
        for name, found in terms.items():
            theirs = projections.loc[year][name].reindex(rows.id).set_axis(rows.index).dropna()
            if len(theirs):
                both = rows.loc[theirs.index]
                found.append([_centred_terms(both, name, each) for each in (both[name], theirs)])
    return {name: ratio(*np.concatenate(found, axis=1)) for name, found in terms.items()}
