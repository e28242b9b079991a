"""Predictions from the stored groups of one of the papers' methods."""

import numpy as np

from truetalent.models.averages import explained
from truetalent.models.method import Belief, Group, Model, Posterior, Question
from truetalent.models.papers.covariates import Design, values_of
from truetalent.sides.players import Players
from truetalent.sides.transform import observed_theta, to_average, to_theta
from truetalent.stats.arrays import Bools, Floats
from truetalent.stats.estimator import Estimator
from truetalent.stats.posterior import Shrunk


def observed(hits: Floats, at_bats: Floats, scale: str) -> Floats:
    """y, on the scale that is shrunk."""
    return observed_theta(hits, at_bats) if scale == "arcsine" else hits / np.maximum(at_bats, 1)


class PaperRule:
    def __init__(self, estimator: Estimator, groups: list[Group], model: Model, fitted: Players) -> None:
        self._fitted = fitted
        self._groups = [_GroupRule(estimator, group, model) for group in groups]
        self._min_at_bats = float(model["min_at_bats"])
        self._drift_sd = np.array(groups[0]["constants"]["drift_sd"])
        self._unseen = ~np.any([group["constants"]["has_fitted"] for group in groups], axis=0)
        self._any_unseen = bool(self._unseen.any())
        means = [group["constants"]["mean_prior"] for group in groups]
        population = np.average(means, weights=[group["fitted"] for group in groups], keepdims=True)
        self._league = to_average(population if model["scale"] == "arcsine" else to_theta(population)).item()

    def __call__(self, players: Players, question: Question) -> Posterior:
        pitcher = players.is_pitcher
        found, flags = self._groups[0](players, pitcher)
        if len(self._groups) == 2 and pitcher.any():
            theirs, their_flags = self._groups[1](players, pitcher)
            found = Shrunk(*np.where(pitcher, theirs, found))
            flags = {
                name: np.where(pitcher, their_flags.get(name, False), flags.get(name, False))
                for name in {**flags, **their_flags}
            }
        flags, sd = {"few_at_bats": players.at_bats < self._min_at_bats, **flags}, found.sd
        if self._any_unseen:
            flags["unseen_group"] = self._unseen.take(pitcher)
            sd = np.where(flags["unseen_group"], np.nan, sd)
        drift_sd = self._drift_sd.take(pitcher)
        belief = Belief(found.mean, found.prior_mean, sd, found.shared_sd, drift_sd, self._league)
        posterior = Posterior({"avg": belief}, found.weight, players.outsider_flags(self._fitted), flags)
        return explained(posterior, found.prior_mean) if question.explain else posterior


class _GroupRule:
    def __init__(self, estimator: Estimator, group: Group, model: Model) -> None:
        constants = group["constants"]
        beta = np.array([group["coefficients"][term] for term in ["intercept", *constants["terms"]]])
        self._posterior = estimator.rule(beta, group["prior"], constants)
        self._design = Design(constants["terms"], constants["ranges"])
        self._scale: str = model["scale"]
        self._precision_per_at_bat: float = 1 / constants["variance_per_at_bat"]
        self._pooled = float(to_theta(np.array(constants["pooled_average"])))
        # With fewer at-bats than this a player is given the pooled average.
        self._pooled_below = {"posterior": 0, "own": 1, "pooled": model["min_at_bats"]}[estimator.unfitted]
        self._held_at_bats = constants["at_bats_range"] if group["prior"]["unit"] == "sigma" else None

    def __call__(self, players: Players, pitcher: Bools) -> tuple[Shrunk, dict[str, Bools]]:
        """The posterior on the scale of θ, and flags."""
        at_bats = players.at_bats
        z, flags = self._design([values_of(players, name) for name in self._design.variables], pitcher)
        y = observed(players.hits, at_bats, self._scale)
        found = self._posterior(y, at_bats * self._precision_per_at_bat, z)
        if self._held_at_bats and "at_bats" not in self._design.variables:
            outside = (at_bats < self._held_at_bats[0]) | (at_bats > self._held_at_bats[1])
            flags["outside_fit"] = outside | flags.get("outside_fit", False)
        if self._scale == "average":
            # The arcsine root's slope at the pooled average, where the model fixes the variance.
            slope = 0.5 * self._precision_per_at_bat**0.5
            mean, prior_mean = to_theta(found.mean), to_theta(found.prior_mean)
            found = Shrunk(mean, prior_mean, found.weight, found.sd * slope, found.shared_sd * slope)
        if self._pooled_below and (few := at_bats < self._pooled_below).any():
            pooled = np.array([[self._pooled], [self._pooled], [1.0], [np.nan], [0.0]])
            found = Shrunk(*np.where(few, pooled, found))
        return found, flags
