"""What was sent that a method does not use, and which stats a population has the counts for.

A method names what it reads by field, with `minors` for a history's other levels. `features` stands for
those that the fit has, and `features.NAME` for one whether or not the fit has it.
"""

from collections.abc import Collection, Iterator

import numpy as np

from truetalent.errors import quoted
from truetalent.sides.fields import SIDES, fields_of
from truetalent.sides.notes import Note
from truetalent.sides.players import History, Players
from truetalent.sides.stats import Stat
from truetalent.stats.arrays import Bools

_EVIDENCE = {
    side: frozenset(name for name, field in fields_of(side).items() if field.is_evidence)
    for side in SIDES.values()
}
EVERY_INPUT = frozenset({"minors"}).union(*_EVIDENCE.values())
# These come along in an ordinary export, and nobody expects the simpler methods to read them.
_TRACKED = frozenset(link.name for side in SIDES.values() for link in side.talents if link.figure)
# The options of a prediction that ask of another place, pitcher, role or season.
WHAT_IF = ("park", "against", "role", "seasons_ahead")


def ignored_input_notes(players: Players, fitted: Players, method: str, reads: Collection[str]) -> list[Note]:
    """Warn of all that `players` have and a fit to `fitted` makes no use of."""
    mappings = players.features or players.preseason_projection or players.current_projection
    evidence = _EVIDENCE[players.side].intersection(players.numbers)
    if not (mappings or len(players.history) or "xwoba" in evidence) and evidence.issubset(reads):
        return []
    unread = dict(_unread(players, reads))
    lacking: dict[str, Bools] = {}
    for name, column in players.features.items():
        if f"features.{name}" not in reads and not ("features" in reads and name in fitted.features):
            (lacking if "features" in reads else unread)[f"the feature {quoted(name)}"] = ~np.isnan(column)
    return [
        *_note(players, unread, f"This fit by {method} does not use"),
        *_note(players, lacking, "Nobody in the fit has, and so it can't use,"),
        *_xwoba_note(players, reads),
    ]


def _note(players: Players, who_has: dict[str, Bools], opening: str) -> Iterator[Note]:
    if who_has := {name: has for name, has in who_has.items() if has.any()}:
        ids = players.ids_of(np.logical_or.reduce(list(who_has.values())))
        yield Note(f"{opening} what was sent as {', '.join(who_has)}.", "ignored_input", ids)


def _xwoba_note(players: Players, reads: Collection[str]) -> Iterator[Note]:
    """It is set against the line's own wOBA."""
    side, lacking = players.side, np.zeros(len(players), bool)
    woba = side.stats[side.expected["xwoba"]]
    for lines, owner in (players, np.arange(len(players))), (players.history, players.history.player):
        if "xwoba" in lines and "xwoba" in reads:
            unusable = np.isnan(woba.of(lines)) & (lines[side.unit] > 0)
            lacking[owner[unusable & ~np.isnan(lines["xwoba"])]] = True
    needs = [name.replace("_", " ") for name in woba.needs if name not in side.required]
    return _note(
        players, {"xwoba": lacking}, f"A line without {', '.join(needs[:-1])} and {needs[-1]} can't use"
    )


def _unread(players: Players, reads: Collection[str]) -> Iterator[tuple[str, Bools]]:
    """Each input that is not read, and who has it."""
    history = players.history

    def owners(entries: Bools) -> Bools:
        return np.bincount(history.player[entries], minlength=len(players)) > 0

    in_history = history.numbers if "history" in reads else {}
    # A file's column may be both a field and, as a covariate, a feature.
    used = {name.removeprefix("features.").lower() for name in reads}
    for name in sorted(
        _EVIDENCE[players.side].intersection([*players.numbers, *in_history]) - used - _TRACKED
    ):
        has = ~np.isnan(players[name])
        yield name, has | owners(~np.isnan(history[name])) if name in in_history else has
    if len(history) and "history" not in reads:
        yield "history", owners(np.ones(len(history), bool))
    elif "level" in history and "minors" not in reads:
        yield "minor-league seasons", owners(history.in_minors)
    for name in "preseason_projection", "current_projection":
        if name not in reads and (columns := getattr(players, name)):
            yield name, ~np.isnan(np.fmax.reduce(list(columns.values())))


def has_counts(players: Players, stat: Stat) -> bool:
    """Whether any one line, of this season or another, has all that the stat needs, or can be told from."""
    both: tuple[Players | History, ...] = players, players.history
    ways = filter(None, (stat.needs, stat.also_from))
    sent = ((lines, way) for way in ways for lines in both if lines.numbers.keys() >= set(way))
    return any(not np.isnan(sum(lines[name] for name in way)).all() for lines, way in sent)
