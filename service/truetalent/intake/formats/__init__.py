"""A file's bytes to sheets of cells. The format is told from the content, and not from the name."""

import re
from collections.abc import Callable, Sequence

from truetalent.errors import InvalidInputError
from truetalent.intake.formats.records import is_json, json_sheet
from truetalent.intake.formats.sheets import Sheet
from truetalent.intake.formats.text import decoded, delimited_sheet
from truetalent.intake.options import Request

# A zip archive, as xlsx is, and the container of the older xls.
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_READ = {
    b"PAR1": "Parquet",
    b"ARROW1": "Feather",
    b"\x1f\x8b": "gzip",
    b"%PDF": "PDF",
    b"SQLite f": "SQLite",
}
_MARKUP = re.compile(r"\s*<(!doctype|\?xml|!--|html|head|meta|style|body|div|table)", re.IGNORECASE)


def sheets_of(
    data: bytes, charset: str | None, request: Request, header_score: Callable[[Sequence[str]], int]
) -> list[Sheet]:
    if data.startswith(WORKBOOK_STARTS):
        from truetalent.intake.formats.workbooks import workbook_sheets

        return workbook_sheets(data)
    for start, name in _NOT_READ.items():
        if data.startswith(start):
            raise InvalidInputError.at(None, f"The file is {name}, which is not read; save it as CSV or xlsx")
    if is_json(data):
        return [json_sheet(data)]
    text = decoded(data, request.options.encoding or charset, request)
    if not text or text.isspace():
        raise InvalidInputError.at(None, "The file is empty; export it again")
    if _MARKUP.match(text):
        from truetalent.intake.formats.pages import page_sheets

        return page_sheets(text)
    return [delimited_sheet(text, header_score)]
