"""What the constants are fitted to: players cut on some day, as the stages take them, with what followed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

import jax
import numpy as np

from benchmarks.deriving.parameters import narrowed
from truetalent.models.filter.chain import Chain
from truetalent.models.filter.cohort import Cohort, Outlook, Projected, Season
from truetalent.models.filter.constants import Constants
from truetalent.models.filter.league import LeaguePrior
from truetalent.models.filter.lines import Lines
from truetalent.models.hierarchical.learning import Asked, prepared
from truetalent.models.hierarchical.surroundings import Surroundings
from truetalent.models.method import When
from truetalent.models.population.majors import known_levels
from truetalent.sides.fields import LATER, LEVELS
from truetalent.sides.players import Players


class Later(NamedTuple):
    """What followed the cut: the chain's tallies, and each scored stat's share of its ceiling and trials."""

    successes: np.ndarray
    trials: np.ndarray
    shares: np.ndarray
    stat_trials: np.ndarray


@dataclass(frozen=True)
class Case:
    chain: Chain = field(metadata={"static": True})
    stats: tuple[str, ...] = field(metadata={"static": True})
    cohort: Cohort
    prior: LeaguePrior
    later: Later
    insider: np.ndarray
    # 1 for each stat and each link that the inputs tell of.
    told_stats: np.ndarray
    told_links: np.ndarray
    # The majors' real level in each season ago, whether or not the fit is told the year.
    real_levels: np.ndarray
    # The weight of the paper's TSE.
    guarded: float


for _kind in Case, Season, Lines, Projected, Outlook:
    jax.tree_util.register_dataclass(_kind)


def case_of(
    players: Players, chain: Chain, start: Constants, stats: tuple[str, ...], year: int, is_dated: bool
) -> Case:
    """`players` have later counts. They are prepared as a fit prepares the whole of the majors."""
    side, asked = chain.side, Asked("mlb", When(year if is_dated else None), {})
    ready = prepared(players.without_later_counts(), chain, {}, narrowed(start, chain), asked)
    later = {field.name: players[LATER + field.name] for field in side.fields}
    scored = [side.stats[name] for name in stats]
    told = {*players.numbers, *players.history.numbers}
    around = Surroundings(ready.parks, chain).to_come(players)
    cohort = ready.cohort._replace(outlook=Outlook(ready.cohort.past.age, ready.cohort.past.outsider, around))
    measured = {row for each in (cohort.present.season, *cohort.past.seasons) for row in each.measured}
    return Case(
        chain=chain,
        stats=stats,
        cohort=cohort,
        prior=ready.survey.prior,
        later=Later(
            *chain.tallies(later),
            shares=np.nan_to_num([stat.of(later) / stat.ceiling for stat in scored]),
            stat_trials=np.nan_to_num([stat.trials(later) for stat in scored]),
        ),
        insider=1.0 * (players[side.outsider] != 1),
        told_stats=np.array([told.issuperset(stat.needs) for stat in scored], float),
        told_links=np.array([row in measured for row in range(len(chain))], float),
        real_levels=known_levels(chain, year).levels,
        guarded=0.0,
    )


def in_few_shapes(cases: list[Case]) -> list[Case]:
    """Padded with empty players, lines and seasons, since the gradient is compiled once for each shape."""
    count = max(len(case.insider) for case in cases)
    alike: dict[tuple, list[Case]] = {}
    for case in cases:
        alike.setdefault(_sort_of(case), []).append(case)
    shapes = {sort: _shapes_of(group) for sort, group in alike.items()}
    around = {name for case in cases for name in case.cohort.outlook.surroundings}
    return [_padded(case, count, shapes[_sort_of(case)], around) for case in cases]


def _sort_of(case: Case) -> tuple:
    seasons = case.cohort.past.seasons
    has_more = any(each.levels != (0,) or each.lines.contact is not None for each in seasons)
    return case.chain, bool(seasons), has_more


class _Shape(NamedTuple):
    """All that any case of one sort has, in one season."""

    lines: int
    depth: int
    levels: tuple[int, ...]
    measured: tuple[int, ...]
    offsets: dict[str, tuple[int, ...]]
    contact: tuple[int, ...] | None


def _shapes_of(cases: list[Case]) -> dict[int, _Shape]:
    by_ago: dict[int, list[Season]] = {}
    for case in cases:
        for season in *case.cohort.past.seasons, case.cohort.present.season:
            by_ago.setdefault(season.ago, []).append(season)
    return {
        ago: _Shape(
            lines=max(len(each.lines) for each in seasons),
            depth=max(0 if each.places is None else len(each.places) for each in seasons),
            levels=tuple(sorted({0, *(level for each in seasons for level in each.levels)})),
            measured=tuple(sorted({row for each in seasons for row in each.measured})),
            offsets={name: values.shape[:-1] for each in seasons for name, values in each.offsets.items()},
            contact=next(
                (each.lines.contact.shape[:-1] for each in seasons if each.lines.contact is not None), None
            ),
        )
        for ago, seasons in sorted(by_ago.items(), reverse=True)
    }


def _grown(values: np.ndarray | None, *shape: int, kind: type = np.float32) -> np.ndarray:
    grown = np.zeros(shape, kind)
    if values is not None:
        grown[tuple(map(slice, values.shape))] = values
    return grown


def _wider(values: np.ndarray, count: int) -> np.ndarray:
    return _grown(values, *values.shape[:-1], count)


def _padded(case: Case, count: int, shapes: dict[int, _Shape], around: set[str]) -> Case:
    past, present, outlook = case.cohort
    links, given = len(case.told_links), {season.ago: season for season in past.seasons}

    def every(surroundings: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
        rows = {name: links if name == "park" else 1 for name in around}
        given = {name: np.atleast_2d(each) for name, each in surroundings.items()}
        return {name: _grown(given.get(name), rows[name], count) for name in around}

    past = past._replace(
        **{name: _wider(getattr(past, name), count) for name in ("terms", "age", "role", "outsider")},
        seasons=tuple(
            _season(given.get(ago), ago, shape, links, count) for ago, shape in shapes.items() if ago
        ),
        preseason=_projection(past.preseason, case.stats, count),
        surroundings=every(past.surroundings) if past.preseason else {},
    )
    present = present._replace(
        season=_season(present.season, 0, shapes[0]._replace(lines=count), links, count),
        earlier_trials=_wider(present.earlier_trials, count),
        current=_projection(present.current, case.stats, count),
        surroundings=present.current and every(present.surroundings),
    )
    padded = replace(
        case,
        cohort=Cohort(past, present, Outlook(past.age, past.outsider, every(outlook.surroundings))),
        prior=case.prior._replace(trust=_wider(case.prior.trust, count)),
        later=Later(*(_wider(each, count) for each in case.later)),
        insider=_wider(case.insider, count),
    )
    return jax.tree.map(lambda each: each if np.asarray(each).dtype.kind == "i" else np.float32(each), padded)


def _season(season: Season | None, ago: int, shape: _Shape, links: int, count: int) -> Season:
    size, had = (
        shape.lines,
        {each.name: getattr(season and season.lines, each.name, None) for each in fields(Lines)},
    )
    level = _grown(had["level"], size, kind=np.int32)
    lines = Lines(
        player=_grown(had["player"], size, kind=np.int32),
        seasons_ago=np.zeros(0),
        level=np.zeros(0, np.int32),
        played=np.zeros(0),
        successes=_grown(had["successes"], links, size),
        trials=_grown(had["trials"], links, size),
        contact=shape.contact and _grown(had["contact"], *shape.contact, size),
        context={},
    )
    offsets = season.offsets if season else {}
    return Season(
        ago,
        shape.levels,
        shape.measured,
        lines,
        {name: _grown(offsets.get(name), *rest, size) for name, rest in shape.offsets.items()},
        np.eye(len(LEVELS))[:, level],
        1.0 + _grown(season and season.whole_over_part + np.zeros(len(season.lines)) - 1.0, size),
        _grown(season and season.places, shape.depth, count, kind=np.int32) if ago else None,
    )


def _projection(projection: Projected | None, stats: tuple[str, ...], count: int) -> Projected | None:
    if projection is None:
        return None
    rows = np.array([[name == each for each in projection.stats] for name in stats], float)
    return Projected(stats, _wider(rows @ projection.theta, count), _wider(rows @ projection.given, count))
