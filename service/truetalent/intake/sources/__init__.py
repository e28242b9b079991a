"""The sites whose exports we know. A new one is a file here, and an entry in `SOURCES`."""

import re
from collections.abc import Set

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
from truetalent.intake.vocabulary import FIELD_OF

# Of a file's several ids, the one from the earliest site here is the player's own.
_SITES = (bbref, fangraphs, stats_api, savant, lahman, retrosheet, ncaa, gamechanger, mlb_com, fantasy)
SOURCES: list[Source] = [site.SOURCE for site in _SITES]
UNKNOWN = Source("")

ID_SYSTEMS = {header: source.id_system for source in SOURCES for header in source.id_headers.split()}
ID_SYSTEMS |= bbref.OTHER_ID_HEADERS
ALL_TEAMS = re.compile("|".join(site.totals for site in SOURCES if site.totals) + "|totale?s?|all|combined")
_ANYWHERE = FIELD_OF | {key: name for source in SOURCES for key, name in source.columns_anywhere.items()}
# A site's own headers come first, and also win where they are spelled as a common one is.
_FIELD_OF = {source.name: {**source.columns, **_ANYWHERE, **source.columns} for source in (*SOURCES, UNKNOWN)}


def recognised(headers: Set[str]) -> Source:
    marked = (source for source in SOURCES for marks in source.mark_sets if marks <= headers)
    return next(marked, UNKNOWN)


def fields_in(source: Source) -> dict[str, str]:
    """Header to field, in a table of this site. Of two headers for one field, the earlier is preferred."""
    return _FIELD_OF[source.name]
