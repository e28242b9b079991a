"""The MLB Stats API: its JSON, and the same flattened by baseballr or pandas."""

from truetalent.intake.sources import Source

SOURCE = Source(
    "the MLB Stats API",
    marks="groupdisplayname, numteams, playerlink, playerfullname atbats, baseonballs atbats",
    columns="sportabbreviation:level numteams:teams gamegamepk:game groupdisplayname:group "
    "typedisplayname:span",
    id_system="mlbam",
    id_headers="mlbamid mlbid keymlbam xmlbamid mlbam personid",
    left_out=(("group", "pitching|fielding|catching"), ("span", ".*(career|advanced|projected|playoffs).*")),
)
