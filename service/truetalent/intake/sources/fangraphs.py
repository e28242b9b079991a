"""FanGraphs: leaderboards, the minors and projections, and pybaseball's and baseballr's copies."""

from truetalent.intake.sources.source import Source

SOURCE = Source(
    "FanGraphs",
    marks="idfg, nameascii, playerid wrc+, playerid mlbamid, playerid xmlbamid, playerid name team avg",
    columns={"xba": "xavg", "team": "teamnameabb"},
    id_system="fangraphs",
    id_headers="idfg fgid fangraphsid keyfangraphs",
    totals=r"(- ?){2,}",
)
