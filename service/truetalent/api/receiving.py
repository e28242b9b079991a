"""A request's body, kept within its own limit and the budget however a route reads it."""

from starlette.types import Message, Receive

from truetalent.api.budget import Share
from truetalent.errors import TooLargeError


class BoundedBody:
    __slots__ = ("_is_whole", "_limit", "_promised", "_receive", "_share", "_size")

    def __init__(self, receive: Receive, share: Share, promised: int, limit: int) -> None:
        self._receive, self._share, self._promised, self._limit = receive, share, promised, limit
        self._size, self._is_whole = 0, False

    async def receive(self) -> Message:
        # After the body, a reply may listen for its caller's leaving.
        if self._is_whole:
            return await self._receive()
        if not self._size:
            self._admit(self._promised)
        message = await self._receive()
        self._size += len(message.get("body", b""))
        self._is_whole = not message.get("more_body")
        # One that has none must not give up what its reply holds.
        if self._size:
            self._admit(self._size)
            # Held only as it comes, so that a length merely promised keeps nobody out.
            self._share.hold(self._size)
        return message

    def _admit(self, size: int) -> None:
        if size > self._limit:
            raise TooLargeError(
                f"The body is over the limit of {self._limit:,} bytes. "
                "Send less, or raise TRUETALENT_MAX_BODY_BYTES."
            )
        self._share.require_room_for(size)
