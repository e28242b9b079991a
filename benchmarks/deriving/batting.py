"""What the batting constants are fitted to, and the sizes of model that were tried."""

from collections.abc import Collection
from dataclasses import replace

from benchmarks.deriving.cases import Case
from benchmarks.deriving.loss import Loss, Scored
from benchmarks.deriving.parameters import Size, Slopes, each_with, joined
from benchmarks.deriving.platoons import platoon_constants
from benchmarks.deriving.recipe import Recipe
from benchmarks.rig.seasons import (
    AT_THE_PLATE,
    EVERY_COUNT,
    HITS_ALONE,
    Inputs,
    tracked_figures,
)
from truetalent.sides.batting import BATTING
from truetalent.sides.stat_table import STATS

_LOSS = Loss(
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

_ALL = tuple(name for name in BATTING.links if set(BATTING.links[name].successes) <= set(AT_THE_PLATE))
_MAIN, _FOUR = BATTING.main_links, BATTING.main_links[:4]
_OF_CONTACT = ("hits", "strikeouts", "home_runs", "doubles")
_TRACKED = tracked_figures(BATTING)
_STEALS = ("steal_attempts", "steals")

_FULL = Inputs(minors=True, statcast=True)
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

_EVERY_TERM = (
    "intercept, summer, role, bench, everyday, unknown, unknown summer, unknown role, unknown bench, "
    "unknown everyday, last role, last bench, earlier role, last role alone, rookie, rookie role, no record, "
    "no age, no age role, age, age squared, unproven age, age role, unknown age, unknown age squared, "
    "farm, prospect, prospect age, last triple-A role"
)
_OF_EVERY_SIZE = {
    "steady": each_with((*_TRACKED, *_STEALS), "intercept, role, last role, age")
    | each_with(_STEALS, "bench"),
    "late": each_with(_STEALS, "intercept, role, age"),
    "offsets": joined(each_with((*_TRACKED, *_STEALS), "ageing"), each_with(_ALL, "park")),
    # No link lasts into another, so a fit need carry only those that it has seen.
    "lasting": {link: [link] for link in (*_MAIN, *_STEALS)},
    "contact": each_with(_OF_CONTACT, "xba, xwoba, xba alone, xwoba alone"),
    "outsider_gap": each_with((*_ALL, *_STEALS), "intercept") | each_with(_FOUR, "outsider role"),
}


def _size(of_the_season: tuple[str, ...], **tables: Slopes) -> Size:
    """`of_the_season` are the links that have all the constants that go one to a link."""
    names = {*_OF_EVERY_SIZE, *tables}
    few = ("lasting_in_role", "stretch", "discount", "warming", "blend", "projection_floor")
    return Size(
        {name: joined(_OF_EVERY_SIZE.get(name, {}), tables.get(name, {})) for name in names},
        by_link=dict.fromkeys(few, of_the_season)
        | dict.fromkeys(("level_offset", "outsider_spread"), _ALL)
        | {
            "tracked_gain": _OF_CONTACT,
            "unpooling": (*_ALL, *_STEALS),
        },
        # Steals go only with speed, so a fit that lacks them is the same in everything else.
        correlated={"spread": [(*_ALL, *_TRACKED), ("sprint_speed", *_STEALS)], "drift": [of_the_season]},
    )


_PLAYED = "played summer, played role, played bench"
_BY_AGE = joined(each_with(_ALL, "ageing"), each_with(_MAIN, "ageing squared, age in minors"))
_OF_ANY_LINK = each_with(_ALL, "intercept, role, unknown role, last role, age")
_LARGE = _size(
    _ALL,
    steady=each_with(_ALL, _EVERY_TERM),
    late=each_with(_ALL, _EVERY_TERM),
    projected=each_with(_ALL, _PLAYED),
    offsets=each_with(_ALL, "ageing, ageing squared, ageing cubed, age in minors"),
)
_MEDIUM = _size(
    _MAIN,
    steady=joined(
        _OF_ANY_LINK,
        each_with(_FOUR, _EVERY_TERM),
        each_with(_MAIN, "bench, rookie, age squared, prospect, prospect age, unproven age"),
    ),
    late=each_with(
        _FOUR, "summer, role, everyday, last role, earlier role, rookie, age, unproven age, prospect"
    )
    | each_with(_ALL, "intercept"),
    projected=each_with(_FOUR, _PLAYED),
    offsets=_BY_AGE,
)
_SMALL = _size(
    _MAIN,
    steady=_OF_ANY_LINK
    | each_with(_FOUR, "summer, bench, everyday, unknown, unknown summer, unknown bench, earlier role")
    | each_with(_FOUR, "rookie, no record, age squared, unproven age, prospect, prospect age"),
    late=each_with(_FOUR, "role, age") | each_with(_ALL, "intercept"),
    projected=each_with(_FOUR, _PLAYED),
    offsets=_BY_AGE,
)


def _guarded(inputs: Inputs, case: Case) -> float:
    """The paper's measure is kept for its own setting: a few counts, at midseason."""
    is_papers = "walks" not in inputs.counts and case.prior.april < 0.3
    return is_papers * (1.0 if inputs.depth else 4.0)


def _scored_in(inputs: Inputs) -> tuple[Collection[str], tuple[str, ...]]:
    if inputs.batted_balls:
        return BATTING.links, tuple(_LOSS.stats)
    if inputs.counts == EVERY_COUNT:
        return _STEALS, ("avg",)
    if inputs.counts == HITS_ALONE:
        return (), ("avg",)
    return _ALL, tuple(name for name in _LOSS.stats if name in STATS)


BATTING_RECIPE = Recipe(
    side=BATTING,
    loss=_LOSS,
    sizes={"large": _LARGE, "medium": _MEDIUM, "small": _SMALL},
    size="medium",
    ridge=3.2e-3,
    mixes=_MIXES,
    full=_FULL,
    tracked=replace(_FULL, counts=EVERY_COUNT, batted_balls=True, clubs=True),
    with_clubs=0.35,
    scored_in=_scored_in,
    most_players=720,
    passed_over={"hits": -0.008, "home_runs": -0.02, "walks": -0.008},
    unproven={"hits": 0.5, "strikeouts": 0.5},
    guarded=_guarded,
    further=lambda seasons, years, _: platoon_constants(seasons, years),
)
