"""The estimators of `stats.methods` as methods for batting lines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from truetalent.errors import InvalidInputError
from truetalent.limits import MAX_AT_BATS
from truetalent.models.method import Group, Method, Model, Predictor, Rule, When
from truetalent.models.odd_lines import odd_line_notes, odd_lines
from truetalent.models.papers.covariates import (
    DEFAULT_COVARIATES,
    Design,
    check_covariates,
    fitted_ranges,
    values_of,
    variables_of,
)
from truetalent.models.papers.notes import dropped_note, missing_notes, stopped_note
from truetalent.models.papers.rule import PaperRule, observed
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.stats.arrays import Floats, Ints
from truetalent.stats.estimator import Estimator
from truetalent.stats.methods import all_estimators
from truetalent.stats.sample import Sample, orthonormal_basis

# The sd of the change in θ over the rest of a season, for nonpitchers and pitchers: 0.6 of each one's spread.
DRIFT_SD = [0.015, 0.036]


@dataclass(frozen=True)
class PaperMethod:
    estimator: Estimator

    stats = ("avg",)

    @property
    def name(self) -> str:
        return self.estimator.name

    @property
    def summary(self) -> str:
        return self.estimator.summary

    @property
    def options(self) -> Mapping[str, Any]:
        covariates = {"covariates": list(DEFAULT_COVARIATES)} if self.estimator.takes_covariates else {}
        return {
            **covariates,
            "min_at_bats": 11,
            "by_group": False,
            **self.estimator.options,
            "scale": "arcsine",
        }

    def check(self, players: Players, model: Model) -> None:
        check_covariates(model.get("covariates", ()), players)
        needed, limit = 1 + self.estimator.spare_rows, self.estimator.max_rows
        for group, members in _groups(players, model):
            who = "players" if group == "all" else group
            if len(members) < needed:
                other = "" if group == "all" else "set by_group to false, "
                raise InvalidInputError.at(
                    "players",
                    f"too few {who} to fit: {self.name} needs at least {needed} with {model['min_at_bats']} "
                    f"or more at-bats and got {len(members)}; send more, {other}or lower min_at_bats",
                    option="min_at_bats",
                )
            if limit and len(members) > limit and len(_distinct(players, members, model)[0]) > limit:
                raise InvalidInputError.at(
                    "players",
                    f"{self.name} compares every line with every other and takes at most {limit:,} distinct "
                    f"lines; send fewer {who}, or use gmleb",
                    option="method",
                )

    def fit(self, players: Players, model: Model, when: When) -> tuple[list[Group], list[Note]]:
        groups, notes = [], []
        for name, members in _groups(players, model):
            group, group_notes = self._fit_group(players, members, model, name)
            groups.append(group)
            notes += group_notes
        return groups, notes

    def reads(self, model: Model) -> list[str]:
        return [f"features.{name}" for name in variables_of(model.get("covariates", ()))]

    def for_side(self, side: Side) -> "PaperMethod":
        if self.stats[0] not in side.stats:
            message = f"{self.name} gives only batting averages; for {side.name}, use hierarchical or marcel"
            raise InvalidInputError.at("method", message, option="method")
        return self

    def as_fitted(self, groups: list[Group]) -> Predictor:
        return self

    def rule(self, groups: list[Group], model: Model, fitted: Players) -> Rule:
        return PaperRule(self.estimator, groups, model, fitted)

    def _fit_group(
        self, players: Players, members: Ints, model: Model, name: str
    ) -> tuple[Group, list[Note]]:
        lines, count = _distinct(players, members, model)
        hits, at_bats, pitcher = players.hits[lines], players.at_bats[lines], players.is_pitcher[lines]
        asked = list(dict.fromkeys(model.get("covariates", ())))
        values = {variable: values_of(players, variable)[lines] for variable in variables_of(asked)}
        ranges = fitted_ranges(values, pitcher, count)
        z = Design(asked, ranges)(list(values.values()), pitcher)[0]
        varied = np.flatnonzero(orthonormal_basis(z, count).diagonal())
        kept = varied[: len(members) - self.estimator.spare_rows]
        terms = [asked[row - 1] for row in kept[1:]]

        pooled, noise = _pooled(float(count @ hits), float(count @ at_bats), model["scale"])
        sample = Sample.of(observed(hits, at_bats, model["scale"]), noise / at_bats, z[kept], count)
        fit = self.estimator.fit(sample, **{option: model[option] for option in self.estimator.options})
        group: Group = {
            "group": name,
            "fitted": len(members),
            "coefficients": dict(zip(["intercept", *terms], fit.beta.tolist(), strict=True)),
            "prior": dict(fit.prior),
            "diagnostics": {
                "converged": fit.converged,
                "iterations": fit.iterations,
                "log_likelihood": fit.log_likelihood,
                "optimality_gap": fit.optimality_gap,
                "r_squared": fit.r_squared,
            },
            "constants": {
                **fit.constants,
                # In order, because a database need not keep the order of an object's keys.
                "terms": terms,
                "ranges": {variable: ranges[variable] for variable in variables_of(terms)},
                "at_bats_range": [float(at_bats.min()), float(at_bats.max())],
                "has_fitted": [bool((~pitcher).any()), bool(pitcher.any())],
                "pooled_average": pooled,
                "variance_per_at_bat": noise,
                "drift_sd": list(DRIFT_SD),
            },
        }
        crowded = [asked[row - 1] for row in varied[len(kept) :]]
        constant = [term for term in asked if term not in terms and term not in crowded]
        odd = odd_lines(players.hits[members], players.at_bats[members], players.is_pitcher[members])
        notes = [
            *dropped_note(name, constant, "the fitted players don't vary in it, or other terms say the same"),
            *dropped_note(name, crowded, "there are too few players"),
            *missing_notes(players, members, variables_of(terms)),
            *odd_line_notes(players, members[odd]),
            *stopped_note(name, fit),
        ]
        return group, notes


def _groups(players: Players, model: Model) -> Iterator[tuple[str, Ints]]:
    """The positions of those who are fitted together. A group with nobody to fit is left out."""
    enough = players.at_bats >= model["min_at_bats"]
    if not model["by_group"] or not enough.any():
        yield "all", np.flatnonzero(enough)
        return
    for name, members in (
        ("nonpitchers", enough & ~players.is_pitcher),
        ("pitchers", enough & players.is_pitcher),
    ):
        if members.any():
            yield name, np.flatnonzero(members)


def _distinct(players: Players, members: Ints, model: Model) -> tuple[Ints, Floats]:
    """One position for each distinct line, and how many have it. The order does not depend on the input's."""
    line = (players.at_bats * (MAX_AT_BATS + 1) + players.hits) * 2 + players.is_pitcher
    key = line[members].astype(np.int64)
    for name in variables_of(model.get("covariates", ())):
        if name in players.features:
            ranks = (
                np.unique(part, return_inverse=True)[1] for part in (key, players.features[name][members])
            )
            key = next(ranks) * len(members) + next(ranks)
    order = np.argsort(key)
    starts = np.flatnonzero(np.diff(key[order], prepend=-1))
    return members[order[starts]], np.diff(starts, append=len(key)).astype(np.float64)


def _pooled(hits: float, at_bats: float, scale: str) -> tuple[float, float]:
    """The pooled average, and the c of v = c/N, which must be positive even if nobody has a hit."""
    inside = min(max(hits, 0.25), at_bats - 0.25) / at_bats
    return hits / at_bats, 0.25 if scale == "arcsine" else inside * (1 - inside)


PAPER_METHODS: list[Method] = [PaperMethod(estimator) for estimator in all_estimators().values()]
