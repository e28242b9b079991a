"""A trade: each side's wins, and the chance that it comes out ahead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from truetalent.analysis import totals
from truetalent.analysis.careers import Season, added, over_seasons
from truetalent.analysis.chances import chances_best
from truetalent.analysis.comparing import player_asked
from truetalent.analysis.outcomes import Cells
from truetalent.analysis.predicting import Forecast, forecast
from truetalent.errors import InvalidInputError, Problem
from truetalent.models.fitting import Fitted
from truetalent.models.worth.stored import WorthFit
from truetalent.sides.notes import Note
from truetalent.sides.options import PredictOptions
from truetalent.sides.players import Players, stacked
from truetalent.sides.stat_table import totals_of
from truetalent.sides.trade_options import Entry
from truetalent.sides.wording import listed

WINS = "war"

Json = dict[str, Any]


@dataclass(frozen=True)
class Source:
    """A fit that players are taken from, and the id under which it is answered."""

    id: str
    fitted: Fitted


@dataclass(frozen=True)
class _Traded:
    entry: Entry
    source: Source
    player: Players


def trade(entries: Sequence[Entry], sources: Sequence[Source], level: float) -> tuple[list[Json], list[Note]]:
    """The reply's `sides`. `sources` has each entry's fit."""
    traded, notes = _found(entries, sources)
    _check_start(traded)
    notes += _on_games_left(traded)
    shown: dict[str, tuple[Json, Cells]] = {}
    for fitted in {id(each.fitted): each.fitted for each in sources}.values():
        own = [each for each in traded if each.source.fitted is fitted]
        forecasts = _forecasts(fitted, own, level)
        shown |= {each.entry.field: _player(each, at, forecasts, level) for at, each in enumerate(own)}
        notes += _notes_on(fitted, own, forecasts[0])
    sides = [
        [shown[entry.field] for entry in entries if entry.side == side]
        for side in sorted({entry.side for entry in entries})
    ]
    sums = [added([cells for _, cells in side]) for side in sides]
    chances = chances_best([each.binned() for each in sums], higher_is_better=True).tolist()
    replies = [
        _wins([player for player, _ in side], cells, level)
        | {"chance_best": chance, "players": [player for player, _ in side]}
        for side, cells, chance in zip(sides, sums, chances, strict=True)
    ]
    return replies, list(dict.fromkeys(notes))


def _found(entries: Sequence[Entry], sources: Sequence[Source]) -> tuple[list[_Traded], list[Note]]:
    traded, notes = [], []
    problems: list[Problem] = []
    first_as: dict[tuple[int, str], Entry] = {}
    for row, (entry, source) in enumerate(zip(entries, sources, strict=True), start=1):
        try:
            _check_fit(entry, source.fitted)
            player, who, said = player_asked(source.fitted, entry.player, f"{entry.field}.player", row)
        except InvalidInputError as error:
            problems += map(entry.named_in, error.errors)
            continue
        if who is not None and (first := first_as.setdefault((id(source.fitted), who), entry)) is not entry:
            problems.append(entry.problem("player", f"is the same player as {first.place}; list him once"))
        traded.append(_Traded(entry, source, player))
        notes += said
    if problems:
        raise InvalidInputError(problems)
    return traded, notes


def _check_fit(entry: Entry, fitted: Fitted) -> None:
    field = f"{entry.field}.fit"
    if why := fitted.why_not(WINS):
        raise InvalidInputError.at(field, f"{WINS} {why}")
    if _worth(fitted).schedule.left is None:
        message = "the fit's lines don't tell the games left; fit it again with as_of or games_left"
        raise InvalidInputError.at(field, message, option="games_left")


def _worth(fitted: Fitted) -> WorthFit:
    assert fitted.worth is not None
    return fitted.worth


def _check_start(traded: list[_Traded]) -> None:
    """By their years; where one is not known, by whether their seasons are finished."""
    fits = [each.source.fitted for each in traded]
    ahead = [_worth(fitted).first_season for fitted in fits]
    starts = [str(year) for year in map(totals.year_of, fits, ahead) if year]
    if len(starts) < len(fits):
        starts = ["next season" if each else "the rest of this season" for each in ahead]
    for each, start in zip(traded, starts, strict=True):
        if start != starts[0]:
            message = f"his fit starts with {start}, and that of {traded[0].entry.place} with {starts[0]}"
            raise InvalidInputError([each.entry.problem("fit", f"{message}; use fits of about one date")])


def _on_games_left(traded: list[_Traded]) -> list[Note]:
    left = sorted({round(_worth(each.source.fitted).schedule.left or 0) for each in traded})
    if len(left) == 1:
        return []
    message = f"The fits have {listed(left, str)} games left, which favours the players of the last."
    return [Note(f"{message} Fit them with one as_of or games_left.", option="games_left")]


def _forecasts(fitted: Fitted, traded: list[_Traded], level: float) -> list[Forecast]:
    """Of them all, for each season that any has. A player's own playing time is for the first."""
    players, first = stacked([each.player for each in traded]), _worth(fitted).first_season
    asked = PredictOptions(stats=[WINS], level=level)
    return [
        forecast(
            fitted,
            players.without(*players.side.future) if later else players,
            asked.model_copy(update={"seasons_ahead": first + later}),
        )
        for later in range(max(each.entry.seasons for each in traded))
    ]


def _player(traded: _Traded, at: int, forecasts: list[Forecast], level: float) -> tuple[Json, Cells]:
    fitted, shown, seasons = traded.source.fitted, [], []
    for found in forecasts[: traded.entry.seasons]:
        worth, line = found.worth, found.columns["stats"][WINS]
        assert worth is not None
        ahead, time = worth.question.seasons_ahead, worth.time.of_player(at)
        rate = worth.rate(totals_of(worth.players.side)[WINS])
        seasons.append(Season(time, rate.of_player(at), worth.fortune))
        wins = {"war": line["predicted"], "war_low": line["outcome_low"], "war_high": line["outcome_high"]}
        shown.append(
            {"season": totals.year_of(fitted, ahead), "seasons_ahead": ahead}
            | {name: float(column[at]) for name, column in wins.items()}
            | {each.time_total: None for each in totals.WORTH.values()}
            | {worth.time_total: float(time.expected[0]), "chance_playing": float(time.chance_of_any[0])}
        )
    player, cells = traded.player, over_seasons(seasons)
    who = {"fit": traded.source.id, "id": player.ids[0], "name": player.names[0]}
    return who | _wins(shown, cells, level) | {"seasons": shown}, cells


def _wins(parts: Sequence[Mapping[str, Any]], cells: Cells, level: float) -> Json:
    """Of a sum. That of one part is the part's own, to the last digit."""
    low, high = (parts[0]["war_low"], parts[0]["war_high"]) if len(parts) == 1 else cells.interval(level)
    return {"war": sum(part["war"] for part in parts), "war_low": low, "war_high": high}


def _notes_on(fitted: Fitted, traded: list[_Traded], first: Forecast) -> list[Note]:
    notes = totals.notes_on(fitted, [WINS], PredictOptions())
    assert first.worth is not None
    if len(outsiders := np.flatnonzero(first.worth.is_outsider == 1)):
        side = fitted.players.side
        names = [traded[at].player.names[0] or traded[at].player.ids[0] for at in outsiders]
        whose = f"A {side.outsider.replace('_', ' ')}'s {side.name}"
        notes.append(
            Note(f"{whose} counts for no wins: {listed(names, str)}. Take him from the other side's fit.")
        )
    return notes
