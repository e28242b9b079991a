"""A table's counts as numbers."""

from operator import itemgetter

import numpy as np

from truetalent.intake import cells
from truetalent.intake.keys import PAIR, PLATE_COUNTS, SIDE_COUNTS, Key, Monthly
from truetalent.intake.lines import doubtful
from truetalent.intake.lines.faults import Faults
from truetalent.intake.rows import Rows
from truetalent.sides.fields import COUNTS, FIELDS, LATER, LATER_COUNTS
from truetalent.stats.arrays import Floats

# In more at-bats than this, hardly anyone goes without one of these.
_SHORT_LINE, _EVERYDAY = 30, ("hits", "walks", "strikeouts", "games")
# Any sheet records these, so a blank among them says something of how it writes zeros.
_KINDS_OF_HIT = ("hits", "doubles", "triples", "home_runs")
_DASHES = ("-", "–", "—")
# An average is printed to three places, which settles the hits in fewer than 1,000 at-bats.
_ROUNDING = 0.0005 + 1e-9


def with_hits_apart(table: Rows) -> Rows:
    """From one column such as 30/100."""
    if "hits_and_at_bats" not in table or "at_bats" in table:
        return table
    halves = table.text("hits_and_at_bats").mapped(lambda cell: cells.text(cell).partition("/"))
    return table.plus(hits=halves.mapped(itemgetter(0)), at_bats=halves.mapped(itemgetter(2)))


def counts_of(faults: Faults, month: int | None = None) -> dict[str, Floats]:
    """Of each row or, with a month, of that month's columns."""
    table = faults.table
    has_later = month is None and all(LATER + name in table for name in PAIR)
    names = (*COUNTS, *LATER_COUNTS) if has_later else COUNTS
    keys: dict[str, Key] = {name: name if month is None else Monthly(name, month) for name in names}
    unsure = {
        name: key
        for name, key in keys.items()
        if name.removeprefix(LATER) in SIDE_COUNTS and not table.layout.is_chosen(name)
    }
    sure = {name: key for name, key in keys.items() if name not in unsure}
    _refuse_rivals(table, sure)
    counts = _recorded(faults, sure)
    counts = _believed(table, unsure) | counts
    if month is None:
        counts = _steals_apart(table) | counts
    if month is not None:
        counts["at_bats"] = np.nan_to_num(counts["at_bats"])
    elif "hits" not in table:
        counts["hits"] = _hits_by_average(faults, counts["at_bats"])
    omits_zeros = month is None and _omits_zeros(counts, table)
    if omits_zeros:
        table.request.note("The file writes no zeros, or few, so plausible blanks were read as 0.")
    counts |= _with_zeros(counts, omits_zeros)
    for name in PAIR:
        faults.unreadable(keys[name], np.isnan(counts[name]), f"write {name} as a whole number")
    faults.check_counts(counts, month)
    faults.check_counts(counts, month, LATER)
    return counts


def _refuse_rivals(table: Rows, keys: dict[str, Key]) -> None:
    if rivals := {name: places for name, key in keys.items() if (places := _rivals(table, key))}:
        raise table.layout.header.ambiguous(rivals)


def _rivals(table: Rows, key: Key) -> list[int]:
    alike = table.layout.with_rivals(key)
    # Leaderboards repeat the column that they are sorted by, and then there is nothing to choose.
    differ = len(alike) > 1 and len({table.text(each).parsed(cells.count).tobytes() for each in alike}) > 1
    return [table.layout.places[each] for each in alike] if differ else []


def _believed(table: Rows, keys: dict[str, Key]) -> dict[str, Floats]:
    counts = {}
    for name, key in keys.items():
        if key not in table:
            continue
        is_games_and_starts = table.layout.header_key_of(key) == "gpgs"
        parse = (lambda cell: doubtful.halves(cell)[0]) if is_games_and_starts else cells.count
        values = table.text(key).parsed(parse, np.inf)
        if _rivals(table, key):
            values = doubtful.left_out(table, key, "another column is headed alike")
        else:
            values = doubtful.believed(table, key, values, values > FIELDS[name].high)
        if not np.isnan(values).all():
            counts[name] = values
    return counts


def _steals_apart(table: Rows) -> dict[str, Floats]:
    """From one column such as 12-15."""
    key = "steals_and_attempts"
    if key not in table:
        return {}
    stolen = table.text(key).parsed(lambda cell: doubtful.halves(cell)[0], np.inf)
    tried = table.text(key).parsed(lambda cell: doubtful.halves(cell)[1], np.inf)
    stolen = doubtful.believed(table, key, stolen, (stolen > tried) | (tried > FIELDS["stolen_bases"].high))
    if np.isnan(stolen).all():
        return {}
    return {"stolen_bases": stolen, "caught_stealing": tried - stolen}


def _recorded(faults: Faults, keys: dict[str, Key]) -> dict[str, Floats]:
    counts = {}
    for name, key in keys.items():
        if key in faults.table or name in PAIR:
            values = faults.parsed(
                key, cells.count, f"write {name} as a whole number", high=FIELDS[name].high
            )
            # A column left empty throughout was not recorded.
            if name in PAIR or not np.isnan(values).all():
                counts[name] = values
    return counts


def _hits_by_average(faults: Faults, at_bats: Floats) -> Floats:
    remedy = "write his average to three places, or add a column of hits"
    average = faults.parsed("avg", cells.number, remedy, high=1)
    hits = np.rint(average * at_bats)
    slack = _ROUNDING * at_bats
    is_settled = (abs(hits - average * at_bats) <= slack) & (slack < 0.5)
    faults.unreadable("avg", (at_bats > 0) & ~is_settled, remedy)
    faults.table.request.note("No column has hits, so they were worked out from the average and the at-bats.")
    return hits


def _with_zeros(counts: dict[str, Floats], omits_zeros: bool) -> dict[str, Floats]:
    """The counts, with 0 for each blank that means it."""
    at_bats, filled = counts["at_bats"], {}
    for name in COUNTS:
        if name in counts and name != "at_bats":
            is_plausible = (at_bats <= _SHORT_LINE) | (name not in _EVERYDAY)
            is_zero = np.isnan(counts[name]) & ((at_bats == 0) | (omits_zeros & is_plausible))
            filled[name] = np.where(is_zero, 0, counts[name])
    return filled


def _omits_zeros(counts: dict[str, Floats], table: Rows) -> bool:
    """Whether this is a sheet like the colleges', which has a blank or a dash for nearly every zero."""
    if not any(np.isnan(values).any() for values in counts.values()):
        return False
    batted = counts["at_bats"] > 0
    at_the_plate = [values for name, values in counts.items() if name.removeprefix(LATER) in PLATE_COUNTS]
    zeros = sum((values[batted] == 0).sum() for values in at_the_plate)
    dashes = batted & table.text("hits").test(lambda cell: cells.text(cell) in _DASHES)
    if table.layout.header.source.is_college or (dashes.any() and not zeros):
        return True
    # Where a long line has nothing but hits, nothing else was recorded.
    others = [counts[name] for name in PLATE_COUNTS if name in counts and name not in PAIR]
    if not others or (np.isnan(others).all(axis=0) & (counts["at_bats"] > _SHORT_LINE)).any():
        return False
    blanks = sum(np.isnan(counts[name][batted]).sum() for name in _KINDS_OF_HIT if name in counts)
    # One empty cell may be a slip.
    return bool(blanks > max(1, 2 * zeros))
