"""What a user should be told about a fit by one of the papers' methods."""

from collections.abc import Iterator, Sequence

import numpy as np

from truetalent.batting.notes import Note
from truetalent.batting.players import Players
from truetalent.batting.transform import observed_theta
from truetalent.batting.wording import listed, listed_lines
from truetalent.errors import quoted
from truetalent.stats.arrays import Floats, Ints
from truetalent.stats.estimator import Solution

# A line is odd this many sds from its peers' median, with _SPREAD as talent's, and as many median deviations.
_ODD_SDS, _SPREAD = 6.0, 0.04
# At-bats are odd at this many times what nine in ten have at most, if that is more than a season holds.
_ODD_TIMES, _SEASON = 4, 750


def dropped_note(group: str, terms: Sequence[str], reason: str) -> Iterator[Note]:
    where = "" if group == "all" else f" for {group}"
    for term in terms:
        yield Note(f"The covariate {quoted(term)} was dropped{where}: {reason}.")


def stopped_note(group: str, fit: Solution) -> Iterator[Note]:
    if not fit.converged:
        where = "" if group == "all" else f" for {group}"
        gap = "" if fit.optimality_gap is None else f", at an optimality gap of {fit.optimality_gap:.1e}"
        message = f"The solver stopped before it converged{where}{gap}; the fit is the best that it found."
        yield Note(message, "not_converged")


def missing_notes(players: Players, members: Ints, variables: Sequence[str]) -> Iterator[Note]:
    for name in variables:
        if name in players.features and len(lacking := members[np.isnan(players.features[name][members])]):
            rows = listed(players.rows[lacking], str)
            yield Note(f"The mean of {quoted(name)} stands in where it is missing: row {rows}.")


def odd_line_notes(players: Players, members: Ints, lines: Ints, count: Floats) -> Iterator[Note]:
    """Name the lines that look mistyped. Medians judge them, since such a line can bend a fit to itself."""
    at_bats, pitcher = players.at_bats[lines], players.is_pitcher[lines]
    y, v = observed_theta(players.hits[lines], at_bats), 0.25 / at_bats
    odd = at_bats > max(_ODD_TIMES * _quantile(at_bats, count, 0.9), _SEASON)
    for peers in (~pitcher, pitcher) if min(count @ pitcher, count @ ~pitcher) >= 5 else (slice(None),):
        apart = abs(y[peers] - _quantile(y[peers], count[peers], 0.5))
        far = apart**2 > _ODD_SDS**2 * (v[peers] + _SPREAD**2)
        if far.any():
            odd[peers] |= far & (apart > _ODD_SDS * _quantile(apart, count[peers], 0.5))
    if odd.any():
        line = players.at_bats + 1j * players.hits
        found = members[np.isin(line[members], line[lines[odd]])]
        yield Note(
            f"Check {listed_lines(players, found)}: far outside the rest of the population. "
            "This method fits every line as given, so a mistyped one moves other players' predictions.",
            "odd_lines",
            players.ids_of(found),
        )


def _quantile(values: Floats, count: Floats, share: float) -> float:
    order = np.argsort(values)
    below = np.cumsum(count[order])
    return float(values[order[np.searchsorted(below, share * (below[-1] - 1))]])
