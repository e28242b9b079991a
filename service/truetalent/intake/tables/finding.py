"""A file to the one table among its sheets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from truetalent.errors import Setting, quoted, refusal
from truetalent.intake import cells
from truetalent.intake.formats import Sheet, pages, records, text, workbooks
from truetalent.intake.given import File
from truetalent.intake.keys import Figure
from truetalent.intake.request import Request
from truetalent.intake.rows import Rows
from truetalent.intake.tables.collecting import NAMING, collected
from truetalent.intake.tables.headers import Header, with_row_above
from truetalent.intake.tables.layout import Layout, laid_out
from truetalent.limits import HEADER_ROWS, MAX_COLUMNS, MAX_FEATURES, check_limit

_NOT_READ = {b"PAR1": "Parquet", b"ARROW1": "Feather", b"\x1f\x8b": "gzip", b"%PDF": "PDF"}
_MARKUP = re.compile(r"\s*<(!doctype|\?xml|!--|html|head|meta|style|body|div|table)", re.IGNORECASE)
_NAME_LIKE = re.compile(r"[^\W\d]\D{3,}|[^\x00-\u024f]{2,}")
_SAMPLED_ROWS = 9


class _Top(NamedTuple):
    """A sheet, opened far enough to look for its header."""

    number: int
    sheet: Sheet
    rows: list[Sequence[Any]]
    rest: Iterator[Sequence[Any]]


class _Headed(NamedTuple):
    top: _Top
    header: Header
    # The header's place among the top rows.
    at: int


def find_table(file: File, request: Request) -> Rows:
    sheets = _sheets(file, request)
    tops = [_opened(number, sheet) for number, sheet in _sheets_asked(sheets, request)]
    top, header, at = _the_one(tops, request)
    if len(sheets) > 1:
        request.note(f"Read sheet {_sheet_name(top.number, top.sheet)}.")
    if any(top.rows[at][MAX_COLUMNS:]):
        check_limit(len(top.rows[at]), MAX_COLUMNS, "columns")
    layout, below = laid_out(header), top.rows[at + 1 :]
    features = [key for key in layout.places if isinstance(key, Figure) and key.field == "features"]
    check_limit(len(features), MAX_FEATURES, "features")
    if not layout.needed:
        raise header.no_header()
    layout = replace(layout, unplaced_names=_unplaced_names(layout, below[:_SAMPLED_ROWS]))
    # A frame's players count from 1, and a sheet's rows from its top.
    first_row = at + (1 if top.sheet.header else 2)
    return collected(layout, chain(below, top.rest), first_row, top.sheet.delimited)


def _sheets(file: File, request: Request) -> list[Sheet]:
    """The format is told from the content, and not from the name."""
    data = file.content
    if isinstance(data, Sheet):
        return [data]
    for start, name in _NOT_READ.items():
        if data.startswith(start):
            raise refusal(f"The file is {name}, which is not read; save it as CSV or xlsx")
    if data.startswith(workbooks.WORKBOOK_STARTS):
        return workbooks.workbook_sheets(data)
    if records.JSON.match(data):
        return [records.json_sheet(data)]
    written = data and text.decoded(data, request.options.encoding or file.charset, request)
    if not written or written.isspace():
        raise refusal("The file is empty; export it again")
    return pages.page_sheets(written) if _MARKUP.match(written) else [text.delimited_sheet(written, request)]


def _sheets_asked(sheets: list[Sheet], request: Request) -> list[tuple[int, Sheet]]:
    numbered, wanted = list(enumerate(sheets, start=1)), request.sheet
    if not wanted:
        return [(number, sheet) for number, sheet in numbered if not sheet.hidden]
    by_name = [
        (number, sheet) for number, sheet in numbered if cells.folded(sheet.name) == cells.folded(wanted)
    ]
    by_number = [(number, sheet) for number, sheet in numbered if str(number) == wanted]
    if not (by_name or by_number):
        choices = ", ".join(_sheet_name(*each) for each in numbered)
        raise refusal(f"there is no sheet {quoted(wanted)}; use one of {choices}", "sheet")
    return (by_name or by_number)[:1]


def _sheet_name(number: int, sheet: Sheet) -> str:
    return f"{number} ({quoted(sheet.name)})" if sheet.name else str(number)


def _opened(number: int, sheet: Sheet) -> _Top:
    rows = chain([sheet.header], zip(*sheet.columns, strict=True)) if sheet.header else iter(sheet.rows)
    return _Top(number, sheet, list(islice(rows, HEADER_ROWS)), rows)


def _the_one(tops: list[_Top], request: Request) -> _Headed:
    found = [headed for top in tops if (headed := _headed(top, request))]
    if not found:
        headers = [Header.of(row, request) for top in tops for row in top.rows] or [Header.of([], request)]
        raise max(headers, key=lambda each: (len(each.fields), sum(map(bool, each.written)))).no_header()
    # A page may have a table of teams beside the players'.
    found = [each for each in found if each.header.fields.keys() & NAMING] or found
    if len(found) > 1:
        names = ", ".join(_sheet_name(each.top.number, each.top.sheet) for each in found)
        first = str(found[0].top.number) if request.is_main else f"{request.label}:{found[0].top.number}"
        advice = Setting("sheet", ",".join(filter(None, [request.options.sheet, first])))
        raise refusal(
            (f"several hold {request.book.side.name} lines: {names}; choose one, as in ", advice), "sheet"
        )
    return found[0]


def _headed(top: _Top, request: Request) -> _Headed | None:
    headers = (Header.of(row, request) for row in top.rows)
    for at, header in enumerate(headers):
        if not header.score:
            continue
        # Under a row of group names, the row below is a fuller header.
        if next(headers, header).score > header.score:
            at += 1
        row = with_row_above(top.rows[at][:MAX_COLUMNS], top.rows[at - 1] if at else (), request.book)
        headed = _Headed(top, Header.of(row, request), at)
        # A title such as Players must not make a list of names out of a table with counts.
        if not (headed.header.is_bare and _is_wider_below(headed)):
            return headed
    return None


def _is_wider_below(headed: _Headed) -> bool:
    width = max(at for at, key in enumerate(["any", *headed.header.keys]) if key)
    return any(any(map(cells.text, row[width:])) for row in headed.top.rows[headed.at + 1 :])


def _unplaced_names(layout: Layout, rows: Sequence[Sequence[Any]]) -> int | None:
    if layout.places.keys() & NAMING:
        return None
    for place in sorted(set(range(len(layout.header.keys))) - set(layout.places.values())):
        words = {cells.text(row[place]) for row in rows if place < len(row)}
        if sum(map(bool, map(_NAME_LIKE.fullmatch, words))) > max(1, len(words) / 2):
            return place
    return None
