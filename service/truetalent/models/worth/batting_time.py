"""What tells of a batter's plate appearances to come: the terms of `playing_time`'s regressions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from truetalent.models.filter.usage import FULL_SEASON, Roles, over_usual_age
from truetalent.models.worth.schedule import GAMES, Pace, Schedule
from truetalent.sides.batting_totals import plate_appearances
from truetalent.sides.players import Players
from truetalent.sides.roster import positions_named
from truetalent.stats.arrays import Bools, Floats

# The most plate appearances that anybody has for each of his club's games.
MOST_IN_A_GAME = 4.8
PACE = Pace(of_club=37.7, of_busiest=4.62, by_the_end=0.2, by_rank=1.45)
# A club's games in the days that `recent_plate_appearances` covers.
_RECENT_GAMES = 26.5
# The games after which this season's pace is half settled, and those left at which a span is half short.
_SETTLING, _SHORT = 15.0, 20.0
# A difference in wOBA that counts for 1, and the most of those that are believed.
_QUALITY_UNIT, _MOST_QUALITY = 0.03, 3.0
_UP_THE_MIDDLE = ("SS", "2B", "CF")
# The terms whose slopes change with the years until a season.
_FADING = (
    *("one", "settled", "pace", "starting", "games known", "last", "last known"),
    *("quality", "age", "age squared", "age known", "pitcher"),
)
_ON_OPENING_DAY = ("one", "last root", "quality", "age", "pitcher")

Terms = dict[str, Floats]


def main_positions(players: Players) -> list[str]:
    """The first that each one's `position` names, pinch-hitting aside; empty if there is none."""
    main = {
        text: next((each for each in positions_named(text or "") if each not in ("PH", "PR")), "")
        for text in set(players.position)
    }
    return [main[text] for text in players.position]


@dataclass(frozen=True)
class Job:
    """What is known of each batter's hold on a place in the order. Paces are shares of the most."""

    players: Players
    # This season's, as of the fit.
    trials: Floats
    games: Floats
    recent: Floats
    # His neutral wOBA, less the league's.
    above_league: Floats
    is_pitcher: Floats
    schedule: Schedule
    roles: Roles

    @cached_property
    def _played(self) -> float:
        return self.schedule.played or 0.0

    @cached_property
    def _settled(self) -> float:
        return self._played / (self._played + _SETTLING)

    def _pace_of(self, trials: Floats, games: Floats | float) -> Floats:
        most = MOST_IN_A_GAME * self.schedule.game_length * np.maximum(games, 1.0)
        return np.minimum(trials / most, 1.0)

    @cached_property
    def _pace(self) -> Floats:
        return self._pace_of(self.trials, self._played)

    def _earlier(self, ago: int) -> tuple[Floats, Floats]:
        """His pace in that season, and how surely that is known."""
        history, count = self.players.history, len(self.players)
        chosen = (history.seasons_ago == ago) & ~history.in_minors
        trials = np.bincount(history.player, plate_appearances(history) * chosen, count)
        games = GAMES * self.roles.regular[ago] / FULL_SEASON
        pace = np.minimum(trials / (MOST_IN_A_GAME * max(games, 1.0)), 1.0)
        return pace, np.maximum(trials > 0, self.roles.covered[ago - 1])

    @cached_property
    def _is_newcomer(self) -> Bools:
        history = self.players.history
        is_new: Bools = np.bincount(history.player, ~history.in_minors, len(self.players)) == 0
        return is_new

    @cached_property
    def _standing(self) -> Terms:
        """The terms that every span has."""
        pace, settled = self._pace, self._settled
        (last, has_last), (before, has_before) = self._earlier(1), self._earlier(2)
        has_games = ~np.isnan(self.games) * (self.trials > 0) * settled
        starting = np.nan_to_num(self._pace_of(self.trials, self.games)) * has_games
        older = np.nan_to_num(over_usual_age(self.players["age"]))
        quality = np.clip(self.above_league / _QUALITY_UNIT, -_MOST_QUALITY, _MOST_QUALITY)
        quality = quality * (1.0 - self.is_pitcher)
        positions = np.array(main_positions(self.players), object)
        catcher = (positions == "C").astype(np.float64)
        return {
            "one": np.ones(len(pace)),
            "settled": np.full(len(pace), settled),
            "pace": settled * pace,
            "pace squared": settled * pace**2,
            "pace root": settled * np.sqrt(pace),
            "games known": has_games,
            "starting": starting,
            "starting squared": starting**2 / max(settled, 1e-9),
            "starting by pace": starting * pace,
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
            "position known": (positions != "").astype(np.float64),
            "catcher": catcher,
            "catcher by pace": catcher * settled * pace,
            "up the middle": np.isin(positions, _UP_THE_MIDDLE).astype(np.float64),
            "pitcher": self.is_pitcher,
            "pitcher by pace": self.is_pitcher * settled * pace,
        }

    def terms_of_the_rest(self) -> Terms:
        """For the rest of this season."""
        terms, pace, played = self._standing, self._pace, self._played
        progress, opening = played / max(played + (self.schedule.left or 0.0), 1.0), 1.0 / (1.0 + played)
        short = _SHORT / (_SHORT + (self.schedule.left or 0.0))
        # It adds nothing until the season is longer than the days that it covers.
        beyond = max(1.0 - _RECENT_GAMES / max(played, 1.0), 0.0) ** 0.5 * self.schedule.is_majors
        has_recent = ~np.isnan(self.recent) * (self.trials > 0) * beyond
        recent = np.nan_to_num(self._pace_of(np.minimum(self.recent, self.trials), _RECENT_GAMES))
        return terms | {
            # Until the games begin, nothing shows who has retired or been let go.
            **{f"{name} on opening day": terms[name] * opening for name in _ON_OPENING_DAY},
            "newcomer on opening day": opening * self._is_newcomer,
            "gone on opening day": opening * terms["last known"] * (terms["last"] == 0) * ~self._is_newcomer,
            "progress": np.full(len(pace), progress),
            "pace by progress": pace * progress,
            "last by progress": terms["last"] * progress,
            "short": np.full(len(pace), short),
            "pace by short": terms["pace"] * short,
            "starting by short": terms["starting"] * short,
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
        wait = seasons - min(self._played / GAMES, 1.0)
        return terms | {
            "wait squared": terms["one"] * (wait / 3.0) ** 2,
            **{f"{name} by wait": terms[name] * np.sqrt(wait + 0.25) for name in _FADING},
        }


def terms_of_projection(projected: Floats, ours: Floats) -> Terms:
    """Both are shares of the most. Only those who made the projection know who is hurt today."""
    known = 1.0 - np.isnan(projected)
    share = np.minimum(np.nan_to_num(projected), 1.0)
    return {"one": known, "theirs": share, "theirs root": np.sqrt(share), "ours": known * ours}
