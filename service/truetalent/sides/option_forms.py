"""How an option is offered to a person. The command's flags and the page's fields are both made from this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

# `names` is a list of texts. `pairs` is any other collection, which its validator reads from text.
Form = Literal["switch", "whole", "number", "day", "text", "names", "pairs"]

_PLAIN_FORMS: dict[str, Form] = {
    "boolean": "switch",
    "integer": "whole",
    "number": "number",
    "string": "text",
    "object": "pairs",
}


@dataclass(frozen=True)
class Shown:
    """What an option's type and description don't tell. It stands in the option's `Annotated`, if needed."""

    # On the page. Default: the name, as words.
    label: str | None = None
    # What stands for the value in --help. One that ends in ",..." lets the option be repeated.
    metavar: str | None = None
    # What the page's field shows while it is empty.
    hint: str | None = None
    # The page's words for the values of a menu.
    wording: Mapping[str, str] = field(default_factory=dict)
    # For an option of a class that both take.
    only_in: Literal["fit", "backtest"] | None = None
    on_page: bool = True


@dataclass(frozen=True)
class Offered:
    """One option, in plain terms."""

    name: str
    description: str
    form: Form
    # None, too, for an empty list or mapping.
    default: Any
    choices: tuple[str, ...]
    low: float | None
    high: float | None
    shown: Shown

    @property
    def label(self) -> str:
        return self.shown.label or self.name.replace("_", " ").capitalize()

    @property
    def repeats(self) -> bool:
        """Whether it may be given several times, which is as if once with commas between."""
        return self.form in ("names", "pairs") or (self.shown.metavar or "").endswith(",...")


@cache
def offered(options: type[BaseModel]) -> Mapping[str, Offered]:
    """A class's options, by name."""
    schemas = options.model_json_schema()["properties"]
    found = {}
    for name, declared in options.model_fields.items():
        # An option that may be left out is "this, or null".
        schema = schemas[name].get("anyOf", [schemas[name]])[0]
        default = schemas[name].get("default")
        shown = [each for each in declared.metadata if isinstance(each, Shown)]
        found[name] = Offered(
            name=name,
            description=declared.description or "",
            form=_form_of(schema),
            default=None if default in ([], {}) else default,
            choices=tuple(schema.get("items", schema).get("enum", ())),
            low=schema.get("minimum"),
            high=schema.get("maximum"),
            shown=shown[-1] if shown else Shown(),
        )
    return found


def _form_of(schema: Mapping[str, Any]) -> Form:
    if schema.get("format") == "date":
        return "day"
    if schema["type"] != "array":
        return _PLAIN_FORMS[schema["type"]]
    # A model has no type of its own here, and is given by its method's name.
    return "names" if schema.get("items", {}).get("type", "string") == "string" else "pairs"
