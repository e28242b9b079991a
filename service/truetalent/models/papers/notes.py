"""What a user should be told about a fit by one of the papers' methods."""

from collections.abc import Iterator, Sequence

import numpy as np

from truetalent.errors import quoted
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.wording import listed
from truetalent.stats.arrays import Ints
from truetalent.stats.estimator import Solution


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
