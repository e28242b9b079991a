"""What goes to stderr: notes, progress, and, in this one place, errors."""

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from threading import Event, Thread
from typing import ParamSpec, Self

import typer

from truetalent.errors import InvalidInputError, Problem, TruetalentError
from truetalent.output.display import printable
from truetalent.sides.notes import Note

Arguments = ParamSpec("Arguments")


def say_notes(notes: Iterable[Note]) -> None:
    for note in notes:
        _say(note.kind, _with_flag(note.message, note.option) + (f" [{note.code}]" if note.code else ""))


def _say_problem(problem: Problem) -> None:
    if problem.option and problem.field == problem.option:
        problem = replace(problem, field=_flag(problem.option))
    _say("error", _with_flag(str(problem), problem.option))


def _with_flag(text: str, option: str | None) -> str:
    """Messages give advice as `option=value`, which suits a query and a keyword; here it is a flag."""
    if option is None:
        return text
    text = text.replace(f" {option}=", f" {_flag(option)} ").replace(f"set {option}", f"set {_flag(option)}")
    return text if _flag(option) in text else f"{text} (see {_flag(option)})"


def _flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def _say(kind: str, text: str) -> None:
    typer.echo(f"{kind}: {printable(text)}", err=True)


def reporting_errors(command: Callable[Arguments, None]) -> Callable[Arguments, None]:
    @wraps(command)
    def run(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            command(*args, **kwargs)
        except TruetalentError as error:
            lines = (Problem(None, None, line) for line in str(error).splitlines())
            for problem in error.errors if isinstance(error, InvalidInputError) else lines:
                _say_problem(problem)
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
