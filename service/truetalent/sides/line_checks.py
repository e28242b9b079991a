"""The numbers of lines, this season's or a history's, checked alone and against each other."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from truetalent.sides.batting import BATTING
from truetalent.sides.fields import LEVELS, fields_of
from truetalent.sides.players import Columns, not_given
from truetalent.sides.side import Field, Side
from truetalent.sides.values import ColumnReader
from truetalent.stats.arrays import Bools, Floats

_SURE = "can't be projected at its very least or most; if he has no projection, leave it out"


def checked_numbers(
    columns: Mapping[str, Any], fields: Mapping[str, Field], side: Side, reader: ColumnReader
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
    if numbers:
        numbers |= completed(numbers, side)
        check_line(numbers, reader, side=side)
    return numbers


def anybody_has(column: Floats) -> bool:
    # The first nearly always settles it.
    return len(column) > 0 and bool(column[0] == column[0] or not np.isnan(column).all())


def require(
    side: Side,
    numbers: dict[str, Floats],
    reader: ColumnReader,
    prefix: str = "",
    ids: list[Any] | None = None,
) -> None:
    """With `ids`, those who have an id and nothing of a line are excused."""
    names, wanted = [prefix + name for name in side.required], "a whole number"
    for name in names:
        numbers.setdefault(name, not_given(len(reader.rows)))
    if not fields_of(side)[side.unit].required:
        # Any one gives the rest.
        names, wanted = names[:1], " or ".join(names)
    for name in names:
        missing = np.isnan(numbers[name])
        if ids and np.count_nonzero(missing):
            missing &= ~_is_bare(numbers, side, ids)
        reader.reject(name, missing, lambda _: f"is missing; send {wanted}, or 0 if there are none")


def _is_bare(numbers: Columns, side: Side, ids: list[Any]) -> Bools:
    line = [np.isnan(column) for name, column in numbers.items() if fields_of(side)[name].in_history]
    bare: Bools = np.logical_and.reduce([*line, np.array([each is not None for each in ids])])
    return bare


def completed(numbers: Columns, side: Side, prefix: str = "") -> dict[str, Floats]:
    """The counts that the side can work out from the rest."""
    return {prefix + name: each for name, each in side.completed(_line_in(numbers, side, prefix)).items()}


def _line_in(numbers: Columns, side: Side, prefix: str) -> Columns:
    return {name: numbers[prefix + name] for name in side.counts if prefix + name in numbers}


def check_line(numbers: Columns, reader: ColumnReader, prefix: str = "", side: Side = BATTING) -> None:
    """No count may be more than the one that holds it."""
    line = _line_in(numbers, side, prefix)

    def check(name: str, most: Floats, words: str) -> None:
        part, words = line[name], prefix.replace("_", " ") + words
        reader.reject(
            prefix + name,
            part > most,
            lambda at: f"{part[at]:.0f} is more than his {most[at]:.0f} {words}; correct one of them",
        )

    for limit in side.limits(line):
        check(*limit)


def check_projection(field: str, stats: Columns, side: Side, reader: ColumnReader) -> None:
    """Nobody is sure to succeed, or, but in a rare thing, to fail."""
    for name, values in stats.items():
        stat = side.stats[name]
        is_sure = (values == stat.ceiling) | ((values == 0) & (not stat.is_rate))
        reader.reject(f"{field}.{name}", is_sure, lambda _: _SURE)
    if "avg" in stats and "slg" in stats:
        message = "is below his projected avg, which it holds; correct one of them"
        reader.reject(f"{field}.slg", stats["slg"] < stats["avg"], lambda _: message)
