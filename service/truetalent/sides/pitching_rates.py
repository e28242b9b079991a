"""A pitching line as a few familiar rates, as `batting_line` has a batter's."""

from collections.abc import Mapping

import numpy as np

from truetalent.sides.pitching import PITCHING
from truetalent.sides.stats import Counts, share, total
from truetalent.stats.arrays import Bools, Floats

# Each skill's rates, its familiar one first, in the order in which they are changed.
SKILLS = {
    "strikeouts": ("strikeouts",),
    "walks": ("walks", "hit_by_pitch"),
    "home_runs": ("home_runs",),
    "balls_in_play": ("hits_in_play",),
    # Earned runs and outs, each beside those that the rest of his line would give.
    "stranding": ("left_on_base", "earned_runs", "outs"),
}
_NEEDED = ("strikeouts", "walks", "hits", "home_runs")
_PER_BATTER = ("strikeouts", "walks", "hit_by_pitch", "home_runs")
# The usual LOB% takes a home run to clear this many men off the bases.
_CLEARED = 1.4


def is_whole(line: Counts) -> Bools:
    known: Bools = ~np.isnan(total(dict.fromkeys(_NEEDED, 1), line, _NEEDED))
    # Nothing in his line can account for a run without a runner.
    return known & ~((line["earned_runs"] > 0) & (PITCHING.filled(line)["scoring_chances"] <= 0))


def rates_of(line: Counts) -> dict[str, Floats]:
    """NaN where there was no chance of one."""
    counts = PITCHING.filled(line)
    faced, home_runs = counts["batters_faced"], counts["home_runs"]
    in_play = faced - sum(counts[name] for name in _PER_BATTER)
    reached = counts["hits"] + counts["walks"] + counts["hit_by_pitch"]
    left_on_base = share(reached - line["earned_runs"], reached - _CLEARED * home_runs)
    return (
        {name: share(counts[name], faced) for name in _PER_BATTER}
        | {link.name: share(line[link.name], counts[link.trials[0]]) for link in PITCHING.following}
        | {"hits_in_play": share(counts["hits"] - home_runs, in_play)}
        | {"left_on_base": np.clip(left_on_base, 0.0, 1.0)}
    )


def line_of(rates: Mapping[str, Floats]) -> dict[str, Floats]:
    """The counts for one batter faced."""
    line = {name: rates[name] for name in _PER_BATTER}
    hits = rates["home_runs"] + rates["hits_in_play"] * (1.0 - sum(line.values()))
    line = PITCHING.filled(line | {"hits": hits, "batters_faced": np.ones_like(hits)})
    return line | {link.name: rates[link.name] * line[link.trials[0]] for link in PITCHING.following}
