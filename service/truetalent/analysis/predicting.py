"""A fit and players to columns of predictions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

import numpy as np

from truetalent.analysis import totals
from truetalent.analysis.columns import PredictionColumns, taken
from truetalent.analysis.from_observed import from_observed
from truetalent.analysis.matching import as_known_to, positions_in
from truetalent.analysis.spans import span_of
from truetalent.analysis.uncertainty import Outlook
from truetalent.errors import TooLargeError
from truetalent.limits import MAX_EXPLAINED_TOTALS
from truetalent.models.fitting import Fitted
from truetalent.models.inputs import WHAT_IF
from truetalent.models.method import Belief, Posterior, Question
from truetalent.models.worth.valuing import Worth
from truetalent.sides.batting_totals import PER_AT_BAT
from truetalent.sides.fields import ANY_FIELD, LABEL_FIELDS
from truetalent.sides.notes import Note
from truetalent.sides.options import PredictOptions
from truetalent.sides.players import Players
from truetalent.sides.stat_table import totals_of, unasked
from truetalent.sides.stats import Stat
from truetalent.sides.transform import bounded, observed_theta, to_average, to_theta
from truetalent.stats.arrays import Bools, Floats, Ints
from truetalent.stats.kalman import FEWEST_STATES

# A fit never changes, so a league's keeps its own players' predictions under the last few sets of options.
_MOST_PLAYERS_KEPT, _MOST_OPTIONS_KEPT = 2000, 4
# The default model never splits so few, and so keeps their posteriors between the questions of totals.
_BLOCK = FEWEST_STATES
Asked = TypeVar("Asked", bound=PredictOptions)
_asked_in = attrgetter(*PredictOptions.model_fields)


@dataclass(frozen=True)
class Forecast:
    columns: PredictionColumns
    posterior: Posterior
    # The at-bats, or batters faced, that rates' outcomes are over.
    span: Floats
    # If totals, value or a season ahead were asked for.
    worth: Worth | None


def predict(fitted: Fitted, players: Players | None, options: PredictOptions) -> PredictionColumns:
    return predict_with_notes(fitted, players, options)[0]


def predict_with_notes(
    fitted: Fitted, players: Players | None, options: PredictOptions
) -> tuple[PredictionColumns, list[Note]]:
    """Predict `players`, or everyone who was submitted to the fit. The fit's own notes are not given."""
    said = totals.notes_on(fitted, options.stats_asked, options)
    if players is None:
        return own_predictions(fitted, None, options), said
    if players.ids_alone or not len(players):
        return own_predictions(fitted, positions_in(players, fitted.players), options), said
    known, notes = as_known_to(players, fitted.players)
    return forecast(fitted, known, options).columns, notes + fitted.ignored_inputs(players) + said


def own_predictions(fitted: Fitted, positions: Ints | None, options: PredictOptions) -> PredictionColumns:
    """Of the fit's players at `positions`, or of all, as they were fitted."""
    everyone = fitted.own_players
    if len(everyone) <= _MOST_PLAYERS_KEPT and not options.explain:
        return taken(_kept(fitted, options), everyone.in_fit if positions is None else positions)
    if positions is not None and not len(positions):
        # A rule need not take an empty list, and an empty table still has its header.
        return taken(own_predictions(fitted, everyone.in_fit[:1], options), positions)
    return forecast(fitted, everyone if positions is None else everyone.take(positions), options).columns


def _kept(fitted: Fitted, options: PredictOptions) -> PredictionColumns:
    key = repr(_asked_in(options))
    if (columns := fitted.kept.get(key)) is None:
        columns = forecast(fitted, fitted.own_players, options).columns
        if len(fitted.kept) >= _MOST_OPTIONS_KEPT:
            fitted.kept.clear()
        fitted.kept[key] = columns
    return columns


def with_usual_stats(fitted: Fitted, options: Asked) -> Asked:
    """A pitcher's prediction is nothing but stats, so it has some unasked."""
    if options.stats or not (usual := unasked(fitted.stats, fitted.side)):
        return options
    return options.model_copy(update={"stats": usual})


def forecast(fitted: Fitted, players: Players, options: PredictOptions) -> Forecast:
    """For players who have been through `as_known_to`, or are taken from `fitted.own_players`."""
    options = with_usual_stats(fitted, options)
    asked, question = options.stats_asked, _question(fitted, players, options)
    rule = partial(_answer, fitted, players, options.max_shift)
    posterior = rule(question)
    future = question.future_at_bats if "avg" in posterior.beliefs else span_of(players, options, posterior)
    known = totals_of(players.side)
    wanted, worth = [known[name] for name in asked if name in known], None
    if fitted.worth and (wanted or question.seasons_ahead):
        # What he did in the minors is neither playing time here nor part of his season's totals.
        here = fitted.at_own_level(players)
        worth = totals.worth_of(fitted.worth, here, rule, question, wanted, options)
    columns = _echoed(players, posterior)
    if "avg" in posterior.beliefs:
        columns |= _average_columns(players, posterior, future, options)
    else:
        columns["shrinkage_weight"] = posterior.weight
    found = Forecast(columns, posterior, future, worth)
    of_time, of_totals = _worth_columns(fitted, found, players, options)
    columns |= of_time
    if asked:
        columns["stats"] = {
            name: of_totals.get(name) or _stat_columns(name, found, players, options) for name in asked
        }
    columns["flags"] = _flag_names(posterior.flags, len(players))
    return found


def _echoed(players: Players, posterior: Posterior) -> PredictionColumns:
    """Who he is. Labels, age and playing time to come are there where somebody has them."""
    side = players.side
    return {
        "id": players.ids,
        "name": players.names,
        **{name: players.labels[name] for name in LABEL_FIELDS if name in players.labels},
        **{name: players[name].astype(np.int64) for name in side.asking.echoed},
        side.outsider: as_given(side.outsider, posterior.pitcher),
        **{name: as_given(name, players[name]) for name in ("age", *sorted(side.future)) if name in players},
    }


def _average_columns(
    players: Players, posterior: Posterior, span: Floats, options: PredictOptions
) -> PredictionColumns:
    belief = posterior.beliefs["avg"]
    average = Outlook(players.side.stats["avg"], belief, span)
    return {
        "observed_average": players.hits / np.where(players.at_bats, players.at_bats, np.nan),
        "predicted_average": average.predicted,
        "theta": average.theta,
        "prior_average": to_average(belief.prior_theta),
        "shrinkage_weight": posterior.weight,
        **average.intervals(options.level),
        **average.chances(options.threshold, average.predicted),
        **({"explanation": dict(posterior.explanation)} if options.explain else {}),
    }


def _worth_columns(
    fitted: Fitted, found: Forecast, players: Players, options: PredictOptions
) -> tuple[PredictionColumns, PredictionColumns]:
    """Those of playing time, and each total's."""
    if (worth := found.worth) is None:
        return {}, {}
    names = [total.name for total in worth.totals]
    if len(players) <= (MAX_EXPLAINED_TOTALS if options.explain else _BLOCK):
        of_totals = {name: _stat_columns(name, found, players, options) for name in names}
        return totals.time_columns(worth), of_totals
    # A block at a time, since each player's bands of playing time take many times the memory of his answer.
    thresholds = {name: value for name, value in options.thresholds.items() if name in names}
    asked = options.model_copy(update={"stats": names, "thresholds": thresholds, "explain": False})
    parts = [forecast(fitted, block, asked).columns for block in players.in_blocks(_BLOCK)]
    of_time = _joined(parts, [name for name in totals.OF_TIME if name in parts[0]])
    lines = ([part["stats"].pop(name) for part in parts] for name in names)
    return of_time, {name: _joined(each, list(each[0])) for name, each in zip(names, lines, strict=True)}


def _joined(parts: list[PredictionColumns], names: list[str]) -> PredictionColumns:
    return {name: np.concatenate([part[name] for part in parts]) for name in names}


def _question(fitted: Fitted, players: Players, options: PredictOptions) -> Question:
    side = players.side
    options.check_side(side)
    for name in options.stats_asked:
        fitted.check_stat(name, "stats" if name in options.stats else "thresholds")
    if (
        options.explain
        and len(players) > MAX_EXPLAINED_TOTALS
        and totals_of(side).keys() & options.stats_asked
    ):
        most = f"Totals and value are explained for at most {MAX_EXPLAINED_TOTALS:,} players at once"
        raise TooLargeError(f"{most}. Ask for fewer, or leave out explain.")
    for name in WHAT_IF:
        if getattr(options, name):
            fitted.check_what_if(name)
    rates = tuple(
        dict.fromkeys(name for name in (side.usual_stat, *options.stats_asked) if name in side.stats)
    )
    span, ahead = span_of(players, options), totals.seasons_ahead(fitted, options)
    question = Question(rates, options.explain, span, options.park, options.against, ahead, options.role)
    return _over_own_trials(question, fitted, players) if "future_plate_appearances" in players else question


def _over_own_trials(question: Question, fitted: Fitted, players: Players) -> Question:
    """With each one's plate appearances as at-bats. With none to come, his rates keep their usual span."""
    per_at_bat: Floats | float = PER_AT_BAT
    if "obp" in fitted.predictor.stats:
        plain = replace(question, stats=("avg", "obp"), explain=False)
        per_at_bat = fitted.rule(players, plain).beliefs["obp"].trials_per_at_bat
    own = players["future_plate_appearances"]
    at_bats = np.maximum(np.rint(own / per_at_bat), 1.0)
    return replace(question, future_at_bats=np.where(own > 0, at_bats, question.future_at_bats))


def _answer(fitted: Fitted, players: Players, max_shift: float | None, question: Question) -> Posterior:
    posterior = fitted.rule(players, question)
    return posterior if max_shift is None else _limited(posterior, players, max_shift)


def _stat_columns(name: str, found: Forecast, players: Players, options: PredictOptions) -> dict[str, Any]:
    threshold = options.thresholds.get(name, options.threshold if name == "avg" else None)
    if stat := players.side.stats.get(name):
        belief, expected = found.posterior.beliefs[name], found.posterior.expected
        columns = _rate_columns(stat, belief, found, threshold, options)
        if options.explain:
            columns["from_observed"] = from_observed(stat, players, expected, belief, columns["predicted"])
        return {"observed": stat.of(players) + belief.added, **columns}
    total, worth = totals_of(players.side)[name], found.worth
    assert worth is not None
    if total.adds_up:
        return totals.total_columns(total, worth, options.level, threshold, options.explain)
    index = worth.index
    if threshold is not None:
        threshold = min(max(float((threshold - index.shift) / index.scale), 0.0), index.stat.ceiling)
    columns = _rate_columns(index.stat, index.belief, found, threshold, options)
    return {"observed": worth.so_far(total), **totals.on_the_scale_of(index, columns)}


def _rate_columns(
    stat: Stat, belief: Belief, found: Forecast, threshold: float | None, options: PredictOptions
) -> dict[str, Any]:
    outlook = Outlook(stat, belief, found.span)
    columns: dict[str, Any] = {
        "predicted": outlook.predicted,
        "prior": stat.ceiling * to_average(belief.prior_theta),
        **outlook.intervals(options.level),
        **outlook.chances(threshold, found.columns.get("predicted_average")),
    }
    if options.explain:
        steps = belief.steps.items()
        columns["steps"] = [{"step": name, "change": np.ascontiguousarray(each)} for name, each in steps]
    return columns


def _limited(posterior: Posterior, players: Players, max_shift: float) -> Posterior:
    """Efron and Morris's limited translation, stat by stat. It moves nobody who has no line to stay near."""
    beliefs, moves = {}, {}
    for name, belief in posterior.beliefs.items():
        stat, free = players.side.stats[name], bounded(belief.theta)
        observed, trials = stat.of(players) + belief.added, np.maximum(stat.trials(players), 1)
        share = observed / stat.ceiling
        # Brown's quarter of a hit would add most of a run to the ERA of a few outings.
        own = observed_theta(share * trials, trials) if "avg" in posterior.beliefs else to_theta(share)
        reach = max_shift * np.sqrt(0.25 * belief.luck / trials)
        held = np.where(np.isnan(observed), free, np.clip(free, own - reach, own + reach))
        moves[name] = stat.ceiling * (to_average(held) - to_average(free))
        steps = {**belief.steps, "max_shift": moves[name]} if belief.steps else {}
        beliefs[name] = replace(belief, theta=held, steps=steps)
    explanation = dict(posterior.explanation)
    if explanation:
        explanation["this_season"] = explanation["this_season"] + moves["avg"]
    flags = {**posterior.flags, "limited": np.any(list(moves.values()), axis=0)}
    return replace(posterior, beliefs=beliefs, flags=flags, explanation=explanation)


def as_given(name: str, values: Floats) -> Any:
    """A field's column in the field's own type: an array, or a list if that type has no NaN for its gaps."""
    if (kind := ANY_FIELD[name].kind) == "number":
        return values.copy()
    whole = bool if kind == "flag" else np.int64
    unknown = np.isnan(values)
    if not (count := np.count_nonzero(unknown)):
        return values.astype(whole)
    if count == len(values):
        return [None] * count
    return np.where(unknown, np.array(None), np.fmax(values, 0.0).astype(whole)).tolist()


def _flag_names(flags: Mapping[str, Bools], count: int) -> list[tuple[str, ...]]:
    """Each player's flags. Players with the same flags share one tuple."""
    raised = {name: marked for name, marked in flags.items() if np.count_nonzero(marked)}
    if not raised:
        return [()] * count
    combinations: list[tuple[str, ...]] = [()]
    codes = np.zeros(count, np.int64)
    for name, marked in raised.items():
        codes += marked * len(combinations)
        combinations += [(*names, name) for names in combinations]
    named: list[tuple[str, ...]] = np.fromiter(combinations, object).take(codes).tolist()
    return named
