"""The options by which a league is followed through its season: a fit's date, the board and a trajectory."""

import re
from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from truetalent.limits import MAX_GAMES, MAX_OPTIONS, MAX_PLAYERS
from truetalent.sides.option_forms import Shown
from truetalent.sides.options import (
    AtBats,
    ModelOptions,
    Options,
    PredictOptions,
    Shaped,
    Sided,
    StatNames,
    Text,
    split_text,
    whole_number,
)

DAY_SHAPE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def checked_day(text: str) -> str:
    try:
        if DAY_SHAPE.fullmatch(text) and date.fromisoformat(text):
            return text
    except ValueError:
        pass
    raise ValueError("is not a day of the calendar; write one as 2026-06-30")


def day_text(value: object) -> object:
    return value.isoformat()[:10] if isinstance(value, date) else value


def _texts(value: object, info: ValidationInfo) -> object:
    """One may stand for a list of one, and a whole number for its text."""
    items = split_text(value, info)
    items = items if isinstance(items, list | tuple) else [items]
    return [str(item) if type(item) is int else item for item in items]


# Days stay text, in which form they sort, are stored and are answered.
Day = Annotated[
    str, BeforeValidator(day_text), AfterValidator(checked_day), Field(json_schema_extra={"format": "date"})
]
Ids = Annotated[list[Text], Field(max_length=MAX_PLAYERS), BeforeValidator(_texts)]
Choices = Annotated[list[Text], Field(max_length=MAX_OPTIONS), BeforeValidator(_texts)]


class FitOptions(ModelOptions, Sided):
    season: int | None = Field(
        None, ge=0, le=9999, description="This season's year. Default: a file's latest, else that of as_of."
    )
    as_of: Annotated[Day | None, Shown("Last day played")] = Field(
        None, description="The last day played. Default: a dated file's last day."
    )
    games_left: Annotated[int | None, BeforeValidator(whole_number)] = Field(
        None,
        ge=0,
        le=MAX_GAMES,
        description="A club's games still to play. Default, in the majors: by the date, or else the lines.",
    )


class BoardOptions(PredictOptions, Shaped):
    beside = ()

    ids: Ids | None = Field(None, description="Only these players, in this order.")
    team: Choices = Field([], description="Only these clubs. A traded man is found by each of his.")
    position: Choices = Field([], description="Only these positions, such as SS or OF.")
    min_at_bats: AtBats | None = Field(None, description="Only those with so many at-bats, or batters faced.")
    sort: Annotated[Text | None, Shown(metavar="COLUMN")] = Field(
        None, description="A stat, or a column such as woba_change. A minus before it puts the highest first."
    )
    limit: int | None = Field(None, ge=1, le=MAX_PLAYERS, description="Only the first so many, once sorted.")

    @property
    def sets_order(self) -> bool:
        return self.sort is not None or self.ids is not None


class TrajectoryOptions(Options):
    beside = ()

    stats: StatNames = Field(default_factory=list, description="The stats to give.")
