"""The menus of teams and positions, so that a browser filters as the board does and parses nothing."""

from truetalent.analysis.columns import PredictionColumns
from truetalent.plots.figure import Json
from truetalent.sides.roster import POSITIONS, positions_named, positions_of, teams_of


def groups(predictions: PredictionColumns) -> Json:
    teams, positions = (set(predictions.get(field, ())) - {None} for field in ("team", "position"))
    clubs = {text: {"text": text, "under": sorted(teams_of(text))} for text in teams}
    places = {text: {"text": _written(text), "under": sorted(positions_of(text))} for text in positions}
    return {
        "team": {"menu": sorted(_entries(clubs), key=str.casefold), "means": clubs},
        "position": {"menu": sorted(_entries(places), key=_scorers_order), "means": places},
    }


def _entries(means: Json) -> set[str]:
    return {entry for meaning in means.values() for entry in meaning["under"]}


def _scorers_order(position: str) -> tuple[int, str]:
    return POSITIONS.index(position) if position in POSITIONS else len(POSITIONS), position


def _written(text: str) -> str:
    """SS/2B for `*64/H`. Most players have pinch-hit, so that is said only of those who do nothing else."""
    named = positions_named(text)
    return "/".join([position for position in named if position != "PH"] or named)
