"""The entries that a side of the game is declared with: fields, links and stats."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from truetalent.limits import MAX_AT_BATS
from truetalent.sides.stats import Counts, Endings, Stat, Weights
from truetalent.stats.arrays import Floats

# `stats` and `named` are objects of numbers: under the stats' names, and under the user's own.
FieldKind = Literal["id", "text", "flag", "count", "whole", "number", "level", "history", "stats", "named"]
# θ by link.
Talents = Mapping[str, Floats]
Columns = Mapping[str, Floats]


@dataclass(frozen=True)
class Field:
    name: str
    kind: FieldKind
    meaning: str
    low: float = 0
    high: float = MAX_AT_BATS
    # What files call it, beside its name: in lower case, without spaces or punctuation, the best first.
    headers: str = ""
    required: bool = False
    in_history: bool = False
    backtest_only: bool = False
    # Whether it tells of his talent, so that a method that does not read it should say so.
    is_evidence: bool = False
    # The stat of the same line that it is a tracking system's expectation of.
    expects: str | None = None
    # Whether it is a share of something, which files may write as a percentage.
    is_share: bool = False
    # For text: all that it may be.
    choices: tuple[str, ...] = ()


def count(name: str, meaning: str, headers: str = "", *, required: bool = False, tells: bool = True) -> Field:
    """`tells`: whether a method that does not read it should say so."""
    is_evidence = tells and not required
    return Field(
        name, "count", meaning, headers=headers, required=required, in_history=True, is_evidence=is_evidence
    )


def figure(name: str, meaning: str, bounds: tuple[float, float], headers: str) -> Field:
    """A tracking system's number for a line."""
    is_share = bounds == (0, 1)
    return Field(
        name, "number", meaning, *bounds, headers, in_history=True, is_evidence=True, is_share=is_share
    )


@dataclass(frozen=True)
class Link:
    """A rate that is part of talent: the sum of `successes`, out of that of `trials` less that of `less`."""

    name: str
    successes: tuple[str, ...]
    trials: tuple[str, ...]
    less: tuple[str, ...] = ()
    # The step of an explanation that it belongs to. Default: its name.
    skill: str = ""
    # Its rate in the majors and the sd of talent in θ, roughly. They stand in until constants are derived.
    usual: float = 0.5
    spread: float = 0.04
    # Where major leaguers hardly differ: the sd by which to reckon how far another league's level may lie.
    spread_elsewhere: float = 0.0
    # For a tracked figure, such as exit velocity, in place of successes: the values for rates of 0 and 1.
    figure: tuple[float, float] | None = None
    # For a figure or a chance: how many binomial trials each of its trials is worth.
    worth: float = 1.0
    # Whether, like a figure, it is no part of any stat.
    only_tells: bool = False

    @property
    def is_tracked(self) -> bool:
        return self.only_tells or self.figure is not None

    @property
    def step(self) -> str:
        return self.skill or self.name


class Derived(NamedTuple):
    """Trials that nobody records, but that follow from a line's counts and grow in proportion with them."""

    # What each count adds in a usual line; and, if that depends on the line, in lines like these.
    usual: Weights
    weights: Callable[[Columns], Columns] | None = None

    def added_by(self, line: Columns) -> Mapping[str, Floats | float]:
        return self.weights(line) if self.weights else self.usual

    def of(self, line: Columns) -> Floats:
        parts = [weight * line[name] for name, weight in self.added_by(line).items()]
        return sum(parts[1:], parts[0])


class Limit(NamedTuple):
    """The count of this name can't be more than `most`, which `words` name."""

    name: str
    most: Floats
    words: str


class Asking(NamedTuple):
    """How a side's predictions are asked for and answered."""

    # The options that no other side takes.
    options: tuple[str, ...]
    # The option and field for the playing time that a rate's outcome is over; its default, and its unit.
    span: str
    usual_span: int
    span_words: str
    # The counts that come back with each prediction.
    echoed: tuple[str, ...]
    # As far as a fit has them: the stats that a table shows; the first of these to rank by; and those that
    # a prediction holds when none is asked for.
    in_a_table: tuple[str, ...]
    leading: tuple[str, ...]
    unasked: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    # The fields of a player that only this side has; and those of a line.
    about: tuple[Field, ...]
    fields: tuple[Field, ...]
    # The fields in which a player's own playing time to come is given. The first wins.
    future: tuple[str, ...]
    asking: Asking
    # The count that measures playing time, and the words for one and for several.
    unit: str
    unit_words: tuple[str, str]
    # The counts that every line has, once it is `completed`.
    required: tuple[str, ...]
    limits: Callable[[Columns], Iterator[Limit]]
    # In the majors: a regular's units in a whole season, and the league's over a regular's.
    full_season: float
    regulars: float
    # The ways in which a plate appearance ends. A link whose counts end none, such as steals, needs no entry.
    outcomes: tuple[tuple[str, ...], ...]
    rare_counts: tuple[str, ...]
    # The first leads: its trials are the unit.
    talents: tuple[Link, ...]
    # Rates that are the league's, and nobody's talent.
    chances: tuple[Link, ...]
    rates: tuple[Stat, ...]
    # The one that every prediction holds.
    usual_stat: str
    # The stat that runs follow, and the share by which runs change for each unit of it.
    runs: tuple[str, float]
    # The flag of those who are out of place on this side, as a pitcher is at bat.
    outsider: str
    # The share of a regular's units at which one who has that flag as likely as not plays both ways.
    two_way: float
    # The skills by which this season's line is explained, and the counts that show each.
    named_skills: Mapping[str, tuple[str, ...]]
    # From θ before and after this season's line: each skill, and θ once it has changed.
    skill_by_skill: Callable[["Side", Talents, Talents], Iterator[tuple[str, Talents]]]
    # The required counts, where some can be worked out from the rest.
    completed: Callable[[Columns], Columns] = lambda _: {}
    # A link that lacks one of these counts takes it at this share of another, unless it is the link's own.
    stand_ins: Mapping[str, tuple[float, str]] = field(default_factory=dict)
    derived: Mapping[str, Derived] = field(default_factory=dict)
    # The link that a club's fielders have a share in.
    defended: str | None = None
    # Names that are no fields but are likely to be sent, and what to send instead.
    instead: Mapping[str, str] = field(default_factory=dict)

    def filled(self, lines: Counts) -> dict[str, Floats]:
        """The counts of the endings, with none missing that can be stood in for, and those derived."""
        line = {name: lines[name] for name in self.endings.counts}
        line |= {name: np.fmax(line[name], 0.0) for name in self.rare_counts}
        for name, (share, whole) in self.stand_ins.items():
            line[name] = np.where(np.isnan(line[name]), share * line[whole], line[name])
        return line | {name: np.maximum(each.of(line), 0.0) for name, each in self.derived.items()}

    @cached_property
    def following(self) -> tuple[Link, ...]:
        """The links and chances whose trials are derived. Their counts end no plate appearance."""
        return tuple(link for link in (*self.talents, *self.chances) if link.trials[0] in self.derived)

    @cached_property
    def public_stats(self) -> dict[str, Stat]:
        """The rates that a model predicts, and that a projection may give."""
        return {name: stat for name, stat in self.stats.items() if stat.is_public}

    @cached_property
    def counts(self) -> tuple[str, ...]:
        return tuple(field.name for field in self.fields if field.kind == "count")

    @cached_property
    def links(self) -> dict[str, Link]:
        return {link.name: link for link in self.talents}

    @cached_property
    def expected(self) -> dict[str, str]:
        """Each expected figure's field, and its stat."""
        return {field.name: field.expects for field in self.fields if field.expects}

    @cached_property
    def skills(self) -> dict[str, tuple[str, ...]]:
        """Any further link but the lead is a skill of its own."""
        skills = dict(self.named_skills)
        for link in self.talents[1:]:
            if not link.is_tracked:
                skills.setdefault(link.step, link.successes)
        return skills

    @cached_property
    def tracked(self) -> dict[str, tuple[str, ...]]:
        """The steps that tracked figures belong to, and the links of each."""
        figures = [link for link in self.talents if link.is_tracked]
        return {link.step: tuple(each.name for each in figures if each.step == link.step) for link in figures}

    @cached_property
    def main_links(self) -> tuple[str, ...]:
        """Those of the common ways in which a plate appearance ends, by which a league is known."""
        common = {name for outcome in self.outcomes for name in outcome}.difference(self.rare_counts)
        return tuple(link.name for link in self.talents if link.successes[0] in common)

    @cached_property
    def context(self) -> tuple[str, ...]:
        """The fields of a line that are neither part of a link nor an expected figure."""
        linked = {name for link in (*self.talents, *self.chances) for name in (*link.successes, *link.trials)}
        return tuple(each.name for each in self.fields if each.name not in linked and not each.expects)

    @cached_property
    def endings(self) -> Endings:
        """The outcomes, with each that is a further link's trial split by what may come of it."""
        each = list(self.outcomes)
        for link in (link for link in self.talents if not link.figure):
            new = [name for name in link.successes if not any(name in ending for ending in each)]
            trials = [ending for ending in each if _is_trial(link, ending)]
            each += [(*ending, name) for name in new for ending in trials]
        following = {
            link.successes[0]: {
                name: link.usual * weight for name, weight in self.derived[link.trials[0]].usual.items()
            }
            for link in self.following
        }
        return Endings(tuple(each), self.rare_counts, following)

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return {stat.name: replace(stat, endings=self.endings) for stat in self.rates}


def _is_trial(link: Link, ending: tuple[str, ...]) -> bool:
    return sum(name in ending for name in link.trials) > sum(name in ending for name in link.less)
