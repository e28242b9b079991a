"""The options of a model, a prediction and a backtest, as every interface takes them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
)
from pydantic_core import from_json

from truetalent.errors import InvalidInputError, Problem, quoted
from truetalent.limits import (
    MAX_AT_BATS,
    MAX_COVARIATES,
    MAX_MODELS,
    MAX_OPTIONS,
    MAX_PARKS,
    MAX_SEASONS_AHEAD,
    MAX_TEXT,
)
from truetalent.sides.batting import BATTING
from truetalent.sides.fields import SIDES
from truetalent.sides.option_forms import Shown
from truetalent.sides.pitching import PITCHING
from truetalent.sides.side import Side
from truetalent.sides.stat_table import askable_of, bounds_of, of_any_side

_ANY_STAT = of_any_side()


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("holds a NUL character; remove it")
    return text


def whole_number(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


Text = Annotated[str, Field(min_length=1, max_length=MAX_TEXT), AfterValidator(_without_nul)]
AtBats = Annotated[int, Field(ge=1, le=MAX_AT_BATS), BeforeValidator(whole_number)]


def unknown_name(name: object, known: list[str], what: str = "field") -> str:
    close = get_close_matches(str(name)[:MAX_TEXT].lower(), known, n=1)
    remedy = f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(known)}"
    return f"unknown {what} {quoted(name)}; {remedy}"


def _known_stat(name: str) -> str:
    if name not in _ANY_STAT:
        raise ValueError(unknown_name(name, list(_ANY_STAT), "stat"))
    return name


def check_side_has(side: Side, name: str, option: str) -> None:
    if name not in (own := askable_of(side)):
        message = f"{name} is no stat of {side.name}; ask for {', '.join(own)}"
        raise InvalidInputError.at(option, message, option=option)


def _reachable(thresholds: dict[str, float]) -> dict[str, float]:
    for name, value in thresholds.items():
        lows, highs = zip(*map(bounds_of, _ANY_STAT[name]), strict=True)
        low, high = min(lows), max(highs)
        if not low <= value <= high:
            raise ValueError(f"{name} is {value:g}; send a number from {low:g} to {high:g}")
    return thresholds


def split_text(value: object, info: ValidationInfo) -> object:
    """As text, `obp,woba` or JSON."""
    if not (info.context and isinstance(value, str)):
        return value
    if value.startswith(("[", "{")):
        return from_json(value)
    return [part.strip() for part in value.split(",") if part.strip()]


def written_as_pairs(each: str) -> BeforeValidator:
    """Lets a mapping come as text, `obp:0.35,woba:0.34` or JSON. `each` says how a pair is written."""

    def paired(value: object, info: ValidationInfo) -> object:
        parts = split_text(value, info)
        if parts is value or not isinstance(parts, list):
            return parts
        pairs = [str(part).replace("=", ":").split(":") for part in parts]
        if any(len(pair) != 2 for pair in pairs):
            raise ValueError(f"write each as {each}")
        return dict(pairs)

    return BeforeValidator(paired)


StatName = Annotated[str, AfterValidator(_known_stat), Field(json_schema_extra={"enum": [*_ANY_STAT]})]
StatNames = Annotated[list[StatName], Field(max_length=MAX_OPTIONS), BeforeValidator(split_text)]
Thresholds = Annotated[
    dict[StatName, float],
    Field(max_length=len(_ANY_STAT)),
    written_as_pairs("a stat and a number, such as woba:0.34"),
    AfterValidator(_reachable),
]
ParkFactors = Annotated[
    dict[Text, Annotated[float, Field(ge=0.5, le=2)]],
    Field(max_length=MAX_PARKS),
    written_as_pairs("a club and a number, such as COL:1.12"),
]
Share = Annotated[float, Field(gt=0, lt=1), Shown(metavar="SHARE")]

_LEAGUES = {
    "auto": "Tell from the players",
    "mlb": "Major leaguers, however picked",
    "own": "A league of its own",
}
_STAT_LABELS = {name: stats[0].label for name, stats in _ANY_STAT.items()}
_EXAMPLES = {"level": "0.9", "threshold": "0.300", "stats": '["woba"]', "thresholds": '{"woba": 0.34}'}


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)
    # What stands beside the options in a request.
    beside: ClassVar[tuple[str, ...]] = ("players",)

    @classmethod
    def read(cls, given: Mapping[str, Any], *, from_text: bool = False) -> Self:
        """Check options. Types are strict, but for those that come as text, from a query."""
        models = given.get("models")
        for options in (given, *(models[:MAX_MODELS] if isinstance(models, list) else ())):
            # pydantic would describe every unknown name, and a large body can hold millions.
            if isinstance(options, dict) and len(options) > MAX_OPTIONS:
                raise InvalidInputError.at(None, f"has {len(options):,} options; put players under `players`")
        given = {name: value for name, value in given.items() if value is not None}
        try:
            return cls.model_validate(given, strict=not from_text, context=from_text)
        except ValidationError as error:
            raise InvalidInputError(map(cls._problem, error.errors(include_url=False))) from None

    @classmethod
    def given_in(cls, options: "Options | None") -> dict[str, Any]:
        """Those of this class's options that differ from their defaults, as plain values."""
        names = set(cls.model_fields)
        return options.model_dump(mode="json", include=names, exclude_defaults=True) if options else {}

    @classmethod
    def _problem(cls, detail: Mapping[str, Any]) -> Problem:
        place = [part for part in detail["loc"] if part != "[key]"]
        field = ".".join(str(part) for part in place)[:MAX_TEXT] or None
        if detail["type"] == "extra_forbidden":
            if place[0] in ("hits", "at_bats"):
                return Problem(None, field, f"is a player's field; put it under `{cls.beside[0]}`")
            known = [*cls.model_fields, *cls.beside] if len(place) == 1 else list(ModelOptions.model_fields)
            return Problem(None, field, unknown_name(place[-1], known))
        option = str(place[0]) if place else None
        if detail["type"] == "missing":
            return Problem(None, field, "is required; add it", option)
        message = detail["msg"].removeprefix("Value error, ")
        if field in _EXAMPLES and detail["type"] != "value_error":
            message += f", such as {_EXAMPLES[field]}"
        return Problem(None, field, message[0].lower() + message[1:], option)


class Sided(Options):
    side: Annotated[Literal["batting", "pitching"] | None, Shown(hint="Tell from the file")] = Field(
        None, description="Whose lines these are. Default: a file's own, else batting."
    )

    @property
    def side_of_records(self) -> Side:
        return SIDES[self.side] if self.side else BATTING

    def sent_to(self, side: Side) -> Self:
        """For players who are sent to a fit of this side."""
        if self.side not in (None, side.name):
            raise InvalidInputError.at("side", f"the fit is of {side.name}; leave it out", option="side")
        return self.model_copy(update={"side": side.name})


class OfOneStat(Options):
    stat: StatName = "avg"

    def with_stat_of(self, side: Side) -> Self:
        if "stat" not in self.model_fields_set:
            return self.model_copy(update={"stat": side.usual_stat})
        check_side_has(side, self.stat, "stat")
        return self


class ModelOptions(Options):
    """A method and its options. One that the method can't honour is refused; `GET /methods` lists them."""

    method: Text | None = Field(
        None, description="The estimator; `truetalent methods` lists them. Default: hierarchical."
    )
    league: Annotated[Literal["auto", "mlb", "own"] | None, Shown(wording=_LEAGUES)] = Field(
        None, description="mlb: major leaguers, however they were picked. own: learn the league from them."
    )
    park_factors: Annotated[ParkFactors | None, Shown(metavar="CLUB:FACTOR,...")] = Field(
        None,
        description="Clubs' own, in runs, with half of the games away and 1 for neutral, as in COL:1.12.",
    )
    covariates: Annotated[list[Text], Field(max_length=MAX_COVARIATES)] | None = Field(
        None,
        description="Such as pitcher, at_bats, a feature or its header, or a:b, a product. Empty for none.",
    )
    min_at_bats: Annotated[AtBats | None, Shown("Least at-bats to be fitted")] = Field(
        None, description="Players with fewer are predicted but not fitted."
    )
    solver: Literal["smooth", "exact"] | None = Field(None, description="How a GMLEB method finds the prior.")
    scale: Literal["arcsine", "average"] | None = Field(None, description="The scale that is shrunk.")
    by_group: Annotated[bool | None, Shown("Pitchers fitted separately")] = Field(
        None, description="Fit pitchers and nonpitchers separately."
    )


class WhatIf(Options):
    """Another place, pitcher, role or season. Only the default model answers these."""

    park: Annotated[Text | None, Shown(metavar="CLUB")] = Field(
        None,
        description="A club, for its park, or neutral. Default: his own club's; in a comparison, neutral.",
    )
    against: Literal["L", "R"] | None = Field(None, description="The pitcher's hand. Default: his usual mix.")
    role: Literal["starter", "reliever"] | None = Field(None, description="A pitcher's. Default: his own.")
    seasons_ahead: Annotated[int | None, BeforeValidator(whole_number)] = Field(
        None,
        ge=0,
        le=MAX_SEASONS_AHEAD,
        description="1 is the whole season after the fit's. Default: 0, or 1 if that is finished.",
    )


class SpanOptions(WhatIf):
    """The games that an outcome is over, and how much of it a range holds."""

    level: Share = Field(0.9, description="The share that the intervals hold.")
    future_at_bats: AtBats | None = Field(
        None,
        description="The at-bats to come, for a player with none of his own. "
        f"Default: {BATTING.asking.usual_span} for a rate, and his predicted playing time for a total.",
    )
    future_innings: float | None = Field(
        None,
        ge=1 / 3,
        le=MAX_AT_BATS,
        description=f"The same for pitchers, as a decimal. Default: {PITCHING.asking.usual_span} for a rate.",
    )

    def span_of(self, side: Side) -> float:
        """For a rate: in at-bats, or innings."""
        given: float | None = getattr(self, side.asking.span)
        return given or side.asking.usual_span

    def check_side(self, side: Side) -> None:
        """Refuse another side's options."""
        for other in SIDES.values():
            for name in () if other is side else other.asking.options:
                if getattr(self, name, None) is not None:
                    twin = {other.asking.span: side.asking.span, "threshold": "thresholds"}.get(name)
                    remedy = f"use {twin}" if twin else "leave it out"
                    message = f"is for {other.name}, and the fit is of {side.name}; {remedy}"
                    raise InvalidInputError.at(name, message, option=name)


class PredictOptions(SpanOptions):
    threshold: Annotated[float | None, Shown(metavar="AVERAGE")] = Field(
        None, ge=0, le=1, description="Add each player's chance of hitting above this average."
    )
    stats: StatNames = Field(default_factory=list, description="The stats to give.")
    thresholds: Annotated[Thresholds, Shown(metavar="STAT:VALUE,...")] = Field(
        default_factory=dict, description="Add each stat and the chance of beating it, as in woba:0.34."
    )
    max_shift: Annotated[float | None, Shown(metavar="K")] = Field(
        None, ge=0, le=1000, description="Stay within this many standard errors of the player's own line."
    )
    explain: bool = Field(False, description="Say what moved each prediction.")

    @property
    def stats_asked(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.stats, *self.thresholds]))


class Shaped(Options):
    shape: Literal["records", "columns"] | None = Field(
        None, description="The shape of `predictions`. Default: that of `players`, else records."
    )

    def wants_columns(self, sent_as_columns: bool) -> bool:
        return self.shape == "columns" if self.shape else sent_as_columns


class CompareOptions(SpanOptions, OfOneStat):
    beside = ("players", "a", "b")

    stat: StatName = Field("avg", description="The stat by which they are compared; for pitchers, era.")

    @classmethod
    def read_beside(cls, body: Mapping[str, Any]) -> Self:
        """From a body that holds the players too."""
        return cls.read({name: value for name, value in body.items() if name not in cls.beside})


def with_models(options: Mapping[str, Any]) -> dict[str, Any]:
    """A backtest's options as the route takes them: each model in full, and no model's option beside them."""
    shared = {name: value for name, value in options.items() if name in ModelOptions.model_fields}
    rest = {name: value for name, value in options.items() if name not in shared}
    if "method" in shared and "models" in rest:
        raise InvalidInputError.at("method", "can't stand beside models; add it to that list")
    models = rest.get("models", [{}] if shared else None)
    if isinstance(models, list):
        named = ({"method": model} if isinstance(model, str) else model for model in models)
        rest["models"] = [shared | model if isinstance(model, dict) else model for model in named]
    return rest


Models = Annotated[list[ModelOptions], Field(min_length=1, max_length=MAX_MODELS)]


class BacktestOptions(Sided, OfOneStat):
    models: Annotated[Models | None, Shown(on_page=False)] = Field(
        None, description="The models to score. Default: eight methods; for other stats than avg, two."
    )
    stat: Annotated[StatName, Shown("Stat to score", hint="AVG, or ERA", wording=_STAT_LABELS)] = Field(
        "avg", description="The stat to score; for pitchers, era."
    )
    rows: Annotated[bool, Shown(on_page=False)] = Field(
        False, description="Add each scored player's predictions and result; they are then the CSV."
    )
    min_later_at_bats: Annotated[AtBats, Shown("Least at-bats after the cut")] = Field(
        11, description="Players with fewer later at-bats, or batters faced, are not scored."
    )
    min_earlier_at_bats: Annotated[
        int, Field(ge=0, le=MAX_AT_BATS), BeforeValidator(whole_number), Shown("Least at-bats before the cut")
    ] = Field(11, description="Nor are those with fewer earlier ones, except on opening day.")
    level: Annotated[Share, Shown("Interval to score", metavar="SHARE")] = Field(
        0.9, description="The outcome interval whose coverage is scored."
    )

    def covariates_named(self) -> list[str]:
        return [term for model in self.models or () for term in model.covariates or ()]
