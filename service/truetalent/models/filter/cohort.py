"""Players as the stages take them: arrays, with nothing left to look up."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from truetalent.models.filter.chain import LEAD, Chain
from truetalent.models.filter.constants import OFFSET, TERM, Constants
from truetalent.models.filter.lines import Lines
from truetalent.models.filter.offsets import OFFSETS, Setting, offset_values
from truetalent.models.filter.terms import TERMS, term_values
from truetalent.models.filter.usage import USUAL_AGE, Usage
from truetalent.sides.fields import LEVELS
from truetalent.stats.arrays import Floats, Ints

# The values of the offsets that are not of talent, such as the park, by name.
Surroundings = Mapping[str, Floats]

_AT_EACH_LEVEL = np.eye(len(LEVELS))
# A field that decides which code runs, and so is no array while constants are derived.
_STATIC = {"static": True}


@dataclass(frozen=True)
class Season:
    """One season's lines, at all levels."""

    ago: int = field(metadata=_STATIC)
    # Those that it has lines at, and the rows of the links that any line measures.
    levels: tuple[int, ...] = field(metadata=_STATIC)
    measured: tuple[int, ...] = field(metadata=_STATIC)
    lines: Lines
    offsets: Mapping[str, Floats]
    # 1 at each line's level, shape (levels, lines); or (levels, 1), if they are all of one.
    at_level: Floats
    # A player's trials in the season at a line's level, over the line's own: 1 unless it is a stint.
    whole_over_part: Floats | float
    # Each player's lines, counted from 1 with 0 for none, shape (most lines, players). None if he has just
    # the one in his own place.
    places: Ints | None


@dataclass(frozen=True)
class Projected:
    stats: tuple[str, ...] = field(metadata=_STATIC)
    # Shape (stats, n): each on its arcsine scale, and 1 where it is given.
    theta: Floats
    given: Floats

    @property
    def anything(self) -> Floats:
        found: Floats = self.given.max(axis=0)
        return found


class Past(NamedTuple):
    """All that precedes this season's line."""

    # Shape (terms, n), in the order of the constants' axis.
    terms: Floats
    age: Floats
    role: Floats
    # The share of an outsider in his prior.
    outsider: Floats
    # The oldest first.
    seasons: tuple[Season, ...]
    # This season's lines at lower levels.
    minors: Season | None
    preseason: Projected | None
    features: Mapping[str, Floats]
    # Those that his preseason projection was made for.
    surroundings: Surroundings


class Present(NamedTuple):
    season: Season
    # How much was known of him before it.
    earlier_trials: Floats
    current: Projected | None
    # What a current projection that he was fitted with still adds, for each unit of his prior's weight.
    carried: Floats | None = None
    # Those that a current projection is for.
    surroundings: Surroundings | None = None


@dataclass(frozen=True)
class Outlook:
    """What is asked: where, against whom and when. Each array has a column for each player."""

    age: Floats
    outsider: Floats
    surroundings: Surroundings
    # What multiplies the gap between right-handers and left-handers, and 1 at his own hand.
    platoon: tuple[Floats, Floats] | None = None
    seasons_ahead: int = field(default=0, metadata=_STATIC)


class Cohort(NamedTuple):
    # None where the stages that need it have been run already.
    earlier: Past | None
    present: Present
    # None where only his talent now is wanted, in neutral surroundings.
    outlook: Outlook | None = None

    @property
    def past(self) -> Past:
        assert self.earlier is not None
        return self.earlier


def season_of(ago: int, lines: Lines, age: Floats, outsider: Floats, offsets: Collection[str]) -> Season:
    """`age` and `outsider` are by player, and `lines` are in the players' order."""
    player, count = lines.player, len(age)
    levels = tuple(np.flatnonzero(np.bincount(lines.level)).tolist())
    at_level = _AT_EACH_LEVEL.take(lines.level if len(levels) > 1 else levels, -1)
    rank = np.arange(len(player)) - player.searchsorted(player)
    places = np.zeros((rank.max() + 1, count), np.int64)
    places[rank, player] = np.arange(1, len(player) + 1)
    career, trials = player * len(LEVELS) + lines.level, lines.trials[LEAD]
    whole_over_part = np.maximum(np.bincount(career, trials)[career], 1.0) / np.maximum(trials, 1.0)
    values = offset_values(Setting(ago, lines, age[player], 1.0 - outsider[player]), offsets)
    return Season(ago, levels, _measured(lines), lines, values, at_level, whole_over_part, places)


def this_season(now: Lines, age: Floats, outsider: Floats, offsets: Collection[str]) -> Season:
    values = offset_values(Setting(0, now, age, 1.0 - outsider), offsets)
    return Season(0, (0,), _measured(now), now, values, _AT_EACH_LEVEL[:, :1], 1.0, None)


def _measured(lines: Lines) -> tuple[int, ...]:
    return tuple(lines.trials.sum(axis=1).nonzero()[0].tolist())


def past_of(
    usage: Usage,
    outsider: Floats,
    preseason: Projected | None,
    features: Mapping[str, Floats],
    surroundings: Surroundings,
    constants: Constants,
) -> Past:
    seasons = [
        season_of(ago, lines, usage.age, outsider, constants.axes[OFFSET])
        for ago, lines in usage.others.by_season()
    ]
    minors = seasons.pop() if seasons and not seasons[-1].ago else None
    terms = term_values(usage, constants.axes[TERM])
    return Past(
        terms, usage.age, usage.now.role, outsider, tuple(seasons), minors, preseason, features, surroundings
    )


def lines_known_by(lines: Lines, steps: Collection[str], chain: Chain) -> Lines:
    """Without the tracked and expected figures that these steps of an explanation do not speak of."""
    unknown = [link for step, links in chain.side.tracked.items() if step not in steps for link in links]
    lines = lines.without(chain.rows_of(unknown))
    return lines if "contact_quality" in steps else replace(lines, contact=None)


def steps_told(past: Past, chain: Chain, constants: Constants) -> set[str]:
    """Those of the terms, offsets and tracked figures that any of these players has."""
    terms = zip(constants.axes[TERM], past.terms, strict=True)
    links = {chain.links[row] for season in past.seasons for row in season.measured}
    return {
        *(TERMS[name].step for name, values in terms if values.any()),
        *(OFFSETS[name].step for season in past.seasons for name in season.offsets),
        *(step for step, tracked in chain.side.tracked.items() if links.intersection(tracked)),
    }


def known_by(past: Past, steps: Collection[str], chain: Chain, constants: Constants) -> Past:
    """With only the terms, offsets and earlier lines that these steps of an explanation speak of."""
    has_term = np.array([TERMS[name].step in steps for name in constants.axes[TERM]])
    age = past.age if "age" in steps else np.full(len(past.age), USUAL_AGE)
    outsider = past.outsider * ("outsider" in steps)
    offsets = [name for name in constants.axes[OFFSET] if OFFSETS[name].step in steps]
    seasons = []
    for season in past.seasons if "history" in steps else ():
        lines = lines_known_by(season.lines, steps, chain)
        lines = lines if "minors" in steps else lines.take(np.flatnonzero(lines.level == 0))
        if len(lines):
            seasons.append(season_of(season.ago, lines, age, outsider, offsets))
    return past._replace(
        terms=past.terms * has_term[:, None], age=age, outsider=outsider, seasons=tuple(seasons)
    )
