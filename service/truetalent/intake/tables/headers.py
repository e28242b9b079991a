"""A row read as a header: whether it is one, and which fields its cells could name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

from truetalent.errors import InvalidInputError, Setting, quoted, refusal
from truetalent.intake import cells
from truetalent.intake.keys import Key
from truetalent.intake.request import Request
from truetalent.intake.scorebooks.scorebook import Scorebook
from truetalent.intake.sources import ID_SYSTEMS, UNKNOWN, fields_in, mlb_com, recognised, stats_api
from truetalent.intake.sources.source import Source
from truetalent.intake.vocabulary import BATTING_GROUP
from truetalent.limits import MAX_COLUMNS
from truetalent.sides.names import fold

# Field to columns, counted from 0.
Candidates = Mapping[str, Sequence[int]]
# The period of `H`. That of `MarApr_H` is "mar apr", and `P_H` is marked as one side's or the other's.
WHOLE_SEASON, _OWN_SIDE, _OTHER_SIDE = "", "own side", "other side"
# With his hand and his own numbers, all that a list of a fit's players may hold, if it has no lines.
_OF_A_BARE_LIST = ("id", "name", "first_name", "last_name", "team", "position")
_NOISE = re.compile(rf"{mlb_com.SORT_ARROWS}|{stats_api.PREFIX}|(?<=[a-z])(?=[A-Z])")
# A count beside these is a rate or another statistic: K%, HR/FB, Hard Hit.
_NOT_A_PERIOD = frozenset(["%", "+", "per", "pct", "percent", "rate", "hard", "fb"])
_LONGEST, _MOST_WORDS, _MOST_SHOWN = 100, 7, 15


class NoTableError(InvalidInputError):
    """The file has no table of the side that it was read as."""


class OtherSideError(NoTableError):
    """It shows itself to be the other side's."""


def _words(cell: Any) -> list[str]:
    if not isinstance(cell, str) or len(cell) > _LONGEST:
        return []
    return re.findall(r"[^\W_]+|[%+]", fold(_NOISE.sub(" ", cells.text(cell))))


def header_key(cell: Any) -> str:
    """`At-Bats`, `at_bats` and `atBats` are all `atbats`."""
    return "".join(_words(cell))


def with_row_above(row: Sequence[Any], above: Sequence[Any], book: Scorebook) -> list[Any]:
    """A header of two rows leaves Name in the upper one, and may set Pitching over its counts there."""
    field_of = fields_in(UNKNOWN, book)
    has_groups = any(BATTING_GROUP.fullmatch(header_key(cell)) for cell in above)
    header, group = [], ""
    for cell, over in zip_longest(row, above[: len(row)], fillvalue=""):
        if header_key(over):
            group = f"{over} " if has_groups and book.other_marks.search(" ".join(_words(over))) else ""
        if field_of.get(header_key(cell)) in (*book.added_up, *book.tracked, "at_bats"):
            header.append(group + cell)
        else:
            header.append(cell or (over if header_key(over) in field_of else ""))
    return header


def _readings(words: list[str], field_of: Mapping[str, str], book: Scorebook) -> Iterator[tuple[str, str]]:
    """Each period and field that a header could stand for."""
    if name := field_of.get(key := "".join(words)):
        yield _OWN_SIDE if key in book.marked_headers else WHOLE_SEASON, name
    elif len(words) <= _MOST_WORDS and _NOT_A_PERIOD.isdisjoint(words):
        halves = [(words[:cut], words[cut:]) for cut in range(1, len(words))]
        for period, rest in (*halves, *(pair[::-1] for pair in halves)):
            if name := field_of.get("".join(rest)):
                named = " ".join(period)
                if named in book.own_marks and name in book.of_a_line:
                    yield _OWN_SIDE, name
                else:
                    yield _OTHER_SIDE if book.other_marks.search(named) else named, name


@dataclass(frozen=True)
class Header:
    request: Request
    written: Sequence[str]
    keys: Sequence[str]
    source: Source
    periods: Mapping[str, Candidates]
    # The columns that are marked as another side's, or give way to one that is `marked` as this side's.
    of_others: Candidates
    marked: Set[int]

    @classmethod
    def of(cls, row: Sequence[Any], request: Request) -> Self:
        row = row[:MAX_COLUMNS]
        split = mlb_com.undoubled(list(map(_words, row)))
        keys = list(map("".join, split))
        source = recognised(set(keys))
        periods: dict[str, dict[str, list[int]]] = defaultdict(dict, {WHOLE_SEASON: {}})
        for place, words in enumerate(split):
            for period, name in _readings(words, fields_in(source, request.book), request.book):
                # P/IP is his pitches an inning.
                if period != _OWN_SIDE or "/" not in row[place]:
                    periods[period].setdefault(name, []).append(place)
            if keys[place] in ID_SYSTEMS:
                periods[WHOLE_SEASON].setdefault("id", []).append(place)
        of_others, marked = periods.pop(_OTHER_SIDE, {}), periods.pop(_OWN_SIDE, {})
        of_others |= {name: places for name, places in periods[WHOLE_SEASON].items() if name in marked}
        periods[WHOLE_SEASON] |= marked
        written = [cells.text(cell)[:_LONGEST] for cell in row]
        places = {at for each in marked.values() for at in each}
        return cls(request, written, keys, source, dict(periods), of_others, places)

    @property
    def fields(self) -> Candidates:
        return self.periods[WHOLE_SEASON]

    @cached_property
    def chosen(self) -> dict[str, str]:
        """Field to header, as the user has it. The players' choices hold for a file with the same headers."""
        plain = self.request.plain_columns
        is_alike = all(not each.isdecimal() and self.named(each) for each in plain.values() if each)
        return (plain if self.request.is_main or is_alike else {}) | self.request.own_columns

    @cached_property
    def needs(self) -> list[tuple[str, ...]]:
        """A table for this kind of file has every field of one of these sets."""
        book, stats = self.request.book, self.request.book.side.public_stats
        if self.request.role == "people":
            return [("id",)]
        if self.request.role == "statcast":
            return [(name,) for name in book.measures]
        if self.request.is_projection:
            of_counts = (needs for needs in book.needs if stats.keys().isdisjoint(needs))
            return [*((name,) for name in stats if name in book.headers), *of_counts]
        if self.is_bare:
            return [("id",), ("name",), ("last_name",)]
        return list(book.needs)

    @property
    def has_counts(self) -> bool:
        return self.request.book.needs[0] in self.needs

    @cached_property
    def signs(self) -> set[int]:
        """The columns that show it to have this side in it."""
        book = self.request.book
        signs = {*book.signs, *self.source.of(book.side.name).signs.split()}
        return {at for at, key in enumerate(self.keys) if key in signs}.union(self.marked)

    @cached_property
    def is_of_other_side(self) -> bool:
        book = self.request.book
        if not book.other_signs or self.signs or self.request.role == "people":
            return False
        theirs = {*book.other_signs, *self.source.of(book.other_side).signs.split()}
        if not self.request.has_lines:
            # It may be of either. With lines, it is of the side that a table is by default.
            theirs -= {*self.source.shared_headers.split()}
        is_insisted_on = any(self.chosen.get(name) for needs in self.needs for name in needs[:1])
        return not (theirs.isdisjoint(self.keys) or is_insisted_on)

    @cached_property
    def is_bare(self) -> bool:
        """Whether it only says whom to predict. Any other column might be a count that we failed to know."""
        names = (*_OF_A_BARE_LIST, self.request.book.hand, *self.request.book.own_numbers)
        known = {at for name in names for at in self.fields.get(name, ())}
        headed = {at for at, key in enumerate(self.keys) if key}
        return self.request.is_sent_to_fit and len(self.request.labels) == 1 and headed <= known

    @cached_property
    def score(self) -> int:
        """One more than the fields that the row names, or 0 if it could not head this kind of file."""
        # A column number fits any row, but only a header has a word there.
        places = {name: self.named(header) for name, header in self.chosen.items() if header}
        given = {name for name, at in places.items() if at and re.search(r"[^\W\d]", self.written[at[0]])}
        fits = any(given.union(each) >= {*needs} for each in self.periods.values() for needs in self.needs)
        fits = fits and places.keys() & self.request.book.anchors <= given and not self.is_of_other_side
        return 1 + len(self.fields) if fits else 0

    def named(self, header: str) -> list[int]:
        """The columns that a user means by a header or, failing that, a number."""
        for wanted, spelled in ((cells.text(header), self.written), (header_key(header), self.keys)):
            if wanted and wanted in spelled:
                return [place for place, each in enumerate(spelled) if each == wanted]
        return [at for at in range(len(self.written)) if str(at + 1) == header]

    def of_either(self, *names: str) -> list[int]:
        """These fields' columns, be they marked as another side's or not."""
        return [at for found in (self.fields, self.of_others) for name in names for at in found.get(name, ())]

    def advice(self, **places: int) -> Setting:
        """By header where that is one of a kind and safe to type, and else by number."""

        def spelled(at: int) -> str | int:
            header = self.written[at]
            return header if header.isidentifier() and self.written.count(header) == 1 else at + 1

        return self.request.columns_advice(**{name: spelled(at) for name, at in places.items()})

    @property
    def shown(self) -> str:
        return ", ".join([quoted(each) for each in self.written if each][:_MOST_SHOWN]) or "blank"

    def of_other_side(self, places: Mapping[Key, int]) -> OtherSideError:
        """`places` are the columns that would make it this side's."""
        book, advice = self.request.book, tuple[str | Setting, ...]()
        if line := next((needs for needs in (*book.lines, *self.needs) if places.keys() >= {*needs}), None):
            advice = (
                f". If it is of {book.side.name}, set ",
                self.advice(**{name: places[name] for name in line}),
            )
        return OtherSideError(self.request.refusal_of_other_side(*advice).errors)

    def no_header(self) -> NoTableError:
        """For a file that has none, when this row comes nearest to one."""
        book = self.request.book
        if self.is_of_other_side:
            return self.of_other_side({name: places[0] for name, places in self.fields.items()})
        has_innings = "pitching" in book.headers and self.of_either("innings", "pitching")
        has_batting = self.fields.keys() & {"at_bats", "runs_batted_in"}
        if "hits" in self.of_others.keys() - self.fields.keys() or (has_innings and not has_batting):
            return self.of_other_side({})
        wanted = {name: self.chosen.get(name, "") for name in self.needs[0]}
        found = self.fields.keys() - self.chosen | {name for name in wanted if self.named(wanted[name])}
        missing = [name for name in wanted if name not in found] or list(wanted)
        names = " and ".join(
            f"{name} ({quoted(wanted[name] or book.headers[name][0].upper())})" for name in missing
        )
        remedy = "add a header"
        if (table := self.source.of(book.side.name).name) and self.request.has_lines:
            remedy = f"export the {table} table of {self.source.name}, with {book.words.wanted}"
        advice = self.request.columns_advice(**dict.fromkeys(missing, "HEADER"))
        said = (f"no header names {names} among {self.shown}; {remedy}, or set ", advice)
        return NoTableError(refusal(said, "columns").errors)

    def ambiguous(self, rivals: Candidates) -> InvalidInputError:
        """Its advice settles every count at once, so that following it meets no second refusal."""
        name, places = next(iter(rivals.items()))
        candidates = ", ".join(f"{quoted(self.written[at])} (column {at + 1})" for at in places[:5])
        advice = self.request.columns_advice(**{name: places[0] + 1 for name, places in rivals.items()})
        return refusal((f"could be {candidates}; choose by number, as in ", advice), "columns", name)
