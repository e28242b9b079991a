"""GameChanger's season export: Batting, Pitching and Fielding side by side, with totals and a glossary."""

from truetalent.intake.sources.source import Source, Tables

SOURCE = Source(
    "GameChanger",
    marks=("number last first",),
    # Its #P, and SM% for swings and misses.
    tables={"pitching": Tables(columns={"p": "pitches", "sm%": "swinging_strike_rate"})},
)
