"""The model as a `Method`: what it checks, what it stores and what it tells the user."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from truetalent.batting.notes import Note
from truetalent.batting.players import Players
from truetalent.batting.wording import listed_lines
from truetalent.errors import InvalidInputError
from truetalent.models.hierarchical.constants import Constants, shipped
from truetalent.models.hierarchical.features import feature_notes
from truetalent.models.hierarchical.league import Kind, League
from truetalent.models.hierarchical.learning import learn
from truetalent.models.hierarchical.rule import HierarchicalRule
from truetalent.models.method import Group, Model, Rule
from truetalent.stats.arrays import Ints


@dataclass(frozen=True)
class Hierarchical:
    # Others than the shipped ones, for the benchmarks that derive and test them.
    constants: Constants | None = None

    stats = ("avg",)
    name = "hierarchical"
    summary = (
        "The default, and the most accurate. It needs only hits and at-bats, uses pitcher flags, earlier "
        "seasons, strikeouts, home runs and features for whoever has them, and suits one roster as well "
        "as a league."
    )

    @property
    def options(self) -> Mapping[str, Any]:
        return {"league": "auto", "min_at_bats": 1}

    def reads(self, model: Model) -> tuple[str, ...]:
        return ("history", "strikeouts", "home_runs", "features")

    def check(self, players: Players, model: Model) -> None:
        if not np.count_nonzero(players.at_bats >= model["min_at_bats"]):
            needed = model["min_at_bats"]
            remedy = "an at-bat; send one" if needed == 1 else f"{needed} at-bats; lower min_at_bats"
            raise InvalidInputError.at("players", f"too few players to fit: there is no player with {remedy}")

    def fit(self, players: Players, model: Model) -> tuple[list[Group], list[Note]]:
        enough = players.at_bats >= model["min_at_bats"]
        players = players if enough.all() else players.take(enough)
        learned = learn(players, self.constants or shipped())
        league = learned.league
        group: Group = {
            "group": "all",
            "fitted": int(np.count_nonzero(~learned.absurd)),
            "coefficients": _coefficients(league),
            "prior": _prior(league),
            "diagnostics": {
                # The posterior is a closed form on a grid: there is no search that could stop short.
                "converged": True,
                "iterations": 1,
                "log_likelihood": learned.log_likelihood,
                "optimality_gap": None,
                "r_squared": learned.r_squared,
            },
            "constants": league.model_dump(),
        }
        absurd = _absurd_notes(players, np.flatnonzero(learned.absurd))
        return [group], list(
            map(Note, [*absurd, *_unmarked_notes(league), *feature_notes(players, league.features)])
        )

    def rule(self, groups: list[Group], model: Model, fitted: Players) -> Rule:
        return HierarchicalRule(League.model_validate(groups[0]["constants"]))


def _coefficients(league: League) -> dict[str, float]:
    """The lines of hits in the papers' terms."""

    def per_at_bat(kind: Kind) -> tuple[float, float]:
        return kind.hits.intercept, kind.hits.slope / kind.roles.regular_at_bats

    both = league.hitters.fitted and league.pitchers.fitted
    intercept, slope = per_at_bat(league.hitters if league.hitters.fitted else league.pitchers)
    coefficients = {"intercept": intercept, "at_bats": slope}
    if both:
        their_intercept, their_slope = per_at_bat(league.pitchers)
        coefficients |= {"pitcher": their_intercept - intercept, "pitcher:at_bats": their_slope - slope}
    return coefficients | {feature.name: feature.coefficient for feature in league.features}


def _prior(league: League) -> dict[str, Any]:
    """Ĝ: how θ spreads about the hitters' line, or about the pitchers' where there are no hitters."""
    measured = league.shipped.measured
    pitcher_sd = measured.pitcher_spread * measured.hits.tau
    if not league.hitters.fitted:
        return {"kind": "normal", "sd": pitcher_sd}
    sds = [spread * measured.hits.tau for spread in league.hitters.spreads]
    return {"kind": "normal_mixture", "sds": sds, "weights": league.hitters.weights, "pitcher_sd": pitcher_sd}


def _absurd_notes(players: Players, found: Ints) -> Iterator[str]:
    if len(found):
        where = "this season or over his history, " if len(players.history) else ""
        yield (
            f"Check {listed_lines(players, found)}: {where}far outside the rest of the population. "
            "Such a line is left out of the fit, so that it moves nobody else, and is predicted as given."
        )


def _unmarked_notes(league: League) -> Iterator[str]:
    if league.unmarked:
        yield (
            "Nobody is marked as a pitcher, but many of the rarely used batters hit like pitchers. The fit "
            "allows for that; only the clearest are predicted as pitchers (likely_pitcher). Mark them for "
            "better predictions of the rest."
        )


HIERARCHICAL = Hierarchical()
