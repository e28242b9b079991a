"""Each man's hand, at bat or on the mound: by a column, or by Baseball-Reference's mark after his name."""

from functools import partial
from typing import Any

from truetalent.intake import cells
from truetalent.intake.column import Column
from truetalent.intake.rows import Rows
from truetalent.intake.sources import UNKNOWN, bbref
from truetalent.intake.vocabulary import HAND_OF
from truetalent.sides.names import WORDS


def hands_of(table: Rows, marks: Column, has_bbref_ids: bool) -> Column:
    """L, R, S or blank. `marks` are what stood after the names."""
    name, hands = table.book.hand, _by_column(table)
    if table.layout.header.chosen.get(name) != "":
        hands = hands.where(hands.filled, _by_marks(table, marks, has_bbref_ids))
    return hands.mapped(lambda hand: hand if hand in table.book.fields[name].choices else "")


def _hand(place: int, cell: Any) -> str:
    """In L/R, the second is the hand that he throws with."""
    first, *rest = WORDS.findall(cells.folded(cell)) or [""]
    if first not in HAND_OF or not all(word in (*HAND_OF, "handed", "hitter", "pitcher") for word in rest):
        return ""
    return [HAND_OF[word] for word in (first, *rest) if word in HAND_OF][place]


def _by_column(table: Rows) -> Column:
    written = table.text(table.book.hand)
    hands = written.mapped(partial(_hand, table.book.hand_place))
    others = written.test(cells.label) & ~hands.filled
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
