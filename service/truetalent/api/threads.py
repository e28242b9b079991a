"""Where blocking work runs. Queries have threads of their own, so that large bodies can't starve them."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar, TypeVarTuple

from truetalent.api.budget import current_share
from truetalent.store.database import POOL_SIZE

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

READ_SECONDS = 10
WRITE_SECONDS = 30
FEW_PLAYERS = 2000
MODEST_PLAYERS = 30_000
# The size of work on a workbook, which may unpack to anything.
UNKNOWN_SIZE = sys.maxsize


class _Lane:
    """Threads for work of one size.

    Parsed bodies and predictions take many times the bytes that were sent. So a request keeps its turn
    until its reply begins, and the turns bound that memory.
    """

    def __init__(self, name: str, width: int) -> None:
        self.threads, self.turns = ThreadPoolExecutor(width, name), asyncio.Semaphore(width)


_reads = ThreadPoolExecutor(POOL_SIZE // 2, "read")
_writes = ThreadPoolExecutor(POOL_SIZE // 2, "write")
_few = ThreadPoolExecutor(2, "few")
# Turns are taken only in this order, so no two requests wait for each other.
_unknown, _modest, _large = _LANES = (_Lane("unknown", 1), _Lane("modest", 2), _Lane("large", 1))


async def query(
    function: Callable[[*Arguments], T], *arguments: *Arguments, seconds: float = READ_SECONDS
) -> T:
    """A database that hangs gives a TimeoutError, as one that refuses gives its own."""
    async with asyncio.timeout(seconds):
        return await asyncio.get_running_loop().run_in_executor(_reads, function, *arguments)


async def write(function: Callable[[Callable[[], bool]], T]) -> T:
    """A thread can't be stopped, so `function` is handed a way to ask whether its caller has given up."""
    given_up = Event()
    try:
        async with asyncio.timeout(WRITE_SECONDS):
            return await asyncio.get_running_loop().run_in_executor(_writes, function, given_up.is_set)
    finally:
        given_up.set()


async def take_turn(players: int) -> ThreadPoolExecutor:
    """Wait for this request's turn at work on about so many players. A league's never waits for larger."""
    if players <= FEW_PLAYERS:
        return _few
    wanted = _modest if players <= MODEST_PLAYERS else _large if players < UNKNOWN_SIZE else _unknown
    share = current_share.get()
    for lane in _LANES[_LANES.index(wanted) :]:
        if lane.turns in share.turns:
            return lane.threads
    await share.take_turn(wanted.turns)
    return wanted.threads


async def aside(players: int, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Work on about so many players, in a thread and in turn."""
    return await asyncio.get_running_loop().run_in_executor(await take_turn(players), function, *arguments)


async def compute(players: int, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """The same, but on the spot for a few: handing that to a thread would cost more than doing it."""
    return function(*arguments) if players <= FEW_PLAYERS else await aside(players, function, *arguments)
