"""`truetalent.fit`, and what answers for the fit that it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from truetalent.analysis import comparing, predicting, totals
from truetalent.analysis.board import board
from truetalent.analysis.chronology import check_not_later
from truetalent.errors import InvalidInputError
from truetalent.intake.dating import dating
from truetalent.intake.given import Files, opened
from truetalent.library.loading import load_players
from truetalent.models.fitting import Fitted, fit_population
from truetalent.models.method import When
from truetalent.models.registry import resolved
from truetalent.output.comparisons import comparison_reply
from truetalent.output.replies import fit_details, local_job, worth_details
from truetalent.results.board import Board
from truetalent.results.comparisons import Comparison, comparison_request
from truetalent.results.fits import Fit
from truetalent.results.predictions import Predictions
from truetalent.results.trades import Trade
from truetalent.sides.board_options import BoardOptions, FitOptions
from truetalent.sides.file_options import FileOptions
from truetalent.sides.notes import Note, of_sent_file
from truetalent.sides.options import CompareOptions, PredictOptions, Shaped, Text
from truetalent.sides.values import plain


class _FitOptions(FitOptions, FileOptions):
    name: Text | None = None


class _OwnOptions(PredictOptions, Shaped):
    pass


class _SentOptions(_OwnOptions, FileOptions):
    pass


def fit(players: Any, **options: Any) -> Fit:
    """Fit a model to a population, here and now.

    `players` is a list of records, a mapping of columns, a pandas or polars frame, or a file (a path, its
    bytes, or an open file). `options` are those of `/fit`: a model's, such as method and league, and a
    file's, such as season and through_month. `history` (newest first), `statcast` (each may be a list),
    `minors`,
    `preseason_projection`, `current_projection` and `people` are further files.
    """
    source, given = opened(players, options)
    asked = _FitOptions.read(given)
    model = resolved(asked)
    reading = load_players(source, asked, model.get("covariates") or ())
    population, notes = reading.players, reading.notes
    of_file = asked if isinstance(source, Files) else None
    season, as_of = dating(reading, asked, of_file)
    fitted = fit_population(population, model, When(season, as_of, asked.games_left))
    reply = local_job(asked.name, len(population)) | {
        "model": dict(model),
        "as_of": as_of,
        **fit_details(model, population, FileOptions.given_in(of_file), season),
        **worth_details(fitted.groups),
        "matching": list(reading.matching),
        "groups": fitted.groups,
    }
    return Fit.made_here(reply, [*notes, *fitted.notes], ThisProcess(fitted))


@dataclass(frozen=True)
class ThisProcess:
    fitted: Fitted

    def predict(self, fit: Fit, players: Any = None, **options: Any) -> Predictions:
        source, given = opened(players, options)
        sent = None
        notes: list[Note] = []
        if source is None:
            asked = _OwnOptions.read(given)
        else:
            asked = _SentOptions.read(given)
            covariates = fit.model.get("covariates") or ()
            reading = load_players(source, asked, covariates, fitted=self.fitted.players)
            sent, notes = reading.players, of_sent_file(reading.notes)
        columns, found = predicting.predict_with_notes(self.fitted, sent, asked)
        result = Predictions.of_columns(
            _head(fit) | totals.standing(self.fitted, asked),
            columns,
            asked,
            said=list(dict.fromkeys([*fit.said, *notes, *found])),
            as_columns=asked.wants_columns(isinstance(players, Mapping)),
        )
        again = partial(predicting.predict, self.fitted, sent)
        return result.of_fit(fit.to_dict, again)

    def board(self, fit: Fit, since: Any = None, **options: Any) -> Board:
        asked = BoardOptions.read(plain(options))
        earlier = None if since is None else fitted_here(since, "since")
        if earlier is not None:
            check_not_later(since["as_of"], fit["as_of"])
        positions, columns, notes = board(self.fitted, asked, earlier)
        result = Board.of_columns(
            _head(fit)
            | totals.standing(self.fitted, asked)
            | ({} if since is None else {"since": {"fit": since.id, "as_of": since["as_of"]}}),
            columns,
            asked,
            said=[*fit.said, *notes],
            as_columns=asked.wants_columns(False),
            already_sorted=asked.sets_order,
        )
        return result.of_fit(fit.to_dict, partial(predicting.own_predictions, self.fitted, positions))

    def compare(self, fit: Fit, *players: Any, **options: Any) -> Comparison:
        given = plain(comparison_request(players, options))
        compared = comparing.compare(self.fitted, given, CompareOptions.read_beside(given))
        said = list(dict.fromkeys([*fit.said, *compared.notes]))
        return Comparison.of(comparison_reply(fit.id, said, compared), said)

    def trade(self, *sides: Any, fit: Fit, **options: Any) -> Trade:
        # It takes fits of any home, and so imports this module.
        from truetalent.library.trades import trade

        return trade(*sides, fit=fit, **options)


def fitted_here(fit: object, option: str) -> Fitted:
    if isinstance(fit, Fit) and isinstance(fit.home, ThisProcess):
        return fit.home.fitted
    message = "takes what truetalent.fit returned; for the fits on a server, ask its Client"
    raise InvalidInputError.at(option, message, option=option)


def _head(fit: Fit) -> dict[str, Any]:
    return {
        "fit": fit.id,
        "method": fit.model["method"],
        "as_of": fit["as_of"],
        "fitted_at": fit["finished_at"],
    }
