"""The NCAA's statistics site, and the packages that copy it. Zeros are left blank."""

from truetalent.intake.sources.source import Source

SOURCE = Source(
    "the NCAA",
    marks=("obpct", "slgpct", "rbi2out", "schoolname battingab", "jersey yr", "statsplayerseq", "poab"),
    id_system="ncaa",
    id_headers="statsplayerseq",
    is_college=True,
)
