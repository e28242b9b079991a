"""The majors' rates and calendar in each season, from the league's totals."""

import numpy as np
import pandas as pd

from benchmarks.rig.seasons import TRACKED, Seasons
from truetalent.models.filter.chain import chain_of
from truetalent.models.population.roles import regular_trials
from truetalent.sides.batting import BATTING

_CHAIN = chain_of(BATTING, BATTING.links)
_CUTS = {4: "04-30", 6: "06-30"}
# The days that a season of 162 games lasts, at most.
_DAYS = 187


def tallies(lines: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    counts = lines.reindex(columns=[field.name for field in BATTING.fields])
    return _CHAIN.tallies({name: column.to_numpy(float) for name, column in counts.items()})


def _rates(lines: pd.DataFrame) -> dict[str, float]:
    successes, trials = (each.sum(axis=1) for each in tallies(lines))
    pairs = zip(_CHAIN.links, successes, trials, strict=True)
    return {link: round(part / whole, 5) for link, part, whole in pairs if whole}


def levels_by_season(seasons: Seasons) -> dict[str, dict]:
    totals, months = seasons.table("leagues"), seasons.table("months").query("pitcher == 0")
    tracked = seasons.figures.xs("", level="through")[list(TRACKED)].join(seasons.whole.at_bats)
    years = tracked.index.get_level_values("season")
    found = {}
    for row in totals.itertuples():
        # A season that was not tracked stands at the nearest that was.
        figures = _rates(tracked.loc[np.clip(row.season, years.min(), years.max())])
        season = {"rates": _rates(totals[totals.season == row.season]) | figures} | _calendar(row)
        cuts = (
            (day, months[(months.season == row.season) & (months.month <= last)])
            for last, day in _CUTS.items()
        )
        if so_far := [_so_far(day, lines) for day, lines in cuts if len(lines)]:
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


def _so_far(day: str, lines: pd.DataFrame) -> dict:
    players = lines.groupby("player_id").sum(numeric_only=True)
    regular = round(regular_trials(players.at_bats.to_numpy(float)))
    return {"through": day, "regular": regular, "rates": _rates(players)}
