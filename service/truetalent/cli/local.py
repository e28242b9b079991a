"""The commands that need no server."""

import os
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import truetalent
from truetalent.cli import flags
from truetalent.cli.messages import Progress, say_notes
from truetalent.errors import InvalidInputError, Problem

if TYPE_CHECKING:
    from truetalent.results.base import TableResult

_OF_COMMAND = ("file", "format", "output", "report", "quiet", "top", "players", "who")
_OF_PREDICTION = ("level", "future_at_bats", "threshold", "stats", "thresholds", "max_shift", "explain")
_OF_PLAYERS = "players_"
_OF_COMPARISON = ("stat", "level", "future_at_bats")
_IN_THE_TABLE = ("avg", "obp", "slg", "woba")

Report = Annotated[
    Path | None,
    Option(metavar="OUT.html", help="Also write the table and plots as one file, to open or mail."),
]


def predict(
    context: typer.Context,
    file: flags.File,
    format: flags.Format = None,
    output: flags.Output = None,
    report: Report = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Show only the table's first rows.")] = None,
    quiet: flags.Quiet = False,
    players: Annotated[
        str | None, Option(metavar="FILE", help="Predict this file's players from the fit to FILE.")
    ] = None,
    method: flags.Method = None,
    league: flags.League = None,
    covariates: flags.Covariates = None,
    min_at_bats: flags.MinAtBats = None,
    by_group: flags.ByGroup = False,
    solver: flags.Solver = None,
    scale: flags.Scale = None,
    season: flags.Season = None,
    through_month: flags.ThroughMonth = None,
    through_date: flags.ThroughDate = None,
    target_level: flags.TargetLevel = None,
    skip_bad_rows: flags.SkipBadRows = False,
    history: flags.History = None,
    minors: flags.Minors = None,
    statcast: flags.Statcast = None,
    preseason_projection: flags.PreseasonProjection = None,
    current_projection: flags.CurrentProjection = None,
    keep_absent: flags.KeepAbsent = False,
    columns: flags.Columns = None,
    sheet: flags.Sheet = None,
    repeated_rows: flags.RepeatedRows = None,
    encoding: flags.Encoding = None,
    level: flags.Level = None,
    future_at_bats: flags.FutureAtBats = None,
    threshold: Annotated[
        float | None, Option(metavar="AVERAGE", help="Add each player's chance of hitting above it.")
    ] = None,
    stats: flags.Stats = None,
    thresholds: flags.Thresholds = None,
    max_shift: Annotated[
        float | None, Option(metavar="K", help="Stay within K standard errors of the player's own line.")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Say what moved each prediction.")] = False,
    players_season: flags.PlayersNumber = None,
    players_through_month: flags.PlayersNumber = None,
    players_through_date: flags.PlayersText = None,
    players_target_level: flags.PlayersText = None,
    players_columns: flags.PlayersText = None,
    players_sheet: flags.PlayersText = None,
    players_repeated_rows: flags.PlayersText = None,
    players_encoding: flags.PlayersText = None,
    players_skip_bad_rows: flags.PlayersSkipBadRows = False,
) -> None:
    """Fit a file's players and predict their rest-of-season lines.

    \b
    Examples:
      truetalent predict batting.csv --top 25
      truetalent predict batting.csv --stats woba,k_rate --thresholds woba:0.34 --explain
      truetalent predict batting.xlsx --threshold 0.3 --output predictions.csv
      truetalent predict 2026.csv --history 2025.csv --history 2024.csv --statcast expected.csv
      truetalent predict batting.csv --report deadline.html
      truetalent predict Batting.csv --season 2002 --method gmleb --format json
      truetalent predict monday.csv --players call_ups.csv
    """
    format = _format(format, output, _inputs(context))
    _check_report(report, [*_inputs(context), output])
    if top and format != "table":
        raise InvalidInputError.at(
            "--top", "is for the table; CSV and JSON hold everyone, in the file's order"
        )
    options = _library_options(context)
    of_prediction = {name: options.pop(name) for name in _OF_PREDICTION if name in options}
    of_players = {
        name.removeprefix(_OF_PLAYERS): options.pop(name)
        for name in list(options)
        if name.startswith(_OF_PLAYERS)
    }
    if of_players and not players:
        raise InvalidInputError.at("--players", "is missing, and flags are given for it; add it")
    with Progress("reading and fitting") as progress:
        fit = truetalent.fit(_source(file), **options)
        progress.doing = "predicting"
        if format == "table" and not stats:
            of_prediction["stats"] = [name for name in _IN_THE_TABLE if name in fit.stats]
        with _advising_on_players():
            predictions = fit.predict(players and _source(players), **of_prediction, **of_players)
    if report:
        _write(predictions.to_report(fit.name or _title(file)), report)
    _show(predictions, format, output, quiet, top)


def compare(
    context: typer.Context,
    file: flags.File,
    who: Annotated[list[str], Argument(metavar="A B ...", help="2 to 20 players, each by id or by name.")],
    stat: flags.Stat = None,
    future_at_bats: flags.FutureAtBats = None,
    level: flags.Level = None,
    format: flags.Format = None,
    output: flags.Output = None,
    quiet: flags.Quiet = False,
    method: flags.Method = None,
    league: flags.League = None,
    covariates: flags.Covariates = None,
    min_at_bats: flags.MinAtBats = None,
    by_group: flags.ByGroup = False,
    solver: flags.Solver = None,
    scale: flags.Scale = None,
    season: flags.Season = None,
    through_month: flags.ThroughMonth = None,
    through_date: flags.ThroughDate = None,
    target_level: flags.TargetLevel = None,
    skip_bad_rows: flags.SkipBadRows = False,
    history: flags.History = None,
    minors: flags.Minors = None,
    statcast: flags.Statcast = None,
    preseason_projection: flags.PreseasonProjection = None,
    current_projection: flags.CurrentProjection = None,
    keep_absent: flags.KeepAbsent = False,
    columns: flags.Columns = None,
    sheet: flags.Sheet = None,
    repeated_rows: flags.RepeatedRows = None,
    encoding: flags.Encoding = None,
) -> None:
    """Fit a file's players, and say which of some is likeliest to be best.

    \b
    Examples:
      truetalent compare batting.csv "Luis Arraez" "Bo Bichette"
      truetalent compare batting.csv judgeaa01 sotoju01 troutmi01 --stat woba --future-at-bats 200
    """
    format = _format(format, output, _inputs(context))
    options = _library_options(context)
    asked = {name: options.pop(name) for name in _OF_COMPARISON if name in options}
    with Progress("reading and fitting"):
        comparison = truetalent.fit(_source(file), **options).compare(who, **asked)
    _show(comparison, format, output, quiet)


def backtest(
    context: typer.Context,
    file: flags.File,
    format: flags.Format = None,
    output: flags.Output = None,
    report: Report = None,
    quiet: flags.Quiet = False,
    stat: flags.Stat = None,
    rows: Annotated[
        bool, Option("--rows", help="Add each player's predictions and result; they are then the CSV.")
    ] = False,
    models: Annotated[
        list[str] | None, Option(metavar="A,B", help="The methods to score. Default: a useful spread.")
    ] = None,
    method: flags.Method = None,
    league: flags.League = None,
    covariates: flags.Covariates = None,
    min_at_bats: flags.MinAtBats = None,
    by_group: flags.ByGroup = False,
    solver: flags.Solver = None,
    scale: flags.Scale = None,
    season: flags.Season = None,
    through_month: flags.ThroughMonth = None,
    through_date: flags.ThroughDate = None,
    target_level: flags.TargetLevel = None,
    skip_bad_rows: flags.SkipBadRows = False,
    history: flags.History = None,
    minors: flags.Minors = None,
    statcast: flags.Statcast = None,
    preseason_projection: flags.PreseasonProjection = None,
    current_projection: flags.CurrentProjection = None,
    columns: flags.Columns = None,
    sheet: flags.Sheet = None,
    repeated_rows: flags.RepeatedRows = None,
    encoding: flags.Encoding = None,
    baselines: flags.Baselines = None,
    min_earlier_at_bats: Annotated[
        int | None, Option(metavar="N", help="Players with fewer before the cut are not scored. Default: 11.")
    ] = None,
    min_later_at_bats: Annotated[
        int | None, Option(metavar="N", help="Nor are those with fewer after it. Default: 11.")
    ] = None,
    level: flags.Level = None,
) -> None:
    """Rank methods: fit the earlier part of each season, score the later.

    The file has a row a month, or later_hits and later_at_bats. A model's flags apply to each of --models.

    \b
    Examples:
      truetalent backtest monthly.csv
      truetalent backtest monthly.csv --stat woba --through-month 4 --season 2023
      truetalent backtest monthly.csv --models gmleb,wgmleb --solver exact --format csv
    """
    format = _format(format, output, _inputs(context))
    _check_report(report, [*_inputs(context), output])
    with Progress("reading") as progress:
        scores = truetalent.backtest(_source(file), progress=progress.count_fits, **_library_options(context))
    if report:
        _write(scores.to_report(scores.name or _title(file)), report)
    _show(scores, format, output, quiet)


def methods() -> None:
    """List the estimators, and the options that each takes."""
    from truetalent.models.registry import DEFAULT_METHOD, METHODS

    for name, method in METHODS.items():
        takes = ", ".join(f"--{option.replace('_', '-')}" for option in method.options)
        about = textwrap.indent(
            textwrap.fill(f"{method.summary} Takes: {takes or 'no options'}.", 90), "    "
        )
        _write(_for_terminal(f"{name}{' (default)' * (name == DEFAULT_METHOD)}\n{about}\n"), None)


def _library_options(context: typer.Context) -> dict[str, Any]:
    """The flags that were given, under the library's names."""
    # Before numpy loads: starting its threads takes longer than these small sums.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    options: dict[str, Any] = {}
    for name, value in context.params.items():
        if name in _OF_COMMAND or value is None or value is False or value in ((), []):
            continue
        if name in ("columns", "baselines"):
            options[name] = ",".join(value)
        elif name == "thresholds":
            from truetalent.batting.options import PredictOptions

            options[name] = PredictOptions.read({name: ",".join(value)}, from_text=True).thresholds
        elif name in ("covariates", "models", "stats"):
            options[name] = [part.strip() for part in ",".join(value).split(",") if part.strip()]
        else:
            options[name] = value
    return options


@contextmanager
def _advising_on_players() -> Iterator[None]:
    """The --players file has flags of its own, and advice about it must name those."""
    from truetalent.intake.options import FileOptions

    def renamed(problem: Problem) -> Problem:
        if (option := problem.option) not in FileOptions.model_fields:
            return problem
        own = f"{_OF_PLAYERS}{option}"
        message = problem.message.replace(f" {option}=", f" {own}=").replace(f"set {option}", f"set {own}")
        return Problem(problem.row, own if problem.field == option else problem.field, message, own)

    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(map(renamed, error.errors)) from None


def _inputs(context: typer.Context) -> list[str | None]:
    from truetalent.intake.options import ROLES

    given = [context.params.get(name) for name in ("file", *ROLES)]
    return [path for each in given for path in (each if isinstance(each, list | tuple) else [each])]


def _source(file: str) -> Any:
    return sys.stdin.buffer if file == "-" else file


def _format(asked: Any, output: Path | None, inputs: list[str | None]) -> Any:
    if output is None:
        return asked or "table"
    if _is_among(output, inputs):
        raise InvalidInputError.at("--output", "is the file being read; choose another name")
    suffix = output.suffix.lower()
    if suffix in (".xlsx", ".xls"):
        raise InvalidInputError.at("--output", "can't be a workbook; write a .csv, which a spreadsheet opens")
    return asked or {".csv": "csv", ".json": "json"}.get(suffix, "table")


def _check_report(report: Path | None, others: Sequence[str | Path | None]) -> None:
    if report and _is_among(report, others):
        raise InvalidInputError.at("--report", "is also a file being read or written; choose another name")


def _is_among(path: Path, others: Sequence[str | Path | None]) -> bool:
    return os.path.realpath(path) in (os.path.realpath(name) for name in others if name)


def _title(file: str) -> str | None:
    return None if file == "-" else os.fsencode(Path(file).name).decode(errors="replace")


def _show(
    result: "TableResult", format: Any, output: Path | None, quiet: bool, top: int | None = None
) -> None:
    if not quiet:
        say_notes(result.said)
    if format == "table":
        text = result.display(top).text() + "\n"
        _write(text.encode() if output else _for_terminal(text), output)
    else:
        _write(result.to_csv() if format == "csv" else result.to_json() + b"\n", output)


def _for_terminal(text: str) -> bytes:
    return text.encode(sys.stdout.encoding or "utf-8", "replace")


def _write(data: bytes, output: Path | None) -> None:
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
