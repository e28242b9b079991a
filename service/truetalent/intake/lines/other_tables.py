"""Teams, splits and pitchers have hits and at-bats too. Their tables are refused."""

import numpy as np

from truetalent.errors import refusal
from truetalent.intake import cells
from truetalent.intake.keys import PAIR
from truetalent.intake.rows import Rows
from truetalent.intake.tables.headers import HITS_ALLOWED
from truetalent.intake.vocabulary import SPLIT
from truetalent.stats.arrays import Floats

TEAMS = "The rows are teams' and not players'; export the table of players"
# Nobody has had more at-bats.
MOST_IN_A_DAY = 20
# Shares of the at-bats: in rows with pitching, and in rows whose outs are three an inning.
_NEARLY_ALL, _MOST = 0.9, 0.7


def refuse_other_tables(table: Rows) -> None:
    at_bats, games = (table.text(name).parsed(cells.count) for name in ("at_bats", "games"))
    if np.mean((at_bats > MOST_IN_A_DAY * games) & (games > 1)) > 0.5:
        raise refusal(TEAMS)
    is_split = table.text("name").test(SPLIT.fullmatch)
    table.refuse(is_split, "name", "is a split, and not a player; export the table of players' seasons")
    if not _are_hits_allowed(table, at_bats):
        return
    places = table.layout.places
    if not places.keys() >= {*PAIR}:
        raise refusal(HITS_ALLOWED)
    advice = table.layout.header.advice(**{name: places[name] for name in PAIR})
    raise refusal((f"{HITS_ALLOWED}. If they are their own, set ", advice))


def _are_hits_allowed(table: Rows, at_bats: Floats) -> bool:
    header, places = table.layout.header, table.layout.places
    has_both_kinds = len(header.pitching("hits")) > ("hits" in header.fields)
    if has_both_kinds or header.chosen.keys() >= {*PAIR}:
        return False
    innings, other = (table.text(name).parsed(cells.number) for name in ("innings", "pitching"))
    weights = np.nan_to_num(at_bats, nan=1).clip(1e-9, 1e9)
    if np.average((innings > 0) | (other > 0), weights=weights) < _NEARLY_ALL:
        return False
    # Where all the batters also pitch, their own line comes first, and their outs are not three an inning.
    comes_first = max(places.get(name, np.inf) for name in PAIR) < places.get("innings", -1)
    outs = at_bats - table.text("hits").parsed(cells.count)
    fit_innings = abs(outs - 3 * innings) < 0.6 * innings + 3
    return not comes_first or bool(np.average(fit_innings, weights=weights) > _MOST)
