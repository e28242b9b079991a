"""The flags that `predict`, `compare` and `backtest` share. The library checks their values."""

from pathlib import Path
from typing import Annotated, Literal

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
