"""A fit and players to columns of predictions."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

import numpy as np

from truetalent.analysis.columns import PredictionColumns, taken
from truetalent.analysis.matching import as_known_to, positions_in
from truetalent.analysis.uncertainty import Outlook
from truetalent.models.fitting import Fitted
from truetalent.models.inputs import WHAT_IF
from truetalent.models.method import Belief, Posterior, Question
from truetalent.sides.fields import FIELDS
from truetalent.sides.notes import Note
from truetalent.sides.options import PredictOptions
from truetalent.sides.players import Players
from truetalent.sides.stat_table import STATS, Stat
from truetalent.sides.transform import bounded, observed_theta, to_average
from truetalent.stats.arrays import Bools, Floats, Ints

# These come back, as team and position do, where somebody has them.
_ECHOED = ("age", "future_at_bats")
# A fit never changes, so a league's keeps its own players' predictions under the last few sets of options.
_MOST_PLAYERS_KEPT, _MOST_OPTIONS_KEPT = 2000, 4
_asked_in = attrgetter(*PredictOptions.model_fields)


@dataclass(frozen=True)
class Forecast:
    columns: PredictionColumns
    posterior: Posterior


def predict(fitted: Fitted, players: Players | None, options: PredictOptions) -> PredictionColumns:
    return predict_with_notes(fitted, players, options)[0]


def predict_with_notes(
    fitted: Fitted, players: Players | None, options: PredictOptions
) -> tuple[PredictionColumns, list[Note]]:
    """Predict `players`, or everyone who was submitted to the fit. The fit's own notes are not given."""
    if players is None:
        return own_predictions(fitted, None, options), []
    if players.ids_alone:
        return own_predictions(fitted, positions_in(players, fitted.players), options), []
    known, notes = as_known_to(players, fitted.players)
    return forecast(fitted, known, options).columns, notes + fitted.ignored_inputs(players)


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


def forecast(fitted: Fitted, players: Players, options: PredictOptions) -> Forecast:
    """For players who have been through `as_known_to`, or are taken from `fitted.own_players`."""
    asked = options.stats_asked
    for name in asked:
        fitted.check_stat(name, "stats" if name in options.stats else "thresholds")
    future = future_at_bats(players, options.future_at_bats)
    what_if = {name: value for name in WHAT_IF if (value := getattr(options, name))}
    for name in what_if:
        fitted.check_what_if(name)
    question = Question(tuple(dict.fromkeys(("avg", *asked))), options.explain, future, **what_if)
    posterior = fitted.rule(players, question)
    if options.max_shift is not None:
        posterior = _limited(posterior, players, options.max_shift)
    belief = posterior.beliefs["avg"]
    average = Outlook(STATS["avg"], belief, future)
    columns: PredictionColumns = {
        "id": players.ids,
        "name": players.names,
        **players.labels,
        "hits": players.hits.astype(np.int64),
        "at_bats": players.at_bats.astype(np.int64),
        "pitcher": as_given("pitcher", posterior.pitcher),
        **{name: as_given(name, players[name]) for name in _ECHOED if name in players},
        "observed_average": players.hits / np.where(players.at_bats, players.at_bats, np.nan),
        "predicted_average": average.predicted,
        "theta": average.theta,
        "prior_average": to_average(belief.prior_theta),
        "shrinkage_weight": posterior.weight,
        **average.intervals(options.level),
        **average.chances(options.threshold, average.predicted),
    }
    if options.explain:
        columns["explanation"] = dict(posterior.explanation)
    if asked:
        columns["stats"] = {
            name: _stat_columns(
                STATS[name], posterior.beliefs[name], players, future, average.predicted, options
            )
            for name in asked
        }
    columns["flags"] = _flag_names(posterior.flags, len(players))
    return Forecast(columns, posterior)


def future_at_bats(players: Players, default: int) -> Floats:
    if "future_at_bats" not in players:
        return np.full(len(players), float(default))
    own = players["future_at_bats"]
    return np.where(np.isnan(own), float(default), own)


def _stat_columns(
    stat: Stat, belief: Belief, players: Players, future: Floats, average: Floats, options: PredictOptions
) -> dict[str, Any]:
    outlook = Outlook(stat, belief, future)
    threshold = options.thresholds.get(stat.name, options.threshold if stat.name == "avg" else None)
    columns: dict[str, Any] = {
        "observed": stat.of(players),
        "predicted": outlook.predicted,
        "prior": stat.ceiling * to_average(belief.prior_theta),
        **outlook.intervals(options.level),
        **outlook.chances(threshold, average),
    }
    if options.explain:
        steps = belief.steps.items()
        columns["steps"] = [{"step": name, "change": np.ascontiguousarray(each)} for name, each in steps]
    return columns


def _limited(posterior: Posterior, players: Players, max_shift: float) -> Posterior:
    """Efron and Morris's limited translation, stat by stat. It moves nobody who has no line to stay near."""
    beliefs, moves = {}, {}
    for name, belief in posterior.beliefs.items():
        stat, free = STATS[name], bounded(belief.theta)
        observed, trials = stat.of(players), np.maximum(stat.trials(players), 1)
        own = observed_theta(observed / stat.ceiling * trials, trials)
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
    if (kind := FIELDS[name].kind) == "number":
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
