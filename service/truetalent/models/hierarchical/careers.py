"""Players as the filter takes them. A fit and a prediction prepare them alike."""

from collections.abc import Mapping

import numpy as np

from truetalent.models.hierarchical import chain, lines, pitchers
from truetalent.models.hierarchical.constants import Constants
from truetalent.models.hierarchical.league import Kind, League
from truetalent.models.hierarchical.lines import Key, Lines
from truetalent.models.hierarchical.pitchers import Usage
from truetalent.models.hierarchical.projections import Projected, projected
from truetalent.models.hierarchical.talent import Careers, pitcher_widths, usual_deviation
from truetalent.models.hierarchical.terms import FULL_SEASON, Roles, Terms, terms_of
from truetalent.sides.players import Players
from truetalent.stats.arrays import Floats

PROJECTION_FEATURE = "projection"
# Below these odds of being a pitcher, a player's line is not looked at for signs of one.
_NEGLIGIBLE = 1e-6


def usage_of(at_bats: Floats, flag: Floats, seasons: dict[Key, Lines], roles: Roles) -> Usage:
    role = at_bats / max(roles.regular[0], 1.0)
    earlier = np.zeros(len(at_bats))
    for each in seasons.values():
        earlier[each.who] = np.maximum(earlier[each.who], each.trials[chain.HIT] / FULL_SEASON)
    return Usage(flag, np.maximum(role * at_bats / (at_bats + 8.0), earlier), np.maximum(role, earlier))


def both_priors(terms: Terms, level: Floats, kind: Kind, constants: Constants) -> tuple[Floats, Floats]:
    """The means, shape (2, links, n), and variances of each player's θ as a hitter and as a pitcher."""
    as_hitter = usual_deviation(terms, constants.steady + constants.late, kind)
    means = level[:, None] + np.array([as_hitter, constants.pitcher_gap @ terms.of_pitcher])
    widths = np.array([kind.widths, pitcher_widths(kind, constants)])
    return means, np.square(widths) * constants.spread.diagonal()


def careers_of(players: Players, flag: Floats, now: Lines, league: League) -> Careers:
    seasons, known = lines.seasons_of(players.history), league.pitchers
    terms = terms_of(players.role_at_bats, players["age"], seasons, league.roles)
    odds = pitchers.odds(
        usage_of(np.maximum(players.at_bats, players.role_at_bats), flag, seasons, league.roles),
        known.flagged,
        known.unflagged,
    )
    suspect = odds > _NEGLIGIBLE
    if not np.count_nonzero(suspect):
        return Careers(terms, np.zeros(len(players)), seasons)
    priors = both_priors(terms, known.level, league.kind, league.constants)
    odds *= suspect * pitchers.likelihood_ratio(lines.pooled(now, seasons), *priors)
    return Careers(terms, pitchers.as_predicted(odds, flag), seasons)


def is_projection(values: Floats) -> bool:
    """Whether a feature named `projection` holds averages, and not points or some index."""
    return not ((values <= 0) | (values >= 1)).any()


def preseason_of(players: Players, projection_feature: bool) -> Projected | None:
    columns: Mapping[str, Floats] = players.preseason_projection
    if projection_feature and PROJECTION_FEATURE in players.features:
        feature = players.features[PROJECTION_FEATURE]
        feature = np.where((feature > 0) & (feature < 1), feature, np.nan)
        own = columns.get("avg", feature)
        columns = {**columns, "avg": np.where(np.isnan(own), feature, own)}
    return projected(columns)
