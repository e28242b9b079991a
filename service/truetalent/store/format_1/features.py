"""The club's own numbers, such as a projection, as evidence beside role and history."""

from dataclasses import dataclass

import numpy as np

from truetalent.sides.players import Players
from truetalent.stats.arrays import Bools, Floats
from truetalent.store.format_1.league import Chosen, Feature, News


@dataclass(frozen=True)
class Effect:
    """What the features that a player has do to his prior."""

    shift: Floats
    shift_variance: Floats
    explained: Floats
    missing: Bools


def known(pitcher: Bools, line: Floats, prior_theta: Floats) -> Floats:
    """What the prior knows without features, shape (4, n). Only the rest of a feature is news."""
    return np.array([np.ones(len(line)), pitcher, line, prior_theta])


def effect(features: list[Feature], players: Players, basis: Floats, chosen: Chosen) -> Effect:
    shift, variance, explained = np.zeros((3, len(players)))
    missing = np.zeros(len(players), bool)
    for feature in features:
        values = players.features.get(feature.name)
        if values is None:
            missing[:] = True
            continue
        news, absent = _news(feature.news, values, basis), np.isnan(values)
        shift += feature.coefficient * news
        variance += feature.coefficient_variance * news**2
        explained += feature.explained * ~absent
        missing |= absent
    return Effect(shift, variance, np.minimum(explained, chosen.most_explained), missing)


def _news(news: News, values: Floats, basis: Floats) -> Floats:
    apart = np.minimum(np.maximum(values, news.lowest), news.highest) - np.array(news.expected) @ basis
    return np.where(np.isnan(values), 0.0, np.minimum(np.maximum(apart, -news.reach), news.reach))
