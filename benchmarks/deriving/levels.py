"""The majors' rates and calendar in each season, from the league's totals."""

import numpy as np
import pandas as pd

from benchmarks.rig.seasons import Seasons, tracked_figures
from truetalent.models.filter.chain import chain_of
from truetalent.models.population.roles import regular_trials
from truetalent.sides.batting import BATTING
from truetalent.sides.side import Side

_CUTS = {4: "04-30", 6: "06-30"}
# The days that a season of 162 games lasts, at most.
_DAYS = 187


def tallies(lines: pd.DataFrame, side: Side = BATTING) -> tuple[np.ndarray, np.ndarray]:
    counts = lines.reindex(columns=[field.name for field in side.fields])
    return chain_of(side, side.links).tallies(
        {name: column.to_numpy(float) for name, column in counts.items()}
    )


def _rates(lines: pd.DataFrame, side: Side) -> dict[str, float]:
    successes, trials = (each.sum(axis=1) for each in tallies(lines, side))
    pairs = zip(side.links, successes, trials, strict=True)
    return {link: round(part / whole, 5) for link, part, whole in pairs if whole}


def levels_by_season(seasons: Seasons) -> dict[str, dict]:
    side, totals = seasons.side, seasons.table("leagues")
    months = seasons.table("months").query(f"{side.outsider} == 0")
    prefix = "" if side is BATTING else f"{side.name}_"
    own = totals.rename(columns={prefix + name: f"own {name}" for name in side.counts}).filter(like="own ")
    own = own.rename(columns=lambda name: name.removeprefix("own "))
    whole = seasons.whole.join(seasons.figures.xs("", level="through")[list(tracked_figures(side))])
    by_year = {year: _rates(lines, side) for year, lines in whole.groupby("season")}
    found = {}
    for row in totals.itertuples():
        # A season that was not tracked stands at the nearest that was.
        nearest = sorted(by_year, key=lambda year: abs(year - row.season))
        tracked = {
            link.name: next(by_year[year][link.name] for year in nearest if link.name in by_year[year])
            for link in side.talents
            if link.is_tracked
        }
        season = {"rates": _rates(own[totals.season == row.season], side) | tracked} | _calendar(row)
        if side is not BATTING and row.season in by_year:
            # A regular pitcher's season has been shrinking.
            season["regular"] = round(regular_trials(whole.loc[row.season][side.unit].to_numpy(float)))
        cuts = (
            (day, months[(months.season == row.season) & (months.month <= last)])
            for last, day in _CUTS.items()
        )
        if so_far := [_so_far(day, lines, side) for day, lines in cuts if len(lines)]:
            season["so_far"] = so_far
        found[str(row.season)] = season
    return found


def _calendar(row) -> dict:
    # A season that was not over has no days, and its games say nothing of its length.
    if not isinstance(row.last_day, str):
        return {}
    games = round(2 * row.games / row.clubs)
    # A series abroad may come a week before the real opening day.
    earliest = pd.Timestamp(row.last_day) - pd.Timedelta(days=round(games * _DAYS / 162))
    opening = max(pd.Timestamp(row.first_day), earliest)
    return {"games": games, "opening": f"{opening:%m-%d}", "closing": row.last_day[5:]}


def _so_far(day: str, lines: pd.DataFrame, side: Side) -> dict:
    players = lines.groupby("player_id").sum(numeric_only=True)
    regular = round(regular_trials(players[side.unit].to_numpy(float)))
    return {"through": day, "regular": regular, "rates": _rates(players, side)}
