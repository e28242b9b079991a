"""One cell at a time, as people write it. A parser returns NaN for a blank, and raises if it can't read."""

import math
import re
import unicodedata
from typing import Any

from truetalent.intake import vocabulary
from truetalent.intake.vocabulary import MONTH_OF
from truetalent.limits import MAX_TEXT
from truetalent.sides.names import FORMULA_STARTS, WORDS, fold

# What `month` and `season` give for a row that adds the others up.
TOTAL = -1.0
is_blank = vocabulary.BLANK.fullmatch

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b\ufeff\u00ad]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, ']\d{3})+")
_LINK = re.compile(r"<a href=[^<>]*>([^<>]+)</a>")
_NO_ID = frozenset(["NA", "NaN", "nan", "NULL", "None"])


def text(cell: Any) -> str:
    """With single spaces and composed accents. A long cell is cut, yet stays too long to pass a check."""
    if not isinstance(cell, str):
        is_whole = isinstance(cell, float) and cell.is_integer()
        return "" if cell is None or cell != cell else str(int(cell) if is_whole else cell)
    plain = cell.strip()[: 2 * MAX_TEXT]
    if not plain.isprintable() or "  " in plain:
        plain = " ".join(_INVISIBLE.sub("", plain).split())
    plain = unicodedata.normalize("NFC", plain)
    # Our own CSV guards formula-like text with an apostrophe.
    return plain[1:] if plain[:1] == "'" and plain.startswith(FORMULA_STARTS, 1) else plain


def folded(cell: Any) -> str:
    return cell if type(cell) is str and cell.isascii() and cell.isdecimal() else fold(text(cell))


def label(cell: Any) -> str:
    """A team, position or the like: as written, and empty for NA."""
    plain = _LINK.sub(r"\1", text(cell))
    return "" if is_blank(fold(plain)) else plain[:MAX_TEXT]


def identifier(cell: Any) -> str:
    """An id, with what a spreadsheet's number format added taken off. -1 stands for none."""
    # Most ids need no cleaning, and a file has as many as it has players.
    written = cell if type(cell) is str and cell.isascii() and cell.isalnum() else text(cell)
    if written.isalnum():
        return "" if written in _NO_ID else written
    if re.fullmatch(r"-?\d+\.0+", written):
        written = written.partition(".")[0]
    if _THOUSANDS.fullmatch(written.replace(".", ",")):
        return re.sub(r"\D", "", written)
    return "" if written == "-1" or is_blank(fold(written)) else written


def site_identifier(cell: Any) -> str:
    """No site numbers anyone 0, though a frame may."""
    written = identifier(cell)
    return "" if written == "0" else written


def count(cell: Any) -> float:
    if type(cell) is str and cell.isdecimal() and len(cell) < 10:
        return int(cell)
    word = folded(cell)
    value = number(re.sub(r"\D", "", word) if _THOUSANDS.fullmatch(word) else word)
    if value < 0 or value % 1 > 0 or "%" in word:
        raise ValueError(word)
    return value


def number(cell: Any) -> float:
    if type(cell) is float and math.isfinite(cell):
        return cell
    if is_blank(word := folded(cell)):
        return math.nan
    digits = word.removesuffix("%").strip()
    if "," in digits and re.fullmatch(r"-?[1-9]\d{0,2}((,\d{3}){2,}|(,\d{3})+\.\d*)", digits):
        digits = digits.replace(",", "")
    # 1,234 may be a thousand, or have a decimal comma.
    value = float(digits.replace(",", "."))
    if not math.isfinite(value) or re.match(r"-?[1-9]\d{0,2},\d{3}$|.*_", word):
        raise ValueError(word)
    return value / (100 if word.endswith("%") else 1)


def flag(cell: Any) -> float:
    word = re.sub(r"[.,]0*$", "", folded(cell))
    return math.nan if is_blank(word) else vocabulary.FLAGS[word]


def level(cell: Any) -> str:
    """MLB, AAA or AA however a site writes it, and any other in capitals."""
    word = fold(label(cell))
    known = (name for name, way in vocabulary.LEVELS.items() if re.fullmatch(f"({way})(, ?({way}))*", word))
    return next(known, word.upper())


def season(cell: Any) -> float:
    """A year, alone or as in Spring 2024. A winter season such as 2023-24 goes by its first."""
    word = re.sub(r"^([12])[., ](\d{3})$", r"\1\2", folded(cell))
    if year := re.match(r"(\d{4})(?![\d.,])|(?!career|total)[^\W\d]+\W*(\d{4})$", word):
        return float(year[1] or year[2])
    return TOTAL if vocabulary.ALL_SEASONS.search(word) else count(word)


def month(cell: Any) -> float:
    """A month, by number, name or date. March/April counts as April, and September/October as September."""
    word = re.sub(r"\.0+$|[月월]", "", folded(cell))
    if is_blank(word) or vocabulary.ALL_MONTHS.fullmatch(word):
        return 0
    if dated := re.match(r"\d{4}(?:[-/](\d\d?)|(\d\d)\d\d)\b", word):
        word = dated[1] or dated[2]
    parts = [part for part in WORDS.findall(word) if not re.fullmatch(r"\d{4}", part)]
    # Beside a name, a number is a day or a year.
    months = [MONTH_OF[part] for part in parts if part in MONTH_OF] or list(map(int, parts))
    first, last = min(months), max(months)
    if first < 1 or last > 12 or last - first >= len(months) or len(months) > 2:
        raise ValueError(word)
    return first if first >= 9 else last
