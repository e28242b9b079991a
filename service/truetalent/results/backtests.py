"""`/backtest`'s reply."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol, Self

from pydantic import PrivateAttr

from truetalent import schemas
from truetalent.output.backtests import flat_findings, points_text, points_unit
from truetalent.output.display import Display
from truetalent.output.written import percent_text, stat_text
from truetalent.results.base import DrawnResult, TableResult
from truetalent.sides.fields import SIDES
from truetalent.sides.side import Side
from truetalent.sides.stat_table import Askable, askable_of
from truetalent.sides.wording import counted

if TYPE_CHECKING:
    from truetalent.plots.figure import Figure

_OF_TSE = "TSE (which ranks), TSE_R and TWSE are ratios to naive's error. SE: of the gap in TSE to the best."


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
        return flat_findings({name: self[name] for name in ("results", "rows")})

    def _figures(self) -> "Sequence[Figure]":
        return self._home.backtest_figures(self)

    def to_report(self, title: str | None = None) -> bytes:
        return self._home.backtest_report(self, title)

    def display(self, top: int | None = None) -> Display:
        if not self.results:
            return Display(f"The backtest is {self.status}", [], [], (), self.notes)
        side = SIDES[self.options.get("side") or "batting"]
        stat, first = askable_of(side)[self.options.get("stat", "avg")], self.results[0]
        legend = [
            f"{counted(first.scored, f'{side.name} line')} scored, "
            f"in {counted(len(first.seasons), 'season')}.",
            f"Miss: the typical miss of talent, in {points_unit(stat)}. RMSE has luck in it too.",
            _OF_TSE if stat.name == "avg" else "SE is that of the gap in Miss to the best.",
        ]
        ranked = sorted(self.results, key=lambda result: result.rank)
        rows = [_cells(result, stat, self.options["level"]) for result in ranked]
        table = [list(row.values()) for row in rows[:top]]
        shown = Display(self.summary or "", list(rows[0]), table, (1,), self.notes, "\n".join(legend))
        return replace(shown, below=_players(self.rows[:top], stat, side)) if self.rows else shown


def _cells(result: schemas.Result, stat: Askable, level: float) -> dict[str, str]:
    cells = {"#": str(result.rank), "Model": result.label, "Miss": points_text(result.talent_error, stat)}
    if stat.name == "avg":
        ratios = {"TSE": result.tse, "SE": result.paired_se, "TSE_R": result.tse_r, "TWSE": result.twse}
        cells |= {name: "-" if ratio is None else f"{ratio:.3f}" for name, ratio in ratios.items()}
    else:
        cells["SE"] = points_text(result.paired_se, stat)
    return cells | {
        "RMSE": f"{result.rmse:.4f}".removeprefix("0"),
        f"In {level * 100:g}%": percent_text(result.coverage),
    }


def _players(
    rows: Sequence[schemas.ScoredPlayer | schemas.ScoredPitcher], stat: Askable, side: Side
) -> Display:
    table = [
        [
            row.name or row.id,
            str(row.season or ""),
            str(getattr(row, side.unit)),
            stat_text(row.observed, stat),
            str(getattr(row, f"later_{side.unit}")),
            *(stat_text(value, stat) for value in (row.result, *row.predictions.values())),
        ]
        for row in rows
    ]
    unit = {"at_bats": "AB", "batters_faced": "BF"}[side.unit]
    header = ["Player", "Season", unit, stat.label, f"Later {unit}", "Result", *rows[0].predictions]
    return Display("Each player's result and predictions", header, table, (0,), ())
