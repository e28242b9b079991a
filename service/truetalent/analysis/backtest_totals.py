"""Totals and value in a backtest. Playing time is part of what they predict, so it is not given away."""

import numpy as np

from truetalent.analysis.predicting import forecast
from truetalent.models.fitting import Fitted
from truetalent.sides.options import PredictOptions
from truetalent.sides.players import Players, not_given
from truetalent.sides.totals import Total
from truetalent.stats.arrays import Floats

# One value for each scored player.
Marks = dict[str, Floats]


def marks_and_facts(
    fitted: Fitted, asked: Players, scored: Players, total: Total, level: float
) -> tuple[Marks, Marks]:
    """`scored` are the same players as `asked`, with their later counts."""
    later = scored.later_counts()
    if not (total.adds_up and fitted.worth and fitted.worth.schedule.left):
        # An index is a rate; and where playing time can't be predicted, a total is over what he had.
        unit = asked.side.unit
        had = later[unit] if total.adds_up else np.fmax(later[unit], 1)
        asked = asked.with_numbers(**{f"future_{unit}": had})
    found = forecast(fitted, asked, PredictOptions(level=level, stats=[total.name], seasons_ahead=0))
    line, worth = found.columns["stats"][total.name], found.worth
    assert worth is not None
    trials, luck = worth.luck_in(total, later)
    facts = {
        "observed": line["observed"],
        "result": worth.in_line(total, later),
        "trials": trials,
        "luck": luck,
    }
    return marks(facts, line["predicted"]) | {"covered": covered(facts["result"], line)}, facts


def marks(facts: Marks, predicted: Floats) -> Marks:
    talent = facts["trials"] * (facts["result"] - predicted) ** 2 - facts["luck"]
    return {"predicted": predicted, "talent": talent, "covered": not_given(len(predicted))}


def covered(result: Floats, line: Marks) -> Floats:
    """A result on an end of the range counts half, unless that end is none at all."""
    low, high = line["outcome_low"], line["outcome_high"]
    is_none = (result == 0) & (low <= 0) & (high >= 0)
    return np.where(is_none, 1.0, np.heaviside(np.minimum(result - low, high - result), 0.5))
