"""The impossible lines of a table, each named by its own row and header."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from truetalent.errors import Setting, Wording, parts_of, quoted
from truetalent.identity.names import slug
from truetalent.intake import cells
from truetalent.intake.keys import Key
from truetalent.intake.rows import Rows
from truetalent.sides.line_checks import check_line, completed
from truetalent.sides.values import ColumnReader
from truetalent.sides.wording import counted, listed
from truetalent.stats.arrays import Bools, Floats


class Faults:
    """Only rows that are wanted can be at fault, and each row is told of once."""

    def __init__(self, table: Rows) -> None:
        self.table = table
        self._reader = ColumnReader(table.row_numbers)
        self._wanted = np.ones(len(table), bool)
        self.bad = np.zeros(len(table), bool)
        self._first_cause = ""

    def want_only(self, rows: Bools) -> None:
        self._wanted = rows

    def reject(self, key: Key, bad: Bools, cause: Callable[[int], str], remedy: Wording = "") -> None:
        bad = bad & self._wanted & ~self.bad
        if not bad.any():
            return
        self.bad |= bad
        ways = ("; ", *parts_of(remedy)) if remedy else ()
        # Skipping is no remedy once no row would be left.
        if (self._wanted & ~self.bad).any():
            ways += (", or set ", Setting("skip_bad_rows"))
        header, first = self.table.layout.header_of(key), int(bad.argmax())
        self._reader.problems += self.table.problems(bad, header, lambda at: (cause(at), *ways))
        where = f"row {self.table.row_numbers[first]}, {header}"
        self._first_cause = self._first_cause or f"{where}: {cause(first)}"

    def unreadable(self, key: Key, bad: Bools, remedy: Wording) -> None:
        def cause(at: int) -> str:
            text, place = cells.text(self.table.text(key)[at]), self.table.layout.places.get(key)
            where = "" if place is None else f" in column {place + 1}"
            return f"is {quoted(text) if text else 'empty'}{where}"

        self.reject(key, bad, cause, remedy)

    def parsed(
        self, key: Key, parse: Callable[[Any], float], remedy: Wording, low: float = 0, high: float = 1e300
    ) -> Floats:
        values = self.table.text(key).parsed(parse, np.inf)
        outside = (values < low) | (values > high)
        self.unreadable(key, outside, remedy)
        return np.where(outside, np.nan, values)

    def check_counts(self, counts: Mapping[str, Floats], keys: Mapping[str, Key], prefix: str = "") -> None:
        """`keys` are the columns that the counts came from."""
        side = self.table.book.side
        check_line({**counts, **completed(counts, side, prefix)}, _LineReader(self, keys), prefix, side)

    def kept(self) -> Bools:
        """The wanted rows that are sound. Any other is refused, unless it may be skipped."""
        table, kept = self.table, self._wanted & ~self.bad
        if not (table.request.options.skip_bad_rows and kept.any()):
            self._reader.finish()
        if len(at := np.flatnonzero(self.bad)):
            ids = (
                table.text("id")[k] or slug(table.text("name")[k]) or str(table.row_numbers[k]) for k in at
            )
            skipped = f"Skipped {counted(len(at), 'impossible row')}: {listed(table.row_numbers[at], str)}."
            table.request.note(f"{skipped} In {self._first_cause}.", "skipped_rows", ids)
        return kept


class _LineReader(ColumnReader):
    """Hands what the checks of a line find over to `Faults`."""

    def __init__(self, faults: Faults, keys: Mapping[str, Key]) -> None:
        super().__init__(faults.table.row_numbers)
        self._faults, self._keys = faults, keys

    def reject(self, name: str, bad: Bools, message: Callable[[int], str]) -> bool:
        self._faults.reject(self._keys.get(name, name), bad, message)
        return bool(bad.any())
