"""Innings as they are written. In a record of play 45.1 is 45⅓, and in a projection it is a decimal."""

import re
from typing import Any

from truetalent.intake import cells
from truetalent.sides.pitching import OUTS_IN_INNING

_SIGNS = {"⅓": " 1/3", "⅔": " 2/3", "⁄": "/"}
_FRACTION = re.compile(r"(?:(\d+)[ +-]+)?([012])/3")
# Hundredths of an inning that can only be so many outs.
_OUTS_IN = {0: 0, 10: 1, 20: 2, 33: 1, 66: 2, 67: 2}
# Thirds that were rounded to one place, or else a spreadsheet's sums of .1 and .2.
ROUNDED_THIRDS = {30: 1, 70: 2}


def decimal(cell: Any) -> float:
    # 5+ is five innings, and a batter or two whom he did not get out.
    written = " ".join(cells.text(cell).translate(str.maketrans(_SIGNS)).removesuffix("+").split())
    if fraction := _FRACTION.fullmatch(written):
        return int(fraction[1] or 0) + int(fraction[2]) / OUTS_IN_INNING
    if "%" in written or (innings := cells.number(written)) < 0:
        raise ValueError(written)
    return innings


def hundredths(cell: Any) -> float:
    """What stands after the point. A program may have written 45.1 as 45.099998."""
    return round(decimal(cell) * 100) % 100


def outs(cell: Any, rounds_thirds: bool = False) -> float:
    if (innings := decimal(cell)) != innings:
        return innings
    whole, part = divmod(round(innings * 100), 100)
    return OUTS_IN_INNING * whole + ((_OUTS_IN | ROUNDED_THIRDS) if rounds_thirds else _OUTS_IN)[part]
