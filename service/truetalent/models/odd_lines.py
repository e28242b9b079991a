"""Lines so far from the rest that they must be mistyped. Medians judge them, since they can't bend those."""

from collections.abc import Iterator

import numpy as np

from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.transform import apart, to_theta
from truetalent.sides.wording import listed_lines
from truetalent.stats.arrays import Bools, Floats, Ints

# A line is odd this many sds from its peers' median, with _SPREAD as talent's, and as many median deviations.
_ODD_SDS, _SPREAD = 6.0, 0.025
# At-bats are odd at this many times what nine in ten have at most, if that is more than a season holds.
_ODD_TIMES, _SEASON = 4, 750
FITTED_AS_GIVEN = "This method fits every line as given, so a mistyped one moves other players' predictions."


def _median(values: Floats) -> Floats:
    """As numpy's, at a quarter of its overhead."""
    ordered = np.sort(values)
    middle: Floats = 0.5 * (ordered[(len(values) - 1) // 2, None] + ordered[len(values) // 2])
    return middle


def odd_averages(hits: Floats, at_bats: Floats, pitcher: Bools) -> Bools:
    odd, batted = np.zeros(len(hits), bool), at_bats > 0
    kinds = batted & pitcher, batted & ~pitcher
    for peers in kinds if min(map(np.count_nonzero, kinds)) >= 5 else (batted,):
        if peers.any():
            their_hits, their_at_bats = hits[peers], at_bats[peers]
            centre = to_theta(_median((their_hits + 1.0) / (their_at_bats + 4.0)))
            distance = abs(apart(their_hits, their_at_bats, centre))
            far = distance**2 > _ODD_SDS**2 * (0.25 / their_at_bats + _SPREAD**2)
            odd[peers] = far & (distance > _ODD_SDS * _median(distance)) if far.any() else far
    return odd


def odd_lines(hits: Floats, at_bats: Floats, pitcher: Bools) -> Bools:
    odd = odd_averages(hits, at_bats, pitcher)
    if (at_bats > _SEASON).any():
        odd |= at_bats > max(_ODD_TIMES * np.quantile(at_bats, 0.9, method="lower"), _SEASON)
    return odd


def odd_among(players: Players, outsider: Bools) -> Bools:
    """By their playing time, and by their hits and what else the side's usual stat counts."""
    side, trials = players.side, players.trials
    stat = side.stats[side.usual_stat]
    odd = odd_lines(np.fmax(players.hits, 0), trials * ~np.isnan(players.hits), outsider)
    for name in stat.ratios[0].numerator.keys() - {"hits"}:
        # What comes in clumps is worth fewer trials.
        worth = ~np.isnan(players[name]) / (stat.clumping or 1.0)
        odd |= odd_averages(np.fmax(players[name], 0) * worth, trials * worth, outsider)
    return odd


def odd_line_notes(players: Players, found: Ints, consequence: str = FITTED_AS_GIVEN) -> Iterator[Note]:
    if len(found):
        message = (
            f"Check {listed_lines(players, found)}: far outside the rest of the population. {consequence}"
        )
        yield Note(message, "odd_lines", players.ids_of(found))
