"""What tells of a player's time to come, on either side: the terms of `playing_time`'s regressions."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from truetalent.models.filter.usage import Roles, over_usual_age
from truetalent.models.worth.playing_time import Bands
from truetalent.models.worth.rates import Numbers
from truetalent.models.worth.schedule import GAMES, Club, Played, Schedule
from truetalent.sides.players import Columns, Players
from truetalent.sides.stats import Counts
from truetalent.stats.arrays import Bools, Floats

# A club's games in the days that recent play covers.
_RECENT_GAMES = 26.5
# The games after which this season's pace is half settled, and those left at which a span is half short.
_SETTLING, _SHORT = 15.0, 20.0
# The most of a side's units of quality that are believed.
_MOST_QUALITY = 3.0
# The terms whose slopes change with the years until a season, and those that count for more on opening day.
_FADING = (
    *("one", "settled", "pace", "last", "last known"),
    *("quality", "age", "age squared", "age known", "outsider"),
)
_ON_OPENING_DAY = ("one", "last root", "quality", "age", "outsider")

Terms = dict[str, Floats]


@dataclass(frozen=True)
class Job(ABC):
    """What is known of each one's hold on a job. Paces are shares of the most. Each side has a subclass."""

    bands: ClassVar[Bands]
    club: ClassVar[Club]
    # The most playing time that anybody has for each of his club's games.
    most_in_a_game: ClassVar[float]
    # The difference in the stat that runs follow by which a player counts as 1 better.
    unit_of_quality: ClassVar[float]
    # The fields of his recent play and of a projection's playing time.
    recent_field: ClassVar[str]
    projected_field: ClassVar[str]
    # Of the side's own terms: those whose slopes change with the years, and those that do in a short span.
    fading: ClassVar[tuple[str, ...]]
    pressing: ClassVar[tuple[str, ...]]

    players: Players
    # This season's line, as of the fit.
    now: Columns
    # The stat that runs follow, in a neutral park, less the league's.
    above_league: Floats
    is_outsider: Floats
    schedule: Schedule
    roles: Roles
    # As in `Question`.
    role: str | None = None

    @staticmethod
    @abstractmethod
    def time_in(lines: Counts) -> Floats:
        """The playing time of these lines."""

    @classmethod
    @abstractmethod
    def played(cls, players: Players, is_majors: bool) -> Played:
        """What this season's lines tell of the calendar."""

    @abstractmethod
    def own_terms(self, shared: Terms) -> Terms:
        """Those that only this side has."""

    @property
    @abstractmethod
    def recent(self) -> Floats:
        """His playing time of late; NaN where it is not known."""

    @cached_property
    def time(self) -> Floats:
        return self.time_in(self.now)

    @cached_property
    def earlier_time(self) -> Floats:
        """That of each line of the history."""
        return self.time_in(self.players.history)

    @property
    def projected(self) -> Floats:
        return self.players[self.projected_field]

    @property
    def most_of_the_rest(self) -> float:
        return self.most_in_a_game * self.schedule.game_length * (self.schedule.left or 0.0)

    @cached_property
    def games_played(self) -> float:
        return self.schedule.played or 0.0

    @cached_property
    def settled(self) -> float:
        return self.games_played / (self.games_played + _SETTLING)

    def pace_of(self, time: Floats, games: Numbers) -> Floats:
        most = self.most_in_a_game * self.schedule.game_length * np.maximum(games, 1.0)
        return np.minimum(time / most, 1.0)

    @cached_property
    def pace(self) -> Floats:
        return self.pace_of(self.time, self.games_played)

    def pace_in(self, ago: int, time: Floats) -> Floats:
        """In an earlier season, the minors aside, from the playing time of each line of the history."""
        history = self.players.history
        chosen = (history.seasons_ago == ago) & ~history.in_minors
        games = max(GAMES * self.roles.regular[ago] / self.players.side.full_season, 1.0)
        had = np.bincount(history.player, time * chosen, len(self.players))
        pace: Floats = np.minimum(had / (self.most_in_a_game * games), 1.0)
        return pace

    def _earlier(self, ago: int) -> tuple[Floats, Floats]:
        """His pace in that season, and how surely that is known."""
        pace = self.pace_in(ago, self.earlier_time)
        return pace, np.maximum(pace > 0, self.roles.covered[ago - 1])

    @cached_property
    def _is_newcomer(self) -> Bools:
        history = self.players.history
        is_new: Bools = np.bincount(history.player, ~history.in_minors, len(self.players)) == 0
        return is_new

    @cached_property
    def _standing(self) -> Terms:
        """The terms that every span has."""
        pace, settled = self.pace, self.settled
        (last, has_last), (before, has_before) = self._earlier(1), self._earlier(2)
        older = np.nan_to_num(over_usual_age(self.players["age"]))
        quality = np.clip(self.above_league / self.unit_of_quality, -_MOST_QUALITY, _MOST_QUALITY)
        quality = quality * (1.0 - self.is_outsider)
        shared = {
            "one": np.ones(len(pace)),
            "settled": np.full(len(pace), settled),
            "pace": settled * pace,
            "pace squared": settled * pace**2,
            "pace root": settled * np.sqrt(pace),
            "last known": has_last,
            "last known early": has_last * (1.0 - settled),
            "last known by pace": has_last * settled * pace,
            "last": last,
            "last root": np.sqrt(last),
            "last early": last * (1.0 - settled),
            "last by pace": last * settled * pace,
            "before known": has_before,
            "before": before,
            "quality": quality,
            "quality squared": quality**2,
            "quality by pace": quality * settled * pace,
            "quality early": quality * (1.0 - settled),
            "age known": 1.0 - np.isnan(self.players["age"]),
            "age": older,
            "age squared": older**2,
            "age by pace": older * settled * pace,
            "outsider": self.is_outsider,
            "outsider by pace": self.is_outsider * settled * pace,
        }
        return shared | self.own_terms(shared)

    def terms_of_the_rest(self) -> Terms:
        """For the rest of this season."""
        terms, pace, played, left = self._standing, self.pace, self.games_played, self.schedule.left or 0.0
        progress, opening = played / max(played + left, 1.0), 1.0 / (1.0 + played)
        short = _SHORT / (_SHORT + left)
        # It adds nothing until the season is longer than the days that it covers.
        beyond = max(1.0 - _RECENT_GAMES / max(played, 1.0), 0.0) ** 0.5 * self.schedule.is_majors
        has_recent = ~np.isnan(self.recent) * (self.time > 0) * beyond
        recent = np.nan_to_num(self.pace_of(np.minimum(self.recent, self.time), _RECENT_GAMES))
        return terms | {
            # Until the games begin, nothing shows who has retired or been let go.
            **{f"{name} on opening day": terms[name] * opening for name in _ON_OPENING_DAY},
            "newcomer on opening day": opening * self._is_newcomer,
            "gone on opening day": opening * terms["last known"] * (terms["last"] == 0) * ~self._is_newcomer,
            "progress": np.full(len(pace), progress),
            "pace by progress": pace * progress,
            "last by progress": terms["last"] * progress,
            **{f"{name} by short": terms[name] * short for name in ("one", "pace", *self.pressing)},
            "recent known": has_recent,
            "recent known by pace": has_recent * pace,
            "recent": has_recent * recent,
            "recent root": has_recent * np.sqrt(recent),
            "recent by pace": has_recent * recent * pace,
            "recent by short": has_recent * (recent - pace) * short,
        }

    def terms_ahead(self, seasons: int) -> Terms:
        """For a whole season, so many after this one."""
        terms = self._standing
        # The years until it starts.
        wait = seasons - min(self.games_played / GAMES, 1.0)
        return terms | {
            "wait squared": terms["one"] * (wait / 3.0) ** 2,
            **{f"{name} by wait": terms[name] * np.sqrt(wait + 0.25) for name in (*_FADING, *self.fading)},
        }


def terms_of_projection(projected: Floats, ours: Floats) -> Terms:
    """Both are shares of the most. Only those who made the projection know who is hurt today."""
    known = 1.0 - np.isnan(projected)
    share = np.minimum(np.nan_to_num(projected), 1.0)
    return {"one": known, "theirs": share, "theirs root": np.sqrt(share), "ours": known * ours}
