"""Baseball Savant: custom leaderboards, expected statistics and search results."""

from truetalent.intake.sources.source import Source

SOURCE = Source(
    "Baseball Savant",
    marks="lastnamefirstname, estwoba, estba, btotalhits, playerid playername totalpitches",
    # Older leaderboards put b_ before every count, and newer ones before the rarer.
    columns={
        "at_bats": "bab",
        "hits": "btotalhits",
        "doubles": "bdouble",
        "triples": "btriple",
        "home_runs": "bhomerun",
        "walks": "bwalk",
        "intentional_walks": "bintentwalk",
        "hit_by_pitch": "bhitbypitch",
        "sacrifice_flies": "bsacfly",
        "strikeouts": "bstrikeout",
    },
    id_system="mlbam",
)
