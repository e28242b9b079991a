"""How the long-running commands end: on a signal, and within a set time whatever hangs."""

import os
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event, Thread, Timer
from typing import NoReturn


def run_until_signalled(work: Callable[[Event], None], seconds: float) -> NoReturn:
    """`work` is to return once its event is set; `seconds` after that, the process exits regardless.

    It runs in a thread, since a main thread that waits on the database would not hear the signal.
    """
    stop = Event()
    for name in (signal.SIGTERM, signal.SIGINT):
        # From a thread, since the interrupted code may hold the event's lock.
        signal.signal(name, lambda *_: Thread(target=stop.set).start())
    working = ThreadPoolExecutor(1).submit(work, stop)
    while not (working.done() or stop.is_set()):
        wait([working], 0.1)
    # An ordinary exit waits for threads, which may never end. What they have left is safe in the database.
    if wait([working], seconds).done and (error := working.exception()):
        last_resort = Timer(1, os._exit, [1])
        last_resort.daemon = True
        last_resort.start()
        raise error
    os._exit(0)


def stop_when_stdin_closes(stop: Event) -> None:
    """On Windows a pending read of stdin hangs whatever looks at it, such as numpy's import in a child."""
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)

    def watch() -> None:
        os.read(pipe, 1)
        stop.set()

    Thread(target=watch, daemon=True).start()
