"""A server's answer, as a reply or as one of our errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import httpx
from pydantic import ValidationError

from truetalent import errors, schemas
from truetalent.statuses import STATUS_OF

Reply = TypeVar("Reply", bound=schemas.Reply)

# A proxy answers 502 or 504 for a server that is away.
_ERRORS = {status: error for error, status in STATUS_OF.items()} | dict.fromkeys(
    (502, 504), errors.UnavailableError
)


def read_reply(shape: type[Reply], response: httpx.Response) -> Reply:
    with understood(response):
        return shape.model_validate_json(response.content)


@contextmanager
def understood(response: httpx.Response) -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        message = f"The answer to {response.url.path} is not a truetalent server's; check the address."
        raise errors.UnavailableError(message) from error


def error_of(response: httpx.Response) -> errors.TruetalentError:
    try:
        problem = schemas.ProblemDetails.model_validate_json(response.content)
    except ValidationError:
        detail, rows = f"The server answered {response.status_code} {response.reason_phrase}.", []
    else:
        detail, rows = (
            problem.detail,
            [errors.Problem(each.row, each.field, each.message, each.option) for each in problem.errors],
        )
    if response.status_code == 422:
        return errors.InvalidInputError(rows or [errors.Problem(None, None, detail)])
    return _ERRORS.get(response.status_code, errors.TruetalentError)(detail)
