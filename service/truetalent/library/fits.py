"""`truetalent.fit`, and the fit that it returns."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar

from truetalent.analysis import comparing, predicting
from truetalent.batting.notes import Note, told
from truetalent.batting.options import CompareOptions, ModelOptions, PredictOptions, Text
from truetalent.intake.frames import plain
from truetalent.intake.options import FileOptions
from truetalent.intake.sources import opened
from truetalent.library.loading import load_players
from truetalent.library.results import Predictions, Result
from truetalent.models.fitting import Fitted, fit_population
from truetalent.models.method import Model
from truetalent.models.registry import resolved
from truetalent.output.display import Display
from truetalent.output.replies import comparison_reply, timestamp
from truetalent.output.tables import model_text

if TYPE_CHECKING:
    from truetalent import schemas


class _FitOptions(ModelOptions, FileOptions):
    name: Text | None = None


class _PredictOptions(PredictOptions, FileOptions):
    pass


def fit(players: Any, **options: Any) -> "Fit":
    """Fit a model to a population, here and now.

    `players` is a list of records, a mapping of columns, a pandas or polars frame, or a file (a path, its
    bytes, or an open file). `options` are a model's (method, covariates, min_at_bats, by_group, solver,
    scale) and a file's (season, through_month, keep_absent, columns, sheet, repeated_rows, encoding).
    """
    source, given = opened(players, options)
    asked = _FitOptions.read(given)
    model = resolved(asked)
    population, notes = load_players(source, asked, model.get("covariates") or ())
    fitted = fit_population(population, model)
    return Fit(fitted, asked.name, timestamp(time.time()), [*notes, *fitted.notes])


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Result):
    """A finished fit. It never changes."""

    id: ClassVar[str] = "local"
    status: ClassVar[str] = "succeeded"

    fitted: Fitted
    name: str | None
    created_at: str
    said: list[Note]

    @property
    def model(self) -> Model:
        return self.fitted.model

    @property
    def submitted(self) -> int:
        return len(self.fitted.players)

    @property
    def groups(self) -> "list[schemas.Group]":
        from truetalent import schemas

        return [schemas.Group.model_validate(group) for group in self["groups"]]

    def predict(self, players: Any = None, **options: Any) -> Predictions:
        """Predict `players`, given as to `fit`, or everyone who was submitted. It never refits.

        `options` are level, future_at_bats, threshold, max_shift and explain, and a file's.
        """
        source, given = opened(players, options)
        sent = None
        notes: list[Note] = []
        if source is None:
            asked = PredictOptions.read(given)
        else:
            asked = _PredictOptions.read(given)
            sent, notes = load_players(source, asked, self.model.get("covariates") or (), bare_ids=True)
        found = predicting.forecast(self.fitted, sent, asked)
        return Predictions(
            fit=self.id,
            method=self.model["method"],
            fitted_at=self.created_at,
            said=[*self.said, *notes, *found.notes],
            columns=found.columns,
            options=asked,
            fitted=self.fitted,
            fit_name=self.name,
            sent=sent,
            sent_as_columns=isinstance(players, Mapping),
        )

    def plots(self) -> dict[str, Any]:
        """The page's figures by name, as plotly's own."""
        return self.predict().plots()

    def report(self, path: str | PathLike[str], title: str | None = None) -> None:
        """Write the page's table and figures as one HTML file. For options, call `predict(...).report`."""
        self.predict().report(path, title)

    def compare(self, a: Any, b: Any, **options: Any) -> "schemas.Comparison":
        """Two players, each an id in the fit or a record. The one option is future_at_bats."""
        from truetalent import schemas

        comparison = comparing.compare(self.fitted, plain(a), plain(b), CompareOptions.read(plain(options)))
        reply = comparison_reply(fit=self.id, notes=self.said, comparison=comparison)
        return schemas.Comparison.model_validate(plain(reply))

    def _reply(self) -> dict[str, Any]:
        shown = ("id", "name", "status", "created_at", "submitted")
        return {name: getattr(self, name) for name in shown} | {
            **told(self.said),
            "model": dict(self.model),
            "error": None,
            "groups": self.fitted.groups,
        }

    def display(self, top: int | None = None) -> Display:
        rows = [
            [group["group"], f"{group['fitted']:,}", term, f"{value:.4g}" if term else ""]
            for group in self.fitted.groups
            for term, value in (group["coefficients"] or {"": 0}).items()
        ]
        title = f"{model_text(self.model)}, fitted to a population of {self.submitted:,}"
        return Display(title, ["Group", "Fitted", "Term", "Coefficient"], rows[:top], (0, 2), self.notes)
