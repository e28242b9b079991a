"""Columns such as R, G and EV, which may mean something else. Those are left out, and refuse no file."""

import re

import numpy as np

from truetalent.errors import quoted
from truetalent.intake import cells
from truetalent.intake.keys import Key
from truetalent.intake.rows import Rows
from truetalent.sides.notes import Code
from truetalent.sides.wording import counted
from truetalent.stats.arrays import Bools, Floats

# Fewer rows than this may count 1, 2, 3 by chance.
_FEWEST_RANKS = 5
_SHORT_HEADER = 3


def believed(table: Rows, key: Key, values: Floats, unreadable: Bools) -> Floats:
    """The values that are of the field which the header suggests, and NaN for the rest, with a note."""
    if unreadable.any():
        at = int(unreadable.argmax())
        cause = f"row {table.row_numbers[at]} has {quoted(cells.text(table.text(key)[at]))}"
        # Zeros fit any meaning, so they are no sign of this one.
        if unreadable.sum() >= np.sum(~unreadable & (abs(values) > 0)):
            return left_out(table, key, cause)
        cells_lost = f"{counted(int(unreadable.sum()), 'cell')} of {quoted(table.layout.header_of(key))}"
        table.request.note(
            f"Left out {cells_lost} that can't be {key}: {cause}; correct it.", "ignored_input"
        )
        return np.where(unreadable, np.nan, values)
    return left_out(table, key, "it ranks the rows") if _are_ranks(table, key, values) else values


def left_out(table: Rows, key: Key, cause: str) -> Floats:
    layout = table.layout
    advice = layout.header.advice(**{str(key): layout.places[key]})
    # A header that is spelled out can hardly mean anything else, so there the loss is worth a warning.
    code: Code | None = "ignored_input" if len(layout.header_key_of(key)) > _SHORT_HEADER else None
    opening = f"{quoted(layout.header_of(key))} was not read as {key}, since {cause}"
    table.request.note((f"{opening}; if it is that, set ", advice, "."), code)
    return np.full(len(table), np.nan)


def _are_ranks(table: Rows, key: Key, values: Floats) -> bool:
    header = table.layout.header_key_of(key)
    if header == "r" and table.layout.places[key] == 0 and "name" in table.layout.places:
        return True
    if len(header) > _SHORT_HEADER or len(values) < _FEWEST_RANKS:
        return False
    # Those who tie share a rank.
    in_step = values == np.arange(len(values)) + 1
    return bool((in_step | (np.diff(values, prepend=np.nan) == 0)).all() and in_step.mean() > 0.5)


def halves(cell: object) -> tuple[float, float]:
    """Both numbers of a cell such as 12-15."""
    if cells.is_blank(word := cells.folded(cell)):
        return np.nan, np.nan
    first, second = re.split(r"[-–/]", word)
    return cells.count(first), cells.count(second)
