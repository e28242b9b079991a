"""The commands that follow a league from one export to the next."""

from itertools import zip_longest
from typing import Annotated, Any

import typer
from typer import Argument, Option

import truetalent
from truetalent.cli.arguments import File, Format, Output, Quiet, Report
from truetalent.cli.messages import progress
from truetalent.cli.running import Delivery, Given, source, title_of
from truetalent.errors import InvalidInputError


def board(
    context: typer.Context,
    given: Given,
    file: File,
    since: Annotated[
        str | None,
        Option(
            metavar="FILE|YYYY-MM-DD", help="Add the change from an earlier export, or a dated FILE's day."
        ),
    ] = None,
    format: Format = None,
    output: Output = None,
    quiet: Quiet = False,
    report: Report = None,
) -> None:
    """Fit a file's players, and show those of a club or a position, or those who have moved.

    \b
    Examples:
      truetalent board batting.csv --team SEA --position SS,2B --sort -woba
      truetalent board today.csv --since last_week.csv --sort -woba_change --limit 10
      truetalent board games.csv --since 2026-06-23 --output movers.csv
    """
    from truetalent.sides.board_options import BoardOptions

    delivery = Delivery.asked_in(context)
    options, asked = given.of_fit, given.asked
    # Left unsorted, a table shows the best first, so those are the ones to keep.
    ranked = delivery.format == "table" and asked.keys().isdisjoint(("sort", "ids"))
    top = BoardOptions.read({"limit": asked.pop("limit", None)}).limit if ranked else None
    with progress("reading and fitting"):
        # Read once, since a day in `since` has it fitted twice.
        players = source(file).read() if file == "-" else file
        fit = truetalent.fit(players, **options)
        earlier = None if since is None else _earlier(players, since, fit.season, options | {"as_of": None})
        shown = fit.board(earlier, **delivery.default_stats(fit) | asked)
    delivery.report_on(shown, fit.name or title_of(file))
    delivery.show(shown, top)


def _earlier(players: Any, since: str, season: int | None, options: dict[str, Any]) -> "truetalent.Fit":
    from truetalent.sides.board_options import DAY_SHAPE

    is_day = DAY_SHAPE.fullmatch(since)
    try:
        if is_day:
            return truetalent.fit(players, **options | {"through_month": None, "through_date": since})
        export = source(since).read() if since == "-" else since
        earlier = truetalent.fit(export, **options)
        # Set against another year's league than the later one, every player would seem to have moved.
        is_of_no_season = earlier.season is None and season is not None
        return truetalent.fit(export, **options | {"season": season}) if is_of_no_season else earlier
    except InvalidInputError as error:
        if is_day and error.errors[0].field in ("through_date", "through_month"):
            message = "must be a day of the calendar, with a FILE of dated games; or give an earlier export"
            raise InvalidInputError.at("--since", message) from None
        raise _within("--since", error) from None


def trajectory(
    context: typer.Context,
    given: Given,
    who: Annotated[str, Argument(metavar="PLAYER", help="His id, or a name that only he has.")],
    files: Annotated[list[str], Argument(metavar="FILE ...", help="The league's exports, the oldest first.")],
    as_of: Annotated[
        list[str] | None, Option(metavar="YYYY-MM-DD", help="The last day played. Give one for each file.")
    ] = None,
    format: Format = None,
    output: Output = None,
    quiet: Quiet = False,
) -> None:
    """Fit each export of a league, and show how one player's prediction has moved.

    \b
    Examples:
      truetalent trajectory "Bo Bichette" april.csv may.csv june.csv --history 2025.csv
    """
    delivery = Delivery.asked_in(context)
    if as_of and len(as_of) != len(files):
        raise InvalidInputError.at("--as-of", f"is for {len(as_of)} of {len(files)} files; give one for each")
    fits = []
    with progress("reading") as say:
        for file, day in zip_longest(files, as_of or ()):
            try:
                fits.append(truetalent.fit(source(file), **given.of_fit | {"as_of": day}))
            except InvalidInputError as error:
                raise _within(title_of(file) or "stdin", error) from None
            say(f"fitted {len(fits):,} of {len(files):,}")
    delivery.show(truetalent.trajectory(fits, who, **delivery.default_stats(fits[-1]) | given.asked))


def _within(place: str, error: InvalidInputError) -> InvalidInputError:
    """Several files are read, so a fault has to say which it is in."""
    return InvalidInputError(each.followed_by(f" (in {place})") for each in error.errors)
