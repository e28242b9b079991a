"""The methods by name, and a user's options resolved against one."""

from truetalent.errors import InvalidInputError, Parts, Setting, worded
from truetalent.models.hierarchical.method import HIERARCHICAL
from truetalent.models.marcel.method import MARCEL
from truetalent.models.method import Method, Model
from truetalent.models.papers.method import PAPER_METHODS
from truetalent.sides.options import ModelOptions, unknown_name
from truetalent.sides.side import Side

METHODS: dict[str, Method] = {method.name: method for method in (HIERARCHICAL, MARCEL, *PAPER_METHODS)}
DEFAULT_METHOD = HIERARCHICAL.name


def method_for(model: Model, side: Side) -> Method:
    """It refuses a side that it can't serve."""
    return METHODS[model["method"]].for_side(side)


def described_methods() -> list[dict[str, object]]:
    return [
        {
            "name": name,
            "summary": each.summary,
            "default": name == DEFAULT_METHOD,
            "options": dict(each.options),
        }
        for name, each in METHODS.items()
    ]


def resolved(options: ModelOptions, prefix: str = "") -> Model:
    """The model that the options describe, with the method's defaults filled in."""
    given = options.model_dump(include=set(ModelOptions.model_fields), exclude_none=True)
    name = given.pop("method", DEFAULT_METHOD)
    if name not in METHODS:
        raise InvalidInputError.at(
            f"{prefix}method", unknown_name(name, list(METHODS), "method"), option="method"
        )
    defaults = METHODS[name].options
    # Asking a method for what it does anyway is no error.
    inert: dict[str, object] = {"by_group": False, "scale": "arcsine", "league": "auto"}
    if METHODS[name] in PAPER_METHODS:
        inert["covariates"] = []
    refused = [key for key, value in given.items() if key not in defaults and inert.get(key) != value]
    if refused:
        raise InvalidInputError(worded(_not_taken(name, key), prefix + key, option=key) for key in refused)
    filled = {key: given.get(key, default) for key, default in defaults.items()}
    return {"method": name} | {key: value for key, value in filled.items() if value is not None}


def _not_taken(name: str, option: str) -> Parts:
    takers = ", ".join(method.name for method in METHODS.values() if option in method.options)
    hint: Parts = ()
    if name == DEFAULT_METHOD and option == "covariates":
        hint = (
            " (it uses every feature; in a file, name one with ",
            Setting("columns", "features.NAME:HEADER"),
            ")",
        )
    return (
        f"{name} can't honour this option",
        *hint,
        "; leave it out, or set ",
        Setting("method"),
        f" to one of {takers}",
    )
