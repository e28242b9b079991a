"""A table's numbers that are averaged, and not added, over a player's lines."""

import numpy as np

from truetalent.intake import cells, innings
from truetalent.intake.keys import Figure, Key
from truetalent.intake.lines.faults import Faults
from truetalent.intake.lines.tracked import tracked_figure
from truetalent.intake.rows import Rows
from truetalent.limits import MAX_AT_BATS
from truetalent.sides.pitching import OUTS_IN_INNING
from truetalent.stats.arrays import Floats

# Projected counts are rounded, which in fewer trials than this spoils the rates made from them.
_FULL_PROJECTION = 100


def figures_of(faults: Faults) -> dict[Key, Floats]:
    if faults.table.request.is_projection:
        return _projections(faults)
    figures: dict[Key, Floats] = {}
    book = faults.table.book
    for key in faults.table.layout.places:
        if key in book.tracked:
            figures[key] = tracked_figure(faults, str(key))
        elif isinstance(key, Figure) or key in (*book.measures, *book.own_numbers):
            field = book.fields[key.field if isinstance(key, Figure) else str(key)]
            figures[key] = _figure(faults, key, field.low, field.high)
    return figures


def without_empty_projections(table: Rows) -> Rows:
    """Sites print .000 for a man whom they don't expect to play."""
    book = table.book
    times = [table.text(name).parsed(cells.number) for name in (*book.rough_trials, book.projected_from)]
    return table.without(np.any(np.equal(times, 0), axis=0), f"projecting no {book.side.unit_words[1]}")


def _figure(faults: Faults, key: Key, low: float, high: float) -> Floats:
    remedy = f"write a number from {low:g} to {high:g} (a percentage with its %)"
    return faults.parsed(key, cells.number, remedy, low, high)


def _projections(faults: Faults) -> dict[Key, Floats]:
    table, role, book = faults.table, faults.table.request.role, faults.table.book
    counts = {name: table.text(name).parsed(cells.number) for name in book.counts}
    if "outs" in counts and "outs" not in table:
        counts["outs"] = OUTS_IN_INNING * table.text("innings").parsed(innings.decimal)
    trials = book.trials(counts)
    # It tells a hitter from a pitcher of his name.
    figures: dict[Key, Floats] = {"projected_trials": trials}
    if role == "current_projection":
        given_time = table.text(book.projected_from).parsed(cells.number)
        time = np.where(np.isnan(given_time), book.projected_time(counts), given_time)
        figures[book.projected] = np.where((time >= 0) & (time <= MAX_AT_BATS), time, np.nan)
    for name, stat in book.side.public_stats.items():
        figure = Figure(role, name)
        if given := [key for key in (figure, name) if key in table]:
            figures[figure] = _figure(faults, given[0], 0, stat.ceiling)
        # A vendor's FIP has a constant that its counts don't show.
        elif not stat.centred_on:
            is_telling = (trials >= _FULL_PROJECTION) | (name == "avg")
            figures[figure] = np.where(is_telling, stat.of(counts), np.nan)
    return figures
