"""One column of users' values at a time, to an array, with a problem for each value that won't do."""

import math
import re
from array import array as typed_array
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import repeat
from types import NoneType
from typing import Any

import numpy as np

from truetalent.errors import MAX_PROBLEMS, InvalidInputError, Problem, quoted
from truetalent.limits import MAX_TEXT
from truetalent.sides.players import not_given
from truetalent.stats.arrays import Bools, Floats, Ints

_PLAIN = frozenset([int, str, bool, NoneType])
# Postgres can't store a NUL, and nothing can store half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def plain(value: Any) -> Any:
    """Dicts, lists and Python's own scalars, with None for NaN and NA."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else float(value)
    if isinstance(value, np.generic):
        return None if value != value else value.item()
    if isinstance(value, Mapping):
        return {name: plain(each) for name, each in value.items()}
    if hasattr(value, "tolist") or hasattr(value, "to_list"):
        return plain(value.tolist() if hasattr(value, "tolist") else value.to_list())
    if isinstance(value, list | tuple | range):
        return list(value) if set(map(type, value)) <= _PLAIN else list(map(plain, value))
    return None if type(value).__name__ in ("NAType", "NaTType") else value


@cache
def _whole_number_from(low: float, high: float) -> str:
    return f"a whole number from {low:.0f} to {high:,.0f}"


@dataclass
class ColumnReader:
    rows: Ints
    prefix: str = ""
    problems: list[Problem] = field(default_factory=list)

    def refuse(self, name: str, message: str) -> None:
        self.problems.append(Problem(None, self.prefix + name, message))

    def reject(self, name: str, bad: Bools, message: Callable[[int], str]) -> bool:
        """Note a problem in each bad row, and say whether there was one."""
        if not np.count_nonzero(bad):
            return False
        place = (self.prefix + name).rstrip(".")
        positions = np.flatnonzero(bad)[:MAX_PROBLEMS].tolist()
        self.problems += [Problem(int(self.rows[at]), place, message(at)) for at in positions]
        return True

    def finish(self) -> None:
        """Raise the problems found so far: one for each cell, in row order."""
        if self.problems:
            first: dict[tuple[int | None, str | None], Problem] = {}
            for problem in self.problems:
                first.setdefault((problem.row, problem.field), problem)
            raise InvalidInputError(sorted(first.values(), key=lambda problem: problem.row or 0))

    def has_types(self, name: str, values: Any, allowed: set[type], wanted: str) -> bool:
        allowed = allowed | {NoneType}
        if set(map(type, values)) <= allowed:
            return True
        bad = np.array([type(value) not in allowed for value in values])
        return not self.reject(name, bad, lambda at: f"is {quoted(values[at])}; send {wanted}")

    def whole_numbers(self, name: str, values: Any, low: float, high: float) -> Floats:
        wanted = _whole_number_from(low, high)
        array = self._floats(name, values, {int, float}, wanted)
        nearest = np.minimum(np.maximum(np.rint(array), low), high)
        if np.count_nonzero(nearest != array):
            self.reject(name, abs(nearest - array) > 0, lambda at: f"is {array[at]:.15g}; send {wanted}")
            return np.where(nearest == array, array, np.nan)
        return array

    def numbers(self, name: str, values: Any, low: float, high: float) -> Floats:
        wanted = f"a finite number from {low:g} to {high:g}"
        array = self._floats(name, values, {int, float}, wanted)
        self.reject(name, (array < low) | (array > high), lambda at: f"is {array[at]:.15g}; send {wanted}")
        return array

    def choices(self, name: str, values: Any, known: Sequence[str]) -> Floats:
        """Each text's place in `known`. A float array holds those places already."""
        if isinstance(values, np.ndarray) and values.dtype.kind == "f":
            return self.whole_numbers(name, values, 0, len(known) - 1)
        wanted = f"one of {', '.join(known)}"
        if not self.has_types(name, values, {str}, wanted):
            return not_given(len(self.rows))
        places = {None: np.nan} | {text: float(place) for place, text in enumerate(known)}
        array = np.fromiter(map(places.get, values, repeat(-1.0)), np.float64, len(values))
        self.reject(name, array < 0, lambda at: f"is {quoted(values[at])}; send {wanted}")
        return array

    def flags(self, name: str, values: Any) -> Floats:
        wanted = "true, false, 1 or 0"
        array = self._floats(name, values, {bool, int, float}, wanted)
        bad = abs(array - (array != 0)) > 0
        self.reject(name, bad, lambda at: f"is {array[at]:.15g}; send {wanted}")
        return array

    def texts(self, name: str, values: Any, *, integers: bool = False) -> list[str | None]:
        if values is None:
            return [None] * len(self.rows)
        wanted = f"text of at most {MAX_TEXT} characters" + (", or an integer" if integers else "")
        texts: list[Any] = values if isinstance(values, list) else values.tolist()
        try:
            joined = "".join(texts)
        except TypeError:
            if not self.has_types(name, texts, {str, int} if integers else {str}, wanted):
                return []
            texts = [None if text is None else str(text) for text in texts]
            joined = "".join(filter(None, texts))
        if len(joined) > MAX_TEXT and max(map(len, filter(None, texts))) > MAX_TEXT:
            too_long = np.array([len(text or "") > MAX_TEXT for text in texts])
            self.reject(name, too_long, lambda _: f"is too long; send {wanted}")
        elif "\0" in joined or (not joined.isascii() and _UNSTORABLE.search(joined)):
            bad = np.array([bool(_UNSTORABLE.search(text or "")) for text in texts])
            self.reject(name, bad, lambda _: "holds a NUL or a lone surrogate; remove it")
        return texts

    def _floats(self, name: str, values: Any, allowed: set[type], wanted: str) -> Floats:
        if values is None:
            return not_given(len(self.rows))
        if isinstance(values, np.ndarray) and values.dtype.kind in "fiu":
            return values.astype(np.float64)
        values = values if isinstance(values, list) else values.tolist()
        each_type = list(map(type, values))
        if each_type.count(bool if bool in allowed else int) == len(values):
            # Counts and flags are most of what is sent, and this reads them twice as fast.
            with suppress(OverflowError):
                return np.array(typed_array("Q", values), np.float64)
        types = set(each_type)
        if not types <= allowed and not self.has_types(name, values, allowed, wanted):
            values = [value if type(value) in allowed else None for value in values]
        try:
            array = np.fromiter(values, np.float64, len(values))
        except OverflowError:
            array = np.array([np.inf if value and abs(value) > 1e308 else value for value in values], float)
        gaps = np.flatnonzero(np.isnan(array)).tolist() if float in types else ()
        # A gap came from None or from NaN, and `any` passes over None.
        if any(map(values.__getitem__, gaps)):
            written_nan = np.array([value != value for value in values], bool)
            self.reject(name, written_nan, lambda _: f"is NaN; send {wanted}")
        return array
