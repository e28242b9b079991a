"""A file that only says whom of a fit's players to predict."""

from dataclasses import replace
from typing import Any

import numpy as np

from truetalent.intake import cells
from truetalent.intake.lines.faults import Faults
from truetalent.intake.lines.figures import figures_of
from truetalent.intake.lines.naming import named
from truetalent.intake.rows import Rows
from truetalent.sides.checks import checked_players
from truetalent.sides.players import Players


def bare_players(table: Rows) -> Players:
    table = named(table)
    table = table.take(table.has("id") | table.has("name"))
    faults = Faults(table)
    figures = figures_of(faults)
    at = np.flatnonzero(faults.kept())
    table = table.take(at)
    columns: dict[str, Any] = {str(key): values[at] for key, values in figures.items()}
    columns |= {name: table.text(name).tolist(None) for name in ("id", "name", table.book.hand)}
    columns |= {name: table.text(name).mapped(cells.label).tolist(None) for name in ("team", "position")}
    players = checked_players(
        columns,
        side=table.book.side,
        bare_ids=True,
        rows=table.row_numbers,
        max_players=table.request.max_players,
    )
    return replace(players, other_ids={system: ids.tolist(None) for system, ids in table.site_ids.items()})
