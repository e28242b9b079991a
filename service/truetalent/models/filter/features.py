"""The club's own numbers, such as a projection, as evidence beside role and history.

They are fitted to this season's line alone. Earlier seasons are what projections are made from, so a fit
to those would find every projection excellent, and count history twice.
"""

from collections.abc import Iterator, Mapping, Sequence
from statistics import NormalDist

import numpy as np
from pydantic import BaseModel, ConfigDict

from truetalent.errors import quoted
from truetalent.models.filter.chain import LEAD
from truetalent.models.filter.lines import Lines
from truetalent.sides.notes import Note
from truetalent.sides.transform import inside, logistic
from truetalent.stats.arrays import Bools, Floats, Ints
from truetalent.stats.kalman import Gaussian

_SWEEPS = 30
_FEWEST_PLAYERS = 8
_COPY_CORRELATION = 0.85
# The sd of a useful feature's effect as a share of talent's, and the most of talent that all may explain.
_EFFECT_SD, _MOST_EXPLAINED = 0.5, 0.9
# What they seem to explain includes any talent beyond the league's assumed spread, so not all is credited.
_CREDITED = 0.85


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class News(_Stored):
    """The part of a feature that the model does not know already."""

    lowest: float
    highest: float
    # Its regression on `known`, and the furthest that a fitted player was from that.
    expected: list[float]
    reach: float


class Feature(_Stored):
    """A feature moves the lead's θ by `coefficient` times its news."""

    name: str
    news: News
    coefficient: float
    coefficient_variance: float
    # The share of talent's prior variance that it explains.
    explained: float
    # How surely it is free of this season's luck. The three numbers above are already multiplied by it.
    trust: float


def known(outsider: Floats, role: Floats, prior: Gaussian) -> Floats:
    """What the prior knows without features, shape (4, n). Only the rest of a feature is news."""
    return np.array([np.ones(len(role)), outsider, role, prior.mean[LEAD]])


def effect(
    features: Sequence[Feature], columns: Mapping[str, Floats], basis: Floats, prior: Gaussian
) -> Gaussian:
    """The other links follow the lead as far as they go with them."""
    shift, error, explained = np.zeros((3, basis.shape[1]))
    for feature in features:
        values = columns.get(feature.name, np.full(len(shift), np.nan))
        news, absent = _news(feature.news, values, basis), np.isnan(values)
        shift += feature.coefficient * news
        error += feature.coefficient_variance * news**2
        explained += feature.explained * ~absent
    variance = prior.covariance[LEAD, LEAD]
    along = prior.covariance[LEAD] / variance
    change = error - _CREDITED * np.minimum(explained, _MOST_EXPLAINED) * variance
    return Gaussian(prior.mean + along * shift, prior.covariance + along[:, None] * along * change)


def _news(news: News, values: Floats, basis: Floats) -> Floats:
    apart = np.minimum(np.maximum(values, news.lowest), news.highest) - np.array(news.expected) @ basis
    return np.where(np.isnan(values), 0.0, np.minimum(np.maximum(apart, -news.reach), news.reach))


def fit_features(
    columns: Mapping[str, Floats], now: Lines, basis: Floats, prior: Gaussian, counted: Bools
) -> list[Feature]:
    """Regress the surprises of the `counted` players, who have played this season, on their features."""
    now, basis = now.take(np.flatnonzero(counted)), basis[:, counted]
    values = {name: columns[name][counted] for name in sorted(columns)}
    prior_theta, talent = inside(basis[-1]), prior.variance[LEAD, counted]
    weight = 1 / (0.25 / now.trials[LEAD] + talent)
    names = [name for name in values if not _repeats_a_count(values[name], now)]
    found = {name: news for name in names if (news := _fit_news(values[name], basis, weight))}
    if not found:
        return []
    # By the tangent at his prior, which unlike y is unbiased at few at-bats.
    surprise = now.successes[LEAD] / now.trials[LEAD] - np.sin(prior_theta) ** 2
    surprise /= np.maximum(np.sin(2 * prior_theta), 0.1)
    design = np.array([_news(news, values[name], basis) for name, news in found.items()])
    # Units in which a coefficient of 1 explains all the talent of those who have the feature.
    information = np.array([weight @ (talent * ~np.isnan(values[name])) for name in found])
    unit = np.sqrt(information / np.einsum("ji,ji,i->j", design, design, weight))
    design *= unit[:, None]
    gram, moments = (design * weight) @ design.T, design @ (weight * surprise)

    # One that explains more than all talent must hold this season's luck. It is distrusted by degrees,
    # from a standard error past that point, and one that is left out takes no credit from the others.
    trust = np.array([NormalDist(-1).cdf(z) for z in (information - abs(moments)) / np.sqrt(information)])
    mean, variance = _sparse_regression(gram, moments, _EFFECT_SD, np.flatnonzero(trust > 0.1))
    explained = np.maximum(mean * (gram @ mean) / information, 0.0)
    cut = _MOST_EXPLAINED / max(explained.sum(), _MOST_EXPLAINED)
    mean *= np.sqrt(cut)
    return [
        Feature(
            name=name,
            news=news,
            coefficient=trust[j] * mean[j] * unit[j],
            coefficient_variance=trust[j] * variance[j] * unit[j] ** 2,
            explained=trust[j] * cut * explained[j],
            trust=trust[j],
        )
        for j, (name, news) in enumerate(found.items())
    ]


def feature_notes(names: list[str], features: Sequence[Feature]) -> Iterator[Note]:
    for name in sorted(set(names) - {feature.name for feature in features}):
        yield Note(
            f"The feature {quoted(name)} was left out: fewer than {_FEWEST_PLAYERS} players who have played "
            "have it, or it says nothing that the model does not know.",
            "ignored_input",
        )
    for feature in features:
        if feature.trust < 0.5:
            yield Note(
                f"The feature {quoted(feature.name)} was given little or no weight: it follows this season's "
                "results more closely than talent could, and would count them twice. Send it as it stood "
                "before the season, or as current_projection if it is one.",
                "ignored_input",
            )


def _repeats_a_count(values: Floats, now: Lines) -> bool:
    """Whether it is the rate of one of this season's other counts over again, which the model reads."""
    for link in range(LEAD + 1, len(now.trials)):
        both = ~np.isnan(values) & (now.trials[link] > 0)
        if np.count_nonzero(both) >= _FEWEST_PLAYERS:
            trials = now.trials[LEAD, both]
            (first, between), (_, second) = np.cov(
                values[both], now.successes[link, both] / trials, aweights=trials
            )
            if between**2 > _COPY_CORRELATION**2 * first * second:
                return True
    return False


def _fit_news(values: Floats, basis: Floats, weight: Floats) -> News | None:
    """A feature's range and what the model expects of it; None where nothing of it is news."""
    has = ~np.isnan(values)
    given = np.sort(values[has])
    if len(given) < _FEWEST_PLAYERS:
        return None
    # The range reaches a little past all but the extremes, which may be typos.
    extremes = 1 + len(given) // 100
    low, high = given[extremes], given[-1 - extremes]
    lowest, highest = max(given[0], low - (high - low) / 2), min(given[-1], high + (high - low) / 2)
    held, root, basis = np.clip(values[has], lowest, highest), np.sqrt(weight[has]), basis[:, has]
    expected = np.linalg.lstsq((basis * root).T, held * root, rcond=1e-4)[0]
    reach = abs(held - expected @ basis).max()
    if high == low or reach < max(1e-3 * (high - low), 1e-100):
        return None
    return News(lowest=lowest, highest=highest, expected=expected.tolist(), reach=reach)


def _sparse_regression(gram: Floats, moments: Floats, sd: float, among: Ints) -> tuple[Floats, Floats]:
    """Posterior means and variances of coefficients, each 0 or else N(0, sd²).

    A lone one is as likely as not to be useful, and of many, half of one is expected to be. By mean-field
    updates, one at a time. Those not `among` the candidates stay at 0.
    """
    mean, variance = np.zeros((2, len(moments)))
    slab_variance = 1 / (np.diag(gram) + sd**-2)
    # The strongest goes first, so that of two near copies it is the better that is kept.
    order = among[np.argsort(-(moments**2 * slab_variance)[among], kind="stable")]
    for j in np.tile(order, _SWEEPS if len(order) > 1 else 1):
        slab_mean = slab_variance[j] * (moments[j] - gram[j] @ mean + gram[j, j] * mean[j])
        log_odds = (
            np.log(slab_variance[j] / (sd * (2 * len(order) - 1)) ** 2) + slab_mean**2 / slab_variance[j]
        ) / 2
        useful = logistic(log_odds)
        mean[j] = useful * slab_mean
        variance[j] = useful * (slab_variance[j] + (1 - useful) * slab_mean**2)
    return mean, variance
