"""The fields of the page's form, made from the classes of options. static/fields.js draws them."""

from typing import Any

from truetalent.models.registry import DEFAULT_METHOD, METHODS
from truetalent.sides.board_options import FitOptions
from truetalent.sides.file_options import FURTHER_FILES, FileOptions
from truetalent.sides.option_forms import Offered, offered
from truetalent.sides.options import BacktestOptions, ModelOptions, Options

# Each class's group in the form, and the jobs that take it. An option of several stands in the first's group.
_CLASSES: tuple[tuple[type[Options], str, tuple[str, ...]], ...] = (
    (ModelOptions, "model", ("fit", "backtest")),
    (FileOptions, "file", ("fit", "backtest")),
    (FitOptions, "fit", ("fit",)),
    (BacktestOptions, "backtest", ("backtest",)),
)


def form_fields() -> list[dict[str, Any]]:
    fields: dict[str, dict[str, Any]] = {}
    for options, group, jobs in _CLASSES:
        for name, option in offered(options).items():
            if option.shown.on_page:
                field = fields.setdefault(name, _field(option, group))
                taking = [option.shown.only_in] if option.shown.only_in else jobs
                field["jobs"] = sorted({*field["jobs"], *taking})
    return list(fields.values())


def file_roles() -> list[dict[str, Any]]:
    further = [
        {"role": role, "label": file.label, "several": file.several} for role, file in FURTHER_FILES.items()
    ]
    return [{"role": "players", "label": "This season", "several": False}, *further]


def _field(option: Offered, group: str) -> dict[str, Any]:
    return {
        "name": option.name,
        "label": option.label,
        "description": option.description,
        "group": "backtest" if option.shown.only_in == "backtest" else group,
        "jobs": [],
        "form": option.form,
        "usual": option.default,
        "hint": option.shown.hint,
        "min": option.low,
        "max": option.high,
        "menu": _menu(option),
    }


def _menu(option: Offered) -> list[tuple[str, str]] | None:
    """Values and their words. The first is the default, and sends nothing."""
    if option.name == "method":
        others = [(name, name) for name in METHODS if name != DEFAULT_METHOD]
        return [("", f"{DEFAULT_METHOD} (default)"), *others]
    if option.form != "text" or not option.choices:
        return None
    words = {value: option.shown.wording.get(value, value) for value in option.choices}
    usual = words.pop(option.default or _of_every_method(option.name), None)
    return [("", option.shown.hint or usual or "Default"), *words.items()]


def _of_every_method(name: str) -> Any:
    """The default on which the methods that take an option agree, if they do."""
    defaults = {method.options[name] for method in METHODS.values() if name in method.options}
    return defaults.pop() if len(defaults) == 1 else None
