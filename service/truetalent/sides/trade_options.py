"""A trade as it is asked for: its options, and the players that each side gets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field

from truetalent.errors import InvalidInputError, Problem, quoted
from truetalent.limits import MAX_COMPARED, MAX_TRADED_SEASONS
from truetalent.sides.options import Options, Share, unknown_name, whole_number

_FIELDS = ["fit", "player", "seasons"]
_SHAPE = 'such as {"fit": "mlb", "player": "Juan Soto", "seasons": 3}'


class TradeOptions(Options):
    beside = ("sides",)

    seasons: Annotated[int, BeforeValidator(whole_number)] = Field(
        1,
        ge=1,
        le=MAX_TRADED_SEASONS,
        description="For a player with no number of his own. The first is that of the next games.",
    )
    level: Share = Field(0.9, description="The share that the intervals hold.")

    @classmethod
    def read_beside(cls, body: Mapping[str, Any]) -> Self:
        """From a body that holds the sides too."""
        return cls.read({name: value for name, value in body.items() if name not in cls.beside})


@dataclass(frozen=True)
class Entry:
    """One player whom a side gets. `side` and `position` count from 0."""

    side: int
    position: int
    # Whatever stands for a fit where the trade is asked: its id or name, or the fit itself.
    fit: Any
    player: Any
    seasons: int

    @property
    def field(self) -> str:
        return f"sides.{self.side}.{self.position}"

    @property
    def place(self) -> str:
        """As a person counts."""
        who = f" ({quoted(self.player)})" if isinstance(self.player, str) else ""
        return f"side {self.side + 1}, player {self.position + 1}{who}"

    def problem(self, field: str, message: str) -> Problem:
        return self.named_in(Problem(None, f"{self.field}.{field}", message))

    def named_in(self, problem: Problem) -> Problem:
        opening = f"{self.place}: "
        return replace(
            problem, message=opening + problem.message, parts=problem.parts and (opening, *problem.parts)
        )


def entries_of(sides: Any, fit: Any, seasons: int) -> list[Entry]:
    """`fit` and `seasons` are for those who have none of their own. With a `fit`, a bare name will do."""
    if not (isinstance(sides, list) and len(sides) > 1 and all(isinstance(side, list) for side in sides)):
        raise InvalidInputError.at("sides", f"must be two or more lists, each of what a side gets, {_SHAPE}")
    if (count := sum(map(len, sides))) > MAX_COMPARED:
        raise InvalidInputError.at("sides", f"has {count:,} players; send at most {MAX_COMPARED} in all")
    if [] in sides:
        side = sides.index([])
        raise InvalidInputError.at(f"sides.{side}", f"side {side + 1} gets nobody; add a player, {_SHAPE}")
    entries, problems = [], []
    for side, gets in enumerate(sides):
        for position, given in enumerate(gets):
            named = given if isinstance(given, dict) else {"player": given}
            own = {"fit": fit, "player": None, "seasons": seasons}
            own |= {name: named[name] for name in _FIELDS if named.get(name) is not None}
            entries.append(Entry(side, position, own["fit"], own["player"], whole_number(own["seasons"])))  # type: ignore[arg-type]
            problems += _problems(entries[-1], named)
    if problems:
        raise InvalidInputError(problems)
    return entries


def _problems(entry: Entry, named: Mapping[str, Any]) -> list[Problem]:
    if unknown := next((name for name in named if name not in _FIELDS), None):
        return [entry.problem("player", f"{unknown_name(unknown, _FIELDS)} (his line goes under `player`)")]
    problems = []
    if entry.fit is None:
        problems.append(entry.problem("fit", f"has no fit; name one, {_SHAPE}"))
    if entry.player is None:
        problems.append(entry.problem("player", f"names nobody; give his id or name, {_SHAPE}"))
    if type(entry.seasons) is not int or not 1 <= entry.seasons <= MAX_TRADED_SEASONS:
        problems.append(
            entry.problem("seasons", f"seasons must be a whole number from 1 to {MAX_TRADED_SEASONS}")
        )
    return problems
