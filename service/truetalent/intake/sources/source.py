"""What can be particular to a site."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Written(NamedTuple):
    """A name, and what a site wrote in the same cell."""

    name: str
    hand: str = ""
    id: str = ""


@dataclass(frozen=True)
class Tables:
    """What holds of a site's tables of one side. For most of it, see `Source`."""

    # The one to export, for a user who has sent another.
    name: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    columns_anywhere: Mapping[str, str] = field(default_factory=dict)
    left_out: Mapping[str, str] = field(default_factory=dict)
    unmark: Callable[[Written], Written] | None = None
    # Headers that only these have.
    signs: str = ""
    # Counts that are left blank for 0.
    blank_zeros: tuple[str, ...] = ()


_ORDINARY = Tables()


@dataclass(frozen=True, eq=False)
class Source:
    """Headers are spelled as `header_key` gives them. Patterns are matched against whole, folded cells."""

    name: str
    # Sets of headers. A table that has all of one set is this site's.
    marks: tuple[str, ...] = ()
    # Header to field, for those that mean something here and may mean something else elsewhere.
    columns: Mapping[str, str] = field(default_factory=dict)
    # By the name of their side.
    tables: Mapping[str, Tables] = field(default_factory=dict)
    # Headers that elsewhere only batting has, and that it gives to pitchers too.
    shared_headers: str = ""
    # Whose ids its own id column holds.
    id_system: str = ""
    # Where it has several records of one game or season, the `record` to use, the best first.
    records: tuple[str, ...] = ()
    # Kinds of game that it counts in the regular season, whatever they sound like.
    regular_games: tuple[str, ...] = ()
    is_college: bool = False
    writes_month_first: bool = False

    # People trim exports and join them, so all that follows holds in anyone's file.
    columns_anywhere: Mapping[str, str] = field(default_factory=dict)
    id_headers: str = ""
    # A pattern for ids that stand among its own but are numbered apart, and the name of their system.
    ids_apart: Mapping[str, str] = field(default_factory=dict)
    # A pattern for the team of a row that adds up a traded man's others.
    totals: str = ""
    # A field, and a pattern for its cell in rows that are not lines as they were played.
    left_out: Mapping[str, str] = field(default_factory=dict)
    # Takes off what it writes round a name.
    unmark: Callable[[Written], Written] | None = None

    def of(self, side: str) -> Tables:
        return self.tables.get(side, _ORDINARY)

    @cached_property
    def mark_sets(self) -> list[set[str]]:
        return [set(marks.split()) for marks in self.marks]
