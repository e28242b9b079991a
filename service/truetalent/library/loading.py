"""Whatever the user calls players, to checked `Players`."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from truetalent.errors import InvalidInputError, Problem
from truetalent.intake.given import Files
from truetalent.intake.reading import Reading, read_files
from truetalent.limits import MAX_PLAYERS
from truetalent.sides.board_options import FitOptions
from truetalent.sides.checks import checked_players
from truetalent.sides.file_options import FileOptions
from truetalent.sides.options import Sided
from truetalent.sides.players import Players
from truetalent.sides.values import plain


def load_players(
    source: Any,
    options: FileOptions,
    covariates: Sequence[str],
    *,
    backtest: bool = False,
    fitted: Players | None = None,
) -> Reading:
    """`source` is as `intake.given.opened` gives it. `fitted` are those of the fit that it is sent to."""
    if fitted is not None:
        options = options.sent_to(fitted.side)
    if isinstance(source, Files):
        fit_level = None if fitted is None else fitted.level
        return read_files(source, options, covariates, backtest, MAX_PLAYERS, fit_level)
    checked = partial(
        checked_players, side=options.side_of_records, backtest=backtest, bare_ids=fitted is not None
    )
    shared = (FitOptions if isinstance(options, FitOptions) else Sided).model_fields
    if asked := [name for name in FileOptions.model_fields if getattr(options, name) and name not in shared]:
        message = "is for files and flat frames; leave it out with records or columns"
        raise InvalidInputError(Problem(None, name, message) for name in asked)
    try:
        return Reading(checked(source), [])
    except InvalidInputError:
        # Values out of numpy or pandas fail the strict check. Looking for them first would slow everyone.
        if not isinstance(source, list | Mapping):
            raise
    return Reading(checked(plain(source)), [])
