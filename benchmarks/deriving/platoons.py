"""The gap between a batter's θ against right-handers and against left-handers, by his own hand."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from benchmarks.deriving.levels import tallies
from benchmarks.rig.seasons import Seasons
from truetalent.sides.batting import BATTING
from truetalent.sides.fields import HANDS


def platoon_constants(seasons: Seasons, years: Collection[int]) -> dict:
    splits = seasons.table("splits")
    lines = (
        splits[splits.season.isin(years)]
        .groupby(["season", "player_id", "against"])
        .sum()
        .unstack(fill_value=0)
    )
    right, left = (lines.xs(hand, axis=1, level="against") for hand in "RL")
    hands = seasons.whole.bats.replace("B", "S").reindex(lines.index).to_numpy()
    groups = {hand: hands == hand for hand in HANDS} | {"unknown": np.ones(len(hands), bool)}
    against_left = {
        name: left.at_bats[rows].sum() / (left + right).at_bats[rows].sum() for name, rows in groups.items()
    }
    found = {"platoon": {}, "against_left": {name: round(share, 4) for name, share in against_left.items()}}
    found["platoon_variance"] = {}
    for link, *both in zip(BATTING.links, *tallies(right), *tallies(left), strict=True):
        if both[1].any():
            gaps, variance = _gaps(both, groups, lines.index)
            found["platoon"][link], found["platoon_variance"][link] = gaps, variance
    return found


def _gaps(both: list[np.ndarray], groups: dict[str, np.ndarray], index: pd.MultiIndex) -> tuple[dict, float]:
    """Each man is set against himself, since only the better hitters are left in against their own hand."""
    right_successes, right_trials, left_successes, left_trials = both
    weight = right_trials * left_trials / np.maximum(right_trials + left_trials, 1)
    rates = np.array(
        [right_successes / np.maximum(right_trials, 1), left_successes / np.maximum(left_trials, 1)]
    )
    gaps, own = {}, np.zeros(len(weight))
    for name, rows in groups.items():
        right, left = np.average(rates[:, rows], axis=1, weights=weight[rows])
        gaps[name] = round(np.arcsin(np.sqrt(right)) - np.arcsin(np.sqrt(left)), 5)
        if name in HANDS:
            slope = np.sqrt(2 * (right + left) - (right + left) ** 2) + 1e-3
            own[rows] = (rates[0, rows] - rates[1, rows] - right + left) / slope
    # What is his own shows in all of his seasons, and luck only in one.
    each = pd.DataFrame({"gap": weight * own, "weight": weight}, index)
    pairs = (each.groupby("player_id").sum() ** 2).sum() - (each**2).sum()
    return gaps, round(max(pairs.gap / pairs.weight, 0.0), 7)
