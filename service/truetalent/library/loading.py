"""Whatever the user calls players, to checked `Players`."""

from collections.abc import Mapping, Sequence
from typing import Any

from truetalent.batting.checks import checked_players
from truetalent.batting.notes import Note
from truetalent.batting.players import Players
from truetalent.errors import InvalidInputError, Problem
from truetalent.intake.frames import Frame, plain, read_frame
from truetalent.intake.options import FileOptions, Request
from truetalent.intake.reading import read_file


def load_players(
    source: Any,
    options: FileOptions,
    covariates: Sequence[str],
    *,
    backtest: bool = False,
    bare_ids: bool = False,
) -> tuple[Players, list[Note]]:
    """`source` is as `intake.sources.opened` gives it."""
    if isinstance(source, bytes):
        return read_file(source, options, backtest=backtest, covariates=covariates)
    if isinstance(source, Frame):
        return read_frame(source, Request(options, backtest, covariates=covariates))
    if asked := [name for name in FileOptions.model_fields if getattr(options, name)]:
        message = "is for files and flat frames; leave it out with records or columns"
        raise InvalidInputError(Problem(None, name, message) for name in asked)
    try:
        return checked_players(source, backtest=backtest, bare_ids=bare_ids), []
    except InvalidInputError:
        # Values out of numpy or pandas fail the strict check. Looking for them first would slow everyone.
        if not isinstance(source, list | Mapping):
            raise
    return checked_players(plain(source), backtest=backtest, bare_ids=bare_ids), []
