"""One cell at a time, as people write it. A parser returns NaN for a blank, and raises ValueError."""

import math
import re
import unicodedata
from typing import Any

from truetalent.batting.names import WORDS as WORDS
from truetalent.batting.names import fold as fold
from truetalent.batting.names import slug as slug
from truetalent.intake.vocabulary import ALL_MONTHS, ALL_SEASONS, BLANKS, MONTHS, NO, PITCHERS, YES
from truetalent.limits import MAX_TEXT
from truetalent.output.tables import FORMULA_STARTS

# What `month` and `season` give for a row that adds the others up.
TOTAL = -1.0

_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b\ufeff\u00ad]")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, ']\d{3})+")
_NAMED_SEASON = re.compile(r"([^\W\d]+)\W*(\d{4})")


def text(cell: Any) -> str:
    """With single spaces and composed accents. A long cell is cut, yet stays too long to pass a check."""
    if not isinstance(cell, str):
        if cell is None or cell != cell:
            return ""
        return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    plain = cell.strip()[: 2 * MAX_TEXT]
    if not plain.isprintable() or "  " in plain:
        plain = " ".join(_INVISIBLE.sub("", plain).split())
    if not plain.isascii():
        plain = unicodedata.normalize("NFC", plain)
    # Our own CSV guards formula-like text with an apostrophe.
    return plain[1:] if plain[:1] == "'" and plain.startswith(FORMULA_STARTS, 1) else plain


def folded(cell: Any) -> str:
    return fold(text(cell))


def is_blank(word: str) -> bool:
    return word in BLANKS or not word.strip("-–—.: ")


def identifier(cell: Any) -> str:
    """An id, with what a spreadsheet's number format added taken off."""
    # Most ids need no cleaning, and a file has as many as it has players.
    is_plain = type(cell) is str and cell.isascii() and cell.isalnum()
    written = cell if is_plain else text(cell)
    if is_plain or written.isalnum():
        return "" if written in ("NA", "NaN", "nan", "NULL", "None") else written
    if _THOUSANDS.fullmatch(written.replace(".", ",")) and not re.fullmatch(r"\d+\.0+", written):
        return re.sub(r"\D", "", written)
    return "" if is_blank(fold(written)) else re.sub(r"^(\d+)\.0+$", r"\1", written)


def count(cell: Any) -> float:
    word = folded(cell)
    if is_blank(word):
        return math.nan
    if word.isdecimal() and len(word) < 10:
        return int(word)
    value = _finite(re.sub(r"\D", "", word) if _THOUSANDS.fullmatch(word) else word.replace(",", "."))
    if value < 0 or not value.is_integer():
        raise ValueError(word)
    return value


def number(cell: Any) -> float:
    if type(cell) is float and math.isfinite(cell):
        return cell
    word = folded(cell)
    if is_blank(word):
        return math.nan
    if "," not in word and "%" not in word:
        return _finite(word)
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", word):  # A thousand, or a decimal comma?
        raise ValueError(word)
    digits = word.removesuffix("%").strip()
    if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits):
        digits = digits.replace(",", "")
    return _finite(digits.replace(",", ".")) / (100 if word.endswith("%") else 1)


def _finite(digits: str) -> float:
    value = float(digits)
    if "_" in digits or not math.isfinite(value):
        raise ValueError(digits)
    return value


def flag(cell: Any) -> float:
    word = re.sub(r"[.,]0*$", "", folded(cell))
    if word in YES or word in NO:
        return float(word in YES)
    if is_blank(word):
        return math.nan
    raise ValueError(word)


def pitches(cell: Any) -> float:
    """Whether a position, or the first of several, is pitcher."""
    word = re.sub(r"\.0+$", "", folded(cell))
    if is_blank(word):
        return math.nan
    # Scorers' numbers, most played first. 10 to 12 are the designated hitter, pinch hitter and runner.
    if re.fullmatch(r"[\d*/dho]+", word):
        return float(word.lstrip("*/").startswith("1") and word not in ("10", "11", "12"))
    words = WORDS.findall(word)
    # One who is also a designated hitter bats as a hitter does.
    return float(bool(words) and bool(PITCHERS.fullmatch(words[0])) and "dh" not in words)


def season(cell: Any) -> float:
    """A year, alone or as in Spring 2024. A winter season such as 2023-24 goes by its first."""
    word = re.sub(r"^([12])[., ](\d{3})$", r"\1\2", folded(cell))
    if year := re.match(r"\d{4}(?![\d.,])", word):
        return float(year[0])
    if (named := _NAMED_SEASON.fullmatch(word)) and named[1] not in ("career", "total", "totals"):
        return float(named[2])
    return TOTAL if ALL_SEASONS.search(word) else count(word)


def month(cell: Any) -> float:
    """A month, by number, name or date. March/April counts as April, and September/October as September."""
    word = re.sub(r"\.0+$|[月월]", "", folded(cell))
    if is_blank(word):
        return math.nan
    if ALL_MONTHS.fullmatch(word):
        return TOTAL
    if dated := re.match(r"\d{4}(?:[-/](\d\d?)|(\d\d)\d\d)\b", word):
        word = dated[1] or dated[2]
    parts = [part for part in WORDS.findall(word) if not re.fullmatch(r"\d{4}", part)]
    # Beside a name, a number is a day or a year.
    months = [MONTHS[part] for part in parts if part in MONTHS] or [int(part) for part in parts]
    first, last = min(months), max(months)
    if first < 1 or last > 12 or last - first >= len(months) or len(months) > 2:
        raise ValueError(word)
    return first if first >= 9 else last
