"""What every request passes through: an id, the access check, the bounds, errors as HTTP, a log line."""

import asyncio
import itertools
import re
import secrets
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from truetalent.api.access import Access
from truetalent.api.budget import FREE_BYTES, Budget, Share, current_share
from truetalent.api.problems import problem_for
from truetalent.api.receiving import BoundedBody
from truetalent.api.service import Service
from truetalent.api.wire import Wire
from truetalent.logs import log
from truetalent.store.upkeep import shows_damage

# What the log and the metrics say, as nginx's do, of a 200 whose body was not all sent.
CUT_SHORT = 499
_CALLERS_ID = re.compile(rb"[\w.-]{1,64}")
_HEADERS = ((b"x-content-type-options", b"nosniff"),)
# Replies hold players' data, which no shared cache or browser's disk should keep.
_PRIVATE = (*_HEADERS, (b"cache-control", b"no-store"))
# Health checks come every few seconds and would drown the log.
_QUIET_ROUTES = ("/health/live", "/health/ready")


def own_path(scope: Scope) -> str:
    """Without the sub-path at which a proxy serves us."""
    path: str = scope["path"].removeprefix(scope["root_path"])
    return path


class Gate:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service, self._access = app, service, Access(service.settings)
        self._budget = Budget(service.settings.max_bytes_in_flight)
        self._prefix, self._numbers = secrets.token_hex(4), itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, path, headers = time.perf_counter(), own_path(scope), dict(scope["headers"])
        sent_id = headers.get(b"x-request-id", b"")
        request_id = (
            sent_id.decode() if _CALLERS_ID.fullmatch(sent_id) else f"{self._prefix}-{next(self._numbers)}"
        )
        wire = scope.get("wire") or Wire()
        current_share.set(share := Share(self._budget, wire))
        promised, limit = int(headers.get(b"content-length", 0)), self._service.settings.max_body_bytes
        body = BoundedBody(receive, share, promised, limit)
        marks = _HEADERS if path.startswith(("/static/", "/docs/")) else _PRIVATE
        reply = _Reply(send, share, wire, ((b"x-request-id", request_id.encode()), *marks))
        try:
            self._access.check(path, headers)
            await self._app(scope, body.receive, reply.send)
        # uvicorn cancels whatever outlasts a shutdown's grace, and would answer it with a 500.
        except (Exception, asyncio.CancelledError) as error:
            if shows_damage(error):
                self._service.upkeep.note_damage()
            problem = problem_for(error, request_id)
            if not reply.status:
                await problem(scope, receive, reply.send)
        finally:
            share.release()
        # The route's pattern and not its path, which may hold a fit's name.
        route = getattr(scope.get("route"), "path_format", "other")
        seconds = time.perf_counter() - began
        status = CUT_SHORT if reply.status == 200 and not reply.is_whole else reply.status
        self._service.metrics.count_request(scope["method"], route, status, seconds)
        if route not in _QUIET_ROUTES or status != 200:
            log(
                "request",
                request_id=request_id,
                job_id=scope.get("job_id"),
                method=scope["method"],
                route=route,
                status=status,
                seconds=round(seconds, 5),
            )


class _Reply:
    """Marks a reply, and counts a large one against the budget until its caller has read it."""

    __slots__ = ("_is_cut", "_marks", "_send", "_share", "_start", "_wire", "is_whole", "status")

    def __init__(self, send: Send, share: Share, wire: Wire, marks: tuple[tuple[bytes, bytes], ...]) -> None:
        self._send, self._share, self._marks, self.status = send, share, marks, 0
        self._wire, self._is_cut, self.is_whole = wire, False, False

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            # Kept until the size is known, while it can still give way to a refusal.
            self._start = message
            return
        size = 0 if message.get("more_body") else len(message.get("body", b""))
        if not self.status:
            await self._begin(size)
        if size > FREE_BYTES:
            await self._hand_over({**message, "more_body": True})
            # uvicorn takes this once it has sent the rest.
            message = {"type": "http.response.body"}
        await self._hand_over(message)

    async def _hand_over(self, message: Message) -> None:
        await self._send(message)
        wire, size = self._wire, len(message.get("body", b""))
        wire.handed += size
        # A caller may read the last byte and leave before we come to say that it was the last.
        self._is_cut |= wire.was_behind or (wire.is_lost and size > 0)
        self.is_whole = not (self._is_cut or message.get("more_body"))

    async def _begin(self, size: int) -> None:
        start = self._start
        if size > FREE_BYTES and start["status"] == 200:
            await self._share.hold_reply(size)
        elif size:
            # Never refused: its job is committed, or it is an error or small.
            self._share.hold(size)
        self._share.end_turns()
        self.status = start["status"]
        start["headers"] = [*start["headers"], *self._marks]
        await self._send(start)
