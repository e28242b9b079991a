"""Whatever the user calls players, to checked `Players`."""

from collections.abc import Mapping, Sequence
from typing import Any

from truetalent.errors import InvalidInputError, Problem
from truetalent.intake.given import Files
from truetalent.intake.reading import Reading, read_files
from truetalent.limits import MAX_PLAYERS
from truetalent.sides.board_options import FitOptions
from truetalent.sides.checks import checked_players
from truetalent.sides.file_options import FileOptions
from truetalent.sides.values import plain


def load_players(
    source: Any,
    options: FileOptions,
    covariates: Sequence[str],
    *,
    backtest: bool = False,
    fit_level: str | None = None,
) -> Reading:
    """`source` is as `intake.given.opened` gives it. `fit_level` is that of the fit which it is sent to."""
    if isinstance(source, Files):
        return read_files(source, options, covariates, backtest, MAX_PLAYERS, fit_level)
    bare_ids = fit_level is not None
    shared = FitOptions.model_fields if isinstance(options, FitOptions) else ()
    if asked := [name for name in FileOptions.model_fields if getattr(options, name) and name not in shared]:
        message = "is for files and flat frames; leave it out with records or columns"
        raise InvalidInputError(Problem(None, name, message) for name in asked)
    try:
        return Reading(checked_players(source, backtest=backtest, bare_ids=bare_ids), [])
    except InvalidInputError:
        # Values out of numpy or pandas fail the strict check. Looking for them first would slow everyone.
        if not isinstance(source, list | Mapping):
            raise
    return Reading(checked_players(plain(source), backtest=backtest, bare_ids=bare_ids), [])
