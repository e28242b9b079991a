"""A player whose line this season is from another level than the fit's."""

from dataclasses import replace

import numpy as np

from truetalent.errors import MAX_PROBLEMS, InvalidInputError, Problem, Setting, Wording, quoted, worded
from truetalent.sides.fields import LEVELS, history_fields_of
from truetalent.sides.players import History, Players
from truetalent.stats.arrays import Floats

_UNTRANSLATED = -1.0


def at_fits_level(players: Players, level: str, translates: bool) -> Players:
    """With each such line moved into his history, at 0 seasons ago, and an empty one in its place.

    `level` is the fit's, and `translates` whether its method reads the minors.
    """
    if "level" not in players.labels:
        return players
    places = _places(players, level, translates)
    if not (moved := places > 0).any():
        return players
    of_a_line = history_fields_of(players.side)
    line = {name: column[moved] for name, column in players.numbers.items() if name in of_a_line}
    line |= {"seasons_ago": np.zeros(np.count_nonzero(moved)), "level": places[moved]}
    emptied = {
        name: np.where(moved, 0.0 if name in players.side.counts else np.nan, players[name])
        for name in line.keys() & players.numbers.keys()
    }
    return replace(
        players.with_numbers(**emptied),
        history=players.history.joined(History(np.flatnonzero(moved), line)),
        role_trials=np.where(moved & (players.role_trials == players.trials), 0.0, players.role_trials),
        as_fitted=players.as_fitted & ~moved,
    )


def _places(players: Players, level: str, translates: bool) -> Floats:
    """Each line's place in LEVELS, with 0 for the fit's own. One that can't be translated is refused."""
    known = (
        {name: float(place) for place, name in enumerate(LEVELS)} if level == LEVELS[0] and translates else {}
    )
    known[level] = 0.0
    written = players.labels["level"]
    place_of = {text: known.get((text or level).upper(), _UNTRANSLATED) for text in set(written)}
    places = np.fromiter(map(place_of.__getitem__, written), np.float64, len(written))
    history = players.history
    twice = history.player[(history.seasons_ago == 0) & (history["level"] == places[history.player])]
    problems = [
        worded(_refusal(written[at], level, translates), field="level", row=int(players.rows[at]))
        for at in np.flatnonzero(places == _UNTRANSLATED)[:MAX_PROBLEMS]
    ] + [
        Problem(int(players.rows[at]), "level", "his history has this season at this level too; send it once")
        for at in twice[:MAX_PROBLEMS]
    ]
    if problems:
        raise InvalidInputError(problems)
    return places


def _refusal(written: str | None, level: str, translates: bool) -> Wording:
    opening = f"a line from {quoted(written)} can't be translated to this fit's level, {level}"
    if level != LEVELS[0]:
        return f"{opening}; fit the players of his own level, and send him to that fit"
    if not translates:
        return f"{opening}, by this method; fit by hierarchical, which translates {' and '.join(LEVELS[1:])}"
    return (
        f"{opening}; if it is about as good as {' or '.join(LEVELS[1:])}, send that as his level ",
        "(for a file, ",
        Setting("levels", f"{written}:{LEVELS[1]}"),
        "), or else fit his own league",
    )
