"""What the batting constants are fitted to, and the sizes of model that were tried.

They are fitted to what came after each cut. The games before it would mislead: playing time follows luck,
which makes the slopes in role look steeper and the spread about them narrower than they are. The mix of
inputs matters too: the slopes in role are only pinned down by cases with little history.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.deriving.cases import Case, case_of
from benchmarks.deriving.loss import Loss, Scored
from benchmarks.deriving.parameters import Parameters, Size
from benchmarks.rig.seasons import HITS_ALONE, OPENING_DAY, YEARS, Inputs, Seasons
from truetalent.models.filter.chain import chain_of
from truetalent.models.filter.constants import Constants
from truetalent.sides.batting import BATTING
from truetalent.sides.players import Players

FITTED_YEARS = (2003, 2004, *YEARS)
CHAIN = chain_of(BATTING, BATTING.links)
LOSS = Loss(
    CHAIN,
    {
        "avg": Scored(0.017, 1.0),
        "obp": Scored(0.019, 0.7),
        "slg": Scored(0.017, 0.7),
        "woba": Scored(0.014, 1.5),
        "k_rate": Scored(0.032, 0.5),
        "bb_rate": Scored(0.025, 0.5),
        "hr_rate": Scored(0.023, 0.2),
    },
)

_CUTS = {OPENING_DAY: 0.22, "04-30": 0.28, "05-31": 0.12, "06-30": 0.28, "07-31": 0.1}
_FULL = Inputs(minors=True, statcast=True)
_MIXES = {
    Inputs(): 0.24,
    _FULL: 0.26,
    replace(_FULL, preseason="steamer"): 0.08,
    replace(_FULL, preseason="zips"): 0.02,
    Inputs(depth=0, age=False, preseason="steamer"): 0.07,
    Inputs(depth=0): 0.06,
    Inputs(depth=0, age=False): 0.04,
    Inputs(depth=1): 0.03,
    Inputs(depth=3, age=False): 0.02,
    Inputs(HITS_ALONE, 0, age=False): 0.08,
    Inputs(HITS_ALONE, 3, age=False): 0.06,
    Inputs((*HITS_ALONE, "strikeouts", "home_runs"), 3, age=False): 0.04,
}
# Cases from the first year and from the last: recent seasons are more like those to come.
_CASES = (30, 70)
# The shares of cases with a current projection, with one expected figure left out, and with patchy inputs.
_CURRENT, _ONE_EXPECTED, _PATCHY = 0.12, 0.3, 0.08
# A case holds every hitter, and as many pitchers as there is room for.
_MOST_PLAYERS = 720

_ALL = CHAIN.links
_MAIN = tuple(name for name in _ALL if name not in BATTING.rare_counts)
_FOUR = _MAIN[:4]
_OF_CONTACT = ("hits", "strikeouts", "home_runs", "doubles")


def _with(links: tuple[str, ...], names: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(names.split(", "), links)


_SHARED = {
    "contact": _with(_OF_CONTACT, "xba, xwoba, xba alone, xwoba alone"),
    "outsider_gap": _with(_ALL, "intercept") | _with(_FOUR, "outsider role"),
}
_EVERY_TERM = (
    "intercept, summer, role, bench, everyday, unknown, unknown summer, unknown role, unknown bench, "
    "unknown everyday, last role, last bench, earlier role, last role alone, rookie, rookie role, no record, "
    "no age, no age role, age, age squared, unproven age, age role, unknown age, unknown age squared, "
    "farm, prospect, prospect age, last triple-A role"
)
_LARGE = Size(
    _SHARED
    | {
        "steady": _with(_ALL, _EVERY_TERM),
        "late": _with(_ALL, _EVERY_TERM),
        "projected": _with(_ALL, "played summer, played role, played bench"),
        "offsets": _with(_ALL, "ageing, ageing squared, ageing cubed, age in minors"),
    },
    by_link={"tracked_gain": _OF_CONTACT},
)
_FEW = dict.fromkeys(("lasting", "lasting_in_role", "stretch", "discount", "cold", "blend", "sifting"), _MAIN)
_MEDIUM = Size(
    _SHARED
    | {
        "steady": _with(_FOUR, _EVERY_TERM)
        | _with(_MAIN, "bench, last role, rookie, age squared, prospect, prospect age, unproven age")
        | _with(_ALL, "intercept, role, unknown role, last role, age"),
        "late": _with(
            _FOUR, "summer, role, everyday, last role, earlier role, rookie, age, unproven age, prospect"
        )
        | _with(_ALL, "intercept"),
        "projected": _with(_FOUR, "played summer, played role, played bench"),
        "offsets": _with(_ALL, "ageing") | _with(_MAIN, "ageing squared, age in minors"),
    },
    by_link={"tracked_gain": _OF_CONTACT, "projection_floor": _MAIN, **_FEW},
    correlated={"drift": [_FOUR]},
)
_SMALL = replace(
    _MEDIUM,
    tables=_MEDIUM.tables
    | {
        "steady": _with(
            _FOUR, "summer, bench, everyday, unknown, unknown summer, unknown bench, earlier role"
        )
        | _with(_FOUR, "rookie, no record, age squared, unproven age, prospect, prospect age")
        | _with(_ALL, "intercept, role, unknown role, last role, age"),
        "late": _with(_FOUR, "role, age") | _with(_ALL, "intercept"),
    },
)
SIZES = {"large": _LARGE, "medium": _MEDIUM, "small": _SMALL}


def parameters(seasons: Seasons) -> Parameters:
    months = seasons.table("months").groupby("pitcher").sum(numeric_only=True)
    counts = months.reindex(columns=[each.name for each in BATTING.fields])
    successes, trials = CHAIN.tallies({name: column.to_numpy(float) for name, column in counts.items()})
    as_hitters, as_pitchers = np.arcsin(np.sqrt(successes / np.maximum(trials, 1))).T
    # To two decimals, which says next to nothing of a season that is held out.
    return Parameters(CHAIN, _LARGE, np.round(as_pitchers - as_hitters, 2))


def cases(seasons: Seasons, year: int, start: Constants) -> Iterator[Case]:
    random = np.random.default_rng(year)
    for _ in range(round(np.interp(year, (FITTED_YEARS[0], FITTED_YEARS[-1]), _CASES))):
        day, inputs = _drawn(seasons, year, random)
        players = _thinned(seasons.players(day, inputs), inputs, random)
        case = case_of(players, CHAIN, start, tuple(LOSS.stats), year, is_dated=random.random() < 0.6)
        # The paper's measure is kept for its own setting: a few counts, at midseason.
        is_papers = "walks" not in inputs.counts and case.prior.april < 0.3
        yield replace(case, guarded=is_papers * (1.0 if inputs.depth else 2.0))


def _drawn(seasons: Seasons, year: int, random: np.random.Generator) -> tuple[str, Inputs]:
    day = f"{year}-{random.choice(list(_CUTS), p=list(_CUTS.values()))}"
    inputs = list(_MIXES)[random.choice(len(_MIXES), p=list(_MIXES.values()))]
    if (
        inputs.preseason
        and year not in seasons.table("preseason").query("system == @inputs.preseason").season.values
    ):
        inputs = replace(inputs, preseason=None)
    if day.endswith(OPENING_DAY) and not inputs.depth:
        inputs = _FULL
    snapshots = [each for each in seasons.snapshots if int(each[0][:4]) == year]
    tracked = [each for each in seasons.table("statcast").through.dropna().unique() if int(each[:4]) == year]
    if snapshots and random.random() < _CURRENT:
        day, system = snapshots[random.integers(len(snapshots))]
        return day, replace(_FULL, current=system)
    if tracked and inputs.statcast and random.random() < _CURRENT:
        day = str(random.choice(tracked))
    return day, inputs


def _thinned(players: Players, inputs: Inputs, random: np.random.Generator) -> Players:
    if len(players) > _MOST_PLAYERS:
        order = np.argsort(players.is_pitcher + random.random(len(players)))
        players = players.take(np.sort(order[:_MOST_PLAYERS]))
    if inputs.statcast and random.random() < _ONE_EXPECTED:
        lacking = random.choice(list(BATTING.expected))
        earlier = {name: column for name, column in players.history.numbers.items() if name != lacking}
        players = replace(players.without(lacking), history=replace(players.history, numbers=earlier))
    if random.random() < _PATCHY and players.at_bats.any():
        sent = random.random((2, len(players))) < random.uniform(0.1, 0.9)
        players = replace(players, history=players.history.entries(sent[0, players.history.player]))
        players = players.with_numbers(age=np.where(sent[1], players["age"], np.nan))
    return players
