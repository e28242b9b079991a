"""Dates as numbers such as 20240405, which sort as days do. With no year written, that day is 405."""

import re
from datetime import date, datetime

from dateutil import parser

from truetalent.intake.columns import Column
from truetalent.intake.vocabulary import MONTH_OF, MONTHS
from truetalent.stats.arrays import Bools, Floats

_NUMERIC = re.compile(r"(?:[a-z]+,? )?(\d\d?)[-/.](\d\d?)(?![\d:])")
_WITH_MONTH = re.compile(rf"\d{{4}}[-/.]\d|\d{{8}}\b|.*({'|'.join(MONTH_OF)})")
# Baseball-Reference marks the games of a doubleheader, and a suspended one.
_MARKS = re.compile(r"\(\d\)|susp.*")
# A leap year that no file means; and a month that is written alone counts from its last day.
_UNWRITTEN = datetime(1604, 12, 31)


class _Words(parser.parserinfo):
    MONTHS = [tuple(words.split()) for words in MONTHS]  # type: ignore[misc]  # noqa: RUF012


def day_number(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day


def days_of(dates: Column) -> tuple[Floats, Bools]:
    """Each of these folded cells as a day, and which are not surely one."""
    numeric = [match for match in map(_NUMERIC.match, dates.values) if match]
    # Whether 4/5 is in April or May shows only in the other dates.
    orders = [first for first in (False, True) if all(int(match[1 + first]) <= 12 for match in numeric)]
    reader = parser.parser(_Words())

    def parse(text: str) -> float:
        if not (is_numeric := _NUMERIC.match(text)) and not _WITH_MONTH.match(text):
            raise ValueError(text)
        plain = _MARKS.sub("", text)[:40]
        ways = orders if is_numeric else [False]
        (day,) = {reader.parse(plain, _UNWRITTEN, ignoretz=True, dayfirst=first).date() for first in ways}
        if day.year == _UNWRITTEN.year:
            return day_number(day) % 10_000
        # 75 is 1975: no game has been played in the years to come.
        return day_number(day) - 1_000_000 * (day.year > date.today().year + 1 and str(day.year) not in text)

    return dates.parsed(parse)
