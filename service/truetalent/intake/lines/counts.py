"""A table's counts as numbers."""

from operator import itemgetter

import numpy as np

from truetalent.intake import cells
from truetalent.intake.keys import Key, Monthly
from truetalent.intake.lines import doubtful
from truetalent.intake.lines.faults import Faults
from truetalent.intake.lines.outs import outs_in
from truetalent.intake.lines.rates import counts_by_rates, counts_by_shares
from truetalent.intake.rows import Rows
from truetalent.limits import MAX_AT_BATS
from truetalent.sides.fields import LATER
from truetalent.sides.line_checks import completed
from truetalent.stats.arrays import Floats

# In more trials than this, hardly anyone goes without one of these.
_SHORT_LINE, _EVERYDAY = 30, ("hits", "walks", "strikeouts", "games", "outs", "pitches")
# Any sheet records these, so a blank among them says something of how it writes zeros.
_KINDS_OF_HIT = ("hits", "doubles", "triples", "home_runs")
_DASHES = ("-", "–", "—")
# Games and starts in one cell, as in 30-28.
_GAMES_AND_STARTS = ("gpgs", "appgs")


def with_hits_apart(table: Rows) -> Rows:
    """From one column such as 30/100."""
    if "hits_and_at_bats" not in table or "at_bats" in table:
        return table
    halves = table.text("hits_and_at_bats").mapped(lambda cell: cells.text(cell).partition("/"))
    return table.plus(hits=halves.mapped(itemgetter(0)), at_bats=halves.mapped(itemgetter(2)))


def counts_of(faults: Faults, month: int | None = None) -> dict[str, Floats]:
    """Of each row or, with a month, of that month's columns."""
    table, book = faults.table, faults.table.book
    has_later = month is None and book.has_line(table.texts.keys(), LATER)
    names = (*book.counts, *book.later_counts) if has_later else book.counts
    keys = {name: _key_of(table, name, month) for name in names}
    unsure = {
        name: key
        for name, key in keys.items()
        if name.removeprefix(LATER) in book.doubtful_counts and not table.layout.is_chosen(name)
    }
    sure = {name: key for name, key in keys.items() if name not in unsure}
    _refuse_rivals(table, sure)
    counts = _recorded(faults, sure)
    counts = _believed(table, unsure) | counts
    counts = _of_a_month(table, counts, keys) if month is not None else _of_rows(faults, counts)
    for name in book.side.required:
        _require(faults, counts, name, keys[name])
    if month is None:
        counts |= counts_by_shares(faults, counts | completed(counts, book.side))
    faults.check_counts(counts, keys)
    faults.check_counts(counts, keys, LATER)
    return counts


def _key_of(table: Rows, name: str, month: int | None) -> Key:
    """The column that has a count. Outs may stand as innings."""
    names = [name, name.replace("outs", "innings")] if name.removeprefix(LATER) == "outs" else [name]
    keys = [each if month is None else Monthly(each, month) for each in names]
    chosen = (key for key in keys if table.layout.is_chosen(str(key)))
    return next((key for key in (*chosen, *keys) if key in table), keys[0])


def _of_a_month(table: Rows, counts: dict[str, Floats], keys: dict[str, Key]) -> dict[str, Floats]:
    """One in which he did not play may be left blank."""
    if all(np.isnan(each).all() for each in counts.values()):
        return {name: np.zeros(len(table)) for name, key in keys.items() if key in table}
    is_blank = np.isnan(table.book.trials(counts))
    played = {name: np.where(is_blank, 0, counts[name]) for name in counts.keys() & table.book.rough_trials}
    return _with_zeros(table, counts | played, omits_zeros=False)


def _of_rows(faults: Faults, counts: dict[str, Floats]) -> dict[str, Floats]:
    table = faults.table
    counts = _steals_apart(table) | _starts_apart(table) | counts | counts_by_rates(faults, counts)
    for name in table.layout.header.source.of(table.book.side.name).blank_zeros:
        if name in table:
            counts[name] = np.nan_to_num(counts.get(name, np.zeros(len(table))))
    if omits_zeros := _omits_zeros(counts, table):
        table.request.note("The file writes no zeros, or few, so plausible blanks were read as 0.")
    return _with_zeros(table, counts, omits_zeros)


def _require(faults: Faults, counts: dict[str, Floats], name: str, key: Key) -> None:
    """Batters faced may be left blank beside outs. They are worked out once a season is added up."""
    table, side = faults.table, faults.table.book.side
    if name not in counts and key not in table:
        return
    worked_out = completed(counts, side).get(name, counts.get(name, np.full(len(table), np.nan)))
    remedy = "write his innings, or 0" if str(key) == "innings" else f"write {name} as a whole number"
    faults.unreadable(key, np.isnan(worked_out), remedy)
    if name != side.unit:
        counts[name] = worked_out


def _refuse_rivals(table: Rows, keys: dict[str, Key]) -> None:
    if rivals := {name: places for name, key in keys.items() if (places := _rivals(table, key))}:
        raise table.layout.header.ambiguous(rivals)


def _rivals(table: Rows, key: Key) -> list[int]:
    alike = table.layout.with_rivals(key)
    # Leaderboards repeat the column that they are sorted by, and then there is nothing to choose.
    parse = cells.number if str(key) == "innings" else cells.count
    differ = len(alike) > 1 and len({table.text(each).parsed(parse).tobytes() for each in alike}) > 1
    return [table.layout.places[each] for each in alike] if differ else []


def _believed(table: Rows, keys: dict[str, Key]) -> dict[str, Floats]:
    counts = {}
    for name, key in keys.items():
        if key not in table:
            continue
        is_games_and_starts = table.layout.header_key_of(key) in _GAMES_AND_STARTS
        parse = (lambda cell: doubtful.halves(cell)[0]) if is_games_and_starts else cells.count
        values = table.text(key).parsed(parse, np.inf)
        if _rivals(table, key):
            values = doubtful.left_out(table, key, "another column is headed alike")
        else:
            values = doubtful.believed(table, key, values, values > table.book.fields[name].high)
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
    stolen = doubtful.believed(table, key, stolen, (stolen > tried) | (tried > MAX_AT_BATS))
    if np.isnan(stolen).all():
        return {}
    return {"stolen_bases": stolen, "caught_stealing": tried - stolen}


def _starts_apart(table: Rows) -> dict[str, Floats]:
    has_both = "games" in table and table.layout.header_key_of("games") in _GAMES_AND_STARTS
    if not (has_both and "games_started" in table.book.counts):
        return {}
    return {"games_started": table.text("games").parsed(lambda cell: doubtful.halves(cell)[1])}


def _recorded(faults: Faults, keys: dict[str, Key]) -> dict[str, Floats]:
    counts, fields = {}, faults.table.book.fields
    for name, key in keys.items():
        is_required = fields[name].required and not fields[name].backtest_only
        if key not in faults.table and not is_required:
            continue
        if str(key).removeprefix(LATER) == "innings":
            values = outs_in(faults, key)
        else:
            values = faults.parsed(
                key, cells.count, f"write {name} as a whole number", high=fields[name].high
            )
        # A column left empty throughout was not recorded.
        if is_required or name == "outs" or not np.isnan(values).all():
            counts[name] = values
    return counts


def _with_zeros(table: Rows, counts: dict[str, Floats], omits_zeros: bool) -> dict[str, Floats]:
    """The counts, with 0 for each blank that means it."""
    trials, filled = table.book.trials(counts), {}
    for name in filter(counts.__contains__, table.book.counts):
        is_plausible = ((trials <= _SHORT_LINE) | (name not in _EVERYDAY)) & (name != table.book.side.unit)
        is_zero = np.isnan(counts[name]) & ((trials == 0) | (omits_zeros & is_plausible))
        filled[name] = np.where(is_zero, 0, counts[name])
    return counts | filled


def _omits_zeros(counts: dict[str, Floats], table: Rows) -> bool:
    """Whether this is a sheet like the colleges', which has a blank or a dash for nearly every zero."""
    if not any(np.isnan(values).any() for values in counts.values()):
        return False
    book, trials = table.book, table.book.trials(counts)
    batted = trials > 0
    at_the_plate = [
        values for name, values in counts.items() if name.removeprefix(LATER) in book.plate_counts
    ]
    zeros = sum((values[batted] == 0).sum() for values in at_the_plate)
    dashes = batted & table.text("hits").test(lambda cell: cells.text(cell) in _DASHES)
    if table.layout.header.source.is_college or (dashes.any() and not zeros):
        return True
    # Where a long line has nothing but hits, nothing else was recorded.
    others = [counts[name] for name in book.plate_counts if name in counts and name not in book.side.required]
    if not others or (np.isnan(others).all(axis=0) & (trials > _SHORT_LINE)).any():
        return False
    blanks = sum(np.isnan(counts[name][batted]).sum() for name in _KINDS_OF_HIT if name in counts)
    # One empty cell may be a slip.
    return bool(blanks > max(1, 2 * zeros))
