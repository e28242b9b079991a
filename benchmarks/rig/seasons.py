"""Major-league seasons, cut on any day into what was known and what came later.

docs/development.md describes the folder's files.
"""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.rig.data import FOLDER
from truetalent.sides.batting import BATTING
from truetalent.sides.checks import checked_players
from truetalent.sides.fields import LATER, LEVELS
from truetalent.sides.pitching import PITCHING
from truetalent.sides.players import History, Players
from truetalent.sides.side import Side

# Those with five seasons before them, and games on both sides of every cut.
YEARS = (*range(2005, 2020), 2021, 2022, 2023)
# A season's fold is its year's remainder by their number.
FOLDS = (0, 1, 2)
OPENING_DAY = "01-01"
HITS_ALONE = ("at_bats", "hits")
AT_THE_PLATE = tuple(name for name in BATTING.counts if any(name in each for each in BATTING.outcomes))
EVERY_COUNT, EVERY_PITCH = BATTING.counts, PITCHING.counts
BOX_SCORE = EVERY_PITCH[: EVERY_PITCH.index("ground_balls")]
# Retrosheet's batted balls are incomplete before this.
_FIRST_BATTED_BALLS = 2003
# The tables that serve both sides.
_SHARED = ("leagues", "parks", "games")
# So many seasons of the minors are given.
_MINORS_DEPTH = 3


def tracked_figures(side: Side) -> tuple[str, ...]:
    return tuple(link.name for link in side.talents if link.figure)


@dataclass(frozen=True)
class Inputs:
    """What a model is given."""

    counts: tuple[str, ...] = AT_THE_PLATE
    depth: int = 5
    age: bool = True
    minors: bool = False
    statcast: bool = False
    batted_balls: bool = False
    # His clubs and his hand.
    clubs: bool = False
    # On opening day, those who batted within so many seasons are there too, even if they never did again.
    absent: int = 0
    # A system's name.
    preseason: str | None = None
    current: str | None = None

    def figures(self, side: Side) -> list[str]:
        return [*side.expected] * self.statcast + [*tracked_figures(side)] * self.batted_balls


class Seasons:
    def __init__(self, folder: Path, side: Side = BATTING) -> None:
        self._folder, self.side, self._counts = folder, side, list(side.counts)
        self._hand = "bats" if side is BATTING else "throws"

    @cache  # noqa: B019
    def of(self, side: Side) -> "Seasons":
        return self if side is self.side else Seasons(self._folder, side)

    @cache  # noqa: B019 (there is one of these, for the whole run)
    def table(self, name: str) -> pd.DataFrame:
        prefix = "" if self.side is BATTING or name in _SHARED else f"{self.side.name}_"
        table = pd.read_csv(next(self._folder.glob(f"{prefix}{name}.csv*")))
        if prefix and name == "months":
            table.loc[table.season < _FIRST_BATTED_BALLS, ["ground_balls", "air_balls"]] = 0
        return table

    @cached_property
    def snapshots(self) -> list[tuple[str, str]]:
        """The day and the system of each set of rest-of-season projections."""
        return list(self.table("rest_of_season").groupby(["through", "system"]).groups)

    @cached_property
    def whole(self) -> pd.DataFrame:
        """Each man's line in each season."""
        added = dict.fromkeys(self._counts, "sum") | {
            "age": "max",
            self.side.outsider: "max",
            self._hand: "last",
        }
        return self.table("months").groupby(["season", "player_id"]).agg(added)

    @cached_property
    def figures(self) -> pd.DataFrame:
        """Statcast's, by season, by the day that they run through ("" for all of it), and by player."""
        if self.side is BATTING:
            both = (self.table(name).fillna({"through": ""}) for name in ("statcast", "batted_balls"))
            table = pd.merge(*both, how="outer")
        else:
            table = self.table("statcast").assign(through="")
        return table.set_index(["season", "through", "player_id"]).sort_index()

    @cache  # noqa: B019
    def _lines(self, by_club: bool) -> pd.DataFrame:
        """Every whole season at every level."""
        keys = ["season", "player_id", *["team"] * by_club]
        majors = self.table("months").groupby(keys)[self._counts].sum().reset_index().assign(level=0)
        figures = self.figures.xs("", level="through")
        # An expected figure is set against the whole season's line, so each stint has the season's surplus.
        counts = {name: self.whole[name].to_numpy(float) for name in self._counts}
        expected = {name: self.side.stats[of] for name, of in self.side.expected.items()}
        real = pd.DataFrame({name: stat.of(counts) for name, stat in expected.items()}, self.whole.index)
        figures = figures.assign(**{name: figures[name] - real[name] for name in real})
        majors = majors.join(figures, on=["season", "player_id"])
        counts = {name: majors[name].to_numpy(float) for name in self._counts}
        for name, stat in expected.items():
            majors[name] = (majors[name] + stat.of(counts)).clip(0, 1)
        minors = self.table("minors")
        return pd.concat([majors, minors.assign(level=minors.level.map(LEVELS.index))])

    def _rows_through(self, day: str) -> pd.DataFrame:
        year, date = int(day[:4]), pd.Timestamp(day)
        if date.is_month_end or day.endswith(OPENING_DAY):
            return self.table("months").query("season == @year and month <= @date.month")
        days = self.table("days")
        return days[days.date.between(str(year), day)]

    def _stints(self, day: str) -> pd.DataFrame:
        """Each man's clubs so far and his trials with each; on opening day, the first that he played for."""
        rows = self._rows_through(day)
        if not len(rows):
            rows = self.table("months").query(f"season == {day[:4]}").drop_duplicates("player_id")
        trials = rows.groupby(["player_id", "team"])[self.side.unit].transform("sum").astype(str)
        stints = rows.assign(trials=trials).drop_duplicates(["player_id", "team"], keep="last")
        joined = (stints[["team", "trials"]] + "/").groupby(stints.player_id).sum()
        return joined.apply(lambda column: column.str.rstrip("/"))

    def projections(self, day: str, system: str) -> pd.DataFrame:
        return (
            self.table("rest_of_season").query("through == @day and system == @system").set_index("player_id")
        )

    @cache  # noqa: B019
    def players(self, day: str, inputs: Inputs) -> Players:
        """Everyone who had played by that day, or on opening day all who went on to, with later counts."""
        year, side = int(day[:4]), self.side
        whole = self._with_absent(year, inputs.absent)
        early = self._rows_through(day).groupby("player_id")[self._counts].sum()
        ids = early.index[early[side.unit] > 0] if len(early) else whole.index
        whole, early = whole.loc[ids], early.reindex(ids, fill_value=0)
        columns = {"id": ids.tolist(), side.outsider: whole[side.outsider].to_numpy()}
        columns |= {name: early[name].to_numpy() for name in inputs.counts}
        columns |= {LATER + name: (whole[name] - early[name]).to_numpy() for name in self._counts}
        columns |= {"age": whole.age.to_numpy()} if inputs.age else {}
        if (year, day) in self.figures.index:
            columns |= _given(self.figures.loc[year, day].reindex(ids), inputs.figures(side))
        more = {"history": self._history(year, ids, inputs)}
        if inputs.clubs:
            stints = self._stints(day).reindex(ids, fill_value="")
            columns |= {
                "team": [each or None for each in stints.team],
                self._hand: whole[self._hand].replace("B", "S").tolist(),
            }
            more["stints"] = [each if "/" in each else None for each in stints.trials]
        if inputs.preseason:
            rows = self.table("preseason").query("season == @year and system == @inputs.preseason")
            more["preseason_projection"] = _given(rows.set_index("player_id").reindex(ids), side.public_stats)
        if inputs.current:
            more["current_projection"] = _given(
                self.projections(day, inputs.current).reindex(ids), side.public_stats
            )
        return replace(checked_players(columns, side=side, backtest=True), **more)

    def _with_absent(self, year: int, depth: int) -> pd.DataFrame:
        lines = self.whole.loc[year - depth : year].reset_index().drop_duplicates("player_id", keep="last")
        lines.loc[lines.season < year, self._counts] = 0
        return lines.assign(age=lines.age + year - lines.season).set_index("player_id").sort_index()

    def _history(self, year: int, ids: pd.Index, inputs: Inputs) -> History:
        lines = self._lines(inputs.clubs)
        lines = lines[(lines.season < year) & (lines.season >= year - inputs.depth)]
        lines = lines.assign(seasons_ago=year - lines.season, player=ids.get_indexer(lines.player_id))
        is_given = (lines.level == 0) | (inputs.minors & (lines.seasons_ago <= _MINORS_DEPTH))
        lines = lines[(lines.player >= 0) & is_given].sort_values(["player", "seasons_ago", "level"])
        names = ["seasons_ago", *inputs.counts, *["level"] * inputs.minors, *inputs.figures(self.side)]
        teams = [each if isinstance(each, str) else None for each in lines.get("team", ())]
        return History(lines.player.to_numpy(np.int64), _given(lines, names), teams or None)


def _given(table: pd.DataFrame, names) -> dict[str, np.ndarray]:
    return {
        name: table[name].to_numpy(float) for name in names if name in table and table[name].notna().any()
    }


def years_outside(fold: int, years: Iterable[int]) -> list[int]:
    return [year for year in years if year % len(FOLDS) != fold]


def parser_for(description: str) -> argparse.ArgumentParser:
    def opened(folder: str) -> Seasons:
        if not Path(folder, "months.csv.gz").is_file():
            raise argparse.ArgumentTypeError(
                f"{folder} has no seasons; docs/development.md says where to get them"
            )
        return Seasons(Path(folder))

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("seasons", nargs="?", type=opened, default=str(FOLDER / "seasons"), metavar="FOLDER")
    return parser
