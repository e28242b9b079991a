"""The weights of evidence that two records are one man's (Fellegi and Sunter, 1969).

Each fact that agrees adds a weight, each that differs takes one off, and an unknown one does neither.
Two records can be one man's if the sum is above 0. A name alone is worth 6.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import log2

import numpy as np

from truetalent.identity.habits import Habits, age_gaps, clubs_of
from truetalent.identity.names import Name, slug
from truetalent.identity.roll import Roll, is_given
from truetalent.sides.roster import positions_of
from truetalent.stats.arrays import Bools, Floats

# Nothing that agrees can make up for this.
IMPOSSIBLE = -100.0
SAME_NAME = 6.0
# Mike for Michael, or a middle initial on one side, needs his club or his age beside it.
_OTHER_FORM_OF_NAME = -2.0
_SUFFIX_ON_ONE_SIDE = -2.0
_SAME_AGE, _SAME_CLUB, _SAME_POSITION = 4.0, 3.0, 1.0
# Within a season few men move. Between seasons, and between sites, many do or seem to.
_OTHER_CLUB, _OTHER_POSITION, _OTHER_ELSEWHERE = -3.0, -4.0, -1.0
# A two-way player is listed both ways, but it takes his club, his age and his line to show it.
_ONLY_ONE_OUT_OF_PLACE = -13.0
_LINE_GREW, _LINE_SHRANK = 1.0, -3.0
_OTHER_OWN_ID, _SAME_MADE_ID = -3.0, 2.0
_LONG_GONE = -8.0

# Sites that give today's age are up to a year from those that give June 30's.
_AGE_SLACK = 1
# No pitcher bats so often, nor does a position player pitch so much, however he is listed.
_REGULARS_TRIALS = 130
# Nearly any line could have grown out of one much shorter than this.
_TELLING_TRIALS = 50
_MOST_SEASONS_AWAY = 5
# Short lists overlap by chance, so this many men are counted both in and out.
_EVEN_ODDS = 10
_NO_POSITION = frozenset(["DH", "PH"])


@dataclass(frozen=True)
class Pairs:
    """Row k of `ours` is set against row k of `theirs`, which is the later of the two if either is."""

    ours: Roll
    theirs: Roll
    our_names: list[Name]
    their_names: list[Name]
    habits: Habits

    @cached_property
    def of_one_season(self) -> Bools:
        return ~np.isnan(self.ours.hits + self.theirs.hits)

    @cached_property
    def only_one_is_out_of_place(self) -> Bools:
        differ: Bools = abs(_out_of_place(self.ours) - _out_of_place(self.theirs)) == 1
        return differ


def _out_of_place(roll: Roll) -> Floats:
    return np.where(roll.trials >= _REGULARS_TRIALS, 0.0, roll.outsider)


def _name(pairs: Pairs) -> Floats:
    def weight(ours: Name, theirs: Name) -> float:
        if ours.letters == theirs.letters:
            return SAME_NAME
        return _OTHER_FORM_OF_NAME if ours.agrees_in_the_middle(theirs) else -SAME_NAME

    return np.fromiter(map(weight, pairs.our_names, pairs.their_names), float)


def _suffix(pairs: Pairs) -> Floats:
    def weight(ours: Name, theirs: Name) -> float:
        both = {ours.suffix, theirs.suffix}
        if len(both) == 1 or both == {"jr", "ii"}:
            return 0.0
        return _SUFFIX_ON_ONE_SIDE if "" in both else IMPOSSIBLE

    return np.fromiter(map(weight, pairs.our_names, pairs.their_names), float)


def _site_ids(pairs: Pairs) -> Floats:
    differ = np.zeros(len(pairs.ours), bool)
    for system in pairs.ours.site_ids.keys() & pairs.theirs.site_ids.keys():
        ours, theirs = pairs.ours.site_ids[system], pairs.theirs.site_ids[system]
        differ |= is_given(ours) & is_given(theirs) & (ours != theirs)
    return np.where(differ, IMPOSSIBLE, 0.0)


def _own_ids(pairs: Pairs) -> Floats:
    """Two sites' ids differ for everyone, but ids of no known site may well be of one list."""
    ours, theirs = pairs.ours, pairs.theirs
    differ = is_given(ours.own_ids) & is_given(theirs.own_ids) & (ours.own_ids != theirs.own_ids)
    for ids in theirs.site_ids.values():
        differ &= ~is_given(ids)
    for ids in ours.site_ids.values():
        differ &= ids != theirs.own_ids
    for at in np.flatnonzero(differ).tolist():
        differ[at] = theirs.own_ids[at] != slug(ours.names[at])
    return np.where(differ, _OTHER_OWN_ID, 0.0)


def _made_ids(pairs: Pairs) -> Floats:
    """Such an id says more than the name only where it has a mark, as al-ash-pitcher has."""
    made = pairs.theirs.made_ids
    same = is_given(made) & (made == pairs.ours.made_ids)
    for at in np.flatnonzero(same).tolist():
        same[at] = made[at].replace("-", "") != pairs.their_names[at].letters + pairs.their_names[at].suffix
    return np.where(same, _SAME_MADE_ID, 0.0)


def _age(pairs: Pairs) -> Floats:
    gaps, usual = age_gaps(pairs.ours, pairs.theirs), pairs.habits.age_gaps
    return np.select([abs(gaps - usual[0]) > _AGE_SLACK, np.isin(gaps, usual)], [IMPOSSIBLE, _SAME_AGE], 0.0)


def _club(pairs: Pairs) -> Floats:
    def shared(ours: str | None, theirs: str | None) -> float:
        our_clubs, their_clubs = clubs_of(ours), clubs_of(theirs)
        respelled = {pairs.habits.our_clubs.get(club, club) for club in their_clubs}
        return float(bool(our_clubs & (their_clubs | respelled))) if our_clubs and their_clubs else np.nan

    agree = np.fromiter(map(lru_cache(None)(shared), pairs.ours.teams, pairs.theirs.teams), float)
    against = np.where(pairs.of_one_season, _OTHER_CLUB, _OTHER_ELSEWHERE)
    return np.select([agree == 1, agree == 0], [_SAME_CLUB, against], 0.0)


@lru_cache(maxsize=4096)
def _share_a_position(ours: str | None, theirs: str | None) -> float:
    one, other = positions_of(ours), positions_of(theirs)
    if one & other:
        return 1.0
    # Anyone may be a designated hitter or a pinch hitter.
    return 0.0 if one - _NO_POSITION and other - _NO_POSITION else np.nan


def _position(pairs: Pairs) -> Floats:
    agree = np.fromiter(map(_share_a_position, pairs.ours.positions, pairs.theirs.positions), float)
    against = np.where(pairs.of_one_season, _OTHER_POSITION, _OTHER_ELSEWHERE)
    return np.select(
        [pairs.only_one_is_out_of_place, agree == 1, agree == 0],
        [_ONLY_ONE_OUT_OF_PLACE, _SAME_POSITION, against],
    )


def _line(pairs: Pairs) -> Floats:
    ours, theirs = pairs.ours, pairs.theirs
    grew = _could_grow(ours, theirs)
    telling = (grew & _is_telling(ours, theirs)) | (_could_grow(theirs, ours) & _is_telling(theirs, ours))
    telling &= _out_of_place(ours) != 1
    # A pitcher's few at-bats could grow into anybody's line.
    is_open = grew & ((_out_of_place(ours) != 1) | (_out_of_place(theirs) == 1))
    return np.select([telling, is_open | ~pairs.of_one_season], [_LINE_GREW, 0.0], _LINE_SHRANK)


def _could_grow(earlier: Roll, later: Roll) -> Bools:
    gained = later.hits - earlier.hits
    return (gained >= 0) & (gained <= later.trials - earlier.trials)


def _is_telling(earlier: Roll, later: Roll) -> Bools:
    return earlier.trials > np.minimum(_TELLING_TRIALS, later.trials / 2)


def _seasons_away(pairs: Pairs) -> Floats:
    ours, theirs = pairs.ours, pairs.theirs
    away = np.maximum(ours.first_season - theirs.last_season, theirs.first_season - ours.last_season)
    return np.where(away > _MOST_SEASONS_AWAY, _LONG_GONE, 0.0)


EVIDENCE: dict[str, Callable[[Pairs], Floats]] = {
    "name": _name,
    "suffix": _suffix,
    "site's id": _site_ids,
    "own id": _own_ids,
    "made id": _made_ids,
    "age": _age,
    "club": _club,
    "position": _position,
    "line": _line,
    "seasons away": _seasons_away,
}


def weights_of(pairs: Pairs) -> dict[str, Floats]:
    return {fact: weigh(pairs) for fact, weigh in EVIDENCE.items()}


def weight_of_overlap(shared: int, *lengths: int) -> int:
    """The odds, in doublings, that a man of either of two lists is in the other at all.

    Nearly everyone in this season's Statcast is one of its players, and most in the minors are not.
    So where they claim one player for two men, Statcast's name outweighs the minors' name and age.
    """
    return round(sum(log2((shared + _EVEN_ODDS) / (each - shared + _EVEN_ODDS)) for each in lengths))
