"""FanGraphs: leaderboards, the minors and projections, and pybaseball's and baseballr's copies."""

import re

from truetalent.intake.sources.source import Source, Tables, Written

# Its older pages write the level after the team.
LEVEL_AFTER_TEAM = re.compile(r" \((A{1,3}[+-]?|R)\)$")
# The system of a prospect's id, which he has until he reaches the majors and is given a number.
PROSPECTS = "fangraphs_minors"
# Its data service gives links to its pages.
_LINK = re.compile(r"<a href=[^<>]*(?:playerid=|/players/|leaders)[^<>]*>([^<>]+)</a>")


def _unmark(written: Written) -> Written:
    return written._replace(name=_LINK.sub(r"\1", written.name)) if written.name.startswith("<") else written


SOURCE = Source(
    "FanGraphs",
    marks=(
        "idfg",
        "nameascii",
        "playerid wrc+",
        "playerid mlbamid",
        "playerid xmlbamid",
        "playerid name team avg",
        "playerid name team era",
    ),
    columns={"teamnameabb": "team", "position": "position"},
    columns_anywhere={"alevel": "level"},
    tables={
        "batting": Tables("Standard", {"xavg": "xba"}),
        # Its three sources of tracked pitches.
        "pitching": Tables("Standard", dict.fromkeys(["vfapi", "vfasc", "vfapfx"], "fastball_velocity")),
    },
    id_system="fangraphs",
    id_headers="idfg fgid fangraphsid keyfangraphs idfangraphs",
    ids_apart={r"sa\d+": PROSPECTS},
    totals=r"(- ?){2,}",
    unmark=_unmark,
)
