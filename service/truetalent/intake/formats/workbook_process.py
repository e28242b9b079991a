"""A script: a workbook on stdin to its sheets, or the reason for refusing it, as JSON on stdout."""

import io
import sys
from contextlib import suppress
from typing import Any

import orjson
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def read_sheets(data: bytes, max_cells: int, max_sheets: int) -> list[dict[str, Any]] | str:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    worksheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    if len(worksheets) > max_sheets:
        return "sheets"
    sheets, cells = [], 0
    for about in worksheets:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        if cells > max_cells:
            return "cells"
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        sheets.append({"rows": rows, "name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible})
    return sheets


def main(max_cells: int, max_memory: int, max_bytes: int, max_sheets: int) -> None:
    # Not every system can limit memory; there, only this process is at stake.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (max_memory, max_memory))
    try:
        sheets = read_sheets(sys.stdin.buffer.read(), max_cells, max_sheets)
    except MemoryError:
        sheets = "cells"
    except BaseException as error:  # The reader's panics are not Exceptions.
        sheets = "cells" if "limit exceeded" in str(error) else "unreadable"
    reply = orjson.dumps(sheets, default=lambda cell: str(getattr(cell, "value", cell)))
    sys.stdout.buffer.write(reply if len(reply) <= max_bytes else orjson.dumps("cells"))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
