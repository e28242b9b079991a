"""What a method is: the one interface between the estimators and everything that uses them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from truetalent.batting.players import Players
from truetalent.stats.arrays import Bools, Floats

# `method` and exactly the options that the method takes, with its defaults filled in.
Model = Mapping[str, Any]
# A fitted group as plain JSON: group, fitted, coefficients, prior, diagnostics and constants.
Group = dict[str, Any]


@dataclass(frozen=True)
class Estimate:
    """What a rule says of each player. Locations and sds are on the scale of θ, and all but `sd` finite."""

    theta: Floats
    # The share of `theta` that comes from the prior.
    weight: Floats
    # The posterior sd of his talent, the uncertainty of β̂ and τ included; NaN where there is no honest one.
    sd: Floats
    # The part of `sd` that everyone shares, through the league's level. It cancels in a comparison.
    shared_sd: Floats
    # How far talent moves before the season ends.
    drift_sd: Floats
    # The way to `theta`: the league alone, then with his covariates, then with his history too.
    population_theta: Floats
    covariates_theta: Floats
    prior_theta: Floats
    flags: Mapping[str, Bools] = field(default_factory=dict)


Rule = Callable[[Players], Estimate]


class Method(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def summary(self) -> str:
        """What it is for, in a sentence or two."""

    @property
    def options(self) -> Mapping[str, Any]:
        """The options that it honours, with their defaults."""

    def check(self, players: Players, model: Model) -> None:
        """Raise InvalidInputError if `fit` would. Cheap: the API calls it before it stores anything."""

    def fit(self, players: Players, model: Model) -> tuple[list[Group], list[str]]:
        """The fitted groups, and notes for the user."""

    def rule(self, groups: list[Group], model: Model) -> Rule:
        """Prepare, from the stored numbers alone, the function that predicts."""
