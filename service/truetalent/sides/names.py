"""Names as they are compared, however an export spells them."""

import re
import unicodedata

WORDS = re.compile(r"[^\W_]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SUFFIX = re.compile(r"\W*(jr|sr|ii|iii|iv)\W*")


def fold(text: str) -> str:
    """Text without case, accents or full-width forms."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("−", "-")))
    return unicodedata.normalize("NFC", bare).casefold()


def slug(name: str) -> str:
    """`José Ramírez Jr.` and `Ramirez Jr., Jose` as `jose-ramirez-jr`."""
    words = fold(name)
    if words.replace(" ", "").isalnum():
        return "-".join(words.split())
    surname, comma, given = words.rpartition(",")
    if comma and not _SUFFIX.fullmatch(given):
        words = f"{given} {surname}"
    return "-".join(WORDS.findall(words.replace("'", "").replace("’", "").replace(".", "")))


def without_suffix(name: str) -> str:
    """His slug without a Jr. or a III, which sites don't agree on."""
    whole = slug(name)
    stem, _, last = whole.rpartition("-")
    return stem if stem and _SUFFIX.fullmatch(last) else whole
