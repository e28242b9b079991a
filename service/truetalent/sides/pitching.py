"""Pitching: what a line records, the links of talent behind it, and the stats that are asked of it.

A new count, link or stat is one entry here.
"""

from truetalent.sides import pitching_line as line
from truetalent.sides import statcast
from truetalent.sides.side import Asking, Derived, Field, Link, Side, count, figure
from truetalent.sides.stats import Ratio, Stat, Weights

OUTS_IN_INNING, OUTS_IN_GAME = 3, 27
# FIP is reckoned with this constant, and then moved until the league's is its ERA.
_FIP_CONSTANT = 3.15
# A vendor's rates follow from one another by formulas that are not quite ours.
_SLACK = 2.5e-3
_THROWS = "throws throwhand pitchhand pitchhandcode playerpitchhandcode pitchhanddescription hand t"

_ABOUT = (
    Field("throws", "text", "Left or right.", headers=_THROWS, choices=("L", "R")),
    Field("position_player", "flag", "True for one who only mops up. He does not inform the league."),
    Field("future_innings", "number", "His innings to come, as a decimal.", headers="futureip"),
    Field("projected_innings", "number", "A current projection's, for the rest of the season."),
    Field("recent_batters_faced", "whole", "Of this season's, those of the last 30 days."),
)
_FIELDS = (
    count("outs", "Innings times 3. Give this or batters_faced.", "ipouts outs outspitched", tells=False),
    count("batters_faced", "Worked out if it is left out.", "bf tbf bfp battersfaced", tells=False),
    count("games", "Those that he pitched in.", "g gp app games gamespitched gamesplayed", tells=False),
    count("games_started", "Within those games.", "gs gamesstarted", tells=False),
    count("saves", "Within his games in relief.", "sv saves save", tells=False),
    count("hits", "Hits allowed.", "h hits hit hitsallowed"),
    count("home_runs", "Within those hits.", "hr hrs homeruns homerun hra"),
    count("walks", "The intentional ones too.", "bb walks walk baseonballs basesonballs"),
    count("intentional_walks", "Within those walks.", "ibb intentionalwalks", tells=False),
    count("hit_by_pitch", "Batters hit.", "hbp hb hitbatsmen hitbatters hitbypitch"),
    count("strikeouts", "Batters struck out.", "so k ks strikeouts strikeout"),
    count("earned_runs", "Earned runs allowed.", "er earnedruns earnedrun"),
    count("ground_balls", "Batted balls on the ground.", "gb groundballs", tells=False),
    count("air_balls", "All other batted balls: flies, liners and pop-ups.", "airballs", tells=False),
    count("pitches", "Pitches thrown.", "pitches pit np numberofpitches pitchcount", tells=False),
    count("swinging_strikes", "Within those pitches.", "swingingstrikes whiffs", tells=False),
    figure(
        "fastball_velocity",
        "His fastballs' mean, in mph.",
        (30, 110),
        "fastballavgspeed ffavgspeed fbv vfa velo",
    ),
    statcast.exit_velocity("The mean of the balls hit off him, in mph."),
    statcast.BARREL_RATE,
    Field(
        "xwoba",
        "number",
        "Statcast's expected wOBA against him, for this line.",
        high=2.5,
        headers="xwoba estwoba",
        in_history=True,
        is_evidence=True,
        expects="woba_against",
    ),
)

_FACED = ("batters_faced",)
_OUTCOMES = (
    _FACED,
    (*_FACED, "strikeouts"),
    (*_FACED, "walks"),
    (*_FACED, "hit_by_pitch"),
    (*_FACED, "hits"),
    (*_FACED, "hits", "home_runs"),
)


def _tracked(
    name: str, step: str, span: tuple[float, float], worth: float, usual: float, spread: float
) -> Link:
    """A whole season's figure is worth as much as its batters faced make it."""
    return Link(name, (name,), _FACED, (), step, usual, spread, figure=span, worth=worth)


_NO_CONTACT = ("strikeouts", "walks", "hit_by_pitch")
_BATTED = ("ground_balls", "air_balls")
# Home runs come last, so that a line without them still tells of the rest.
_LINKS = (
    Link("strikeouts", ("strikeouts",), _FACED, usual=0.21, spread=0.045),
    Link("walks", ("walks",), _FACED, _NO_CONTACT[:1], usual=0.107, spread=0.033),
    Link(
        "hits",
        ("hits",),
        _FACED,
        _NO_CONTACT,
        skill="balls_in_play",
        usual=0.325,
        spread=0.013,
        spread_elsewhere=0.03,
    ),
    Link("home_runs", ("home_runs",), ("hits",), usual=0.13, spread=0.035),
    Link("hit_by_pitch", ("hit_by_pitch",), _FACED, _NO_CONTACT[:2], skill="walks", usual=0.014, spread=0.02),
    # Earned runs beyond those that the rest of his line would give.
    Link(
        "earned_runs",
        ("earned_runs",),
        ("scoring_chances",),
        skill="stranding",
        usual=0.31,
        spread=0.012,
        spread_elsewhere=0.02,
    ),
    # These are no part of any stat. They settle fast, and tell of the other links through the covariance.
    Link("ground_balls", _BATTED[:1], _BATTED, usual=0.44, spread=0.075, only_tells=True),
    Link(
        "swinging_strikes",
        ("swinging_strikes",),
        ("pitches",),
        skill="whiffs",
        usual=0.11,
        spread=0.035,
        only_tells=True,
    ),
    _tracked("fastball_velocity", "velocity", (75, 110), worth=25, usual=0.53, spread=0.075),
    _tracked("exit_velocity", "batted_balls", (70, 110), worth=1.3, usual=0.46, spread=0.028),
    _tracked("barrel_rate", "batted_balls", (0, 1), worth=0.68, usual=0.075, spread=0.025),
)
# Errors cost outs and double plays add them, each as often as the league has them.
_OUTS = Link("outs", ("outs",), ("outs_due",), usual=1.0, worth=10)


def _rate(name: str, label: str, of: str, headers: str, mark: float, higher_is_better: bool = False) -> Stat:
    ratio = Ratio({of: 1}, {"batters_faced": 1})
    return Stat(
        name, label, (ratio,), higher_is_better=higher_is_better, is_rate=True, mark=mark, headers=headers
    )


def _by_outs(weights: Weights, outs: int) -> tuple[Ratio]:
    return (Ratio({name: weight * outs for name, weight in weights.items()}, {"outs": 1}),)


def _per_game(name: str, label: str, of: str, mark: float, higher_is_better: bool = False) -> Stat:
    ratios, headers = (
        _by_outs({of: 1}, OUTS_IN_GAME),
        f"{label.lower().replace('/', '')} {name.replace('_', '')}",
    )
    return Stat(
        name,
        label,
        ratios,
        60.0,
        higher_is_better,
        mark=mark,
        headers=headers,
        projection_slack=_SLACK,
        decimals=1,
    )


_FIP = {"home_runs": 13, "walks": 3, "hit_by_pitch": 3, "strikeouts": -2, "outs": _FIP_CONSTANT / 3}
# A hit that stays in the park has the usual mix of singles, doubles and triples.
_WOBA = {"hits": 0.98, "home_runs": 2.03 - 0.98, "walks": 0.69, "hit_by_pitch": 0.72}
_STATS = (
    Stat(
        "era",
        "ERA",
        _by_outs({"earned_runs": 1}, OUTS_IN_GAME),
        ceiling=100.0,
        higher_is_better=False,
        mark=3.5,
        headers="era pera",
        projection_slack=_SLACK,
        decimals=2,
        clumping=2.05,
        also_from=("strikeouts", "walks", "home_runs"),
    ),
    Stat(
        "fip",
        "FIP",
        _by_outs(_FIP, OUTS_IN_INNING),
        ceiling=100.0,
        higher_is_better=False,
        mark=3.5,
        headers="fip",
        projection_slack=_SLACK,
        decimals=2,
        centred_on="era",
    ),
    Stat(
        "whip",
        "WHIP",
        _by_outs({"walks": 1, "hits": 1}, OUTS_IN_INNING),
        ceiling=20.0,
        higher_is_better=False,
        mark=1.2,
        headers="whip",
        projection_slack=_SLACK,
        decimals=2,
    ),
    _rate("k_rate", "K%", "strikeouts", "krate k% so% kpct", 0.25, higher_is_better=True),
    _rate("bb_rate", "BB%", "walks", "bbrate bb% bbpct", 0.08),
    _rate("hr_rate", "HR%", "home_runs", "hrrate hr%", 0.03),
    # Most projections give these in place of the two above.
    _per_game("k_per_9", "K/9", "strikeouts", 9.0, higher_is_better=True),
    _per_game("bb_per_9", "BB/9", "walks", 3.0),
    Stat("woba_against", "wOBA", (Ratio(_WOBA, {"batters_faced": 1}),), ceiling=2.03, is_public=False),
)

PITCHING = Side(
    name="pitching",
    about=_ABOUT,
    fields=_FIELDS,
    future=("future_innings",),
    asking=Asking(
        options=("role", "future_innings"),
        span="future_innings",
        usual_span=60,
        span_words="innings",
        echoed=("outs", "batters_faced"),
        in_a_table=("era", "fip", "k_rate", "bb_rate"),
        leading=("era",),
        unasked=("era", "fip", "k_rate", "bb_rate"),
    ),
    unit="batters_faced",
    unit_words=("a batter faced", "batters faced"),
    required=("outs", "batters_faced"),
    limits=line.limits,
    full_season=650.0,
    regulars=285.0,
    outcomes=_OUTCOMES,
    rare_counts=("hit_by_pitch",),
    talents=_LINKS,
    chances=(_OUTS,),
    rates=_STATS,
    usual_stat="era",
    runs=("era", 1 / 4.2),
    outsider="position_player",
    # About a third of a reliever's load.
    two_way=0.15,
    named_skills={
        "strikeouts": ("strikeouts",),
        "walks": ("walks", "hit_by_pitch"),
        "home_runs": ("home_runs",),
        "balls_in_play": ("hits",),
    },
    skill_by_skill=line.skill_by_skill,
    completed=line.completed,
    stand_ins=line.STAND_INS,
    derived={
        "outs_due": Derived(line.OUTS_DUE),
        "scoring_chances": Derived(line.USUAL_SCORING, line.scoring_chances),
    },
    defended="hits",
    instead=dict.fromkeys(("innings", "ip", "innings_pitched"), "outs, of which 45.1 innings have 136"),
)
