"""`truetalent.trajectory`, for fits that were made in this process."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from truetalent.analysis.chronology import unreplaced
from truetalent.analysis.predicting import own_predictions
from truetalent.analysis.trajectory import Stamp, every_stat, nobody_is, position_asked, trajectory_reply
from truetalent.errors import InvalidInputError
from truetalent.identity.following import Followed
from truetalent.library.fits import fitted_here
from truetalent.models.fitting import Fitted
from truetalent.output.replies import as_records
from truetalent.results.board import Trajectory
from truetalent.results.fits import Fit
from truetalent.sides.board_options import TrajectoryOptions


def trajectory(fits: Iterable[Fit], player: str | int, **options: Any) -> Trajectory:
    """One player's prediction in each of these fits that has him, by `as_of`. Of two for a day, the last.

    `player` is his id, or a name that only he has in the last that has it. The one option is `stats`.
    """
    asked, fits = TrajectoryOptions.read(options), list(fits)
    for fit in fits:
        fitted_here(fit, "fits")
    fits = unreplaced(fits, lambda fit: fit["as_of"])
    populations = [fitted_here(fit, "fits") for fit in fits]
    if not fits:
        raise InvalidInputError.at("fits", "is empty; give what truetalent.fit returned for each date")
    home, position = _last_to_have(str(player), populations)
    followed = Followed(home.players, position)
    found = []
    for fit, fitted in zip(fits, populations, strict=True):
        if fitted.side is not home.side:
            continue
        at = position if fitted is home else followed.position_in(fitted.players)
        if at is not None:
            (prediction,) = as_records(
                own_predictions(fitted, np.array([at]), every_stat(fitted, asked.stats))
            )
            found.append((Stamp(fit.id, fit["as_of"], fit["finished_at"]), prediction))
    return Trajectory.of(*trajectory_reply(fits[-1].name, str(player), found, asked.stats, home.side))


def _last_to_have(asked: str, populations: list[Fitted]) -> tuple[Fitted, int]:
    for fitted in reversed(populations):
        if (position := position_asked(asked, fitted.players)) is not None:
            return fitted, position
    raise nobody_is(asked, populations[-1].players)
