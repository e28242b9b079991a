"""The options of each route: those that the library takes, and those that only the service has."""

from typing import Annotated

from fastapi import Path
from pydantic import AfterValidator, Field

from truetalent.batting.options import (
    BacktestOptions,
    CompareOptions,
    ModelOptions,
    Options,
    PredictOptions,
    Shaped,
    Text,
)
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
        None, description="A name points to the last submitted of its succeeded jobs."
    )


class OnFit(Options):
    fit: Text = Field(description="A fit's id or name.")


class FitRequest(Named, ModelOptions):
    pass


class BacktestRequest(Named, BacktestOptions):
    pass


class PredictRequest(OnFit, PredictOptions, Shaped):
    pass


class CompareRequest(OnFit, CompareOptions):
    pass
