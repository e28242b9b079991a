"""`truetalent.trajectory`, for fits that were made in this process."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from truetalent.analysis.predicting import own_predictions
from truetalent.analysis.trajectory import Stamp, every_stat, key_for, keys_of, trajectory_reply
from truetalent.errors import InvalidInputError
from truetalent.library.fits import fitted_here
from truetalent.output.replies import as_records
from truetalent.results.board import Trajectory
from truetalent.results.fits import Fit
from truetalent.sides.board_options import TrajectoryOptions


def trajectory(fits: Iterable[Fit], player: str | int, **options: Any) -> Trajectory:
    """One player's prediction in each of these fits that has him, by `as_of` and then in the order given.

    `player` is his id, or a name that only he has in the last of them. The one option is `stats`.
    """
    asked, fits = TrajectoryOptions.read(options), list(fits)
    populations = [fitted_here(fit, "fits") for fit in fits]
    if not fits:
        raise InvalidInputError.at("fits", "is empty; give what truetalent.fit returned for each date")
    # Every local fit has the same id, so its place in the list stands in for one.
    key = key_for(str(player), populations[-1].players, str(len(fits) - 1))
    found = []
    for place, (fit, fitted) in enumerate(zip(fits, populations, strict=True)):
        if key in (keys := keys_of(fitted.players, str(place))):
            (prediction,) = as_records(
                own_predictions(fitted, np.array([keys.index(key)]), every_stat(fitted))
            )
            found.append((Stamp(fit.id, fit["as_of"], fit["finished_at"]), prediction))
    return Trajectory.of(*trajectory_reply(fits[-1].name, str(player), found, asked.stats))
