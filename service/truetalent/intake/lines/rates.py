"""Counts that a table lacks, worked out from the rates that it prints."""

import numpy as np

from truetalent.errors import quoted
from truetalent.intake import cells
from truetalent.intake.lines import doubtful
from truetalent.intake.lines.faults import Faults
from truetalent.intake.lines.tracked import as_fractions
from truetalent.intake.rows import Rows
from truetalent.intake.scorebooks.scorebook import Rate
from truetalent.sides.stats import total
from truetalent.stats.arrays import Floats

# The counts that may have been rounded from shares, so that a total's need not be the sum of its parts'.
ROUNDED = ("ground_balls", "air_balls", "swinging_strikes")
_PLACES = {2: "two", 3: "three"}
_BATTED = {"batters_faced": 1, "strikeouts": -1, "walks": -1, "hit_by_pitch": -1}


def counts_by_rates(faults: Faults, counts: dict[str, Floats]) -> dict[str, Floats]:
    """Only where a rate, as far as it is printed, leaves one count possible."""
    table, found = faults.table, dict[str, Floats]()
    for rate in table.book.rates:
        is_wanted = rate.gives not in table and rate.gives not in found
        is_required = rate.gives in table.book.side.required
        if is_wanted and rate.trials in counts and (rate.stat in table or is_required):
            found |= _by_rate(faults, rate, counts[rate.trials] / rate.per, is_required)
    return found


def _by_rate(faults: Faults, rate: Rate, trials: Floats, is_required: bool) -> dict[str, Floats]:
    table, stat, count = faults.table, faults.table.book.side.stats[rate.stat], rate.gives.replace("_", " ")
    remedy = f"write his {stat.label} to {_PLACES[rate.decimals]} places, or add a column of {count}"
    if is_required:
        printed = faults.parsed(rate.stat, cells.number, remedy, high=stat.ceiling)
    else:
        printed = table.text(rate.stat).parsed(cells.number)
    whole, slack = np.rint(printed * trials), (0.5 * 10.0**-rate.decimals + 1e-9) * trials
    is_settled = (abs(whole - printed * trials) <= slack) & (slack < 0.5) & (whole >= 0)
    is_unsettled = (trials > 0) & ~is_settled
    if is_required:
        faults.unreadable(rate.stat, is_unsettled, remedy)
    elif (is_unsettled & ~np.isnan(printed)).any():
        # Where one is wrong, others fit only by chance: an ERA may be for seven innings.
        at = int((is_unsettled & ~np.isnan(printed)).argmax())
        cause = f"row {table.row_numbers[at]} has {quoted(cells.text(table.text(rate.stat)[at]))}"
        table.request.note(f"{stat.label} gives no sure {count}: {cause}; {remedy}.", "ignored_input")
        return {}
    table.request.note(f"No column has {count}, so they were worked out from {stat.label}.")
    return {rate.gives: whole if is_required else np.where(is_settled, whole, np.nan)}


def counts_by_shares(faults: Faults, counts: dict[str, Floats]) -> dict[str, Floats]:
    """A pitcher's ground balls, air balls and swinging strikes. `counts` are completed."""
    table, found = faults.table, {}
    if "swinging_strike_rate" in table and "swinging_strikes" not in counts:
        if "pitches" in counts:
            found["swinging_strikes"] = _by_share(faults, "swinging_strike_rate", counts["pitches"])
        else:
            _note_lack(table, "swinging_strike_rate", "pitches")
    name = "ground_balls" if "ground_balls" in counts else "ground_ball_rate"
    if name not in table or "air_balls" in counts:
        return found
    # Sites split the balls in the air in different ways, but agree on what is not on the ground.
    if "batted_balls" in table:
        batted = faults.parsed("batted_balls", cells.count, "write a whole number")
    elif counts.keys() >= {"strikeouts", "walks"}:
        batted = np.maximum(total(_BATTED, counts, needs=("batters_faced", "strikeouts", "walks")), 0)
    else:
        _note_lack(table, name, "strikeouts and walks")
        return found
    on_the_ground = counts[name] if name in counts else _by_share(faults, name, batted)
    return found | {"ground_balls": on_the_ground, "air_balls": np.maximum(batted - on_the_ground, 0)}


def _by_share(faults: Faults, name: str, whole: Floats) -> Floats:
    shares = as_fractions(faults, name, faults.table.text(name).parsed(cells.number, np.inf))
    shares = doubtful.believed(faults.table, name, shares, (shares < 0) | (shares > 1))
    # A share of nothing is left blank.
    return np.where(whole == 0, 0.0, np.rint(shares * whole))


def _note_lack(table: Rows, name: str, lacking: str) -> None:
    header = quoted(table.layout.header_of(name))
    table.request.note(f"{header} was left out, since it needs {lacking}; add them.", "ignored_input")
