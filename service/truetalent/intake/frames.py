"""pandas and polars frames, and the numpy values that come with them. Neither package is imported."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from truetalent.batting.fields import FIELDS
from truetalent.batting.notes import Note
from truetalent.batting.players import Players
from truetalent.errors import InvalidInputError
from truetalent.intake.contents import recognise_by_content
from truetalent.intake.headers import find_layout, header_score, no_header
from truetalent.intake.options import Request
from truetalent.intake.reading import read_table
from truetalent.intake.sheets import HEADER_ROWS
from truetalent.intake.table import Column, Table, wanted_places

_PLAIN = frozenset([int, str, bool, type(None)])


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


@dataclass(frozen=True)
class Frame:
    header: list[str]
    series: list[Any]

    @classmethod
    def of(cls, given: Any) -> "Frame | None":
        """None if it is not a frame."""
        if hasattr(given, "collect_schema") and hasattr(given, "collect"):
            given = given.collect()
        if hasattr(type(given), "get_columns"):
            return cls(given.columns, given.get_columns())
        if not hasattr(type(given), "iloc") or given.ndim != 2:
            return None
        if any(name is not None and name not in given.columns for name in given.index.names):
            given = given.reset_index(allow_duplicates=True)
        header = [_of_levels(name) if isinstance(name, tuple) else str(name) for name in given.columns]
        return cls(header, [given.iloc[:, place] for place in range(len(header))])

    @property
    def is_nested(self) -> bool:
        """Whether it holds whole players, as no file can, and so is taken as columns."""
        return "history" in self.header or "features" in self.header

    def columns(self) -> dict[str, Any]:
        return dict(zip(self.header, map(plain, self.series), strict=True))

    def default_options(self) -> dict[str, Any]:
        """A frame of our own fields is a list of players: its rows are never parts of one another."""
        return {"repeated_rows": "separate"} if set(self.header) <= set(FIELDS) else {}


def _of_levels(levels: tuple[Any, ...]) -> str:
    """A header of several levels goes by its lowest, but for the blank or "sum" that `agg` puts there."""
    return next((str(level) for level in levels[::-1] if level not in ("", "sum", "first")), "")


def read_frame(frame: Frame, request: Request) -> tuple[Players, list[Note]]:
    """Read a frame as a file is read, but with rows counted from 1."""
    if not header_score(frame.header, request.named):
        raise no_header([frame.header], request.named)
    layout = find_layout(frame.header, request)
    sample = (plain(series.head(HEADER_ROWS)) for series in frame.series)
    recognise_by_content(layout, list(zip(*sample, strict=True)))
    columns = {}
    for place in wanted_places(layout):
        try:
            columns[place] = Column.of(plain(frame.series[place]))
        except TypeError:
            raise InvalidInputError.at(frame.header[place], "holds lists; give one value a cell") from None
    notes: list[str] = []
    table = Table(layout, np.arange(1, len(frame.series[0]) + 1), columns)
    return read_table(table, request, notes), list(map(Note, notes))
