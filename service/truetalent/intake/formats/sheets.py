"""What every format is read into, and the limits that bound the reading. docs/files.md states them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from truetalent.errors import TooLargeError

MAX_ROWS = 1_500_000
MAX_COLUMNS = 1_000
MAX_CELLS = 16_000_000
MAX_SHEETS = 50
# The header stands within this many rows of the top.
HEADER_ROWS = 50


@dataclass(frozen=True)
class Sheet:
    """Rows from the very top, blank ones too, so that they are numbered as a spreadsheet numbers them."""

    rows: Iterable[Sequence[Any]]
    name: str = ""
    hidden: bool = False
    # In delimited text, cells beyond the header's mean that the row has slipped sideways.
    delimited: bool = False
    first_row: int = 1


def columns_sheet(header: list[str], columns: Sequence[Sequence[Any]]) -> Sheet:
    """Frames and records have no row for the header, so their players count from 1."""
    return Sheet(chain([header], zip(*columns, strict=True)), first_row=0)


def past_limit(limit: int, what: str) -> TooLargeError:
    return TooLargeError(f"The file has more than {limit:,} {what}; keep only the table that you need.")
