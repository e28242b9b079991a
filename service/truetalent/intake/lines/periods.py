"""When each row was played: its season, month, day and game. A day is written as 20240405."""

import re
from datetime import date, datetime

import numpy as np
from dateutil import parser

from truetalent.errors import refusal
from truetalent.intake import cells, vocabulary
from truetalent.intake.column import Column
from truetalent.intake.lines.faults import Faults
from truetalent.intake.lines.other_tables import rough_trials
from truetalent.intake.rows import Rows
from truetalent.intake.sources import bbref
from truetalent.limits import MAX_HISTORY
from truetalent.sides.wording import listed
from truetalent.stats.arrays import Bools, Floats, Ints

# What a year, and a month, add to a day as it is written.
A_YEAR, A_MONTH = 10_000, 100
_NUMERIC = re.compile(r"(?:[a-z]+,? )?(\d\d?)[-/.](\d\d?)(?![\d:])")
_WITH_MONTH = re.compile(rf"\d{{4}}[-/.]\d|\d{{8}}\b|.*({'|'.join(vocabulary.MONTH_OF)})")
# A leap year that no file means; and a month that is written alone counts from its last day.
_UNWRITTEN = datetime(1604, 12, 31)
_HALF_A_CENTURY = 50


def seasons_in(table: Rows) -> Floats:
    seasons = table.text("season").parsed(cells.season)
    years = seasons[seasons >= 0]
    # 99 and 00 are neighbours.
    if len(years) and years.max() < 100 and np.ptp(years) > _HALF_A_CENTURY:
        return seasons + np.where(seasons > _HALF_A_CENTURY, 1900, 2000)
    return seasons


def without_false_seasons(table: Rows) -> Rows:
    """A college's Year is a class, and FanGraphs writes Total for a span of seasons."""
    if "season" not in table or table.layout.is_chosen("season"):
        return table
    seasons = seasons_in(table)
    if table.layout.header_key_of("season") == "season":
        return table if (seasons >= 0).any() else table.less("season")
    return (
        table
        if (seasons >= 1000).any()
        else table.with_columns({"class": table.text("season")}).less("season")
    )


def timed(lines: Rows, faults: Faults) -> Rows:
    """With season, month and day, each 0 where a line has none."""
    table, seasons = faults.table, seasons_in(faults.table)
    if "season" in table:
        faults.unreadable(
            "season", ~(seasons <= table.book.fields["season"].high), "write a year, such as 2024"
        )
    months = faults.parsed("month", cells.month, "write a month, such as 6 or June")
    lines = lines.plus(season=np.nan_to_num(seasons), month=np.nan_to_num(months), day=0)
    if "game" not in table and "date" not in table:
        return lines
    by_game = not (rough_trials(table) > table.book.most.in_a_day).any()
    if "game" in table and by_game:
        lines = lines.plus(game=table.text("game").mapped(cells.text))
    return lines if table.layout.months else _dated(lines, faults, by_game)


def _dated(lines: Rows, faults: Faults, by_game: bool) -> Rows:
    dates, has_lines = faults.table.text("date").mapped(cells.folded), lines.request.has_lines
    is_blank = dates.test(cells.is_blank)
    if (is_blank | dates.test(vocabulary.ALL_MONTHS.fullmatch)).all():
        return lines
    days = np.nan_to_num(days_in(dates))
    is_log = by_game or lines.by("name", "id", "team", "season").differ(days).any()
    if has_lines and not is_log:
        # At most the day of the export.
        return lines.plus(day=days if np.ptp(days) == 0 else 0)
    remedy = "its day is not certain; write dates as 2024-04-05"
    faults.unreadable("date", (days == 0) & (has_lines | ~is_blank), remedy)
    seasons = lines["season"] if "season" in faults.table else days // A_YEAR
    days = np.where((days > 0) & (days < A_YEAR), days + seasons * A_YEAR, days)
    return lines.plus(season=seasons, month=days % A_YEAR // A_MONTH, day=days)


class _Words(parser.parserinfo):
    def month(self, name: str) -> int | None:
        return vocabulary.MONTH_OF.get(name)


def days_in(dates: Column, *, month_first: bool = False) -> Floats:
    """Of folded cells. NaN where a day can't be read, or could be either of two."""
    reader = parser.parser(_Words())
    numeric = [match for match in map(_NUMERIC.match, dates.values) if match]
    # Whether 4/5 is in April or May shows only in the other dates.
    orders = [
        day_first
        for day_first, month in ((False, 1), (True, 2))
        if all(int(each[month]) <= 12 for each in numeric)
    ]

    def parse(text: str) -> float:
        if not (_NUMERIC.match(text) or _WITH_MONTH.match(text)):
            raise ValueError(text)
        ways = orders[: 1 if month_first else 2] if _NUMERIC.match(text) else [False]
        text = bbref.GAME_MARK.sub("", text)[:40]
        (day,) = {reader.parse(text, _UNWRITTEN, ignoretz=True, dayfirst=each).date() for each in ways}
        return _year_meant(day, text) * A_YEAR + day.month * A_MONTH + day.day

    return dates.parsed(parse)


def _year_meant(day: date, text: str) -> int:
    if day.year == _UNWRITTEN.year:
        return 0
    # 75 is 1975: no game has been played in the years to come.
    is_to_come = day.year > date.today().year + 1 and str(day.year) not in text
    return day.year - 100 if is_to_come else day.year


def order_of_play(lines: Rows) -> Floats:
    """Each line's rank within its season: by day or month, then by stint, and then as the file has them.

    In the month of a trade, the club that he came into it with is the first.
    """
    stints = np.nan_to_num(lines.text("stint").parsed(cells.count))
    ranks = np.empty(len(lines))
    ranks[np.lexsort((-_last_with_club(lines), stints, lines["day"], lines["month"]))] = np.arange(len(lines))
    return ranks


def _last_with_club(lines: Rows) -> Ints:
    """The place in time of the last earlier month or day that he played for each line's club; or -1."""
    period = lines.by("month", "day").of
    club = lines.by("man", "season", "team").of
    order = np.lexsort((period, club))
    before, after = order[:-1], order[1:]
    follows = (club[before] == club[after]) & (period[before] < period[after])
    last = np.full(len(lines), -1)
    last[after[follows]] = period[before[follows]]
    return last


def in_seasons(lines: Rows, sound: Bools) -> Bools:
    """The lines of the chosen season, and of those that can be its history."""
    request, seasons = lines.request, lines["season"]
    last: float | None = request.season
    if request.is_main:
        own = sound & ((lines["level"] == 0) | request.is_sent_to_fit)
        there = np.unique(seasons[own]).astype(int).tolist() or [0]
        _check_season_asked(lines, there)
        last = last or (None if request.backtest else there[-1])
    if last is None:
        return np.ones(len(lines), bool)
    wanted: Bools = (seasons == 0) | ((seasons <= last) & (seasons >= last - MAX_HISTORY))
    return wanted


def _check_season_asked(lines: Rows, there: list[int]) -> None:
    request, asked = lines.request, lines.request.season
    if asked is None or asked in there:
        return
    option = "season" if request.options.season else "through_date"
    if not there[-1]:
        # Of a file that gives none, the option says which season it is.
        if request.backtest and len(request.labels) == 1 and request.options.season:
            raise refusal(f"the file has no season {asked}; it gives none, so leave this out", option)
        return
    is_opening_day = asked == there[-1] + 1 and not request.backtest
    if not is_opening_day:
        raise refusal(f"the file has no season {asked}; use one of {listed(there[::-1], str)}", option)
