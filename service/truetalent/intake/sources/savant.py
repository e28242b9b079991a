"""Baseball Savant: its leaderboards, custom or not, and search results."""

import re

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
    "bgame": "games",
    "rrun": "runs",
    "brbi": "runs_batted_in",
    "rtotalstolenbase": "stolen_bases",
    "rtotalcaughtstealing": "caught_stealing",
}
# Under these headers of its own, 0.8 is 0.8%.
IN_PERCENT = re.compile(r".*percent|barrelbattedrate")

SOURCE = Source(
    "Baseball Savant",
    marks=(
        "lastnamefirstname",
        "estwoba",
        "estba",
        "onbasepercent",
        "playerid playername totalpitches",
        # Retrosheet has a b_rbi too.
        *(header for header in _PREFIXED if header != "brbi"),
    ),
    columns={"bab": "at_bats", "teamnamealt": "team"},
    columns_anywhere=_PREFIXED,
    table="Custom Leaderboard",
    id_system="mlbam",
)
