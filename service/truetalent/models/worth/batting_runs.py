"""Runs and runs batted in. They follow from a batter's rates, his place in the order and his club.

His place is not recorded. It shows in what he has had beyond what his own lines would bring.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from truetalent.models.worth.batting_time import BattingJob
from truetalent.sides.batting_totals import plate_appearances
from truetalent.sides.players import History, Players
from truetalent.sides.roster import clubs_in_order
from truetalent.sides.stats import total
from truetalent.stats.arrays import Floats

COUNTED = ("runs", "runs_batted_in")
# The counts of a line that bring runs, and those without which it says nothing.
OF_A_LINE = ("at_bats", "hits", "doubles", "triples", "home_runs", "walks", "hit_by_pitch")
_NEEDED = ("doubles", "home_runs", "walks")
# The plate appearances at which each is half believed: a batter's surplus, a club's runs, the level of the
# majors' season, and that of another league.
_OWN_TRIALS, _CLUB_TRIALS, _MAJORS_TRIALS, _LEAGUE_TRIALS = 500.0, 3000.0, 30_000.0, 100.0
# What a season counts for, beside the one after it; and what is left of a place in the order a season on.
_DECAY, _LASTING = 0.45, 0.6
# Plate appearances a game, as shares of the most, at the bottom of the order and in its middle.
_BOTTOM, _MIDDLE, _FEW_GAMES = 0.77, 0.85, 10.0


def brought_by(lines: Players | History, weights: Mapping[str, float]) -> Floats:
    """NaN for a line that lacks the counts."""
    return total(weights, lines, _NEEDED)


@dataclass(frozen=True)
class Scoring:
    """How a fit's players have scored."""

    fitted: Players
    constants: Mapping[str, Any]
    is_majors: bool

    @cached_property
    def levels(self) -> dict[str, float]:
        """Each count over what the same lines would bring in the majors."""
        return {name: self._level(name) for name in COUNTED}

    def _level(self, name: str) -> float:
        doubt = _MAJORS_TRIALS if self.is_majors else _LEAGUE_TRIALS
        had = expected = doubt * self.constants["usual"]
        # In the majors earlier seasons have levels of their own, and the usual one is a better guess.
        for lines in (self.fitted,) if self.is_majors else (self.fitted, self.fitted.history):
            brought = brought_by(lines, self.constants[name]["line"])
            known = ~np.isnan(lines[name] + brought)
            had, expected = had + lines[name][known].sum(), expected + brought[known].sum()
        return float(had / max(expected, doubt * self.constants["usual"]))

    @cached_property
    def _clubs(self) -> dict[str, tuple[float, float]]:
        """The runs that each club's lines would bring, beyond the fit's usual, and their trials."""
        beyond, trials = self._beyond_usual(self.fitted)
        clubs, club = np.unique(np.array(_clubs_now(self.fitted), str), return_inverse=True)
        sums = zip(np.bincount(club, beyond).tolist(), np.bincount(club, trials).tolist(), strict=True)
        return {name: each for name, each in zip(clubs.tolist(), sums, strict=True) if name}

    @cached_property
    def _usual(self) -> float:
        brought = brought_by(self.fitted, self.constants["runs"]["line"])
        return float(np.nansum(brought) / max(plate_appearances(self.fitted)[~np.isnan(brought)].sum(), 1.0))

    def _beyond_usual(self, players: Players) -> tuple[Floats, Floats]:
        brought = brought_by(players, self.constants["runs"]["line"])
        trials = np.where(np.isnan(brought), 0.0, plate_appearances(players))
        return np.nan_to_num(brought) - self._usual * trials, trials

    def settings(self, players: Players, seasons_ahead: int) -> dict[str, Floats]:
        """The terms beside his rates. Each is 0 for a usual batter, and for one of whom it is not known."""
        terms = {"club": self._of_club(players), "high in order": _high_in_order(players)}
        for name in COUNTED:
            terms[f"{name} now"], terms[f"{name} before"] = self._surplus(players, name)
        return {name: values * _LASTING**seasons_ahead for name, values in terms.items()}

    def _of_club(self, players: Players) -> Floats:
        sums = np.array([self._clubs.get(club, (0.0, 0.0)) for club in _clubs_now(players)])
        found: Floats = sums[:, 0] / (sums[:, 1] + _CLUB_TRIALS)
        return found

    def _surplus(self, players: Players, name: str) -> tuple[Floats, Floats]:
        """For each plate appearance, shrunk: this season's part, and that of earlier ones."""
        history, line = players.history, self.constants[name]["line"]
        level = self.levels[name]
        now = players[name] / level - brought_by(players, line)
        before = history[name] / (1.0 if self.is_majors else level) - brought_by(history, line)
        weight = _DECAY**history.seasons_ago * ~history.in_minors * ~np.isnan(before)
        earlier, earlier_trials = (
            np.bincount(history.player, weight * np.nan_to_num(each), len(players))
            for each in (before, plate_appearances(history))
        )
        trials = plate_appearances(players) * ~np.isnan(now) + earlier_trials + _OWN_TRIALS
        return np.nan_to_num(now) / trials, earlier / trials


def _clubs_now(players: Players) -> list[str]:
    last = {team: "".join(clubs_in_order(team)[-1:]) for team in set(players.team)}
    return [last[team] for team in players.team]


def _high_in_order(players: Players) -> Floats:
    share = plate_appearances(players) / (BattingJob.most_in_a_game * np.fmax(players["games"], 1.0))
    above = np.clip(share, _BOTTOM, 1.0) - _MIDDLE
    return np.nan_to_num(above * players["games"] / (players["games"] + _FEW_GAMES))
