"""What the batting constants are fitted to, and the sizes of model that were tried.

They are fitted to what came after each cut. The games before it would mislead: playing time follows luck,
which makes the slopes in role look steeper and the spread about them narrower than they are. The mix of
inputs matters too: the slopes in role are only pinned down by cases with little history.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.deriving.cases import Case, case_of
from benchmarks.deriving.loss import Loss, Scored
from benchmarks.deriving.parameters import Parameters, Size, Slopes
from benchmarks.rig.seasons import (
    AT_THE_PLATE,
    EVERY_COUNT,
    HITS_ALONE,
    OPENING_DAY,
    TRACKED,
    YEARS,
    Inputs,
    Seasons,
)
from truetalent.models.filter.chain import chain_of
from truetalent.models.filter.constants import Constants
from truetalent.sides.batting import BATTING
from truetalent.sides.fields import LATER
from truetalent.sides.players import Players
from truetalent.sides.stat_table import STATS
from truetalent.sides.transform import observed_theta

FITTED_YEARS = (2003, 2004, *YEARS)
CHAIN = chain_of(BATTING, BATTING.links)
LOSS = Loss(
    {
        "avg": Scored(0.017, 1.0),
        "obp": Scored(0.019, 0.7),
        "slg": Scored(0.017, 0.7),
        "woba": Scored(0.014, 1.5),
        "k_rate": Scored(0.032, 0.5),
        "bb_rate": Scored(0.025, 0.5),
        "hr_rate": Scored(0.023, 0.2),
        "sb_rate": Scored(0.03, 0.5),
    },
)

_ALL = tuple(name for name in CHAIN.links if set(BATTING.links[name].successes) <= set(AT_THE_PLATE))
_MAIN, _FOUR = BATTING.main_links, BATTING.main_links[:4]
_OF_CONTACT = ("hits", "strikeouts", "home_runs", "doubles")
_STEALS = ("steal_attempts", "steals")

_CUTS = {OPENING_DAY: 0.22, "04-30": 0.28, "05-31": 0.12, "06-30": 0.28, "07-31": 0.1}
_FULL = Inputs(minors=True, statcast=True)
_TRACKED = replace(_FULL, counts=EVERY_COUNT, batted_balls=True, clubs=True)
_RUNNING = Inputs(EVERY_COUNT)
_MIXES = {
    Inputs(): 0.22,
    _FULL: 0.21,
    replace(_FULL, preseason="steamer"): 0.07,
    replace(_FULL, preseason="zips"): 0.02,
    Inputs(depth=0, age=False, preseason="steamer"): 0.06,
    Inputs(depth=0): 0.06,
    Inputs(depth=0, age=False): 0.04,
    Inputs(depth=1): 0.03,
    Inputs(depth=3, age=False): 0.02,
    Inputs(HITS_ALONE, 0, age=False): 0.09,
    Inputs(HITS_ALONE, 3, age=False): 0.06,
    Inputs((*HITS_ALONE, "strikeouts", "home_runs"), 3, age=False): 0.04,
    _RUNNING: 0.06,
    replace(_RUNNING, depth=0): 0.02,
}
# Cases from the first year and from the last: recent seasons are more like those to come.
_CASES = (30, 80)
# Further ones with batted balls, in each year that has a season of them before it.
_TRACKED_CASES, _FIRST_TRACKED = 22, 2016
# The shares of cases with a part season's projection or figures, with clubs, with one expected figure left
# out, with each tracked figure left out, and with history and age for only some.
_PART_SEASON, _CLUBS, _ONE_EXPECTED, _UNTRACKED, _PATCHY = 0.12, 0.35, 0.3, 0.1, 0.08
# A case holds every hitter, and as many pitchers as there is room for.
_MOST_PLAYERS = 720


def _with(links: tuple[str, ...], names: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(names.split(", "), links)


def _joined(*tables: Slopes) -> Slopes:
    names = dict.fromkeys(name for table in tables for name in table)
    return {name: {link for table in tables for link in table.get(name, ())} for name in names}


_EVERY_TERM = (
    "intercept, summer, role, bench, everyday, unknown, unknown summer, unknown role, unknown bench, "
    "unknown everyday, last role, last bench, earlier role, last role alone, rookie, rookie role, no record, "
    "no age, no age role, age, age squared, unproven age, age role, unknown age, unknown age squared, "
    "farm, prospect, prospect age, last triple-A role"
)
_OF_EVERY_SIZE = {
    "steady": _with((*TRACKED, *_STEALS), "intercept, role, last role, age") | _with(_STEALS, "bench"),
    "late": _with(_STEALS, "intercept, role, age"),
    "offsets": _joined(_with((*TRACKED, *_STEALS), "ageing"), _with(_ALL, "park")),
    # No link lasts into another, so a fit need carry only those that it has seen.
    "lasting": {link: [link] for link in (*_MAIN, *_STEALS)},
    "contact": _with(_OF_CONTACT, "xba, xwoba, xba alone, xwoba alone"),
    "outsider_gap": _with((*_ALL, *_STEALS), "intercept") | _with(_FOUR, "outsider role"),
}


def _size(of_the_season: tuple[str, ...], **tables: Slopes) -> Size:
    """`of_the_season` are the links that have all the constants that go one to a link."""
    names = {*_OF_EVERY_SIZE, *tables}
    few = ("lasting_in_role", "stretch", "discount", "warming", "blend", "projection_floor")
    return Size(
        {name: _joined(_OF_EVERY_SIZE.get(name, {}), tables.get(name, {})) for name in names},
        by_link=dict.fromkeys(few, of_the_season)
        | dict.fromkeys(("level_offset", "outsider_spread"), _ALL)
        | {
            "tracked_gain": _OF_CONTACT,
            "unpooling": (*_ALL, *_STEALS),
        },
        # Steals go only with speed, so a fit that lacks them is the same in everything else.
        correlated={"spread": [(*_ALL, *TRACKED), ("sprint_speed", *_STEALS)], "drift": [of_the_season]},
    )


_PLAYED = "played summer, played role, played bench"
_BY_AGE = _joined(_with(_ALL, "ageing"), _with(_MAIN, "ageing squared, age in minors"))
_OF_ANY_LINK = _with(_ALL, "intercept, role, unknown role, last role, age")
_LARGE = _size(
    _ALL,
    steady=_with(_ALL, _EVERY_TERM),
    late=_with(_ALL, _EVERY_TERM),
    projected=_with(_ALL, _PLAYED),
    offsets=_with(_ALL, "ageing, ageing squared, ageing cubed, age in minors"),
)
_MEDIUM = _size(
    _MAIN,
    steady=_joined(
        _OF_ANY_LINK,
        _with(_FOUR, _EVERY_TERM),
        _with(_MAIN, "bench, rookie, age squared, prospect, prospect age, unproven age"),
    ),
    late=_with(_FOUR, "summer, role, everyday, last role, earlier role, rookie, age, unproven age, prospect")
    | _with(_ALL, "intercept"),
    projected=_with(_FOUR, _PLAYED),
    offsets=_BY_AGE,
)
_SMALL = _size(
    _MAIN,
    steady=_OF_ANY_LINK
    | _with(_FOUR, "summer, bench, everyday, unknown, unknown summer, unknown bench, earlier role")
    | _with(_FOUR, "rookie, no record, age squared, unproven age, prospect, prospect age"),
    late=_with(_FOUR, "role, age") | _with(_ALL, "intercept"),
    projected=_with(_FOUR, _PLAYED),
    offsets=_BY_AGE,
)
SIZES = {"large": _LARGE, "medium": _MEDIUM, "small": _SMALL}


def parameters(seasons: Seasons) -> Parameters:
    months = seasons.table("months").groupby("pitcher").sum(numeric_only=True)
    counts = months.reindex(columns=[each.name for each in BATTING.fields])
    successes, trials = CHAIN.tallies({name: column.to_numpy(float) for name, column in counts.items()})
    as_hitters, as_pitchers = np.arcsin(np.sqrt(successes / np.maximum(trials, 1))).T
    # To two decimals, which says next to nothing of a season that is held out.
    return Parameters(CHAIN, _LARGE, np.round(as_pitchers - as_hitters, 2))


def rough_spread(seasons: Seasons, years: Collection[int]) -> np.ndarray:
    """Where talent's covariance starts: that of regulars' θ in one season with theirs in the next."""
    lines = seasons.whole.join(seasons.figures.xs("", level="through")).query("at_bats >= 250")
    successes, trials = CHAIN.tallies(
        {each.name: lines[each.name].to_numpy(float) for each in BATTING.fields}
    )
    theta = pd.DataFrame(np.where(trials > 0, observed_theta(successes, trials), np.nan).T, lines.index)
    theta -= theta.groupby("season").transform("mean")
    following = theta[theta.index.get_level_values("season").isin(years)]
    before = theta.rename(index=lambda season: season + 1, level="season").reindex(following.index)
    across = pd.concat([before, following], axis=1).cov().to_numpy()[: len(CHAIN), len(CHAIN) :]
    return (across + across.T) / 2


def cases(seasons: Seasons, year: int, start: Constants) -> Iterator[Case]:
    random = np.random.default_rng(year)
    count = round(np.interp(year, (FITTED_YEARS[0], FITTED_YEARS[-1]), _CASES))
    mixes = [list(_MIXES)[each] for each in random.choice(len(_MIXES), count, p=list(_MIXES.values()))]
    for mix in mixes + [_TRACKED] * _TRACKED_CASES * (year >= _FIRST_TRACKED):
        day, inputs = _drawn(seasons, year, mix, random)
        players = _thinned(_with_later_figures(seasons, day, inputs), random)
        links, stats = _scored_in(inputs)
        is_dated = inputs.clubs or random.random() < 0.4
        case = case_of(players, chain_of(BATTING, links), start, stats, year, is_dated)
        # The paper's measure is kept for its own setting: a few counts, at midseason.
        is_papers = "walks" not in inputs.counts and case.prior.april < 0.3
        yield replace(case, guarded=is_papers * (1.0 if inputs.depth else 2.0))


def _scored_in(inputs: Inputs) -> tuple[Collection[str], tuple[str, ...]]:
    """The links to carry and the stats to score. Few sets of them are used, since each is compiled apart."""
    if inputs.batted_balls:
        return CHAIN.links, tuple(LOSS.stats)
    if inputs.counts == EVERY_COUNT:
        return _STEALS, ("avg",)
    if inputs.counts == HITS_ALONE:
        return (), ("avg",)
    return _ALL, tuple(name for name in LOSS.stats if name in STATS)


def _drawn(seasons: Seasons, year: int, inputs: Inputs, random: np.random.Generator) -> tuple[str, Inputs]:
    day = f"{year}-{random.choice(list(_CUTS), p=list(_CUTS.values()))}"
    if not len(seasons.table("preseason").query("system == @inputs.preseason and season == @year")):
        inputs = replace(inputs, preseason=None)
    if day.endswith(OPENING_DAY) and not inputs.depth:
        inputs = _FULL
    if inputs.counts == AT_THE_PLATE and random.random() < _CLUBS:
        inputs = replace(inputs, clubs=True)
    snapshots = [each for each in seasons.snapshots if int(each[0][:4]) == year]
    tracked = sorted({each for _, each, _ in seasons.figures.index if each.startswith(str(year))})
    if snapshots and not inputs.batted_balls and random.random() < _PART_SEASON:
        day, system = snapshots[random.integers(len(snapshots))]
        return day, replace(_FULL, current=system, clubs=inputs.clubs)
    if tracked and inputs.statcast and random.random() < _PART_SEASON:
        day = str(random.choice(tracked))
    return day, inputs


def _with_later_figures(seasons: Seasons, day: str, inputs: Inputs) -> Players:
    """On opening day, the season's tracked figures are what followed."""
    players = seasons.players(day, inputs)
    if not (inputs.batted_balls and day.endswith(OPENING_DAY)):
        return players
    figures = seasons.figures.loc[int(day[:4]), ""].reindex(players.ids)
    return players.with_numbers(**{LATER + name: figures[name].to_numpy() for name in TRACKED})


def _thinned(players: Players, random: np.random.Generator) -> Players:
    if len(players) > _MOST_PLAYERS:
        order = np.argsort(players.is_pitcher + random.random(len(players)))
        players = players.take(np.sort(order[:_MOST_PLAYERS]))
    lacking = [name for name in TRACKED if random.random() < _UNTRACKED]
    if random.random() < _ONE_EXPECTED:
        lacking.append(random.choice(list(BATTING.expected)))
    earlier = {name: column for name, column in players.history.numbers.items() if name not in lacking}
    players = replace(players.without(*lacking), history=replace(players.history, numbers=earlier))
    if random.random() < _PATCHY and players.at_bats.any():
        sent = random.random((2, len(players))) < random.uniform(0.1, 0.9)
        players = replace(players, history=players.history.entries(sent[0, players.history.player]))
        players = players.with_numbers(age=np.where(sent[1], players["age"], np.nan))
    return players
