"""The steps from one file's table to its lines, in order."""

import numpy as np

from truetalent.errors import quoted, refusal
from truetalent.intake.lines import levels
from truetalent.intake.lines.counts import with_hits_apart
from truetalent.intake.lines.figures import without_empty_projections
from truetalent.intake.lines.men import identified
from truetalent.intake.lines.naming import named
from truetalent.intake.lines.other_tables import refuse_other_tables
from truetalent.intake.lines.parsing import parsed_lines
from truetalent.intake.lines.repeats import counted_once
from truetalent.intake.lines.sides import of_its_side
from truetalent.intake.lines.weeding import players_rows
from truetalent.intake.rows import Rows
from truetalent.intake.tables.layout import Layout


def players_table(table: Rows) -> Rows:
    """The players' rows, with their names, ids and levels as plain text."""
    if "history" in table.layout.header.written and len(table.request.labels) > 1:
        raise refusal("can't be joined to other files; send it as a file too", field="history")
    table = of_its_side(with_hits_apart(players_rows(named(table))))
    refuse_other_tables(table)
    if table.request.is_projection:
        table = without_empty_projections(table)
    return levels.with_level_names(table)


def lines_of(table: Rows, target: str) -> Rows:
    """`table` is a `players_table`, and `target` the level that is predicted."""
    lines = parsed_lines(table, target)
    note_columns(lines.layout)
    if not len(lines):
        return lines.plus(man=lines.text("id"))
    lines = identified(lines)
    if lines.request.is_sent_to_fit:
        lines = levels.with_own_lines(lines)
    _refuse_classes(lines)
    return counted_once(lines)


def note_columns(layout: Layout) -> None:
    header, used = layout.header, dict[int, str]()
    for key, at in layout.places.items():
        if key != "row_name":
            used.setdefault(at, str(key))
    pairs = ((used[at], header.written[at]) for at in sorted(used))
    columns = "; ".join(
        name if name == written else f"{name} from {quoted(written)}" for name, written in pairs
    )
    site = f", as {header.source.name} has them" if header.source.name else ""
    header.request.note(f"Columns{site}: {columns}.")


def _refuse_classes(lines: Rows) -> None:
    """A Year that nobody has two of may be his class, and choosing the latest would lose most players."""
    request, seasons = lines.request, lines["season"]
    is_settled = request.season or request.backtest or request.options.keep_absent
    if (
        is_settled
        or not request.is_main
        or "season" not in lines.layout.places
        or not lines.has("name").all()
    ):
        return
    if np.mean(seasons == seasons.max()) < 0.5 and not lines.by("man").differ(seasons).any():
        advice = ("use every row with ", request.columns_advice(season=""), " or set the season")
        raise refusal(("no player has two of these, so they may be classes; ", *advice), "columns", "season")
