"""Who is out of place on his side: a pitcher at bat, or a position player on the mound."""

import numpy as np

from truetalent.intake.groups import Groups
from truetalent.intake.rows import Rows
from truetalent.intake.scorebooks import batting
from truetalent.stats.arrays import Bools, Floats, Ints


def outsiders(lines: Rows, years: Groups, men: Groups, main: Ints, counted: Bools) -> Floats:
    """For each player, from the `main` line of his season."""
    marks = lines["outsider"]
    if lines.book is batting.BOOK:
        return marks[main]
    # Few pitching tables have positions, so any file may tell: of his lines, the latest that does.
    latest = men.largest(np.where(np.isnan(marks), -np.inf, lines["season"]))[main]
    told = np.where(np.isnan(marks[main]), marks[latest], marks[main])
    is_stated = ~np.isnan(marks[main]) & (lines.book.side.outsider in lines.layout.places)
    # Nobody starts a game to mop it up. How far a busy reliever is a pitcher too is for the model to weigh.
    has_started = years.sum(np.where(counted, np.nan_to_num(lines["games_started"]), 0))[main] > 0
    return np.where((told == 1) & has_started & ~is_stated, 0.0, told)
