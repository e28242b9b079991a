"""How many games a club has played, and how many it has left."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

import numpy as np

from truetalent.models.method import When
from truetalent.models.population import majors
from truetalent.sides.clubs import clubs_called
from truetalent.stats.arrays import Floats

GAMES, CLUBS = 162, 30
# Fewer lines than this tell nothing of the calendar: one may be mistyped, or a part-timer's.
_FEWEST_LINES = 3
# Lines tell the games played to within this share, and this over the root of their number. Most exports that
# are nearer the end than that are of a finished season.
_UNSURE, _UNSURE_OF_ONE = 0.015, 0.25
# Lines overstate the games played by less than this. Any that are so much longer than a season are careers.
_LONGEST = 1.25
# The days after which the break starts and ends, in a usual season.
_BREAK = ("07-12", "07-15")
# A regular has at least this share of the second busiest's playing time.
_REGULAR = 0.6


@dataclass(frozen=True)
class Club:
    """One side of a major-league club."""

    time_in_a_game: float
    regulars: int


@dataclass(frozen=True)
class Schedule:
    """Both are None where they are not known."""

    played: float | None
    left: float | None
    is_majors: bool
    # Playing time in one of its games, over that in one of the majors'.
    game_length: float = 1.0
    # In the majors, its year if that is known.
    season: int | None = None

    @property
    def is_finished(self) -> bool:
        return self.is_majors and self.left == 0


@dataclass(frozen=True)
class Played:
    """This season's lines, as far as they tell of the calendar."""

    trials: Floats
    teams: list[str | None]
    # The majors' games in which the busiest would have played so much.
    by_busiest: float
    # The games that a club is seen to have played, or 0 where the lines don't show them.
    games: float


def of_the_majors(lines: Played, side: str, when: When, club: Club) -> Schedule:
    year = when.season if majors.is_year(when.season) else None
    whole = GAMES * majors.share_of_full_season(side, year) if year else GAMES
    played, left = _by_lines(lines, club), when.games_left
    if played is not None and played > (1.0 - _doubt(lines)) * whole:
        played = whole if played < _LONGEST * GAMES else None
    passed = played
    # A day before the first game says nothing of lines that have been played.
    if year and when.as_of and ((by_date := whole * _share_played(side, year, when.as_of)) or not played):
        # However early the date, nobody's pace is more than his games could hold.
        passed, played = by_date, max(by_date, (played or 0.0) / _LONGEST)
    if left is not None:
        return Schedule(max(whole - left, 0.0) if played is None else played, left, True, season=year)
    return Schedule(played, None if passed is None else round(whole - passed), True, season=year)


def _share_played(side: str, year: int, day: str) -> float:
    """By the days that have passed, less those of the All-Star break."""

    def passed(by: str) -> float:
        return majors.share_of_full_season(side, year, by) / majors.share_of_full_season(side, year)

    start, end = (passed(f"{year}-{each}") for each in _BREAK)
    now = passed(day)
    return (now - min(max(now - start, 0.0), end - start)) / (1.0 - (end - start))


def of_own_league(lines: Played, when: When) -> Schedule:
    """Its games may be shorter than the majors', which shows only if the players' games were sent."""
    if when.games_left is None:
        return Schedule(None, None, False)
    as_majors, games = lines.by_busiest, lines.games
    if not (as_majors and games):
        return Schedule(as_majors, when.games_left, False)
    return Schedule(games, when.games_left, False, as_majors / games)


def _doubt(lines: Played) -> float:
    return _UNSURE + _UNSURE_OF_ONE / sqrt(max(int(np.count_nonzero(lines.trials)), 1))


def _by_lines(lines: Played, club: Club) -> float | None:
    """Each sign falls short where too few were sent, so the largest is taken."""
    if not (have_played := np.count_nonzero(lines.trials)):
        return 0.0
    if have_played < _FEWEST_LINES:
        return None
    in_all = float(np.minimum(lines.trials, second_largest(lines.trials)).sum())
    # Whatever their clubs are called, one holds only so many regulars.
    regulars = len(regulars_among(lines.trials))
    clubs = max(_clubs_represented(lines.teams), min(regulars / club.regulars, CLUBS))
    by_clubs = in_all / (clubs * club.time_in_a_game)
    return max(by_clubs, lines.by_busiest, lines.games)


def _clubs_represented(teams: list[str | None]) -> int:
    """Counted high: a line with no one club, such as a traded man's total, may be of any."""
    if not any(teams):
        return min(len(teams), CLUBS)
    named = [(clubs_called(team or ""), count) for team, count in Counter(teams).items()]
    clubs = {called[0] for called, _ in named if len(called) == 1}
    return min(len(clubs) + sum(count for called, count in named if len(called) != 1), CLUBS)


def regulars_among(trials: Floats) -> Floats:
    """The busiest first."""
    return np.sort(trials[trials > _REGULAR * second_largest(trials)])[::-1]


def second_largest(values: Floats) -> float:
    """0 unless two are given."""
    given = values[~np.isnan(values)]
    return float(np.partition(given, -2)[-2]) if len(given) > 1 else 0.0
