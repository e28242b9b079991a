"""Finding the header, and which column holds which field."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from truetalent.batting.fields import COUNTS, LATER, LATER_COUNTS, MAPPING_FIELDS
from truetalent.batting.names import fold
from truetalent.batting.options import unknown_name
from truetalent.errors import InvalidInputError, quoted
from truetalent.intake import cells
from truetalent.intake.options import PAIR, PROJECTIONS, Request
from truetalent.intake.sources import ID_SYSTEMS, UNKNOWN, recognised
from truetalent.intake.vocabulary import BATTING_GROUP, HEADERS, MONTH_OF, NOT_BATTING, PROJECTED

HITS_ALLOWED = "The table is of pitchers, and its hits are those they allowed; export the batting table"
_WORD = re.compile(r"[^\W_]+|[%+]")
# MLB.com's tables, when copied, carry their sort arrows; pandas puts `stat.` before the Stats API's counts.
_NOISE = re.compile(r"caret-(up|down)|^stats?\.")
# A count beside these is a rate or another statistic: K%, HR/FB, Hard Hit.
_NOT_A_PERIOD = frozenset(["%", "+", "per", "pct", "percent", "rate", "hard", "fb"])
_PREFIXES = tuple(f"{name}." for name in MAPPING_FIELDS)
_STAT_OF = {key: name for name, keys in PROJECTED.items() for key in keys.split()}
_MAX_HEADER = 100

Places = dict[str, list[int]]


def _words(cell: Any) -> list[str]:
    if not isinstance(cell, str) or len(cell) > _MAX_HEADER:
        return []
    return _WORD.findall(fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _NOISE.sub("", cells.text(cell)))))


def header_key(cell: Any) -> str:
    """`At-Bats`, `at_bats` and `atBats` are all `atbats`."""
    return "".join(_words(cell))


def _shown(words: Iterable[str]) -> str:
    shown = [quoted(word) for word in words if word]
    return ", ".join(shown[:15]) + (", …" if len(shown) > 15 else "")


def with_row_above(row: Sequence[Any], above: Sequence[Any]) -> list[Any]:
    """A header of two rows leaves Name or Season in the upper one, over an empty cell.

    It may also set Pitching beside Batting, and what stands under Pitching is then headed "Pitching H".
    """
    keys = [header_key(cell) for cell in above[: len(row)]]
    has_groups = any(map(BATTING_GROUP.fullmatch, keys))
    header, group = [], ""
    for cell, over, key in zip_longest(row, above[: len(row)], keys, fillvalue=""):
        if key:
            group = cells.text(over) if has_groups and not NOT_BATTING.isdisjoint(_words(over)) else ""
        is_count = group and UNKNOWN.field_of.get(header_key(cell)) in COUNTS
        header.append(f"{group} {cell}" if is_count else cell or (over if key in UNKNOWN.field_of else ""))
    return header


@dataclass
class Layout:
    """A row, read as a header."""

    row: Sequence[Any]
    request: Request
    # Field to column, counted from 0. A count of one month is `hits@4`, and a rival for a count `hits#1`.
    places: dict[str, int] = field(default_factory=dict)
    months: list[float] = field(default_factory=list)
    # A column that no header places, and whose cells look like names.
    unplaced_names: int | None = None

    def __post_init__(self) -> None:
        self.header = [cells.text(cell)[:_MAX_HEADER] for cell in self.row]
        split = list(map(_words, self.row))
        if ["abab"] in split:  # MLB.com's have each header twice.
            split = [[key[: len(key) // 2]] for key in map("".join, split)]
        self.keys = list(map("".join, split))
        self.source = recognised(self.keys)
        own, plain = self.request.named
        # The players' choices hold for another file that has the same headers.
        is_alike = all(not each or (not each.isdecimal() and self._named(each)) for each in plain.values())
        self.chosen = (plain if self.request.role == "players" or is_alike else {}) | own
        # Period to field to columns. `H` is of the period "", and `MarApr_H` of "mar apr".
        self.periods: dict[str, Places] = defaultdict(lambda: defaultdict(list))
        for place, words in enumerate(split):
            if name := self.source.field_of.get(self.keys[place]):
                self.periods[""][name].append(place)
            elif 1 < len(words) < 8 and _NOT_A_PERIOD.isdisjoint(words):
                for cut in range(1, len(words)):
                    for period, rest in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
                        if name := self.source.field_of.get("".join(rest)):
                            self.periods[" ".join(period)][name].append(place)
        self._pitchers = [
            self.periods.pop(key) for key in list(self.periods) if NOT_BATTING & set(key.split())
        ]

    def score(self) -> int:
        """How many fields the row names, or 0 if it could not head this kind of file."""
        given = {name: self._named(header) for name, header in self.chosen.items() if header}
        # A column number fits any row, but only a header has a word there.
        given = {name: at for name, at in given.items() if at and re.search(r"[^\W\d]", self.header[at[0]])}
        if any(self.chosen.get(name) and name not in given for name in PAIR):
            return 0
        fields = self.periods[""].keys() | given.keys() | {_STAT_OF.get(key) for key in self.keys}
        if self.request.role == "statcast":
            fits = bool(fields & {"xba", "xwoba"})
        else:
            fits = any(set(PAIR) <= found.keys() | given.keys() for found in self.periods.values())
            fits |= "hits_and_at_bats" in fields or (
                self.request.role in PROJECTIONS and bool(fields & PROJECTED.keys())
            )
        return fits * (1 + len(fields - {None}))

    def refusal(self) -> InvalidInputError:
        """For a file with no header, when this row comes nearest to one."""
        if (
            self._pitching("innings", "pitching")
            and any("hits" in found for found in (self.periods[""], *self._pitchers))
            and "at_bats" not in self.periods[""]
        ):
            return InvalidInputError.at(None, HITS_ALLOWED)
        wanted = (
            {"xba": "xBA"}
            if self.request.role == "statcast"
            else {"avg": "AVG"}
            if self.request.role in PROJECTIONS
            else {"hits": "H", "at_bats": "AB"}
        )
        missing = {
            name: quoted(self.chosen[name]) if self.chosen.get(name) else usual
            for name, usual in wanted.items()
            if not (self._named(self.chosen[name]) if self.chosen.get(name) else name in self.periods[""])
        } or wanted
        return self._wrong(
            f"no header near the top names {' and '.join(f'{name} ({usual})' for name, usual in missing.items())}. "
            f"The columns seem to be {_shown(self.header) or 'blank'}. Add a header, or name the columns, as in "
            f"{self.request.advice(**dict.fromkeys(missing, 'HEADER'))}"
        )

    def ambiguous(self, rivals: Places) -> InvalidInputError:
        """Its advice settles every count at once, so that following it meets no second refusal."""
        name, places = next(iter(rivals.items()))
        candidates = ", ".join(f"{quoted(self.header[place])} (column {place + 1})" for place in places[:5])
        advice = self.request.advice(**{name: places[0] + 1 for name, places in rivals.items()})
        return InvalidInputError.at(
            name, f"could be {candidates}; choose by number, as in {advice}", option="columns"
        )

    def place_fields(self) -> None:
        request = self.request
        if "history" in self.header and len(request.labels) > 1:
            raise InvalidInputError.at("history", "can't be joined to other files; send it as a file too")
        self.chosen = {self._field_name(name): header for name, header in self.chosen.items()}
        if request.backtest and request.role == "players":
            headers = filter(None, map(str.strip, (request.options.baselines or "").split(",")))
            self.chosen |= {
                f"baselines.{name}": name for name in headers if f"baselines.{name}" not in self.header
            }
        self._place_chosen({name: header for name, header in self.chosen.items() if header})
        # A column that the user has named is no other field's, but for a feature's.
        taken = {place for name, place in self.places.items() if "." not in name}
        if request.role != "statcast":
            self._place_counts(taken)
        known = dict.fromkeys(("playerid", "idplayer", *ID_SYSTEMS), "id") | self.source.field_of
        known |= _STAT_OF if request.role in PROJECTIONS else {}
        # Baseball-Reference heads two columns Pos, and the last lists every position that he played.
        place_of = {key: place for place, key in reversed(list(enumerate(self.keys))) if place not in taken}
        place_of |= {
            "pos": place for place, key in enumerate(self.keys) if key == "pos" and place not in taken
        }
        for key, name in known.items():
            if key in place_of and name not in COUNTS and name not in self.chosen:
                self.places.setdefault(name, place_of[key])
            if key in place_of and key in ID_SYSTEMS and self.chosen.get("id") != "":
                self.places.setdefault(f"id.{ID_SYSTEMS[key]}", place_of[key])
        if (
            "id" in self.places
            and self.source.id_system
            and self.keys[self.places["id"]] in HEADERS["id"].split()
        ):
            self.places.setdefault(f"id.{self.source.id_system}", self.places["id"])
        # R writes its row names under an empty header.
        if not self.header[0] and 0 not in taken and "name" not in self.chosen:
            self.places["row_name"] = 0
        for name in ("innings", "pitching"):
            self.places |= {name: place for place in self._pitching(name)[:1] if name not in self.chosen}
        written = {name: name for name in self.header if name.startswith(_PREFIXES)}
        asked = {
            f"features.{name}": name
            for name in request.features
            if not name.isdecimal() and self._named(name)
        }
        self._place_chosen(
            {name: header for name, header in (asked | written).items() if name not in self.chosen}
        )

    @property
    def may_be_pitching(self) -> bool:
        """Whether it has pitchers' columns, and nothing shows that the hits are not among them."""
        hits = sum(len(found.get("hits", ())) for found in (self.periods[""], *self._pitchers))
        is_apart = hits > ("hits" in self.periods[""]) or set(PAIR) <= self.chosen.keys()
        return not is_apart and not self.places.keys().isdisjoint(["innings", "pitching"])

    def _pitching(self, *names: str) -> list[int]:
        return [
            at
            for found in (self.periods[""], *self._pitchers)
            for name in names
            for at in found.get(name, ())
        ]

    def _wrong(self, message: str) -> InvalidInputError:
        return InvalidInputError.at("columns", message, option="columns")

    def _named(self, header: str) -> list[int]:
        """The columns that a user means by a header or, failing that, a number."""
        for wanted, spelled in ((cells.text(header), self.header), (header_key(header), self.keys)):
            if wanted and wanted in spelled:
                return [place for place, each in enumerate(spelled) if each == wanted]
        return (
            [int(header) - 1]
            if re.fullmatch(r"[1-9][0-9]{0,3}", header) and int(header) <= len(self.row)
            else []
        )

    def _field_name(self, name: str) -> str:
        known = [*HEADERS, *LATER_COUNTS, *(PROJECTED if self.request.role in PROJECTIONS else ())]
        if name in self.request.features and name not in COUNTS:
            return f"features.{name}"
        if name not in known and not name.startswith(_PREFIXES):
            raise self._wrong(f"{unknown_name(name, known)} (a feature is features.NAME)")
        return name

    def _place_chosen(self, headers: dict[str, str]) -> None:
        found = {name: self._named(header) for name, header in headers.items()}
        for name, places in found.items():
            if not places:
                raise self._wrong(
                    f"no column is headed {quoted(headers[name])}; use one of {_shown(self.header)}"
                )
            self.places[name] = places[0]
        if rivals := {name: places for name, places in found.items() if len(places) > 1}:
            raise self.ambiguous(rivals)

    def _place_counts(self, taken: set[int]) -> None:
        """Take all the counts from one period, so that April's hits never meet the season's strikeouts."""
        periods = {key: found for key, found in self.periods.items() if not found.keys().isdisjoint(PAIR)}
        later = periods.pop("later", None) or periods.pop("remaining", {})
        whole = [key for key, found in periods.items() if set(PAIR) <= found.keys()]
        monthly = {key: month for key in periods if (month := _month_of(key))}
        by_month = len(set(monthly.values())) == len(monthly) > 1 and not monthly.keys().isdisjoint(whole)
        is_cut = (
            self.request.backtest or self.request.options.through_month or self.request.options.through_date
        )
        suffixes = {"": ""}
        if anchors := [(name, self.places[name]) for name in PAIR if name in self.places]:
            holding = (
                key for key, found in periods.items() for name, at in anchors if at in found.get(name, ())
            )
            suffixes = {next(holding, ""): ""}
        elif by_month and (is_cut or "" not in whole):
            if lacking := [key for key in monthly if key not in whole]:
                raise self._wrong(
                    f"month {quoted(lacking[0])} has only one of hits and at-bats; add the other"
                )
            self.months = list(monthly.values())
            suffixes = {key: f"@{month}" for key, month in monthly.items()}
        elif len(whole) > 1 and "" not in whole:
            pairs = ({name: periods[key][name][0] for name in PAIR[::-1]} for key in whole[:5])
            choices = (
                self.request.advice(**{name: self.spelled(at) for name, at in pair.items()}) for pair in pairs
            )
            raise self._wrong(f"several columns hold hits and at-bats; choose one of {' or '.join(choices)}")
        elif whole and "" not in whole:
            suffixes = {whole[0]: ""}
        sets = [("", self._batting(self.periods[key]), suffix) for key, suffix in suffixes.items()]
        for prefix, found, suffix in (*sets, (LATER, later, "")):
            for name in COUNTS:
                free = [
                    place
                    for place in found.get(name, ())
                    if place not in taken and prefix + name not in self.chosen
                ]
                self.places |= {
                    f"{prefix}{name}{suffix}{f'#{k}' * (k > 0)}": at for k, at in enumerate(free[:5])
                }
        if (
            not self.months
            and not set(PAIR) <= self.places.keys()
            and self.request.role not in PROJECTIONS
            and "hits_and_at_bats" not in self.periods[""].keys() | self.places.keys()
        ):
            raise self.refusal()

    def spelled(self, place: int) -> str:
        """A column as advice names it: by header where that is one of a kind and safe to type, else by number."""
        header = self.header[place]
        return (
            header
            if re.fullmatch(r"[A-Za-z]\w*", header) and self._named(header) == [place]
            else str(place + 1)
        )

    def _batting(self, found: Places) -> Places:
        """Beside pitching columns, only the counts that stand with the at-bats."""
        marks, hits = self._pitching("innings", "pitching"), found.get("hits", [])
        at_bats = found.get("at_bats", [0])[0]
        start = max((at_bats if len(hits) > 1 else mark for mark in marks if mark < at_bats), default=0)
        block = range(start, min((mark for mark in marks if mark > at_bats), default=len(self.row)))
        if not any(place in block for place in hits):
            return found
        return {name: [place for place in places if place in block] for name, places in found.items()}


def _month_of(period: str) -> float | None:
    # 1 and 2 are likelier to be halves, or pandas's marks on a repeated header.
    if all(word in MONTH_OF or re.fullmatch(r"0?[3-9]|1[01]", word) for word in period.split()):
        with suppress(ValueError):
            return cells.month(period)
    return None
