"""A file's bytes to sheets of cells. The format is told from the content, and not from the name."""

import re

from truetalent.errors import refusal
from truetalent.intake.formats import pages, records, text, workbooks
from truetalent.intake.formats.sheets import Sheet
from truetalent.intake.options import Request

_NOT_READ = {b"PAR1": "Parquet", b"ARROW1": "Feather", b"\x1f\x8b": "gzip", b"%PDF": "PDF"}
_MARKUP = re.compile(r"\s*<(!doctype|\?xml|!--|html|head|meta|style|body|div|table)", re.IGNORECASE)


def sheets_of(data: bytes, charset: str | None, request: Request, score: text.HeaderScore) -> list[Sheet]:
    for start, name in _NOT_READ.items():
        if data.startswith(start):
            raise refusal(f"The file is {name}, which is not read; save it as CSV or xlsx")
    if data.startswith(workbooks.WORKBOOK_STARTS):
        return workbooks.workbook_sheets(data)
    if records.JSON.match(data):
        return [records.json_sheet(data)]
    written = text.decoded(data, request.options.encoding or charset, request)
    if not written or written.isspace():
        raise refusal("The file is empty; export it again")
    return pages.page_sheets(written) if _MARKUP.match(written) else [text.delimited_sheet(written, score)]
