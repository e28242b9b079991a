"""Every error that truetalent raises, whether from the library, the service or the client."""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

MAX_PROBLEMS = 20


class TruetalentError(Exception):
    """The root of the tree."""


@dataclass(frozen=True)
class Problem:
    """One thing wrong with the input. Rows count from 1; in a file, as a spreadsheet numbers them."""

    row: int | None
    field: str | None
    message: str
    # The option that would settle it.
    option: str | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [None if self.row is None else f"row {self.row}", self.field]))
        return f"{place}: {self.message}" if place else self.message


class InvalidInputError(TruetalentError, ValueError):
    """The input was refused; `errors` says where and what to do."""

    def __init__(self, errors: Iterable[Problem]) -> None:
        self.errors = list(errors)[:MAX_PROBLEMS]
        super().__init__(self.errors)

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))

    @classmethod
    def at(cls, field: str | None, message: str, row: int | None = None, option: str | None = None) -> Self:
        return cls([Problem(row, field, message, option)])


class TooLargeError(TruetalentError):
    """The input is past a stated limit."""


class UnsupportedTypeError(TruetalentError):
    """The body is of a type that the route does not read."""


class HostNotAllowedError(TruetalentError):
    """The server does not answer to this host name."""


class ForeignOriginError(TruetalentError):
    """Another site's page posted a form."""


class UnauthorizedError(TruetalentError):
    """The API key is missing or wrong."""


class NotFoundError(TruetalentError):
    """There is no such fit or backtest."""


class NotReadyError(TruetalentError):
    """The fit or backtest is unfinished, or failed."""


class QueueFullError(TruetalentError):
    """Too many jobs are waiting; try again shortly."""


class UnavailableError(TruetalentError):
    """The database, or for a client the server, can't be reached or written; try again shortly."""


class SetupError(TruetalentError):
    """The service can't start as it is set up."""


def quoted(value: object) -> str:
    """A user's value as it may stand in a message: short, and with nothing unprintable."""
    text = repr(value[:41]) if isinstance(value, str) else reprlib.repr(value)
    return text if len(text) <= 40 else f"{text[:39]}…"


def refusal(message: str, option: str = "", field: str = "", row: int | None = None) -> InvalidInputError:
    """One problem. Unless another field is at fault, it is the option that settles it."""
    return InvalidInputError.at(field or option or None, message, row, option or None)
