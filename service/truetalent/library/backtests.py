"""`truetalent.backtest`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from truetalent.analysis import backtesting as scoring
from truetalent.intake.given import opened
from truetalent.library.loading import load_players
from truetalent.output.backtests import findings
from truetalent.output.replies import local_job
from truetalent.results.backtests import Backtest
from truetalent.sides.file_options import FileOptions
from truetalent.sides.options import BacktestOptions, Text, with_models
from truetalent.sides.players import Players

if TYPE_CHECKING:
    from truetalent.plots.figure import Figure


class _BacktestOptions(BacktestOptions, FileOptions):
    name: Text | None = None


def backtest(players: Any, *, progress: Callable[[int, int], None] | None = None, **options: Any) -> Backtest:
    """Fit models to the earlier part of each season, and score them on the later part.

    `players` is given as to `fit`, with later counts or by month. `models` lists methods' names or models'
    options, and a model's options given beside it apply to each. The other options are `/backtest`'s, such as
    stat and rows, and a file's. `progress` hears (fits done, fits in all).
    """
    source, given = opened(players, options)
    asked = _BacktestOptions.read(with_models(given))
    reading = load_players(source, asked, asked.covariates_named(), backtest=True)
    population, notes = reading.players, reading.notes
    asked = asked.with_stat_of(population.side).sent_to(population.side)
    scored = scoring.backtest(population, asked, progress)
    chosen = asked.model_dump(include=set(BacktestOptions.model_fields))
    chosen["models"] = [result["model"] for result in scored.results if "method" in result["model"]]
    reply = local_job(asked.name, len(population)) | {"options": chosen} | findings(scored)
    return Backtest.of(reply, [*notes, *scored.notes]).kept_in(_Scored(population, asked))


@dataclass(frozen=True)
class _Scored:
    players: Players
    options: BacktestOptions

    def backtest_figures(self, backtest: Backtest) -> "Sequence[Figure]":
        from truetalent.plots.backtests import backtest_plots

        figures: Sequence[Figure] = backtest_plots(backtest["results"], self.players, self.options)["figures"]
        return figures

    def backtest_report(self, backtest: Backtest, title: str | None) -> bytes:
        from truetalent.plots.report import backtest_report

        job = backtest.to_dict() | {"name": title or backtest.name}
        return backtest_report(job, self.players, self.options)
