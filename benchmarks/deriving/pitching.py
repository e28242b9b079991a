"""What the pitching constants are fitted to, and the sizes of model that were tried."""

from collections.abc import Collection
from dataclasses import replace

from benchmarks.deriving.loss import Loss, Scored
from benchmarks.deriving.luck import luck_constants
from benchmarks.deriving.parameters import Size, Slopes, each_with, joined
from benchmarks.deriving.recipe import Recipe
from benchmarks.deriving.relief import relief_slopes
from benchmarks.rig.seasons import BOX_SCORE, EVERY_PITCH, Inputs, tracked_figures
from truetalent.sides.pitching import PITCHING

_LOSS = Loss(
    {
        "era": Scored(0.0125, 1.5),
        "fip": Scored(0.011, 1.5),
        "whip": Scored(0.009, 1.0),
        "k_rate": Scored(0.04, 0.7),
        "bb_rate": Scored(0.027, 0.7),
        "hr_rate": Scored(0.017, 0.2),
        # For the projections that give these.
        "k_per_9": Scored(0.025, 0.0),
        "bb_per_9": Scored(0.02, 0.0),
    }
)

_TRACKED = tracked_figures(PITCHING)
_FOUR = ("strikeouts", "walks", "hits", "home_runs")
_BOX = (*_FOUR, "hit_by_pitch", "earned_runs")
_COUNTED = (*_BOX, "ground_balls", "swinging_strikes")
_ALL = (*_COUNTED, *_TRACKED)

_PLAIN = Inputs(BOX_SCORE, depth=4)
_FULL = Inputs(EVERY_PITCH, depth=4, minors=True)
_MIXES = {
    _PLAIN: 0.3,
    replace(_PLAIN, clubs=True): 0.08,
    _FULL: 0.26,
    replace(_FULL, preseason="steamer"): 0.09,
    replace(_FULL, preseason="zips"): 0.03,
    replace(_PLAIN, depth=0, clubs=True, preseason="steamer"): 0.05,
    replace(_PLAIN, depth=0, clubs=True): 0.08,
    replace(_FULL, depth=0, minors=False, age=False): 0.05,
    replace(_PLAIN, depth=1): 0.03,
    replace(_PLAIN, counts=BOX_SCORE[:2] + BOX_SCORE[5:], depth=3, age=False): 0.03,
}


def _scored_in(inputs: Inputs) -> tuple[Collection[str], tuple[str, ...]]:
    return _ALL if inputs.batted_balls else _COUNTED, tuple(_LOSS.stats)


def _size(steady: Slopes, late: Slopes) -> Size:
    tables = {
        "steady": joined(
            each_with(_ALL, "intercept, role, last role, age, relief"),
            each_with(("strikeouts", "ground_balls", "swinging_strikes", "fastball_velocity"), "left-handed"),
            steady,
        ),
        "late": joined(each_with(_COUNTED, "intercept"), each_with(_BOX, "relief"), late),
        "widening": each_with(_COUNTED, "relief"),
        "projected": each_with(_FOUR, "played summer, played role, played bench"),
        "offsets": joined(
            each_with(_ALL, "ageing"),
            each_with(_TRACKED, "relief"),
            each_with(_FOUR, "ageing squared, age in minors"),
            each_with(_BOX[:5], "park"),
            each_with(("hits", "home_runs", "earned_runs"), "defence"),
        ),
        # No link lasts into another, so a fit need carry only those that it has seen.
        "lasting": {link: [link] for link in _FOUR},
        "contact": each_with(("hits", "home_runs"), "xwoba"),
        "outsider_gap": each_with(_COUNTED, "intercept"),
    }
    by_link = dict.fromkeys(("lasting_in_role", "projection_floor", "stretch", "discount"), _BOX)
    by_link |= dict.fromkeys(("warming", "blend", "unpooling"), _COUNTED)
    by_link |= {"level_offset": _BOX, "outsider_spread": _FOUR, "tracked_gain": ("hits", "home_runs")}
    return Size(tables, by_link, correlated={"drift": [(*_FOUR, "earned_runs")]})


_MAIN_TERMS = (
    "summer, bench, unknown, unknown role, rookie, relief role, relief summer, closer, long relief, "
    "deep starts, unproven age, prospect"
)
_FURTHER_TERMS = (
    "everyday, unknown summer, unknown bench, last bench, earlier role, no age, age squared, unknown age, "
    "prospect age, relief last role, relief age"
)
_LARGE = _size(
    each_with(_BOX, f"{_MAIN_TERMS}, {_FURTHER_TERMS}"),
    each_with(_BOX, "summer, role, last role, rookie, age, relief, relief role, closer, prospect"),
)
_MEDIUM = _size(
    joined(each_with(_FOUR, _MAIN_TERMS), each_with(_FOUR[:2], _FURTHER_TERMS)),
    joined(each_with(_FOUR, "role, last role, age, relief"), each_with(("earned_runs",), "role, relief")),
)
_SMALL = _size(each_with(_FOUR[:3], _MAIN_TERMS), each_with(_FOUR[:2], "role, age"))

PITCHING_RECIPE = Recipe(
    side=PITCHING,
    loss=_LOSS,
    sizes={"large": _LARGE, "medium": _MEDIUM, "small": _SMALL},
    size="medium",
    ridge=3.2e-3,
    mixes=_MIXES,
    full=_FULL,
    tracked=replace(_FULL, statcast=True, batted_balls=True, clubs=True),
    with_clubs=0.6,
    scored_in=_scored_in,
    most_players=880,
    known=lambda seasons: {"relief": relief_slopes(seasons)},
    unproven={"home_runs": 0.7},
    further=luck_constants,
    passed_over={"strikeouts": -0.015, "walks": 0.01, "hits": 0.003},
)
