"""Teams and splits have lines too. Their tables are refused."""

import numpy as np

from truetalent.errors import refusal
from truetalent.intake import cells, innings
from truetalent.intake.rows import Rows
from truetalent.intake.vocabulary import SPLIT
from truetalent.stats.arrays import Floats

TEAMS = "The rows are teams' and not players'; export the table of players"


def rough_trials(table: Rows) -> Floats:
    """Each row's playing time, before its cells are checked."""
    trials = np.full(len(table), np.nan)
    for name, worth in table.book.rough_trials.items():
        written = table.text(name).parsed(innings.decimal if name == "innings" else cells.count)
        trials = np.where(np.isnan(trials), worth * written, trials)
    return trials


def refuse_teams(table: Rows, over_games: int) -> None:
    games = table.text("games").parsed(cells.count)
    if np.mean((rough_trials(table) > table.book.most.per_game * games) & (games > over_games)) > 0.5:
        raise refusal(TEAMS)


def refuse_other_tables(table: Rows) -> None:
    refuse_teams(table, table.book.most.over_games)
    is_split = table.text("name").test(SPLIT.fullmatch)
    table.refuse(is_split, "name", "is a split, and not a player; export the table of players' seasons")
