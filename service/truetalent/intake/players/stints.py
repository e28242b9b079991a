"""A season's clubs: whose they are, in what order, and how much he played for each."""

from collections import defaultdict

import numpy as np

from truetalent.intake.column import Column
from truetalent.intake.groups import Groups
from truetalent.intake.lines.periods import order_of_play
from truetalent.intake.rows import Rows
from truetalent.limits import MAX_HISTORY_LINES, MAX_TEXT
from truetalent.sides.players import Texts
from truetalent.sides.roster import clubs_in_order
from truetalent.stats.arrays import Bools, Ints

# The team of what a season has beside its clubs' lines, such as the month of a trade. It has no park.
_NO_ONE_CLUB = "TOT"
# Of the further files, the later here is the likelier to know his club now.
_FURTHER = ("preseason_projection", "statcast", "current_projection")


def clubs_of(lines: Rows, years: Groups, played: Bools) -> Column:
    """Each season's clubs: those of its `played` lines, or else a further file's, or else any other line's.

    So the club of last season, which an absent man's empty line has, gives way to a projection's.
    """
    further = lines.text("role").parsed(_FURTHER.index) + 1
    # An absent man's empty line is a copy of another, and of no file.
    further[lines.has("is_absent")] = np.nan
    standing = np.where(np.isnan(further), 0, np.where(lines.has("in_time"), further, -1))
    standing = np.where(played, len(_FURTHER) + 1, standing)
    standing = np.where(lines.has("team"), standing, -1)
    best = (standing >= 0) & (standing == years.max(standing))
    # Two tables of figures may spell one club in two ways.
    file = np.nan_to_num(lines["file"])
    best &= file == years.min(np.where(best, file, np.nan))
    teams = years.in_order(lines.text("team"), best, order_of_play(lines))
    return teams.mapped(lambda team: team[-MAX_TEXT:])


def trials_by_club(lines: Rows, years: Groups, played: Bools, teams: Column, at: Ints) -> Texts | None:
    """For the seasons of the lines `at`, as in 210/80, in the order of `teams`."""
    played = played & lines.has("team")
    traded = played & years.differ(np.where(played, lines.codes("team"), np.nan))
    trials = defaultdict[int, dict[str, float]](lambda: defaultdict(float))
    rows = np.flatnonzero(traded)
    clubs = lines.text("team").take(rows).tolist()
    for year, club, count in zip(years.of[rows].tolist(), clubs, lines.trials[rows].tolist(), strict=True):
        trials[year][club] += count
    stints: Texts = [None] * len(at)
    for position in np.flatnonzero(years.any(traded)[at]).tolist():
        his, in_order = trials[years.of[at[position]]], clubs_in_order(teams[at[position]])
        # A row of several clubs does not say how they shared it.
        if his.keys() == {*in_order}:
            stints[position] = "/".join(f"{his[club]:.0f}" for club in in_order)
    return stints if any(stints) else None


def history_lines(lines: Rows, years: Groups, played: Bools) -> tuple[Groups, Column]:
    """The lines by history line, and each one's team. Only at the league's own level has a club its park."""
    opens_a_stint = played & ~Groups(years.of, np.where(played, lines.codes("team"), -1)).is_repeat
    fits_a_history = lines.by("man").sum(opens_a_stint) <= MAX_HISTORY_LINES
    is_split = played & (years.sum(opens_a_stint) > 1) & fits_a_history & ~lines.has("level")
    own = lines.text("team").mapped(lambda team: team or _NO_ONE_CLUB)
    order = order_of_play(lines)
    last_played = Groups(years.of, np.where(is_split, own.codes, -1)).max(order)
    parts = Groups(years.of, np.where(is_split, last_played, -1))
    return parts, own.where(is_split, clubs_of(lines, years, played))
