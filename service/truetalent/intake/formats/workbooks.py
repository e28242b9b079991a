"""Workbooks: xlsx, and the older xls and OpenDocument that the same reader knows."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import orjson

from truetalent.errors import TooLargeError, refusal
from truetalent.intake.formats import Sheet
from truetalent.limits import MAX_CELLS, MAX_SHEETS, check_limit

# A zip archive, as xlsx is, and the container of the older xls.
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_SECONDS, MAX_UNPACKED_BYTES, MAX_MEMORY = 60, 256 * 2**20, 3 * 2**29
_REMEDY = "copy the table alone to a new workbook, or save it as CSV"
_UNREADABLE = "The file is damaged, has a password, or is an archive and no workbook; save it as xlsx or CSV"


def workbook_sheets(data: bytes) -> list[Sheet]:
    """The reader lays a sheet out whole, and one far cell can take gigabytes, so it runs apart."""
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise refusal(_UNREADABLE) from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise TooLargeError(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MiB; {_REMEDY}.")
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py"))]
    command += map(str, (MAX_CELLS, MAX_MEMORY, MAX_UNPACKED_BYTES, MAX_SHEETS))
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise TooLargeError(f"The workbook takes over {MAX_SECONDS} s to read; {_REMEDY}.") from None
    if done.returncode:
        raise TooLargeError(f"The workbook spans over {MAX_CELLS:,} cells, or has a stray one; {_REMEDY}.")
    if not done.stdout:
        raise refusal(_UNREADABLE)
    check_limit(len(sheets := orjson.loads(done.stdout)), MAX_SHEETS, "sheets")
    return [Sheet(*sheet) for sheet in sheets]
