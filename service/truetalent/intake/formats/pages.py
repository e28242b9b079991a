"""The tables of a web page, which is what Baseball-Reference serves as `.xls`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lxml import etree

from truetalent.errors import InvalidInputError
from truetalent.intake.formats.sheets import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_SHEETS, Sheet, past_limit

MAX_ELEMENTS = 4_000_000
_PIECE = 2**16
# The parser calls Python three times an element. So where a cell with nothing special about it follows
# another, a mark takes the place of the tags between them, and a row is mostly one element.
_MARK = "\x7f"
_BETWEEN_CELLS = re.compile(r'</t[dh]>\s*<t[dh](?: (?!colspan|rowspan|data-append-csv)[a-z-]+="[^"<>]*" ?)*>')


def page_sheets(text: str) -> list[Sheet]:
    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        raise past_limit(MAX_ELEMENTS, "elements")
    collector = _Collector()
    collector.parse(_BETWEEN_CELLS.sub(_MARK, text.replace(_MARK, "")))
    # Baseball-Reference keeps all but a page's first table in comments.
    collector.parse("".join(collector.comments))
    if not collector.tables:
        raise InvalidInputError.at(None, "The file is markup with no table; save the table as CSV or xlsx")
    return [Sheet(table.rows, table.name) for table in collector.tables]


@dataclass
class _Table:
    name: str
    # The text and attributes of the cell that this table stands in.
    outer: tuple[list[str], Mapping[str, str]]
    rows: list[list[str]] = field(default_factory=list)
    # By column, the text of a cell that spans rows, and the number of the last row that it covers.
    spanning: dict[int, tuple[str, int]] = field(default_factory=dict)

    def add_cells(self, texts: list[str], attributes: Mapping[str, str]) -> int:
        """Put cells in the last row, and say how many places that filled. The attributes are the first's."""
        row, number = self.rows[-1], len(self.rows)
        before = len(row)
        if attributes:
            # The id, written after the name as Baseball-Reference's older text exports have it.
            texts[0] += f"\\{player}" if (player := attributes.get("data-append-csv")) else ""
            texts[1:1] = [""] * (_span(attributes, "colspan") - 1)
        down = _span(attributes, "rowspan") - 1 if attributes else 0
        for text in texts if self.spanning or down else ():
            while len(row) in self.spanning and self.spanning[len(row)][1] >= number:
                row.append(self.spanning[len(row)][0])
            if down:
                self.spanning[len(row)], down = (text, number + down), 0
            row.append(text)
        if not self.spanning:
            row += texts
        return len(row) - before


def _span(attributes: Mapping[str, str], name: str) -> int:
    written = attributes.get(name, "").strip()[:9]
    return min(max(int(written), 1), MAX_COLUMNS) if written.isdecimal() else 1


class _Collector:
    """The parser's target. With one it builds no tree, and the limits apply as it goes."""

    def __init__(self) -> None:
        self.tables: list[_Table] = []
        self.comments: list[str] = []
        self._open: list[_Table] = []
        self._cells = self._rows = self._depth = 0
        # The open cell's text. The parser appends to it with no call into Python.
        self._pieces: list[str] = []
        self.data, self.comment = self._pieces.append, self.comments.append
        self._attributes: Mapping[str, str] = {}

    def parse(self, text: str) -> None:
        parser = etree.HTMLParser(target=self, no_network=True)  # type: ignore[call-overload]
        try:
            for start in range(0, len(text) + 1, _PIECE):
                parser.feed(text[start : start + _PIECE] or " ")
            parser.close()
        except etree.LxmlError:
            raise InvalidInputError.at(
                None, "The page can't be read; save its table as CSV or xlsx"
            ) from None

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if tag == "td" or tag == "th":
            self._attributes = attributes
            self._pieces.clear()
        elif self._depth > 250:
            raise past_limit(250, "elements inside one another")
        elif tag == "tr" and self._open:
            self._open[-1].rows.append([])
            self._rows += 1
            if self._rows > MAX_ROWS:
                raise past_limit(MAX_ROWS, "rows")
        elif tag == "table":
            self._open.append(_Table(attributes.get("id", ""), (self._pieces.copy(), self._attributes)))
            self.tables.append(self._open[-1])
            if len(self.tables) > MAX_SHEETS:
                raise past_limit(MAX_SHEETS, "tables")
        elif tag == "br":
            self.data(" ")

    def end(self, tag: str) -> None:
        self._depth -= 1
        if (tag == "td" or tag == "th") and self._open and self._open[-1].rows:
            self._cells += self._open[-1].add_cells("".join(self._pieces).split(_MARK), self._attributes)
            if self._cells > MAX_CELLS:
                raise past_limit(MAX_CELLS, "cells")
        elif tag == "table" and self._open:
            self._pieces[:], self._attributes = self._open.pop().outer

    def close(self) -> None:
        return
