"""What tells of a pitcher's innings to come."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from truetalent.models.hierarchical import bullpen
from truetalent.models.worth.job import Job, Terms
from truetalent.models.worth.playing_time import Bands
from truetalent.models.worth.rates import Numbers
from truetalent.models.worth.schedule import GAMES, Club, Played, second_largest
from truetalent.sides.pitching_totals import innings
from truetalent.sides.players import Columns, Players
from truetalent.sides.stats import Counts
from truetalent.stats.arrays import Floats

# A reliever's innings over those of a starter who has as firm a hold on his job.
RELIEVERS_LOAD = 0.37
# A club's games from one start to the next, and from one of its busiest relievers' games to the next.
_TURN_OF_A_STARTER, _TURN_OF_A_RELIEVER = 4.8, 1.85
# The innings in a start of the busiest starters'.
_LONG_START = 6.6
# A whole staff's innings are this near to those of the games that it started, and its starts at most so many
# times those that its busiest starters tell of. Any more are of two clubs.
_WHOLE_STAFF, _ONE_STAFF = 0.02, 1.5
# The paces below which a pitcher only relieves, and above which he only starts.
_PACES_OF_ROLES = (0.3, 0.55)
# The innings have been shared among ever more pitchers over these seasons. Any other stands at the nearer.
_ERA = (2005, 2023)


def started_in(lines: Counts, otherwise: Floats) -> Floats:
    """The share of each line that was a starter's."""
    share = 1.0 - bullpen.relief_share(lines)
    return np.where(np.isnan(share), otherwise, share)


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
        time, (starts, _) = innings(players), bullpen.games_in(players)
        turns = second_largest(time) / _LONG_START
        if not is_majors:
            clubs, club = np.unique([team or "" for team in players.team], return_inverse=True)
            of_staffs = np.bincount(club, np.nan_to_num(starts))[clubs != ""]
            games = float(np.median(of_staffs)) if len(of_staffs) else 0.0
            return Played(time, players.team, _TURN_OF_A_STARTER * turns, games)
        # The busiest are those whose turn came in the first game, and has only just come again.
        turns = second_largest(starts) or turns
        by_starters = max(1.0 + _TURN_OF_A_STARTER * (turns - 1.0), 0.0)
        by_relievers = _TURN_OF_A_RELIEVER * (second_largest(players["games"]) - 1.0)
        started = float(np.nansum(players["games_started"]))
        is_whole = abs(time.sum() / cls.club.time_in_a_game - started) < _WHOLE_STAFF * started
        of_staff = started * (is_whole and started < _ONE_STAFF * by_starters)
        return Played(time, players.team, by_starters, max(by_relievers, of_staff))

    @cached_property
    def _used(self) -> Players:
        """With this season as of the fit. A line that has no games is a starter's if it is a busy one."""
        history = self.players.history
        now = self._with_starts(self.now, self.now, self.games_played)
        earlier = replace(history, numbers=self._with_starts(history, history.numbers, GAMES))
        return replace(self.players.with_numbers(**now), history=earlier)

    def _with_starts(self, lines: Counts, numbers: Columns, games: float) -> Columns:
        started = np.interp(self.pace_of(innings(lines), games), _PACES_OF_ROLES, (0, 1))
        told = started * lines["batters_faced"] / bullpen.IN_A_START
        is_untold = np.isnan(lines["games"]) & np.isnan(lines["games_started"])
        return {**numbers, "games_started": np.where(is_untold, told, lines["games_started"])}

    @cached_property
    def _started(self) -> tuple[Floats, Floats]:
        """This season's lines, and those of the history."""
        now, earlier = (started_in(each, np.zeros(len(each))) for each in (self._used, self._used.history))
        return now, earlier

    @cached_property
    def _traits(self) -> Columns:
        return bullpen.traits_of(self._used)

    @cached_property
    def _own_starting(self) -> Floats:
        return (1.0 - bullpen.USUAL_RELIEF - self._traits["relief"]) * (1.0 - self.is_outsider)

    @cached_property
    def starting(self) -> Floats:
        """The share of his innings to come that are a starter's, in the role asked."""
        return self._in_role(self._own_starting)

    def _in_role(self, started: Floats) -> Floats:
        return np.full(len(started), float(self.role == "starter")) if self.role else started

    def _stretch(self, started: Floats) -> Numbers:
        """The innings that he would have had in the role asked, over those that he had."""
        if self.role is None:
            return 1.0
        as_reliever = 1.0 - (1.0 - RELIEVERS_LOAD) * started
        return as_reliever if self.role == "reliever" else as_reliever / RELIEVERS_LOAD

    @cached_property
    def time(self) -> Floats:
        return innings(self.now) * self._stretch(self._started[0])

    @cached_property
    def earlier_time(self) -> Floats:
        return innings(self.players.history) * self._stretch(self._started[1])

    @property
    def projected(self) -> Floats:
        return super().projected * self._stretch(self._own_starting)

    @property
    def recent(self) -> Floats:
        return self.time * self.now[self.recent_field] / np.maximum(self.now["batters_faced"], 1.0)

    def own_terms(self, shared: Terms) -> Terms:
        starter, (now, earlier) = self.starting, map(self._in_role, self._started)
        last, early = self.pace_in(1, self.earlier_time * earlier), 1.0 - self.settled
        era = np.interp(self.schedule.season or _ERA[1], _ERA, (-1.0, 0.0)) * self.schedule.is_majors
        # How he was used in one role says nothing of the other.
        as_starter, as_reliever = self.role != "reliever", self.role != "starter"
        return {
            "starter": starter,
            "swingman": starter * (1.0 - starter),
            "starter early": starter * early,
            "starter by quality": starter * shared["quality"],
            "starter by age": starter * shared["age"],
            "starts' pace": now * shared["pace"],
            "starts' pace root": now * shared["pace root"],
            "starts' pace squared": now * shared["pace squared"],
            "starts' last": last,
            "starts' last root": np.sqrt(last),
            "starts' last early": last * early,
            "games known": ~np.isnan(self.now["games"]) * self.settled,
            "deep starts": self._traits["deep starts"] * as_starter,
            "long relief": self._traits["long relief"] * as_reliever,
            "closer": self._traits["closer"] * as_reliever,
            "era": era * shared["one"],
            "starter by era": era * starter,
        }
