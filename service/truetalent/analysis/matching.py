"""Players who are sent to a fit, found in it: by id, by a site's id that both have, or else by name."""

from collections import Counter
from collections.abc import Iterator
from itertools import repeat

import numpy as np

from truetalent.analysis.inheriting import inherited, with_fitted_lines
from truetalent.errors import MAX_PROBLEMS, InvalidInputError, Problem, quoted
from truetalent.sides.names import without_suffix
from truetalent.sides.namesakes import Man, doubts
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.wording import counted, listed
from truetalent.stats.arrays import Ints

# Past this many, a name says too little to go by, and setting each against each would take too long.
_MOST_NAMESAKES = 10


def as_known_to(players: Players, fitted: Players) -> tuple[Players, list[Note]]:
    """These players, with what the fit knows of them. One who has no line is as he was fitted."""
    found, bare = positions_in(players, fitted), np.isnan(players.at_bats)
    notes: list[Note] = []
    if np.count_nonzero(bare):
        players = with_fitted_lines(players, fitted, np.where(bare, found, -1))
    # An id that was made from a name is no surer than the name.
    if np.count_nonzero(unsure := (found < 0) | players.id_from_name):
        found[unsure] = -1
        _find_by_site_ids(players, fitted, found)
        if any(players.names):
            notes += _find_by_name(players, fitted, found)
    return (inherited(players, fitted, found) if np.count_nonzero(found >= 0) else players), notes


def positions_in(players: Players, fitted: Players) -> Ints:
    """Where each one's id stands in the fit, or -1. A bare id that is not there is refused."""
    found = np.fromiter(map(fitted.position_of.get, players.given_ids, repeat(-1)), np.int64, len(players))
    if np.count_nonzero(lost := found < 0):
        _find_bare_ids(players, fitted, found, np.flatnonzero(lost & np.isnan(players.at_bats)).tolist())
    return found


def _find_bare_ids(players: Players, fitted: Players, found: Ints, lost: list[int]) -> None:
    """A bare id can only mean the player who was answered under it, so here a row number matches too."""
    if lost:
        answered = {each: position for position, each in enumerate(fitted.ids)}
        found[lost] = [answered.get(players.ids[at], -1) for at in lost]
    message = "no player in the fit has the id {}; check it, or send his hits and at_bats (0 if he has none)"
    if unknown := [at for at in lost if found[at] < 0][:MAX_PROBLEMS]:
        raise InvalidInputError(
            Problem(int(players.rows[at]), "id", message.format(quoted(players.ids[at]))) for at in unknown
        )


def _find_by_site_ids(players: Players, fitted: Players, found: Ints) -> None:
    for system, ids in players.other_ids.items():
        if system in fitted.other_ids and (lost := np.flatnonzero(found < 0).tolist()):
            theirs = {each: position for position, each in enumerate(fitted.other_ids[system]) if each}
            found[lost] = [theirs.get(ids[at] or "", -1) for at in lost]


def _find_by_name(players: Players, fitted: Players, found: Ints) -> Iterator[Note]:
    taken = set(found.tolist())
    choices: dict[int, int | None] = {}
    for at in np.flatnonzero(found < 0).tolist():
        namesakes = fitted.named.get(without_suffix(name), ()) if (name := players.names[at]) else ()
        same_id = fitted.position_of.get(players.given_ids[at])
        if len(namesakes) > _MOST_NAMESAKES:
            choices[at] = same_id
        elif free := [each for each in namesakes if each not in taken]:
            choices[at] = _likeliest(Man.at(players, at), fitted, free, same_id)
        elif same_id not in taken and same_id is not None:
            # The fit has his id and not his name.
            found[at] = same_id
    claims = Counter(choices.values())
    matched = {at: each for at, each in choices.items() if each is not None and claims[each] == 1}
    found[list(matched)] = list(matched.values())

    def name_of(at: int) -> str:
        return quoted(players.names[at])

    if matched:
        message = (
            f"Found {counted(len(matched), 'player')} in the fit by name: {listed(list(matched), name_of)}. "
            "The fit's ids are surer."
        )
        yield Note(message, "matched_by_name", fitted.ids_of(found[list(matched)]))
    if strangers := [at for at in choices if at not in matched]:
        message = (
            f"Took {counted(len(strangers), 'player')} for new, though the fit has the name: "
            f"{listed(strangers, name_of)}. The name is shared, or an id, team, age or position points to "
            "another man. If it is the same man, send the id that he has in the fit."
        )
        yield Note(message, "unmatched_players", players.ids_of(np.array(strangers)))


def _likeliest(sent: Man, fitted: Players, namesakes: list[int], same_id: int | None) -> int | None:
    """The one namesake against whom least speaks. An id made from name and team breaks a tie."""
    weighed = ((doubts(sent, Man.at(fitted, each)), each) for each in namesakes)
    ranked = sorted(((count, each != same_id), each) for count, each in weighed if count is not None)
    is_clear = len(ranked) == 1 or (len(ranked) > 1 and ranked[0][0] < ranked[1][0])
    return ranked[0][1] if is_clear else None
