"""What predicts from a fit stored in format 1. It is frozen: such a fit must go on predicting the same."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from truetalent.models.method import Group, Model, Posterior, Question, Rule
from truetalent.models.registry import METHODS
from truetalent.sides.players import Players
from truetalent.store.format_1.league import League
from truetalent.store.format_1.rule import HierarchicalRule


class Format1:
    """The default model of that time is here. The papers' methods store today what they stored then."""

    stats = ("avg",)

    def reads(self, model: Model) -> Collection[str]:
        if model["method"] == "hierarchical":
            return ("history", "strikeouts", "home_runs", "features")
        return METHODS[model["method"]].reads(model)

    def rule(self, groups: list[Group], model: Model, fitted: Players) -> Rule:
        rule = (
            HierarchicalRule(League.model_validate(groups[0]["constants"]))
            if model["method"] == "hierarchical"
            else METHODS[model["method"]].rule(groups, model, fitted)
        )

        def with_unmarked_as_hitters(players: Players, question: Question) -> Posterior:
            return replace(rule(players, question), pitcher=np.fmax(players.pitcher, 0.0))

        return with_unmarked_as_hitters
