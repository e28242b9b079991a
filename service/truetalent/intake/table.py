"""A file to the one table among its sheets, with only the columns that are wanted."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from operator import countOf, itemgetter
from typing import Any

import numpy as np

from truetalent.errors import quoted, refusal
from truetalent.intake import cells
from truetalent.intake.formats import Sheet, pages, records, text, workbooks
from truetalent.intake.given import File, Request
from truetalent.intake.headers import Layout, with_row_above
from truetalent.intake.lines import Column, Lines
from truetalent.limits import HEADER_ROWS, MAX_COLUMNS, MAX_FEATURES, MAX_PLAYERS, MAX_ROWS, check_limit
from truetalent.sides.file_options import ROLES

NAMING = ("name", "last_name", "first_name", "id")
# Few enough rows to stay in the processor's cache while each column is picked out of them.
_CHUNK = 200
_NOT_READ = {b"PAR1": "Parquet", b"ARROW1": "Feather", b"\x1f\x8b": "gzip", b"%PDF": "PDF"}
_MARKUP = re.compile(r"\s*<(!doctype|\?xml|!--|html|head|meta|style|body|div|table)", re.IGNORECASE)
_NAME_LIKE = re.compile(r"[^\W\d]\D{3,}|[^\x00-\u024f]{2,}")


def _sheets(file: File, request: Request) -> list[Sheet]:
    """The format is told from the content, and not from the name."""
    if isinstance(data := file.content, Sheet):
        return [data]
    for start, name in _NOT_READ.items():
        if data.startswith(start):
            raise refusal(f"The file is {name}, which is not read; save it as CSV or xlsx")
    if data.startswith(workbooks.WORKBOOK_STARTS):
        return workbooks.workbook_sheets(data)
    if records.JSON.match(data):
        return [records.json_sheet(data)]
    written = text.decoded(data, request.options.encoding or file.charset, request)
    if not written or written.isspace():
        raise refusal("The file is empty; export it again")
    return pages.page_sheets(written) if _MARKUP.match(written) else [text.delimited_sheet(written, request)]


def find_table(file: File, request: Request) -> Lines:
    sheets, found, nearest = _sheets(file, request), [], [Layout([], request)]
    for number, sheet in _candidates(sheets, request):
        rows = chain([sheet.header], zip(*sheet.columns, strict=True)) if sheet.header else iter(sheet.rows)
        top = list(islice(rows, HEADER_ROWS))
        layouts = (Layout(row, request) for row in top)
        for at, layout in enumerate(layouts):
            nearest.append(layout)
            if score := layout.score():
                # Under a row of group names, the row below is a fuller header.
                at += next(layouts, layout).score() > score
                layout = Layout(with_row_above(top[at][:MAX_COLUMNS], top[at - 1] if at else ()), request)
                found.append((number, sheet, layout, at, top, rows))
                break
    if not found:
        raise max(nearest, key=lambda each: (len(each.fields), sum(map(bool, each.header)))).no_header()
    # A page may have a table of teams beside the players'.
    if len(found := [each for each in found if each[2].fields.keys() & NAMING] or found) > 1:
        choice = f"{request.label}:" * (not request.is_main) + str(found[0][0])
        advice = f"choose one, as in sheet={','.join(filter(None, [request.options.sheet, choice]))}"
        raise refusal(f"several hold batting lines: {_listed(found)}; {advice}", "sheet")
    _, sheet, layout, at, top, rows = found[0]
    if len(sheets) > 1:
        request.note(f"Read sheet {_listed(found)}.")
    check_limit(MAX_COLUMNS + any(top[at][MAX_COLUMNS:]), MAX_COLUMNS, "columns")
    layout.place_fields()
    check_limit(sum(name.startswith("features.") for name in layout.places), MAX_FEATURES, "features")
    if not layout.months and not any(layout.places.keys() >= {*needs} for needs in layout.needs):
        raise layout.no_header()
    for place in sorted(set(range(len(layout.header))) - set(layout.places.values()), reverse=True):
        words = {cells.text(row[place]) for row in top[at + 1 : at + 10] if place < len(row)}
        if sum(map(bool, map(_NAME_LIKE.fullmatch, words))) > max(1, len(words) / 2):
            layout.unplaced_names = place
    return _collected(layout, chain(top[at + 1 :], rows), at + 1 + (not sheet.header), sheet.delimited)


def _listed(numbered: Sequence[tuple[Any, ...]]) -> str:
    return ", ".join(f"{at} ({quoted(sheet.name)})" if sheet.name else str(at) for at, sheet, *_ in numbered)


def _candidates(sheets: list[Sheet], request: Request) -> list[tuple[int, Sheet]]:
    """`sheet` is the players' file's and then, as in `Batting,history:2`, any other's."""
    first, *rest = re.split(rf"(?:^|,)((?:{'|'.join(ROLES)})\d*):", request.options.sheet or "")
    asked = {"players": first} | dict(zip(rest[::2], rest[1::2], strict=True))
    numbered = list(enumerate(sheets, start=1))
    if not (wanted := asked.get(request.label) or asked.get(request.role)):
        return [(number, sheet) for number, sheet in numbered if not sheet.hidden]
    by_name = [each for each in numbered if cells.folded(each[1].name) == cells.folded(wanted)]
    if chosen := by_name or [each for each in numbered if str(each[0]) == wanted]:
        return chosen[:1]
    raise refusal(f"there is no sheet {quoted(wanted)}; use one of {_listed(numbered)}", "sheet")


def _collected(layout: Layout, rows: Iterator[Sequence[Any]], first_row: int, is_delimited: bool) -> Lines:
    # The first column is always kept, since a totals row may say so only in it.
    named, width, request = {"first": 0} | layout.places, len(layout.header), layout.request
    seen: dict[int, dict[Any, int]] = {place: defaultdict(count().__next__) for place in named.values()}
    codes = {place: [np.empty(0, np.int64)] for place in seen}
    # Too many players show early: as so many names or ids or, where there are none, as so many at-bats.
    naming = [seen[named[name]] for name in NAMING if name in named]
    needed, total, batted, most = max(seen) + 1, 0, 0, max(request.max_players, MAX_PLAYERS)
    while chunk := list(islice(rows, _CHUNK)):
        for number, row in enumerate(chunk if is_delimited and max(map(len, chunk)) > width else ()):
            _check_width(row, first_row + total + number, layout.header)
        check_limit(total := total + len(chunk), MAX_ROWS, "rows")
        if min(map(len, chunk)) < needed:
            chunk = [[*row, *[""] * (needed - len(row))] for row in chunk]
        for at, known in seen.items():
            try:
                codes[at].append(np.fromiter(map(known.__getitem__, map(itemgetter(at), chunk)), np.int64))
            except TypeError:
                raise refusal("holds lists; give one value a cell", field=layout.header[at]) from None
        batted += 0 if naming else len(chunk) - countOf(map(itemgetter(named.get("at_bats", 0)), chunk), "")
        check_limit(max([batted, *map(len, naming)]) - _CHUNK, most, "players")
    texts = {name: Column(list(seen[at]), np.concatenate(codes[at])) for name, at in named.items()}
    return Lines(layout, request, np.arange(first_row, first_row + total), texts, {})


def _check_width(row: Sequence[Any], number: int, header: list[str]) -> None:
    named = max(place for place, name in enumerate(header) if name) + 1
    # A row with no digit in it is a remark, and no batting line.
    if len(row) > len(header) and "".join(row[named:]).strip() and any(map(str.isdigit, row)):
        remedy = "put quotes round text that holds the separator, or give every column a header"
        raise refusal(f"has {len(row)} cells and the header {len(header)}; {remedy}", row=number)
