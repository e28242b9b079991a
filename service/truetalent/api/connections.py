"""A connection's bounds, which hold before any key is checked: its time, its headers, and their number.

While the server waits for the caller to send or to read, a deadline runs, and only a body's or a reply's
bytes put it off. It is looked at once a second, so a request sets no timer.
"""

import asyncio
import os
import sys
from typing import cast

import httptools
from starlette.types import Scope
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from truetalent.api.problems import problem
from truetalent.api.wire import Wire
from truetalent.limits import MAX_CONNECTIONS, MAX_HEADER_BYTES, MAX_HEADERS

PATIENCE_SECONDS = 20
LEAST_BYTES_A_SECOND = 1000
# A caller's kernel takes a reply in lumps of up to some hundreds of KB, and between them we see nothing of
# his reading. So what he has taken earns him time, up to this much.
MOST_READING_SECONDS = 600
MOST_PIPELINED = 32
REUSE_SECONDS = 5
_FRESH_START = PATIENCE_SECONDS * LEAST_BYTES_A_SECOND


def most_connections() -> int:
    """A quarter of the files that the process may open are left for the database and the workers."""
    return (
        MAX_CONNECTIONS
        if sys.platform == "win32"
        else min(MAX_CONNECTIONS, os.sysconf("SC_OPEN_MAX") * 3 // 4)
    )


class Connection(HttpToolsProtocol):
    # Bytes since the last of a body: headers, trailers and chunks' sizes.
    _overhead = 0
    # Bytes of a body since the deadline was looked at, and those of all replies that had been sent by then.
    _moved = _sent = 0
    # The deadline if the caller is to be seen moving, and the later one while a reply waits for him.
    due = _read_by = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._wire = Wire()
        self.due = self._read_by = self.loop.time() + PATIENCE_SECONDS
        if len(self.connections) > most_connections():
            # The one nearest its deadline gives way, so that stalled callers shut nobody out.
            others = cast(set[Connection], self.connections)
            spare = min((each for each in others if each.is_spare()), key=Connection.claim)
            others.discard(spare)
            spare.drop(503, "The server has too many connections. Try again shortly.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._wire.is_lost, self._wire.was_behind = True, self.flow.write_paused
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        cast(Scope, self.scope)["wire"] = self._wire

    def is_spare(self) -> bool:
        return self.cycle is None or self.cycle.response_complete or self._waits_for_caller()

    def claim(self) -> float:
        """One that was answered in the last few seconds is about to be used again, and is kept longest."""
        if (idle := self.timeout_keep_alive_task) is None:
            return self.due
        return idle.when() - self.timeout_keep_alive + PATIENCE_SECONDS + REUSE_SECONDS

    def check_deadline(self) -> None:
        now, unsent = self.loop.time(), self.transport.get_write_buffer_size()
        newly_sent = max(self._wire.handed - unsent - self._sent, 0)
        self._sent += newly_sent
        earned = self.due + (self._moved + newly_sent) / LEAST_BYTES_A_SECOND
        fresh, self._moved = now + PATIENCE_SECONDS, 0
        self.due = min(earned, fresh) if self._waits_for_caller() else fresh
        earned = self._read_by + newly_sent / LEAST_BYTES_A_SECOND
        self._read_by = min(earned if unsent else max(earned, fresh), now + MOST_READING_SECONDS)
        if (self._read_by if unsent else self.due) < now:
            self.drop(408, "The request came too slowly. Send it again.")

    def _waits_for_caller(self) -> bool:
        if self.transport.get_write_buffer_size():
            return True
        if self.cycle is None or self.cycle.response_complete:
            # Between requests, uvicorn's own timer runs until the first byte.
            return self.timeout_keep_alive_task is None
        return self.cycle.more_body and not (self.flow.read_paused or self.cycle.waiting_for_100_continue)

    def drop(self, status: int, detail: str) -> None:
        """Say why, unless a reply is under way, and close without waiting for the caller to read."""
        answering = self.cycle is not None and self.cycle.response_started and self.cycle.more_body
        if not (answering or self.transport.is_closing() or self.transport.get_write_buffer_size()):
            reply = problem(status, detail)
            head = _header_lines([*reply.raw_headers, (b"connection", b"close")])
            self.transport.write(STATUS_LINE[status] + head + reply.body)
        self.transport.close()
        self.loop.call_later(0.01, self.transport.abort)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._overhead += len(data)
        try:
            while data:
                data = self._feed(data)
        except httptools.HttpParserError:
            self.drop(400, "This is not valid HTTP, or has too many headers or pipelined requests.")
        if self._overhead > MAX_HEADER_BYTES or len(self.headers or ()) > MAX_HEADERS:
            self.drop(400, "The request's headers or trailers are too long, or too many.")

    def _feed(self, data: bytes) -> bytes:
        """What is still to be parsed. At an offer to change protocols, the parser stops short of the body."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            declined = [header for header in self.headers if header[0] != b"upgrade"]
            if len(declined) == len(self.headers):
                raise httptools.HttpParserError from None
            line = b"%b %b HTTP/%b\r\n" % (
                self.parser.get_method(),
                self.url,
                self.parser.get_http_version().encode(),
            )
            self.parser = httptools.HttpRequestParser(self)
            return line + _header_lines(declined) + data[upgrade.args[0] :]
        return b""

    def _should_upgrade(self) -> bool:
        """Has uvicorn pass over a request that offers an upgrade, which `_feed` then repeats without."""
        return True

    def on_headers_complete(self) -> None:
        if len(self.headers) > MAX_HEADERS or len(self.pipeline) >= MOST_PIPELINED:
            raise httptools.HttpParserError
        super().on_headers_complete()
        if not self.parser.should_upgrade():
            # Trailers go to a list that nobody reads, and not among the request's headers.
            self.headers = []
            self._overhead, self._moved = 0, _FRESH_START

    def on_body(self, body: bytes) -> None:
        self._overhead = 0
        # The rest of a refused body is let go by for a while, so that its sender gets to read the refusal.
        if not self.cycle.response_complete:
            self._moved += len(body)
        super().on_body(body)


def _header_lines(headers: list[tuple[bytes, bytes]]) -> bytes:
    return b"".join(b"%b: %b\r\n" % header for header in headers) + b"\r\n"
