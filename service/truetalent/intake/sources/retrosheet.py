"""Retrosheet's batting.csv, and the Chadwick Bureau's day-by-day files (retrosplits)."""

from truetalent.intake.sources.source import Source

SOURCE = Source(
    "Retrosheet",
    marks="bab bh",
    columns={
        "at_bats": "bab",
        "doubles": "bd b2b",
        "triples": "bt b3b",
        "home_runs": "bhr",
        "walks": "bw bbb",
        "intentional_walks": "biw bibb",
        "hit_by_pitch": "bhbp bhp",
        "sacrifice_flies": "bsf",
        "strikeouts": "bk bso",
        "team": "teamkey",
        # A man who batted in two places of the order has a row for each.
        "stint": "blp slot",
        "record": "stattype gamesource",
    },
    id_system="retrosheet",
    id_headers="personkey retroid keyretro",
    left_out={"record": "lower|upper"},
    records=("value", "official", "evt", "box", "ded"),
)
