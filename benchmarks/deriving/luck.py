"""The luck that a chain of binomials overlooks: runs come in clumps, and a bad spell ends a man's games."""

from collections.abc import Collection

import numpy as np

from benchmarks.rig.pitchers import BOX
from benchmarks.rig.scoring import LEVELS, each_year, pooled, scored
from benchmarks.rig.seasons import OPENING_DAY, Seasons
from truetalent.models.hierarchical.method import Hierarchical

# The share of results that an interval holds is about a line in the luck added, up to this much.
_TRIED = 0.3


def luck_constants(seasons: Seasons, years: Collection[int], measured: dict) -> dict:
    """For each stat that is no binomial, what makes its intervals hold as often as they say."""
    stats = [name for name, stat in seasons.side.public_stats.items() if not stat.is_binomial]

    def shortfall(added: float) -> np.ndarray:
        method = Hierarchical(measured | {"luck_added": dict.fromkeys(stats, added)}, seasons.side)
        cuts = (OPENING_DAY, "04-30", "06-30")
        found = [scored(pooled(seasons, each_year(method, years), cut, BOX)) for cut in cuts]
        held = [
            [np.mean([rows[f"{name} {level}"].mean() for rows in found]) for level in LEVELS]
            for name in stats
        ]
        return (np.array(LEVELS) - held).sum(axis=1)

    without, with_some = shortfall(0.0), shortfall(_TRIED)
    added = np.maximum(_TRIED * without / (without - with_some), 0.0)
    return {"luck_added": dict(zip(stats, added.round(3).tolist(), strict=True))}
