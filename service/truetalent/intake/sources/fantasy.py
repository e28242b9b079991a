"""The fantasy sites' tables, which write a man's position, club or shirt number after his name.

Its mark is that of Smart Fantasy Baseball's map of ids.
"""

import re

from truetalent.intake.sources.source import Source, Written

_POSITION = r"(?:[123]B|C|SS|[LCRO]F|IF|DH|U|UT|UTIL|[SR]?P)"
_POSITIONS = rf"{_POSITION}(?:[,/] ?{_POSITION})*"
_CLUB = r"(?!I{2,3}\b|IV\b|[JS]R\b)[A-Z]{2,3}"
_MARKS = (
    rf"{_POSITIONS} [|•] {_CLUB}",
    rf"{_CLUB} - {_POSITIONS}",
    rf"\({_CLUB}(?: - {_POSITIONS})?\)",
    rf"(?:{_CLUB} )?#\d{{1,2}}",
    # A two-way player is listed twice, and only this row is of his batting.
    r"\((?:Batter|Hitter)\)",
)
_MARKED = re.compile(rf"(\S+ .+?) (?:{'|'.join(_MARKS)})")


def _unmark(written: Written) -> Written:
    marked = _MARKED.fullmatch(written.name)
    return written._replace(name=marked[1]) if marked else written


SOURCE = Source("a fantasy site", marks=("idplayer birthdate",), writes_month_first=True, unmark=_unmark)
