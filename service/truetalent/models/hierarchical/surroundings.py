"""What a line was played in, and what the games to come will be: the park, the fielders, the role."""

from collections.abc import Mapping

from truetalent.models.filter.chain import Chain
from truetalent.models.filter.labels import Labelled
from truetalent.models.hierarchical import bullpen, defences
from truetalent.models.hierarchical.ballparks import Ballparks
from truetalent.sides.players import Columns, Players
from truetalent.stats.arrays import Floats


class Surroundings:
    """Each method gives offsets' values by name, and leaves out those that are all zero."""

    def __init__(self, stored: Labelled, chain: Chain) -> None:
        self.parks = Ballparks(stored, chain)
        both = {"park": self.parks, "defence": defences.Defences(stored, chain)}
        self.by_club = {name: each for name, each in both.items() if each}

    def of_lines(self, players: Players) -> Columns:
        found = {name: each.of_lines(players) for name, each in self.by_club.items()}
        if bullpen.has_bullpen(players):
            found["relief"] = bullpen.relief_in(players, bullpen.traits_of(players)["relief"])
        return _given(found)

    def of_history(self, players: Players) -> Columns:
        history = players.history
        found = {name: each.of_history(history) for name, each in self.by_club.items()}
        if bullpen.has_bullpen(players):
            found["relief"] = bullpen.relief_in(history, bullpen.traits_of(players)["relief"][history.player])
        return _given(found)

    def to_come(
        self, players: Players, seasons_ahead: int = 0, club: str | None = None, role: str | None = None
    ) -> Columns:
        """With his own club and in his own role, unless others are named."""
        if club is None:
            found = {name: each.of_clubs_now(players, seasons_ahead) for name, each in self.by_club.items()}
        else:
            asked = {"park": self.parks} | self.by_club
            found = {name: each.named(club, len(players), seasons_ahead) for name, each in asked.items()}
        if (defence := found.get("defence")) is not None:
            found["defence"] = defence * defences.DECAY ** max(seasons_ahead - 1, 0)
        if bullpen.has_bullpen(players):
            own = bullpen.traits_of(players)["relief"]
            found["relief"] = own if role is None else 0.0 * own + bullpen.ROLES[role]
        return _given(found)


def _given(found: Mapping[str, Floats | None]) -> Columns:
    return {name: values for name, values in found.items() if values is not None}
