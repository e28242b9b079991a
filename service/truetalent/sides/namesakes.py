"""Whether two players of one name are one man."""

import math
from dataclasses import dataclass
from typing import Self

from truetalent.sides.names import fold, slug
from truetalent.sides.players import Players
from truetalent.sides.roster import pitches, positions_of, teams_of

# Sites that give today's age are up to a year from those that give June 30's.
_AGE_SLACK = 1
# Few namesakes are of an age, so it outweighs both another site's id and its spelling of his club.
_AGE_WEIGHT = 2
# A two-way player is listed both ways, but it takes his team, his age and his line to show it.
_PITCHING_WEIGHT = 4
# Nearly any line could have grown out of one much shorter than this.
_TELLING_AT_BATS = 50


@dataclass(frozen=True)
class Man:
    """What can tell one player from another. NaN, None and an empty set mean unknown."""

    name: str
    # One that his sender wrote, and did not make from his name.
    own_id: str | None
    site_ids: dict[str, str]
    age: float
    teams: set[str]
    positions: set[str]
    pitcher: float
    hits: float
    at_bats: float

    @classmethod
    def at(cls, players: Players, row: int) -> Self:
        team, position = (
            players.labels[name][row] if name in players.labels else None for name in ("team", "position")
        )
        flag = float(players.pitcher[row])
        return cls(
            slug(players.names[row] or ""),
            None if players.id_from_name[row] else players.given_ids[row],
            {system: found for system, ids in players.other_ids.items() if (found := ids[row])},
            float(players["age"][row]),
            teams_of(fold(team or "")),
            positions_of(position),
            pitches(position) if math.isnan(flag) else flag,
            float(players.hits[row]),
            float(players.at_bats[row]),
        )


def doubts(sent: Man, known: Man) -> int | None:
    """How many things speak against `sent` being `known` at a later day; None if they show another man.

    A man is traded, changes position, and is listed by sites that spell his club differently. So each such
    difference is forgiven where something else agrees: his age, team or position, or a line that grew from
    the known one.
    """
    if abs(sent.age - known.age) > _AGE_SLACK:
        return None
    if any(known.site_ids.get(system, found) != found for system, found in sent.site_ids.items()):
        return None
    shared = [
        bool(his & other)
        for his, other in ((sent.teams, known.teams), (sent.positions, known.positions))
        if his and other
    ]
    grew = _grew_from(sent, known)
    if shared == [False, False] and not grew:
        return None
    # Ids of two sites differ for everyone. Ids of no known site may well be of one list.
    his_own = (None, known.name, *known.site_ids.values())
    against = shared.count(False) + bool(known.own_id and not sent.site_ids and sent.own_id not in his_own)
    against += _PITCHING_WEIGHT * (abs(sent.pitcher - known.pitcher) == 1)
    agreeing = shared.count(True) + _AGE_WEIGHT * (sent.age == known.age) + grew
    # Sites don't agree on a Jr., so it only chooses between namesakes.
    return against + (sent.name != known.name) if against <= agreeing else None


def _grew_from(sent: Man, known: Man) -> bool:
    is_telling = known.pitcher != 1 and known.at_bats > min(_TELLING_AT_BATS, sent.at_bats / 2)
    return is_telling and 0 <= sent.hits - known.hits <= sent.at_bats - known.at_bats
