"""Major-league seasons from a monthly file, split into what was known and what came later.

The file has a row for each batter and month, with the columns season, player_id, pitcher, month, at_bats,
hits, strikeouts and home_runs.
"""

import argparse
import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.data import FOLDER
from truetalent.batting.checks import checked_players
from truetalent.batting.players import NO_HISTORY, History, Players
from truetalent.limits import MAX_HISTORY
from truetalent.models.method import Estimate, Method

# The seasons that are scored. All have a first half, and all but the last two have three whole ones before.
DEVELOPMENT = (*range(2003, 2015), 2022, 2023)
INPUTS = ("first half alone", "with history", "and strikeouts, home runs")
COUNTS = ("hits", "at_bats", "strikeouts", "home_runs")
FEWEST_AT_BATS = 11


class Monthly:
    def __init__(self, path: Path) -> None:
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        self._ids, player = np.unique([row["player_id"] for row in rows], return_inverse=True)
        season, month, pitcher, *counts = np.array(
            [[row[name] for name in ("season", "month", "pitcher", *COUNTS)] for row in rows], int
        ).T
        self._first = int(season.min())
        seasons = int(season.max()) - self._first + 1
        # The axes: season, month, player, count.
        self._counts = np.zeros((seasons, 13, len(self._ids), len(COUNTS)), np.int32)
        np.add.at(self._counts, (season - self._first, month, player), np.transpose(counts))
        self._pitcher = np.zeros((seasons, len(self._ids)))
        self._pitcher[season - self._first, player] = pitcher

    @property
    def years(self) -> list[int]:
        """The seasons that have games both before July and after June."""
        played = self._counts[..., 1].any(axis=2)
        return (self._first + np.flatnonzero(played[:, :7].any(axis=1) & played[:, 7:].any(axis=1))).tolist()

    def later_counts(self, year: int, players: Players) -> dict[str, np.ndarray]:
        """What these players did from July on."""
        counts = self._counts[year - self._first, 7:].sum(axis=0)[np.searchsorted(self._ids, players.ids)]
        return dict(zip(COUNTS, counts.T, strict=True))

    def season(self, year: int, through_month: int = 6, depth: int = MAX_HISTORY) -> Players:
        """Everyone who batted by the end of that month, with `depth` earlier seasons and later counts."""
        at = year - self._first
        early, late = (part.sum(axis=0) for part in np.split(self._counts[at], [through_month + 1]))
        who = np.flatnonzero(early[:, 1])
        # The axes: player, seasons ago less one, count.
        before = self._counts[max(at - depth, 0) : at][::-1, :, who].sum(axis=1).swapaxes(0, 1)
        player, ago = np.nonzero(before[..., 1])
        columns = {
            "id": self._ids[who].tolist(),
            "pitcher": self._pitcher[at, who],
            **dict(zip(COUNTS, early[who].T, strict=True)),
            "later_hits": late[who, 0],
            "later_at_bats": late[who, 1],
            "history": History(player, ago + 1.0, *before[player, ago].T.astype(float)),
        }
        return checked_players(columns, backtest=True)


def from_command_line(description: str) -> Monthly:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("file", nargs="?", type=Path, default=FOLDER / "mlb_monthly.csv")
    path = parser.parse_args().file
    if not path.is_file():
        parser.error(f"{path} is not there; docs/development.md says where to get it")
    return Monthly(path)


def with_inputs(players: Players, inputs: str) -> Players:
    """The players with only what one of `INPUTS` names."""
    if inputs == INPUTS[2]:
        return players
    unknown, unknown_before = np.full(len(players), np.nan), np.full(len(players.history), np.nan)
    history = replace(players.history, strikeouts=unknown_before, home_runs=unknown_before)
    history = history if inputs == INPUTS[1] else NO_HISTORY
    return replace(players, strikeouts=unknown, home_runs=unknown, history=history)


def is_scored(players: Players) -> np.ndarray:
    return (players.at_bats >= FEWEST_AT_BATS) & (players.later_at_bats >= FEWEST_AT_BATS)


def estimate(method: Method, players: Players) -> Estimate:
    """Fit a method, with its defaults and without the later counts, and predict the same players."""
    model, players = {"method": method.name, **method.options}, players.without_later_counts()
    return method.rule(method.fit(players, model)[0], model)(players)
