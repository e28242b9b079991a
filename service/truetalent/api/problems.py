"""The one place where an error becomes HTTP: RFC 9457 problem details."""

import json
import logging
from asyncio import CancelledError
from collections.abc import Mapping, Sequence
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match

from truetalent.errors import InvalidInputError, Problem
from truetalent.logs import log
from truetalent.statuses import STATUS_OF
from truetalent.store.database import AWAY
from truetalent.store.upkeep import DAMAGED, shows_damage

PROBLEM_TYPE = "application/problem+json"
_METHODS = ("GET", "HEAD", "POST", "DELETE")
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "2"}, 503: {"Retry-After": "2"}}


def problem_for(error: BaseException, request_id: str | None = None) -> Response:
    if isinstance(error, RequestValidationError):
        error = InvalidInputError(Problem(None, str(each["loc"][-1]), each["msg"]) for each in error.errors())
    if isinstance(error, InvalidInputError):
        more = f" (and {len(error.errors) - 1} more)" if len(error.errors) > 1 else ""
        return problem(422, f"{error.errors[0]}{more}", error.errors)
    if status := next((STATUS_OF[kind] for kind in type(error).__mro__ if kind in STATUS_OF), None):
        return problem(status, str(error))
    if isinstance(error, HTTPException):
        return problem(error.status_code, f"{error.detail}. /docs lists the routes.", headers=error.headers)
    if isinstance(error, CancelledError):
        return problem(503, "The server is stopping. Try again shortly.")
    if isinstance(error, ClientDisconnect):
        return problem(400, "The request ended early.")
    if shows_damage(error):
        return problem(503, DAMAGED)
    if isinstance(error, MemoryError):
        return problem(503, "The server is short of memory. Try again shortly, or ask for less.")
    if isinstance(error, (*AWAY, TimeoutError)):
        cause = type(getattr(error, "orig", error)).__name__
        log("database away", level=logging.WARNING, cause=cause, request_id=request_id)
        return problem(503, "The database is away, busy or out of space. Try again shortly.")
    log("request raised", level=logging.ERROR, error=error, request_id=request_id)
    return problem(500, f"An internal error. The server's log has it under the request id {request_id}.")


async def handle_framework_error(request: Request, error: Exception) -> Response:
    response = problem_for(error)
    if "Allow" in response.headers:
        # Starlette names the methods of only the first route that has the path.
        response.headers["Allow"] = ", ".join(method for method in _METHODS if _is_routed(request, method))
    return response


def _is_routed(request: Request, method: str) -> bool:
    scope = {**request.scope, "method": method}
    return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)


def problem(
    status: int, detail: str, errors: Sequence[Problem] = (), headers: Mapping[str, str] | None = None
) -> Response:
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "detail": detail,
        "errors": [
            {name: getattr(each, name) for name in ("row", "field", "message", "option")} for each in errors
        ],
    }
    return Response(json.dumps(body), status, headers or _HEADERS.get(status), PROBLEM_TYPE)
