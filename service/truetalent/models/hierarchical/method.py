"""The model as a `Method`: what it checks, and what it stores."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from truetalent.errors import InvalidInputError
from truetalent.models.filter.chain import LEAD, links_behind
from truetalent.models.filter.labels import Labelled
from truetalent.models.hierarchical import summary
from truetalent.models.hierarchical.ballparks import check_park_factors
from truetalent.models.hierarchical.learning import Asked, Learned, learn
from truetalent.models.hierarchical.notes import notes_on, park_factor_notes
from truetalent.models.hierarchical.posteriors import HeadStart
from truetalent.models.hierarchical.preparing import PROJECTION_FEATURE, has_record
from truetalent.models.hierarchical.rule import HierarchicalRule
from truetalent.models.hierarchical.stored import StoredFit, shipped
from truetalent.models.inputs import EVERY_INPUT, WHAT_IF
from truetalent.models.method import Diagnostics, Group, Model, Rule, When
from truetalent.models.worth.stored import shipped_worth, worth_form
from truetalent.sides.batting import BATTING
from truetalent.sides.fields import SIDES
from truetalent.sides.notes import Note
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.stats.arrays import Bools, Ints

# So many players fix a league's level to a quarter of a point, and more would only take time.
MOST_LEARNED_FROM = 20_000
_HEAD_START = "head start"


@dataclass(frozen=True)
class Hierarchical:
    # Others than the shipped ones: a stored fit's, or those that a benchmark derives and tests.
    constants: Labelled | None = None
    side: Side = BATTING

    name = "hierarchical"
    summary = (
        "The default, and the most accurate, for every stat. It needs only hits and at-bats, uses whatever "
        "else each player has, and suits one roster or a list of targets as well as a league."
    )

    @property
    def _measured(self) -> Labelled:
        return self.constants or shipped(self.side)

    @property
    def stats(self) -> Collection[str]:
        """Those whose links the constants know of."""
        known = {*self._measured["spread"]}
        return [name for name in self.side.stats if links_behind(self.side, [name]) <= known]

    @property
    def options(self) -> Mapping[str, Any]:
        return {"league": "auto", "min_at_bats": 1, "park_factors": None}

    def reads(self, model: Model) -> Collection[str]:
        known = self._measured["spread"]
        later = {count for link in self.side.talents if link.name not in known for count in link.successes}
        what_if = WHAT_IF if "ahead_lost" in self._measured else ()
        # That feature is a projected average.
        feature = [f"features.{PROJECTION_FEATURE}"] if "avg" in self.side.stats else []
        return {*EVERY_INPUT, *feature, *what_if} - later

    def check(self, players: Players, model: Model) -> None:
        check_park_factors(model.get("park_factors", {}))
        if not _members(players, model).any():
            needed = model["min_at_bats"]
            one, many = players.side.unit_words
            remedy = (
                f"{one}, a history or a projection; send one"
                if needed == 1
                else f"{needed} {many}; lower min_at_bats"
            )
            message = f"too few players to fit: there is no player with {remedy}"
            raise InvalidInputError.at("players", message, option=None if needed == 1 else "min_at_bats")

    def fit(self, players: Players, model: Model, when: When) -> tuple[list[Group], list[Note]]:
        factors = model.get("park_factors", {})
        of_factors = list(park_factor_notes(players, factors))
        sent, members = players, np.flatnonzero(_members(players, model))
        players = _taken(sent, members)
        chosen, choice = _sample(players), model["league"]
        sample = _taken(players, chosen)
        learned = learn(sample, self.for_side(players.side)._measured, Asked(choice, when, factors))
        league, survey = learned.league, learned.prepared.survey
        fitted = {
            "fewest_trials": float(players.trials.min()),
            "most_trials": float(players.trials.max()),
            "insiders": not players.is_outsider.all(),
            "outsiders": players.has_outsiders,
        }
        likelier = "mlb" if league.majors > 0.5 else "own"
        taken_for = likelier if choice == "auto" else choice
        worth = worth_form(players, when, taken_for == "mlb", shipped_worth(players.side))
        group: Group = {
            "group": "all",
            "fitted": len(players),
            "league": taken_for,
            "coefficients": summary.coefficients(league, survey.roles, players),
            "prior": summary.prior(league, survey.hypotheses, bool(fitted["insiders"])),
            "diagnostics": _diagnostics(sample, learned),
            "constants": learned.form | {"fitted": fitted, "worth": worth},
        }
        if len(sample.history):
            # The rule for these same players takes it up, and need not filter their seasons again.
            sent.kept[_HEAD_START] = group["constants"], HeadStart(members[chosen], sample, learned)
        return [group], [*notes_on(players, learned, choice, when), *of_factors]

    def as_fitted(self, groups: list[Group]) -> "Hierarchical":
        form = groups[0]["constants"]
        return Hierarchical(form["measured"], SIDES[form.get("side", BATTING.name)])

    def for_side(self, side: Side) -> "Hierarchical":
        return self if side is self.side else Hierarchical(side=side)

    def rule(self, groups: list[Group], model: Model, fitted: Players) -> Rule:
        form = groups[0]["constants"]
        its_form, head_start = fitted.kept.pop(_HEAD_START, (None, None))
        return HierarchicalRule(
            StoredFit(fitted.side, form), fitted, head_start if its_form is form else None
        )


def _members(players: Players, model: Model) -> Bools:
    """Those who inform the fit. At the least `min_at_bats`, an earlier season or a projection will do."""
    return has_record(players) if model["min_at_bats"] == 1 else players.trials >= model["min_at_bats"]


def _sample(players: Players) -> Ints:
    if len(players) <= MOST_LEARNED_FROM:
        return np.arange(len(players))
    # numpy sorts numbers of 16 bits several times as fast. Longer lines tie, which does a sample no harm.
    hits, trials = np.fmin([players.hits, players.trials], 2**16 - 1).astype(np.uint16)
    order = np.lexsort((hits, trials, players.is_outsider))
    return order[np.linspace(0, len(order) - 1, MOST_LEARNED_FROM).astype(np.int64)]


def _taken(players: Players, positions: Ints) -> Players:
    return players if len(positions) == len(players) else players.take(positions)


def _diagnostics(players: Players, learned: Learned) -> Diagnostics:
    survey, now = learned.prepared.survey, learned.prepared.cohort.present.season.lines
    as_insider, as_outsider = survey.means[:, LEAD]
    return {
        # The posterior is a closed form on a grid: there is no search that could stop short.
        "converged": True,
        "iterations": 1,
        "log_likelihood": survey.log_likelihood,
        "optimality_gap": None,
        "r_squared": summary.r_squared(now, np.where(players.is_outsider, as_outsider, as_insider)),
    }


HIERARCHICAL = Hierarchical()
