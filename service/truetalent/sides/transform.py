"""Brown's arcsine root, on which a batting line is nearly normal with a known variance."""

import numpy as np

from truetalent.stats.arrays import Floats, namespace

# The filter keeps θ this far inside its range, where sin² has a slope.
_EDGE = 0.02


def observed_theta(hits: Floats, at_bats: Floats) -> Floats:
    """y = arcsin √((H + ¼)/(N + ½))."""
    return np.arcsin(np.sqrt((hits + 0.25) / (at_bats + 0.5)))


def sampling_variance(at_bats: Floats) -> Floats:
    """v = 1/(4N), infinite at no at-bats."""
    variance = np.full(at_bats.shape, np.inf)
    np.divide(0.25, at_bats, out=variance, where=at_bats > 0)
    return variance


def bounded(theta: Floats) -> Floats:
    """θ kept in [0, π/2], where sin² rises."""
    return np.minimum(np.maximum(theta, 0.0), np.pi / 2)


def inside(theta: Floats) -> Floats:
    xp = namespace(theta)
    held: Floats = xp.minimum(xp.maximum(theta, _EDGE), np.pi / 2 - _EDGE)
    return held


def to_average(theta: Floats) -> Floats:
    return np.square(np.sin(bounded(theta)))


def to_theta(average: Floats) -> Floats:
    return np.arcsin(np.sqrt(np.minimum(np.maximum(average, 0.0), 1.0)))


def apart(successes: Floats, trials: Floats, theta: Floats) -> Floats:
    """How far a rate is from `theta`, as the signed root of its deviance: about N(0, 1/(4·trials)).

    Unlike the rate or its arcsine root, it makes too much of neither 5 for 5 nor 0 for 30.
    """
    rate, expected = (
        successes / np.maximum(trials, 1e-9),
        np.minimum(np.maximum(to_average(theta), 4e-4), 1.0 - 4e-4),
    )
    divergence = rate * np.log(rate / expected + 1e-30) + (1.0 - rate) * np.log(
        abs(1.0 - rate) / (1.0 - expected) + 1e-30
    )
    found: Floats = np.copysign(np.sqrt(abs(divergence) * 0.5), rate - expected)
    return found


def logistic(log_odds: Floats) -> Floats:
    """The chance at these odds. By tanh, which can't overflow."""
    chance: Floats = 0.5 + 0.5 * namespace(log_odds).tanh(0.5 * log_odds)
    return chance
