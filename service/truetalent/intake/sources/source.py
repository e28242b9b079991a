"""What is declared of a site. Headers are spelled as `headers.header_key` gives them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from truetalent.intake.vocabulary import HEADERS


@dataclass(frozen=True)
class Source:
    name: str
    # Sets of headers, with commas between. A table that has all of one set is this site's.
    marks: str
    # By field, the headers that mean it here and not elsewhere.
    columns: Mapping[str, str] = field(default_factory=dict)
    # Whose ids its own id column holds, and the headers that hold such ids in anyone's file.
    id_system: str = ""
    id_headers: str = ""
    # A pattern for the team of a row that adds up a traded man's others.
    totals: str = ""
    # By field, a pattern for the cells of rows that are not batting lines of a season.
    left_out: Mapping[str, str] = field(default_factory=dict)
    # Where it has several records of one game, the `record` to use, the best first.
    records: tuple[str, ...] = ()
    is_college: bool = False

    def has_marks(self, headers: Collection[str]) -> bool:
        return any(all(mark in headers for mark in marks.split()) for marks in self.marks.split(","))

    @cached_property
    def field_of(self) -> dict[str, str]:
        """Header to field. Of two headers for one field, the earlier is preferred."""
        own = {key: name for name, keys in self.columns.items() for key in keys.split()}
        return own | {key: name for name, keys in HEADERS.items() for key in keys.split() if key not in own}
