"""The numbers of batting lines, this season's or a history's, checked alone and against each other."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from truetalent.sides.fields import COUNTS, FIELDS, LEVELS
from truetalent.sides.players import Columns, not_given
from truetalent.sides.side import Field
from truetalent.sides.stat_table import STATS
from truetalent.sides.values import ColumnReader
from truetalent.stats.arrays import Bools, Floats

_LONG_HITS = ("doubles", "triples", "home_runs")
_SURE = "can't be projected at its very least or most; if he has no projection, leave it out"


def checked_numbers(
    columns: Mapping[str, Any], fields: Mapping[str, Field], reader: ColumnReader
) -> dict[str, Floats]:
    """The numeric columns that somebody has, each checked alone and then as a line."""
    numbers = {}
    for name, values in columns.items():
        field = fields[name]
        if field.kind in ("count", "whole"):
            column = reader.whole_numbers(name, values, field.low, field.high)
        elif field.kind == "number":
            column = reader.numbers(name, values, field.low, field.high)
        elif field.kind == "flag":
            column = reader.flags(name, values)
        elif field.kind == "level":
            column = reader.choices(name, values, LEVELS)
        else:
            continue
        if anybody_has(column):
            numbers[name] = column
    check_line(numbers, reader)
    return numbers


def anybody_has(column: Floats) -> bool:
    # The first nearly always settles it.
    return len(column) > 0 and bool(column[0] == column[0] or not np.isnan(column).all())


def require(
    names: Sequence[str], numbers: dict[str, Floats], reader: ColumnReader, ids: list[Any] | None = None
) -> None:
    """With `ids`, those who have an id and nothing of a line are excused."""
    for name in names:
        missing = np.isnan(numbers.setdefault(name, not_given(len(reader.rows))))
        if ids and np.count_nonzero(missing):
            missing &= ~_is_bare(numbers, ids)
        reader.reject(name, missing, lambda _: "is missing; send a whole number, or 0 if there are none")


def _is_bare(numbers: Columns, ids: list[Any]) -> Bools:
    line = [np.isnan(column) for name, column in numbers.items() if FIELDS[name].in_history]
    bare: Bools = np.logical_and.reduce([*line, np.array([each is not None for each in ids])])
    return bare


def check_line(numbers: Columns, reader: ColumnReader, prefix: str = "") -> None:
    """No count may be more than the one that holds it."""
    line = {name: numbers[prefix + name] for name in COUNTS if prefix + name in numbers}

    def at_most(name: str, bound: Floats, what: str) -> None:
        part, what = line[name], prefix.replace("_", " ") + what
        reader.reject(
            prefix + name,
            part > bound,
            lambda at: f"{part[at]:.0f} is more than his {bound[at]:.0f} {what}; correct one of them",
        )

    if "intentional_walks" in line and "walks" in line:
        at_most("intentional_walks", line["walks"], "walks")
    if "hits" not in line or "at_bats" not in line:
        return
    at_most("hits", line["at_bats"], "at-bats")
    if "strikeouts" in line:
        at_most("strikeouts", np.maximum(line["at_bats"] - line["hits"], 0), "at-bats without a hit")
    left, what = line["hits"], "hits"
    for name in reversed(_LONG_HITS):
        if name in line:
            at_most(name, left, what)
            # One that is too many by itself is not held against the others.
            left, what = np.where(line[name] <= left, left - line[name], left), "hits that were not longer"


def check_projection(field: str, stats: Columns, reader: ColumnReader) -> None:
    """Nobody is sure to succeed, or, but in a rare thing, to fail."""
    for name, values in stats.items():
        stat = STATS[name]
        is_sure = (values == stat.ceiling) | ((values == 0) & (not stat.is_rate))
        reader.reject(f"{field}.{name}", is_sure, lambda _: _SURE)
    if "avg" in stats and "slg" in stats:
        message = "is below his projected avg, which it holds; correct one of them"
        reader.reject(f"{field}.slg", stats["slg"] < stats["avg"], lambda _: message)
