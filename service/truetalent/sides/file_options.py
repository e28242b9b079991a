"""The files that a fit can be given, and the options by which they are read."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from truetalent.sides.board_options import Day
from truetalent.sides.option_forms import Shown
from truetalent.sides.options import Sided, Text

Encoding = Literal["cp1250", "cp1251", "cp1252", "cp850", "cp932", "cp949", "cp950", "gb18030", "mac-roman"]
Repeats = Literal["add", "separate", "last"]
Headers = Annotated[str, Field(max_length=2000)]
Pairs = Annotated[str, Field(max_length=20_000)]


@dataclass(frozen=True)
class FurtherFile:
    label: str
    description: str
    several: bool = False


FURTHER_FILES = {
    "history": FurtherFile(
        "Earlier seasons", "An earlier season or several, the newest first.", several=True
    ),
    "minors": FurtherFile("Minor leagues", "Lines from AA and AAA."),
    "statcast": FurtherFile("Statcast", "Expected statistics, batted balls or sprint speed.", several=True),
    "preseason_projection": FurtherFile("Preseason projection", "Projections from before the season."),
    "current_projection": FurtherFile("Current projection", "Projections for the rest of the season."),
    "people": FurtherFile(
        "Register of people", "A register that links the sites' ids and gives birth dates.", several=True
    ),
}
# What a file can be in a fit. Only the first three hold lines as they were played.
ROLES = ("players", *FURTHER_FILES)

_FROM_THE_FILE = "Tell from the file"
_REPEATS = {
    "add": "Are one man's: add them",
    "separate": "Are separate men",
    "last": "Replace each other: take the last",
}


class FileOptions(Sided):
    season: Annotated[int | None, Shown(metavar="YEAR", hint="Latest; each in a backtest")] = Field(
        None, ge=0, le=9999, description="The year. Default: the file's latest; in a backtest, each."
    )
    target_level: Annotated[
        Text | None, Shown("Level to predict", metavar="LEVEL", hint="MLB, or the only one there")
    ] = Field(None, description="The level to predict. Default: MLB, or the file's only one.")
    through_month: Annotated[int | None, Shown(metavar="MONTH", hint="All; 6 in a backtest")] = Field(
        None, ge=1, le=12, description="The last month that counts. Default: all; in a backtest, 6."
    )
    through_date: Day | None = Field(None, description="The last day that counts; in a backtest, the cut.")
    columns: Annotated[
        Headers | None, Shown(metavar="FIELD:HEADER,...", hint="hits:MarApr_H,at_bats:MarApr_AB")
    ] = Field(None, description="Which column holds a field: hits:MarApr_H,at_bats:5.")
    levels: Annotated[Headers | None, Shown(metavar="FILE:LEVEL,...", hint="minors:AAA,NPB:AAA")] = Field(
        None, description="The level of a file that gives none, or for an unknown one: minors:AAA,NPB:AAA."
    )
    same: Annotated[
        Pairs | None, Shown("The same man", metavar="ONE:OTHER,...", hint="Josh H. Smith:Josh Smith")
    ] = Field(None, description="Pairs of names or ids that are one man's, in two files.")
    baselines: Annotated[
        Headers | None,
        Shown(
            "Projections to score too",
            metavar="HEADER,...",
            hint="Their columns: steamer,zips",
            only_in="backtest",
        ),
    ] = Field(None, description="Columns of others' predictions, for a backtest to score as they stand.")
    sheet: Annotated[Text | None, Shown(hint="Its name or number")] = Field(
        None, description="The workbook's sheet or page's table, by name or number."
    )
    repeated_rows: Annotated[
        Repeats | None, Shown("Repeated rows of one name", hint=_FROM_THE_FILE, wording=_REPEATS)
    ] = Field(None, description="Repeated rows are parts, other men's, or replaced by the last.")
    encoding: Annotated[Encoding | None, Shown(hint=_FROM_THE_FILE)] = Field(
        None, description="For text that is neither Unicode nor Windows-1252."
    )
    keep_absent: Annotated[
        bool, Shown("Also predict players who have no line this season", only_in="fit")
    ] = Field(False, description="Also predict recent players with no line this season.")
    skip_bad_rows: Annotated[bool, Shown("Leave out impossible lines")] = Field(
        False, description="Leave out impossible lines, with a warning."
    )
