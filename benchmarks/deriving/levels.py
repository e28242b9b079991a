"""The majors' rates and calendar in each season, from the league's totals."""

import pandas as pd

from truetalent.models.filter.chain import chain_of
from truetalent.sides.side import Side


def levels_by_season(totals: pd.DataFrame, side: Side) -> dict[str, dict]:
    chain = chain_of(side, side.links)
    counts = totals.reindex(columns=[field.name for field in side.fields]).astype(float)
    successes, trials = chain.tallies({name: column.to_numpy() for name, column in counts.items()})
    found = {}
    for at, row in enumerate(totals.itertuples()):
        pairs = zip(chain.links, successes[:, at], trials[:, at], strict=True)
        season = {"rates": {link: round(part / whole, 5) for link, part, whole in pairs if whole}}
        # A season that was not over has no days, and its games say nothing of its length.
        if isinstance(row.last_day, str):
            games = round(2 * row.games / row.clubs)
            # A series abroad may come a week before the real opening day.
            earliest = pd.Timestamp(row.last_day) - pd.Timedelta(days=round(games * 185 / 162) + 2)
            opening = max(pd.Timestamp(row.first_day), earliest)
            season |= {"games": games, "opening": f"{opening:%m-%d}", "closing": row.last_day[5:]}
        found[str(row.season)] = season
    return found
