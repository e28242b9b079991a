"""What sort of league some players may be from, and how well each hypothesis explains one rate of theirs."""

from typing import NamedTuple

import numpy as np

from truetalent.stats.arrays import Bools, Floats

# The sd of the majors' level about the usual one, and times λ that of another league's; in talent's sds.
MAJORS_LEVEL, OTHER_LEVEL = 0.7, 1.6
# The majors' slopes in role, as they are and as the games so far make them look.
_AS_SEEN = (1.0, 2.0)
_WIDER = np.geomspace(1.2, 20.0, 14)


class Hypotheses(NamedTuple):
    """One in each position of the arrays."""

    chance: Floats
    # λ, which multiplies the majors' sd of talent, and what multiplies their slopes in role.
    width: Floats
    role_multiple: Floats
    level_sd: Floats

    @property
    def are_majors(self) -> Bools:
        found: Bools = self.level_sd == MAJORS_LEVEL
        return found

    @property
    def believed_multiple(self) -> Floats:
        """A slope that is steeper than talent's spread can explain is luck, which playing time follows."""
        return np.minimum(self.role_multiple, np.maximum(self.width / 1.5, 1.0))


def leagues(majors: float, others: float) -> Hypotheses:
    """The arguments multiply the majors' prior chance, and everything else's."""
    wider = 0.55 * (1 / _WIDER) / np.sum(1 / _WIDER)
    rows = [
        *((0.025, 1.0, multiple, 4.0) for multiple in _AS_SEEN),
        *((0.025, 1.0, multiple, OTHER_LEVEL) for multiple in (0.0, 0.5)),
        # Nothing stands between this and the majors: play follows luck, so a real season looks narrower
        # than it turns out to be.
        (1e-3, 0.1, 0.0, OTHER_LEVEL),
        *(
            (chance / len(multiples), width, multiple, OTHER_LEVEL * width)
            for chance, width in zip(wider, _WIDER, strict=True)
            for multiples in [(0.0, 1.0, max(width / 1.5, 2.0))]
            for multiple in multiples
        ),
    ]
    rows += [(0.175, 1.0, multiple, MAJORS_LEVEL) for multiple in _AS_SEEN]
    every = Hypotheses(*np.array(rows).T)
    return every._replace(chance=every.chance * np.where(every.are_majors, majors, others))


def stray_density(count: float) -> float:
    """The chance that a line is mistyped, spread over θ's range. Any list may hold a typo or two."""
    return min(0.1, 0.002 + 1.5 / max(count, 1.0)) / (np.pi / 2)


def densities(residual: Floats, variance: Floats, stray: float) -> tuple[Floats, Floats]:
    """Each residual's density under a normal with a floor, and the chance that it is no stray."""
    normal = np.exp(-0.5 * np.square(residual) / variance) / np.sqrt(2.0 * np.pi * variance)
    density = normal + stray
    return density, normal / density


def log_evidence(
    residual: Floats, variance: Floats, weight: Floats, usual: Floats, level_variance: Floats
) -> Floats:
    """The log-likelihood of each row of residuals, with their common level integrated out.

    That level has the prior N(`usual`, `level_variance`). The residuals must be roughly centred already.
    """
    density, inlier = densities(residual, variance, stray_density(weight.sum()))
    precision = inlier / variance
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
