"""The predicted players, as the plots choose among them and name them."""

from functools import cached_property

import numpy as np

from truetalent.analysis.columns import PredictionColumns
from truetalent.models.method import Model
from truetalent.models.registry import DEFAULT_METHOD
from truetalent.output.written import stat_text
from truetalent.plots.figure import BLUE, ORANGE, Json, dots, plain, shortened
from truetalent.plots.sides import LOOKS
from truetalent.sides.side import Side
from truetalent.sides.stat_table import leading_stat
from truetalent.sides.wording import innings_text
from truetalent.stats.arrays import Bools, Floats, Ints

# In at-bats or outs: enough to count among the regulars, however late in the season.
REGULAR_TRIALS = 150
MOST_MOVERS = 5


class Roster:
    """Their lines and predictions of the stat that is plotted."""

    def __init__(self, predictions: PredictionColumns, side: Side, model: Model) -> None:
        self._predictions, self.side, self.look = predictions, side, LOOKS[side.name]
        stats = predictions["stats"]
        seen = (
            name for name in self.look.plotted if name in stats and np.isfinite(stats[name]["observed"]).any()
        )
        self.stat = side.stats[next(seen, leading_stat(stats, side))]
        # As a sentence names it.
        self.measure = "average" if self.stat.name == "avg" else self.stat.label
        self.columns: Json = stats[self.stat.name]
        self.observed: Floats = self.columns["observed"]
        self.predicted: Floats = self.columns["predicted"]
        self.weight: Floats = predictions["shrinkage_weight"]
        self.weighed = side.stats[self.look.weighed if model["method"] == DEFAULT_METHOD else side.usual_stat]
        # The stat's trials, and the playing time that they are shown as.
        self.trials: Floats = predictions[self.look.time.field].astype(np.float64)
        self.time: Floats = self.trials / self.look.time.per
        self.time_title = side.asking.span_words.capitalize()
        self.marked_outsider: Bools = np.array(predictions[side.outsider], bool)
        likely = np.array([f"likely_{side.outsider}" in flags for flags in predictions["flags"]], bool)
        self.outsider: Bools = self.marked_outsider | likely
        least = max(model.get("min_at_bats", 0), self.look.least_drawn)
        has_line = ~np.isnan(self.observed) & (self.stat.name in self.look.plotted)
        # In a season's first days hardly anyone has that many.
        enough = 4 * np.count_nonzero(self.trials >= least) >= np.count_nonzero(self.trials)
        self._least: int = least if enough else 1
        # Those who have played enough for their lines to be worth drawing.
        self.played: Ints = np.flatnonzero(has_line & (self.trials >= self._least))

    @cached_property
    def regulars(self) -> Ints:
        """Those who belong, with half a regular's trials, ΣN²/ΣN. Every 0 for 12 will rise: it is no news."""
        insiders = self.played[~self.outsider[self.played]]
        among = insiders if len(insiders) else self.played
        trials = self.trials[among]
        regular: Bools = trials >= min(trials @ trials / trials.sum() / 2, REGULAR_TRIALS)
        return among[regular]

    def regulars_text(self) -> str:
        who = self.look.kinds[bool(self.outsider[self.regulars].all())].lower()
        return f"{who} with {self._or_more(self.trials[self.regulars].min())}"

    def played_text(self) -> str:
        """As in "players with 11 or more at-bats"."""
        return f"{self.look.player}s with {self._or_more(self._least)}"

    def _or_more(self, trials: float) -> str:
        return f"{self._time_text(trials).removesuffix('.0')} or more {self.side.asking.span_words}"

    def _time_text(self, trials: float) -> str:
        return innings_text(trials) if self.look.time.per > 1 else f"{trials:,.0f}"

    def text(self, value: float) -> str:
        return stat_text(value, self.stat)

    def movers(self) -> Json:
        """The rows of the regulars who are predicted furthest above, and below, their stats so far."""
        stats = {name: self._furthest(name, line) for name, line in self._predictions["stats"].items()}
        return {"among": self.regulars_text(), **stats[self.stat.name], "stats": stats}

    def _furthest(self, name: str, line: Json) -> Json:
        # A smaller change does not show.
        least = 10.0 ** -self.side.stats[name].decimals
        to_come = line["predicted"] - line["observed"]
        rows = self.regulars[np.argsort(-to_come[self.regulars], kind="stable")]
        change = to_come[rows]
        return {
            "rise": rows[change >= least][:MOST_MOVERS].tolist(),
            "fall": rows[change <= -least][::-1][:MOST_MOVERS].tolist(),
        }

    def name(self, row: int, most: int) -> str:
        return plain(shortened(self._predictions["name"][row] or self._predictions["id"][row], most))

    def dots(self, name: str, rows: Ints, x: Floats, y: Floats, colour: str, symbol: str = "circle") -> Json:
        """A dot for each of `rows`, which holds the row so that a page can open the player."""
        hovers = [
            f"{self.name(row, 60)}<br>{self.text(self.observed[row])} in {self._time_text(self.trials[row])} "
            f"{self.look.time.label}<br>Predicted {self.text(self.predicted[row])}"
            for row in rows.tolist()
        ]
        return dots(name, x, y, hovers, colour, symbol) | {"customdata": rows}

    def classes(self, rows: Ints) -> list[tuple[str, Ints, str, str]]:
        """Name, rows, colour and symbol, for those of the side's two kinds that are among `rows`."""
        outsider, (insiders, outsiders) = self.outsider[rows], self.look.kinds
        both = [
            (insiders, rows[~outsider], BLUE, "circle"),
            (outsiders, rows[outsider], ORANGE, "diamond"),
        ]
        return [each for each in both if len(each[1])]
