"""A body of files: one by itself, or several as the parts of a form."""

import codecs
from typing import NamedTuple

from python_multipart import multipart
from python_multipart.exceptions import FormParserError

from truetalent.errors import InvalidInputError, UnsupportedTypeError, quoted
from truetalent.intake.given import UNNAMED, File, Files, shown_name
from truetalent.limits import MAX_FILES, MAX_HEADER_BYTES, MAX_OPTIONS
from truetalent.sides.file_options import ROLES

FORM_TYPE = "multipart/form-data"
# None of these can be posted by a foreign page without a preflight, which we never grant.
FILE_TYPES = (
    "text/csv",
    "text/tab-separated-values",
    "application/vnd.ms-excel",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
)
# Python's other codecs, such as punycode, are not character sets, and some take quadratic time.
_CHARSETS = ("ascii", "utf", "cp", "iso8859", "shift_jis", "euc", "gb", "big5", "koi8", "mac", "tis")


class _Part(NamedTuple):
    name: str
    content: bytes
    content_type: str | None
    file_name: str | None


def uploaded(data: bytes, content_type: str) -> tuple[Files, list[tuple[str, str]]]:
    """The files, and the options that a form has as parts."""
    media_type, parameters = multipart.parse_options_header(content_type)
    if media_type.decode("latin-1").lower() != FORM_TYPE:
        return Files([File("players", data, _charset(content_type))]), []
    files, options = [], []
    for part in _parts(data, parameters.get(b"boundary", b"")):
        if part.name not in ROLES:
            options.append((part.name, _option(part)))
        # A browser sends an empty part, with an empty name, for a file that was not chosen.
        elif part.content or part.file_name != "" or part.name == "players":
            name = None if part.file_name in (None, UNNAMED) else shown_name(part.file_name or "")
            files.append(File(part.name, part.content, _charset(part.content_type), name))
    files.sort(key=lambda file: ROLES.index(file.role))
    if [file.role for file in files].count("players") != 1:
        raise InvalidInputError.at("players", "must be one part of the form; send earlier seasons as history")
    return Files(files), options


def _option(part: _Part) -> str:
    if len(part.content) <= MAX_HEADER_BYTES:
        text = part.content.decode(_charset(part.content_type) or "utf-8", errors="replace")
        if "\n" not in text.strip():
            return text
    raise InvalidInputError.at(part.name[:40], f"is no part that we read; name it one of {', '.join(ROLES)}")


def _parts(data: bytes, boundary: bytes) -> list[_Part]:
    parts: list[_Part] = []
    ended: list[bool] = []

    def keep(part: multipart.Field | multipart.File) -> None:
        if len(parts) > MAX_FILES + MAX_OPTIONS:
            raise InvalidInputError.at(None, f"The form has too many parts; send at most {MAX_FILES} files.")
        name = (part.field_name or b"").decode(errors="replace")
        if isinstance(part, multipart.Field):
            parts.append(_Part(name, part.value or b"", part.content_type, None))
        else:
            part.file_object.seek(0)
            file_name = (part.file_name or b"").decode(errors="replace")
            parts.append(_Part(name, part.file_object.read(), part.content_type, file_name))

    try:
        in_memory = {"MAX_MEMORY_FILE_SIZE": len(data) + 1}
        parser = multipart.FormParser(
            FORM_TYPE, keep, keep, lambda: ended.append(True), boundary, config=in_memory
        )
        parser.write(data)
    except FormParserError:
        ended.clear()
    if not ended:
        raise InvalidInputError.at(None, "The form is cut short, or its boundary is wrong; send it again.")
    return parts


def _charset(content_type: str | None) -> str | None:
    """The code page that is stated. Unicode shows itself, and is often claimed for what is not."""
    stated = multipart.parse_options_header(content_type)[1].get(b"charset", b"").decode("latin-1")
    # `file --mime` says these of a workbook, and of text whose code page it can't tell.
    if stated.lower() in ("", "binary", "unknown-8bit"):
        return None
    try:
        name = codecs.lookup({"windows-31j": "cp932"}.get(stated.lower(), stated)).name
    except (LookupError, ValueError):
        name = ""
    if not name.startswith(_CHARSETS):
        raise UnsupportedTypeError(f"The charset {quoted(stated)} is not known; send the file as UTF-8.")
    # As browsers do, the Windows code pages that extend these stand for them.
    extended = {"iso8859-1": "cp1252", "shift_jis": "cp932", "euc_kr": "cp949"}
    return None if name in ("ascii", "utf-8") else extended.get(name, name)
