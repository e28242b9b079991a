"""FanGraphs: leaderboards, the minors and projections, and pybaseball's and baseballr's copies."""

from truetalent.intake.sources import Source

SOURCE = Source(
    "FanGraphs",
    marks="idfg, nameascii, playerid wrc+, playerid mlbamid, playerid xmlbamid, playerid name team avg",
    columns="xavg:xba teamnameabb:team position:position",
    id_system="fangraphs",
    id_headers="idfg fgid fangraphsid keyfangraphs",
    totals=r"(- ?){2,}",
)
