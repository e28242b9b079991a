"""Players who were found in a fit, given what it knows of them that they came without."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import repeat

import numpy as np

from truetalent.sides.fields import SIDES
from truetalent.sides.players import Columns, History, Players, Texts, picker
from truetalent.stats.arrays import Bools, Floats, Ints

# What precedes this season's line, beside history.
_BEFORE_NUMBERS = (*(side.outsider for side in SIDES.values()), "age")
# What is said of him apart from any line, and moves no rate.
_APART = ("fielding_runs", "projected_plate_appearances", "projected_innings")
_BEFORE_MAPPINGS = ("features", "preseason_projection")
# The labels that belong to this season's line.
_OF_LINE = ("level",)


def inherited(players: Players, fitted: Players, found: Ints) -> Players:
    """`found` is each one's position in the fit, or -1."""
    known = found >= 0
    same = known.copy()

    def kept(sent: Columns, before: Columns) -> Columns:
        merged = _merged(sent, before, found)
        for name in sent:
            had = before[name][found] if name in before else np.nan
            np.logical_and(same, np.isnan(sent[name]) | (sent[name] == had), out=same)
        return merged

    numbers = kept(*(_only(each.numbers, _BEFORE_NUMBERS) for each in (players, fitted)))
    numbers = {**numbers, **_merged(_only(players.numbers, _APART), _only(fitted.numbers, _APART), found)}
    features, preseason = (kept(getattr(players, name), getattr(fitted, name)) for name in _BEFORE_MAPPINGS)
    history = players.history
    if np.count_nonzero(players.history_given):
        same &= ~players.history_given | _same_history(history, fitted.history.take(found), len(players))
    if len(fitted.history):
        history = history.joined(fitted.history.take(np.where(players.history_given, -1, found)))
    labels = _filled_labels(players, fitted, found, [name for name in fitted.labels if name not in _OF_LINE])
    return replace(
        players,
        numbers={**players.numbers, **numbers},
        role_trials=np.where(known, fitted.trials[found], players.trials),
        in_fit=found,
        as_fitted=same,
        history=history,
        features=features,
        preseason_projection=preseason,
        labels={**players.labels, **labels},
        stints=_stints(players, fitted, found),
    )


def _stints(players: Players, fitted: Players, found: Ints) -> Texts | None:
    """They go with the clubs: he keeps the fit's unless he is sent with others."""
    if not fitted.stints:
        return players.stints
    clubs = zip(players.team, picker(found)(fitted.team), strict=True)
    keeps = np.array([sent in (None, before) for sent, before in clubs], bool)
    return _filled(players.stints, fitted.stints, np.where(keeps, found, -1))


def with_fitted_lines(players: Players, fitted: Players, found: Ints) -> Players:
    """The rest of what the fit had: all that belongs to this season's line, and his name."""
    line = {name: column for name, column in fitted.numbers.items() if name not in _BEFORE_NUMBERS}
    # The level that he is at now does not change the one that the fitted line was played at.
    sent = {
        name: [None if at >= 0 else text for text, at in zip(texts, found.tolist(), strict=True)]
        for name, texts in players.labels.items()
        if name in _OF_LINE
    }
    players = replace(players, labels={**players.labels, **sent})
    return replace(
        players,
        names=_filled(players.names, fitted.names, found),
        labels={**players.labels, **_filled_labels(players, fitted, found, _OF_LINE)},
        numbers=_merged(players.numbers, line, found),
        current_projection=_merged(players.current_projection, fitted.current_projection, found),
    )


def _filled_labels(players: Players, fitted: Players, found: Ints, names: Iterable[str]) -> dict[str, Texts]:
    had = fitted.labels
    return {name: _filled(players.labels.get(name), had[name], found) for name in names if name in had}


def _only(columns: Columns, names: tuple[str, ...]) -> Columns:
    return {name: columns[name] for name in names if name in columns}


def _merged(sent: Columns, before: Columns, found: Ints) -> Columns:
    merged: dict[str, Floats] = dict(sent)
    for name, column in before.items():
        had = np.where(found < 0, np.nan, column[found])
        merged[name] = np.where(np.isnan(sent[name]), had, sent[name]) if name in sent else had
    return merged


def _filled(sent: Texts | None, before: Texts, found: Ints) -> Texts:
    if sent is None and not np.count_nonzero(found < 0):
        return picker(found)(before)
    pairs = zip(sent or repeat(None), found.tolist(), strict=False)
    return [before[at] if text is None and at >= 0 else text for text, at in pairs]


def _same_history(sent: History, before: History, count: int) -> Bools:
    """Entry by entry, in the order given."""
    same: Bools = np.bincount(sent.player, minlength=count) == np.bincount(before.player, minlength=count)
    sent, before = sent.entries(same[sent.player]), before.entries(same[before.player])
    if sent.team or before.team:
        same[sent.player[np.array([a != b for a, b in zip(sent.teams, before.teams, strict=True)], bool)]] = (
            False
        )
    for name in {*sent.numbers, *before.numbers}:
        same[sent.player[np.fmax(sent[name], -1.0) != np.fmax(before[name], -1.0)]] = False
    return same
