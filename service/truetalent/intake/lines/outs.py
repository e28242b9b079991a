"""A column of innings as outs."""

from functools import partial

import numpy as np

from truetalent.errors import quoted
from truetalent.intake import cells, innings
from truetalent.intake.keys import Key
from truetalent.intake.lines.faults import Faults
from truetalent.limits import MAX_AT_BATS
from truetalent.stats.arrays import Floats

_REMEDY = "write 45.1 for 45 innings and one out, and 45.2 for two"


def outs_in(faults: Faults, key: Key) -> Floats:
    """The whole column shows how it writes thirds: as .1 and .2, or rounded to .3 and .7."""
    column = faults.table.text(key)
    parts = column.parsed(innings.hundredths)
    is_rounded = np.isin(parts, list(innings.ROUNDED_THIRDS))
    # A sum of .1s and .2s seldom comes to .7 in a column that has no other tenths than .3.
    rounds_thirds = bool((parts == 70).any()) and not (~is_rounded & (parts > 0) & (parts % 10 == 0)).any()

    def cause(at: int) -> str:
        return f"is {quoted(cells.text(column[at]))}, which could be a decimal or a sum of outs"

    faults.reject(key, is_rounded & (not rounds_thirds), cause, _REMEDY)
    return faults.parsed(key, partial(innings.outs, rounds_thirds=rounds_thirds), _REMEDY, high=MAX_AT_BATS)
