"""A table's numbers that are averaged, and not added, over a player's lines."""

import numpy as np

from truetalent.intake import cells
from truetalent.intake.keys import MEASURES, OWN_NUMBERS, TRACKED, Figure, Key
from truetalent.intake.lines.faults import Faults
from truetalent.intake.lines.tracked import tracked_figure
from truetalent.intake.rows import Rows
from truetalent.limits import MAX_AT_BATS
from truetalent.sides.batting_totals import plate_appearances
from truetalent.sides.fields import COUNTS, FIELDS
from truetalent.sides.stat_table import STATS
from truetalent.stats.arrays import Floats

# Projected counts are rounded, which in fewer at-bats than this spoils the rates made from them.
_FULL_PROJECTION = 100


def figures_of(faults: Faults) -> dict[Key, Floats]:
    if faults.table.request.is_projection:
        return _projections(faults)
    figures: dict[Key, Floats] = {}
    for key in faults.table.layout.places:
        if key in TRACKED:
            figures[key] = tracked_figure(faults, str(key))
        elif isinstance(key, Figure) or key in (*MEASURES, *OWN_NUMBERS):
            field = FIELDS[key.field if isinstance(key, Figure) else str(key)]
            figures[key] = _figure(faults, key, field.low, field.high)
    return figures


def without_empty_projections(table: Rows) -> Rows:
    """Sites print .000 for a man whom they don't expect to play."""
    at_bats, chances = (table.text(name).parsed(cells.number) for name in ("at_bats", "plate_appearances"))
    return table.without((at_bats == 0) | (chances == 0), "projecting no at-bats")


def _figure(faults: Faults, key: Key, low: float, high: float) -> Floats:
    remedy = f"write a number from {low:g} to {high:g} (a percentage with its %)"
    return faults.parsed(key, cells.number, remedy, low, high)


def _projections(faults: Faults) -> dict[Key, Floats]:
    table, role = faults.table, faults.table.request.role
    counts = {name: table.text(name).parsed(cells.number) for name in COUNTS}
    # It tells a hitter from a pitcher of his name.
    figures: dict[Key, Floats] = {"projected_at_bats": counts["at_bats"]}
    if role == "current_projection":
        given_trials = table.text("plate_appearances").parsed(cells.number)
        trials = np.where(np.isnan(given_trials), plate_appearances(counts), given_trials)
        figures["projected_plate_appearances"] = np.where(
            (trials >= 0) & (trials <= MAX_AT_BATS), trials, np.nan
        )
    for name, stat in STATS.items():
        figure = Figure(role, name)
        if given := [key for key in (figure, name) if key in table]:
            figures[figure] = _figure(faults, given[0], 0, stat.ceiling)
        else:
            is_telling = (counts["at_bats"] >= _FULL_PROJECTION) | (name == "avg")
            figures[figure] = np.where(is_telling, stat.of(counts), np.nan)
    return figures
