"""A list of men, each once, with what can tell one from another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from truetalent.identity.names import Name, parsed
from truetalent.sides.players import Players, not_given
from truetalent.sides.roster import out_of_place
from truetalent.stats.arrays import Bools, Floats, Ints

# Of text, with None where there is none.
Words = NDArray[np.object_]


def as_words(texts: Sequence[str | None]) -> Words:
    return np.fromiter(texts, object, len(texts))


def no_words(count: int) -> Words:
    return np.full(count, None, object)


def is_given(words: Words) -> Bools:
    return words.astype(bool)


@dataclass(frozen=True)
class Roll:
    """None and NaN mean unknown."""

    names: Words
    # By system, such as mlbam. An id says nothing of a man in another system.
    site_ids: Mapping[str, Words]
    # Ids that their sender wrote, of no known system.
    own_ids: Words
    # Ids that we made from a name, and from whatever set a man apart from his namesakes.
    made_ids: Words
    teams: Words
    positions: Words
    # Whether he is out of place on the list's side, as a pitcher is among batters.
    outsider: Floats
    # In his last season here.
    age: Floats
    first_season: Floats
    last_season: Floats
    # At-bats, or batters faced.
    trials: Floats
    # Only where two lists are of one season on two days, so that one line must have grown from the other.
    hits: Floats

    def __len__(self) -> int:
        return len(self.names)

    def take(self, which: Ints) -> "Roll":
        columns: dict[str, Any] = {name: getattr(self, name)[which] for name in _PLAIN_COLUMNS}
        return Roll(site_ids={system: ids[which] for system, ids in self.site_ids.items()}, **columns)

    def since(self, first_seasons: Floats) -> "Roll":
        """The same men, with other first seasons. Their names are not taken apart again."""
        roll = replace(self, first_season=first_seasons)
        vars(roll)["spellings"] = self.spellings
        return roll

    @cached_property
    def spellings(self) -> list[Name]:
        return list(map(parsed, self.names.tolist()))

    @cached_property
    def bearers(self) -> dict[str, list[int]]:
        """Where those of each name stand, under each of the name's keys."""
        positions: dict[str, list[int]] = {}
        for position, name in enumerate(self.spellings):
            for key in name.keys:
                positions.setdefault(key, []).append(position)
        return positions

    @cached_property
    def holders(self) -> dict[str, dict[str, int]]:
        """Where the holder of each site's id stands."""
        return {
            system: {each: position for position, each in enumerate(ids.tolist()) if each}
            for system, ids in self.site_ids.items()
        }

    def namesakes_of(self, name: Name) -> list[int]:
        found = self.bearers.get(name.letters, [])
        if name.formal != name.letters and name.formal in self.bearers:
            return sorted({*found, *self.bearers[name.formal]})
        return found

    def cards(self) -> list[tuple[Any, ...]]:
        """Each man in plain values, which can be stored as JSON."""
        columns = [getattr(self, name).tolist() for name in _PLAIN_COLUMNS]
        site_ids: list[dict[str, str]] = [{} for _ in range(len(self))]
        for system, holders in self.holders.items():
            for each, position in holders.items():
                site_ids[position][system] = each
        return list(zip(site_ids, *columns, strict=True))

    @staticmethod
    def of_cards(cards: Sequence[Sequence[Any]]) -> "Roll":
        columns: dict[str, Any] = {
            name: np.array([card[place] for card in cards], object if name in _TEXTS else float)
            for place, name in enumerate(_PLAIN_COLUMNS, start=1)
        }
        systems = {system for card in cards for system in card[0]}
        site_ids = {system: as_words([card[0].get(system) for card in cards]) for system in systems}
        return Roll(site_ids=site_ids, **columns)


# Stored cards are in this order, so a new column goes last.
_PLAIN_COLUMNS = [each.name for each in fields(Roll) if each.name != "site_ids"]
_TEXTS = ("names", "own_ids", "made_ids", "teams", "positions")


def roll_of(players: Players) -> Roll:
    if "roll" not in players.kept:
        players.kept["roll"] = _new_roll(players)
    roll: Roll = players.kept["roll"]
    return roll


def _new_roll(players: Players) -> Roll:
    ids, nothing = as_words(players.given_ids), no_words(len(players))
    flag = players.side.outsider
    is_out = {position: out_of_place(flag)(position) for position in set(players.position)}
    by_position = np.fromiter(map(is_out.__getitem__, players.position), float, len(players))
    return Roll(
        names=as_words(players.names),
        site_ids={system: as_words(each) for system, each in players.other_ids.items()},
        own_ids=np.where(players.id_from_name, nothing, ids),
        made_ids=np.where(players.id_from_name, ids, nothing),
        teams=as_words(players.team),
        positions=as_words(players.position),
        outsider=np.where(np.isnan(players[flag]), by_position, players[flag]),
        age=players["age"],
        first_season=not_given(len(players)),
        last_season=not_given(len(players)),
        trials=players.trials,
        hits=players.hits,
    )
