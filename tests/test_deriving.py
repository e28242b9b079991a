"""The constants of a small simulated league are found again from its seasons."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.deriving.cases import case_of, in_few_shapes
from benchmarks.deriving.descent import Descent
from benchmarks.deriving.loss import Loss, Scored
from benchmarks.deriving.parameters import Parameters, Size
from truetalent.models.filter.chain import chain_of
from truetalent.models.filter.usage import over_usual_age
from truetalent.models.population.majors import known_levels
from truetalent.sides.batting import BATTING
from truetalent.sides.checks import checked_players
from truetalent.sides.players import History
from truetalent.sides.transform import to_average

CHAIN, YEAR, PLAYERS = chain_of(BATTING, ["strikeouts"]), 2015, 500
# Each is far from where the derivation starts: sds of .025 and .065 with no correlation, and no slopes.
SDS, CORRELATION, KEPT = np.array([0.04, 0.045]), -0.6, 0.75
AGE_SLOPES = np.array([-0.015, 0.03])


def simulated_season(random):
    """Last season, this one so far, and the rest of it."""
    spread = SDS * SDS[:, None] * np.array([[1, CORRELATION], [CORRELATION, 1]])
    then, new = random.multivariate_normal([0, 0], spread, (2, PLAYERS)).transpose(0, 2, 1)
    age, levels = random.integers(21, 36, PLAYERS) * 1.0, known_levels(CHAIN, YEAR).levels
    usual, now = AGE_SLOPES[:, None] * over_usual_age(age), KEPT * then + np.sqrt(1 - KEPT**2) * new

    def line(theta, most, prefix=""):
        hit, strikeout = to_average(theta)
        at_bats = random.integers(most // 2, most, PLAYERS)
        hits = random.binomial(at_bats, hit)
        counts = {"at_bats": at_bats, "hits": hits, "strikeouts": random.binomial(at_bats - hits, strikeout)}
        return {prefix + name: count * 1.0 for name, count in counts.items()}

    last = line(levels[:, 1:2] + usual + then, 600) | {"seasons_ago": np.ones(PLAYERS)}
    theta = levels[:, :1] + usual + now
    columns = line(theta, random.choice([60, 300])) | line(theta, 500, "later_") | {"age": age}
    return replace(checked_players(columns, backtest=True), history=History(np.arange(PLAYERS), last))


def test_the_true_constants_are_found():
    nothing_else = dict.fromkeys(("lasting_in_role", "noise", "warming", "blend"), ())
    size = Size({"steady": {"age": CHAIN.links}}, by_link=nothing_else)
    parameters, random = Parameters(CHAIN, size, np.zeros(2)), np.random.default_rng(0)
    start = parameters.start()
    cases = [case_of(simulated_season(random), CHAIN, start, ("avg",), YEAR, True) for _ in range(100)]
    descent = Descent(parameters, Loss({"avg": Scored(0.1, 1.0)}))
    numbers = descent.derived(in_few_shapes(cases), start.spread, size, ridge=1e-4, steps=800)
    found = descent.constants(numbers)

    sds = np.sqrt(found.spread.diagonal())
    assert sds == pytest.approx(SDS, rel=0.12)
    assert found.spread[0, 1] / sds.prod() == pytest.approx(CORRELATION, abs=0.12)
    assert found.kept == pytest.approx(KEPT, abs=0.08)
    assert [found.stored()["steady"][link]["age"] for link in CHAIN.links] == pytest.approx(
        AGE_SLOPES, abs=0.003
    )
