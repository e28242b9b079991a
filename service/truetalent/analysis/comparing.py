"""Two players under one fit: who is better, and who will hit more."""

from dataclasses import replace
from statistics import NormalDist
from typing import Any

import numpy as np

from truetalent.analysis.matching import as_known_to
from truetalent.analysis.predicting import forecast_matched, future_at_bats
from truetalent.batting.checks import checked_players
from truetalent.batting.options import CompareOptions, PredictOptions
from truetalent.batting.players import Players
from truetalent.batting.transform import bounded, to_average
from truetalent.errors import InvalidInputError, quoted
from truetalent.models.fitting import Fitted
from truetalent.stats.arrays import Floats


def compare(fitted: Fitted, a: Any, b: Any, options: CompareOptions) -> dict[str, Any]:
    """`a` and `b` are each an id in the fit or a player's record. Chances are None without a posterior."""
    pair = [_player(fitted, a, "a"), _player(fitted, b, "b")]
    ids = [
        player.given_ids[0] if isinstance(given, dict) else str(given)
        for player, given in zip(pair, (a, b), strict=True)
    ]
    if ids[0] is not None and ids[0] == ids[1]:
        raise InvalidInputError.at("b", "is the same player as a; name another")
    shown = PredictOptions(future_at_bats=options.future_at_bats)
    both = [forecast_matched(fitted, player, shown) for player in pair]
    theta, sd, shared_sd, drift_sd = (
        np.concatenate([getattr(each.posterior.beliefs["avg"], name) for each in both])
        for name in ("theta", "sd", "shared_sd", "drift_sd")
    )
    theta = bounded(theta)
    at_bats = np.concatenate([future_at_bats(player, options.future_at_bats) for player in pair])
    # What the two share, the league's level, drops out of their difference.
    own_variance = np.maximum(sd**2 - shared_sd.min() ** 2, 0)
    average = to_average(theta)
    honest = bool(np.isfinite(sd).all())
    return {
        "a": both[0].columns,
        "b": both[1].columns,
        "chance_a_better": _chance_better(theta, own_variance) if honest else None,
        "chance_a_outhits": _chance_outhits(average, own_variance + drift_sd**2, at_bats) if honest else None,
        "expected_extra_hits": float(average[0] * at_bats[0] - average[1] * at_bats[1]),
    }


def _player(fitted: Fitted, given: Any, side: str) -> Players:
    if isinstance(given, dict):
        try:
            return as_known_to(checked_players([given], bare_ids=True), fitted.players)[0]
        except InvalidInputError as error:
            problems = (replace(each, row=None, field=f"{side}.{each.field}") for each in error.errors)
            raise InvalidInputError(problems) from None
    if type(given) not in (str, int):
        raise InvalidInputError.at(side, "must be an id in the fit, or a player with hits and at_bats")
    try:
        return fitted.own_players.take(np.array([fitted.players.ids.index(str(given))]))
    except ValueError:
        message = f"no player in the fit has the id {quoted(given)}; check it, or send his hits and at_bats"
        raise InvalidInputError.at(side, message) from None


def _chance_better(theta: Floats, variance: Floats) -> float:
    return NormalDist(0, max(float(np.sqrt(variance.sum())), 1e-12)).cdf(theta[0] - theta[1])


def _chance_outhits(average: Floats, variance: Floats, at_bats: Floats) -> float:
    """The chance that a has strictly more hits, each count being beta-binomial."""
    first, second = (_hits_distribution(*each) for each in zip(average, variance, at_bats, strict=True))
    fewer = np.concatenate([[0.0], np.cumsum(second)])
    return min(float(first @ fewer[np.minimum(np.arange(len(first)), len(second))]), 1.0)


def _hits_distribution(average: float, variance: float, at_bats: float) -> Floats:
    """P(0), ..., P(at_bats) hits. A variance of θ is that of a beta with 1/(4·variance) - 1 trials."""
    trials = np.clip(0.25 / max(variance, 1e-12) - 1, 0.5, 1e9)
    average = np.clip(average, 1e-9, 1 - 1e-9)
    hits = np.arange(at_bats)
    left = at_bats - hits
    steps = np.log(left * (hits + trials * average) / ((hits + 1) * (left - 1 + trials * (1 - average))))
    log_chances = np.concatenate([[0.0], np.cumsum(steps)])
    chances: Floats = np.exp(log_chances - log_chances.max())
    return chances / float(chances.sum())
