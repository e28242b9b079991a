"""Bytes to text, and delimited text to a sheet."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import get_args

from truetalent.errors import InvalidInputError
from truetalent.intake.formats.sheets import HEADER_ROWS, MAX_CELLS, Sheet, past_limit
from truetalent.intake.options import Encoding, Request

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][\x40-\xff]*")
# Excel's plain CSV is Windows-1252, and Spanish names score up to twice as well in another code page.
_CLEARLY = 3


def decoded(data: bytes, stated: str | None, request: Request) -> str:
    """Unicode shows itself, so a code page that is stated holds for the files that need one."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UNICODE, no_match_encoding=None)
    codec = found["encoding"] or stated or _western(data, request)
    try:
        text = data.decode(codec)
    except UnicodeError:
        message = f"the file is not valid {codec} text; save it as CSV UTF-8 or xlsx, or set encoding"
        raise InvalidInputError.at("encoding", message, option="encoding") from None
    if "\0" in text:
        raise InvalidInputError.at(
            None, "The file holds NUL bytes, so it is not text; save it as CSV or xlsx"
        )
    return text.removeprefix("\ufeff")


def _western(data: bytes, request: Request) -> str:
    import chardet

    words = b" ".join(match[0] for match in islice(_ACCENTED_WORD.finditer(data), 2000))
    if words and b"\0" not in data:
        found = chardet.detect_all(
            words, True, include_encodings=(*get_args(Encoding), "utf-8"), compat_names=False
        )
        best, scores = found[0]["encoding"], {each["encoding"]: each["confidence"] for each in found}
        if best and scores[best] > _CLEARLY * scores.get("cp1252", 0):
            advice = f"it looks like encoding={best.replace('big5hkscs', 'cp950')} (or save it as CSV UTF-8)"
            raise InvalidInputError.at(
                "encoding", f"the text's code page is unsure; {advice}", option="encoding"
            )
        request.note(
            "The text was read as Windows-1252. If names look wrong, set encoding.", option="encoding"
        )
    return "cp1252"


def delimited_sheet(text: str, header_score: Callable[[Sequence[str]], int]) -> Sheet:
    separator = _separator(text[:100_000], header_score)
    if text.count(separator) > MAX_CELLS:
        raise past_limit(MAX_CELLS, "cells")
    rows = _rows(text, separator)
    return Sheet(_with_whole_names(rows, header_score) if separator == " " else rows, delimited=True)


def _separator(top: str, header_score: Callable[[Sequence[str]], int]) -> str:
    """The one that makes a header. Titles and notes above it say nothing of the separator."""
    present = [each for each in "\t;|," if each in top]
    for separators in (present, [" "]):
        readers = (
            csv.reader(io.StringIO(top, ""), delimiter=each, skipinitialspace=True) for each in separators
        )
        for rows in islice(zip_longest(*readers, fillvalue=()), HEADER_ROWS):
            if any(scores := list(map(header_score, rows))):
                return separators[scores.index(max(scores))]
    return max(present or " ", key=top.count)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # A StringIO would take four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    number = 0
    try:
        # Strict, because a quote left open would otherwise swallow the rows below it.
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            number += 1
            yield row
    except csv.Error:
        message = 'has a quotation mark (") that is left open or misplaced, or a huge cell; correct it'
        raise InvalidInputError.at(None, message, number + 1) from None


def _with_whole_names(
    rows: Iterator[list[str]], header_score: Callable[[list[str]], int]
) -> Iterator[list[str]]:
    """In columns set out with spaces, a name's own spaces split it. Its words are joined again."""
    header: list[str] = []
    for row in islice(rows, HEADER_ROWS):
        yield row
        if header_score(row):
            header = [cell.lower() for cell in row if cell]
            break
    start = next((at for at, cell in enumerate(header[:-1]) if cell in ("name", "player", "batter")), None)
    for row in rows:
        extra = len(row) - (row[-1:] == [""]) - len(header)
        # Only where the words end at a number, or a team's name might be taken for part of his.
        if start is not None and extra > 0:
            end = start + extra + 1
            if not re.search(r"\d", name := " ".join(row[start:end])) and re.search(r"\d", row[end]):
                row[start:end] = [name]
        yield row
