"""One budget for the bytes in flight, bodies and replies together, and each request's share of it."""

import asyncio
import time
from contextvars import ContextVar

from starlette.requests import ClientDisconnect

from truetalent.api.wire import Wire
from truetalent.errors import UnavailableError

# So much is never counted or refused: the limit on connections bounds it.
FREE_BYTES = 64 * 2**10
# Shares past this leave a quarter of the budget to the smaller ones, such as a league's.
SMALL_BYTES = 4 * 2**20
LONGEST_WAIT_SECONDS = 90
# With no reply moving for this long, no room is about to come free.
STILL_SECONDS = 3

BUSY = "The server is busy with other large requests or replies. Try again shortly."


class Budget:
    def __init__(self, limit: int) -> None:
        self.limit, self.used, self.moved_at = limit, 0, 0.0


class Share:
    """What one request holds: bytes, fits, and its turns at the threads."""

    __slots__ = ("_budget", "_held", "_wire", "fits", "turns")

    def __init__(self, budget: Budget, wire: Wire) -> None:
        self._budget, self._wire, self._held = budget, wire, 0
        # How many players each of the fits that it has asked for holds, by id.
        self.fits: dict[str, int] = {}
        self.turns: list[asyncio.Semaphore] = []

    def has_room_for(self, size: int) -> bool:
        """A request that is alone always has, so that nothing within the other limits is refused for good."""
        if size <= FREE_BYTES:
            return True
        others = self._budget.used - self._held
        return not others or others + size <= self._budget.limit * (1 if size <= SMALL_BYTES else 0.75)

    def require_room_for(self, size: int) -> None:
        if not self.has_room_for(size):
            raise UnavailableError(BUSY)

    def hold(self, size: int) -> None:
        """This many bytes, in place of those held so far."""
        counted = size if size > FREE_BYTES else 0
        self._budget.used += counted - self._held
        self._held = counted

    async def hold_reply(self, size: int) -> None:
        """Only a reply that has a turn may wait for room, since there can be few of those."""
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while self.turns and not self.has_room_for(size):
            if time.monotonic() > min(deadline, self._budget.moved_at + STILL_SECONDS):
                break
            await asyncio.sleep(0.05)
        self.require_room_for(size)
        self.hold(size)
        self.note_progress()

    def note_progress(self) -> None:
        self._budget.moved_at = time.monotonic()

    async def take_turn(self, turns: asyncio.Semaphore) -> None:
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                await turns.acquire()
        except TimeoutError:
            raise UnavailableError(BUSY) from None
        self.turns.append(turns)
        # Callers who time out and ask again would otherwise pile up work for nobody.
        if self._wire.is_lost:
            raise ClientDisconnect

    def end_turns(self) -> None:
        while self.turns:
            self.turns.pop().release()

    def release(self) -> None:
        self.hold(0)
        self.end_turns()


# The gate sets it for each request.
current_share: ContextVar[Share] = ContextVar("current_share")
