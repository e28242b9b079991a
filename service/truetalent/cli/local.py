"""The commands that need no server."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from typer import Argument, Option

import truetalent
from truetalent.cli.arguments import File, Format, Output, Quiet, Report
from truetalent.cli.messages import progress
from truetalent.cli.running import (
    Delivery,
    Given,
    for_terminal,
    source,
    title_of,
    write,
)
from truetalent.errors import InvalidInputError

_OF_PLAYERS, _PITCHER = "players_", "P:"
# The options that say when and where a trade's two files are of.
_OF_BOTH_SIDES = ("season", "as_of", "through_month", "through_date", "games_left", "league", "park_factors")


def predict(
    context: typer.Context,
    given: Given,
    file: File,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Show only the table's first rows.")] = None,
    players: Annotated[
        str | None, Option(metavar="FILE", help="Predict this file's players from the fit to FILE.")
    ] = None,
    format: Format = None,
    output: Output = None,
    quiet: Quiet = False,
    report: Report = None,
) -> None:
    """Fit a file's players and predict their rest-of-season lines.

    \b
    Examples:
      truetalent predict batting.csv --top 25
      truetalent predict batting.csv --stats woba,k_rate --thresholds woba:0.34 --explain
      truetalent predict batting.xlsx --threshold 0.3 --output predictions.csv
      truetalent predict 2026.csv --history 2025.csv --history 2024.csv --statcast expected.csv
      truetalent predict pitching.csv --role reliever --future-innings 25
      truetalent predict batting.csv --report deadline.html
      truetalent predict Batting.csv --season 2002 --method gmleb --format json
      truetalent predict monday.csv --players call_ups.csv
    """
    delivery = Delivery.asked_in(context)
    if top and delivery.format != "table":
        raise InvalidInputError.at(
            "--top", "is for the table; CSV and JSON hold everyone, in the file's order"
        )
    if given.of_players and not players:
        raise InvalidInputError.at("--players", "is missing, and flags are given for it; add it")
    with progress("reading and fitting") as say:
        fit = truetalent.fit(source(file), **given.of_fit)
        say("predicting")
        asked = delivery.default_stats(fit) | given.asked
        with _advising_on_players():
            predictions = fit.predict(players and source(players), **asked, **given.of_players)
    delivery.report_on(predictions, fit.name or title_of(file))
    delivery.show(predictions, top)


def compare(
    context: typer.Context,
    given: Given,
    file: File,
    who: Annotated[list[str], Argument(metavar="A B ...", help="2 to 20 players, each by id or by name.")],
    format: Format = None,
    output: Output = None,
    quiet: Quiet = False,
) -> None:
    """Fit a file's players, and say which of some is likeliest to be best.

    Unless --stat is given, the table is by wOBA where the file has the counts, or by ERA.

    \b
    Examples:
      truetalent compare batting.csv "Luis Arraez" "Bo Bichette"
      truetalent compare batting.csv judgeaa01 sotoju01 troutmi01 --stat woba --future-at-bats 200
    """
    delivery = Delivery.asked_in(context)
    with progress("reading and fitting"):
        fit = truetalent.fit(source(file), **given.of_fit)
        comparison = fit.compare(who, **delivery.default_stat(fit) | given.asked)
    delivery.show(comparison)


def trade(
    context: typer.Context,
    given: Given,
    file: File,
    sides: Annotated[
        list[str],
        Argument(
            metavar="GETS GETS ...",
            help="What each side gets: ids or names, with commas between. NAME:3 is three seasons.",
        ),
    ],
    pitching: Annotated[
        str | None, Option(metavar="FILE", help="A pitching table, whose players are named as P:NAME.")
    ] = None,
    pitching_history: Annotated[
        list[str] | None, Option(metavar="FILE", help="As --history, for the --pitching file.")
    ] = None,
    format: Format = None,
    output: Output = None,
    quiet: Quiet = False,
) -> None:
    """Fit a file's players, and say which side of a trade is likeliest to get more wins.

    \b
    Examples:
      truetalent trade batting.csv "Juan Soto:3" "Bo Bichette:2,Luis Arraez"
      truetalent trade batting.csv "Juan Soto" "P:Paul Skenes:4" --pitching pitching.csv
      truetalent trade 2026.csv sotoju01 judgeaa01 --seasons 4 --history 2025.csv
    """
    delivery = Delivery.asked_in(context)
    gets = [[_traded(each.strip()) for each in side.split(",") if each.strip()] for side in sides]
    pitchers = [each for side in gets for each in side if each["player"].startswith(_PITCHER)]
    if bool(pitchers) != bool(pitching) or (pitching_history and not pitching):
        message = f"goes with players who are named as {_PITCHER}NAME; give both, or neither"
        raise InvalidInputError.at("--pitching", message)
    with progress("reading and fitting"):
        fit = truetalent.fit(source(file), **given.of_fit)
        if pitching:
            shared = {name: value for name, value in given.of_fit.items() if name in _OF_BOTH_SIDES}
            theirs = truetalent.fit(source(pitching), side="pitching", history=pitching_history, **shared)
            for each in pitchers:
                each |= {"player": each["player"].removeprefix(_PITCHER).strip(), "fit": theirs}
        weighed = truetalent.trade(gets, fit=fit, **given.asked)
    delivery.show(weighed)


def _traded(text: str) -> dict[str, Any]:
    who, colon, seasons = text.rpartition(":")
    return (
        {"player": who.strip(), "seasons": int(seasons)}
        if colon and seasons.strip().isdecimal()
        else {"player": text}
    )


def backtest(
    context: typer.Context,
    given: Given,
    file: File,
    format: Format = None,
    output: Output = None,
    quiet: Quiet = False,
    report: Report = None,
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
    with progress("reading") as say:
        scores = truetalent.backtest(
            source(file),
            progress=lambda done, total: say(f"fitted {done:,} of {total:,}"),
            **given.of_fit,
            **given.asked,
        )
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
    from truetalent.sides.file_options import FileOptions

    def renamed(option: str) -> str:
        return _OF_PLAYERS + option if option in FileOptions.model_fields else option

    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(problem.with_options(renamed) for problem in error.errors) from None
