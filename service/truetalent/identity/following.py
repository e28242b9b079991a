"""One man, looked for in a league's other fits, and the index by which that needs none of them whole."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from truetalent.identity.finding import found_among
from truetalent.identity.names import Name
from truetalent.identity.pairing import MOST_NAMESAKES
from truetalent.identity.roll import Roll, is_given, roll_of
from truetalent.sides.players import Players

# The key that a man's prediction is stored under, and then `Roll.cards`.
Card = Sequence[Any]


def name_keys(name: Name) -> list[str]:
    return [f"name {key}" for key in name.keys]


def index_of(players: Players, keys: Sequence[str]) -> dict[str, list[Card]]:
    """Each player's card, under his name and each of his sites' ids."""
    roll = roll_of(players)
    cards = [(key, *card) for key, card in zip(keys, roll.cards(), strict=True)]
    # One past the most that are weighed shows that there are too many.
    index: dict[str, list[Card]] = {
        f"name {key}": [cards[at] for at in bearers[: MOST_NAMESAKES + 1]]
        for key, bearers in roll.bearers.items()
    }
    for system, holders in roll.holders.items():
        index |= {f"{system} {each}": [cards[at]] for each, at in holders.items()}
    return index


@dataclass(frozen=True)
class Followed:
    players: Players
    position: int

    @cached_property
    def roll(self) -> Roll:
        """He, and then his namesakes, since a record that is likelier one of theirs is not his."""
        everyone = roll_of(self.players)
        others = [
            at for at in everyone.namesakes_of(everyone.spellings[self.position]) if at != self.position
        ]
        return everyone.take(np.array([self.position, *others[:MOST_NAMESAKES]]))

    def index_keys(self) -> list[str]:
        ids = [f"{system} {each[0]}" for system, each in self.roll.site_ids.items() if each[0]]
        return name_keys(self.roll.spellings[0]) + ids

    def is_settled_by(self, his_id: str, name: str | None) -> bool:
        """Whether a man of this id is he. An id made from a name counts only where the name can't."""
        if his_id != self.players.given_ids[self.position]:
            return False
        return not (self.players.id_from_name[self.position] and name and len(self.roll) <= MOST_NAMESAKES)

    def position_in(self, others: Players) -> int | None:
        at = others.position_of.get(self.players.given_ids[self.position])
        if at is not None and self.is_settled_by(others.ids[at], others.names[at]):
            return at
        return self._position_in(roll_of(others))

    def _position_in(self, known: Roll) -> int | None:
        position_of = {each: at for at, each in enumerate(_ids(known)) if each}
        same_ids = np.array([position_of.get(each, -1) for each in _ids(self.roll)], np.int64)
        position = int(found_among(self.roll, known, same_ids).positions[0])
        return position if position >= 0 else None

    def key_among(self, cards: Sequence[Card]) -> str | None:
        """The key of his prediction, if he is among the cards that `index_keys` found in a fit."""
        distinct = {card[0]: card[1:] for card in cards}
        position = self._position_in(Roll.of_cards(list(distinct.values()))) if distinct else None
        return None if position is None else list(distinct)[position]


def _ids(roll: Roll) -> list[Any]:
    return list(np.where(is_given(roll.own_ids), roll.own_ids, roll.made_ids))
