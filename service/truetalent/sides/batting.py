"""Batting: what a line records, the links of talent behind it, and the stats that are asked of it.

A new count, link or stat is one entry here.
"""

from collections.abc import Iterator

import numpy as np

from truetalent.sides import statcast
from truetalent.sides.batting_skills import skill_by_skill
from truetalent.sides.side import Asking, Columns, Field, Limit, Link, Side, count, figure
from truetalent.sides.stats import Ratio, Stat, Weights

# Runs are a difference in wOBA, over this, times plate appearances. It goes with the weights below.
WOBA_SCALE = 1.23
_RUNS_PER_PLATE_APPEARANCE = 0.118
PLATE_APPEARANCES: Weights = {"at_bats": 1, "walks": 1, "hit_by_pitch": 1, "sacrifice_flies": 1}


def _expected(name: str, stat: str, meaning: str, high: float, headers: str) -> Field:
    return Field(name, "number", meaning, 0, high, headers, in_history=True, is_evidence=True, expects=stat)


_BATS = "bats bathand batside batsidecode playerbatsidecode batsidedescription batsthrows bt b"
_ABOUT = (
    Field("bats", "text", "Left, right or switch.", headers=_BATS, choices=("L", "R", "S")),
    Field("pitcher", "flag", "Left out, a hitter if anyone is marked true, and otherwise unknown."),
    Field("future_at_bats", "whole", "Overrides the request's.", low=1),
    Field("future_plate_appearances", "whole", "The same in plate appearances.", headers="futurepa"),
    Field("projected_plate_appearances", "number", "A current projection's, for the rest of the season."),
    Field("recent_plate_appearances", "whole", "Of this season's, those of the last 30 days."),
    Field("fielding_runs", "number", "Your own estimate, per 150 games at his position.", -100, 100),
)
_FIELDS = (
    count(
        "at_bats",
        "0 if he has not batted yet.",
        "ab abs atbats atbat vb turnos turnosalbate vecesalbate 打数 打數 타수",
        required=True,
    ),
    count("hits", "At most at_bats.", "h hits hit basehits bh 安打 안타", required=True),
    count("doubles", "Within those hits.", "2b x2b h2b b2 doubles double dobles 二塁打 二壘安打 2루타"),
    count("triples", "Within those hits.", "3b x3b h3b b3 triples triple 三塁打 三壘安打 3루타"),
    count(
        "home_runs", "Within those hits.", "hr hrs homeruns homerun homers hmrun jonrones 本塁打 全壘打 홈런"
    ),
    count("walks", "The intentional ones too.", "bb walks walk baseonballs basesonballs boletos 四球 볼넷"),
    count(
        "intentional_walks",
        "Within those walks.",
        "ibb intentionalwalks intentionalwalk intentwalk 故意四 敬遠 고의4구",
    ),
    count("hit_by_pitch", "Times hit by a pitch.", "hbp hp hitbypitch hitbypitches 死球 사구"),
    count("sacrifice_flies", "Not bunts.", "sf sacflies sacfly sacrificeflies sacrificefly 犠飛 희비"),
    count("strikeouts", "Within those at-bats.", "so k ks strikeouts strikeout struckout ponches 三振 삼진"),
    count("games", "Those that he played in.", "g gp games gamesplayed gpgs", tells=False),
    count("runs", "Runs scored.", "r runs run runsscored", tells=False),
    count("runs_batted_in", "Runs batted in.", "rbi rbis runsbattedin", tells=False),
    count("stolen_bases", "Bases stolen.", "sb stolenbases stolenbase", tells=False),
    count("caught_stealing", "Times caught stealing.", "cs caughtstealing", tells=False),
    statcast.exit_velocity("His batted balls' mean, in mph."),
    statcast.BARREL_RATE,
    figure(
        "hard_hit_rate",
        "The share hit 95 mph or more.",
        (0, 1),
        "hardhitpercent ev95percent hardhit% hardhitpct",
    ),
    figure("launch_angle", "Their mean, in degrees.", (-90, 90), "launchangleavg avghitangle la"),
    figure(
        "whiff_rate", "The share of his swings that miss.", (0, 1), "whiffpercent swingmisspercent whiff%"
    ),
    figure("sprint_speed", "In feet a second.", (10, 35), "sprintspeed"),
    _expected("xba", "avg", "Statcast's expected average for this line.", 1, "xba estba"),
    # In some seasons Statcast weighs a home run above our 2.03.
    _expected("xwoba", "woba", "Statcast's expected wOBA for this line.", 2.5, "xwoba estwoba"),
)


def _limits(line: Columns) -> Iterator[Limit]:
    if "intentional_walks" in line and "walks" in line:
        yield Limit("intentional_walks", line["walks"], "walks")
    if "hits" not in line or "at_bats" not in line:
        return
    yield Limit("hits", line["at_bats"], "at-bats")
    if "strikeouts" in line:
        yield Limit("strikeouts", np.maximum(line["at_bats"] - line["hits"], 0), "at-bats without a hit")
    left, what = line["hits"], "hits"
    for name in ("home_runs", "triples", "doubles"):
        if name in line:
            yield Limit(name, left, what)
            # One that is too many by itself is not held against the others.
            left, what = np.where(line[name] <= left, left - line[name], left), "hits that were not longer"


_OUTCOMES = (
    ("at_bats",),
    ("at_bats", "strikeouts"),
    ("at_bats", "hits"),
    ("at_bats", "hits", "doubles"),
    ("at_bats", "hits", "triples"),
    ("at_bats", "hits", "home_runs"),
    ("walks",),
    ("walks", "intentional_walks"),
    ("hit_by_pitch",),
    ("sacrifice_flies",),
)


def _tracked(
    name: str, step: str, span: tuple[float, float], worth: float, usual: float, spread: float
) -> Link:
    """A whole season's figure is worth as much as its at-bats make it."""
    return Link(name, (name,), ("at_bats",), (), step, usual, spread, figure=span, worth=worth)


_ATTEMPTS = ("stolen_bases", "caught_stealing")
_REACHED, _PAST_FIRST = ("hits", "walks", "hit_by_pitch"), ("doubles", "triples", "home_runs")
_NO_WALK = ("at_bats", "hit_by_pitch", "sacrifice_flies")
_LONG_HITS = ("doubles", "triples")
# Given θ the links are independent, and each needs only its own counts, so a missing count is a missing link.
# Hits in at-bats lead: a line of hits alone measures one coordinate, and the average is its sin².
_LINKS = (
    Link("hits", ("hits",), ("at_bats",), usual=0.25, spread=0.025),
    Link("strikeouts", ("strikeouts",), ("at_bats",), ("hits",), usual=0.3, spread=0.065),
    Link("home_runs", ("home_runs",), ("hits",), skill="power", usual=0.13, spread=0.085),
    Link("walks", ("walks",), ("walks", *_NO_WALK), usual=0.085, spread=0.04),
    Link("doubles", _LONG_HITS, ("hits",), ("home_runs",), skill="power", usual=0.25, spread=0.04),
    Link("triples", ("triples",), _LONG_HITS, skill="power", usual=0.09, spread=0.09),
    Link("hit_by_pitch", ("hit_by_pitch",), _NO_WALK, skill="walks", usual=0.011, spread=0.03),
    Link("intentional_walks", ("intentional_walks",), ("walks",), skill="walks", usual=0.06, spread=0.08),
    # These are no part of any stat. They settle fast, and tell of the other links through the covariance.
    _tracked("exit_velocity", "batted_balls", (70, 110), worth=1.5, usual=0.46, spread=0.055),
    _tracked("barrel_rate", "batted_balls", (0, 1), worth=0.75, usual=0.075, spread=0.07),
    _tracked("hard_hit_rate", "batted_balls", (0, 1), worth=0.75, usual=0.38, spread=0.075),
    _tracked("launch_angle", "batted_balls", (-20, 45), worth=1.1, usual=0.5, spread=0.06),
    _tracked("whiff_rate", "whiffs", (0, 1), worth=2, usual=0.25, spread=0.07),
    _tracked("sprint_speed", "speed", (20, 34), worth=8, usual=0.51, spread=0.1),
    Link("steal_attempts", _ATTEMPTS, _REACHED, _PAST_FIRST, skill="steals", usual=0.09, spread=0.13),
    Link("steals", ("stolen_bases",), _ATTEMPTS, skill="steals", usual=0.75, spread=0.07),
)
_FLIES = Link("sacrifice_flies", ("sacrifice_flies",), ("sacrifice_flies", "at_bats"), usual=0.008)


def _hits_worth(single: float, double: float, triple: float, home_run: float) -> Weights:
    """`hits` holds the longer ones too, so each of those weighs what it adds to a single."""
    longer = {"doubles": double, "triples": triple, "home_runs": home_run}
    return {"hits": single} | {name: worth - single for name, worth in longer.items()}


def _rate(name: str, label: str, of: str, headers: str, mark: float, higher_is_better: bool = True) -> Stat:
    ratio = Ratio({of: 1}, PLATE_APPEARANCES)
    return Stat(
        name,
        label,
        (ratio,),
        higher_is_better=higher_is_better,
        is_rate=True,
        mark=mark,
        headers=headers,
    )


_ON_BASE = Ratio({"hits": 1, "walks": 1, "hit_by_pitch": 1}, PLATE_APPEARANCES)
_SLUGGING = Ratio(_hits_worth(1, 2, 3, 4), {"at_bats": 1})
_WEIGHTED_ON_BASE = Ratio(
    {**_hits_worth(0.88, 1.25, 1.58, 2.03), "walks": 0.69, "intentional_walks": -0.69, "hit_by_pitch": 0.72},
    {**PLATE_APPEARANCES, "intentional_walks": -1},
)
_STATS = (
    Stat(
        "avg",
        "AVG",
        (Ratio({"hits": 1}, {"at_bats": 1}),),
        mark=0.3,
        headers="avg ba battingavg battingaverage",
        projection_slack=1e-4,
    ),
    Stat("obp", "OBP", (_ON_BASE,), mark=0.35, headers="obp onbasepercent"),
    Stat("slg", "SLG", (_SLUGGING,), ceiling=4.0, mark=0.45, headers="slg slgpercent"),
    Stat("ops", "OPS", (_ON_BASE, _SLUGGING), ceiling=5.0, mark=0.8, headers="ops", projection_slack=2e-3),
    # A vendor's wOBA has other weights.
    Stat(
        "woba",
        "wOBA",
        (_WEIGHTED_ON_BASE,),
        ceiling=2.03,
        mark=0.34,
        headers="woba",
        projection_slack=1e-3,
    ),
    _rate("k_rate", "K%", "strikeouts", "krate k% so% kpct", 0.25, higher_is_better=False),
    _rate("bb_rate", "BB%", "walks", "bbrate bb% bbpct", 0.1),
    _rate("hr_rate", "HR%", "home_runs", "hrrate hr%", 0.04),
    Stat("sb_rate", "SB%", (Ratio({"stolen_bases": 1}, PLATE_APPEARANCES),), is_rate=True, is_public=False),
    Stat(
        "cs_rate", "CS%", (Ratio({"caught_stealing": 1}, PLATE_APPEARANCES),), is_rate=True, is_public=False
    ),
)

BATTING = Side(
    name="batting",
    about=_ABOUT,
    fields=_FIELDS,
    future=("future_plate_appearances", "future_at_bats"),
    asking=Asking(
        options=("threshold", "against", "future_at_bats"),
        span="future_at_bats",
        usual_span=250,
        span_words="at-bats",
        echoed=("hits", "at_bats"),
        in_a_table=("avg", "obp", "slg", "woba"),
        leading=("woba", "avg"),
    ),
    unit="at_bats",
    unit_words=("an at-bat", "at-bats"),
    required=("hits", "at_bats"),
    limits=_limits,
    full_season=530.0,
    regulars=310.0,
    outcomes=_OUTCOMES,
    rare_counts=("triples", "intentional_walks", "hit_by_pitch", "sacrifice_flies"),
    talents=_LINKS,
    chances=(_FLIES,),
    rates=_STATS,
    usual_stat="avg",
    runs=("woba", 1 / WOBA_SCALE / _RUNS_PER_PLATE_APPEARANCE),
    outsider="pitcher",
    two_way=0.5,
    named_skills={
        "strikeouts": ("strikeouts",),
        "walks": ("walks", "hit_by_pitch"),
        "power": ("home_runs",),
        "balls_in_play": ("strikeouts", "home_runs"),
    },
    skill_by_skill=skill_by_skill,
)
