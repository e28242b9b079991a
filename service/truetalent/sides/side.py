"""The entries that a side of the game is declared with: fields, links and stats."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from truetalent.limits import MAX_AT_BATS
from truetalent.sides.stats import Endings, Stat
from truetalent.stats.arrays import Floats

# `stats` and `named` are objects of numbers: under the stats' names, and under the user's own.
FieldKind = Literal["id", "text", "flag", "count", "whole", "number", "level", "history", "stats", "named"]
# θ by link.
Talents = Mapping[str, Floats]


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
    """`tells`: whether it tells of his talent at the plate."""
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
    # For a tracked figure, such as exit velocity, in place of successes: the values that stand for rates of
    # 0 and 1, and how many binomial trials each of its trials is worth.
    figure: tuple[float, float] | None = None
    worth: float = 1.0

    @property
    def step(self) -> str:
        return self.skill or self.name


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    fields: tuple[Field, ...]
    # The ways in which a plate appearance ends. A link whose counts end none, such as steals, needs no entry.
    outcomes: tuple[tuple[str, ...], ...]
    rare_counts: tuple[str, ...]
    # The first leads: its trials measure playing time, and every line has it.
    talents: tuple[Link, ...]
    # Rates that are the league's, and nobody's talent.
    chances: tuple[Link, ...]
    rates: tuple[Stat, ...]
    # The stat that runs follow, and the share by which runs change for each unit of it.
    runs: tuple[str, float]
    # The flag of those who are out of place on this side, as a pitcher is at bat.
    outsider: str
    # The skills by which this season's line is explained, and the counts that show each.
    named_skills: Mapping[str, tuple[str, ...]]
    # From θ before and after this season's line: each skill, and θ once it has changed.
    skill_by_skill: Callable[["Side", Talents, Talents], Iterator[tuple[str, Talents]]]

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
            if not link.figure:
                skills.setdefault(link.step, link.successes)
        return skills

    @cached_property
    def tracked(self) -> dict[str, tuple[str, ...]]:
        """The steps that tracked figures belong to, and the links of each."""
        figures = [link for link in self.talents if link.figure]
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
        return Endings(tuple(each), self.rare_counts)

    @cached_property
    def stats(self) -> dict[str, Stat]:
        return {stat.name: replace(stat, endings=self.endings) for stat in self.rates}


def _is_trial(link: Link, ending: tuple[str, ...]) -> bool:
    return sum(name in ending for name in link.trials) > sum(name in ending for name in link.less)
