"""A script: a workbook on stdin to its sheets as JSON, or nothing if unreadable. Too large, it fails."""

import io
import sys
from contextlib import suppress

import orjson
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def main(cells: int, memory: int, max_bytes: int, max_sheets: int) -> None:
    # Not every system can limit memory; there, only this process is at stake.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        worksheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        for about in worksheets[: max_sheets + 1]:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells - (last_row + 1) * (last_column + 1)) < 0:
                raise MemoryError
            # The empty rows above a stray cell cost next to nothing, if they are never all laid out.
            margin, filled = [""] * (sheet.start or (0, 0))[1], sheet.iter_rows(preserve_errors=True)
            rows = [margin + row if row.count("") < len(row) else () for row in filled]
            sheets.append((rows, about.name, about.visible != SheetVisibleEnum.Visible))
    except BaseException as error:  # The reader's panics are not Exceptions.
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        sys.exit()
    reply = orjson.dumps(sheets, default=lambda cell: str(getattr(cell, "value", cell)))
    if len(reply) > max_bytes:
        raise MemoryError
    sys.stdout.buffer.write(reply)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
