"""`/predict`'s reply."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import orjson
from pydantic import PrivateAttr, SerializerFunctionWrapHandler, TypeAdapter, model_serializer

from truetalent import schemas
from truetalent.analysis.columns import PredictionColumns, flat_columns
from truetalent.errors import TruetalentError
from truetalent.output.display import Display
from truetalent.output.ranking import prediction_display
from truetalent.output.replies import as_records, in_shape, to_json
from truetalent.results.base import DrawnResult, TableResult
from truetalent.sides.fields import side_answered
from truetalent.sides.notes import Note, told
from truetalent.sides.options import PredictOptions
from truetalent.sides.stat_table import in_a_table

if TYPE_CHECKING:
    from truetalent.plots.figure import Figure

_RECORDS = TypeAdapter(list[schemas.AnyPrediction], config={"defer_build": True})


class Predictions(TableResult, DrawnResult, schemas.Predictions):
    """Iterating gives each player's prediction, in the order sent."""

    _columns: PredictionColumns = PrivateAttr()
    _options: PredictOptions = PrivateAttr()
    _as_columns: bool = PrivateAttr()
    _sorted: bool = PrivateAttr()
    _shown: PredictionColumns | None = PrivateAttr(None)
    _fit: Callable[[], dict[str, Any]] = PrivateAttr()
    _again: Callable[[PredictOptions], PredictionColumns] = PrivateAttr()

    @classmethod
    def of_columns(
        cls,
        head: Mapping[str, Any],
        columns: PredictionColumns,
        options: PredictOptions,
        *,
        said: Sequence[Note] | None = None,
        as_columns: bool = False,
        already_sorted: bool = False,
    ) -> Self:
        """`head` is the rest of the reply, and `as_columns` the shape that `predictions` is to have."""
        head = {name: value for name, value in head.items() if name not in ("labels", "from_observed")}
        shaped = in_shape(columns, as_columns) if as_columns else {}
        result = cls.of(head | orjson.loads(to_json(shaped | {"predictions": []})), said)
        result._columns, result._options = columns, options
        result._as_columns, result._sorted = as_columns, already_sorted
        # An object for each player costs more than predicting him, so it waits until someone asks.
        del result.__dict__["predictions"]
        return result

    def of_fit(
        self, fit: Callable[[], dict[str, Any]], again: Callable[[PredictOptions], PredictionColumns]
    ) -> Self:
        """What drawing needs: the fit's reply, and the same players' predictions under other options."""
        self._fit, self._again = fit, again
        return self

    @property
    def columns(self) -> PredictionColumns:
        """By field, an array in which NaN stands for null, or a list."""
        return self._columns

    def __getattr__(self, name: str) -> Any:
        if name != "predictions":
            return super().__getattr__(name)  # type: ignore[misc]
        return self.__dict__.setdefault(name, self[name] if self._as_columns else list(self))

    @model_serializer(mode="wrap")
    def _with_predictions(self, serialize: SerializerFunctionWrapHandler) -> Any:
        self.predictions  # noqa: B018 (it fills the field in)
        return serialize(self)

    def __len__(self) -> int:
        return len(self._columns["id"])

    def __iter__(self) -> Iterator[schemas.AnyPrediction]:  # type: ignore[override]
        return iter(_RECORDS.validate_json(to_json(as_records(self._columns))))

    def to_json(self) -> bytes:
        head = {name: value for name, value in self._reply.items() if name != "predictions"}
        return to_json(head | in_shape(self._columns, self._as_columns))

    def _flat(self) -> Mapping[str, Any]:
        return flat_columns(self._columns)

    def display(self, top: int | None = None) -> Display:
        shown = self._with_usual_stats()
        return prediction_display(
            shown, self.method, self._options, self.notes, top, self._sorted, self.seasons_ahead
        )

    def _with_usual_stats(self) -> PredictionColumns:
        """If no stat was asked for, a table has those that the command's has."""
        if "stats" in self._columns or not len(self):
            return self._columns
        if self._shown is None:
            try:
                stats = in_a_table(self._fit()["stats"], side_answered(self._columns))
                asked = self._options.model_copy(update={"stats": stats})
                self._shown = self._again(asked) if len(stats) > 1 else self._columns
            except TruetalentError:
                # Its server has gone, or its fit. The averages can still be shown.
                return self._columns
        return self._shown

    def _figures(self) -> "Sequence[Figure]":
        from truetalent.plots.fits import fit_plots

        figures: Sequence[Figure] = fit_plots(self._fit(), self._again, self._options)["figures"]
        return figures

    def to_report(self, title: str | None = None) -> bytes:
        from truetalent.plots.report import fit_report

        job = self._fit() | told(self.said)
        return fit_report(job | {"name": title or job["name"]}, self._again, self._options)
