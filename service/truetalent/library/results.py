"""What the library returns: the routes' replies, which also print well and turn into frames."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson

from truetalent.analysis import predicting
from truetalent.batting.notes import Note, told
from truetalent.batting.options import BacktestOptions, PredictOptions
from truetalent.batting.players import Players
from truetalent.models.fitting import Fitted
from truetalent.output import replies, tables
from truetalent.output.display import Display, printable
from truetalent.output.tables import average_text

if TYPE_CHECKING:
    from truetalent import schemas

# How many rows a notebook or a prompt shows.
_SHOWN = 20


class Result(ABC):
    said: list[Note]

    @property
    def notes(self) -> list[str]:
        return [note.message for note in self.said]

    @abstractmethod
    def _reply(self) -> dict[str, Any]: ...

    @abstractmethod
    def display(self, top: int | None = None) -> Display:
        """The table that people read, with its first `top` rows."""

    def to_json(self) -> bytes:
        return replies.to_json(self._reply())

    def to_dict(self) -> dict[str, Any]:
        """The route's reply, as plain values."""
        reply: dict[str, Any] = orjson.loads(self.to_json())
        return reply

    @cached_property
    def _plain(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, name: str) -> Any:
        return self._plain[name]

    def __repr__(self) -> str:
        shown = self.display(_SHOWN)
        return "\n".join([shown.text(), *(f"note: {printable(note)}" for note in shown.notes)])

    def _repr_html_(self) -> str:
        return self.display(_SHOWN).html()


class TableResult(Result):
    @abstractmethod
    def _flat(self) -> Mapping[str, Any]: ...

    @abstractmethod
    def _plots(self) -> Mapping[str, Any]: ...

    @abstractmethod
    def to_report(self, title: str | None = None) -> bytes:
        """The page's table and figures as one HTML file, which opens with no server."""

    def report(self, path: str | PathLike[str], title: str | None = None) -> None:
        """Write `to_report` to a file."""
        Path(path).expanduser().write_bytes(self.to_report(title))

    def plots(self) -> dict[str, Any]:
        """The page's figures by name, each a `plotly.graph_objects.Figure`."""
        return {figure.name: figure.to_plotly() for figure in self._plots()["figures"]}

    def to_csv(self) -> bytes:
        """As the route gives it for `Accept: text/csv`."""
        return tables.columns_csv(self._flat())

    def to_pandas(self) -> Any:
        import pandas

        return pandas.DataFrame(self._flat())

    def to_polars(self) -> Any:
        import polars

        return polars.DataFrame(self._flat(), strict=False, nan_to_null=True)


@dataclass(frozen=True, repr=False, eq=False)
class Predictions(TableResult):
    """`/predict`'s reply. Iterating gives each player's prediction, in the order sent."""

    fit: str
    method: str
    fitted_at: str
    said: list[Note]
    # By field, an array in which NaN stands for null, or a list.
    columns: predicting.PredictionColumns
    options: PredictOptions
    fitted: Fitted
    fit_name: str | None
    # None for the fit's own players.
    sent: Players | None
    sent_as_columns: bool = False

    @cached_property
    def predictions(self) -> "list[schemas.Prediction] | dict[str, Any]":
        """As the client gives them: one for each player or, for players sent as columns, columns."""
        return self["predictions"] if self.sent_as_columns else list(self)

    def __len__(self) -> int:
        return len(self.columns["id"])

    def __iter__(self) -> "Iterator[schemas.Prediction]":
        from truetalent import schemas

        records = orjson.loads(replies.to_json(replies.as_records(self.columns)))
        return map(schemas.Prediction.model_validate, records)

    def _reply(self) -> dict[str, Any]:
        return replies.prediction_reply(
            fit=self.fit,
            method=self.method,
            fitted_at=self.fitted_at,
            notes=self.said,
            predictions=self.columns,
            columns=self.sent_as_columns,
        )

    def _flat(self) -> Mapping[str, Any]:
        return tables.flat_columns(self.columns)

    def _plots(self) -> Mapping[str, Any]:
        from truetalent.plots.fits import fit_plots

        return fit_plots(self.fitted, self.columns)

    def to_report(self, title: str | None = None) -> bytes:
        from truetalent.plots.report import fit_report

        job = {"name": title or self.fit_name, "created_at": self.fitted_at, **told(self.said)}
        return fit_report(job, self.fitted, self.sent, self.options)

    def display(self, top: int | None = None) -> Display:
        order = np.argsort(-self.columns["predicted_average"], kind="stable")[:top].tolist()
        columns, level = self._flat(), f"{self.options.level * 100:g}%"

        def ranked(name: str) -> list[Any]:
            column = columns[name]
            return list(
                column[order].tolist() if isinstance(column, np.ndarray) else map(column.__getitem__, order)
            )

        def spans(name: str) -> list[str]:
            ends = zip(ranked(f"{name}_low"), ranked(f"{name}_high"), strict=True)
            return [f"{average_text(low)}-{average_text(high)}" if low == low else "-" for low, high in ends]

        who = zip(ranked("name"), ranked("id"), ranked("pitcher"), strict=True)
        shown = {
            "#": list(map(str, range(1, len(order) + 1))),
            "Player": [(name or player) + " (P)" * bool(pitcher) for name, player, pitcher in who],
            "AB": list(map(str, ranked("at_bats"))),
            "H": list(map(str, ranked("hits"))),
            "AVG": list(map(average_text, ranked("observed_average"))),
            "Predicted": list(map(average_text, ranked("predicted_average"))),
            f"Talent {level}": spans("talent"),
            f"Outcome {level}": spans("outcome"),
            "Weight": list(map(_percent, ranked("shrinkage_weight"))),
        }
        if self.options.threshold is not None:
            shown[f"Above {average_text(self.options.threshold)}"] = list(
                map(_percent, ranked("chance_above"))
            )
        for part in self.columns.get("explanation", ()):
            form = average_text if part == "population" else _signed
            shown[part.replace("_", " ").capitalize()] = list(map(form, ranked(f"explanation.{part}")))
        if any(flags := ranked("flags")):
            shown["Flags"] = flags
        among = f"the top {len(order):,} of {len(self):,}" if len(order) < len(self) else f"all {len(self):,}"
        return Display(
            f"Rest-of-season averages by {self.method}: {among}",
            list(shown),
            list(zip(*shown.values(), strict=True)),
            [place for place, name in enumerate(shown) if name in ("Player", "Flags")],
            self.notes,
            "Talent: his true average. Outcome: what he hits over the at-bats to come "
            f"({self.options.future_at_bats} unless he has his own).\n"
            "Weight: the share of the prediction that comes from the prior, not from this season's line.",
        )


@dataclass(frozen=True, repr=False, eq=False)
class Backtest(TableResult):
    """`/backtest`'s reply."""

    name: str | None
    players: Players
    said: list[Note]
    # As `results`, but plain dicts.
    scores: list[dict[str, Any]]
    options: BacktestOptions

    @property
    def submitted(self) -> int:
        return len(self.players)

    @property
    def results(self) -> "list[schemas.Result]":
        """One for each model, in the order asked."""
        from truetalent import schemas

        return [schemas.Result.model_validate(result) for result in self["results"]]

    def _reply(self) -> dict[str, Any]:
        return {
            "id": "local",
            "name": self.name,
            "status": "succeeded",
            "submitted": self.submitted,
            **told(self.said),
            "results": self.scores,
        }

    def _flat(self) -> Mapping[str, Any]:
        return tables.flat_results(self.scores)

    def _plots(self) -> Mapping[str, Any]:
        from truetalent.plots.backtests import backtest_plots

        return backtest_plots(self.scores, self.players, self.options)

    def to_report(self, title: str | None = None) -> bytes:
        from truetalent.plots.report import backtest_report

        return backtest_report(self._reply() | {"name": title or self.name}, self.players, self.options)

    def display(self, top: int | None = None) -> Display:
        methods = [result["model"]["method"] for result in self.scores]
        rows = [
            [
                str(result["rank"]),
                method if methods.count(method) == 1 else tables.model_text(result["model"]),
                *(_ratio(result[name]) for name in ("tse", "paired_se", "tse_r", "twse")),
                f"{result['rmse']:.4f}".removeprefix("0"),
                _percent(result["coverage"]),
            ]
            for method, result in sorted(
                zip(methods, self.scores, strict=True), key=lambda each: each[1]["rank"]
            )
        ]
        seasons = len(self.scores[0]["seasons"])
        return Display(
            f"{self.scores[0]['scored']:,} batting lines scored, in {seasons} season{'s' * (seasons > 1)}",
            ["#", "Model", "TSE", "SE", "TSE_R", "TWSE", "RMSE", f"In {self.options.level * 100:g}%"],
            rows[:top],
            (1,),
            self.notes,
            "TSE, TSE_R and TWSE are ratios to naive's error: lower is better. "
            "SE is that of the gap in TSE to the best.",
        )


def _percent(share: float | None) -> str:
    return "-" if share is None or share != share else f"{share:.0%}"


def _ratio(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.3f}"


def _signed(change: float) -> str:
    return f"{round(change, 3) + 0.0:+.3f}".replace("0.", ".")
