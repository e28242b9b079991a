"""A row read as a header: whether it is one, and which fields its cells could name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self

from truetalent.errors import InvalidInputError, Setting, quoted, refusal
from truetalent.intake import cells
from truetalent.intake.keys import MEASURES, OWN_NUMBERS, PAIR, TRACKED
from truetalent.intake.request import Request
from truetalent.intake.sources import ID_SYSTEMS, UNKNOWN, fields_in, mlb_com, recognised, stats_api
from truetalent.intake.sources.source import Source
from truetalent.intake.vocabulary import BATTING_GROUP, HEADERS, NOT_BATTING
from truetalent.limits import MAX_COLUMNS
from truetalent.sides.fields import COUNTS
from truetalent.sides.names import fold
from truetalent.sides.stat_table import STATS

# Field to columns, counted from 0.
Candidates = Mapping[str, Sequence[int]]
HITS_ALLOWED = "The table is of pitchers, and its hits are those they allowed; export the batting table"
# The period of `H`. That of `MarApr_H` is "mar apr", and `P_H` is a pitcher's.
WHOLE_SEASON, _PITCHERS = "", "pitchers"
# All that a list of a fit's players may hold, if it has no lines.
_OF_A_BARE_LIST = frozenset(
    ["id", "name", "first_name", "last_name", "team", "position", "bats", *OWN_NUMBERS]
)
_NOISE = re.compile(rf"{mlb_com.SORT_ARROWS}|{stats_api.PREFIX}|(?<=[a-z])(?=[A-Z])")
# A count beside these is a rate or another statistic: K%, HR/FB, Hard Hit.
_NOT_A_PERIOD = frozenset(["%", "+", "per", "pct", "percent", "rate", "hard", "fb"])
_LONGEST, _MOST_WORDS, _MOST_SHOWN = 100, 7, 15


def _words(cell: Any) -> list[str]:
    if not isinstance(cell, str) or len(cell) > _LONGEST:
        return []
    return re.findall(r"[^\W_]+|[%+]", fold(_NOISE.sub(" ", cells.text(cell))))


def header_key(cell: Any) -> str:
    """`At-Bats`, `at_bats` and `atBats` are all `atbats`."""
    return "".join(_words(cell))


def with_row_above(row: Sequence[Any], above: Sequence[Any]) -> list[Any]:
    """A header of two rows leaves Name in the upper one, and may set Pitching over its counts there."""
    field_of = fields_in(UNKNOWN)
    has_groups = any(BATTING_GROUP.fullmatch(header_key(cell)) for cell in above)
    header, group = [], ""
    for cell, over in zip_longest(row, above[: len(row)], fillvalue=""):
        if header_key(over):
            group = f"{over} " if has_groups and NOT_BATTING.search(" ".join(_words(over))) else ""
        if field_of.get(header_key(cell)) in (*COUNTS, *TRACKED, "steals_and_attempts"):
            header.append(group + cell)
        else:
            header.append(cell or (over if header_key(over) in field_of else ""))
    return header


def _readings(words: list[str], field_of: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each period and field that a header could stand for."""
    if name := field_of.get("".join(words)):
        yield WHOLE_SEASON, name
    elif len(words) <= _MOST_WORDS and _NOT_A_PERIOD.isdisjoint(words):
        halves = [(words[:cut], words[cut:]) for cut in range(1, len(words))]
        for period, rest in (*halves, *(pair[::-1] for pair in halves)):
            if name := field_of.get("".join(rest)):
                named = " ".join(period)
                yield _PITCHERS if NOT_BATTING.search(named) else named, name


@dataclass(frozen=True)
class Header:
    request: Request
    written: Sequence[str]
    keys: Sequence[str]
    source: Source
    periods: Mapping[str, Candidates]
    of_pitchers: Candidates

    @classmethod
    def of(cls, row: Sequence[Any], request: Request) -> Self:
        row = row[:MAX_COLUMNS]
        split = mlb_com.undoubled(list(map(_words, row)))
        keys = list(map("".join, split))
        source = recognised(set(keys))
        periods: dict[str, dict[str, list[int]]] = defaultdict(dict, {WHOLE_SEASON: {}})
        for place, words in enumerate(split):
            for period, name in _readings(words, fields_in(source)):
                periods[period].setdefault(name, []).append(place)
            if keys[place] in ID_SYSTEMS:
                periods[WHOLE_SEASON].setdefault("id", []).append(place)
        of_pitchers = periods.pop(_PITCHERS, {})
        return cls(
            request, [cells.text(cell)[:_LONGEST] for cell in row], keys, source, dict(periods), of_pitchers
        )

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
        if self.request.role == "people":
            return [("id",)]
        if self.request.role == "statcast":
            return [(name,) for name in MEASURES]
        if self.request.is_projection:
            return [*((name,) for name in STATS if name in HEADERS), PAIR, ("hits_and_at_bats",)]
        if self.is_bare:
            return [("id",), ("name",), ("last_name",)]
        return [PAIR, ("hits_and_at_bats",), ("avg", "at_bats")]

    @cached_property
    def is_bare(self) -> bool:
        """Whether it only says whom to predict. Any other column might be a count that we failed to know."""
        known = {at for name, places in self.fields.items() if name in _OF_A_BARE_LIST for at in places}
        headed = {at for at, key in enumerate(self.keys) if key}
        return self.request.is_sent_to_fit and len(self.request.labels) == 1 and headed <= known

    @cached_property
    def score(self) -> int:
        """One more than the fields that the row names, or 0 if it could not head this kind of file."""
        # A column number fits any row, but only a header has a word there.
        places = {name: self.named(header) for name, header in self.chosen.items() if header}
        given = {name for name, at in places.items() if at and re.search(r"[^\W\d]", self.written[at[0]])}
        fits = any(given.union(each) >= {*needs} for each in self.periods.values() for needs in self.needs)
        return 1 + len(self.fields) if fits and places.keys() & PAIR <= given else 0

    def named(self, header: str) -> list[int]:
        """The columns that a user means by a header or, failing that, a number."""
        for wanted, spelled in ((cells.text(header), self.written), (header_key(header), self.keys)):
            if wanted and wanted in spelled:
                return [place for place, each in enumerate(spelled) if each == wanted]
        return [at for at in range(len(self.written)) if str(at + 1) == header]

    def pitching(self, *names: str) -> list[int]:
        """These fields' columns, be they marked as a pitcher's or not."""
        return [
            at for found in (self.fields, self.of_pitchers) for name in names for at in found.get(name, ())
        ]

    def advice(self, **places: int) -> Setting:
        """By header where that is one of a kind and safe to type, and else by number."""

        def spelled(at: int) -> str | int:
            header = self.written[at]
            return header if header.isidentifier() and self.written.count(header) == 1 else at + 1

        return self.request.columns_advice(**{name: spelled(at) for name, at in places.items()})

    @property
    def shown(self) -> str:
        return ", ".join([quoted(each) for each in self.written if each][:_MOST_SHOWN]) or "blank"

    def no_header(self) -> InvalidInputError:
        """For a file that has none, when this row comes nearest to one."""
        has_innings = self.pitching("innings", "pitching") and "at_bats" not in self.fields
        if "hits" in self.of_pitchers or (has_innings and "hits" in self.fields):
            return refusal(HITS_ALLOWED)
        wanted = {name: self.chosen.get(name, "") for name in self.needs[0]}
        found = self.fields.keys() - self.chosen | {name for name in wanted if self.named(wanted[name])}
        missing = [name for name in wanted if name not in found] or list(wanted)
        names = " and ".join(
            f"{name} ({quoted(wanted[name] or HEADERS[name][0].upper())})" for name in missing
        )
        remedy = "add a header"
        if self.source.table and self.request.has_lines:
            remedy = f"export the {self.source.table} table of {self.source.name}, with AB and H"
        advice = self.request.columns_advice(**dict.fromkeys(missing, "HEADER"))
        return refusal((f"no header names {names} among {self.shown}; {remedy}, or set ", advice), "columns")

    def ambiguous(self, rivals: Candidates) -> InvalidInputError:
        """Its advice settles every count at once, so that following it meets no second refusal."""
        name, places = next(iter(rivals.items()))
        candidates = ", ".join(f"{quoted(self.written[at])} (column {at + 1})" for at in places[:5])
        advice = self.request.columns_advice(**{name: places[0] + 1 for name, places in rivals.items()})
        return refusal((f"could be {candidates}; choose by number, as in ", advice), "columns", name)
