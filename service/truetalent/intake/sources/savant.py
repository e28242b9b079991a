"""Baseball Savant: custom leaderboards, expected statistics and search results."""

from truetalent.intake.sources import Source

SOURCE = Source(
    "Baseball Savant",
    marks="lastnamefirstname, estwoba, estba, btotalhits, playerid playername totalpitches",
    # Older leaderboards put b_ before every count, and newer ones before the rarer.
    columns="bab:at_bats btotalhits:hits bdouble:doubles btriple:triples bhomerun:home_runs bwalk:walks "
    "bintentwalk:intentional_walks bhitbypitch:hit_by_pitch bsacfly:sacrifice_flies bstrikeout:strikeouts",
    id_system="mlbam",
)
