"""The commands that need no server."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from typer import Argument, Option

import truetalent
from truetalent.cli import flags
from truetalent.cli.messages import Progress
from truetalent.cli.running import (
    Delivery,
    for_terminal,
    library_options,
    set_apart,
    source,
    title_of,
    write,
)
from truetalent.errors import InvalidInputError, Problem

_OF_PLAYERS = "players_"


@flags.taking(flags.OF_REPORTED, flags.OF_PREDICTION, flags.OF_DATED_FIT)
def predict(
    context: typer.Context,
    file: flags.File,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Show only the table's first rows.")] = None,
    players: Annotated[
        str | None, Option(metavar="FILE", help="Predict this file's players from the fit to FILE.")
    ] = None,
    players_season: flags.PlayersNumber = None,
    players_through_month: flags.PlayersNumber = None,
    players_through_date: flags.PlayersText = None,
    players_target_level: flags.PlayersText = None,
    players_columns: flags.PlayersText = None,
    players_sheet: flags.PlayersText = None,
    players_repeated_rows: flags.PlayersText = None,
    players_encoding: flags.PlayersText = None,
    players_skip_bad_rows: flags.PlayersSkipBadRows = False,
    **_: Any,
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
    delivery = Delivery.asked_in(context)
    if top and delivery.format != "table":
        raise InvalidInputError.at(
            "--top", "is for the table; CSV and JSON hold everyone, in the file's order"
        )
    options = library_options(context)
    of_prediction = set_apart(options, flags.OF_PREDICTION)
    of_players = {
        name.removeprefix(_OF_PLAYERS): options.pop(name)
        for name in list(options)
        if name.startswith(_OF_PLAYERS)
    }
    if of_players and not players:
        raise InvalidInputError.at("--players", "is missing, and flags are given for it; add it")
    with Progress("reading and fitting") as progress:
        fit = truetalent.fit(source(file), **options)
        progress.doing = "predicting"
        of_prediction = delivery.default_stats(fit) | of_prediction
        with _advising_on_players():
            predictions = fit.predict(players and source(players), **of_prediction, **of_players)
    delivery.report_on(predictions, fit.name or title_of(file))
    delivery.show(predictions, top)


@flags.taking(flags.OF_OUTPUT, flags.OF_FIT)
def compare(
    context: typer.Context,
    file: flags.File,
    who: Annotated[list[str], Argument(metavar="A B ...", help="2 to 20 players, each by id or by name.")],
    stat: flags.Stat = None,
    future_at_bats: flags.FutureAtBats = None,
    level: flags.Level = None,
    **_: Any,
) -> None:
    """Fit a file's players, and say which of some is likeliest to be best.

    \b
    Examples:
      truetalent compare batting.csv "Luis Arraez" "Bo Bichette"
      truetalent compare batting.csv judgeaa01 sotoju01 troutmi01 --stat woba --future-at-bats 200
    """
    delivery = Delivery.asked_in(context)
    options = library_options(context)
    asked = set_apart(options, ("stat", "level", "future_at_bats"))
    with Progress("reading and fitting"):
        comparison = truetalent.fit(source(file), **options).compare(who, **asked)
    delivery.show(comparison)


@flags.taking(flags.OF_REPORTED, flags.OF_MODEL, flags.OF_FILES)
def backtest(
    context: typer.Context,
    file: flags.File,
    stat: flags.Stat = None,
    rows: Annotated[
        bool, Option("--rows", help="Add each player's predictions and result; they are then the CSV.")
    ] = False,
    models: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="The methods to score. Default: eight; for other stats than avg, two."),
    ] = None,
    baselines: flags.Baselines = None,
    min_earlier_at_bats: Annotated[
        int | None, Option(metavar="N", help="Players with fewer before the cut are not scored. Default: 11.")
    ] = None,
    min_later_at_bats: Annotated[
        int | None, Option(metavar="N", help="Nor are those with fewer after it. Default: 11.")
    ] = None,
    level: flags.Level = None,
    **_: Any,
) -> None:
    """Rank methods: fit the earlier part of each season, score the later.

    The file has a row a month, or later_hits and later_at_bats. A model's flags apply to each of --models.

    \b
    Examples:
      truetalent backtest monthly.csv
      truetalent backtest monthly.csv --stat woba --through-month 4 --season 2023
      truetalent backtest monthly.csv --models gmleb,wgmleb --solver exact --format csv
    """
    delivery = Delivery.asked_in(context)
    with Progress("reading") as progress:
        scores = truetalent.backtest(source(file), progress=progress.count_fits, **library_options(context))
    delivery.report_on(scores, scores.name or title_of(file))
    delivery.show(scores)


def methods() -> None:
    """List the estimators, and the options that each takes."""
    from truetalent.models.registry import DEFAULT_METHOD, METHODS

    for name, method in METHODS.items():
        takes = ", ".join(f"--{option.replace('_', '-')}" for option in method.options)
        about = textwrap.indent(
            textwrap.fill(f"{method.summary} Takes: {takes or 'no options'}.", 90), "    "
        )
        write(for_terminal(f"{name}{' (default)' * (name == DEFAULT_METHOD)}\n{about}\n"), None)


@contextmanager
def _advising_on_players() -> Iterator[None]:
    """The --players file has flags of its own, and advice about it must name those."""
    from truetalent.intake.given import FileOptions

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
