"""The model as a `Method`: what it checks, and what it stores."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from truetalent.errors import InvalidInputError
from truetalent.models.hierarchical import summary
from truetalent.models.hierarchical.careers import PROJECTION_FEATURE
from truetalent.models.hierarchical.constants import Constants, shipped
from truetalent.models.hierarchical.league import League
from truetalent.models.hierarchical.learning import learn
from truetalent.models.hierarchical.notes import notes_on
from truetalent.models.hierarchical.rule import HierarchicalRule
from truetalent.models.inputs import EVERY_INPUT
from truetalent.models.method import Group, Model, Rule
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.stat_table import STATS
from truetalent.stats.arrays import Bools

# So many players fix a league's level to a quarter of a point, and more would only take time.
MOST_LEARNED_FROM = 20_000


@dataclass(frozen=True)
class Hierarchical:
    # Others than the shipped ones, for the benchmarks that derive and test them.
    constants: Constants | None = None

    name = "hierarchical"
    summary = (
        "The default, and the most accurate, for every stat. It needs only hits and at-bats, uses whatever "
        "else each player has, and suits one roster or a list of targets as well as a league."
    )

    @property
    def stats(self) -> Collection[str]:
        return STATS

    @property
    def options(self) -> Mapping[str, Any]:
        return {"league": "auto", "min_at_bats": 1}

    def reads(self, model: Model) -> Collection[str]:
        return {*EVERY_INPUT, f"features.{PROJECTION_FEATURE}"}

    def check(self, players: Players, model: Model) -> None:
        if not _members(players, model).any():
            needed = model["min_at_bats"]
            remedy = (
                "an at-bat, a history or a projection; send one"
                if needed == 1
                else f"{needed} at-bats; lower min_at_bats"
            )
            message = f"too few players to fit: there is no player with {remedy}"
            raise InvalidInputError.at("players", message, option=None if needed == 1 else "min_at_bats")

    def fit(self, players: Players, model: Model) -> tuple[list[Group], list[Note]]:
        flag, members = players.pitcher_flags(players), _members(players, model)
        if not members.all():
            players, flag = players.take(members), flag[members]
        sample, sample_flag = players, flag
        if len(players) > MOST_LEARNED_FROM:
            order = np.lexsort((players.hits, players.at_bats, flag))
            chosen = order[np.linspace(0, len(order) - 1, MOST_LEARNED_FROM).astype(np.int64)]
            sample, sample_flag = players.take(chosen), flag[chosen]
        league, found = learn(sample, sample_flag, model["league"], self.constants or shipped())
        seen = {
            "at_bats_range": (float(players.at_bats.min()), float(players.at_bats.max())),
            "has_fitted": (bool((flag != 1).any()), bool((flag == 1).any())),
        }
        league = league.model_copy(update=seen)
        group: Group = {
            "group": "all",
            "fitted": len(players),
            "league": league.kind.name if model["league"] == "auto" else model["league"],
            "coefficients": summary.coefficients(league, players),
            "prior": summary.prior(league, found.leagues),
            "diagnostics": {
                # The posterior is a closed form on a grid: there is no search that could stop short.
                "converged": True,
                "iterations": 1,
                "log_likelihood": found.log_likelihood,
                "optimality_gap": None,
                "r_squared": summary.r_squared(
                    sample, np.where(sample_flag == 1, found.means[1], found.means[0])
                ),
            },
            "constants": league.model_dump(mode="json"),
        }
        return [group], list(notes_on(players, flag, league, model["league"]))

    def rule(self, groups: list[Group], model: Model, fitted: Players) -> Rule:
        return HierarchicalRule(League.model_validate(groups[0]["constants"]), fitted)


def _members(players: Players, model: Model) -> Bools:
    """Those who inform the fit. At the least `min_at_bats`, an earlier season or a projection will do."""
    members: Bools = players.at_bats >= model["min_at_bats"]
    if model["min_at_bats"] == 1:
        members[players.history.player[players.history.at_bats > 0]] = True
        feature = [players.features[PROJECTION_FEATURE]] if PROJECTION_FEATURE in players.features else []
        for column in *players.preseason_projection.values(), *players.current_projection.values(), *feature:
            members |= ~np.isnan(column)
    return members


HIERARCHICAL = Hierarchical()
