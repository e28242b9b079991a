"""Fitting and predicting with no service, and the stored rule worked out as a user would."""

import json

import numpy as np

from truetalent.analysis.predicting import predict
from truetalent.models.fitting import fit_population
from truetalent.models.registry import resolved
from truetalent.sides.checks import checked_players
from truetalent.sides.options import ModelOptions, PredictOptions


def lines(hits, at_bats, pitcher=False, **more):
    hits, at_bats, pitcher = np.broadcast_arrays(*map(np.atleast_1d, (hits, at_bats, pitcher)))
    return checked_players({"hits": hits * 1.0, "at_bats": at_bats * 1.0, "pitcher": pitcher * 1.0, **more})


def simulated(count=400, seed=0):
    """Hits, at-bats and pitcher flags of a simulated first half."""
    random = np.random.default_rng(seed)
    pitcher = random.random(count) < 0.15
    at_bats = random.integers(0, np.where(pitcher, 45, 330))
    talent = np.where(pitcher, 0.14, 0.235 + at_bats / 8000) + random.normal(0, 0.025, count)
    return random.binomial(at_bats, talent), at_bats, pitcher


def model_of(**options):
    return resolved(ModelOptions(**options))


def fitted(players, **options):
    """A fit whose groups have been through strict JSON with their keys reordered, as a database may do."""
    fit = fit_population(players, model_of(**options))
    groups = json.loads(json.dumps(fit.groups, allow_nan=False, sort_keys=True))
    assert groups == fit.groups
    return type(fit)(fit.model, groups, fit.notes, fit.players)


def predicted(fit, players=None, **options):
    return predict(fit, players, PredictOptions(**options))


def arcsine(hits, at_bats):
    return np.arcsin(np.sqrt((hits + 0.25) / (at_bats + 0.5)))


def line_of(group, players):
    """β̂'z, for players within the fitted range."""
    columns = {"intercept": 1.0, "pitcher": players.pitcher, "at_bats": players.at_bats, **players.features}
    line = np.zeros(len(players))
    for term, coefficient in group["coefficients"].items():
        line += coefficient * np.prod([columns[name] for name in term.split(":")], axis=0)
    return line


def mixture(group, players, atoms=None):
    """Each player's θ at each atom, and the density of his y there; both of shape (atoms, players)."""
    sigma = 0.5 / np.sqrt(players.at_bats)
    atoms = np.array(group["prior"]["atoms"] if atoms is None else atoms)[:, None]
    theta = line_of(group, players) + atoms * (sigma if group["prior"]["unit"] == "sigma" else 1)
    deviate = (arcsine(players.hits, players.at_bats) - theta) / sigma
    return theta, np.exp(-0.5 * deviate**2) / (sigma * np.sqrt(2 * np.pi))
