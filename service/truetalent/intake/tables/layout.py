"""Which column holds which field."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from truetalent.errors import Parts, quoted, refusal
from truetalent.intake import cells
from truetalent.intake.keys import (
    OTHER_LABELS,
    PAIR,
    SIDE_COUNTS,
    Figure,
    Key,
    Monthly,
    Rival,
    SiteId,
    key_written,
)
from truetalent.intake.sources import ID_SYSTEMS, fields_in
from truetalent.intake.tables.headers import WHOLE_SEASON, Candidates, Header
from truetalent.intake.vocabulary import FIELDING, HEADERS, MONTH_OF
from truetalent.sides.fields import COUNTS, FIELDS, LATER, LATER_COUNTS
from truetalent.sides.options import unknown_name
from truetalent.sides.stat_table import STATS

Places = dict[Key, int]
_ID_HEADERS = ("playerid", "idplayer", *ID_SYSTEMS, *HEADERS["id"])
_LATER_PERIODS = ("later", "remaining")
_OF_A_REGISTER = ("name", "first_name", "last_name", "suffix", "birth_date", "birth_year", "birth_month")
_MOST_RIVALS = 5
_ADDED_UP = (*COUNTS, "steals_and_attempts")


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
        monthly = [Monthly(name, month) for month in self.months for name in PAIR]
        if monthly:
            return [key for key in self.places if key in monthly]
        met = {name for needs in self.header.needs if self.places.keys() >= {*needs} for name in needs}
        return [key for key in self.places if key in met]


def laid_out(header: Header) -> Layout:
    places = _by_user(header)
    # A column that the user has named is no other field's, but for a feature's.
    taken = {at for key, at in places.items() if not isinstance(key, Figure)}
    months: tuple[int, ...] = ()
    if PAIR in header.needs:
        counts, months = _counts(header, places, taken)
        places |= counts
    place_of = _free_columns(header, taken)
    places |= _ids(header, place_of, places)
    places |= _by_header(header, place_of, places)
    places |= {name: at for name in ("innings", "pitching") for at in header.pitching(name)[:1]}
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
    asked |= {_key_chosen(name, request.features): each for name, each in header.chosen.items()}
    found = {key: header.named(each) for key, each in asked.items() if each}
    if lacking := [asked[key] for key, places in found.items() if not places]:
        raise refusal(f"no column is headed {quoted(lacking[0])}, only {header.shown}", "columns")
    if rivals := {str(key): places for key, places in found.items() if len(places) > 1}:
        raise header.ambiguous(rivals)
    return {key: places[0] for key, places in found.items()}


def _key_chosen(name: str, features: Sequence[str]) -> Key:
    if name in features and name not in COUNTS:
        return Figure("features", name)
    known, key = [*HEADERS, *LATER_COUNTS], key_written(name)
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
    there = [key for key in dict.fromkeys(_ID_HEADERS) if key in place_of]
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
    unread = {"id", *_ADDED_UP, *header.chosen, *_unwanted(header, placed)}
    places: Places = {}
    for key, name in fields_in(header.source).items():
        if key in place_of and name not in unread:
            places.setdefault(name, place_of[key])
    return places


def _unwanted(header: Header, placed: Places) -> set[str]:
    request = header.request
    if request.role == "people":
        return HEADERS.keys() - {*_OF_A_REGISTER, *OTHER_LABELS}
    unwanted = {"birth_date", "birth_year", "birth_month", "suffix"}
    if request.is_projection:
        return unwanted
    # Hits are worked out from the average only where they are not given.
    lacks_hits = "at_bats" in placed and "hits" not in placed
    stats = {"plate_appearances", *STATS} - FIELDS.keys()
    return unwanted | (stats - {"avg"} if lacks_hits else stats)


def _with_rivals(key: Key, columns: Sequence[int]) -> Places:
    return {Rival(key, number) if number else key: at for number, at in enumerate(columns[:_MOST_RIVALS])}


def _counts(header: Header, placed: Places, taken: Set[int]) -> tuple[Places, tuple[int, ...]]:
    """All the counts are of one period, so that April's hits never meet the season's strikeouts."""
    periods = {name: found for name, found in header.periods.items() if found.keys() & PAIR}
    later = next((periods[name] for name in _LATER_PERIODS if name in periods), {})
    periods = {name: found for name, found in periods.items() if name not in _LATER_PERIODS}
    anchors = {placed[name] for name in PAIR if name in placed}
    months = {} if anchors else _months(header, periods)

    def candidates() -> Iterator[tuple[Key, Sequence[int]]]:
        yield from ((LATER + name, later.get(name, ())) for name in COUNTS)
        for period, month in months.items():
            yield from ((Monthly(name, month), periods[period].get(name, ())) for name in COUNTS)
        if not months:
            found = _of_batting(header, header.periods[_one_period(header, periods, anchors)])
            found = _of_running(header, found)
            yield from ((name, found.get(name, ())) for name in _ADDED_UP)

    places: Places = {}
    for key, columns in candidates():
        if columns and str(key) not in header.chosen:
            places |= _with_rivals(key, [at for at in columns if at not in taken])
    return places, tuple(months.values())


def _with_both(periods: Mapping[str, Candidates]) -> list[str]:
    return [name for name, found in periods.items() if found.keys() >= {*PAIR}]


def _months(header: Header, periods: Mapping[str, Candidates]) -> dict[str, int]:
    """Period to month, if the table is to be read month by month."""
    months = {name: month for name in periods if (month := _month_of(name))}
    complete, request = _with_both(periods), header.request
    are_months = len(set(months.values())) == len(months) > 1 and months.keys() & complete
    if not are_months or (WHOLE_SEASON in complete and not (request.backtest or request.is_cut)):
        return {}
    if lacking := sorted(months.keys() - complete):
        raise refusal(f"month {quoted(lacking[0])} lacks hits or at-bats; add the column", "columns")
    return months


def _month_of(period: str) -> int:
    # 1 and 2 are likelier to be halves, or pandas's marks on a repeated header.
    if all(word in MONTH_OF or re.fullmatch(r"0?[3-9]|1[01]", word) for word in period.split()):
        with suppress(ValueError):
            return int(cells.month(period))
    return 0


def _one_period(header: Header, periods: Mapping[str, Candidates], anchors: Set[int]) -> str:
    """`anchors` are the columns of hits or at-bats that the user has named."""
    if anchors:
        anchored = (name for name, found in periods.items() if anchors & {*chain(*found.values())})
        return min(anchored, default=WHOLE_SEASON)
    complete = _with_both(periods)
    if len(complete) > 1 and WHOLE_SEASON not in complete:
        ways: Parts = ()
        for period in complete[:_MOST_RIVALS]:
            ways += (" or ", header.advice(**{name: periods[period][name][0] for name in PAIR}))
        raise refusal(("several columns hold hits and at-bats; set ", *ways[1:]), "columns")
    return min(complete, default=WHOLE_SEASON)


def _of_running(header: Header, found: Candidates) -> Candidates:
    """Without the games, runs and steals that stand among a pitcher's or a fielder's columns."""
    fielding = [at for at, key in enumerate(header.keys) if key in FIELDING]
    marks = [*header.pitching("innings", "pitching"), *fielding]
    at_bats = min(found.get("at_bats", ()), default=0)
    end = min((at for at in marks if at > at_bats), default=len(header.keys))
    follows_a_block = any(at < at_bats for at in marks)

    def start(name: str) -> int:
        # A batting line opens with G, PA and AB.
        return at_bats - 2 * (name == "games") if follows_a_block else 0

    names = (*SIDE_COUNTS, "steals_and_attempts")
    return {
        **found,
        **{name: [at for at in found.get(name, ()) if start(name) <= at < end] for name in names},
    }


def _of_batting(header: Header, found: Candidates) -> Candidates:
    """Beside pitching columns, only the counts that stand with the at-bats."""
    marks = header.pitching("innings", "pitching")
    at_bats = min(found.get("at_bats", ()), default=0)
    start = max((at for at in marks if at < at_bats), default=0)
    if any(at < at_bats for at in marks) and len(found.get("hits", ())) > 1:
        # The pitching has hits of its own, so its block runs up to the at-bats.
        start = at_bats
    end = min((at for at in marks if at > start), default=len(header.keys))
    inside = {name: [at for at in places if start <= at < end] for name, places in found.items()}
    return inside if inside.get("hits") else found
