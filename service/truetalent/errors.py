"""Every error that truetalent raises, whether from the library, the service or the client."""

import dataclasses
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Self

MAX_PROBLEMS = 20


class TruetalentError(Exception):
    """The root of the tree."""


@dataclass(frozen=True)
class Setting:
    """An option that a message advises. A query and a keyword spell it one way, and the command another."""

    option: str
    # None for a switch, or where the value is the user's to choose.
    value: object = None

    def __str__(self) -> str:
        return self.option if self.value is None else f"{self.option}={self.value}"


Parts = tuple[str | Setting, ...]
Wording = str | Parts


def parts_of(wording: Wording) -> Parts:
    return (wording,) if isinstance(wording, str) else wording


@dataclass(frozen=True)
class Problem:
    """One thing wrong with the input. Rows count from 1; in a file, as a spreadsheet numbers them."""

    row: int | None
    field: str | None
    message: str
    # The option that would settle it.
    option: str | None = None
    # What the message was made of, where it advises settings.
    parts: Parts = dataclasses.field(default=(), compare=False, repr=False)

    def followed_by(self, text: str) -> Self:
        return replace(self, message=self.message + text, parts=self.parts and (*self.parts, text))

    def with_options(self, renamed: Callable[[str], str]) -> Self:
        """Where the options that it speaks of go by other names."""
        parts = tuple(
            Setting(renamed(it.option), it.value) if isinstance(it, Setting) else it for it in self.parts
        )
        option = self.option and renamed(self.option)
        place = option if self.field == self.option else self.field
        return replace(
            self, field=place, message="".join(map(str, parts)) or self.message, option=option, parts=parts
        )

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


def worded(message: Wording, field: str = "", row: int | None = None, option: str = "") -> Problem:
    """The option that settles it is, by default, the last that the message advises."""
    parts = parts_of(message)
    advised = [part.option for part in parts if isinstance(part, Setting)]
    option = option or (advised[-1] if advised else "")
    return Problem(row, field or None, "".join(map(str, parts)), option or None, parts)


def refusal(message: Wording, option: str = "", field: str = "", row: int | None = None) -> InvalidInputError:
    """One problem. Unless another field is at fault, it is the option that settles it."""
    return InvalidInputError([worded(message, field or option, row, option)])
