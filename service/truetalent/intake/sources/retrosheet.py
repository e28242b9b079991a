"""Retrosheet's batting.csv, and the Chadwick Bureau's day-by-day files (retrosplits)."""

from truetalent.intake.sources.source import Source

SOURCE = Source(
    "Retrosheet",
    marks=("bab bh",),
    columns={
        "bab": "at_bats",
        "bd": "doubles",
        "b2b": "doubles",
        "bt": "triples",
        "b3b": "triples",
        "bhr": "home_runs",
        "bw": "walks",
        "bbb": "walks",
        "biw": "intentional_walks",
        "bibb": "intentional_walks",
        "bhbp": "hit_by_pitch",
        "bhp": "hit_by_pitch",
        "bsf": "sacrifice_flies",
        "bk": "strikeouts",
        "bso": "strikeouts",
        "bg": "games",
        "br": "runs",
        "bsb": "stolen_bases",
        "bcs": "caught_stealing",
        "teamkey": "team",
        # A man who batted in two places of the order has a row for each, as for two stints.
        "blp": "stint",
        "slot": "stint",
        "stattype": "record",
        "gamesource": "record",
    },
    id_system="retrosheet",
    id_headers="personkey retroid keyretro",
    left_out={"record": "lower|upper"},
    records=("value", "official", "evt", "box", "ded"),
    # Its word for a game that breaks a tie in the standings.
    regular_games=("playoff",),
)
