"""Empirical Bayes predictions of rest-of-season batting lines.

>>> import truetalent
>>> truetalent.fit("batting.csv").predict()  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from truetalent.errors import (
    ForeignOriginError,
    HostNotAllowedError,
    InvalidInputError,
    NotFoundError,
    NotReadyError,
    Problem,
    QueueFullError,
    SetupError,
    TooLargeError,
    TruetalentError,
    UnauthorizedError,
    UnavailableError,
    UnsupportedTypeError,
)

__all__ = [
    "Backtest",
    "Board",
    "Client",
    "Comparison",
    "Fit",
    "ForeignOriginError",
    "HostNotAllowedError",
    "InvalidInputError",
    "NotFoundError",
    "NotReadyError",
    "Predictions",
    "Problem",
    "QueueFullError",
    "SetupError",
    "TooLargeError",
    "Trade",
    "Trajectory",
    "TruetalentError",
    "UnauthorizedError",
    "UnavailableError",
    "UnsupportedTypeError",
    "__version__",
    "backtest",
    "fit",
    "trade",
    "trajectory",
]

if TYPE_CHECKING:
    from truetalent.client import Client
    from truetalent.library.backtests import backtest
    from truetalent.library.fits import fit
    from truetalent.library.trades import trade
    from truetalent.library.trajectories import trajectory
    from truetalent.results.backtests import Backtest
    from truetalent.results.board import Board, Trajectory
    from truetalent.results.comparisons import Comparison
    from truetalent.results.fits import Fit
    from truetalent.results.predictions import Predictions
    from truetalent.results.trades import Trade

    __version__: str
else:
    # Loaded on first use, so that the command starts at once and the library needs no httpx.
    _HOMES = {
        "Backtest": "results.backtests",
        "Board": "results.board",
        "Client": "client",
        "Comparison": "results.comparisons",
        "Fit": "results.fits",
        "Predictions": "results.predictions",
        "Trade": "results.trades",
        "Trajectory": "results.board",
        "backtest": "library.backtests",
        "fit": "library.fits",
        "trade": "library.trades",
        "trajectory": "library.trajectories",
    }

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
