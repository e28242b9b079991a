"""Baseball Savant: custom leaderboards, expected statistics and search results."""

from truetalent.intake.sources.source import Source

# Older leaderboards put b_ before every count, and newer ones before the rarer.
_PREFIXED = {
    "btotalhits": "hits",
    "bdouble": "doubles",
    "btriple": "triples",
    "bhomerun": "home_runs",
    "bwalk": "walks",
    "bintentwalk": "intentional_walks",
    "bhitbypitch": "hit_by_pitch",
    "bsacfly": "sacrifice_flies",
    "bstrikeout": "strikeouts",
}

SOURCE = Source(
    "Baseball Savant",
    marks=(
        "lastnamefirstname",
        "estwoba",
        "estba",
        "onbasepercent",
        "playerid playername totalpitches",
        *_PREFIXED,
    ),
    columns={"bab": "at_bats"},
    columns_anywhere=_PREFIXED,
    table="Custom Leaderboard",
    id_system="mlbam",
)
