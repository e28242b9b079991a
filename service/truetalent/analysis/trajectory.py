"""One player through a league's fits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from truetalent.analysis.columns import PredictionColumns
from truetalent.analysis.predicting import own_predictions
from truetalent.errors import InvalidInputError, NotFoundError, quoted
from truetalent.identity.finding import answering_to, several_named, suggestion
from truetalent.identity.names import slug
from truetalent.models.fitting import Fitted
from truetalent.sides.notes import Note
from truetalent.sides.options import PredictOptions
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.sides.stat_table import totals_of, unasked


@dataclass(frozen=True)
class Stamp:
    """Where a fit stands in the season."""

    fit: str
    as_of: str | None
    fitted_at: str

    @property
    def day(self) -> str:
        """One with no date stands at the day on which it was made."""
        return self.as_of or self.fitted_at[:10]


def every_stat(fitted: Fitted, asked: Sequence[str] = ()) -> PredictOptions:
    """Every rate, and those totals that are asked. A trajectory follows one season, even to its end."""
    totals = [name for name in asked if name in fitted.totals]
    return PredictOptions(stats=[*fitted.stats, *totals], seasons_ahead=0)


def keys_of(players: Players, fit: str) -> list[str]:
    """What each one's prediction is stored under: his id, else a name that only he has, else his row."""
    if all(players.given_ids):
        return players.ids
    named = [given or slug(name or "") for given, name in zip(players.given_ids, players.names, strict=True)]
    counts = Counter(named)
    return [
        key if given or (key and counts[key] == 1) else f"{fit} {row}"
        for given, key, row in zip(players.given_ids, named, players.ids, strict=True)
    ]


def every_prediction(fitted: Fitted) -> PredictionColumns:
    return own_predictions(fitted, None, every_stat(fitted))


def position_asked(asked: str, players: Players) -> int | None:
    """Of the one who answers to this id or name. He may be in other fits only."""
    choices = answering_to(asked, players)
    if len(choices) > 1:
        raise NotFoundError(f"{several_named(asked, players, choices)}.")
    return choices[0] if choices else None


def nobody_is(asked: str, players: Players) -> NotFoundError:
    lacking = f"None of these fits has the player {quoted(asked)}{suggestion(asked, players)}"
    return NotFoundError(f"{lacking}. Take his id from the board.")


def trajectory_reply(
    name: str | None,
    asked: str,
    found: Iterable[tuple[Stamp, dict[str, Any]]],
    stats: Sequence[str],
    side: Side,
) -> tuple[dict[str, Any], list[Note]]:
    """`found` has his prediction, with `every_stat`, from each fit that has him, in the order submitted.

    Only those of this side count: a man may both bat and pitch.
    """
    entries = sorted((entry for entry in found if side.unit in entry[1]), key=lambda entry: entry[0].day)
    if not entries:
        raise NotFoundError(f"None of these fits has the player {quoted(asked)}. Take his id from the board.")
    stats, totals = stats or unasked(entries[-1][1]["stats"], side), totals_of(side)
    notes = [
        Note(totals[stat].caveat) for stat in dict.fromkeys(stats) if stat in totals and totals[stat].caveat
    ]
    for stat in dict.fromkeys(stats):
        lacking = sum(stat not in prediction["stats"] for _, prediction in entries)
        if lacking == len(entries):
            message = f"no fit that has him can give {stat}; ask for {', '.join(entries[-1][1]['stats'])}"
            raise InvalidInputError.at("stats", message, option="stats")
        if lacking:
            notes.append(Note(f"{stat} is left out of the {lacking:,} of his fits that can't give it."))
    trajectory = [vars(stamp) | {"prediction": _only(prediction, stats)} for stamp, prediction in entries]
    return {"name": name, "id": entries[-1][1]["id"], "trajectory": trajectory}, notes


def _only(prediction: dict[str, Any], stats: Sequence[str]) -> dict[str, Any]:
    if not stats:
        return {field: value for field, value in prediction.items() if field != "stats"}
    every = prediction["stats"]
    return prediction | {"stats": {stat: every[stat] for stat in stats if stat in every}}
