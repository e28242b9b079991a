"""Pitchers' predictions beside Marcel's, the professionals' and what followed."""

from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.rig.scoring import bias, each_year, pooled, ratio, scored, talent_terms
from benchmarks.rig.seasons import BOX_SCORE, EVERY_PITCH, Inputs, Seasons
from truetalent.models.method import Method
from truetalent.models.registry import METHODS

RATES = ("era", "fip", "whip", "k_rate", "bb_rate")
BOX = Inputs(BOX_SCORE, depth=4)
_COUNTED = Inputs(EVERY_PITCH, depth=4, minors=True)
EVERY_INPUT = replace(_COUNTED, clubs=True, statcast=True, batted_balls=True)
AGAINST_PROFESSIONALS = {
    "box score, four seasons and age": BOX,
    "and ground balls, swinging strikes, minors": _COUNTED,
    "and parks and defence": replace(_COUNTED, clubs=True),
    "and velocity and Statcast": EVERY_INPUT,
    "all that, and Steamer's preseason projection": replace(EVERY_INPUT, preseason="steamer"),
    "or all that, and their own current projection": replace(EVERY_INPUT, current="the snapshot's"),
}


def by_season(seasons: Seasons, methods: dict[int, Method], cut: str, inputs: Inputs) -> list[pd.DataFrame]:
    return [scored(pooled(seasons, {year: method}, cut, inputs)) for year, method in methods.items()]


def against_marcel(
    seasons: Seasons, methods: dict[int, Method], cut: str, inputs: Inputs = BOX
) -> tuple[pd.DataFrame, dict[str, tuple[float, float]]]:
    """Our rows, and each rate's talent error as a ratio to Marcel's, less each one's mean miss by season."""
    ours = by_season(seasons, methods, cut, inputs)
    marcel = by_season(seasons, each_year(METHODS["marcel"], methods), cut, BOX)

    def terms(each: list[pd.DataFrame], name: str) -> np.ndarray:
        return np.concatenate([talent_terms(rows, name, rows[name] - bias(rows, name)) for rows in each])

    return pd.concat(ours), {name: ratio(terms(ours, name), terms(marcel, name)) for name in RATES}


def by_role(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """As each was mostly used after the cut."""
    starts = 2 * rows.games_started >= rows.games
    return {"starters": rows[starts], "relievers": rows[~starts]}
