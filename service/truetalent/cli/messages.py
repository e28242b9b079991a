"""What goes to stderr: notes, progress, and, in this one place, errors."""

import re
import sys
import time
from collections.abc import Callable, Iterable
from functools import wraps
from threading import Event, Thread
from typing import ParamSpec, Self

import typer

from truetalent.errors import TruetalentError
from truetalent.output.display import printable

Arguments = ParamSpec("Arguments")

# Options as the routes spell them, in a message's own words; quoted text is the user's.
_OPTION = re.compile(
    r"""(?<!\w)('[^']*'|"[^"]*")|\b(?:(columns|repeated_rows)=|(through_month|keep_absent|min_\w*at_bats)\b"""
    r"|(?<=set )(sheet|encoding|method)\b)"
)


def _as_flag(match: re.Match[str]) -> str:
    if match[1]:
        return match[1]
    return "--" + (match[2] or match[3] or match[4]).replace("_", "-") + (" " if match[2] else "")


def say(kind: str, lines: Iterable[str]) -> None:
    for line in lines:
        typer.echo(f"{kind}: {printable(_OPTION.sub(_as_flag, line))}", err=True)


def reporting_errors(command: Callable[Arguments, None]) -> Callable[Arguments, None]:
    @wraps(command)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            command(*args, **kwargs)
        except TruetalentError as error:
            say("error", str(error).splitlines())
            raise typer.Exit(1) from None

    return run


class Progress:
    """Says what is going on once the work has lasted a while: in place on a terminal, else by lines."""

    def __init__(self, doing: str, after: float = 2.0) -> None:
        self.doing = doing
        self._done = Event()
        self._thread = Thread(target=self._show, args=(after,), daemon=True)

    def count_fits(self, done: int, total: int) -> None:
        self.doing = f"fitted {done:,} of {total:,}"

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._thread.join()

    def _show(self, pause: float) -> None:
        started, on_terminal, width = time.monotonic(), sys.stderr.isatty(), 0
        while not self._done.wait(pause):
            line = f"{self.doing}, {time.monotonic() - started:.0f} s"
            width = max(width, len(line))
            typer.echo(f"\r{line:{width}}" if on_terminal else line, nl=not on_terminal, err=True)
            pause = 0.2 if on_terminal else 10
        if on_terminal and width:
            typer.echo(f"\r{'':{width}}\r", nl=False, err=True)
