"""A stored fit's parks, found by the clubs that players are sent with."""

from collections.abc import Collection, Container, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from truetalent.errors import InvalidInputError, quoted
from truetalent.models.filter.chain import Chain
from truetalent.models.filter.labels import Labelled, as_array
from truetalent.models.population.parks import from_run_factors, known_parks
from truetalent.sides.clubs import NEUTRAL, club_key, clubs_called
from truetalent.sides.players import History, Players, once
from truetalent.sides.roster import clubs_in_order
from truetalent.sides.side import Side
from truetalent.stats.arrays import Floats, Ints

# A line's clubs and their trials, as they are written.
Written = tuple[str | None, str | None]


class Clubs(NamedTuple):
    """Those of some lines: each way that they are written, and each line's place among those."""

    written: list[Written]
    places: Ints


@once
def clubs_of(lines: Players | History) -> Clubs:
    teams, stints = (lines.team, lines.stints) if isinstance(lines, Players) else (lines.teams, None)
    each: list[Any] = list(zip(teams, stints, strict=True)) if stints else teams
    distinct = {line: place for place, line in enumerate(dict.fromkeys(each))}
    places = np.fromiter(map(distinct.__getitem__, each), np.int64, len(each))
    return Clubs(list(distinct) if stints else [(team, None) for team in distinct], places)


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
        return self._mixed(clubs_of(players), 0)

    def of_history(self, history: History) -> Floats | None:
        if not self or not history.team:
            return None
        effects = self._mixed(clubs_of(history), history.seasons_ago.astype(np.int64))
        return None if effects is None else effects * ~history.in_minors

    def of_clubs_now(self, players: Players, seasons_ahead: int = 0) -> Floats | None:
        if not self or "team" not in players.labels:
            return None
        written, places = clubs_of(players)
        last: list[Written] = [
            (next(reversed(_clubs_in(team, self._own)), None), None) for team, _ in written
        ]
        return self._mixed(Clubs(last, places), -seasons_ahead)

    def named(self, club: str, count: int, seasons_ahead: int) -> Floats | None:
        """The option `park`."""
        if club.lower() == NEUTRAL:
            return None
        if len(self._places(club)) != 1:
            raise InvalidInputError.at("park", self._refusal(club), option="park")
        return self._mixed(Clubs([(club, None)], np.zeros(count, np.int64)), -seasons_ahead)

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
            homes = [[parks[park] for park in each] for each in self._homes.values()]
            by_club = effects[[each + each[-1:] * (depth - len(each)) for each in homes],]
            table[..., [self.clubs[club] for club in self._homes]] = by_club.transpose(1, 2, 0)
        for club, effect in self._own.items():
            table[..., self.clubs[club]] = as_array(effect, [self._links])
        return table

    def _places(self, club: str) -> list[int]:
        """A city's name may stand for two."""
        if (own := self.clubs.get(_key(club))) is not None:
            return [own]
        return [self.clubs[key] for key in clubs_called(club) if key in self.clubs]

    def shares(self, written: Sequence[Written]) -> Floats:
        """Each club's share in each of these lines."""
        shares = np.zeros((len(self.clubs), len(written)))
        for column, (team, stints) in enumerate(written):
            clubs = _clubs_in(team, self._own)
            trials = list(map(float, stints.split("/"))) if stints else []
            if len(trials) != len(clubs) or not any(trials):
                trials = [1.0] * len(clubs)
            for club, its_trials in zip(clubs, trials, strict=True):
                places = self._places(club)
                for place in places:
                    shares[place, column] += its_trials / sum(trials) / len(places)
        return shares

    def _mixed(self, clubs: Clubs, ago: Any) -> Floats | None:
        """`ago` is one for all, or one for each."""
        shares = self.shares(clubs.written)
        if not np.count_nonzero(shares):
            return None
        season = np.minimum(np.maximum(ago + 1, 0), len(self._table) - 1)
        by_season_and_clubs: Floats = (self._table @ shares).swapaxes(0, 1).reshape(self._table.shape[1], -1)
        places: Ints = season * len(clubs.written) + clubs.places
        return by_season_and_clubs.take(places, -1)


def _clubs_in(team: str | None, own: Container[str]) -> list[str]:
    """A club that has a factor of its own is one club, though it be called `Miami, OH`."""
    return [team] if own and team and _key(team) in own else clubs_in_order(team)


def _key(club: str) -> str:
    """A major-league club's own code, however it is spelled; any other's name as it is compared."""
    called = clubs_called(club)
    return called[0] if len(called) == 1 else club_key(club)
