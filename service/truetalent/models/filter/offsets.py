"""What sets a line apart from its player's talent now, beside its season's level.

Each is a number for each line, or for each of its links, and the constants give it slopes.
None stands for zeros.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from truetalent.models.filter.lines import Lines
from truetalent.models.filter.usage import over_usual_age
from truetalent.stats.arrays import Floats


class Setting(NamedTuple):
    """One season's lines, and for each what is known of its player now."""

    ago: int
    lines: Lines
    age: Floats
    # The chance that he is no outsider.
    insider: Floats


class Offset(NamedTuple):
    # The step of an explanation that it belongs to.
    step: str
    value: Callable[[Setting], Floats | None]
    # Whether he was himself different then. If not, it was the place that he played in.
    of_talent: bool = False


def _ageing(power: int) -> Offset:
    def since(at: Setting) -> Floats | None:
        if not at.ago:
            return None
        return at.insider * (over_usual_age(at.age - at.ago) ** power - over_usual_age(at.age) ** power)

    return Offset("history", since, of_talent=True)


def _age_in_minors(at: Setting) -> Floats | None:
    """A man who is old for the minors does better in them."""
    in_minors = at.lines.level > 0
    return in_minors * over_usual_age(at.age - at.ago) if np.count_nonzero(in_minors) else None


def _surrounding(name: str) -> Offset:
    """One whose values come with the lines."""
    return Offset(name, lambda at: at.lines.context.get(name))


OFFSETS: dict[str, Offset] = {
    "ageing": _ageing(1),
    "ageing squared": _ageing(2),
    "ageing cubed": _ageing(3),
    "age in minors": Offset("minors", _age_in_minors),
    "park": _surrounding("park"),
    "defence": _surrounding("defence"),
    "relief": _surrounding("relief"),
    # A league of its own learns this one: see `population.growth`.
    "growth": Offset("growth", lambda at: -at.ago * at.insider if at.ago else None, of_talent=True),
}


def offset_values(setting: Setting, names: Iterable[str]) -> dict[str, Floats]:
    values = {name: OFFSETS[name].value(setting) for name in names}
    return {name: each for name, each in values.items() if each is not None}
