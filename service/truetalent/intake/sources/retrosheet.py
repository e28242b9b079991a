"""Retrosheet's batting.csv and pitching.csv, and the Chadwick Bureau's day-by-day files (retrosplits)."""

from dataclasses import replace

from truetalent.intake.sources.source import Source, Tables

_BATTING = Tables(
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
        # A man who batted in two places of the order has a row for each, as for two stints.
        "blp": "stint",
        "slot": "stint",
    }
)
_PITCHING = Tables(
    columns={"pw": "walks", "piw": "intentional_walks", "pseq": "stint"},
    blank_zeros=("games_started", "saves"),
)

SOURCE = Source(
    "Retrosheet",
    marks=("bab bh", "pipouts ph"),
    columns={"teamkey": "team", "stattype": "record", "gamesource": "record"},
    tables={"batting": _BATTING, "pitching": _PITCHING},
    id_system="retrosheet",
    id_headers="personkey retroid keyretro",
    left_out={"record": "lower|upper"},
    records=("value", "official", "evt", "box", "ded"),
    # Its word for a game that breaks a tie in the standings.
    regular_games=("playoff",),
)
# Here P_W is his wins.
_PITCHING_BY_DAY = Tables(
    columns={"pout": "outs", "php": "hit_by_pitch", "ppitch": "pitches", "slot": "stint"}
)
DAY_BY_DAY = replace(SOURCE, marks=("pout ptbf",), tables={"batting": _BATTING, "pitching": _PITCHING_BY_DAY})
