"""A fit and players to columns of predictions."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from truetalent.analysis.uncertainty import chance_above, outcome_interval, talent_interval
from truetalent.batting.options import PredictOptions
from truetalent.batting.players import Players
from truetalent.batting.transform import bounded, observed_theta, sampling_variance, to_average
from truetalent.models.fitting import Fitted
from truetalent.models.method import Estimate
from truetalent.stats.arrays import Bools, Floats

# Field to column: a list, an array in which NaN stands for null, or (`explanation`) more columns.
Predictions = dict[str, Any]


def predict(fitted: Fitted, players: Players | None, options: PredictOptions) -> Predictions:
    """Predict `players`, or everyone who was submitted to the fit. It never refits."""
    if players is None:
        players, estimate = fitted.players, fitted.own_estimate
    else:
        players = players.as_known_to(fitted.players)
        estimate = fitted.rule(players)
    theta, flags = bounded(estimate.theta), estimate.flags
    if options.max_shift is not None:
        limited = _limited(theta, players, options.max_shift)
        theta, flags = limited, {**flags, "limited": limited != theta}
    future = future_at_bats(players, options.future_at_bats)
    future_sd = np.sqrt(np.square(estimate.sd) + np.square(estimate.drift_sd))
    talent = talent_interval(theta, estimate.sd, options.level)
    outcome = outcome_interval(theta, future_sd, future, options.level)
    columns: Predictions = {
        "id": players.ids,
        "name": players.names,
        "hits": players.hits.astype(np.int64),
        "at_bats": players.at_bats.astype(np.int64),
        "pitcher": players.is_pitcher,
        "observed_average": players.hits / np.where(players.at_bats, players.at_bats, np.nan),
        "predicted_average": np.square(np.sin(theta)),
        "theta": theta,
        "prior_average": to_average(estimate.prior_theta),
        "shrinkage_weight": estimate.weight,
        "talent_low": talent[0],
        "talent_high": talent[1],
        "outcome_low": outcome[0],
        "outcome_high": outcome[1],
    }
    if options.threshold is not None:
        columns["chance_above"] = chance_above(theta, future_sd, future, options.threshold)
    if options.explain:
        columns["explanation"] = _explanation(estimate, columns)
    columns["flags"] = _flag_names(flags, len(players))
    return columns


def future_at_bats(players: Players, default: int) -> Floats:
    return np.where(np.isnan(players.future_at_bats), default, players.future_at_bats)


def _limited(theta: Floats, players: Players, max_shift: float) -> Floats:
    """Efron and Morris's limited translation. A player with no at-bats has no line to stay near."""
    own = observed_theta(players.hits, players.at_bats)
    reach = max_shift * np.sqrt(sampling_variance(np.maximum(players.at_bats, 1)))
    return np.where(players.at_bats > 0, np.clip(theta, own - reach, own + reach), theta)


def _explanation(estimate: Estimate, columns: Predictions) -> dict[str, Floats]:
    population = to_average(estimate.population_theta)
    with_covariates = to_average(estimate.covariates_theta)
    return {
        "population": population,
        "covariates": with_covariates - population,
        "history": columns["prior_average"] - with_covariates,
        "this_season": columns["predicted_average"] - columns["prior_average"],
    }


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
