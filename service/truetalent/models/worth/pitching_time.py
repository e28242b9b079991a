"""What tells of a pitcher's innings to come."""

from functools import cached_property

import numpy as np

from truetalent.models.worth.job import Job, Terms
from truetalent.models.worth.playing_time import Bands
from truetalent.models.worth.rates import Numbers
from truetalent.models.worth.schedule import GAMES, Club, Played, second_largest
from truetalent.sides.pitching_totals import innings
from truetalent.sides.players import Players
from truetalent.sides.stats import Counts
from truetalent.stats.arrays import Floats

# The usual innings of a start and of a game in relief, and a reliever's season over a starter's.
_IN_A_START, _IN_RELIEF, RELIEVERS_LOAD = 5.4, 1.15, 0.37
# A club's games for each start of its busiest starters, and for each game of its busiest relievers.
_TURN_OF_A_STARTER, _TURN_OF_A_RELIEVER = 4.8, 1.9
# The busiest starters' innings for each of their club's games.
_OF_BUSIEST = 1.3
# Without games or starts: the paces of one who only relieves and of one who only starts.
_PACES_OF_ROLES = (0.3, 0.55)
# In his role, a season counts this share of the one after it. With no line, he starts this share of innings.
_ROLE_DECAY, _USUAL_STARTING, _FEW_INNINGS = 0.1, 0.5, 0.1
# The starts and the games in relief after which their length is half believed.
_FEW_STARTS, _FEW_GAMES = 3.0, 5.0


def starts_in(lines: Counts) -> Floats:
    """As given, or else as the innings in his games tell; NaN without either."""
    games = lines["games"]
    told = np.clip((innings(lines) - _IN_RELIEF * games) / (_IN_A_START - _IN_RELIEF), 0.0, games)
    return np.where(np.isnan(lines["games_started"]), told, lines["games_started"])


def started_in(lines: Counts) -> Floats:
    """The share of each line's innings that were a starter's; NaN where nothing tells."""
    starts = starts_in(lines)
    rest = np.maximum(innings(lines) - _IN_A_START * starts, 0.0)
    in_relief = np.where(np.isnan(lines["games"]), rest, _IN_RELIEF * (lines["games"] - starts))
    share: Floats = _IN_A_START * starts / np.maximum(_IN_A_START * starts + in_relief, 1e-9)
    return share


class PitchingJob(Job):
    # Narrow where relievers are. Few of them pass the first bend, and none the second.
    bands = Bands(
        (0.015, 0.04, 0.08, 0.12, 0.16, 0.2, 0.24, 0.28, 0.32, 0.37, 0.44, 0.52, 0.6, 0.68, 0.76, 0.84, 0.92),
        bends=(0.25, 0.36),
    )
    club = Club(time_in_a_game=8.9, regulars=5)
    most_in_a_game = 1.55
    unit_of_quality = -0.5
    recent_field, projected_field = "recent_batters_faced", "projected_innings"
    fading, pressing = ("starter", "starter by quality", "starter by age"), ("starter",)
    time_in = staticmethod(innings)

    @classmethod
    def played(cls, players: Players, is_majors: bool) -> Played:
        """The majors' rotations are known. In another league only a whole staff's starts tell its games."""
        time, starts = innings(players), starts_in(players)
        by_innings, games = second_largest(time) / _OF_BUSIEST, second_largest(players["games"])
        if not is_majors:
            clubs, club = np.unique([team or "" for team in players.team], return_inverse=True)
            of_staffs = np.bincount(club, np.nan_to_num(starts))[clubs != ""]
            return Played(
                time, players.team, by_innings, float(np.median(of_staffs)) if of_staffs.any() else 0.0
            )
        by_starts = _TURN_OF_A_STARTER * second_largest(starts) if np.isfinite(starts).any() else by_innings
        return Played(time, players.team, by_starts, _TURN_OF_A_RELIEVER * games)

    @cached_property
    def _started(self) -> tuple[Floats, Floats]:
        """`started_in` this season's lines and those of the history. Failing that, only starters are busy."""
        history = self.players.history
        paces = self.pace_of(innings(self.now), self.games_played), self.pace_of(innings(history), GAMES)
        now, earlier = (
            np.where(np.isnan(share), np.interp(pace, _PACES_OF_ROLES, (0, 1)), share)
            for share, pace in zip((started_in(self.now), started_in(history)), paces, strict=True)
        )
        return now, earlier

    @cached_property
    def _own_starting(self) -> Floats:
        history, (now, earlier) = self.players.history, self._started
        weights = innings(history) * _ROLE_DECAY ** np.maximum(history.seasons_ago, 1.0 * history.in_minors)
        started, before = (
            np.bincount(history.player, each, len(self.players)) for each in (weights * earlier, weights)
        )
        time = innings(self.now)
        share: Floats = (time * now + started + _FEW_INNINGS * _USUAL_STARTING) / (
            time + before + _FEW_INNINGS
        )
        return share * (1.0 - self.is_outsider)

    @cached_property
    def starting(self) -> Floats:
        """The share of his innings to come that are a starter's, in the role asked."""
        return self._in_role(self._own_starting)

    def _in_role(self, started: Floats) -> Floats:
        return np.full(len(started), float(self.role == "starter")) if self.role else started

    def _stretch(self, started: Floats) -> Numbers:
        if self.role is None:
            return 1.0
        as_reliever = 1.0 - (1.0 - RELIEVERS_LOAD) * started
        return as_reliever if self.role == "reliever" else as_reliever / RELIEVERS_LOAD

    def stretch(self, lines: Counts) -> Numbers:
        return self._stretch(self._started[0 if lines is self.now else 1])

    @property
    def projected(self) -> Floats:
        return super().projected * self._stretch(self._own_starting)

    @property
    def recent(self) -> Floats:
        return self.time * self.now[self.recent_field] / np.maximum(self.now["batters_faced"], 1.0)

    def own_terms(self, shared: Terms) -> Terms:
        history, starter = self.players.history, self.starting
        now, earlier = map(self._in_role, self._started)
        last = self.pace_in(1, innings(history) * self.stretch(history) * earlier)
        return self._terms_of_outings() | {
            "starter": starter,
            "swingman": starter * (1.0 - starter),
            "starter early": starter * (1.0 - self.settled),
            "starter by quality": starter * shared["quality"],
            "starter by age": starter * shared["age"],
            "starts' pace": now * shared["pace"],
            "starts' pace root": now * shared["pace root"],
            "starts' pace squared": now * shared["pace squared"],
            "starts' last": last,
            "starts' last root": np.sqrt(last),
            "starts' last early": last * (1.0 - self.settled),
        }

    def _terms_of_outings(self) -> Terms:
        """How long his games are, and whether he closes them. Only those of the role asked count."""
        starts, time, started = starts_in(self.now), innings(self.now), self._started[0]
        in_relief, length = self.now["games"] - starts, self.schedule.game_length
        of_starts = (time * started / length - _IN_A_START * starts) / (starts + _FEW_STARTS)
        of_relief = (time * (1.0 - started) / length - _IN_RELIEF * in_relief) / (in_relief + _FEW_GAMES)
        closing = self.now["saves"] / (self.now["games"] + _FEW_GAMES)
        return {
            "games known": ~np.isnan(starts) * self.settled,
            "long starts": np.clip(np.nan_to_num(of_starts), -2.0, 2.0) * (self.role != "reliever"),
            "long relief": np.clip(np.nan_to_num(of_relief), -1.0, 1.0) * (self.role != "starter"),
            "closer": np.nan_to_num(closing) * (self.role != "starter"),
        }
