"""What a column can hold. A field of the whole line is keyed by its name, and the rest by these."""

from dataclasses import dataclass

from truetalent.sides.fields import COUNTS, FIELDS, HISTORY_FIELDS, LABEL_FIELDS, MAPPING_FIELDS

PAIR = ("hits", "at_bats")
# Counts of what happened away from the plate. Their headers are short, and often mean something else.
SIDE_COUNTS = tuple(name for name in COUNTS if not (FIELDS[name].is_evidence or FIELDS[name].required))
PLATE_COUNTS = tuple(name for name in COUNTS if name not in SIDE_COUNTS)
# Numbers of a line that are averaged over its parts, and not added: xba.
MEASURES = tuple(name for name, field in HISTORY_FIELDS.items() if field.kind == "number")
# Those that are no expectation of a stat: exit_velocity.
TRACKED = tuple(name for name in MEASURES if not FIELDS[name].expects)
# Numbers that are said of a player, and have no history: future_at_bats.
OWN_NUMBERS = tuple(
    name
    for name, field in FIELDS.items()
    if field.kind in ("number", "whole") and name not in (*MEASURES, "age", "season")
)
# Words that are said of a player in any file, and need no rule of their own.
OTHER_LABELS = tuple(name for name in LABEL_FIELDS if name not in ("team", "position", "level"))


@dataclass(frozen=True)
class SiteId:
    system: str

    def __str__(self) -> str:
        return f"id.{self.system}"


@dataclass(frozen=True)
class Figure:
    """One number of a field that holds several, such as features.speed."""

    field: str
    name: str

    def __str__(self) -> str:
        return f"{self.field}.{self.name}"


@dataclass(frozen=True)
class Monthly:
    """A count, in a table that has a column for each month."""

    name: str
    month: int

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Rival:
    """A further column that is headed as another is."""

    key: "Key"
    number: int

    def __str__(self) -> str:
        return str(self.key)


Key = str | SiteId | Figure | Monthly | Rival


def key_written(text: str) -> Key:
    """As a user writes it in `columns`, or in a header."""
    field, dot, name = text.partition(".")
    return Figure(field, name) if dot and field in MAPPING_FIELDS else text
