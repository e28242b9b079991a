"""Real seasons fitted on a day, with the playing time and the counts that followed."""

from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
import pandas as pd

from benchmarks.rig.seasons import EVERY_COUNT, OPENING_DAY, Inputs, Seasons
from truetalent.intake.players.recent import RECENT_DAYS
from truetalent.models.fitting import Fitted
from truetalent.models.hierarchical.method import HIERARCHICAL
from truetalent.models.method import Question, When
from truetalent.models.worth.batting import Batters
from truetalent.sides.batting import PLATE_APPEARANCES
from truetalent.sides.batting_totals import plate_appearances
from truetalent.sides.players import Players, not_given
from truetalent.sides.stat_table import TOTALS
from truetalent.sides.stats import total

WHOLE_LINES = Inputs(counts=EVERY_COUNT, clubs=True)
# What an earlier season's export holds on opening day.
WITH_ABSENT = replace(WHOLE_LINES, absent=3)
THIS_SEASON = replace(WHOLE_LINES, depth=0)
THE_END = "10-31"
LAST_YEAR, SHORT_SEASON = 2023, 2020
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
    def later_trials(self) -> np.ndarray:
        return total(PLATE_APPEARANCES, self.players.later_counts())

    def counts_in(self, year: int) -> dict[str, np.ndarray]:
        """Their whole lines in another season, with none for one who did not play."""
        rows = self.seasons.whole.loc[year].reindex(self.players.ids)
        return {name: rows[name].fillna(0).to_numpy(float) for name in EVERY_COUNT}

    def under(self, constants, *dropped: str) -> Fitted:
        """The fit with these constants for worth, and without some fields."""
        (group,), players = self.fitted.groups, self.fitted.players.without(*dropped)
        worth = group["constants"]["worth"] | {"measured": constants}
        labels = {name: texts for name, texts in players.labels.items() if name not in dropped}
        groups = [group | {"constants": group["constants"] | {"worth": worth}}]
        return replace(self.fitted, groups=groups, players=replace(players, labels=labels))

    def batters(self, constants, *dropped: str) -> Batters:
        fit, none = self.under(constants, *dropped), not_given(len(self.players))
        rule, question = partial(self.fitted.rule, self.fitted.own_players), Question((), False, none)
        return Batters(fit.worth, fit.own_players, rule, question, TOTALS.values(), none, none, 250.0)


def cut_on(seasons: Seasons, day: str, inputs: Inputs = WHOLE_LINES, method=HIERARCHICAL, dated=True) -> Cut:
    key = seasons, day, inputs, id(method), dated
    if key not in _CUTS:
        _CUTS[key] = method, _cut_on(seasons, day, inputs, method, dated)
    return _CUTS[key][1]


def _cut_on(seasons: Seasons, day: str, inputs: Inputs, method, dated: bool) -> Cut:
    """Everyone has his position, and his recent plate appearances if he has played."""
    players, year = seasons.players(day, inputs), int(day[:4])
    latest = _positions(seasons).loc[:year].groupby("player_id").last()
    positions = latest.reindex(players.ids).fillna("").tolist()
    players = replace(players, labels={**players.labels, "position": positions})
    if not day.endswith(OPENING_DAY):
        players = players.with_numbers(recent_plate_appearances=_recent(seasons, day, players))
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
    sums = rows.groupby("player_id")[list(PLATE_APPEARANCES)].sum().sum(axis=1)
    return np.minimum(sums.reindex(players.ids, fill_value=0).to_numpy(float), plate_appearances(players))
