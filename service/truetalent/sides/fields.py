"""Every field of a player: those of any side, and each side's own.

The table drives the checks, the OpenAPI schemas, storage and intake.
"""

from truetalent.limits import MAX_AT_BATS, MAX_FEATURE_SIZE
from truetalent.sides.batting import BATTING
from truetalent.sides.side import Field, FieldKind

# A history's `level` is stored as its place here. The first is taken for the fit's own.
LEVELS = ("MLB", "AAA", "AA")
HANDS = ("L", "R", "S")
LATER = "later_"
# A player's own playing time to come. The first wins.
FUTURE_FIELDS = ("future_plate_appearances", "future_at_bats")
_BATS = "bats bathand batside batsidecode playerbatsidecode batsidedescription batsthrows bt b"

_COUNTS = tuple(field for field in BATTING.fields if field.kind == "count")


def _later(count: Field) -> Field:
    meaning = f"His {count.name} after the cut."
    return Field(LATER + count.name, "count", meaning, required=count.required, backtest_only=True)


FIELDS: dict[str, Field] = {
    field.name: field
    for field in (
        Field("id", "id", "Unique in a request (in a backtest, in a season). Default: the row number."),
        Field("name", "text", "Comes back as sent."),
        Field(
            "team",
            "text",
            "It gives his line its park. Of several (TEX/NYM), the last is his now.",
            in_history=True,
        ),
        Field("position", "text", "Comes back as sent."),
        Field("level", "text", "That of this season's line, such as AAA. Default: the fit's."),
        Field("bats", "text", "Left, right or switch.", headers=_BATS, choices=HANDS),
        Field("pitcher", "flag", "Left out, a hitter if anyone is marked true, and otherwise unknown."),
        Field("age", "number", "On June 30 of this season.", low=4, high=100, is_evidence=True),
        *BATTING.fields,
        Field("history", "history", "Earlier seasons, and this one's in the minors.", is_evidence=True),
        Field("preseason_projection", "stats", "Stats as projected before the season.", is_evidence=True),
        Field(
            "current_projection", "stats", "Stats as projected with this season in view.", is_evidence=True
        ),
        Field(
            "features", "named", "Your own numbers.", -MAX_FEATURE_SIZE, MAX_FEATURE_SIZE, is_evidence=True
        ),
        Field("future_at_bats", "whole", "Overrides the request's.", low=1),
        Field("future_plate_appearances", "whole", "The same in plate appearances.", headers="futurepa"),
        Field("projected_plate_appearances", "number", "A current projection's, for the rest of the season."),
        Field("recent_plate_appearances", "whole", "Of this season's, those of the last 30 days."),
        Field("fielding_runs", "number", "Your own estimate, per 150 games at his position.", -100, 100),
        Field("season", "whole", "For a backtest of several.", high=9999, backtest_only=True),
        *map(_later, _COUNTS),
        Field(
            "baselines", "named", "Others' predictions of the stat scored.", -MAX_AT_BATS, backtest_only=True
        ),
    )
}
HISTORY_FIELDS: dict[str, Field] = {
    field.name: field
    for field in (
        Field("seasons_ago", "whole", "1 is last season; 0 needs a level.", high=200, required=True),
        Field("level", "level", "Default: the fit's own."),
        *(field for field in FIELDS.values() if field.in_history),
    )
}


def _of_kind(*kinds: FieldKind) -> tuple[str, ...]:
    return tuple(name for name, field in FIELDS.items() if field.kind in kinds)


COUNTS = BATTING.counts
LATER_COUNTS = tuple(LATER + name for name in COUNTS)
NUMBER_FIELDS = _of_kind("flag", "count", "whole", "number")
MAPPING_FIELDS = _of_kind("stats", "named")
LABEL_FIELDS = tuple(name for name in _of_kind("text") if name != "name")
