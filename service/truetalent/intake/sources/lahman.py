"""Lahman's database: a row a stint. Its ids are Baseball-Reference's for nearly everyone."""

from truetalent.intake.sources.source import Source, Tables

SOURCE = Source(
    "Lahman",
    marks=("playerid yearid", "playerid namefirst birthyear"),
    tables={"batting": Tables("Batting"), "pitching": Tables("Pitching")},
    id_system="bbref",
    id_headers="bbrefid keybbref brefid",
)
