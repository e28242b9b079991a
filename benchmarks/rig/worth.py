"""Real seasons fitted on a day, with the playing time and the counts that followed."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import numpy as np
import pandas as pd

from benchmarks.rig.seasons import OPENING_DAY, Inputs, Seasons
from truetalent.analysis.totals import WORTH
from truetalent.intake.players.recent import RECENT_DAYS
from truetalent.models.fitting import Fitted
from truetalent.models.hierarchical.method import HIERARCHICAL
from truetalent.models.method import Question, When
from truetalent.models.worth.job import Job
from truetalent.models.worth.schedule import GAMES
from truetalent.models.worth.stored import JOBS
from truetalent.models.worth.valuing import Worth, fields_of_time
from truetalent.sides.batting import BATTING, PLATE_APPEARANCES
from truetalent.sides.players import Players, not_given
from truetalent.sides.stat_table import totals_of
from truetalent.sides.stats import total

WHOLE_LINES = Inputs(clubs=True)
# What an earlier season's export holds on opening day.
WITH_ABSENT = replace(WHOLE_LINES, absent=3)
THIS_SEASON = replace(WHOLE_LINES, depth=0)
THE_END = "10-31"
LAST_YEAR, SHORT_SEASON = 2023, 2020
# Since then pitchers have not batted.
_DESIGNATED_HITTER = 2022
# A method with constants of its own has no hash. It goes by its id, and is kept so that none takes that.
_CUTS: dict[tuple, tuple] = {}


@dataclass(frozen=True, eq=False)
class Cut:
    seasons: Seasons
    day: str
    # With their later counts.
    players: Players
    fitted: Fitted

    @property
    def year(self) -> int:
        return int(self.day[:4])

    @property
    def time_total(self) -> str:
        return WORTH[self.seasons.side.name].time_total

    @property
    def later_time(self) -> np.ndarray:
        return self.fitted.worth.job.time_in(self.players.later_counts())

    @property
    def later_share(self) -> np.ndarray:
        """Of the most that anyone could have had."""
        return self.later_time / self.job().most_of_the_rest

    def share_in(self, year: int) -> np.ndarray | None:
        """The same in a later season, if it is known. NaN for a pitcher who no longer had to bat."""
        if year > LAST_YEAR or year == SHORT_SEASON:
            return None
        job = self.job()
        share = job.time_in(self.counts_in(year)) / (job.most_in_a_game * GAMES)
        return np.where(self.players.is_pitcher & (self.year < _DESIGNATED_HITTER <= year), np.nan, share)

    def projected_by(self, system: str) -> np.ndarray:
        """Their playing time to come."""
        column = self.job().projected_field.removeprefix("projected_")
        return self.seasons.projections(self.day, system)[column].reindex(self.players.ids).to_numpy()

    def counts_in(self, year: int) -> dict[str, np.ndarray]:
        """Their whole lines in another season, with none for one who did not play."""
        rows = self.seasons.whole.loc[year].reindex(self.players.ids)
        return {name: rows[name].fillna(0).to_numpy(float) for name in self.players.side.counts}

    def under(self, constants, *dropped: str) -> Fitted:
        """The fit with these constants for worth, and without some fields."""
        (group,), players = self.fitted.groups, self.fitted.players.without(*dropped)
        worth = group["constants"]["worth"] | {"measured": constants}
        labels = {name: texts for name, texts in players.labels.items() if name not in dropped}
        groups = [group | {"constants": group["constants"] | {"worth": worth}}]
        return replace(self.fitted, groups=groups, players=replace(players, labels=labels))

    def worth(self, constants, *dropped: str) -> Worth:
        fit, none = self.under(constants, *dropped), not_given(len(self.players))
        rule, question = partial(self.fitted.rule, self.fitted.own_players), Question((), False, none)
        side, totals = self.players.side, totals_of(self.players.side).values()
        given = dict.fromkeys(fields_of_time(side), none)
        return WORTH[side.name](fit.worth, fit.own_players, rule, question, totals, given)

    @cached_property
    def _whole_job(self) -> Job:
        return self.worth({}).job

    def job(self, *dropped: str) -> Job:
        """As if some fields had not been sent, though his rates are as they were."""
        if not dropped:
            return self._whole_job
        players = self.under({}, *dropped).players
        earlier = {name: each for name, each in players.history.numbers.items() if name not in dropped}
        players = replace(players, history=replace(players.history, numbers=earlier))
        return replace(
            self._whole_job, players=players, now={name: players[name] for name in self._whole_job.now}
        )


def cut_on(seasons: Seasons, day: str, inputs: Inputs = WHOLE_LINES, method=HIERARCHICAL, dated=True) -> Cut:
    """With every count of these seasons' side, whatever `inputs` names."""
    key = seasons, day, inputs, id(method), dated
    if key not in _CUTS:
        _CUTS[key] = method, _cut_on(seasons, day, replace(inputs, counts=seasons.side.counts), method, dated)
    return _CUTS[key][1]


def _cut_on(seasons: Seasons, day: str, inputs: Inputs, method, dated: bool) -> Cut:
    """A batter has his position, and everyone his recent play if the season has begun."""
    players, year = seasons.players(day, inputs), int(day[:4])
    if seasons.side is BATTING:
        latest = _positions(seasons).loc[:year].groupby("player_id").last()
        positions = latest.reindex(players.ids).fillna("").tolist()
        players = replace(players, labels={**players.labels, "position": positions})
    if not day.endswith(OPENING_DAY):
        players = players.with_numbers(
            **{JOBS[seasons.side.name].recent_field: _recent(seasons, day, players)}
        )
    model, known = {"method": method.name, **method.options}, players.without_later_counts()
    when = When(year, day if dated else None)
    return Cut(seasons, day, players, Fitted(model, *method.fit(known, model, when), known, when=when))


@cache
def _positions(seasons: Seasons) -> pd.Series:
    return seasons.table("months").groupby(["season", "player_id"]).position.last()


def _recent(seasons: Seasons, day: str, players: Players) -> np.ndarray:
    date = pd.Timestamp(day)
    if date.is_month_end:
        rows = seasons.table("months").query("season == @date.year and month == @date.month")
    else:
        days = seasons.table("days")
        rows = days[days.date.between(f"{date - pd.Timedelta(days=RECENT_DAYS - 1):%F}", day)]
    counts = PLATE_APPEARANCES if seasons.side is BATTING else {seasons.side.unit: 1}
    sums = rows.groupby("player_id")[list(counts)].sum().sum(axis=1)
    return np.minimum(sums.reindex(players.ids, fill_value=0).to_numpy(float), total(counts, players))
