"""Workbooks: xlsx, and the older xls and OpenDocument that the same reader knows."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import orjson

from truetalent.errors import InvalidInputError, TooLargeError
from truetalent.intake.formats.sheets import MAX_CELLS, MAX_SHEETS, Sheet, past_limit

MAX_SECONDS = 60
MAX_UNPACKED_BYTES = 256 * 2**20
_REMEDY = "copy the table alone to a new workbook, or save it as CSV"
_UNREADABLE = "The file is damaged, has a password, or is an archive and no workbook; save it as xlsx or CSV"


def workbook_sheets(data: bytes) -> list[Sheet]:
    """The reader lays a sheet out whole, so it runs apart, with room in proportion to the file."""
    size = _unpacked_size(data) if data.startswith(b"PK") else len(data)
    if size > MAX_UNPACKED_BYTES:
        raise TooLargeError(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB; {_REMEDY}.")
    cells, memory = min(500_000 + size, MAX_CELLS), min(200 * 2**20 + 100 * size, 3 * 2**29)
    script = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", *map(str, (script, cells, memory, MAX_UNPACKED_BYTES, MAX_SHEETS))]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise TooLargeError(f"The workbook takes over {MAX_SECONDS} s to read; {_REMEDY}.") from None
    sheets = "cells" if done.returncode else orjson.loads(done.stdout)
    if sheets == "unreadable":
        raise InvalidInputError.at(None, _UNREADABLE)
    if sheets == "sheets":
        raise past_limit(MAX_SHEETS, "sheets")
    if sheets == "cells":
        raise TooLargeError(f"The workbook spans over {cells:,} cells, perhaps for a stray one; {_REMEDY}.")
    return [Sheet(**sheet) for sheet in sheets]


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InvalidInputError.at(None, _UNREADABLE) from None
