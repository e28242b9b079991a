"""The options of each route: those that the library takes, and those that only the service has."""

from typing import Annotated

from fastapi import Path
from pydantic import AfterValidator, Field

from truetalent.sides.board_options import DAY_SHAPE, BoardOptions, FitOptions, checked_day
from truetalent.sides.options import (
    BacktestOptions,
    CompareOptions,
    Options,
    PredictOptions,
    Shaped,
    Text,
)
from truetalent.sides.trade_options import TradeOptions
from truetalent.store.catalog import ID_SHAPE

Reference = Annotated[str, Path(alias="id", description="An id or a name.", examples=["1970"])]


def _usable_name(name: str) -> str:
    if ID_SHAPE.fullmatch(name):
        raise ValueError("is shaped like an id; choose another name")
    if not name.isprintable() or name != name.strip() or name in (".", ".."):
        raise ValueError("can't stand in a link; use printable text with no space at either end")
    return name


class Named(Options):
    name: Annotated[Text, AfterValidator(_usable_name)] | None = Field(
        None, description="The job takes it on succeeding, unless the holder has a later `as_of`."
    )


class OnFit(Options):
    fit: Text = Field(description="A fit's id or name.")


class FitRequest(Named, FitOptions):
    pass


class BacktestRequest(Named, BacktestOptions):
    pass


class PredictRequest(OnFit, PredictOptions, Shaped):
    pass


def _day_or_id(since: str) -> str:
    if DAY_SHAPE.fullmatch(since):
        return checked_day(since)
    if not ID_SHAPE.fullmatch(since):
        raise ValueError("is neither a day nor an id; send a day as 2026-06-30, or an earlier fit's id")
    return since


class BoardRequest(BoardOptions):
    since: Annotated[Text, AfterValidator(_day_or_id)] | None = Field(
        None,
        description="An earlier fit's id, or a day for the name's last fit by then. Adds `change`.",
    )


class CompareRequest(OnFit, CompareOptions):
    pass


class TradeRequest(TradeOptions):
    fit: Text | None = Field(None, description="A fit's id or name, for the players who name none.")
