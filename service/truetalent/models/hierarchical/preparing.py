"""Players, as they were sent, to what the filter takes. A fit and a prediction prepare them alike."""

from collections.abc import Mapping

import numpy as np

from truetalent.models.filter.chain import links_behind, links_seen
from truetalent.models.filter.cohort import Projected
from truetalent.models.filter.lines import Lines
from truetalent.models.filter.projections import projected
from truetalent.models.filter.usage import Roles, Usage
from truetalent.models.hierarchical import bullpen
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.stats.arrays import Bools, Floats

PROJECTION_FEATURE = "projection"


def links_in(players: Players, side: Side) -> set[str]:
    """Those that their lines measure, and that their projections speak of."""
    measured = (links_seen(side, frozenset(each.numbers)) for each in (players, players.history))
    return links_behind(side, [*players.preseason_projection, *players.current_projection]).union(*measured)


def usage_of(players: Players, others: Lines, roles: Roles, record_trials: float) -> Usage:
    traits = bullpen.traits_of(players) if bullpen.has_bullpen(players) else {}
    return Usage(players.role_trials, players["age"], others, roles, record_trials, traits)


def could_be_averages(values: Floats) -> Bools:
    return (values > 0) & (values < 1)


def is_projection(values: Floats) -> bool:
    """Whether a feature named `projection` holds averages, and not some index. Most values decide."""
    return bool(2 * could_be_averages(values).sum() >= (~np.isnan(values)).sum())


def preseason_of(players: Players, side: Side, projection_feature: bool) -> Projected | None:
    columns: Mapping[str, Floats] = players.preseason_projection
    if projection_feature and PROJECTION_FEATURE in players.features:
        feature = players.features[PROJECTION_FEATURE]
        feature = np.where(could_be_averages(feature), feature, np.nan)
        own = columns.get("avg", feature)
        columns = {**columns, "avg": np.where(np.isnan(own), feature, own)}
    return projected(columns, side)


def ordinary_features(players: Players, projection_feature: bool) -> Mapping[str, Floats]:
    left_out = PROJECTION_FEATURE if projection_feature else None
    return {name: column for name, column in players.features.items() if name != left_out}


def has_record(players: Players) -> Bools:
    """Whether each has a line at any level, or a projection."""
    found: Bools = players.trials > 0
    if np.count_nonzero(found) == len(found):
        return found
    found[players.history.player[players.history[players.side.unit] > 0]] = True
    feature = [players.features[PROJECTION_FEATURE]] if PROJECTION_FEATURE in players.features else []
    for column in *players.preseason_projection.values(), *players.current_projection.values(), *feature:
        found |= ~np.isnan(column)
    return found
