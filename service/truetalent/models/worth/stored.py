"""What a fit stores for its players' worth: its own copy of the constants, and its place in the season."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import numpy as np
import orjson

from truetalent.models.filter.usage import Roles
from truetalent.models.inputs import has_counts
from truetalent.models.method import Group, When
from truetalent.models.worth import schedule
from truetalent.models.worth.batting_runs import Scoring
from truetalent.models.worth.batting_time import BattingJob
from truetalent.models.worth.job import Job
from truetalent.models.worth.pitching_time import PitchingJob
from truetalent.models.worth.schedule import CLUBS, Schedule
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.sides.stat_table import totals_of
from truetalent.sides.totals import Total

Constants = Mapping[str, Any]
JOBS: dict[str, type[Job]] = {"batting": BattingJob, "pitching": PitchingJob}
# A projection may be some days old, and its club have more games left than others.
_LEEWAY = 1.25
# Shares of the majors' playing time: too little to stand for the league, and enough.
_NEARLY_ALL = (0.8, 0.92)


@cache
def shipped_worth(side: Side) -> Constants:
    constants: Constants = orjson.loads(files(__package__).joinpath(f"{side.name}.json").read_bytes())
    return constants


def worth_form(players: Players, when: When, is_majors: bool, constants: Constants) -> dict[str, Any]:
    """What stands under `worth` in a group's constants."""
    side, job = players.side, JOBS[players.side.name]
    lines = job.played(players, is_majors)
    if is_majors:
        found = schedule.of_the_majors(lines, side.name, when, job.club)
    else:
        found = schedule.of_own_league(lines, when)
    stats = [name for name, total in totals_of(side).items() if not obstacle(total, players, is_majors)]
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
    if (rate := total.rests_on) and not has_counts(players, rate):
        return f"needs {rate.name}, whose counts nobody in the fit has; fit players who do"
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
    def job(self) -> type[Job]:
        return JOBS[self.players.side.name]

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
    def level_so_far(self) -> tuple[float, float]:
        """The stat that runs follow, for its players together; and how far they speak for the league."""
        players = self.players
        stat = players.side.stats[players.side.runs[0]]
        values, trials = stat.of(players), stat.trials(players)
        counted = ~np.isnan(values) & ~players.is_outsider
        if not counted.any():
            return 0.0, 0.0
        whole = CLUBS * self.job.club.time_in_a_game * max(self.schedule.played or 0.0, 1.0)
        share = self.job.time_in(players)[counted].sum() / whole
        trust = np.interp(share, _NEARLY_ALL, (0, 1)) if self.schedule.is_majors else 1.0
        return float(np.average(values[counted], weights=trials[counted])), float(trust)

    @cached_property
    def has_whole_projections(self) -> bool:
        """Whether its players' projected playing time is more than the games left could hold."""
        most = _LEEWAY * self.job.most_in_a_game * self.schedule.game_length * (self.schedule.left or 0)
        return schedule.second_largest(self.players[self.job.projected_field]) > most

    @property
    def first_season(self) -> int:
        """How many seasons ahead the next games are."""
        return int(self.schedule.is_finished)
