"""The tables of a web page, which is what Baseball-Reference serves as `.xls`."""

import re
from collections.abc import Mapping

from lxml import etree

from truetalent.errors import refusal
from truetalent.intake.formats import Sheet
from truetalent.limits import MAX_CELLS, MAX_COLUMNS, MAX_ELEMENTS, MAX_ROWS, MAX_SHEETS, check_limit

_PIECE = 2**16
# The parser calls Python three times an element. So where a cell with nothing special about it follows
# another, a mark takes the place of the tags between them, and a row is mostly one element.
_MARK = "\x7f"
_BETWEEN_CELLS = re.compile(r'</t[dh]>\s*<t[dh](?: (?!colspan|rowspan|data-append-csv)[a-z-]+="[^"<>]*" ?)*>')
# Baseball-Reference keeps all but a page's first table in comments.
_COMMENTED = re.compile(r"<!--(?=\s*(?:<div[^<>]*>\s*){0,3}<table)")


def page_sheets(text: str) -> list[Sheet]:
    check_limit(text.count("<") - text.count("</"), MAX_ELEMENTS, "elements")
    text, page = _BETWEEN_CELLS.sub(_MARK, _COMMENTED.sub("", text.replace(_MARK, ""))), _Page()
    # With a target the parser builds no tree, and the limits apply as it goes.
    parser = etree.HTMLParser(target=page, no_network=True)  # type: ignore[call-overload]
    for start in range(0, len(text), _PIECE):
        parser.feed(text[start : start + _PIECE])
    if not (tables := parser.close()):
        raise refusal("The file is markup with no table; save the table as CSV or xlsx")
    return [Sheet(table.rows, table.name) for table in tables]


class _Table:
    def __init__(self, name: str, outer: tuple[list[str], Mapping[str, str]]) -> None:
        """`outer` is the text and attributes of the cell that it stands in."""
        self.name, self.outer, self.rows = name, outer, list[list[str]]()
        # By column, the text of a cell that spans rows, and the number of the last row that it covers.
        self._spanning: dict[int, tuple[str, int]] = {}

    def add_cells(self, texts: list[str], attributes: Mapping[str, str]) -> int:
        """Put cells in the last row, and say how many places that filled. The attributes are the first's."""
        row, number, start, down = self.rows[-1], len(self.rows), len(self.rows[-1]), 0
        if attributes:
            # The id, written after the name as Baseball-Reference's older text exports have it.
            texts[0] += f"\\{player}" if (player := attributes.get("data-append-csv")) else ""
            texts[1:1], down = [""] * _further(attributes, "colspan"), _further(attributes, "rowspan")
        for text in texts if self._spanning or down else ():
            while self._spanning.get(len(row), ("", 0))[1] >= number:
                row.append(self._spanning[len(row)][0])
            if down:
                self._spanning[len(row)], down = (text, number + down), 0
            row.append(text)
        row += () if self._spanning else texts
        return len(row) - start


def _further(attributes: Mapping[str, str], span: str) -> int:
    written = attributes.get(span, "").strip()[:9]
    return min(max(int(written) - 1, 0), MAX_COLUMNS) if written.isdecimal() else 0


class _Page:
    def __init__(self) -> None:
        self._tables, self._open, self._pieces = list[_Table](), list[_Table](), list[str]()
        self._cells = self._rows = self._depth = 0
        self._attributes: Mapping[str, str] = {}
        # The parser appends the open cell's text with no call into Python.
        self.data, self.close = self._pieces.append, self._tables.copy

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        check_limit(self._depth, 250, "elements inside one another")
        if tag == "td" or tag == "th":
            self._attributes, self._pieces[:] = attributes, ()
        elif tag == "tr" and self._open:
            self._open[-1].rows.append([])
            self._rows += 1
            check_limit(self._rows, MAX_ROWS, "rows")
        elif tag == "table":
            self._open.append(_Table(attributes.get("id", ""), (self._pieces.copy(), self._attributes)))
            self._tables.append(self._open[-1])
            check_limit(len(self._tables), MAX_SHEETS, "tables")
        elif tag == "br":
            self.data(" ")

    def end(self, tag: str) -> None:
        self._depth -= 1
        if (tag == "td" or tag == "th") and self._open and self._open[-1].rows:
            self._cells += self._open[-1].add_cells("".join(self._pieces).split(_MARK), self._attributes)
            check_limit(self._cells, MAX_CELLS, "cells")
        elif tag == "table" and self._open:
            self._pieces[:], self._attributes = self._open.pop().outer
