"""The flags that stand for the library's options, made from their classes. The library checks the values.

This loads pydantic and numpy, so it is imported only once a command that takes them is named.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Option

from truetalent.cli.running import Given
from truetalent.sides.board_options import BoardOptions, FitOptions, TrajectoryOptions
from truetalent.sides.file_options import FURTHER_FILES, FileOptions
from truetalent.sides.option_forms import Form, Offered, offered
from truetalent.sides.options import (
    BacktestOptions,
    CompareOptions,
    ModelOptions,
    Options,
    PredictOptions,
    Shaped,
)
from truetalent.sides.trade_options import TradeOptions

Command = Callable[..., None]

# What each command asks, once it has its fit.
ASKS: dict[str, type[Options]] = {
    "predict": PredictOptions,
    "board": BoardOptions,
    "trajectory": TrajectoryOptions,
    "compare": CompareOptions,
    "trade": TradeOptions,
    "backtest": BacktestOptions,
}
_TYPES: dict[Form, type] = {"switch": bool, "whole": int, "number": float}
_METAVARS: dict[Form, str] = {
    "whole": "N",
    "number": "NUMBER",
    "day": "YYYY-MM-DD",
    "text": "NAME",
    "names": "A,B",
    "pairs": "NAME:VALUE,...",
}
# More choices than this are listed in the help's text, and not beside the flag.
_FEW_CHOICES = 3


@dataclass(frozen=True)
class Flag:
    # With underscores. It is the option's, perhaps after a prefix.
    name: str
    option: Offered
    declared_in: type[Options]
    # The part of `Given` that its value goes to.
    part: str

    @property
    def metavar(self) -> str:
        option = self.option
        if option.form == "text" and 0 < len(option.choices) <= _FEW_CHOICES:
            return "|".join(option.choices)
        return option.shown.metavar or _METAVARS.get(option.form, "")

    @property
    def help(self) -> str:
        option = self.option
        if self.part == "of_players":
            return f"As {_dashed(option.name)}, for the --players file."
        sentences = [option.description]
        if option.choices and "|" not in self.metavar:
            sentences.append(f"{'Any' if option.repeats else 'One'} of {', '.join(option.choices)}.")
        if option.default is not None and option.form != "switch":
            sentences.append(f"Default: {option.default}.")
        return " ".join(sentences)

    def parameter(self) -> Parameter:
        spelling = _dashed(self.name)
        if self.option.default is True:
            spelling += "/" + _dashed(f"no_{self.name}")
        kind = list[str] if self.option.repeats else _TYPES.get(self.option.form, str)
        return _parameter(self.name, kind, Option(spelling, metavar=self.metavar or None, help=self.help))

    def value(self, typed: Any) -> Any:
        """What was typed, as the library takes it."""
        if not self.option.repeats:
            return typed
        name, text = self.option.name, ",".join(typed)
        if self.option.form == "names":
            return [part.strip() for part in text.split(",") if part.strip()]
        if self.option.form == "pairs":
            return getattr(self.declared_in.read({name: text}, from_text=True), name)
        return text


def with_flags(command: Command) -> Command:
    """The command with its options' flags in place of its parameter `given`, which gets their values."""
    own = dict(signature(command).parameters)
    del own["given"]
    flags = [flag for flag in _flags_of(command.__name__, own) if flag.name not in own]

    @wraps(command)
    def run(**typed: Any) -> None:
        command(given=_given(flags, typed), **{name: typed[name] for name in own})

    parameters = [*own.values(), *(flag.parameter() for flag in flags), *_file_parameters()]
    run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _flags_of(command: str, own: Collection[str]) -> list[Flag]:
    job = "backtest" if command == "backtest" else "fit"
    of_files = list(_declared(FileOptions, "of_fit", job))
    of_model = _declared(ModelOptions if job == "backtest" else FitOptions, "of_fit", job)
    flags = {flag.name: flag for flag in (*of_model, *of_files)}
    asked = []
    for flag in _declared(ASKS[command], "asked", job):
        if flag.name not in flags:
            asked.append(flag)
        elif job == "fit":
            # The name means something else to the fit, which keeps it in every command.
            asked.append(replace(flag, name=f"{command}_{flag.name}"))
    of_players = [
        replace(flag, name=f"players_{flag.name}", part="of_players")
        for flag in of_files
        if "players" in own and not flag.option.shown.only_in
    ]
    return [*asked, *flags.values(), *of_players]


def _declared(options: type[Options], part: str, job: str) -> Iterator[Flag]:
    for name, option in offered(options).items():
        # The command has --format in place of a reply's shape.
        if option.shown.only_in in (None, job) and name not in Shaped.model_fields:
            yield Flag(name, option, options, part)


def _file_parameters() -> Iterator[Parameter]:
    for role, file in FURTHER_FILES.items():
        text = f"{file.description} Repeat it for each." if file.several else file.description
        yield _parameter(role, list[str] if file.several else str, Option(metavar="FILE", help=text))


def _given(flags: list[Flag], typed: Mapping[str, Any]) -> Given:
    given = Given(of_fit={role: typed[role] for role in FURTHER_FILES if typed[role] is not None})
    for flag in flags:
        if typed[flag.name] is not None:
            getattr(given, flag.part)[flag.option.name] = flag.value(typed[flag.name])
    return given


def _parameter(name: str, kind: Any, option: Any) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=Annotated[kind | None, option], default=None)


def _dashed(name: str) -> str:
    return "--" + name.replace("_", "-")
