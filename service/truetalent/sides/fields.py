"""Every field of a player: those of any side, and each side's own.

The table drives the checks, the OpenAPI schemas, storage and intake.
"""

import copyreg
from collections.abc import Container
from functools import cache

from truetalent.limits import MAX_AT_BATS, MAX_FEATURE_SIZE
from truetalent.sides.batting import BATTING
from truetalent.sides.pitching import PITCHING
from truetalent.sides.side import Field, FieldKind, Side

SIDES = {side.name: side for side in (BATTING, PITCHING)}
# A history's `level` is stored as its place here. The first is taken for the fit's own.
LEVELS = ("MLB", "AAA", "AA")
LATER = "later_"

_WHO = (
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
    Field("age", "number", "On June 30 of this season.", low=4, high=100, is_evidence=True),
)
_BEYOND_THE_LINE = (
    Field("history", "history", "Earlier seasons, and this one's in the minors.", is_evidence=True),
    Field("preseason_projection", "stats", "Stats as projected before the season.", is_evidence=True),
    Field("current_projection", "stats", "Stats as projected with this season in view.", is_evidence=True),
    Field("features", "named", "Your own numbers.", -MAX_FEATURE_SIZE, MAX_FEATURE_SIZE, is_evidence=True),
    Field("season", "whole", "For a backtest of several.", high=9999, backtest_only=True),
    Field("baselines", "named", "Others' predictions of the stat scored.", -MAX_AT_BATS, backtest_only=True),
)
_OF_HISTORY = (
    Field("seasons_ago", "whole", "1 is last season; 0 needs a level.", high=200, required=True),
    Field("level", "level", "Default: the fit's own."),
)


def side_answered(prediction: Container[str]) -> Side:
    """That of a prediction, a scored player or columns of them, each of which has its side's unit."""
    return next(side for side in SIDES.values() if side.unit in prediction)


def side_named(name: str) -> Side:
    return SIDES[name]


# There is one of each, so players that are pickled or copied keep theirs by name.
copyreg.pickle(Side, lambda side: (side_named, (side.name,)))


def _later(count: Field) -> Field:
    meaning = f"His {count.name} after the cut."
    return Field(LATER + count.name, "count", meaning, required=count.required, backtest_only=True)


@cache
def fields_of(side: Side) -> dict[str, Field]:
    later = (_later(field) for field in side.fields if field.kind == "count")
    return {field.name: field for field in (*_WHO, *side.fields, *side.about, *_BEYOND_THE_LINE, *later)}


@cache
def history_fields_of(side: Side) -> dict[str, Field]:
    of_a_line = (field for field in fields_of(side).values() if field.in_history)
    return {field.name: field for field in (*_OF_HISTORY, *of_a_line)}


def _of_kind(*kinds: FieldKind) -> tuple[str, ...]:
    """On any side."""
    fields = (field for side in SIDES.values() for field in fields_of(side).values())
    return tuple(dict.fromkeys(field.name for field in fields if field.kind in kinds))


ANY_FIELD = {name: field for side in SIDES.values() for name, field in fields_of(side).items()}
NUMBER_FIELDS = _of_kind("flag", "count", "whole", "number")
MAPPING_FIELDS = _of_kind("stats", "named")
LABEL_FIELDS = tuple(name for name in _of_kind("text") if name != "name")

# Batting's, for what serves no other side.
FIELDS, HISTORY_FIELDS, COUNTS = fields_of(BATTING), history_fields_of(BATTING), BATTING.counts
HANDS = FIELDS["bats"].choices
