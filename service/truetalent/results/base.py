"""What every result can do. Each is also its reply's model in `truetalent.schemas`."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import orjson
from pydantic import PrivateAttr

from truetalent import schemas
from truetalent.output.display import Display, printable
from truetalent.output.flat import columns_csv
from truetalent.output.replies import to_json
from truetalent.sides.notes import Note, told

if TYPE_CHECKING:
    from truetalent.plots.figure import Figure

# How many rows a notebook or a prompt shows.
_SHOWN = 20


class BaseResult(schemas.Noted):
    _reply: Mapping[str, Any] = PrivateAttr()
    _plain: dict[str, Any] | None = PrivateAttr(None)
    _said: Sequence[Note] | None = PrivateAttr(None)

    @classmethod
    def of(cls, reply: Mapping[str, Any], said: Sequence[Note] | None = None) -> Self:
        """From a route's reply. One that was made here gives its notes whole, as `said`."""
        reply = reply if said is None else {**reply, **told(said)}
        result = cls.model_validate_json(to_json(reply))
        result._reply, result._said = reply, said
        return result

    @property
    def said(self) -> Sequence[Note]:
        """`notes` and `warnings` as one list."""
        if self._said is not None:
            return self._said
        coded = {each["message"]: each for each in self._reply.get("warnings", ())}
        return [
            Note(text, coded[text]["code"], tuple(coded[text]["ids"])) if text in coded else Note(text)
            for text in self.notes
        ]

    @abstractmethod
    def display(self, top: int | None = None) -> Display:
        """The table that people read, with its first `top` rows."""

    def to_json(self) -> bytes:
        return to_json(self._reply)

    def to_dict(self) -> dict[str, Any]:
        """The route's reply, as plain values."""
        reply: dict[str, Any] = orjson.loads(self.to_json())
        return reply

    def __getitem__(self, name: str) -> Any:
        if isinstance(text := self._reply.get(name, ()), str | None):
            return text
        if self._plain is None:
            self._plain = self.to_dict()
        return self._plain[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BaseResult) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(tuple(self.notes))

    def __repr__(self) -> str:
        notes = (f"{note.kind}: {printable(note.message)}" for note in self.said)
        return "\n".join([self.display(_SHOWN).text(), *notes])

    __str__ = __repr__

    def _repr_html_(self) -> str:
        return self.display(_SHOWN).html()


class TableResult(BaseResult):
    @abstractmethod
    def _flat(self) -> Mapping[str, Any]:
        """A plain column for each field."""

    def to_csv(self) -> bytes:
        """As the route gives it for `Accept: text/csv`."""
        return columns_csv(self._flat())

    def to_pandas(self) -> Any:
        import pandas

        return pandas.DataFrame(self._flat())

    def to_polars(self) -> Any:
        import polars

        return polars.DataFrame(self._flat(), strict=False, nan_to_null=True)


class DrawnResult(BaseResult):
    @abstractmethod
    def _figures(self) -> "Sequence[Figure]": ...

    @abstractmethod
    def to_report(self, title: str | None = None) -> bytes:
        """The page's table and figures as one HTML file, which opens with no server."""

    def plots(self) -> dict[str, Any]:
        """The page's figures by name, each a `plotly.graph_objects.Figure`."""
        return {figure.name: figure.to_plotly() for figure in self._figures()}

    def report(self, path: str | PathLike[str], title: str | None = None) -> None:
        """Write `to_report` to a file."""
        Path(path).expanduser().write_bytes(self.to_report(title))
