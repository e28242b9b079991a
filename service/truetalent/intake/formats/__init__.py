"""Each format is read into sheets of cells."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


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
