"""The fantasy sites' tables, which write a man's position, club or shirt number after his name.

Its mark is that of Smart Fantasy Baseball's map of ids.
"""

import re
from functools import partial

from truetalent.intake.sources.source import Source, Tables, Written

_POSITION = r"(?:[123]B|C|SS|[LCRO]F|IF|DH|U|UT|UTIL|[SR]?P)"
_POSITIONS = rf"{_POSITION}(?:[,/] ?{_POSITION})*"
_CLUB = r"(?!I{2,3}\b|IV\b|[JS]R\b)[A-Z]{2,3}"
_MARKS = (
    rf"{_POSITIONS} [|•] {_CLUB}",
    rf"{_CLUB} - {_POSITIONS}",
    rf"\({_CLUB}(?: - {_POSITIONS})?\)",
    rf"(?:{_CLUB} )?#\d{{1,2}}",
)


def _unmark(marked_name: re.Pattern[str], written: Written) -> Written:
    marked = marked_name.fullmatch(written.name)
    return written._replace(name=marked[1]) if marked else written


def _without(*marks: str) -> partial[Written]:
    return partial(_unmark, re.compile(rf"(\S+ .+?) (?:{'|'.join(marks)})"))


SOURCE = Source(
    "a fantasy site",
    marks=("idplayer birthdate",),
    # A two-way player is listed once for each side.
    tables={
        "batting": Tables(unmark=_without(r"\((?:Batter|Hitter)\)")),
        "pitching": Tables(unmark=_without(r"\(Pitcher\)")),
    },
    writes_month_first=True,
    unmark=_without(*_MARKS),
)
