"""A fit's season and its last day played, from what was asked and what was read."""

from calendar import monthrange
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from truetalent.errors import InvalidInputError, Setting, Wording, refusal
from truetalent.intake.reading import Reading
from truetalent.sides.board_options import FitOptions
from truetalent.sides.file_options import FileOptions

MARCH, APRIL, OCTOBER = 3, 4, 10
# Some leagues number their seasons from 1, which says nothing of the calendar.
FIRST_YEAR = 1800


class Dating(NamedTuple):
    season: int | None
    as_of: str | None


def dating(
    reading: Reading, options: FitOptions, of_file: FileOptions | None, today: date | None = None
) -> Dating:
    today = today or datetime.now(UTC).date()
    season = reading.season or options.season or None
    if options.as_of is None:
        through_month = of_file.through_month if of_file else None
        return Dating(season, _last_day_read(reading, season, through_month, today))
    as_of, has_games = date.fromisoformat(options.as_of), bool(reading.players.trials.any())
    if as_of > today + timedelta(1):
        raise _refusal(f"{as_of} is still to come; give the last day that was played")
    if season is None and as_of.year < FIRST_YEAR:
        raise _refusal(f"{as_of} is in the year {as_of.year}; write the year in full")
    season = season or _season_of(as_of, has_games)
    if season >= FIRST_YEAR:
        _check_of_season(as_of, season, has_games)
    _check_after_games(as_of, reading, season)
    return Dating(season, options.as_of)


def _last_day_read(reading: Reading, season: int | None, month: int | None, today: date) -> str | None:
    last_day = reading.last_day
    if last_day and last_day > str(today + timedelta(1)):
        message = f"the file has a game on {last_day}, which is still to come; mend it, or set "
        raise refusal((message, Setting("through_date")), field="date")
    # Neither a numbered season nor one that is still to come has a day to give.
    if not (month and season and FIRST_YEAR <= season <= today.year):
        return last_day
    end_of_month = date(season, month, monthrange(season, month)[1])
    return max(str(min(end_of_month, today)), last_day or "")


def _season_of(day: date, has_games: bool) -> int:
    """In the winter, games are of the season that has ended, and an opening day of the one to come."""
    if has_games:
        return day.year - 1 if day.month < MARCH else day.year
    return day.year + 1 if day.month >= OCTOBER else day.year


def _check_of_season(as_of: date, season: int, has_games: bool) -> None:
    if season not in (as_of.year, _season_of(as_of, has_games)):
        raise _refusal((f"{as_of} can't be of the season {season}; mend the day, or set ", Setting("season")))


def _check_after_games(as_of: date, reading: Reading, season: int) -> None:
    if reading.last_day and str(as_of) < reading.last_day:
        remedy = ("leave it out, or count less with ", Setting("through_date", as_of))
        raise _refusal((f"{as_of} is before {reading.last_day}, whose games were counted; ", *remedy))
    # The sites count March's games with April's.
    first_month = MARCH if reading.last_month == APRIL else reading.last_month
    if first_month and (as_of.year, as_of.month) < (season, first_month):
        remedy = ("give a later day, or count less with ", Setting("through_month", as_of.month))
        raise _refusal((f"{as_of} is before month {reading.last_month}, whose games were counted; ", *remedy))


def _refusal(message: Wording) -> InvalidInputError:
    return refusal(message, "as_of")
