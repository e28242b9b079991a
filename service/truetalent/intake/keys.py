"""What a column can hold. A field of the whole line is keyed by its name, and the rest by these."""

from dataclasses import dataclass

from truetalent.sides.fields import MAPPING_FIELDS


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


def in_words(name: str) -> str:
    return name.replace("at_bats", "at-bats").replace("_", " ")
