"""Major-league seasons, cut on any day into what was known and what came later.

docs/development.md describes the folder's files.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from truetalent.sides.checks import checked_players
from truetalent.sides.fields import COUNTS, LATER, LEVELS
from truetalent.sides.players import History, Players
from truetalent.sides.stat_table import STATS

# Those with five seasons before them, and games on both sides of every cut.
YEARS = (*range(2005, 2020), 2021, 2022, 2023)
OPENING_DAY = "01-01"
HITS_ALONE = ("at_bats", "hits")


@dataclass(frozen=True)
class Inputs:
    """What a model is given."""

    counts: tuple[str, ...] = COUNTS
    depth: int = 5
    age: bool = True
    minors: bool = False
    statcast: bool = False
    clubs: bool = False
    # A system's name.
    preseason: str | None = None
    current: str | None = None


class Seasons:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cache  # noqa: B019 (there is one of these, for the whole run)
    def table(self, name: str) -> pd.DataFrame:
        return pd.read_csv(self._folder / f"{name}.csv.gz")

    @cached_property
    def snapshots(self) -> list[tuple[str, str]]:
        """The day and the system of each set of rest-of-season projections."""
        return list(self.table("rest_of_season").groupby(["through", "system"]).groups)

    @cached_property
    def _whole(self) -> pd.DataFrame:
        added = {**dict.fromkeys(COUNTS, "sum"), "age": "max", "pitcher": "max"}
        return self.table("months").groupby(["season", "player_id"]).agg(added)

    @cached_property
    def _lines(self) -> pd.DataFrame:
        """Every whole season at every level."""
        statcast = self.table("statcast")
        statcast = statcast[statcast.through.isna()].set_index(["season", "player_id"])[["xba", "xwoba"]]
        majors = self._whole[list(COUNTS)].join(statcast).reset_index().assign(level=0)
        minors = self.table("minors")
        return pd.concat([majors, minors.assign(level=minors.level.map(LEVELS.index))])

    def _rows_through(self, day: str) -> pd.DataFrame:
        year, date = int(day[:4]), pd.Timestamp(day)
        if date.is_month_end or day.endswith(OPENING_DAY):
            return self.table("months").query("season == @year and month <= @date.month")
        days = self.table("days")
        return days[days.date.between(str(year), day)]

    def _clubs(self, day: str) -> pd.Series:
        """Each man's so far, in order; on opening day, the first that he went on to play for."""
        rows = self._rows_through(day)
        if not len(rows):
            return self.table("months").query(f"season == {day[:4]}").groupby("player_id").team.first()
        return rows.drop_duplicates(["player_id", "team"], keep="last").groupby("player_id").team.agg("/".join)

    def projections(self, day: str, system: str) -> pd.DataFrame:
        return (
            self.table("rest_of_season").query("through == @day and system == @system").set_index("player_id")
        )

    @cache  # noqa: B019
    def players(self, day: str, inputs: Inputs) -> Players:
        """Everyone who had batted by that day, or on opening day all who went on to, with later counts."""
        year = int(day[:4])
        whole, early = self._whole.loc[year], self._rows_through(day).groupby("player_id")[list(COUNTS)].sum()
        ids = early.index[early.at_bats > 0] if len(early) else whole.index
        whole, early = whole.loc[ids], early.reindex(ids, fill_value=0)
        columns = {"id": ids.tolist(), "pitcher": whole.pitcher.to_numpy()}
        columns |= {name: early[name].to_numpy() for name in inputs.counts}
        columns |= {LATER + name: (whole[name] - early[name]).to_numpy() for name in COUNTS}
        if inputs.age:
            columns["age"] = whole.age.to_numpy()
        if inputs.clubs:
            columns["team"] = self._clubs(day).loc[ids].tolist()
        if inputs.statcast:
            tracked = self.table("statcast").query("through == @day").set_index("player_id").reindex(ids)
            columns |= _given(tracked, ("xba", "xwoba"))
        players = replace(checked_players(columns, backtest=True), history=self._history(year, ids, inputs))
        if inputs.preseason:
            rows = self.table("preseason").query("season == @year and system == @inputs.preseason")
            players = replace(
                players, preseason_projection=_given(rows.set_index("player_id").reindex(ids), STATS)
            )
        if inputs.current:
            players = replace(
                players, current_projection=_given(self.projections(day, inputs.current).reindex(ids), STATS)
            )
        return players

    def _history(self, year: int, ids: pd.Index, inputs: Inputs) -> History:
        lines = self._lines.assign(
            seasons_ago=year - self._lines.season, player=ids.get_indexer(self._lines.player_id)
        )
        depth = np.where(lines.level > 0, min(3, inputs.depth) * inputs.minors, inputs.depth)
        lines = lines[(lines.player >= 0) & (lines.seasons_ago >= 1) & (lines.seasons_ago <= depth)]
        lines = lines.sort_values(["player", "seasons_ago", "level"])
        names = [
            "seasons_ago",
            *inputs.counts,
            *["level"] * inputs.minors,
            *["xba", "xwoba"] * inputs.statcast,
        ]
        return History(lines.player.to_numpy(np.int64), _given(lines, names))


def _given(table: pd.DataFrame, names) -> dict[str, np.ndarray]:
    return {
        name: table[name].to_numpy(float) for name in names if name in table and table[name].notna().any()
    }
