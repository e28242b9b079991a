"""Lahman's database: a row a stint. Its ids are Baseball-Reference's for nearly everyone."""

from truetalent.intake.sources.source import Source

SOURCE = Source(
    "Lahman",
    marks=("playerid yearid", "playerid namefirst birthyear"),
    table="Batting",
    id_system="bbref",
    id_headers="bbrefid keybbref brefid",
)
