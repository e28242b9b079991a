"""The sites whose exports we know. A new one is a file here, and its place in `SOURCES`."""

import re
from collections.abc import Collection

from truetalent.intake.sources import (
    bbref,
    fangraphs,
    gamechanger,
    lahman,
    ncaa,
    retrosheet,
    savant,
    stats_api,
)
from truetalent.intake.sources.source import Source

# Of a file's several ids, the one from the earliest site here is the player's own.
_SITES = (bbref, fangraphs, stats_api, savant, lahman, retrosheet, ncaa, gamechanger)
SOURCES: tuple[Source, ...] = tuple(site.SOURCE for site in _SITES)
UNKNOWN = Source("", marks="")

# People trim exports and join them, so the sites' ids and totals are known in any file.
ID_SYSTEMS = {header: source.id_system for source in SOURCES for header in source.id_headers.split()}
ALL_TEAMS = re.compile(
    "|".join([r"(totals?|totales|all|multiple|combined)\.?", *filter(None, (s.totals for s in SOURCES))])
)


def recognised(headers: Collection[str]) -> Source:
    return next((source for source in SOURCES if source.has_marks(headers)), UNKNOWN)
