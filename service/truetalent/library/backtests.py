"""`truetalent.backtest`."""

from collections.abc import Callable
from typing import Any

from truetalent.analysis import backtesting as scoring
from truetalent.batting.options import BacktestOptions, Text
from truetalent.intake.options import FileOptions
from truetalent.intake.sources import opened, with_models
from truetalent.library.loading import load_players
from truetalent.library.results import Backtest


class _BacktestOptions(BacktestOptions, FileOptions):
    name: Text | None = None


def backtest(players: Any, *, progress: Callable[[int, int], None] | None = None, **options: Any) -> Backtest:
    """Fit models to the earlier part of each season, and score them on the later part.

    `players` is given as to `fit`, with later counts or by month. `models` lists methods' names or models'
    options, and a model's options given beside it apply to each. The other options are min_later_at_bats,
    min_earlier_at_bats, level, and a file's. `progress` hears (fits done, fits in all).
    """
    source, given = opened(players, options)
    asked = _BacktestOptions.read(with_models(given))
    population, notes = load_players(source, asked, asked.covariates_named(), backtest=True)
    scores, scoring_notes = scoring.backtest(population, asked, progress)
    return Backtest(asked.name, population, [*notes, *scoring_notes], scores, asked)
