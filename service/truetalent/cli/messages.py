"""What goes to stderr: notes, progress, and, in this one place, errors."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import ParamSpec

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
