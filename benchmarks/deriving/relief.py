"""What relief does for a pitcher: the same man's months in relief beside his months as a starter.

The descent can't find this, since few men change roles and the rest are told apart as well by who they are.
"""

import numpy as np

from benchmarks.deriving.levels import tallies
from benchmarks.rig.seasons import Seasons


def relief_slopes(seasons: Seasons) -> dict[str, float]:
    """By link, θ in relief less θ as a starter. Three decimals say next to nothing of one season."""
    side, months = seasons.side, seasons.table("months").query("position_player == 0")
    months = months.groupby(["player_id", "season", "month"])[list(side.counts)].sum()
    started = months.games_started / months.games
    # A man is moved for his luck as well as his talent, so the month before a move is left out.
    stays = started == started.groupby("player_id").shift(-1)
    lines = months[stays & started.isin([0, 1])].groupby(["player_id", "season", started]).sum().unstack()
    lines = lines.dropna()
    (in_relief, relief_trials), (in_starts, start_trials) = (
        tallies(lines.xs(share, axis=1, level=1), side) for share in (0, 1)
    )
    weight = relief_trials * start_trials / np.maximum(relief_trials + start_trials, 1)
    relief, starts = (
        np.arcsin(
            np.sqrt((weight * each / np.maximum(trials, 1)).sum(axis=1) / np.maximum(weight.sum(axis=1), 1))
        )
        for each, trials in ((in_relief, relief_trials), (in_starts, start_trials))
    )
    return {
        link: slope
        for link, slope in zip(side.links, (relief - starts).round(3).tolist(), strict=True)
        if slope
    }
