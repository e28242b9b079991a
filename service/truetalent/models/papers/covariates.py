"""Covariates by name to the rows of a design matrix, held to the range that a fit saw."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import mul
from typing import Any

import numpy as np

from truetalent.errors import InvalidInputError, Problem, quoted
from truetalent.sides.options import unknown_name
from truetalent.sides.players import Players
from truetalent.stats.arrays import Bools, Floats

DEFAULT_COVARIATES = ["pitcher", "at_bats", "pitcher:at_bats"]
MAX_FACTORS = 3
# For each variable: its low, high and mean, each as [nonpitchers, pitchers].
Ranges = dict[str, dict[str, list[float]]]


def variables_of(terms: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for term in terms for name in term.split(":")))


def check_covariates(terms: Sequence[str], players: Players) -> None:
    known = ["pitcher", "at_bats", *players.features]
    messages = [
        f"{quoted(term)} has too many factors; multiply at most {MAX_FACTORS}"
        for term in terms
        if term.count(":") >= MAX_FACTORS
    ]
    messages += [unknown_name(name, known, "covariate") for name in variables_of(terms) if name not in known]
    if messages:
        raise InvalidInputError(Problem(None, "covariates", message, "covariates") for message in messages)


def values_of(players: Players, name: str) -> Floats:
    if name == "at_bats":
        return players.role_trials
    if name == "pitcher":
        return players.is_pitcher.astype(np.float64)
    return players.features[name] if name in players.features else np.full(len(players), np.nan)


def fitted_ranges(values: Mapping[str, Floats], pitcher: Bools, count: Floats) -> Ranges:
    """Pitchers with terms of their own get their own range, or their line would run far past them."""
    classes = (~pitcher, pitcher) if "pitcher" in values else (np.ones(len(pitcher), bool),) * 2
    ranges = {}
    for name, column in values.items():
        given = ~np.isnan(column)
        ends = []
        for members in classes:
            among = given & members if (given & members).any() else given
            seen, weights = (column[among], count[among]) if among.any() else (np.zeros(1), np.ones(1))
            ends.append(
                (seen.min(), seen.max(), np.clip(weights @ seen / weights.sum(), seen.min(), seen.max()))
            )
        ranges[name] = dict(zip(("low", "high", "mean"), np.array(ends).T.tolist(), strict=True))
    return ranges


class Design:
    """The intercept and `terms`, for any players."""

    def __init__(self, terms: Sequence[str], ranges: Mapping[str, Any]) -> None:
        self.variables = variables_of(terms)
        self._factors = [[self.variables.index(name) for name in term.split(":")] for term in terms]
        self._has_features = not {"pitcher", "at_bats"}.issuperset(self.variables)
        table = [[ranges[name][end] for name in self.variables] for end in ("low", "high", "mean")]
        self._ranges = np.array(table).reshape(3, len(self.variables), 2)

    def __call__(self, values: Sequence[Floats], pitcher: Bools) -> tuple[Floats, dict[str, Bools]]:
        """The matrix, shape (1 + terms, players), from the columns of `variables`; and its flags."""
        z = np.empty((1 + len(self._factors), len(pitcher)))
        z[0] = 1.0
        if not self._factors:
            return z, {}
        given = np.array(values)
        flags: dict[str, Any] = {}
        ranges = self._ranges.take(pitcher, axis=2)
        if self._has_features:
            missing = np.isnan(given)
            given, flags["missing_covariate"] = np.where(missing, ranges[2], given), missing.any(axis=0)
        held = np.minimum(np.maximum(given, ranges[0]), ranges[1])
        for row, factors in enumerate(self._factors, 1):
            z[row] = reduce(mul, map(held.__getitem__, factors))
        flags["outside_fit"] = np.logical_or.reduce(held != given)
        return z, flags
