"""MLB.com's tables, as they come when they are copied from the page."""

import re

from truetalent.intake.sources.source import Source, Written

SORT_ARROWS = "caret-(?:up|down)"
# His rank, long name, short name and position run together: 1AlA AshAshCF1.
_RUN_TOGETHER = re.compile(r"\d+((\w).{0,30}?)\2 (.{1,40})\3(?:[123]B|[A-Z]{1,3})\d*\u200c*")


def undoubled(headers: list[list[str]]) -> list[list[str]]:
    """Each header, as its words. Here every one is written twice."""
    if ["abab"] not in headers and ["ipip"] not in headers:
        return headers
    return [[key[: len(key) // 2]] for key in map("".join, headers)]


def _unmark(written: Written) -> Written:
    parts = _RUN_TOGETHER.fullmatch(written.name)
    return written._replace(name=f"{parts[1]} {parts[3]}") if parts else written


SOURCE = Source("MLB.com", unmark=_unmark)
