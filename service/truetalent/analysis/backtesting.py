"""Models fitted to the earlier part of each season and scored, beside any baselines, on the later part."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from truetalent.analysis import backtest_totals
from truetalent.analysis.backtest_plan import CutSeason, plan_backtest
from truetalent.analysis.backtest_totals import Marks
from truetalent.analysis.predicting import forecast
from truetalent.models.fitting import Fitted, fit_population
from truetalent.models.method import When
from truetalent.sides import scores
from truetalent.sides.notes import Note
from truetalent.sides.options import BacktestOptions, PredictOptions
from truetalent.sides.players import Players, not_given
from truetalent.sides.stat_table import Askable, Total, askable_of
from truetalent.sides.stats import Stat
from truetalent.sides.transform import to_theta
from truetalent.stats.arrays import Floats
from truetalent.stats.trend import trend

RATIOS = ("tse", "tse_r", "twse")
MAX_FIT_NOTES = 20


@dataclass(frozen=True)
class Scored:
    stat: Askable
    # For each model in the order asked, then for each baseline.
    results: list[dict[str, Any]]
    # The place in `results` of the one that ranks second.
    rival: int | None
    # Whether chance could well have made its gap to the winner, in the measure that ranks them.
    may_be_chance: bool
    # With `rows`: a column for each field, and for each of `results` a column of `predictions`.
    rows: dict[str, Any] | None
    notes: list[Note]


@dataclass(frozen=True)
class _Entrant:
    """A model or a baseline, with one item for each season."""

    model: Mapping[str, Any]
    fitted: list[int]
    marks: list[Marks]


def backtest(
    players: Players, options: BacktestOptions, progress: Callable[[int, int], None] | None = None
) -> Scored:
    """`progress` hears (fits done, fits in all)."""
    options = options.with_stat_of(players.side)
    plan, stat = plan_backtest(players, options), askable_of(players.side)[options.stat]
    seasons, entrants = plan.seasons, []
    fit_notes: dict[Note, None] = {}
    facts: list[Marks] = []
    for number, model in enumerate(plan.models):
        entrants.append(entrant := _Entrant(model, [], []))
        for place, season in enumerate(seasons):
            fitted = fit_population(season.earlier, model, When(season.year))
            # Methods are set side by side because they read different things, so that is no warning here.
            fit_notes |= dict.fromkeys(note for note in fitted.notes if note.code != "ignored_input")
            entrant.fitted.append(sum(group["fitted"] for group in fitted.groups))
            marks, known = _model_marks(fitted, season, stat, options.level, facts[place] if number else None)
            entrant.marks.append(marks)
            # What came later is the same for every entrant. Value and FIP are told by the first's league.
            facts += [] if number else [known]
            if progress:
                progress(number * len(seasons) + len(entrant.marks), len(plan.models) * len(seasons))
    for name in players.baselines:
        theirs = [
            _baseline_marks(name, season, stat, known) for season, known in zip(seasons, facts, strict=True)
        ]
        entrants.append(_Entrant({"baseline": name}, [0] * len(seasons), theirs))

    pooled_facts, pooled = _pooled(facts), [_pooled(entrant.marks) for entrant in entrants]
    results = [
        {"model": dict(entrant.model), "fitted": sum(entrant.fitted)}
        | _scores(marks, pooled_facts)
        | {"shrinkage_line": _shrinkage_line(pooled_facts["observed"], marks["predicted"], stat)}
        | {"seasons": _by_season(entrant, seasons, facts)}
        for entrant, marks in zip(entrants, pooled, strict=True)
    ]
    rival, may_be_chance = _rank(results, pooled, pooled_facts)
    return Scored(
        stat,
        results,
        rival,
        may_be_chance,
        _rows(seasons, pooled_facts, pooled) if options.rows else None,
        [*plan.notes, *_null_ratio_notes(results[0], pooled_facts), *list(fit_notes)[:MAX_FIT_NOTES]],
    )


def _model_marks(
    fitted: Fitted, season: CutSeason, stat: Askable, level: float, facts: Marks | None
) -> tuple[Marks, Marks]:
    """With the season's facts, which an earlier model may have given."""
    asked = fitted.own_players.take(season.is_scored)
    if isinstance(stat, Total):
        fitted.check_stat(stat.name, "stat")
        return backtest_totals.marks_and_facts(fitted, asked, season.scored, stat, level)
    # His later at-bats only say how wide his interval should be.
    unit = fitted.side.unit
    asked = asked.with_numbers(**{f"future_{unit}": season.scored[f"later_{unit}"]})
    found = forecast(fitted, asked, PredictOptions(level=level, stats=[stat.name], seasons_ahead=0))
    columns = found.columns["stats"][stat.name]
    facts = facts or _facts(season.scored, stat, found.posterior.beliefs[stat.name].added)
    ends = columns["outcome_low"], columns["outcome_high"]
    return _marks(season.scored, stat, facts, columns["predicted"], *ends), facts


def _baseline_marks(name: str, season: CutSeason, stat: Askable, facts: Marks) -> Marks:
    predicted = season.scored.baselines[name]
    return (
        backtest_totals.marks(facts, predicted)
        if isinstance(stat, Total)
        else _marks(season.scored, stat, facts, predicted)
    )


def _marks(players: Players, stat: Stat, facts: Marks, predicted: Floats, *interval: Floats) -> Marks:
    later = players.later_counts()
    return {
        "predicted": predicted,
        "talent": scores.talent_losses(stat, later, predicted - facts["added"]),
        "covered": scores.covered(facts["result"], interval[0], interval[1], stat.name)
        if interval
        else not_given(len(players)),
    } | (scores.losses(players, to_theta(predicted), predicted) if stat.name == "avg" else {})


def _facts(players: Players, stat: Stat, added: Floats | float) -> Marks:
    """What is the same for every entrant. For averages that includes naive's losses."""
    later = players.later_counts()
    facts = {
        "observed": stat.of(players) + added,
        "result": stat.of(later) + added,
        "trials": stat.trials(later),
        "added": np.full(len(players), added),
    }
    return facts | (scores.naive_losses(players) if stat.name == "avg" else {})


def _pooled(seasons: list[Marks]) -> Marks:
    return {name: np.concatenate([marks[name] for marks in seasons]) for name in seasons[0]}


def _scores(marks: Marks, facts: Marks) -> dict[str, Any]:
    held = marks["covered"][~np.isnan(marks["covered"])]
    naive = {name: scores.divisor(facts[name]) if name in facts else None for name in RATIOS}
    return {
        "scored": len(marks["talent"]),
        "talent_error": scores.talent_error(marks["talent"], facts["trials"]),
        "loss": float(marks["tse"].sum()) if "tse" in marks else None,
        **{name: total and float(marks[name].sum()) / total for name, total in naive.items()},
        "rmse": float(np.sqrt(np.mean((facts["result"] - marks["predicted"]) ** 2))),
        "coverage": float(held.mean()) if len(held) else None,
    }


def _by_season(entrant: _Entrant, seasons: list[CutSeason], facts: list[Marks]) -> list[dict[str, Any]]:
    return [
        {"season": season.year, "fitted": fitted} | _scores(marks, known)
        for season, fitted, marks, known in zip(seasons, entrant.fitted, entrant.marks, facts, strict=True)
    ]


def _shrinkage_line(observed: Floats, predicted: Floats, stat: Askable) -> dict[str, float] | None:
    """The least-squares line of predicted on observed, which Galton's picture of a rate draws."""
    if isinstance(stat, Total) or not (seen := ~np.isnan(observed)).any():
        return None
    line = trend(observed[seen], predicted[seen], np.ones(np.count_nonzero(seen)))
    return {"intercept": line.intercept, "slope": line.slope}


def _rank(results: list[dict[str, Any]], pooled: list[Marks], facts: Marks) -> tuple[int | None, bool]:
    """Give each result its `rank` and `paired_se`. Return `Scored.rival` and `may_be_chance`."""
    measure = "tse" if "tse" in facts else "talent"
    order = sorted(range(len(results)), key=lambda number: pooled[number][measure].sum())
    best = order[0]
    for rank, number in enumerate(order, start=1):
        error = scores.standard_error(pooled[number][measure] - pooled[best][measure])
        if measure == "tse":
            unit = scores.divisor(facts["tse"])
        else:
            # A gap between two roots is the gap between their squares, over their sum.
            unit = float(facts["trials"].sum()) * sum(
                results[each]["talent_error"] for each in (number, best)
            )
        results[number] |= {"rank": rank, "paired_se": error / unit if unit and error < np.inf else None}
    if len(order) == 1:
        return None, True
    return order[1], scores.may_be_chance(pooled[order[1]][measure] - pooled[best][measure])


def _rows(seasons: list[CutSeason], facts: Marks, pooled: list[Marks]) -> dict[str, Any]:
    def joined(column: Callable[[CutSeason], Any]) -> list[Any]:
        return list(chain.from_iterable(map(column, seasons)))

    unit = seasons[0].scored.side.unit
    return {
        "id": joined(lambda season: season.scored.ids),
        "name": joined(lambda season: season.scored.names),
        "season": joined(lambda season: [season.year] * len(season.scored)),
        unit: joined(lambda season: map(int, season.scored.trials)),
        # It is stored, and a database's JSON has no NaN.
        "observed": [value if value == value else None for value in facts["observed"].tolist()],
        f"later_{unit}": joined(lambda season: map(int, season.scored[f"later_{unit}"])),
        "result": facts["result"],
        "predictions": [marks["predicted"] for marks in pooled],
    }


def _null_ratio_notes(result: dict[str, Any], facts: Marks) -> list[Note]:
    null = [name for name in RATIOS if name in facts and result[name] is None]
    if not null:
        return []
    why = f"With {result['scored']} players scored, naive's loss is not clearly above zero"
    if np.isnan(facts["observed"]).any():
        why = "Naive has no prediction for a player with no earlier at-bats"
    return [
        Note(f"{why}, so ratios to it ({', '.join(null)}) are null. The ranks still follow the raw loss.")
    ]
