"""A backtest checked without fitting: its models, its seasons, and who is scored in each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from truetalent.errors import MAX_PROBLEMS, InvalidInputError, Problem
from truetalent.limits import MAX_ROW_PREDICTIONS, MAX_SEASONS
from truetalent.models.fitting import check_population
from truetalent.models.inputs import has_counts
from truetalent.models.method import Model
from truetalent.models.registry import DEFAULT_METHOD, METHODS, resolved
from truetalent.sides.notes import Note
from truetalent.sides.options import BacktestOptions, ModelOptions
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.sides.stat_table import Askable, Total, askable_of, bounds_of, totals_of
from truetalent.sides.stats import total
from truetalent.sides.wording import counted
from truetalent.stats.arrays import Bools, Floats

DEFAULT_METHODS = (DEFAULT_METHOD, "james_stein", "gmleb", "wgmleb", "eb_ml", "wlse", "naive", "marcel")


@dataclass(frozen=True)
class CutSeason:
    year: int | None
    # Without their later counts and baselines, so that those can't reach a fit.
    earlier: Players
    is_scored: Bools
    scored: Players


@dataclass(frozen=True)
class Plan:
    models: list[Model]
    seasons: list[CutSeason]
    notes: list[Note]


def plan_backtest(players: Players, options: BacktestOptions) -> Plan:
    """A season is kept only if every model can fit it, so that scores pair."""
    options = options.with_stat_of(players.side)
    models = _models(players, options)
    stat = askable_of(players.side)[options.stat]
    _check_baselines(players, stat)
    years = np.nan_to_num(players["season"], nan=-1)
    distinct = np.unique(years).astype(int).tolist()
    if len(distinct) > MAX_SEASONS:
        raise InvalidInputError.at("season", f"has {len(distinct):,} values; send at most {MAX_SEASONS}")
    needs = _needs(players, options)
    seasons, reasons = [], []
    for year in distinct:
        members = years == year
        everyone, meets = players.take(members), {need: has[members] for need, has in needs.items()}
        chosen = np.logical_and.reduce(list(meets.values()))
        season = CutSeason(
            None if year < 0 else year, everyone.without_later_counts(), chosen, everyone.take(chosen)
        )
        if reason := next(_obstacles(season, meets, models, stat), None):
            label = "The season" if season.year is None else f"Season {season.year}"
            reasons.append(replace(reason, message=f"{label} {reason.message}"))
        else:
            seasons.append(season)
    if not seasons:
        raise InvalidInputError(reasons or [Problem(None, "players", "is empty; send a season's players")])
    predictions = sum(len(season.scored) for season in seasons) * (len(models) + len(players.baselines))
    if options.rows and predictions > MAX_ROW_PREDICTIONS:
        message = (
            f"would hold {predictions:,} predictions and the limit is {MAX_ROW_PREDICTIONS:,}; "
            "leave it out, or score fewer models or seasons"
        )
        raise InvalidInputError.at("rows", message, option="rows")
    skipped = [Note(f"{reason.message.rstrip('.')}. It was skipped.") for reason in reasons]
    kept = np.isin(years, [-1 if season.year is None else season.year for season in seasons])
    return Plan(models, seasons, [*skipped, *_unscored_notes(needs, kept, players.side)])


def is_scored(players: Players, options: BacktestOptions) -> Bools:
    chosen: Bools = np.logical_and.reduce(list(_needs(players, options).values()))
    return chosen


@dataclass(frozen=True)
class _Need:
    """What a player must have to be scored, and what to do if nobody has."""

    what: str
    field: str
    remedy: str
    option: str


def _needs(players: Players, options: BacktestOptions) -> dict[_Need, Bools]:
    """Each need and who meets it, at-bats first."""
    side = players.side
    stat, least_later = askable_of(side)[options.stat], options.min_later_at_bats
    if isinstance(stat, Total) and stat.adds_up:
        # Whether he plays is part of what a total predicts.
        least_later = 0
    least_earlier = 0 if _is_opening_day(players) else options.min_earlier_at_bats
    at_bats = _Need(
        f"{least_earlier} earlier and {least_later} later {side.unit_words[1]}",
        f"later_{side.unit}",
        "split it elsewhere, or lower min_earlier_at_bats or min_later_at_bats",
        "min_later_at_bats",
    )
    needs = {at_bats: (players.trials >= least_earlier) & (players[f"later_{side.unit}"] >= least_later)}
    if later := [f"later_{name}" for name in _further_counts(stat, side)]:
        counts = _Need(f"{', '.join(later)}, which {stat.name} needs", later[0], "add them", "stat")
        needs[counts] = ~np.isnan(_later_value(players, stat))
    if players.baselines:
        covered = _Need("a value from every baseline", "baselines", "send fewer baselines", "baselines")
        needs[covered] = ~np.isnan(np.sum(list(players.baselines.values()), axis=0))
    return needs


def _is_opening_day(players: Players) -> bool:
    return not players.trials.any()


def _further_counts(stat: Askable, side: Side) -> list[str]:
    needs = stat.shown_by if isinstance(stat, Total) else stat.needs
    return [name for name in needs if name not in side.required]


def _later_value(players: Players, stat: Askable) -> Floats:
    """NaN for one whose later counts don't tell the stat."""
    if isinstance(stat, Total):
        return total(dict.fromkeys(stat.shown_by, 1), players.later_counts(), stat.shown_by)
    return stat.of(players.later_counts())


def _gives(method: str, stat: str, side: Side) -> bool:
    if stat in totals_of(side):
        return method == DEFAULT_METHOD
    try:
        return stat in METHODS[method].for_side(side).stats
    except InvalidInputError:
        return False


def _models(players: Players, options: BacktestOptions) -> list[Model]:
    side = players.side
    if options.models is None:
        models = (resolved(ModelOptions(method=name)) for name in DEFAULT_METHODS)
        return [model for model in models if _suits(model, options.stat, players)]
    asked = [resolved(model, f"models.{number}.") for number, model in enumerate(options.models)]
    for number, model in enumerate(asked):
        if not _gives(model["method"], options.stat, side):
            givers = " or ".join(name for name in METHODS if _gives(name, options.stat, side))
            gives = "no totals or value" if options.stat in totals_of(side) else "only averages"
            message = f"{model['method']} gives {gives}; for {options.stat}, use {givers}"
            raise InvalidInputError.at(f"models.{number}.method", message, option="models")
    return asked


def _suits(model: Model, stat: str, players: Players) -> bool:
    method = METHODS[model["method"]]
    is_served = "history" in method.reads(model) or not _is_opening_day(players)
    return is_served and _gives(method.name, stat, players.side)


def _check_baselines(players: Players, stat: Askable) -> None:
    low, high = bounds_of(stat)
    message = "{:g} is {} than {} can be; send that stat, with a percentage as a share, such as 0.225"
    problems = [
        Problem(
            int(players.rows[at]),
            f"baselines.{name}",
            message.format(column[at], "more" if column[at] > high else "less", stat.name),
            "stat",
        )
        for name, column in players.baselines.items()
        for at in np.flatnonzero((column < low) | (column > high))[:MAX_PROBLEMS]
    ]
    if problems:
        raise InvalidInputError(problems)


def _obstacles(
    season: CutSeason, meets: dict[_Need, Bools], models: list[Model], stat: Askable
) -> Iterator[Problem]:
    """Why the season can't be used, in words that follow its name."""
    left = np.ones(len(season.earlier), bool)
    for need, has in meets.items():
        if not (left := left & has).any():
            yield Problem(None, need.field, f"has nobody with {need.what}; {need.remedy}", need.option)
    for model in models:
        try:
            check_population(season.earlier, model)
        except InvalidInputError as error:
            yield replace(error.errors[0], message=f"can't be fitted by {model['method']}: {error.errors[0]}")
    if not (
        _has_totals(season.earlier, stat) if isinstance(stat, Total) else has_counts(season.earlier, stat)
    ):
        counts = ", ".join(_further_counts(stat, season.earlier.side))
        message = f"has nobody with {counts} before the cut, which {stat.name} needs; add them"
        yield Problem(None, "stat", message, "stat")


def _has_totals(players: Players, stat: Total) -> bool:
    return all(name in players or name in players.history for name in stat.needs)


def _unscored_notes(needs: dict[_Need, Bools], kept: Bools, side: Side) -> Iterator[Note]:
    """Those who have the at-bats, and are left out all the same."""
    (_, enough), *others = needs.items()
    left = kept & enough
    for need, has in others:
        if lacking := int(np.count_nonzero(left & ~has)):
            yield Note(
                f"Left {counted(lacking, f'{side.name} line')} out of every score for want of {need.what}."
            )
        left = left & has
