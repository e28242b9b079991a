"""What a side must say of itself to be read from files. Headers are spelled as `header_key` gives them."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from truetalent.intake.vocabulary import OF_ROWS
from truetalent.sides.fields import LATER, fields_of, history_fields_of
from truetalent.sides.players import Players
from truetalent.sides.side import Field, Side
from truetalent.sides.stats import Counts
from truetalent.stats.arrays import Floats

Names = tuple[str, ...]


class Rate(NamedTuple):
    """A printed stat that `gives` a count: it is that count in so many (`per`) of its `trials`."""

    stat: str
    gives: str
    trials: str
    per: int
    decimals: int


class Most(NamedTuple):
    """In trials, but for `games`."""

    # Few have more in a game. Nobody has had more in a day, a month or a season.
    in_a_game: int
    in_a_day: int
    in_a_month: int
    in_a_season: int
    games: int
    # Only a whole team has more for each game, over more than so many games.
    per_game: int
    over_games: int


class Words(NamedTuple):
    # For a man of this side; for one who is out of place on it; and for the two in a namesake's id.
    player: str
    outsider: str
    in_ids: tuple[str, str]
    # The columns that a table needs, for a user who has sent another; and what the other side's table is.
    wanted: str
    other_table: str
    # All the players' lines together.
    totals: Callable[[Players], str]


@dataclass(frozen=True, eq=False)
class Scorebook:
    side: Side
    other_side: str
    words: Words
    most: Most
    # The label for his hand, and its place in a cell such as L/R.
    hand: str
    hand_place: int
    # What a register of people tells, beside his names, birth and hand.
    from_a_register: Names

    # Further headers, for fields and for columns that are no field.
    further_headers: Mapping[str, str]
    # A period, such as a month, has a line if it has all the columns of one of these sets.
    lines: tuple[Names, ...]
    # The same for a table.
    needs: tuple[Names, ...]
    # Columns that are added up as counts are, and hold counts in another form.
    other_counts: Names
    rates: tuple[Rate, ...]
    # Beside a count's header, these words make it another side's, or this one's.
    other_marks: re.Pattern[str]
    own_marks: Set[str]
    # Headers that say as much by themselves.
    marked_headers: Set[str]
    # A table with one of the `other_signs` for a header is not of this side, unless it has one of `signs`.
    signs: Set[str]
    other_signs: Set[str]

    # Each line's playing time, such that a total's is the sum of its parts'.
    trials: Callable[[Counts], Floats]
    # Before cells are checked: the columns that tell it, and the trials in each of their units.
    rough_trials: Mapping[str, float]
    # The field for a projection's playing time, the column that has it, and how else its counts give it.
    projected: str
    projected_from: str
    projected_time: Callable[[Counts], Floats]
    # The field for that of the last 30 days, and how their counts give it.
    recent: str
    recent_time: Callable[[Counts], Floats]

    @cached_property
    def fields(self) -> dict[str, Field]:
        return fields_of(self.side)

    @cached_property
    def headers(self) -> dict[str, list[str]]:
        """Of several for a field the earliest listed is taken, but two of a count are ambiguous."""
        headers = {name: keys.split() for name, keys in OF_ROWS.items()}
        stats = {name: stat.headers for name, stat in self.side.public_stats.items() if stat.headers}
        for name, keys in (*stats.items(), *self.further_headers.items()):
            headers[name] = [*headers.get(name, ()), *keys.split()]
        for name, field in self.fields.items():
            if field.headers or field.in_history:
                headers[name] = [*field.headers.split(), *headers.get(name, ()), name.replace("_", "")]
        return headers

    @cached_property
    def anchors(self) -> Names:
        """The columns by which a line is known."""
        return tuple(dict.fromkeys(name for line in self.lines for name in line))

    def has_line(self, names: Set[object], prefix: str = "") -> bool:
        return any(all(prefix + name in names for name in line) for line in self.lines)

    @cached_property
    def counts(self) -> Names:
        return self.side.counts

    @cached_property
    def later_counts(self) -> Names:
        return tuple(LATER + name for name in self.counts)

    @cached_property
    def added_up(self) -> Names:
        return (*self.counts, *self.other_counts)

    @cached_property
    def plate_counts(self) -> Names:
        return tuple(
            name for name in self.counts if self.fields[name].is_evidence or name in self.side.required
        )

    @cached_property
    def doubtful_counts(self) -> Names:
        """The rest, such as games. Their headers are short, and often mean something else."""
        return tuple(name for name in self.counts if name not in self.plate_counts)

    @cached_property
    def measures(self) -> Names:
        """Numbers of a line that are averaged over its parts, and not added: xwoba."""
        return tuple(name for name, field in history_fields_of(self.side).items() if field.kind == "number")

    @cached_property
    def tracked(self) -> Names:
        """Those that are no expectation of a stat: exit_velocity."""
        return tuple(name for name in self.measures if not self.fields[name].expects)

    @cached_property
    def of_a_line(self) -> frozenset[str]:
        """All that may stand in a sheet once for each side."""
        return frozenset([*self.added_up, *self.measures, *self.side.public_stats])

    @cached_property
    def own_numbers(self) -> Names:
        """Numbers that are said of a player, and have no history: future_at_bats."""
        return tuple(field.name for field in self.side.about if field.kind in ("number", "whole"))

    @cached_property
    def labels(self) -> Names:
        """Words that are said of a player in any file, and need no rule of their own."""
        return tuple(field.name for field in self.side.about if field.kind == "text")
