"""The terms of a player's prior mean. Each is a number for each player, and the constants give it slopes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from truetalent.models.filter.usage import FULL_SEASON, OUTSIDERS_ROLE, Usage, role
from truetalent.stats.arrays import Floats

# The trials at which a player's role adds half of what it can to a projection.
_PROJECTED_TRIALS = 5.0
# `Usage.summer` after a week or so.
_SEASON_BEGUN = 0.25


class Term(NamedTuple):
    # The step of an explanation that it belongs to. One of `age` or `minors` is 0 if nobody has those.
    step: str
    value: Callable[[Usage], Floats | float]


def _has_played(use: Usage) -> Floats:
    return use.trials / (use.trials + _PROJECTED_TRIALS)


TERMS: dict[str, Term] = {
    "intercept": Term("role", lambda use: 1.0),
    "summer": Term("role", lambda use: use.summer),
    "role": Term("role", lambda use: use.now.above_typical),
    "bench": Term("role", lambda use: use.now.bench),
    "everyday": Term("role", lambda use: use.everyday),
    # Where last season was not sent, this one's use has to say more.
    "unknown": Term("role", lambda use: use.unknown),
    "unknown summer": Term("role", lambda use: use.unknown * use.summer),
    "unknown role": Term("role", lambda use: use.unknown * use.now.above_typical),
    "unknown bench": Term("role", lambda use: use.unknown * use.now.bench),
    "unknown everyday": Term("role", lambda use: use.unknown * use.everyday),
    "last role": Term("role", lambda use: use.last.above_typical),
    "last bench": Term("role", lambda use: use.last.bench),
    "earlier role": Term("role", lambda use: use.before_last.above_typical),
    "last role alone": Term("role", lambda use: use.last.above_typical * (1.0 - use.before_last.known)),
    "rookie": Term("role", lambda use: use.rookie),
    "rookie role": Term("role", lambda use: use.rookie * use.now.above_typical),
    "no record": Term("role", lambda use: use.no_record),
    "passed over": Term("role", lambda use: use.no_record * min(use.summer / _SEASON_BEGUN, 1.0)),
    "no age": Term("role", lambda use: use.no_age),
    "no age role": Term("role", lambda use: use.no_age * use.now.above_typical),
    "age": Term("age", lambda use: use.older),
    "age squared": Term("age", lambda use: use.older**2),
    "unproven age": Term("age", lambda use: use.older * use.last.known * use.unproven),
    "age role": Term("age", lambda use: use.older * use.now.above_typical),
    "unknown age": Term("age", lambda use: use.unknown * use.older),
    "unknown age squared": Term("age", lambda use: use.unknown * use.older**2),
    "farm": Term("minors", lambda use: use.farm),
    "prospect": Term("minors", lambda use: use.farm * use.unproven),
    "prospect age": Term("minors", lambda use: use.farm * use.unproven * use.older),
    "last triple-A role": Term("minors", lambda use: role(use.trials_in(1, level=1), FULL_SEASON)),
    "relief": Term("role", lambda use: use.trait("relief")),
    "relief summer": Term("role", lambda use: use.trait("relief") * use.summer),
    "relief role": Term("role", lambda use: use.trait("relief") * use.now.above_typical),
    "relief last role": Term("role", lambda use: use.trait("relief") * use.last.above_typical),
    "relief age": Term("age", lambda use: use.trait("relief") * use.older),
    "long relief": Term("role", lambda use: use.trait("long relief")),
    "deep starts": Term("role", lambda use: use.trait("deep starts")),
    "closer": Term("role", lambda use: use.trait("closer")),
    "left-handed": Term("hand", lambda use: use.trait("left-handed")),
    # An outsider's own role.
    "outsider role": Term("role", lambda use: use.now.known * np.minimum(use.now.role / OUTSIDERS_ROLE, 1.0)),
    # What this season's use adds to a projection, which knows the rest.
    "played summer": Term("role", lambda use: _has_played(use) * use.summer),
    "played role": Term("role", lambda use: _has_played(use) * use.now.above_typical),
    "played bench": Term("role", lambda use: _has_played(use) * use.now.bench),
    # A league of its own learns these three: see `population.growth`.
    "everyone": Term("growth", lambda use: 1.0),
    "seasons played": Term("growth", lambda use: use.seasons_played),
    "from the first": Term("growth", lambda use: 1.0 * (use.seasons_played == use.roles.depth)),
}


def term_values(usage: Usage, names: tuple[str, ...]) -> Floats:
    """Shape (names, players)."""
    if names not in usage.terms:
        values = np.zeros((len(names), len(usage.trials)))
        is_sent = {"age": not usage.no_age.all(), "minors": np.count_nonzero(usage.others.level) > 0}
        for row, name in enumerate(names):
            if is_sent.get(TERMS[name].step, True):
                values[row] = TERMS[name].value(usage)
        usage.terms[names] = values
    return usage.terms[names]
