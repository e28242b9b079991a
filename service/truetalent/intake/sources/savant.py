"""Baseball Savant: its leaderboards, custom or not, and search results."""

import re

from truetalent.intake.sources.source import Source, Tables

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
# A pitcher's have p_ before them, which is enough for all but these.
_PITCHERS = {
    "pa": "batters_faced",
    "ptotalpa": "batters_faced",
    "pgame": "games",
    "pstartingp": "games_started",
    "ptotalhits": "hits",
    "pintentwalk": "intentional_walks",
    "ptotalpitches": "pitches",
}
_OF_PITCHERS = "pgame pformattedip pera ptotalpa ptotalpitches pwin ploss psave nffformatted fastballavgspeed"
# Under these headers of its own, 0.8 is 0.8%.
IN_PERCENT = re.compile(r".*percent|barrelbattedrate")

SOURCE = Source(
    "Baseball Savant",
    marks=(
        "lastnamefirstname",
        "estwoba",
        "estba",
        "onbasepercent",
        "pgame",
        "pformattedip",
        "ptotalpa",
        "playerid playername totalpitches",
        # Retrosheet has a b_rbi too.
        *(header for header in _PREFIXED if header != "brbi"),
    ),
    columns={"teamnamealt": "team"},
    tables={
        "batting": Tables(
            "Custom Leaderboard",
            {"bab": "at_bats"} | {key: "pitching" for key in _OF_PITCHERS.split() if key != "pformattedip"},
            _PREFIXED,
            # Pitchers' expected statistics have the last too, but with xERA.
            signs=f"{' '.join(_PREFIXED)} avgswingspeed estwobaminuswobadiff",
        ),
        "pitching": Tables("Custom Leaderboard", _PITCHERS, signs=f"{_OF_PITCHERS} pitchhand"),
    },
    shared_headers="pa ab woba",
    id_system="mlbam",
)
