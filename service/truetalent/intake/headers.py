"""A row read as a header: whether it is one, and which column holds which field."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, zip_longest
from typing import Any

from truetalent.errors import InvalidInputError, quoted, refusal
from truetalent.intake import cells
from truetalent.intake.given import Request
from truetalent.intake.sources import ID_SYSTEMS, UNKNOWN, recognised
from truetalent.intake.vocabulary import BATTING_GROUP, HEADERS, MONTH_OF, NOT_BATTING
from truetalent.limits import MAX_COLUMNS
from truetalent.sides.fields import COUNTS, LATER, LATER_COUNTS, MAPPING_FIELDS
from truetalent.sides.names import fold
from truetalent.sides.options import unknown_name
from truetalent.sides.stat_table import STATS

Places = dict[str, list[int]]
PAIR = ("hits", "at_bats")
HITS_ALLOWED = "The table is of pitchers, and its hits are those they allowed; export the batting table"
# MLB.com's tables, when copied, carry their sort arrows; pandas puts `stat.` before the Stats API's counts.
_NOISE = re.compile(r"caret-(up|down)|^stats?\.|(?<=[a-z])(?=[A-Z])")
# A count beside these is a rate or another statistic: K%, HR/FB, Hard Hit.
_NOT_A_PERIOD = frozenset(["%", "+", "per", "pct", "percent", "rate", "hard", "fb"])
_IDS = dict.fromkeys(("playerid", "idplayer", *ID_SYSTEMS), "id")
_PREFIXES = tuple(f"{name}." for name in MAPPING_FIELDS)


def _words(cell: Any) -> list[str]:
    is_header = isinstance(cell, str) and len(cell) <= 100
    return re.findall(r"[^\W_]+|[%+]", fold(_NOISE.sub(" ", cells.text(cell)))) if is_header else []


def header_key(cell: Any) -> str:
    """`At-Bats`, `at_bats` and `atBats` are all `atbats`."""
    return "".join(_words(cell))


def with_row_above(row: Sequence[Any], above: Sequence[Any]) -> list[Any]:
    """A header of two rows leaves Name in the upper one, and may set Pitching over its counts there."""
    header, group, has_groups = [], "", any(BATTING_GROUP.fullmatch(header_key(cell)) for cell in above)
    for cell, over in zip_longest(row, above[: len(row)], fillvalue=""):
        if key := header_key(over):
            group = f"{over} " if has_groups and NOT_BATTING.search(" ".join(_words(over))) else ""
        is_count = UNKNOWN.field_of.get(header_key(cell)) in COUNTS
        header.append(group + cell if is_count else cell or (over if key in UNKNOWN.field_of else ""))
    return header


class Layout:
    def __init__(self, row: Sequence[Any], request: Request) -> None:
        self.request, self.header = request, [cells.text(cell)[:100] for cell in row[:MAX_COLUMNS]]
        split = list(map(_words, row[:MAX_COLUMNS]))
        if ["abab"] in split:  # MLB.com's have each header twice.
            split = [[key[: len(key) // 2]] for key in map("".join, split)]
        self.keys = list(map("".join, split))
        self.source = recognised(set(self.keys))
        # Field to column, counted from 0. A count of one month is `hits@4`, and a rival for one `hits#1`.
        self.places, self.months = dict[str, int](), list[float]()
        # A column that no header places, and whose cells look like names.
        self.unplaced_names: int | None = None
        own, plain = request.named
        # The players' choices hold for another file that has the same headers.
        is_alike = all(not each or (not each.isdecimal() and self._named(each)) for each in plain.values())
        self.chosen = (plain if request.is_main or is_alike else {}) | own
        # Period to field to columns. `H` is of the period "", `MarApr_H` of "mar apr", and `P_H` a pitcher's.
        self.periods: dict[str, Places] = defaultdict(lambda: defaultdict(list))
        for place, (key, words) in enumerate(zip(self.keys, split, strict=True)):
            is_cut = key not in self.source.field_of and len(words) < 8 and _NOT_A_PERIOD.isdisjoint(words)
            cuts = [(words[:cut], words[cut:]) for cut in range(1, len(words) * is_cut)]
            for period, rest in (([], words), *cuts, *(pair[::-1] for pair in cuts)):
                if name := self.source.field_of.get("".join(rest)):
                    named = " ".join(period)
                    self.periods["pitchers" if NOT_BATTING.search(named) else named][name].append(place)
        self.fields, self._pitchers = self.periods[""], self.periods.pop("pitchers", {})
        # A table has every field of one of these sets.
        figures = () if request.has_lines else ("xba", "xwoba") if request.role == "statcast" else STATS
        self.needs = [(name,) for name in figures] + [PAIR, ("hits_and_at_bats",)] * ("xba" not in figures)

    def score(self) -> int:
        """How many fields the row names, or 0 if it could not head this kind of file."""
        # A column number fits any row, but only a header has a word there.
        places = {name: self._named(header)[:1] for name, header in self.chosen.items() if header}
        given = {name for name, at in places.items() if at and re.search(r"[^\W\d]", self.header[at[0]])}
        fits = any(given.union(each) >= {*needs} for each in self.periods.values() for needs in self.needs)
        return fits * (places.keys() & PAIR <= given) * (1 + len(self.fields))

    def no_header(self) -> InvalidInputError:
        """For a file that has none, when this row comes nearest to one."""
        has_innings = self.pitching("innings", "pitching") and "at_bats" not in self.fields
        if "hits" in self._pitchers or (has_innings and "hits" in self.fields):
            return refusal(HITS_ALLOWED)
        wanted = {name: self.chosen.get(name, "") for name in self.needs[0]}
        found = self.fields.keys() - self.chosen | {name for name in wanted if self._named(wanted[name])}
        missing = [name for name in wanted if name not in found] or list(wanted)
        names = (f"{name} ({quoted(wanted[name] or HEADERS[name].split()[0].upper())})" for name in missing)
        advice = f"add a header, or set {self.request.advice(**dict.fromkeys(missing, 'HEADER'))}"
        return refusal(f"no header names {' and '.join(names)} among {self._shown()}; {advice}", "columns")

    def ambiguous(self, rivals: Places) -> InvalidInputError:
        """Its advice settles every count at once, so that following it meets no second refusal."""
        name, places = next(iter(rivals.items()))
        candidates = ", ".join(f"{quoted(self.header[place])} (column {place + 1})" for place in places[:5])
        advice = self.request.advice(**{name: places[0] + 1 for name, places in rivals.items()})
        return refusal(f"could be {candidates}; choose by number, as in {advice}", "columns", name)

    def advice(self, **places: int) -> str:
        """By header where that is one of a kind and safe to type, and else by number."""
        once = {at: each for at, each in enumerate(self.header) if self.header.count(each) == 1}
        safe = {at: each for at, each in once.items() if each.isidentifier()}
        return self.request.advice(**{name: safe.get(at, at + 1) for name, at in places.items()})

    def pitching(self, *names: str) -> list[int]:
        """These fields' columns, be they marked as a pitcher's or not."""
        return [at for found in (self.fields, self._pitchers) for name in names for at in found.get(name, ())]

    def place_fields(self) -> None:
        request = self.request
        self.chosen = {self._field_name(name): header for name, header in self.chosen.items()}
        written = {name: name for name in self.header if name.startswith(_PREFIXES)}
        features = {f"features.{name}": name for name in request.features if self._named(name)}
        baselines = re.findall(r"[^, ][^,]*", request.options.baselines or "") if request.is_main else []
        headers = {f"baselines.{name}": name for name in baselines} | features | written | self.chosen
        found = {name: self._named(header) for name, header in headers.items() if header}
        for name in (name for name, places in found.items() if not places):
            raise refusal(f"no column is headed {quoted(headers[name])}, only {self._shown()}", "columns")
        if rivals := {name: places for name, places in found.items() if len(places) > 1}:
            raise self.ambiguous(rivals)
        self.places = {name: places[0] for name, places in found.items()}
        # A column that the user has named is no other field's, but for a feature's.
        taken = {place for name, place in self.places.items() if "." not in name}
        if PAIR in self.needs:
            self._place_counts(taken)
        # Baseball-Reference heads two columns Pos, and the last lists every position that he played.
        free = [(key, at) for at, key in enumerate(self.keys) if at not in taken]
        place_of = dict(free[::-1] + [each for each in free if each[0] == "pos"])
        unread = {*COUNTS, *self.chosen, *(STATS if request.has_lines else ())}
        for key, name in (_IDS | self.source.field_of).items():
            if key in place_of and name not in unread:
                self.places.setdefault(name, place_of[key])
            system = ID_SYSTEMS.get(key, self.source.id_system) if name == "id" else ""
            if key in place_of and system and name in self.places:
                self.places.setdefault(f"id.{system}", place_of[key])
        self.places |= {name: at for name in ("innings", "pitching") for at in self.pitching(name)[:1]}
        if not self.header[0] and 0 not in taken and "name" not in self.chosen:
            self.places["row_name"] = 0

    def _shown(self) -> str:
        return ", ".join([quoted(each) for each in self.header if each][:15]) or "blank"

    def _named(self, header: str) -> list[int]:
        """The columns that a user means by a header or, failing that, a number."""
        for wanted, spelled in ((cells.text(header), self.header), (header_key(header), self.keys)):
            if wanted and wanted in spelled:
                return [place for place, each in enumerate(spelled) if each == wanted]
        return [at for at in range(len(self.header)) if str(at + 1) == header]

    def _field_name(self, name: str) -> str:
        if name in self.request.features and name not in COUNTS:
            return f"features.{name}"
        if name not in (known := [*HEADERS, *LATER_COUNTS]) and not name.startswith(_PREFIXES):
            raise refusal(f"{unknown_name(name, known)} (a feature is features.NAME)", "columns")
        return name

    def _place_counts(self, taken: set[int]) -> None:
        """Take all the counts from one period, so that April's hits never meet the season's strikeouts."""
        periods = {key: found for key, found in self.periods.items() if found.keys() & PAIR}
        sets = {(LATER, ""): periods.pop("later", None) or periods.pop("remaining", {})}
        whole = [key for key, found in periods.items() if found.keys() >= {*PAIR}]
        monthly = {key: month for key in periods if (month := _month_of(key))}
        by_month = len(set(monthly.values())) == len(monthly) > 1 and monthly.keys() & whole
        if anchors := {self.places[name] for name in PAIR if name in self.places}:
            whole = [key for key, found in periods.items() if anchors & {*chain(*found.values())}]
        elif by_month and (self.request.backtest or self.request.is_cut or "" not in whole):
            for key in monthly.keys() - whole:
                raise refusal(f"month {quoted(key)} lacks hits or at-bats; add the column", "columns")
            self.months = list(monthly.values())
            sets |= {("", f"@{month}"): periods[key] for key, month in monthly.items()}
        elif len(whole) > 1 and "" not in whole:
            choices = (self.advice(**{name: periods[key][name][0] for name in PAIR}) for key in whole[:5])
            raise refusal(f"several columns hold hits and at-bats; set {' or '.join(choices)}", "columns")
        if not self.months:
            sets["", ""] = self._batting(self.periods[min(whole, default="")].copy())
        for (prefix, suffix), found in sets.items():
            for name in (name for name in COUNTS if prefix + name not in self.chosen):
                for rival, place in enumerate([at for at in found.get(name, ()) if at not in taken][:5]):
                    self.places[prefix + name + suffix + f"#{rival}" * bool(rival)] = place

    def _batting(self, found: Places) -> Places:
        """Beside pitching columns, only the counts that stand with the at-bats."""
        marks, at_bats = self.pitching("innings", "pitching"), min(found["at_bats"], default=0)
        start = max((at_bats if found["hits"][1:] else at for at in marks if at < at_bats), default=0)
        block = range(start, min((at for at in marks if at > start), default=len(self.header)))
        inside = {name: [at for at in places if at in block] for name, places in found.items()}
        return inside if inside.get("hits") else found


def _month_of(period: str) -> float:
    # 1 and 2 are likelier to be halves, or pandas's marks on a repeated header.
    if all(word in MONTH_OF or re.fullmatch(r"0?[3-9]|1[01]", word) for word in period.split()):
        with suppress(ValueError):
            return cells.month(period)
    return 0
