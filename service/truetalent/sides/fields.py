"""The one table of a player's fields. It drives the checks, the OpenAPI schemas, storage and intake."""

from dataclasses import dataclass
from typing import Literal

from truetalent.limits import MAX_AT_BATS, MAX_FEATURE_SIZE

# A history's `level` is stored as its place here. The first is taken for the fit's own.
LEVELS = ("MLB", "AAA", "AA")
LATER = "later_"

# `stats` and `named` are objects of numbers: under the stats' names, and under the user's own.
Kind = Literal["id", "text", "flag", "count", "whole", "number", "level", "history", "stats", "named"]


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    meaning: str
    low: float = 0
    high: float = MAX_AT_BATS
    required: bool = False
    in_history: bool = False
    backtest_only: bool = False
    # Whether it tells of his talent, so that a method that does not read it should say so.
    is_evidence: bool = False


def _count(name: str, meaning: str, required: bool = False) -> Field:
    return Field(name, "count", meaning, required=required, in_history=True, is_evidence=not required)


def _expected(name: str, meaning: str, high: float) -> Field:
    return Field(name, "number", meaning, high=high, in_history=True, is_evidence=True)


_COUNTS = (
    _count("at_bats", "0 if he has not batted yet.", required=True),
    _count("hits", "At most at_bats.", required=True),
    _count("doubles", "Within those hits."),
    _count("triples", "Within those hits."),
    _count("home_runs", "Within those hits."),
    _count("walks", "The intentional ones too."),
    _count("intentional_walks", "Within those walks."),
    _count("hit_by_pitch", "Times hit by a pitch."),
    _count("sacrifice_flies", "Not bunts."),
    _count("strikeouts", "Within those at-bats."),
)


def _later(count: Field) -> Field:
    meaning = f"His {count.name} after the cut."
    return Field(LATER + count.name, "count", meaning, required=count.required, backtest_only=True)


FIELDS: dict[str, Field] = {
    field.name: field
    for field in (
        Field("id", "id", "Unique in a request (in a backtest, in a season). Default: the row number."),
        Field("name", "text", "Comes back as sent."),
        Field("team", "text", "Comes back as sent."),
        Field("position", "text", "Comes back as sent."),
        Field("pitcher", "flag", "Left out, a hitter if anyone is marked true, and otherwise unknown."),
        Field("age", "number", "On June 30 of this season.", low=4, high=100, is_evidence=True),
        *_COUNTS,
        _expected("xba", "Statcast's expected average for this line.", 1),
        # In some seasons Statcast weighs a home run above our 2.03.
        _expected("xwoba", "Statcast's expected wOBA for this line.", 2.5),
        Field("history", "history", "Earlier seasons, and this one's in the minors.", is_evidence=True),
        Field("preseason_projection", "stats", "Stats as projected before the season.", is_evidence=True),
        Field(
            "current_projection", "stats", "Stats as projected with this season in view.", is_evidence=True
        ),
        Field(
            "features", "named", "Your own numbers.", -MAX_FEATURE_SIZE, MAX_FEATURE_SIZE, is_evidence=True
        ),
        Field("future_at_bats", "whole", "Overrides the request's.", low=1),
        Field("season", "whole", "For a backtest of several.", high=9999, backtest_only=True),
        *map(_later, _COUNTS),
        Field("baselines", "named", "Others' predictions of the stat scored.", high=5, backtest_only=True),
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


def _of_kind(*kinds: Kind) -> tuple[str, ...]:
    return tuple(name for name, field in FIELDS.items() if field.kind in kinds)


COUNTS = tuple(field.name for field in _COUNTS)
LATER_COUNTS = tuple(LATER + name for name in COUNTS)
NUMBER_FIELDS = _of_kind("flag", "count", "whole", "number")
MAPPING_FIELDS = _of_kind("stats", "named")
LABEL_FIELDS = tuple(name for name in _of_kind("text") if name != "name")
BACKTEST_FIELDS = tuple(name for name, field in FIELDS.items() if field.backtest_only)
