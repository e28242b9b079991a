"""`/fit`'s reply, which can go on to predict."""

from collections.abc import Generator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, Self

from pydantic import PrivateAttr, SerializerFunctionWrapHandler, model_serializer

from truetalent import schemas
from truetalent.output.display import Display
from truetalent.output.replies import to_json
from truetalent.output.written import model_text
from truetalent.results.base import DrawnResult
from truetalent.results.board import Board
from truetalent.results.comparisons import Comparison
from truetalent.results.predictions import Predictions
from truetalent.results.trades import Trade
from truetalent.sides.fields import SIDES
from truetalent.sides.notes import Note
from truetalent.sides.stat_table import leading_stat

if TYPE_CHECKING:
    from truetalent.plots.figure import Figure


class FitHome(Protocol):
    """Where a fit is kept: in this process, or on the server of a `Client`."""

    def predict(self, fit: "Fit", players: Any = None, **options: Any) -> Predictions: ...

    def board(self, fit: "Fit", since: Any = None, **options: Any) -> Board: ...

    def compare(self, fit: "Fit", *players: Any, **options: Any) -> Comparison: ...

    def trade(self, *sides: Any, fit: "Fit", **options: Any) -> Trade: ...


class Fit(DrawnResult, schemas.Fit):
    """Once it has succeeded, it never changes."""

    _home: FitHome = PrivateAttr()

    @classmethod
    def made_here(cls, reply: Mapping[str, Any], said: Sequence[Note], home: FitHome) -> Self:
        result = cls.of({**reply, "groups": []}, said)
        result._reply = {**result._reply, "groups": reply["groups"]}
        # Reading all of the constants takes a sixth as long as a simple fit, so it waits until someone asks.
        del result.__dict__["groups"]
        return result.kept_in(home)

    def __getattr__(self, name: str) -> Any:
        if name != "groups":
            return super().__getattr__(name)  # type: ignore[misc]
        groups = [schemas.Group.model_validate_json(to_json(each)) for each in self._reply[name]]
        return self.__dict__.setdefault(name, groups)

    # pydantic would take a return type for the model's schema.
    @model_serializer(mode="wrap")
    def _with_groups(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        self.groups  # noqa: B018 (it fills the field in)
        return serialize(self)

    def __iter__(self) -> Generator[tuple[str, Any], None, None]:
        self.groups  # noqa: B018
        return super().__iter__()

    @property
    def home(self) -> FitHome:
        return self._home

    def kept_in(self, home: FitHome) -> Self:
        self._home = home
        return self

    def predict(self, players: Any = None, **options: Any) -> Predictions:
        """Predict `players`, given as to `fit`, or everyone who was submitted. It never refits.

        `options` are those of `/predict`, such as stats, thresholds, level and explain, and a file's.
        """
        return self._home.predict(self, players, **options)

    def board(self, since: Any = None, **options: Any) -> Board:
        """Its own players, by ids, team, position, sort and limit, with the options of `predict`.

        `since` is an earlier fit, and adds each stat's `change`. On a server it may be an id or a date.
        """
        return self._home.board(self, since, **options)

    def compare(self, *players: Any, **options: Any) -> Comparison:
        """2 to 20 players, each an id, a name that only one has, or a record. `options` are `/compare`'s.

        Unless `stat` is given, it is the one by which tables rank: wOBA if the fit gives that, or ERA.
        """
        stat = options.pop("stat", None) or leading_stat(self.stats, SIDES[self.side])
        return self._home.compare(self, *players, stat=stat, **options)

    def trade(self, *sides: Any, **options: Any) -> Trade:
        """Each side lists what it gets: an id, a name, or {"player": ..., "seasons": 3}."""
        return self._home.trade(*sides, fit=self, **options)

    def display(self, top: int | None = None) -> Display:
        rows = [
            [group.group, f"{group.fitted:,}", term, f"{value:.4g}" if term else ""]
            for group in self.groups
            for term, value in (group.coefficients or {"": 0}).items()
        ]
        standing = "fitted to" if self.status == "succeeded" else f"{self.status}, with"
        title = f"{model_text(self.model)}, {standing} a population of {self.submitted:,}"
        return Display(title, ["Group", "Fitted", "Term", "Coefficient"], rows[:top], (0, 2), self.notes)

    def _figures(self) -> "Sequence[Figure]":
        return self.predict()._figures()

    def to_report(self, title: str | None = None) -> bytes:
        return self.predict().to_report(title)
