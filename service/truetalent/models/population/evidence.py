"""How well a hypothesis explains the players' rates in one link, allowing for lines that were mistyped."""

import numpy as np

from truetalent.stats.arrays import Floats
from truetalent.stats.priors import LOG_FLOOR


def stray_density(count: float) -> float:
    """The chance that a line is mistyped, spread over θ's range. Any list may hold a typo or two."""
    return min(0.1, 0.002 + 1.5 / max(count, 1.0)) / (np.pi / 2)


def densities(residual: Floats, precision: Floats, stray: float) -> tuple[Floats, Floats]:
    """Each residual's density under a normal with a floor, and the chance that it is no stray."""
    normal = np.exp(np.maximum(-0.5 * np.square(residual) * precision, LOG_FLOOR))
    normal *= np.sqrt(precision * (0.5 / np.pi))
    density = normal + stray
    return density, normal / density


def log_evidence(
    residual: Floats, variance: Floats, weight: Floats, usual: Floats, level_variance: Floats
) -> Floats:
    """The log-likelihood of each row of residuals, with their common level integrated out.

    That level has the prior N(`usual`, `level_variance`). The residuals must be roughly centred already.
    """
    precision = 1.0 / variance
    density, inlier = densities(residual, precision, stray_density(weight.sum()))
    precision *= inlier
    information = precision @ weight + 1.0 / level_variance
    score = (precision * residual) @ weight + usual / level_variance
    level = (
        score * score / information - usual * usual / level_variance - np.log(information * level_variance)
    )
    found: Floats = np.log(density) @ weight + 0.5 * level
    return found


def robust_centre(residual: Floats, variance: Floats, weight: Floats) -> Floats:
    """Along the last axis: a weighted mean that far residuals hardly move."""
    precision = weight / variance
    near = precision
    for _ in range(3):
        centre = (near * residual).sum(axis=-1, keepdims=True) / (near.sum(axis=-1, keepdims=True) + 1e-9)
        near = precision / (1.0 + np.square(residual - centre) / (9.0 * variance))
    found: Floats = centre
    return found


def posterior(chance: Floats, evidence: Floats) -> tuple[Floats, float]:
    """Each hypothesis's chance, and the log of the marginal likelihood."""
    joint = np.log(chance / chance.sum() + 1e-300) + np.where(chance > 0, evidence, -np.inf)
    total = np.logaddexp.reduce(joint)
    return np.exp(joint - total), float(total)
