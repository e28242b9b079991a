"""A request's body as bytes, within its own limit and the budget."""

from io import BytesIO

from fastapi import Request

from truetalent.api.budget import current_share
from truetalent.errors import TooLargeError, UnsupportedTypeError, quoted


async def receive_bytes(request: Request, limit: int) -> bytes:
    encoding = request.headers.get("content-encoding", "").strip().lower()
    if encoding not in ("", "identity"):
        raise UnsupportedTypeError(f"Content-Encoding is {quoted(encoding)}; send the body uncompressed.")
    share, received = current_share.get(), BytesIO()

    def admit(size: int) -> None:
        if size > limit:
            raise TooLargeError(
                f"The body is over the limit of {limit:,} bytes. "
                "Send less, or raise TRUETALENT_MAX_BODY_BYTES."
            )
        share.require_room_for(size)

    admit(int(request.headers.get("content-length", 0)))
    async for chunk in request.stream():
        # Held only as it comes, so that a length merely promised keeps nobody out.
        admit(size := received.tell() + len(chunk))
        share.hold(size)
        received.write(chunk)
    return received.getvalue()
