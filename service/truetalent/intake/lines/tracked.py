"""A table's tracked figures, such as exit velocity, with its percentages as fractions."""

import numpy as np

from truetalent.errors import quoted
from truetalent.intake import cells
from truetalent.intake.lines import doubtful
from truetalent.intake.lines.faults import Faults
from truetalent.intake.sources import fangraphs, savant
from truetalent.stats.arrays import Bools, Floats

# In mph. A column headed EV that stays under this is an expected value, or the like.
_SLOWEST = 30


def tracked_figure(faults: Faults, name: str) -> Floats:
    table, field = faults.table, faults.table.book.fields[name]
    values = table.text(name).parsed(cells.number, np.inf)
    if field.is_share:
        values = as_fractions(faults, name, values)
    elif field.low >= 0:
        # A speed of 0 was not measured.
        values = np.where(values == 0, np.nan, values)
    outside = (values < field.low) | (values > field.high)
    if table.layout.is_chosen(name) or table.request.role == "statcast":
        remedy = (
            "a percentage with its %" if field.is_share else f"a number from {field.low:g} to {field.high:g}"
        )
        faults.unreadable(name, outside, f"write {remedy}, or leave it empty")
        return np.where(outside, np.nan, values)
    if table.layout.header_key_of(name) == "ev" and not (values > _SLOWEST).any():
        outside |= values > 0
    return doubtful.believed(table, name, values, outside)


def as_fractions(faults: Faults, name: str, values: Floats) -> Floats:
    """`values` already have the cells with a % as fractions."""
    table, header = faults.table, faults.table.layout.header_key_of(name)
    has_sign = table.text(name).test(lambda cell: cells.folded(cell).endswith("%"))
    bare = ~has_sign & (values > 0) & (values <= 100)
    if savant.IN_PERCENT.fullmatch(header):
        return np.where(bare, np.round(values / 100, 12), values)
    large, small = bare & (values > 1), bare & (values <= 1)
    # Percentages are printed to one place, and fractions to more.
    are_short = np.allclose(values[small], values[small].round(1), rtol=0, atol=1e-9)
    if large.any():
        is_settled = are_short and large.sum() > small.sum()
        _refuse_ambiguous(faults, name, small & (not is_settled))
        return np.where(bare, np.round(values / 100, 12), values)
    writes_fractions = header == name.replace("_", "") or table.layout.header.source is fangraphs.SOURCE
    _refuse_ambiguous(faults, name, small & (are_short and not writes_fractions))
    return values


def _refuse_ambiguous(faults: Faults, name: str, which: Bools) -> None:
    def cause(at: int) -> str:
        written = quoted(cells.text(faults.table.text(name)[at]))
        return f"is {written}, which in this column could be a fraction or a percentage"

    off = faults.table.request.columns_advice(**{name: ""})
    faults.reject(name, which, cause, ("write each cell with its %, or leave the column out with ", off))
