"""A file to its table of players, on the side that is asked for or else on its own."""

from truetalent.errors import InvalidInputError
from truetalent.intake.given import File
from truetalent.intake.lines.steps import players_table
from truetalent.intake.request import Request
from truetalent.intake.rows import Rows
from truetalent.intake.tables.finding import find_table
from truetalent.intake.tables.headers import NoTableError, OtherSideError


def table_in(file: File, request: Request) -> Rows:
    """Its request is another where the file turns out to be of the other side."""
    try:
        return _table(file, request)
    except NoTableError as refused:
        if request.is_main and not (request.options.side or request.is_sent_to_fit):
            return _as_other_side(file, request, refused)
        raise _with_its_cause(file, request, refused) from None


def _table(file: File, request: Request) -> Rows:
    table = find_table(file, request)
    return table if request.role == "people" or table.layout.header.is_bare else players_table(table)


def _as_other_side(file: File, request: Request, refused: NoTableError) -> Rows:
    try:
        return _table(file, request.for_other_side())
    except NoTableError as again:
        # What it lacks is told for the side that it looks like.
        looks_like_other = isinstance(refused, OtherSideError) and not isinstance(again, OtherSideError)
        problems = [*again.errors, *refused.errors] if looks_like_other else refused.errors
        raise InvalidInputError(problems) from None


def _with_its_cause(file: File, request: Request, refused: NoTableError) -> InvalidInputError:
    """A table that lacks this side's columns may simply be the other's."""
    if isinstance(refused, OtherSideError):
        return InvalidInputError(refused.errors)
    try:
        _table(file, request.for_other_side())
    except InvalidInputError:
        return InvalidInputError(refused.errors)
    return InvalidInputError(request.refusal_of_other_side().errors)
