"""Players who are sent to a fit, found in it: by id, by a site's id that both have, or else by name."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, repeat

import numpy as np

from truetalent.analysis.inheriting import inherited, with_fitted_lines
from truetalent.errors import MAX_PROBLEMS, InvalidInputError, Problem, quoted
from truetalent.identity.finding import Found, answering_to, found_among, named, several_named, suggestion
from truetalent.identity.roll import roll_of
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.roster import teams_of
from truetalent.sides.wording import counted, listed
from truetalent.stats.arrays import Bools, Ints


def as_known_to(players: Players, fitted: Players) -> tuple[Players, list[Note]]:
    """These players, with what the fit knows of them. One who has no line is as he was fitted."""
    positions, bare = positions_in(players, fitted), np.isnan(players.trials)
    if np.count_nonzero(bare):
        players = _as_fitted(players, fitted, positions, bare)
    notes: list[Note] = []
    if np.count_nonzero(players.id_from_name) or (np.count_nonzero(positions < 0) and _can_be_told(players)):
        found = found_among(roll_of(players), roll_of(fitted), positions)
        positions, notes = found.positions, list(_notes(found, players, fitted))
    return (inherited(players, fitted, positions) if np.count_nonzero(positions >= 0) else players), notes


def _can_be_told(players: Players) -> bool:
    return bool(players.other_ids) or any(players.names)


def positions_in(players: Players, fitted: Players) -> Ints:
    """Where each one's id stands in the fit, or -1. One who has no line must be there, by id or by name."""
    found = np.fromiter(map(fitted.position_of.get, players.given_ids, repeat(-1)), np.int64, len(players))
    if np.count_nonzero(lost := found < 0):
        bare = np.flatnonzero(lost & np.isnan(players.trials)).tolist()
        if problems := list(islice(_find_bare(players, fitted, found, bare), MAX_PROBLEMS)):
            raise InvalidInputError(problems)
    return found


def _find_bare(players: Players, fitted: Players, found: Ints, bare: list[int]) -> Iterator[Problem]:
    """Writes their positions into `found`, and yields a problem for each who has none."""
    # A bare id can only mean the player who was answered under it, so here a row number matches too.
    answered = {each: position for position, each in enumerate(fitted.ids)} if bare else {}
    or_his_line = f"check it, or send his {' and '.join(fitted.side.required)} (0 if he has none)"
    for at in bare:
        his_id, name = players.given_ids[at], players.names[at]
        choices = [answered[his_id]] if his_id in answered else _meant_by(players, at, fitted)
        if len(choices) == 1:
            found[at] = choices[0]
            continue
        field, asked = ("name", name) if name else ("id", his_id or "")
        lacking = f"no player in the fit has the {field} {quoted(asked)}{suggestion(asked, fitted)}"
        message = several_named(asked, fitted, choices) if choices else f"{lacking}; {or_his_line}"
        yield Problem(int(players.rows[at]), field, message)


def _meant_by(players: Players, at: int, fitted: Players) -> list[int]:
    known = roll_of(fitted)
    for system, ids in players.other_ids.items():
        if (holder := known.holders.get(system, {}).get(ids[at] or "")) is not None:
            return [holder]
    choices = named(players.names[at] or "", known)
    clubs = teams_of(players.team[at]) if len(choices) > 1 else set()
    return [each for each in choices if clubs & teams_of(fitted.team[each])] or choices


def _as_fitted(players: Players, fitted: Players, positions: Ints, bare: Bools) -> Players:
    """Those who came without a line are answered under the fit's own id and name."""
    ids, names = list(players.given_ids), list(players.names)
    for at in np.flatnonzero(bare).tolist():
        if ids[at] != fitted.ids[positions[at]]:
            ids[at], names[at] = fitted.ids[positions[at]], fitted.names[positions[at]]
    players = replace(players, given_ids=ids, names=names, id_from_name=players.id_from_name & ~bare)
    return with_fitted_lines(players, fitted, np.where(bare, positions, -1))


def _notes(found: Found, players: Players, fitted: Players) -> Iterator[Note]:
    def name_of(at: int) -> str:
        return quoted(players.names[at])

    if len(matched := np.flatnonzero(found.by_name)):
        message = (
            f"Found {counted(len(matched), 'player')} in the fit by name: {listed(matched, name_of)}. "
            "The fit's ids are surer."
        )
        yield Note(message, "matched_by_name", fitted.ids_of(found.positions[matched]))
    if len(strangers := np.flatnonzero(found.doubtful)):
        message = (
            f"Took {counted(len(strangers), 'player')} for new, though the fit has the name: "
            f"{listed(strangers, name_of)}. The name is shared, or an id, team, age or position points to "
            "another man. If it is the same man, send the id that he has in the fit."
        )
        yield Note(message, "unmatched_players", players.ids_of(strangers))


def position_named(asked: str, fitted: Players, field: str) -> int:
    """Of the one player who has this id or name."""
    choices = answering_to(asked, fitted)
    if len(choices) > 1:
        raise InvalidInputError.at(field, several_named(asked, fitted, choices))
    if not choices:
        lacking = f"no player in the fit has the id or name {quoted(asked)}{suggestion(asked, fitted)}"
        raise InvalidInputError.at(field, f"{lacking}; check it, or send his line")
    return choices[0]
