"""A model fitted to a population."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from truetalent.errors import InvalidInputError
from truetalent.models.centring import centred
from truetalent.models.inputs import has_counts, ignored_input_notes
from truetalent.models.method import UNDATED, Group, Model, Posterior, Predictor, Question, Rule, When
from truetalent.models.other_levels import at_fits_level
from truetalent.models.registry import DEFAULT_METHOD, method_for
from truetalent.models.worth.stored import WorthFit, obstacle
from truetalent.sides.notes import Note
from truetalent.sides.options import check_side_has
from truetalent.sides.players import Players
from truetalent.sides.side import Side
from truetalent.sides.stat_table import totals_of


@dataclass(frozen=True)
class Fitted:
    model: Model
    groups: list[Group]
    notes: list[Note]
    players: Players
    # For a fit in an older stored format, what stands in for today's method.
    frozen: Predictor | None = None
    when: When = UNDATED

    def __reduce__(self) -> tuple[Any, ...]:
        """What is cached is left out: a rule need not be picklable."""
        return Fitted, (self.model, self.groups, self.notes, self.players, self.frozen, self.when)

    @property
    def side(self) -> Side:
        return self.players.side

    @cached_property
    def predictor(self) -> Predictor:
        return self.frozen or method_for(self.model, self.side).as_fitted(self.groups)

    def rule(self, players: Players, question: Question) -> Posterior:
        return centred(self._rule(self.at_own_level(players), question), self.side)

    @cached_property
    def _rule(self) -> Rule:
        return self.predictor.rule(self.groups, self.model, self.at_own_level(self.players))

    def at_own_level(self, players: Players) -> Players:
        return at_fits_level(players, self.players.level, "minors" in self._reads)

    @cached_property
    def own_players(self) -> Players:
        return self.players.as_themselves()

    @cached_property
    def kept(self) -> dict[str, Any]:
        """A place for answers that need be worked out only once."""
        return {}

    @cached_property
    def stats(self) -> tuple[str, ...]:
        """Those that it can predict."""
        return stats_given(self.predictor, self.players)

    @cached_property
    def worth(self) -> WorthFit | None:
        """What its totals and value are worked out from, if it has any."""
        return WorthFit.of(self.groups, self.at_own_level(self.players))

    @cached_property
    def totals(self) -> tuple[str, ...]:
        """Those of its side's totals that it can give."""
        return tuple(self.worth.stats) if self.worth else ()

    @cached_property
    def _reads(self) -> frozenset[str]:
        return frozenset(self.predictor.reads(self.model))

    def check_stat(self, name: str, option: str = "stats") -> None:
        """Refuse a stat that it can't predict. `option` is the one that asked for it."""
        check_side_has(self.side, name, option)
        if why := self.why_not(name):
            offer = ", ".join((*self.stats, *self.totals))
            raise InvalidInputError.at(option, f"{name} {why}, or ask for {offer}", option=option)

    def why_not(self, name: str) -> str | None:
        """Why it can't predict a stat, and the remedy, in words that follow the stat's name."""
        method, totals = self.model["method"], totals_of(self.side)
        if name in self.stats or name in self.totals:
            return None
        if name in self.predictor.stats:
            needs = _further_needs(self.side, name)
            return f"needs {needs}, and nobody in the fit has all of that; fit players who do"
        if self.frozen:
            return "can't come from a fit stored by release 1, which gives only averages; fit it again"
        if (
            name not in (totals if method == DEFAULT_METHOD else ())
            and name not in method_for(self.model, self.side).stats
        ):
            gives = "no totals or value" if name in totals else "only averages"
            return f"can't come from {method}, which gives {gives}; use {DEFAULT_METHOD}"
        why = (
            self.worth
            and name in totals
            and obstacle(totals[name], self.players, self.worth.schedule.is_majors)
        )
        return why or "can't come from a fit that an earlier release made; fit it again"

    def can_answer(self, option: str) -> bool:
        """For one of `WHAT_IF`."""
        return option in self._reads

    def check_what_if(self, option: str) -> None:
        if self.can_answer(option):
            return
        if self.model["method"] == DEFAULT_METHOD:
            why = "can't be asked of a fit that an earlier release made; fit it again"
        else:
            why = f"can't be asked of {self.model['method']}; fit by {DEFAULT_METHOD}"
        raise InvalidInputError.at(option, f"{why}, or leave it out", option=option)

    def ignored_inputs(self, players: Players) -> list[Note]:
        return ignored_input_notes(players, self.players, self.model["method"], self._reads)


def stats_given(predictor: Predictor, players: Players) -> tuple[str, ...]:
    side, given = players.side, predictor.stats
    # A batter's average is always given. Where nothing is, a projection will do.
    projected = {*players.preseason_projection, *players.current_projection} if side.asking.unasked else ()
    return tuple(
        name
        for name, stat in side.public_stats.items()
        if name in given and (has_counts(players, stat) or name in projected)
    )


def _further_needs(side: Side, name: str) -> str:
    return ", ".join(count for count in side.stats[name].needs if count not in side.required)


def check_population(players: Players, model: Model) -> None:
    _checked_population(players, model)


def _checked_population(players: Players, model: Model) -> Players:
    method = method_for(model, players.side)
    players = at_fits_level(players, players.level, "minors" in method.reads(model))
    method.check(players, model)
    if not stats_given(method, players):
        side = players.side
        counts = _further_needs(side, side.usual_stat), ", ".join(side.stats[side.usual_stat].also_from)
        raise InvalidInputError.at("players", f"have no counts to predict from; add {' or '.join(counts)}")
    return players


def fit_population(players: Players, model: Model, when: When = UNDATED) -> Fitted:
    method = method_for(model, players.side)
    groups, notes = method.fit(_checked_population(players, model), model, when)
    ignored = ignored_input_notes(players, players, method.name, method.reads(model))
    if when.games_left is not None and method.name != DEFAULT_METHOD:
        ignored.append(Note(f"This fit by {method.name} does not use games_left.", "ignored_input"))
    return Fitted(model, groups, [*notes, *ignored], players, when=when)
