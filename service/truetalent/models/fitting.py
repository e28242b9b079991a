"""A model fitted to a population."""

from dataclasses import dataclass
from functools import cached_property

from truetalent.batting.players import Players
from truetalent.models.method import Estimate, Group, Model, Rule
from truetalent.models.registry import METHODS


@dataclass(frozen=True)
class Fitted:
    model: Model
    groups: list[Group]
    notes: list[str]
    players: Players

    @cached_property
    def rule(self) -> Rule:
        return METHODS[self.model["method"]].rule(self.groups, self.model)

    @cached_property
    def own_estimate(self) -> Estimate:
        return self.rule(self.players)


def check_population(players: Players, model: Model) -> None:
    METHODS[model["method"]].check(players, model)


def fit_population(players: Players, model: Model) -> Fitted:
    check_population(players, model)
    groups, notes = METHODS[model["method"]].fit(players, model)
    return Fitted(model, groups, notes, players)
