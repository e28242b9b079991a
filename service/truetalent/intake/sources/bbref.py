"""Baseball-Reference: its tables as text, as "Excel" or as a page, and pybaseball's copies of them."""

from truetalent.intake.sources import Source

SOURCE = Source(
    "Baseball-Reference",
    marks="nameadditional, playeradditional, 9999, possummary, gcar, ops+ rk, agedif, lev days",
    columns="gcar:game",
    id_system="bbref",
    id_headers="nameadditional playeradditional 9999",
    totals=r"tot\.?|\d+ ?(tms?|teams)\.?|multiple",
    # A player's own page adds up each year in the minors under his club's name.
    left_out=(("team", ".*-min"),),
)
