"""The MLB Stats API: its JSON, and the same flattened by baseballr or pandas."""

from truetalent.intake.sources.source import Source, Tables

# What pandas puts before its counts.
PREFIX = r"^stats?\."

SOURCE = Source(
    "the MLB Stats API",
    marks=(
        "groupdisplayname",
        "numteams",
        "playerlink",
        "playerfullname atbats",
        "baseonballs atbats",
        "baseonballs inningspitched",
    ),
    columns={
        "sportabbreviation": "level",
        "numteams": "teams",
        "gamegamepk": "game",
        "groupdisplayname": "group",
        "typedisplayname": "record",
    },
    tables={
        "batting": Tables(left_out={"group": "pitching|fielding|catching"}),
        "pitching": Tables(left_out={"group": "hitting|fielding|catching"}),
    },
    id_system="mlbam",
    id_headers="mlbamid mlbid keymlbam xmlbamid mlbam personid",
    left_out={"record": ".*(career|advanced|projected|playoffs).*"},
    # A reply that holds both has this season twice.
    records=("yearbyyear", "season"),
)
