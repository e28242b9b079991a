"""A reply that is written only as fast as its caller reads it."""

import asyncio
from collections.abc import AsyncIterator, Generator, Iterator, Mapping
from contextlib import closing

from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from truetalent.api.budget import current_share


class Streamed(StreamingResponse):
    def __init__(
        self, pieces: Generator[bytes], held: int, media_type: str, headers: Mapping[str, str] | None = None
    ) -> None:
        """`held` is the memory that the pieces are made from, which counts against the budget."""
        super().__init__(_paced(pieces), 200, headers, media_type)
        self._pieces, self._held = pieces, held

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A reply that is cut short leaves a cycle of frames, which would keep its columns in memory.
        with closing(self._pieces):
            await current_share.get().hold_reply(self._held)
            await super().__call__(scope, receive, send)


async def _paced(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    share = current_share.get()
    for piece in pieces:
        share.note_progress()
        yield piece
        # Sending waits only for a caller who is behind. One who keeps up must not have the loop to himself.
        await asyncio.sleep(0)
