"""The flags that several commands share. The library checks their values."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from typer import Argument, Option

File = Annotated[
    str,
    Argument(metavar="FILE", help="Delimited text, xlsx or xls, a request's body as .json, or - for stdin."),
]
Format = Annotated[
    Literal["table", "csv", "json"] | None,
    Option("--format", help="Default: table, or what the name given to --output ends with."),
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write to this file and not to stdout.")]
Report = Annotated[
    Path | None,
    Option(metavar="OUT.html", help="Also write the table and plots as one file, to open or mail."),
]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Print no notes.")]

Method = Annotated[str | None, Option(metavar="NAME", help="The estimator; `truetalent methods` lists them.")]
League = Annotated[
    str | None,
    Option(metavar="auto|mlb|own", help="mlb: major leaguers, however picked. own: learn it from them."),
]
Covariates = Annotated[
    list[str] | None,
    Option(metavar="A,B", help="Such as pitcher,at_bats,pitcher:at_bats, or a column's header; '' for none."),
]
MinAtBats = Annotated[
    int | None, Option(metavar="N", help="Players with fewer are predicted but not fitted.")
]
ByGroup = Annotated[bool, Option("--by-group", help="Fit pitchers and nonpitchers separately.")]
Solver = Annotated[str | None, Option(metavar="smooth|exact", help="How a GMLEB method finds the prior.")]
Scale = Annotated[str | None, Option(metavar="arcsine|average", help="The scale that is shrunk.")]

Season = Annotated[int | None, Option(metavar="YEAR", help="Default: the latest; in a backtest, each.")]
ThroughMonth = Annotated[
    int | None, Option(metavar="MONTH", help="The last month that counts. Default: all; in a backtest, 6.")
]
ThroughDate = Annotated[
    str | None, Option(metavar="YYYY-MM-DD", help="The last day that counts; in a backtest, the cut.")
]
TargetLevel = Annotated[
    str | None, Option(metavar="LEVEL", help="The level to predict. Default: MLB, or the file's only one.")
]
SkipBadRows = Annotated[bool, Option("--skip-bad-rows", help="Leave out impossible lines, with a warning.")]
History = Annotated[
    list[str] | None,
    Option(metavar="FILE", help="An earlier season or several. Repeat it, the newest first."),
]
Minors = Annotated[str | None, Option(metavar="FILE", help="Lines from AA and AAA.")]
Statcast = Annotated[str | None, Option(metavar="FILE", help="Baseball Savant's expected statistics.")]
PreseasonProjection = Annotated[
    str | None, Option(metavar="FILE", help="Projections from before the season.")
]
CurrentProjection = Annotated[
    str | None, Option(metavar="FILE", help="Projections for the rest of the season.")
]
_OF_PLAYERS = "As without `players-`, for the --players file."
PlayersText = Annotated[str | None, Option(metavar="VALUE", help=_OF_PLAYERS)]
PlayersNumber = Annotated[int | None, Option(metavar="N", help=_OF_PLAYERS)]
PlayersSkipBadRows = Annotated[bool, Option("--players-skip-bad-rows", help=_OF_PLAYERS)]
Baselines = Annotated[
    list[str] | None,
    Option(metavar="HEADER,...", help="Columns of others' predictions, to score as they stand."),
]
Columns = Annotated[
    list[str] | None,
    Option(metavar="FIELD:HEADER,...", help="Which column holds a field: hits:MarApr_H,at_bats:MarApr_AB."),
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet, by name or number.")]
RepeatedRows = Annotated[
    str | None,
    Option(
        metavar="add|separate|last", help="Repeated rows are parts, other men's, or replaced by the last."
    ),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="For text that is not Unicode or Windows-1252, such as cp932.")
]
Stats = Annotated[
    list[str] | None,
    Option(metavar="A,B", help="Of avg, obp, slg, ops, woba, k_rate, bb_rate and hr_rate."),
]
Thresholds = Annotated[
    list[str] | None,
    Option(metavar="STAT:VALUE,...", help="Add the chance of beating each, as in woba:0.34."),
]
Level = Annotated[float | None, Option(metavar="SHARE", help="What the intervals hold. Default: 0.9.")]
Stat = Annotated[str | None, Option(metavar="NAME", help="Such as woba, obp or k_rate. Default: avg.")]
FutureAtBats = Annotated[int | None, Option(metavar="N", help="At-bats to come. Default: 250.")]
KeepAbsent = Annotated[
    bool, Option("--keep-absent", help="Also predict last season's players with no row in this one.")
]
AsOf = Annotated[
    str | None, Option(metavar="YYYY-MM-DD", help="The last day played. Default: a dated file's last day.")
]
Threshold = Annotated[
    float | None, Option(metavar="AVERAGE", help="Add each player's chance of hitting above it.")
]
MaxShift = Annotated[
    float | None, Option(metavar="K", help="Stay within K standard errors of the player's own line.")
]
Explain = Annotated[bool, Option("--explain", help="Say what moved each prediction.")]

OF_OUTPUT = {"format": Format, "output": Output, "quiet": Quiet}
OF_REPORTED = OF_OUTPUT | {"report": Report}
OF_MODEL = {
    "method": Method,
    "league": League,
    "covariates": Covariates,
    "min_at_bats": MinAtBats,
    "by_group": ByGroup,
    "solver": Solver,
    "scale": Scale,
}
OF_FILES = {
    "season": Season,
    "through_month": ThroughMonth,
    "through_date": ThroughDate,
    "target_level": TargetLevel,
    "skip_bad_rows": SkipBadRows,
    "history": History,
    "minors": Minors,
    "statcast": Statcast,
    "preseason_projection": PreseasonProjection,
    "current_projection": CurrentProjection,
    "columns": Columns,
    "sheet": Sheet,
    "repeated_rows": RepeatedRows,
    "encoding": Encoding,
}
OF_FIT = OF_MODEL | OF_FILES | {"keep_absent": KeepAbsent}
OF_DATED_FIT = OF_FIT | {"as_of": AsOf}
OF_PREDICTION = {
    "stats": Stats,
    "level": Level,
    "future_at_bats": FutureAtBats,
    "threshold": Threshold,
    "thresholds": Thresholds,
    "max_shift": MaxShift,
    "explain": Explain,
}

Command = Callable[..., None]


def taking(*groups: Mapping[str, Any]) -> Callable[[Command], Command]:
    """Give a command these flags in place of its `**_`. It finds their values in its context."""

    def with_flags(command: Command) -> Command:
        *own, _ = signature(command).parameters.values()
        shared = [
            Parameter(
                name,
                Parameter.KEYWORD_ONLY,
                annotation=flag,
                default=False if get_args(flag)[0] is bool else None,
            )
            for group in groups
            for name, flag in group.items()
        ]
        command.__signature__ = signature(command).replace(parameters=[*own, *shared])  # type: ignore[attr-defined]
        return command

    return with_flags
