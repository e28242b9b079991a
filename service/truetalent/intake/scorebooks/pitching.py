"""Pitching, as files have it."""

import re
from itertools import product

import numpy as np

from truetalent.intake.scorebooks.scorebook import Most, Rate, Scorebook, Words
from truetalent.intake.vocabulary import OF_PITCHING, PITCHERS_FIGURES
from truetalent.sides.batting import BATTING
from truetalent.sides.pitching import OUTS_IN_GAME, OUTS_IN_INNING, PITCHING
from truetalent.sides.players import Players
from truetalent.sides.stats import Counts, total
from truetalent.sides.wording import counted
from truetalent.stats.arrays import Floats

_TIME = ("innings", "outs", "batters_faced")
# Innings alone might be a fielder's.
_RESULTS = ("strikeouts", "earned_runs", "hits", "walks", "home_runs", "era", "k_per_9")
_AT_BATS = next(field.headers for field in BATTING.fields if field.name == "at_bats")
_RUNS_BATTED_IN = "rbi rbis runsbattedin"
_OF_BATTING = f"{_AT_BATS} {_RUNS_BATTED_IN} hab pa plateappearances avg obp slg ops woba wrc+ sprintspeed"
_INNINGS = "ip inningspitched formattedip 投球回 投球局數 이닝"
_BATTERS_FOR_AN_OUT = 1.4


def _trials(line: Counts) -> Floats:
    """Without batters faced: his outs, and all who reached."""
    at_most = total(dict.fromkeys(("outs", "hits", "walks", "hit_by_pitch"), 1), line, needs=("outs",))
    faced = total({"batters_faced": 1}, line, needs=("batters_faced",))
    return np.where(np.isnan(faced), at_most, faced)


def _totals(players: Players) -> str:
    innings, outs = divmod(int(players["outs"].sum()), OUTS_IN_INNING)
    return f"{innings:,}.{outs} innings and {counted(int(players.trials.sum()), 'batter')} faced"


BOOK = Scorebook(
    side=PITCHING,
    other_side="batting",
    words=Words(
        player="pitcher",
        outsider="position player",
        in_ids=("pitcher", "hitter"),
        wanted="IP and SO",
        other_table="The table is of batters",
        totals=_totals,
    ),
    most=Most(
        in_a_game=40, in_a_day=70, in_a_month=220, in_a_season=1600, games=110, per_game=33, over_games=110
    ),
    hand="throws",
    hand_place=-1,
    from_a_register=("position",),
    further_headers={
        "id": "pitcherid id",
        "name": "pitchername pitcher lanzador",
        "innings": f"{_INNINGS} innings entradas",
        "games": "appearances appgs gpgs",
        "hits": "ha",
        "walks": "bba",
        "throws": "batsthrows bt",
        "k_per_9": "so9",
        "ground_ball_rate": "gb% gbpct gbpercent groundball% groundballrate groundballspercent",
        "batted_balls": "battedball battedballs bbe",
        "swinging_strike_rate": "swstr% swstrpct swingingstrike% swingingstrikerate",
        "position_player": "positionplayer",
        "future_innings": "futureinnings",
        # They tell whether the hits beside them are his own.
        "at_bats": _AT_BATS,
        "runs_batted_in": _RUNS_BATTED_IN,
    },
    lines=tuple((name,) for name in _TIME),
    needs=(*product(_TIME, _RESULTS), ("innings", "batters_faced"), ("outs", "batters_faced")),
    other_counts=("innings", "batted_balls", "ground_ball_rate", "swinging_strike_rate"),
    rates=(
        Rate("era", "earned_runs", "outs", per=OUTS_IN_GAME, decimals=2),
        Rate("k_per_9", "strikeouts", "outs", per=OUTS_IN_GAME, decimals=2),
        Rate("bb_per_9", "walks", "outs", per=OUTS_IN_GAME, decimals=2),
        Rate("k_rate", "strikeouts", "batters_faced", per=1, decimals=3),
        Rate("bb_rate", "walks", "batters_faced", per=1, decimals=3),
    ),
    other_marks=re.compile(r"\b(b|bat(ting|ter|eo)|hitting|offen[sc]e|fielding|catching|defen[sc]e)\b"),
    own_marks=frozenset(["p", "pitching", "pitcher", "pitcheo", "allowed", "against"]),
    # Beside them, GP may be the games in which he batted, and H his own hits.
    marked_headers=frozenset(["app", "appearances", "appgs", "gamespitched", "ha", "hitsallowed", "hra"]),
    signs=frozenset(f"{_INNINGS} {OF_PITCHING} {PITCHERS_FIGURES}".split()),
    other_signs=frozenset(_OF_BATTING.split()),
    trials=_trials,
    rough_trials={
        "batters_faced": 1,
        "outs": _BATTERS_FOR_AN_OUT,
        "innings": OUTS_IN_INNING * _BATTERS_FOR_AN_OUT,
    },
    projected="projected_innings",
    projected_from="innings",
    projected_time=lambda line: line["outs"] / OUTS_IN_INNING,
    recent="recent_batters_faced",
    recent_time=lambda line: line["batters_faced"],
)
