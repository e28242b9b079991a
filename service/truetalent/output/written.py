"""Numbers as baseball writes them, and a model on one line."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from truetalent.sides.stat_table import Askable, Total
from truetalent.sides.wording import innings_text

_PLACES = 3


def average_text(average: float | None) -> str:
    """.287, and a dash where there is none."""
    if average is None or math.isnan(average):
        return "-"
    # Baseball rounds a half up: 5 for 16 is .313.
    return f"{average + 1e-9:.3f}".removeprefix("0")


def percent_text(share: float | None) -> str:
    return "-" if share is None or math.isnan(share) else f"{share:.0%}"


def chance_text(chance: float | None) -> str:
    """Rounding is not to make anything look certain."""
    text = percent_text(chance)
    return {"0%": "<1%", "100%": ">99%"}.get(text, text)


def in_points(stat: Askable) -> bool:
    """Whether it is written to a thousandth, as an average or a percentage is."""
    return not isinstance(stat, Total) and stat.decimals == _PLACES


def time_so_far(prediction: Mapping[str, Any]) -> tuple[str, Any, Callable[[Any], str]]:
    """The header of a table's column of playing time, its value or values here, and what writes one."""
    if "outs" in prediction:
        return "IP", prediction["outs"], innings_text
    return "AB", prediction["at_bats"], str


def stat_text(value: float | None, stat: Askable) -> str:
    """.342, for a rate 21.5%, for ERA 3.87, and for a total 31 or 2.4."""
    if not in_points(stat) and value is not None and not math.isnan(value):
        return f"{value:z.{stat.decimals}f}"
    if not stat.is_rate or value is None or math.isnan(value):
        return average_text(value)
    return f"{value:.1%}"


def span_text(low: float | None, high: float | None, stat: Askable) -> str:
    """With "to" for a stat that can be below zero."""
    if (start := stat_text(low, stat)) == "-":
        return start
    between = " to " if isinstance(stat, Total) and stat.kind != "count" else "-"
    return start + between + stat_text(high, stat)


def is_shown(change: float, stat: Askable) -> bool:
    """Whether it is more than nothing, as it is written."""
    return bool(round(change, stat.decimals))


def change_text(change: float | None, stat: Askable) -> str:
    if change is None or math.isnan(change):
        return "-"
    return ("-" if change < 0 and is_shown(change, stat) else "+") + stat_text(abs(change), stat)


def model_text(model: Mapping[str, Any]) -> str:
    """A model on one line, such as `gmleb (covariates=pitcher+at_bats, solver=exact)`."""
    options = ", ".join(
        f"{name}={'+'.join(value) or 'none' if isinstance(value, list) else value}"
        for name, value in model.items()
        if name != "method" and value is not None
    )
    return f"{model['method']} ({options})" if options else str(model["method"])
