"""Which column holds which field."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from truetalent.errors import Parts, quoted, refusal
from truetalent.intake import cells
from truetalent.intake.keys import Figure, Key, Monthly, Rival, SiteId, in_words, key_written
from truetalent.intake.request import Request
from truetalent.intake.sources import ID_SYSTEMS, fields_in
from truetalent.intake.tables.blocks import of_its_side
from truetalent.intake.tables.headers import WHOLE_SEASON, Candidates, Header
from truetalent.intake.vocabulary import MONTH_OF
from truetalent.sides.fields import LATER
from truetalent.sides.options import unknown_name

Places = dict[Key, int]
_ID_HEADERS = ("playerid", "idplayer", *ID_SYSTEMS)
_LATER_PERIODS = ("later", "remaining")
_OF_A_REGISTER = ("name", "first_name", "last_name", "suffix", "birth_date", "birth_year", "birth_month")
_MOST_RIVALS = 5


@dataclass(frozen=True)
class Layout:
    header: Header
    # Columns are counted from 0.
    places: Mapping[Key, int]
    # Those that have columns of their own.
    months: tuple[int, ...] = ()
    # A column that no header places, and whose cells look like names.
    unplaced_names: int | None = None

    def less(self, name: str) -> Self:
        return replace(self, places={key: at for key, at in self.places.items() if key != name})

    def header_of(self, key: Key) -> str:
        return self.header.written[self.places[key]] if key in self.places else str(key)

    def header_key_of(self, key: Key) -> str:
        return self.header.keys[self.places[key]]

    def is_chosen(self, name: str) -> bool:
        """Whether the user has placed the field, or turned it off."""
        return name in self.header.chosen

    def with_rivals(self, key: Key) -> list[Key]:
        """The key, and those of any further columns that are headed alike."""
        return [
            each
            for each in (key, *(Rival(key, number) for number in range(1, _MOST_RIVALS)))
            if each in self.places
        ]

    @property
    def needed(self) -> list[Key]:
        """The columns that make the table what it is. A row with nothing in them is no line."""
        monthly = [Monthly(name, month) for month in self.months for name in self.header.request.book.anchors]
        if monthly:
            return [key for key in self.places if key in monthly]
        met = {name for needs in self.header.needs if self.places.keys() >= {*needs} for name in needs}
        return [key for key in self.places if key in met]


def laid_out(header: Header) -> Layout:
    places = _by_user(header)
    # A column that the user has named is no other field's, but for a feature's.
    taken = {at for key, at in places.items() if not isinstance(key, Figure)}
    months: tuple[int, ...] = ()
    if header.has_counts:
        counts, months = _counts(header, places, taken)
        places |= counts
    place_of = _free_columns(header, taken)
    places |= _ids(header, place_of, places)
    places |= _by_header(header, place_of, places)
    if "pitching" in header.request.book.headers:
        places |= {name: at for name in ("innings", "pitching") for at in header.of_either(name)[:1]}
    if not header.written[0] and 0 not in taken and "name" not in header.chosen:
        places["row_name"] = 0
    return Layout(header, places, months)


def _by_user(header: Header) -> Places:
    """The columns that an option or a covariate names, or that are headed as features.speed is."""
    request = header.request
    baselines = re.findall(r"[^, ][^,]*", request.options.baselines or "") if request.is_main else []
    asked: dict[Key, str] = {Figure("baselines", name): name for name in baselines}
    asked |= {Figure("features", name): name for name in request.features if header.named(name)}
    asked |= {key: name for name in header.written if isinstance(key := key_written(name), Figure)}
    asked |= {_key_chosen(name, request): each for name, each in header.chosen.items()}
    found = {key: header.named(each) for key, each in asked.items() if each}
    if lacking := [asked[key] for key, places in found.items() if not places]:
        raise refusal(f"no column is headed {quoted(lacking[0])}, only {header.shown}", "columns")
    if rivals := {str(key): places for key, places in found.items() if len(places) > 1}:
        raise header.ambiguous(rivals)
    return {key: places[0] for key, places in found.items()}


def _key_chosen(name: str, request: Request) -> Key:
    book = request.book
    if name in request.features and name not in book.counts:
        return Figure("features", name)
    later = (LATER + name for name in (*book.counts, *book.anchors))
    known, key = [*book.headers, *later], key_written(name)
    if name not in known and not isinstance(key, Figure):
        raise refusal(f"{unknown_name(name, known)} (a feature is features.NAME)", "columns")
    return key


def _free_columns(header: Header, taken: Set[int]) -> dict[str, int]:
    place_of: dict[str, int] = {}
    for at, key in enumerate(header.keys):
        # Baseball-Reference heads two columns Pos, and the last lists every position that he played.
        if at not in taken and (key not in place_of or key == "pos"):
            place_of[key] = at
    return place_of


def _ids(header: Header, place_of: Mapping[str, int], placed: Places) -> Places:
    if header.chosen.get("id") == "":
        return {}
    there = [
        key for key in dict.fromkeys([*_ID_HEADERS, *header.request.book.headers["id"]]) if key in place_of
    ]
    places: Places = {"id": place_of[there[0]]} if there and "id" not in placed else {}
    by_system: dict[str, list[int]] = {}
    if "id" in placed and (system := ID_SYSTEMS.get(header.keys[placed["id"]])):
        by_system[system] = [placed["id"]]
    for key in there:
        if key in ID_SYSTEMS:
            by_system.setdefault(ID_SYSTEMS[key], []).append(place_of[key])
        elif header.source.id_system:
            # Of its plain ids only the first is the site's: Lahman's ID numbers the rows.
            by_system.setdefault(header.source.id_system, [place_of[key]])
    for system, columns in by_system.items():
        places |= _with_rivals(SiteId(system), columns)
    return places


def _by_header(header: Header, place_of: Mapping[str, int], placed: Places) -> Places:
    """The fields that are neither counts nor ids."""
    book = header.request.book
    unread = {"id", *book.added_up, *header.chosen, *_unwanted(header, placed)}
    marked = ((name, at) for name, places in header.fields.items() for at in places if at in header.marked)
    places: Places = {name: at for name, at in marked if name not in unread and at in place_of.values()}
    for key, name in fields_in(header.source, book).items():
        if key in place_of and name not in unread:
            places.setdefault(name, place_of[key])
    return places


def _unwanted(header: Header, placed: Places) -> set[str]:
    request, book = header.request, header.request.book
    if request.role == "people":
        return book.headers.keys() - {*_OF_A_REGISTER, *book.labels, *book.from_a_register}
    unwanted = {"birth_date", "birth_year", "birth_month", "suffix"}
    if request.is_projection:
        return unwanted
    # A count is worked out from a rate only where it is not given.
    has_trials = not placed.keys().isdisjoint(book.rough_trials)
    wanted = {rate.stat for rate in book.rates if has_trials and rate.gives not in placed}
    return unwanted | ({"plate_appearances", *book.side.public_stats} - book.fields.keys() - wanted)


def _with_rivals(key: Key, columns: Sequence[int]) -> Places:
    return {Rival(key, number) if number else key: at for number, at in enumerate(columns[:_MOST_RIVALS])}


def _counts(header: Header, placed: Places, taken: Set[int]) -> tuple[Places, tuple[int, ...]]:
    """All the counts are of one period, so that April's hits never meet the season's strikeouts."""
    book = header.request.book
    counts = dict.fromkeys([*book.counts, *book.anchors])
    periods = {name: found for name, found in header.periods.items() if found.keys() & book.anchors}
    later = next((periods[name] for name in _LATER_PERIODS if name in periods), {})
    periods = {name: found for name, found in periods.items() if name not in _LATER_PERIODS}
    anchors = {placed[name] for name in book.anchors if name in placed}
    months = {} if anchors else _months(header, periods)

    def candidates() -> Iterator[tuple[Key, Sequence[int]]]:
        yield from ((LATER + name, later.get(name, ())) for name in counts)
        for period, month in months.items():
            yield from ((Monthly(name, month), periods[period].get(name, ())) for name in counts)
        if not months:
            found = of_its_side(header, header.periods[_one_period(header, periods, anchors)])
            yield from ((name, found.get(name, ())) for name in book.added_up)

    places: Places = {}
    for key, columns in candidates():
        if columns and str(key) not in header.chosen:
            places |= _with_rivals(key, [at for at in columns if at not in taken])
    return places, tuple(months.values())


def _with_lines(header: Header, periods: Mapping[str, Candidates]) -> list[str]:
    return [name for name, found in periods.items() if header.request.book.has_line(found.keys())]


def _months(header: Header, periods: Mapping[str, Candidates]) -> dict[str, int]:
    """Period to month, if the table is to be read month by month."""
    months = {name: month for name in periods if (month := _month_of(name))}
    complete, request = _with_lines(header, periods), header.request
    are_months = len(set(months.values())) == len(months) > 1 and months.keys() & complete
    if not are_months or (WHOLE_SEASON in complete and not (request.backtest or request.is_cut)):
        return {}
    if lacking := sorted(months.keys() - complete):
        wanted = " or ".join(map(in_words, request.book.lines[0]))
        raise refusal(f"month {quoted(lacking[0])} lacks {wanted}; add the column", "columns")
    return months


def _month_of(period: str) -> int:
    # 1 and 2 are likelier to be halves, or pandas's marks on a repeated header.
    if all(word in MONTH_OF or re.fullmatch(r"0?[3-9]|1[01]", word) for word in period.split()):
        with suppress(ValueError):
            return int(cells.month(period))
    return 0


def _one_period(header: Header, periods: Mapping[str, Candidates], anchors: Set[int]) -> str:
    """`anchors` are the columns of a line, such as hits and at-bats, that the user has named."""
    if anchors:
        anchored = (name for name, found in periods.items() if anchors & {*chain(*found.values())})
        return min(anchored, default=WHOLE_SEASON)
    complete = _with_lines(header, periods)
    if len(complete) > 1 and WHOLE_SEASON not in complete:
        ways: Parts = ()
        book = header.request.book
        for period in complete[:_MOST_RIVALS]:
            places = {name: periods[period][name][0] for name in book.anchors if name in periods[period]}
            ways += (" or ", header.advice(**places))
        held = " and ".join(map(in_words, book.lines[0]))
        raise refusal((f"several columns hold {held}; set ", *ways[1:]), "columns")
    return min(complete, default=WHOLE_SEASON)
