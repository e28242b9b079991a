"""A population as columns. Every number is a float, and NaN stands for "not given"."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, wraps
from operator import itemgetter
from typing import Any, Self, TypeVar

import numpy as np

from truetalent.sides.batting import BATTING
from truetalent.sides.fields import LATER, LEVELS, MAPPING_FIELDS
from truetalent.sides.side import Columns as Columns
from truetalent.sides.side import Side
from truetalent.stats.arrays import Bools, Floats, Ints

Texts = list[str | None]
_L = TypeVar("_L", bound="_Lines")
_T = TypeVar("_T")

# Slices of these stand for columns that hold one value throughout. They are read-only and take no memory.
_NAN, _NOWHERE, _FALSE = (np.broadcast_to(value, 2**31 - 1) for value in (np.nan, np.int64(-1), False))


def nobody(count: int) -> Bools:
    return _FALSE[:count]


_ARRAYS = ("rows", "role_trials", "history_given", "id_from_name", "in_fit", "as_fitted")


def not_given(count: int) -> Floats:
    return _NAN[:count]


class _Lines:
    """Lines, whose numbers are found by their fields' names."""

    numbers: Columns

    def __len__(self) -> int:
        raise NotImplementedError

    def __getitem__(self, name: str) -> Floats:
        column = self.numbers.get(name)
        return not_given(len(self)) if column is None else column

    def __contains__(self, name: str) -> bool:
        return name in self.numbers

    def __getstate__(self: Any) -> dict[str, Any]:
        """A copy leaves out what is cached."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def kept(self) -> dict[str, Any]:
        """What other parts have worked out from these lines, such as their players' index by name."""
        return {}

    @property
    def hits(self) -> Floats:
        return self["hits"]

    @property
    def at_bats(self) -> Floats:
        return self["at_bats"]


@dataclass(frozen=True)
class History(_Lines):
    """Other seasons in long form: entry k belongs to the player at position `player[k]`, which ascends."""

    player: Ints
    numbers: Columns
    # Each entry's club, if any has one.
    team: Texts | None = None

    def __len__(self) -> int:
        return len(self.player)

    @property
    def seasons_ago(self) -> Floats:
        return self["seasons_ago"]

    @property
    def in_minors(self) -> Bools:
        return self["level"] > 0

    @property
    def teams(self) -> Texts:
        return self.team or [None] * len(self)

    def entries(self, which: Ints | Bools | slice) -> "History":
        team = self.team and picker(np.arange(len(self))[which])(self.team)
        return History(self.player[which], _taken(self.numbers, which), team)

    def take(self, positions: Ints) -> "History":
        """The seasons of the players at `positions`, who are renumbered from 0; -1 stands for nobody."""
        if not len(self):
            return self
        starts = self.player.searchsorted(positions)
        counts = self.player.searchsorted(positions, side="right") - starts
        player = np.arange(len(positions)).repeat(counts)
        entries = np.arange(len(player)) + (starts - counts.cumsum() + counts)[player]
        return History(player, _taken(self.numbers, entries), self.team and picker(entries)(self.team))

    def joined(self, other: "History") -> "History":
        if not len(self) or not len(other):
            return self if len(self) else other
        player = np.concatenate([self.player, other.player])
        columns = {
            name: np.concatenate([self[name], other[name]]) for name in {**self.numbers, **other.numbers}
        }
        team = (self.teams + other.teams) if self.team or other.team else None
        return History(player, columns, team).entries(np.argsort(player, kind="stable"))


NO_HISTORY = History(np.empty(0, np.int64), {})


@dataclass(frozen=True)
class Players(_Lines):
    """Checked columns of one length. Build them with `sides.checks.checked_players`."""

    # The numbers by which errors and notes name the players.
    rows: Ints
    # None where the user wrote no id: a defaulted id never matches another request's.
    given_ids: Texts
    names: Texts
    # Only the columns that somebody has.
    numbers: Columns
    # The trials that stand for a player's role. They stay as fitted when he is sent again with more.
    role_trials: Floats
    # An empty history that was sent differs from none: it replaces the one in the fit.
    history_given: Bools
    # Whether his id was made from his name, in a file that gave none.
    id_from_name: Bools
    # His position in the fit that he is predicted from, or -1.
    in_fit: Ints
    # Whether all that precedes this season's line is as that fit had it.
    as_fitted: Bools
    side: Side = BATTING
    history: History = NO_HISTORY
    features: Columns = field(default_factory=dict)
    preseason_projection: Columns = field(default_factory=dict)
    current_projection: Columns = field(default_factory=dict)
    baselines: Columns = field(default_factory=dict)
    # `team`, `position`, `level` and his hand, if somebody has them.
    labels: Mapping[str, Texts] = field(default_factory=dict)
    # A file's further id columns, by id system.
    other_ids: Mapping[str, Texts] = field(default_factory=dict)
    # For a traded man in a file with a row a stint, his trials with each of his clubs, as in `210/80`.
    stints: Texts | None = None
    # Whether each was sent as an id and nothing else.
    ids_alone: bool = False

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def ids(self) -> list[str]:
        if all(self.given_ids):
            return self.given_ids  # type: ignore[return-value]
        rows = self.rows.tolist()
        return [str(row) if given is None else given for row, given in zip(rows, self.given_ids, strict=True)]

    def ids_of(self, which: Ints | Bools) -> tuple[str, ...]:
        """As a warning lists them."""
        return tuple(map(self.ids.__getitem__, _positions(which).tolist()))

    @cached_property
    def position_of(self) -> dict[str | None, int]:
        """Where each written id stands."""
        return {given: position for position, given in enumerate(self.given_ids) if given is not None}

    @property
    def team(self) -> Texts:
        return self.labels.get("team") or [None] * len(self)

    @property
    def position(self) -> Texts:
        return self.labels.get("position") or [None] * len(self)

    @cached_property
    def level(self) -> str:
        """The level that is predicted: the one that they all share, or else the majors."""
        levels = {each.upper() for each in set(self.labels.get("level", ())) if each}
        is_shared = len(levels) == 1 and all(self.labels["level"])
        return levels.pop() if is_shared else LEVELS[0]

    @property
    def pitcher(self) -> Floats:
        return self["pitcher"]

    @property
    def is_pitcher(self) -> Bools:
        marked: Bools = self.pitcher == 1
        return marked

    @property
    def trials(self) -> Floats:
        """Their playing time, in their side's unit."""
        return self[self.side.unit]

    @property
    def is_outsider(self) -> Bools:
        """Marked as out of place on this side: a pitcher at bat, or a position player on the mound."""
        marked: Bools = self[self.side.outsider] == 1
        return marked

    @cached_property
    def has_outsiders(self) -> bool:
        return self.side.outsider in self and bool(np.count_nonzero(self.is_outsider))

    def outsider_flags(self, fitted: "Players") -> Floats:
        """1, 0, or NaN for unknown. If anyone here or in the fit is marked true, the rest are not."""
        flags = self[self.side.outsider]
        return np.fmax(flags, 0.0) if fitted.has_outsiders or self.has_outsiders else flags

    def in_blocks(self, size: int) -> Iterator[Self]:
        return (self.take(slice(start, start + size)) for start in range(0, len(self), size))

    def take(self, which: Ints | Bools | slice) -> Self:
        texts: Callable[[Texts], Texts]
        if isinstance(which, slice):
            positions, texts = np.arange(*which.indices(len(self))), itemgetter(which)
        else:
            which = positions = _positions(which)
            texts = picker(positions)
        changes = {name: getattr(self, name)[which] for name in _ARRAYS}
        changes |= {name: _taken(getattr(self, name), which) for name in ("numbers", *MAPPING_FIELDS)}
        return replace(
            self,
            given_ids=texts(self.given_ids),
            names=texts(self.names),
            history=self.history.take(positions),
            labels={name: texts(column) for name, column in self.labels.items()},
            other_ids={name: texts(column) for name, column in self.other_ids.items()},
            stints=self.stints and texts(self.stints),
            **changes,
        )

    def as_themselves(self) -> Self:
        """A fit's own players, each matched to himself. It is always the same object."""
        return self._themselves

    @cached_property
    def _themselves(self) -> Self:
        return replace(self, in_fit=np.arange(len(self)), as_fitted=np.ones(len(self), bool))

    def with_numbers(self, **columns: Floats) -> Self:
        return replace(self, numbers={**self.numbers, **columns})

    def without(self, *names: str) -> Self:
        return replace(self, numbers={name: each for name, each in self.numbers.items() if name not in names})

    def later_counts(self) -> Columns:
        """A backtest's later counts under the counts' own names, as a `Stat` takes them."""
        return {name: self[LATER + name] for name in self.side.counts if LATER + name in self}

    def without_later_counts(self) -> Self:
        later = (LATER + name for name in self.side.counts)
        return replace(self.without(*later, *self.side.future), baselines={})


def once(work: Callable[[_L], _T]) -> Callable[[_L], _T]:
    """For a function of players, or of a history, whose answer is kept with them."""
    name = f"{work.__module__}.{work.__qualname__}"

    @wraps(work)
    def kept(lines: _L) -> _T:
        if name not in lines.kept:
            lines.kept[name] = work(lines)
        answer: _T = lines.kept[name]
        return answer

    return kept


def stacked(parts: Sequence[Players]) -> Players:
    """Players who were checked apart, one after another. Their ids may repeat."""

    def joined(name: str, blank: object) -> dict[str, list[Any]]:
        each = [(getattr(part, name), [blank] * len(part)) for part in parts]
        keys = dict.fromkeys(key for columns, _ in each for key in columns)
        return {key: [value for columns, none in each for value in columns.get(key, none)] for key in keys}

    history, start = NO_HISTORY, 0
    for part in parts:
        history = history.joined(replace(part.history, player=part.history.player + start))
        start += len(part)
    whole: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts]) for name in _ARRAYS
    }
    whole |= {
        name: [text for part in parts for text in getattr(part, name)] for name in ("given_ids", "names")
    }
    whole |= {name: joined(name, None) for name in ("labels", "other_ids")}
    for name in ("numbers", *MAPPING_FIELDS):
        whole[name] = {key: np.array(values) for key, values in joined(name, np.nan).items()}
    if any(part.stints for part in parts):
        whole["stints"] = [text for part in parts for text in part.stints or [None] * len(part)]
    return Players(side=parts[0].side, history=history, **whole)


def unmatched(count: int) -> tuple[Ints, Bools]:
    """`in_fit` and `as_fitted` for players who have not been looked for in a fit."""
    return _NOWHERE[:count], nobody(count)


def picker(positions: Ints) -> Callable[[list[Any]], list[Any]]:
    """What takes these positions from a list."""
    listed = positions.tolist()
    if len(listed) < 2:
        return lambda column: [column[at] for at in listed]
    # Four times as quick, but it gives a tuple only of two or more.
    getter = itemgetter(*listed)
    return lambda column: list(getter(column))


def _positions(which: Ints | Bools) -> Ints:
    return np.flatnonzero(which) if which.dtype == np.bool_ else which.astype(np.int64)


def _taken(columns: Columns, which: Ints | Bools | slice) -> Columns:
    return {name: column[which] for name, column in columns.items()}
