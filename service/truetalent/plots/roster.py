"""The predicted players, as the plots choose among them and name them."""

from functools import cached_property

import numpy as np

from truetalent.analysis.columns import PredictionColumns
from truetalent.models.method import Model
from truetalent.output.written import average_text
from truetalent.plots.figure import BLUE, ORANGE, Json, dots, plain, shortened
from truetalent.stats.arrays import Bools, Floats, Ints

# Jiang and Zhang's least. A few 1-for-1 lines would stretch every axis.
MIN_AT_BATS = 11
# Enough to count among the regulars, however late in the season.
REGULAR_AT_BATS = 150
MOST_MOVERS = 5
# A smaller change does not show in an average of three decimals.
LEAST_MOVE = 0.001
# The steps that Ĝ stands about. The others, a projection too, tell where in Ĝ a player is.
_LINE_STEPS = ("league", "covariates", "role", "pitcher", "age")


class Roster:
    def __init__(self, predictions: PredictionColumns, model: Model) -> None:
        self._predictions = predictions
        self.hits: Floats = predictions["hits"].astype(np.float64)
        self.at_bats: Floats = predictions["at_bats"].astype(np.float64)
        self.observed: Floats = predictions["observed_average"]
        self.predicted: Floats = predictions["predicted_average"]
        steps = predictions["stats"]["avg"]["steps"]
        # His place on the line of covariates.
        self.line: Floats = np.sum([each["change"] for each in steps if each["step"] in _LINE_STEPS], axis=0)
        self.weight: Floats = predictions["shrinkage_weight"]
        self.marked_pitcher: Bools = np.array(predictions["pitcher"], bool)
        likely = np.array(["likely_pitcher" in flags for flags in predictions["flags"]], bool)
        self.pitcher: Bools = self.marked_pitcher | likely
        least = max(model.get("min_at_bats", 0), MIN_AT_BATS)
        # In a season's first days hardly anyone has that many.
        enough = 4 * np.count_nonzero(self.at_bats >= least) >= np.count_nonzero(self.at_bats)
        self.min_at_bats: int = least if enough else 1
        # Those with enough at-bats for their averages to be worth drawing.
        self.batted: Ints = np.flatnonzero(self.at_bats >= self.min_at_bats)

    @cached_property
    def regulars(self) -> Ints:
        """Position players with half a regular's at-bats, ΣN²/ΣN. Every 0 for 12 will rise: it is no news."""
        hitters = self.batted[~self.pitcher[self.batted]]
        among = hitters if len(hitters) else self.batted
        at_bats = self.at_bats[among]
        regular: Bools = at_bats >= min(at_bats @ at_bats / at_bats.sum() / 2, REGULAR_AT_BATS)
        return among[regular]

    def regulars_text(self) -> str:
        who = "pitchers" if self.pitcher[self.regulars].all() else "position players"
        return f"{who} with {self.at_bats[self.regulars].min():,.0f} or more at-bats"

    def movers(self) -> Json:
        """The rows of the regulars who are predicted furthest above, and below, their stats so far."""
        stats = {name: self._furthest(line) for name, line in self._predictions["stats"].items()}
        return {"among": self.regulars_text(), **stats["avg"], "stats": stats}

    def _furthest(self, line: Json) -> Json:
        to_come = line["predicted"] - line["observed"]
        rows = self.regulars[np.argsort(-to_come[self.regulars], kind="stable")]
        change = to_come[rows]
        return {
            "rise": rows[change >= LEAST_MOVE][:MOST_MOVERS].tolist(),
            "fall": rows[change <= -LEAST_MOVE][::-1][:MOST_MOVERS].tolist(),
        }

    def name(self, row: int, most: int) -> str:
        return plain(shortened(self._predictions["name"][row] or self._predictions["id"][row], most))

    def dots(self, name: str, rows: Ints, x: Floats, y: Floats, colour: str, symbol: str = "circle") -> Json:
        """A dot for each of `rows`, which holds the row so that a page can open the player."""
        hovers = [
            f"{self.name(row, 60)}<br>{self.hits[row]:,.0f} for {self.at_bats[row]:,.0f}, "
            f"{average_text(self.observed[row])}<br>Predicted {average_text(self.predicted[row])}"
            for row in rows.tolist()
        ]
        return dots(name, x, y, hovers, colour, symbol) | {"customdata": rows}

    def classes(self, rows: Ints) -> list[tuple[str, Ints, str, str]]:
        """Name, rows, colour and symbol, for those of position players and pitchers that are among `rows`."""
        pitcher = self.pitcher[rows]
        both = [
            ("Position players", rows[~pitcher], BLUE, "circle"),
            ("Pitchers", rows[pitcher], ORANGE, "diamond"),
        ]
        return [each for each in both if len(each[1])]
