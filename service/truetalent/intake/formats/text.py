"""Bytes to text, and delimited text to a sheet."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product, zip_longest
from typing import get_args

import chardet

from truetalent.errors import Setting, refusal
from truetalent.intake.formats import Sheet
from truetalent.intake.request import Request
from truetalent.intake.tables.headers import Header
from truetalent.limits import HEADER_ROWS, MAX_CELLS, check_limit
from truetalent.sides.file_options import Encoding

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][\x40-\xff]*")
# Excel's plain CSV is Windows-1252, and Spanish names score up to twice as well in another code page.
_CLEARLY = 3
# Read as Windows-1252, the accents of a Mac or of DOS are capitals or signs inside a word: JosŽ, Pe–a.
_GARBLED = re.compile(r"\b[A-Z][a-z]*([a-z][À-ÞŠŒŽŸ‚]|œ[^ui]|(?!’[st]\b)[^\w\0-\x7f´][a-z])")


def decoded(data: bytes, stated: str | None, request: Request) -> str:
    """Unicode shows itself, so a code page that is stated holds only for the files that need one."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UNICODE, no_match_encoding=None)
    with suppress(UnicodeError):
        text = data.decode(found["encoding"] or stated or _western(data, request))
        if "\0" not in text and not text.startswith("\ufffe"):
            return text.removeprefix("\ufeff")
    remedy = ("save it as CSV UTF-8 or set ", Setting("encoding"))
    raise refusal(("the file is no valid text, or has a NUL; ", *remedy), "encoding")


def _western(data: bytes, request: Request) -> str:
    words = b" ".join(match[0] for match in islice(_ACCENTED_WORD.finditer(data), 2000))
    read = {page: words.decode(page, "replace") for page in (*get_args(Encoding), "utf-8")}
    found = chardet.detect_all(words, True, include_encodings=list(read), compat_names=False)
    scores = {(each["encoding"] or "").replace("big5hkscs", "cp950"): each["confidence"] for each in found}
    bar = 0 if _GARBLED.search(read["cp1252"]) else _CLEARLY * scores.get("cp1252", 0)
    rivals = (page for page in scores if scores[page] > bar and page in read and read[page] != read["cp1252"])
    if b"\0" not in data and (rival := next(rivals, None)):
        one, other = (
            (f"; for {read[page][:24]!r} set ", Setting("encoding", page)) for page in (rival, "cp1252")
        )
        raise refusal(
            ("the text's code page is unsure", *one, *other, "; or save it as CSV UTF-8"), "encoding"
        )
    request.note(("The text was read as Windows-1252. If names look wrong, set ", Setting("encoding"), "."))
    return "cp1252"


def delimited_sheet(text: str, request: Request) -> Sheet:
    separator = _separator(text[:100_000], request)
    check_limit(text.count(separator), MAX_CELLS, "cells")
    rows = _rows(text, separator)
    return Sheet(_with_whole_names(rows, request) if separator == " " else rows, delimited=True)


def _separator(top: str, request: Request) -> str:
    """The one that makes a header. Titles and notes above it say nothing of the separator."""
    present = [each for each in "\t;|," if each in top]
    for as_side, tried in product((request, request.for_other_side()), (present or [","], [" "])):
        readers = (csv.reader(io.StringIO(top, ""), delimiter=each, skipinitialspace=True) for each in tried)
        for rows in islice(zip_longest(*readers, fillvalue=()), HEADER_ROWS):
            if any(scores := [Header.of(row, as_side).score for row in rows]):
                return tried[scores.index(max(scores))]
    return max(present or " ", key=top.count)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # A StringIO would take four bytes a character.
    lines, number = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline=""), 1
    try:
        # Strict, because a quote left open would otherwise swallow the rows below it.
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield row
    except csv.Error:
        raise refusal('has a stray or open quotation mark ("), or a huge cell; mend it', row=number) from None


def _with_whole_names(rows: Iterator[list[str]], request: Request) -> Iterator[list[str]]:
    """In columns set out with spaces, a name's own spaces split it. Its words are joined again."""
    header: list[str] = []
    for row in rows:
        if header:
            _join_name(row, header)
        elif Header.of(row, request).score:
            header = [cell.lower() for cell in row if cell]
        yield row


def _join_name(row: list[str], header: list[str]) -> None:
    start = next(
        (at for at, cell in enumerate(header[:-1]) if cell in ("name", "player", "batter", "pitcher")), None
    )
    extra_words = len(row) - (row[-1:] == [""]) - len(header)
    if start is None or extra_words < 1:
        return
    end = start + extra_words + 1
    name = " ".join(row[start:end])
    # Only where the words end at a number, or a team's name might be taken for part of his.
    if not re.search(r"\d", name) and re.search(r"\d", row[end]):
        row[start:end] = [name]
