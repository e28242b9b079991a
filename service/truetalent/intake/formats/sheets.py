"""What every format is read into, and the limits that bound the reading. docs/files.md states them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from truetalent.errors import TooLargeError

MAX_ROWS, MAX_COLUMNS, MAX_CELLS, MAX_SHEETS = 1_500_000, 1_000, 16_000_000, 50
# The header stands within this many rows of the top.
HEADER_ROWS = 50


class Sheet(NamedTuple):
    """Rows from the very top, blank ones too, so that they are numbered as a spreadsheet numbers them."""

    rows: Iterable[Sequence[Any]] = ()
    name: str = ""
    hidden: bool = False
    # In delimited text, cells beyond the header's mean that the row has slipped sideways.
    delimited: bool = False
    # Frames and records have these in place of rows, and their players count from 1.
    header: Sequence[str] = ()
    columns: Sequence[Sequence[Any]] = ()


def check_limit(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise TooLargeError(f"The file has more than {limit:,} {what}; keep only the table that you need.")
