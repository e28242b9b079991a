"""A request's body as bytes, within its own limit and the budget."""

from io import BytesIO

from fastapi import Request
from starlette.requests import ClientDisconnect

from truetalent.api.budget import Share, current_share
from truetalent.errors import TooLargeError, UnsupportedTypeError, quoted


async def receive_bytes(request: Request, limit: int) -> bytes:
    headers = dict(request.scope["headers"])
    encoding = headers.get(b"content-encoding", b"").decode("latin-1").strip().lower()
    if encoding not in ("", "identity"):
        raise UnsupportedTypeError(f"Content-Encoding is {quoted(encoding)}; send the body uncompressed.")
    share, received, more = current_share.get(), BytesIO(), True
    _admit(int(headers.get(b"content-length", 0)), limit, share)
    while more:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        received.write(message["body"])
        _admit(received.tell(), limit, share)
        # Held only as it comes, so that a length merely promised keeps nobody out.
        share.hold(received.tell())
        more = message.get("more_body", False)
    return received.getvalue()


def _admit(size: int, limit: int, share: Share) -> None:
    if size > limit:
        raise TooLargeError(
            f"The body is over the limit of {limit:,} bytes. Send less, or raise TRUETALENT_MAX_BODY_BYTES."
        )
    share.require_room_for(size)
