"""The MLB Stats API: its JSON, and the same flattened by baseballr or pandas."""

from truetalent.intake.sources.source import Source

SOURCE = Source(
    "the MLB Stats API",
    marks="groupdisplayname, numteams, playerlink, playerfullname atbats, baseonballs atbats",
    columns={
        "level": "sportabbreviation",
        "teams": "numteams",
        "game": "gamegamepk",
        "group": "groupdisplayname",
        "span": "typedisplayname",
    },
    id_system="mlbam",
    id_headers="mlbamid mlbid keymlbam xmlbamid mlbam personid",
    left_out={"group": "pitching|fielding|catching", "span": ".*(career|advanced|projected|playoffs).*"},
)
