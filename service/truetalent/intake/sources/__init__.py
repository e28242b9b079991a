"""The sites whose exports we know. A new one is a file here, and an entry in `SOURCES`."""

import re
from collections.abc import Set
from functools import cache

from truetalent.intake.scorebooks.scorebook import Scorebook
from truetalent.intake.sources import (
    bbref,
    fangraphs,
    fantasy,
    gamechanger,
    lahman,
    mlb_com,
    ncaa,
    retrosheet,
    savant,
    stats_api,
)
from truetalent.intake.sources.source import Source

# Of a file's several ids, the one from the earliest site here is the player's own.
_SITES = (bbref, fangraphs, stats_api, savant, lahman, retrosheet, ncaa, gamechanger, mlb_com, fantasy)
SOURCES: list[Source] = [site.SOURCE for site in _SITES]
_RECOGNISED = (retrosheet.DAY_BY_DAY, *SOURCES)
UNKNOWN = Source("")

ID_SYSTEMS = {header: source.id_system for source in SOURCES for header in source.id_headers.split()}
ID_SYSTEMS |= bbref.OTHER_ID_HEADERS
ALL_TEAMS = re.compile("|".join(site.totals for site in SOURCES if site.totals) + "|totale?s?|all|combined")


def recognised(headers: Set[str]) -> Source:
    marked = (source for source in _RECOGNISED for marks in source.mark_sets if marks <= headers)
    return next(marked, UNKNOWN)


@cache
def fields_in(source: Source, book: Scorebook) -> dict[str, str]:
    """Header to field, in a table of this site. Of two headers for one field, the earlier is preferred."""
    side = book.side.name
    anywhere = {key: name for name, keys in book.headers.items() for key in keys}
    for site in SOURCES:
        anywhere |= {**site.columns_anywhere, **site.of(side).columns_anywhere}
    own = {**source.columns, **source.of(side).columns}
    # A site's own headers come first, and also win where they are spelled as a common one is.
    return {**own, **anywhere, **own}
