"""The side that each man bats from: by a column, or else by Baseball-Reference's mark after his name."""

from typing import Any

from truetalent.intake import cells
from truetalent.intake.column import Column
from truetalent.intake.rows import Rows
from truetalent.intake.sources import UNKNOWN, bbref
from truetalent.intake.vocabulary import HAND_OF
from truetalent.sides.names import WORDS


def bats_of(table: Rows, marks: Column, has_bbref_ids: bool) -> Column:
    """L, R, S or blank. `marks` are what stood after the names."""
    written = _by_column(table)
    if table.layout.header.chosen.get("bats") == "":
        return written
    return written.where(written.filled, _by_marks(table, marks, has_bbref_ids))


def _hand(cell: Any) -> str:
    """In L/R, the second is the hand that he throws with."""
    first, *rest = WORDS.findall(cells.folded(cell)) or [""]
    is_a_hand = all(word in (*HAND_OF, "handed", "hitter") for word in rest)
    return HAND_OF.get(first, "") if is_a_hand else ""


def _by_column(table: Rows) -> Column:
    hands = table.text("bats").mapped(_hand)
    others = table.text("bats").test(cells.label) & ~hands.filled
    # Among grades or makers of bats, a B is no switch-hitter.
    return hands if hands.filled.sum() >= others.sum() else Column.blank(len(table))


def _by_marks(table: Rows, marks: Column, has_bbref_ids: bool) -> Column:
    source, used = table.layout.header.source, bbref.HAND_MARKS.keys() & marks.values
    is_bbref = source is bbref.SOURCE or has_bbref_ids
    if not used or not (is_bbref or source is UNKNOWN):
        return Column.blank(len(table))
    # A trimmed export is known by having both marks.
    unmarked = "R" if is_bbref or len(used) == len(bbref.HAND_MARKS) else ""
    return marks.mapped(lambda mark: bbref.HAND_MARKS.get(mark, "") if mark else unmarked)
