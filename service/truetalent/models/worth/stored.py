"""What a fit stores for its players' worth: its own copy of the constants, and its place in the season."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import numpy as np
import orjson

from truetalent.models.filter.usage import Roles
from truetalent.models.method import Group, When
from truetalent.models.worth import schedule
from truetalent.models.worth.batting_runs import Scoring
from truetalent.models.worth.batting_time import MOST_IN_A_GAME, PACE
from truetalent.models.worth.schedule import CLUBS, Played, Schedule
from truetalent.sides.batting import BATTING
from truetalent.sides.batting_totals import plate_appearances
from truetalent.sides.players import Players
from truetalent.sides.stat_table import STATS, TOTALS
from truetalent.sides.totals import Total

Constants = Mapping[str, Any]
# A projection may be some days old, and its club have more games left than others.
_LEEWAY = 1.25
# Shares of the majors' playing time: too little to stand for the league, and enough.
_NEARLY_ALL = (0.8, 0.92)


@cache
def shipped_worth() -> Constants:
    constants: Constants = orjson.loads(files(__package__).joinpath(f"{BATTING.name}.json").read_bytes())
    return constants


def worth_form(players: Players, when: When, is_majors: bool, constants: Constants) -> dict[str, Any]:
    """What stands under `worth` in a group's constants."""
    lines = Played(plate_appearances(players), players["games"], players.team)
    if is_majors:
        found = schedule.of_the_majors(lines, BATTING.name, when, PACE)
    else:
        found = schedule.of_own_league(lines, when, PACE)
    stats = [name for name, total in TOTALS.items() if not obstacle(total, players, is_majors)]
    return {"schedule": asdict(found), "stats": stats, "measured": constants}


def obstacle(total: Total, players: Players, is_majors: bool) -> str | None:
    """Why a fit to these players can't give it, in words that follow its name."""
    if total.only_majors and not is_majors:
        return (
            f"is only for the majors, since {total.only_majors}; if these are major leaguers, set league=mlb"
        )
    needs = (*total.needs, *(() if is_majors else total.needs_elsewhere))
    if lacking := [name for name in needs if name not in players and name not in players.history]:
        where = " outside the majors" if set(lacking) <= {*total.needs_elsewhere} else ""
        return f"needs {', '.join(lacking)}{where}, which nobody in the fit has; fit players who do"
    return None


@dataclass(frozen=True)
class WorthFit:
    form: Mapping[str, Any]
    roles: Roles
    players: Players

    @classmethod
    def of(cls, groups: list[Group], players: Players) -> "WorthFit | None":
        """None for a fit by another method, or by an earlier release."""
        constants = groups[0].get("constants", {}) if groups else {}
        return cls(constants["worth"], Roles(**constants["roles"]), players) if "worth" in constants else None

    @property
    def constants(self) -> Constants:
        measured: Constants = self.form["measured"]
        return measured

    @property
    def stats(self) -> list[str]:
        return list(self.form["stats"])

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(**self.form["schedule"])

    @cached_property
    def scoring(self) -> Scoring:
        return Scoring(self.players, self.constants["scoring"], self.schedule.is_majors)

    @cached_property
    def woba_so_far(self) -> tuple[float, float]:
        """That of its hitters together, and how far they speak for the league."""
        woba, trials = STATS["woba"].of(self.players), STATS["woba"].trials(self.players)
        counted = ~np.isnan(woba) & ~self.players.is_pitcher
        if not counted.any():
            return 0.0, 0.0
        whole = CLUBS * PACE.of_club * max(self.schedule.played or 0.0, 1.0)
        trust = (
            np.interp(trials[counted].sum() / whole, _NEARLY_ALL, (0, 1)) if self.schedule.is_majors else 1.0
        )
        return float(np.average(woba[counted], weights=trials[counted])), float(trust)

    @cached_property
    def has_whole_projections(self) -> bool:
        """Whether its players' projected playing time is more than the games left could hold."""
        most = _LEEWAY * MOST_IN_A_GAME * self.schedule.game_length * (self.schedule.left or 0)
        return schedule.second_largest(self.players["projected_plate_appearances"]) > most

    @property
    def first_season(self) -> int:
        """How many seasons ahead the next games are."""
        return int(self.schedule.is_finished)
