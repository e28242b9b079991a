"""The sites whose exports we know. A new one is a file here, and its name in `_SITES`."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module

from truetalent.intake.vocabulary import HEADERS


@dataclass
class Source:
    """Headers are spelled as `headers.header_key` gives them."""

    name: str
    # Sets of headers, with commas between. A table that has all of one set is this site's.
    marks: str
    # As `header:field`, the headers that mean something here and not elsewhere.
    columns: str = ""
    # Whose ids its own id column holds, and the headers that hold such ids in anyone's file.
    id_system: str = ""
    id_headers: str = ""
    # A pattern for the team of a row that adds up a traded man's others.
    totals: str = ""
    # A field, and a pattern for its cell in rows that are not batting lines as they were played.
    left_out: tuple[tuple[str, str], ...] = ()
    # Where it has several records of one game, the `record` to use, the best first.
    records: tuple[str, ...] = ()
    is_college: bool = False

    def __post_init__(self) -> None:
        own = dict(pair.split(":") for pair in self.columns.split())
        # Header to field. Of two headers for one field, the earlier is preferred.
        self.field_of = own | {key: name for name, keys in HEADERS.items() for key in keys.split()} | own


# Of a file's several ids, the one from the earliest site here is the player's own.
_SITES = ("bbref", "fangraphs", "stats_api", "savant", "lahman", "retrosheet", "ncaa", "gamechanger")
SOURCES: list[Source] = [import_module(f"{__name__}.{site}").SOURCE for site in _SITES]
UNKNOWN = Source("", marks="")
# People trim exports and join them, so the sites' ids, totals and other rows are known in any file.
ID_SYSTEMS = {header: source.id_system for source in SOURCES for header in source.id_headers.split()}
ALL_TEAMS = re.compile("|".join(site.totals for site in SOURCES if site.totals) + "|totale?s?|all|combined")


def recognised(headers: Collection[str]) -> Source:
    marked = ((source, marks.split()) for source in SOURCES for marks in source.marks.split(","))
    return next((source for source, marks in marked if set(marks).issubset(headers)), UNKNOWN)
