"""What the input says outright of whether its players are major leaguers.

Each fact is a weight of evidence, in log odds. None is proof: a college is TEX too.
"""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from truetalent.sides.clubs import clubs_called, is_only_a_word
from truetalent.sides.fields import LEVELS
from truetalent.sides.players import Players
from truetalent.sides.roster import teams_of

_OWN_LEVEL, _OTHER_LEVEL = 12.0, -30.0
# For one major-league club, and for each further one up to so many; and for clubs that are all unknown.
_ONE_CLUB, _FURTHER_CLUB, _TELLING_CLUBS, _UNKNOWN_CLUBS = 7.0, 2.0, 5, -30.0
# In place of the first, for a lone club that is called only Florida or Tigers.
_ONE_WORD = 4.0
# For everyone's having an id that a site gives only to those who have played in the majors.
_MAJOR_IDS = 10.0
_MAJOR_ID_SHAPES = {
    "bbref": re.compile(r"[a-z.'_]{2,7}\d\d"),
    "bbref_marked": re.compile(r".+"),
    "retrosheet": re.compile(r"[a-z-]{4}[a-z]\d{3}"),
    "fangraphs": re.compile(r"\d+"),
}
# For each year by which a player is younger than this, less what each older one takes back.
_YOUNG, _YOUNG_YEAR, _GROWN = 23.0, -0.4, 0.5
# The ids and ages of so many players tell all that there is to tell.
_SAMPLE = 40


class Facts(NamedTuple):
    # That they are major leaguers; and that their league is at all like the majors.
    major_leaguers: float
    like_majors: float
    # How many major-league clubs they are from.
    clubs: int


def facts_of(players: Players) -> Facts:
    level = _of_level(players)
    of_clubs, clubs = _of_clubs(players)
    against = min(level, 0.0) + _of_ages(players)
    return Facts(against + max(level, 0.0) + of_clubs + _of_ids(players), against, clubs)


def _of_level(players: Players) -> float:
    if players.level != LEVELS[0]:
        return _OTHER_LEVEL
    return _OWN_LEVEL * any(
        level and level.upper() == LEVELS[0] for level in set(players.labels.get("level", ()))
    )


def _of_clubs(players: Players) -> tuple[float, int]:
    clubs: set[str] = set()
    known = unknown = 0
    has_a_code = False
    for team, count in Counter(players.labels.get("team", ())).items():
        # A total's mark, such as 2TM or - - -, and a free agent's, name no club.
        named = [each for each in teams_of(team) if not re.fullmatch(r"(?i)tot|\d ?tms?|fa|[\W_]+", each)]
        if called := [club for each in named for club in clubs_called(each)[:1]]:
            clubs.update(called)
            known += count
            has_a_code |= any(clubs_called(each) and not is_only_a_word(each) for each in named)
        elif named:
            unknown += count
    if not known + unknown:
        return 0.0, 0
    unknown_share = unknown / (known + unknown)
    first = _ONE_CLUB if has_a_code or len(clubs) > 1 else _ONE_WORD
    in_favour = first + _FURTHER_CLUB * (min(len(clubs), _TELLING_CLUBS) - 1)
    # Squared, so that a misspelled club or two count for little.
    return (1.0 - unknown_share) * in_favour + unknown_share**2 * _UNKNOWN_CLUBS, len(clubs)


def _of_ids(players: Players) -> float:
    shares = [0.0]
    for system, shape in _MAJOR_ID_SHAPES.items():
        ids = players.other_ids.get(system, [])
        if sample := ids[:: 1 + len(ids) // _SAMPLE]:
            shares.append(sum(bool(shape.fullmatch(each or "")) for each in sample) / len(sample))
    return _MAJOR_IDS * max(shares) ** 4


def _of_ages(players: Players) -> float:
    ages = players["age"][~np.isnan(players["age"])]
    if not len(ages):
        return 0.0
    each = np.where(ages < _YOUNG, _YOUNG_YEAR * (_YOUNG - ages), _GROWN)
    return min(float(each.mean()) * min(len(ages), _SAMPLE), 0.0)
