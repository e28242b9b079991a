"""A stored fit's parks, found by the clubs that players are sent with."""

from collections.abc import Collection, Container, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from truetalent.errors import InvalidInputError, quoted
from truetalent.models.filter.chain import Chain
from truetalent.models.filter.labels import Labelled, as_array
from truetalent.models.population.parks import from_run_factors, known_parks
from truetalent.sides.clubs import NEUTRAL, club_key, clubs_called
from truetalent.sides.players import History, Players
from truetalent.sides.roster import clubs_in_order
from truetalent.sides.side import Side
from truetalent.stats.arrays import Floats, Ints

# A line's clubs and their trials, as they are written.
Written = tuple[str | None, str | None]


def stored_parks(
    side: Side, measured: Labelled, season: int | None, of_majors: float, factors: Mapping[str, float]
) -> dict[str, Any]:
    """`of_majors` is the chance that the clubs are the majors', and `factors` the option `park_factors`."""
    stored: dict[str, Any] = {"own": from_run_factors(factors, side, measured) if factors else {}}
    if weight := round(of_majors, 2):
        stored |= {"weight": weight, **known_parks(side, season)}
    return stored


def check_park_factors(factors: Mapping[str, float]) -> None:
    first_spelling: dict[str, str] = {}
    for club in factors:
        if (first := first_spelling.setdefault(_key(club), club)) != club:
            message = f"{quoted(first)} and {quoted(club)} are one club; give it one factor"
            raise InvalidInputError.at("park_factors", message, option="park_factors")


def clubs_of_nobody(players: Players, clubs: Collection[str]) -> list[str]:
    """Those of these clubs that no line is from."""
    if not clubs:
        return []
    own = set(map(_key, clubs))
    played = {_key(club) for team in {*players.team, *players.history.teams} for club in _clubs_in(team, own)}
    return [club for club in clubs if _key(club) not in played]


class Ballparks:
    """Each method gives effects of shape (links, lines), or None if no line has a park."""

    def __init__(self, stored: Labelled, chain: Chain) -> None:
        self._stored, self._links = stored, chain.links
        self._own = {_key(club): effect for club, effect in stored.get("own", {}).items()}
        self._homes: Mapping[str, Sequence[str]] = stored.get("homes", {})

    def __bool__(self) -> bool:
        return bool(self._own or self._homes)

    def of_lines(self, players: Players) -> Floats | None:
        """This season's. A traded man's clubs count alike, unless his stints are known."""
        if not self or "team" not in players.labels:
            return None
        return self._mixed(self.clubs_of_lines(players), 0)

    @staticmethod
    def clubs_of_lines(players: Players) -> list[Written]:
        return list(zip(players.team, players.stints or [None] * len(players), strict=True))

    def of_history(self, history: History) -> Floats | None:
        if not self or not history.team:
            return None
        teams = [(team, None) for team in history.team]
        effects = self._mixed(teams, history.seasons_ago.astype(np.int64))
        return None if effects is None else effects * ~history.in_minors

    def of_clubs_now(self, players: Players, seasons_ahead: int = 0) -> Floats | None:
        if not self or "team" not in players.labels:
            return None
        last = {team: (next(reversed(_clubs_in(team, self._own)), None), None) for team in set(players.team)}
        return self._mixed(list(map(last.__getitem__, players.team)), -seasons_ahead)

    def named(self, club: str, count: int, seasons_ahead: int) -> Floats | None:
        """The option `park`."""
        if club.lower() == NEUTRAL:
            return None
        if len(self._places(club)) != 1:
            raise InvalidInputError.at("park", self._refusal(club), option="park")
        return self._mixed([(club, None)] * count, -seasons_ahead)

    def _refusal(self, club: str) -> str:
        if self._places(club):
            return f"{quoted(club)} has two clubs; use a club's code, such as {clubs_called(club)[0]}"
        if not self:
            return "this league is not the majors, so it has no parks; fit it with park_factors"
        of_majors = ["a major-league club's code, such as COL"] if self._homes else []
        known = [*list(self._stored["own"])[:40], *of_majors]
        return f"no park is known for {quoted(club)}; use {NEUTRAL}, or {', '.join(known)}"

    @cached_property
    def clubs(self) -> dict[str, int]:
        return {club: place for place, club in enumerate(dict.fromkeys([*self._own, *self._homes]))}

    @cached_property
    def _table(self) -> Floats:
        """Shape (seasons, links, clubs), from next season backward."""
        depth = max(map(len, self._homes.values()), default=1)
        table = np.empty((depth, len(self._links), len(self.clubs)))
        if self._homes:
            parks = {park: place for place, park in enumerate(self._stored["effects"])}
            effects = self._stored["weight"] * as_array(self._stored["effects"], [tuple(parks), self._links])
            for club, homes in self._homes.items():
                places = [parks[park] for park in homes]
                table[..., self.clubs[club]] = effects[places + places[-1:] * (depth - len(places))]
        for club, effect in self._own.items():
            table[..., self.clubs[club]] = as_array(effect, [self._links])
        return table

    def _places(self, club: str) -> list[int]:
        """A city's name may stand for two."""
        keys = [_key(club)] if _key(club) in self.clubs else clubs_called(club)
        return [self.clubs[key] for key in keys if key in self.clubs]

    def shares(self, lines: Sequence[Written]) -> tuple[Floats, Ints]:
        """Each club's share in each distinct line, and each line's column in that."""
        distinct = {line: place for place, line in enumerate(dict.fromkeys(lines))}
        shares = np.zeros((len(self.clubs), len(distinct)))
        for (team, stints), column in distinct.items():
            clubs = _clubs_in(team, self._own)
            trials = list(map(float, stints.split("/"))) if stints else []
            if len(trials) != len(clubs) or not any(trials):
                trials = [1.0] * len(clubs)
            for club, its_trials in zip(clubs, trials, strict=True):
                if places := self._places(club):
                    shares[places, column] += its_trials / sum(trials) / len(places)
        return shares, np.fromiter(map(distinct.__getitem__, lines), np.int64, len(lines))

    def _mixed(self, lines: Sequence[Written], ago: Any) -> Floats | None:
        """`ago` is one for all, or one for each."""
        shares, columns = self.shares(lines)
        if not shares.any():
            return None
        season = np.clip(ago + 1, 0, len(self._table) - 1)
        return np.ascontiguousarray((self._table @ shares)[season, :, columns].T)


def _clubs_in(team: str | None, own: Container[str]) -> list[str]:
    """A club that has a factor of its own is one club, though it be called `Miami, OH`."""
    return [team] if team and _key(team) in own else clubs_in_order(team)


def _key(club: str) -> str:
    """A major-league club's own code, however it is spelled; any other's name as it is compared."""
    called = clubs_called(club)
    return called[0] if len(called) == 1 else club_key(club)
