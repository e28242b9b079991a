"""A trade's reply as a table for people, and as plain columns."""

from collections.abc import Mapping
from typing import Any

from truetalent.output.display import Display
from truetalent.output.written import chance_text, span_text, stat_text
from truetalent.sides.stat_table import TOTALS

Json = Mapping[str, Any]


def trade_columns(reply: Json) -> dict[str, list[Any]]:
    """A row for each player's season, with his own and his side's figures beside it."""
    rows = [
        {"side": number}
        | {name: player[name] for name in ("fit", "id", "name")}
        | season
        | {f"player_{name}": player[name] for name in ("war", "war_low", "war_high")}
        | {f"side_{name}": side[name] for name in ("war", "war_low", "war_high", "chance_best")}
        for number, side in enumerate(reply["sides"], start=1)
        for player in side["players"]
        for season in player["seasons"]
    ]
    return {name: [row[name] for row in rows] for name in rows[0]}


def trade_display(reply: Json) -> Display:
    sides, wins = reply["sides"], TOTALS["war"]
    longest = max((player["seasons"] for side in sides for player in side["players"]), key=len)

    def row(side: str, who: str, by_season: list[float], whole: Json, chance: str = "") -> list[str]:
        seasons = [stat_text(each, wins) for each in by_season] + [""] * (len(longest) - len(by_season))
        span = span_text(whole["war_low"], whole["war_high"], wins)
        return [side, who, *seasons, stat_text(whole["war"], wins), span, chance]

    rows = []
    for number, side in enumerate(sides, start=1):
        for player in side["players"]:
            by_season = [season["war"] for season in player["seasons"]]
            # A two-way player has a row for each side of the game.
            mark = " (P)" if player["seasons"][0].get("ip") is not None else ""
            rows.append(row(str(number), (player["name"] or player["id"]) + mark, by_season, player))
        rows.append(row(str(number), "In all", [], side, chance_text(side["chance_best"])))
    best = max(range(len(sides)), key=lambda at: sides[at]["chance_best"])
    title = (
        f"Side {best + 1} is likeliest to come out ahead (chance: {chance_text(sides[best]['chance_best'])})."
    )
    header = ["Side", "Gets", *map(_season_text, longest), "WAR", f"Range {reply['level'] * 100:g}%", "Ahead"]
    legend = "Wins above replacement, allowing that he may not play. Salaries are not counted."
    return Display(title, header, rows, (0, 1), reply["notes"], legend)


def _season_text(season: Json) -> str:
    if not season["seasons_ahead"]:
        return f"Rest of {season['season'] or 'season'}"
    return str(season["season"] or f"+{season['seasons_ahead']}")
