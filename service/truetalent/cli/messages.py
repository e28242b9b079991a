"""What goes to stderr: notes, progress, and, in this one place, errors."""

import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import ParamSpec

import typer

from truetalent.errors import InvalidInputError, Parts, Problem, Setting, TruetalentError
from truetalent.output.display import printable
from truetalent.sides.notes import Note

Arguments = ParamSpec("Arguments")


def say_notes(notes: Iterable[Note]) -> None:
    for note in notes:
        text = _with_flags(note.message, note.parts, note.option)
        _say(note.kind, f"{text} [{note.code}]" if note.code else text)


def _say_problem(problem: Problem) -> None:
    if problem.option and problem.field == problem.option:
        problem = replace(problem, field=_flag(problem.option), option=None)
    _say("error", str(replace(problem, message=_with_flags(problem.message, problem.parts, problem.option))))


def _with_flags(message: str, parts: Parts, option: str | None) -> str:
    """The settings that it advises, as flags; and the flag of `option`, if that is none of them."""
    text = "".join(map(_as_typed, parts)) or message
    advised = [part.option for part in parts if isinstance(part, Setting)]
    return text if option is None or option in advised else f"{text} (see {_flag(option)})"


def _as_typed(part: str | Setting) -> str:
    if isinstance(part, str):
        return part
    return (
        _flag(part.option) if part.value is None else f"{_flag(part.option)} {shlex.quote(str(part.value))}"
    )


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


@contextmanager
def progress(doing: str) -> Iterator[Callable[[str], None]]:
    """Show on a terminal what is going on, and for how long. What it yields says what comes next."""
    if not sys.stderr.isatty():
        yield lambda doing: None
        return
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    with Progress(
        "{task.description}", TimeElapsedColumn(), console=Console(stderr=True), transient=True
    ) as line:
        task = line.add_task(doing, total=None)
        yield lambda doing: line.update(task, description=doing)
