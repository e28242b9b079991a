"""What the commands that need no server share: their options, and a result to its file or the terminal."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import typer

from truetalent.cli.messages import say_notes
from truetalent.errors import InvalidInputError

if TYPE_CHECKING:
    from truetalent.results.base import DrawnResult, TableResult
    from truetalent.results.fits import Fit


@dataclass(frozen=True)
class Given:
    """The library's options that were given as flags. A command gets them by having a parameter `given`."""

    # The model's, the files', and the further files themselves.
    of_fit: dict[str, Any]
    # Those of the command's own class, such as a prediction's.
    asked: dict[str, Any] = field(default_factory=dict)
    # How to read the --players file.
    of_players: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Delivery:
    """Where a command's result goes, and in what form."""

    format: str
    output: Path | None
    report: Path | None
    quiet: bool

    @classmethod
    def asked_in(cls, context: typer.Context) -> Self:
        """Refuses, before any work is done, to write over a file that is read."""
        given, inputs = context.params, _inputs_of(context)
        output, report = (Path(given[name]) if given.get(name) else None for name in ("output", "report"))
        suffix = output.suffix.lower() if output else ""
        if output and _is_among(output, inputs):
            raise InvalidInputError.at("--output", "is the file being read; choose another name")
        if suffix in (".xlsx", ".xls"):
            message = "can't be a workbook; write a .csv, which a spreadsheet opens"
            raise InvalidInputError.at("--output", message)
        if report and _is_among(report, [*inputs, output]):
            raise InvalidInputError.at(
                "--report", "is also a file being read or written; choose another name"
            )
        format = given["format"] or {".csv": "csv", ".json": "json"}.get(suffix, "table")
        return cls(format, output, report, given["quiet"])

    def default_stats(self, fit: "Fit") -> dict[str, Any]:
        """A table shows the slash line and wOBA unasked. CSV and JSON are as the routes give them."""
        from truetalent.sides.fields import SIDES
        from truetalent.sides.stat_table import in_a_table

        return {"stats": in_a_table(fit.stats, SIDES[fit.side])} if self.format == "table" else {}

    def default_stat(self, fit: "Fit") -> dict[str, Any]:
        """To compare by. A table's is the library's, and that of CSV and JSON the route's."""
        from truetalent.sides.fields import SIDES

        return {} if self.format == "table" else {"stat": SIDES[fit.side].usual_stat}

    def report_on(self, result: "DrawnResult", title: str | None) -> None:
        if self.report:
            write(result.to_report(title), self.report)

    def show(self, result: "TableResult", top: int | None = None) -> None:
        if not self.quiet:
            say_notes(result.said)
        if self.format == "table":
            text = result.display(top).text() + "\n"
            write(text.encode() if self.output else for_terminal(text), self.output)
        else:
            write(result.to_csv() if self.format == "csv" else result.to_json() + b"\n", self.output)


def _inputs_of(context: typer.Context) -> list[str | None]:
    from truetalent.sides.file_options import ROLES

    given = [context.params.get(name) for name in ("file", "files", "since", *ROLES)]
    return [path for each in given for path in (each if isinstance(each, list | tuple) else [each])]


def source(file: str) -> Any:
    return sys.stdin.buffer if file == "-" else file


def _is_among(path: Path, others: Sequence[str | Path | None]) -> bool:
    return os.path.realpath(path) in (os.path.realpath(name) for name in others if name)


def title_of(file: str) -> str | None:
    return None if file == "-" else os.fsencode(Path(file).name).decode(errors="replace")


def for_terminal(text: str) -> bytes:
    return text.encode(sys.stdout.encoding or "utf-8", "replace")


def write(data: bytes, output: Path | None) -> None:
    try:
        if output:
            output.write_bytes(data)
        else:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InvalidInputError.at(None, f"Can't write to {output or 'stdout'}: {error.strerror}") from None
