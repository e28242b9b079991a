"""Models fitted to the earlier part of each season and scored on the later part."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from truetalent.analysis.predicting import predict
from truetalent.batting.notes import Note
from truetalent.batting.options import BacktestOptions, ModelOptions, PredictOptions
from truetalent.batting.players import Players
from truetalent.batting.scores import baseline, covered, losses, naive_losses, standard_error
from truetalent.errors import InvalidInputError, Problem
from truetalent.limits import MAX_SEASONS
from truetalent.models.fitting import check_population, fit_population
from truetalent.models.method import Model
from truetalent.models.registry import DEFAULT_METHOD, resolved
from truetalent.stats.arrays import Bools, Floats
from truetalent.stats.trend import trend

DEFAULT_METHODS = (DEFAULT_METHOD, "james_stein", "gmleb", "wgmleb", "eb_ml", "wlse", "naive")
RATIOS = ("tse", "tse_r", "twse")
MAX_FIT_NOTES = 20

# One value for each scored player: the three losses, `observed`, `predicted`, `error` and `covered`.
Marks = dict[str, Floats]


@dataclass(frozen=True)
class Season:
    year: int | None
    # Without their later counts, so that those can't reach a fit.
    earlier: Players
    scored: Players

    @property
    def label(self) -> str:
        return "The season" if self.year is None else f"Season {self.year}"


@dataclass(frozen=True)
class Plan:
    models: list[Model]
    seasons: list[Season]
    notes: list[Note]


def plan_backtest(players: Players, options: BacktestOptions) -> Plan:
    """Check a backtest without fitting. A season is kept only if every model can fit it, so scores pair."""
    asked = options.models or [ModelOptions(method=name) for name in DEFAULT_METHODS]
    models = [resolved(model, f"models.{number}.") for number, model in enumerate(asked)]
    years = np.nan_to_num(players["season"], nan=-1)
    distinct = np.unique(years).astype(int).tolist()
    if len(distinct) > MAX_SEASONS:
        raise InvalidInputError.at("season", f"has {len(distinct):,} values; send at most {MAX_SEASONS}")
    seasons, reasons = [], []
    for year in distinct:
        everyone = players.take(years == year)
        scored = everyone.take(is_scored(everyone, options))
        season = Season(None if year < 0 else year, everyone.without_later_counts(), scored)
        if reason := _reason_to_skip(season, models, options):
            reasons.append(reason)
        else:
            seasons.append(season)
    if not seasons:
        raise InvalidInputError(reasons or [Problem(None, "players", "is empty; send a season's players")])
    return Plan(
        models, seasons, [Note(f"{reason.message.rstrip('.')}. It was skipped.") for reason in reasons]
    )


def is_scored(players: Players, options: BacktestOptions) -> Bools:
    enough_earlier = players.at_bats >= options.min_earlier_at_bats
    return enough_earlier & (players["later_at_bats"] >= options.min_later_at_bats)


def _reason_to_skip(season: Season, models: list[Model], options: BacktestOptions) -> Problem | None:
    if not len(season.scored):
        return Problem(
            None,
            "later_at_bats",
            f"{season.label} has nobody with {options.min_earlier_at_bats} earlier and "
            f"{options.min_later_at_bats} later at-bats; split it elsewhere or lower min_later_at_bats",
        )
    for model in models:
        try:
            check_population(season.earlier, model)
        except InvalidInputError as error:
            first = error.errors[0]
            return replace(first, message=f"{season.label} can't be fitted by {model['method']}: {first}")
    return None


def backtest(
    players: Players, options: BacktestOptions, progress: Callable[[int, int], None] | None = None
) -> tuple[list[dict[str, Any]], list[Note]]:
    """Each model's result, in the order asked, and notes. `progress` hears (fits done, fits in all)."""
    plan = plan_backtest(players, options)
    naive = [naive_losses(season.scored) for season in plan.seasons]
    pooled_naive = _pooled(naive)
    results: list[dict[str, Any]] = []
    tse_terms = []
    fit_notes: dict[Note, None] = {}
    for model in plan.models:
        marks: list[Marks] = []
        by_season: list[dict[str, Any]] = []
        for season, season_naive in zip(plan.seasons, naive, strict=True):
            fitted = fit_population(season.earlier, model)
            fit_notes |= dict.fromkeys(note for note in fitted.notes if note.code != "ignored_input")
            asked = season.scored.without_later_counts().with_numbers(
                future_at_bats=season.scored["later_at_bats"]
            )
            marks.append(_marks(season.scored, predict(fitted, asked, PredictOptions(level=options.level))))
            count = sum(group["fitted"] for group in fitted.groups)
            by_season.append({"season": season.year, "fitted": count} | _scores(marks[-1], season_naive))
            if progress:
                progress(len(results) * len(naive) + len(marks), len(plan.models) * len(naive))
        pooled = _pooled(marks)
        tse_terms.append(pooled["tse"])
        results.append(
            {"model": dict(model), "fitted": sum(season["fitted"] for season in by_season)}
            | _scores(pooled, pooled_naive)
            | {"shrinkage_line": _shrinkage_line(pooled), "seasons": by_season}
        )
    _rank(results, tse_terms, baseline(pooled_naive["tse"]))
    return results, [*plan.notes, *_null_ratio_notes(results[0]), *list(fit_notes)[:MAX_FIT_NOTES]]


def _marks(players: Players, predictions: dict[str, Any]) -> Marks:
    later, predicted = players["later_hits"] / players["later_at_bats"], predictions["predicted_average"]
    return losses(players, predictions["theta"], predicted) | {
        "observed": predictions["observed_average"],
        "predicted": predicted,
        "error": later - predicted,
        "covered": covered(later, predictions["outcome_low"], predictions["outcome_high"]),
    }


def _pooled(seasons: list[Marks]) -> Marks:
    return {name: np.concatenate([marks[name] for marks in seasons]) for name in seasons[0]}


def _scores(marks: Marks, naive: Marks) -> dict[str, Any]:
    held = marks["covered"][~np.isnan(marks["covered"])]
    baselines = {name: baseline(naive[name]) for name in RATIOS}
    return {
        "scored": len(marks["tse"]),
        "loss": float(marks["tse"].sum()),
        **{name: total and float(marks[name].sum()) / total for name, total in baselines.items()},
        "rmse": float(np.sqrt(np.mean(marks["error"] ** 2))),
        "coverage": float(held.mean()) if len(held) else None,
    }


def _shrinkage_line(marks: Marks) -> dict[str, float]:
    """The least-squares line of predicted on observed averages, which Galton's picture draws."""
    line = trend(marks["observed"], marks["predicted"], np.ones(len(marks["observed"])))
    return {"intercept": line.intercept, "slope": line.slope}


def _rank(results: list[dict[str, Any]], tse_terms: list[Floats], naive_loss: float | None) -> None:
    order = sorted(range(len(results)), key=lambda number: results[number]["loss"])
    for rank, number in enumerate(order, start=1):
        error = standard_error(tse_terms[number] - tse_terms[order[0]])
        results[number] |= {"rank": rank, "paired_se": naive_loss and error / naive_loss}


def _null_ratio_notes(result: dict[str, Any]) -> list[Note]:
    null = [name for name in RATIOS if result[name] is None]
    if not null:
        return []
    return [
        Note(
            f"With {result['scored']} players scored, naive's loss is not clearly above zero, so ratios "
            f"to it ({', '.join(null)}) are null. The ranks still follow the raw loss."
        )
    ]
