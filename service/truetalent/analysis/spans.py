"""The playing time that a rate's outcome is over, in the side's unit: his own, else the request's."""

import numpy as np

from truetalent.models.method import Posterior
from truetalent.sides.options import SpanOptions
from truetalent.sides.pitching import OUTS_IN_INNING, PITCHING
from truetalent.sides.players import Players
from truetalent.stats.arrays import Floats

# Near enough to ask a rule how far talent will drift.
_USUAL_BATTERS_IN_INNING = 4.3


def span_of(players: Players, options: SpanOptions, posterior: Posterior | None = None) -> Floats:
    """With a `posterior`, innings become as many batters as each pitcher is expected to need for them."""
    side = players.side
    span = np.full(len(players), float(options.span_of(side)))
    if side is PITCHING:
        # With none to come, his rates keep their usual span.
        innings = np.where(players["future_innings"] > 0, players["future_innings"], span)
        span = innings * (_USUAL_BATTERS_IN_INNING if posterior is None else batters_in_inning(posterior))
    own = f"future_{side.unit}"
    return np.where(players[own] > 0, players[own], span) if own in players else span


def batters_in_inning(posterior: Posterior) -> Floats | float:
    # ERA's trials are outs.
    return OUTS_IN_INNING / posterior.beliefs["era"].trials_per_at_bat
