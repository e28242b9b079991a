"""What the page and the plots are told of each side. static/sides.js reads it."""

from typing import Any, NamedTuple

from truetalent.sides.fields import SIDES
from truetalent.sides.pitching import OUTS_IN_INNING
from truetalent.sides.side import Side
from truetalent.sides.stat_table import totals_of

_OF_A_RATE = ("name", "label", "decimals", "higher_is_better", "is_rate", "ceiling", "mark")
_OF_A_TOTAL = ("name", "label", "decimals", "higher_is_better", "caveat")


class Time(NamedTuple):
    """Playing time as it is shown: one for every `per` of a line's `field`."""

    field: str
    per: int
    label: str
    noun: str


class Look(NamedTuple):
    # What one of its players is called, what a fit of them is, and one of their lines.
    player: str
    board: str
    line: str
    time: Time
    # The field that says which hand he uses.
    hand: str
    # The rates that are written together, with strokes between.
    slash_line: tuple[str, ...]
    # The totals that a board shows unasked. The first is playing time.
    worth: tuple[str, ...]
    # The stats that the plots may be of: the first that anyone has a line for.
    plotted: tuple[str, ...]
    # The stat that the default method's shrinkage_weight is of.
    weighed: str
    # Those who belong on the side, and its outsiders.
    kinds: tuple[str, str]
    # The least `time.field` that is drawn, since a few 1-for-1 lines would stretch every axis.
    least_drawn: int


LOOKS = {
    "batting": Look(
        player="player",
        board="Batters",
        line="batting line",
        time=Time("at_bats", 1, "AB", "at-bat"),
        hand="bats",
        slash_line=("avg", "obp", "slg"),
        worth=("pa", "hr", "war"),
        plotted=("avg",),
        weighed="avg",
        kinds=("Position players", "Pitchers"),
        # Jiang and Zhang's.
        least_drawn=11,
    ),
    "pitching": Look(
        player="pitcher",
        board="Pitchers",
        line="pitching line",
        time=Time("outs", OUTS_IN_INNING, "IP", "inning"),
        hand="throws",
        slash_line=("era", "fip", "whip"),
        worth=("ip", "so", "war"),
        plotted=("era", "fip", "whip", "k_per_9", "bb_per_9"),
        weighed="k_rate",
        kinds=("Pitchers", "Position players"),
        least_drawn=10 * OUTS_IN_INNING,
    ),
}


def side_of(job: dict[str, Any]) -> Side:
    return SIDES[job.get("side", "batting")]


def described_sides() -> list[dict[str, Any]]:
    return [_described(side, LOOKS[side.name]) for side in SIDES.values()]


def _described(side: Side, look: Look) -> dict[str, Any]:
    return look._asdict() | {
        "name": side.name,
        "time": look.time._asdict(),
        "asking": side.asking._asdict(),
        "usual_stat": side.usual_stat,
        "rates": [_fields(stat, _OF_A_RATE) for stat in side.public_stats.values()],
        "totals": [_fields(total, _OF_A_TOTAL) for total in totals_of(side).values()],
    }


def _fields(stat: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(stat, name) for name in names}
