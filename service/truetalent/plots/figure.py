"""What the plots share. They are plotly's JSON written by hand, since its own classes take far longer."""

import html
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson

from truetalent.output.replies import to_json
from truetalent.output.written import stat_text
from truetalent.sides.stats import Stat
from truetalent.stats.arrays import Floats, Ints

Json = dict[str, Any]

# Okabe and Ito's colours, which colour-blind readers can tell apart. No plot rests on colour alone.
BLUE, VERMILION, ORANGE = "#0072b2", "#d55e00", "#e69f00"
INK, GREY, PALE, GRID = "#14233a", "#566274", "#b9c2ce", "#e9ecf1"
# More dots than this show nothing new, and slow the browser.
MOST_DOTS = 2000
_ROUND_STEPS = (0.005, 0.01, 0.02, 0.025, 0.05, 0.1, 0.2, 0.25, 0.5, 1, 2, 5)
_FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"
# Beside its tags, plotly reads $…$ as TeX and %{…} as a template.
_SIGNS = str.maketrans({"$": "&#36;", "%": "&#37;"})


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    caption: str
    data: list[Json]
    layout: Json

    def to_plotly(self) -> Any:
        """A `plotly.graph_objects.Figure`, with the title that a page would set above it."""
        from plotly import graph_objects

        titled = {
            "title": {
                "text": self.title,
                "x": 0,
                "xref": "paper",
                "y": 1,
                "yanchor": "top",
                "pad": {"t": 14},
            },
            "margin": self.layout["margin"] | {"t": 80},
            "height": self.layout["height"] + 50,
            "template": "none",
        }
        return graph_objects.Figure(
            orjson.loads(to_json({"data": self.data, "layout": self.layout | titled}))
        )


def layout(height: int, **parts: Any) -> Json:
    return {
        "height": height,
        "margin": {"l": 8, "r": 12, "t": 30, "b": 8},
        "font": {"family": _FONT, "size": 12, "color": GREY},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": INK, "bordercolor": INK, "font": {"color": "white"}, "align": "left"},
        "dragmode": False,
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
    } | parts


def axis(title: str, **parts: Any) -> Json:
    return {
        "title": {"text": title, "standoff": 10} if title else {},
        "gridcolor": GRID,
        "zeroline": False,
        "automargin": True,
        "ticklabelstandoff": 5,
        # Zooming would leave the ticks behind, and on a phone it would catch the scroll.
        "fixedrange": True,
    } | parts


def stat_axis(title: str, stat: Stat, low: float, high: float, **parts: Any) -> Json:
    """An axis from `low` to `high` that reads as the stat is written: .250, .300."""
    if stat.is_rate:
        return axis(title, range=[low, high], tickformat=".0%") | parts
    step = round_step((high - low) / 8)
    first, last = math.ceil(max(low, 0) / step), math.floor(min(high, stat.ceiling) / step + 1e-9)
    ticks = step * np.arange(first, last + 1)
    labels = [stat_text(tick, stat) for tick in ticks.tolist()]
    return axis(title, range=[low, high], tickvals=ticks, ticktext=labels) | parts


def round_step(least: float) -> float:
    """The smallest round step that is at least `least`."""
    if least > _ROUND_STEPS[-1]:
        return 10 * round_step(least / 10)
    return next(step for step in _ROUND_STEPS if step >= least)


def padded_range(*values: Floats) -> tuple[float, float]:
    joined = np.concatenate(values)
    low, high = float(joined.min()), float(joined.max())
    margin = max(0.04 * (high - low), 0.01)
    return low - margin, high + margin


def dots(name: str, x: Any, y: Any, hovers: list[str], colour: str, symbol: str = "circle") -> Json:
    size, opacity = (9, 0.85) if len(hovers) <= 40 else (6, 0.55) if len(hovers) <= 700 else (4.5, 0.45)
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": np.round(x, 5),
        "y": np.round(y, 5),
        "hovertext": hovers,
        "hoverinfo": "text",
        "cliponaxis": False,
        "marker": {"color": colour, "size": size, "opacity": opacity, "symbol": symbol},
    }


def line(name: str, x: Any, y: Any, colour: str, width: float = 2, dash: str = "solid") -> Json:
    """A NaN in `x` lifts the pen."""
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": np.round(x, 5),
        "y": np.round(y, 5),
        "hoverinfo": "skip",
        "line": {"color": colour, "width": width, "dash": dash},
    }


def plain(text: str) -> str:
    """A user's text, such that plotly shows it as it is."""
    return html.escape(text, quote=False).translate(_SIGNS)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def evenly(positions: Ints, by: Floats, most: int = MOST_DOTS) -> Ints:
    """At most `most` of `positions`, at even steps through the order of `by`, both ends included."""
    ordered = positions[np.argsort(by[positions], kind="stable")]
    return ordered[np.linspace(0, len(ordered) - 1, min(most, len(ordered))).round().astype(np.int64)]


def sample_note(shown: int, among: int) -> str:
    return "" if shown == among else f" An even sample of {shown:,} of the {among:,} is drawn."
