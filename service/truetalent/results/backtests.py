"""`/backtest`'s reply."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self

from pydantic import PrivateAttr

from truetalent import schemas
from truetalent.output.display import Display
from truetalent.output.tables import flat_results, model_text, percent_text
from truetalent.results.base import DrawnResult, TableResult

if TYPE_CHECKING:
    from truetalent.plots.figure import Figure


class BacktestHome(Protocol):
    """Where its players are, which drawing needs: in this process, or on the server of a `Client`."""

    def backtest_figures(self, backtest: "Backtest") -> "Sequence[Figure]": ...

    def backtest_report(self, backtest: "Backtest", title: str | None) -> bytes: ...


class Backtest(TableResult, DrawnResult, schemas.Backtest):
    _home: BacktestHome = PrivateAttr()

    def kept_in(self, home: BacktestHome) -> Self:
        self._home = home
        return self

    def _flat(self) -> Mapping[str, Any]:
        return flat_results(self["results"])

    def _figures(self) -> "Sequence[Figure]":
        return self._home.backtest_figures(self)

    def to_report(self, title: str | None = None) -> bytes:
        return self._home.backtest_report(self, title)

    def display(self, top: int | None = None) -> Display:
        if not (scores := self["results"]):
            return Display(f"The backtest is {self.status}", [], [], (), self.notes)
        methods = [result["model"]["method"] for result in scores]
        rows = [
            [
                str(result["rank"]),
                method if methods.count(method) == 1 else model_text(result["model"]),
                *(_ratio(result[name]) for name in ("tse", "paired_se", "tse_r", "twse")),
                f"{result['rmse']:.4f}".removeprefix("0"),
                percent_text(result["coverage"]),
            ]
            for method, result in sorted(zip(methods, scores, strict=True), key=lambda each: each[1]["rank"])
        ]
        seasons = len(scores[0]["seasons"])
        return Display(
            f"{scores[0]['scored']:,} batting lines scored, in {seasons} season{'s' * (seasons > 1)}",
            ["#", "Model", "TSE", "SE", "TSE_R", "TWSE", "RMSE", f"In {self.options['level'] * 100:g}%"],
            rows[:top],
            (1,),
            self.notes,
            "TSE, TSE_R and TWSE are ratios to naive's error: lower is better. "
            "SE is that of the gap in TSE to the best.",
        )


def _ratio(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.3f}"
