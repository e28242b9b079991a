"""What sort of league some players may be from, and the chance of each before their results are seen."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from truetalent.models.population.facts import Facts
from truetalent.stats.arrays import Bools, Floats

# Some of the majors' players, however picked; a league that is just like the majors; or any other.
MAJOR_LEAGUERS, LIKE_MAJORS, OTHER = 0, 1, 2
# The sd of the majors' level about the usual one, and times λ that of another league's; in talent's sds.
MAJORS_LEVEL, _OTHER_LEVEL, _FAR_LEVEL = 0.7, 1.6, 4.0
# The majors' slopes in role, as they are and as the games so far make them look.
_AS_SEEN = (1.0, 2.0)
_WIDER = np.geomspace(1.2, 20.0, 14)
# The shares of the majors' players that a list may be the best or the worst of, and how closely what it was
# picked by goes with the lead's rate.
_PICKED_SHARES, _PICKED_BY = (0.5, 0.25, 0.1, 0.03, 0.01, 0.003), (0.95, 0.6)
# About how many there are to pick from: in the majors, and in one club.
_IN_MAJORS, _IN_CLUB = 500, 17
# The log odds at which facts say outright that they are major leaguers.
_SURE = 4.0


class Hypotheses(NamedTuple):
    """One in each position of the arrays."""

    chance: Floats
    family: Floats
    # λ, which multiplies the majors' sd of talent, and what multiplies their slopes in role.
    width: Floats
    role_multiple: Floats
    level_sd: Floats
    # What picking adds to each line's distance from its mean, in its sds, and does to that variance.
    shift: Floats
    narrowing: Floats
    # The share of those there were to pick from who would have been picked.
    picked_share: Floats

    @property
    def are_major_leaguers(self) -> Bools:
        found: Bools = self.family == MAJOR_LEAGUERS
        return found

    @property
    def believed_multiple(self) -> Floats:
        """A slope that is steeper than talent's spread can explain is luck, which playing time follows."""
        return np.minimum(self.role_multiple, np.maximum(self.width / 1.5, 1.0))


class Sent(NamedTuple):
    """What the chances depend on, beside the facts."""

    # How many players have a line worth the name.
    players: float
    # A regular's trials in the longest season that was sent.
    longest_season: float


def _row(chance: float, family: int, width: float, multiple: float, level_sd: float) -> tuple[float, ...]:
    return chance, family, width, multiple, level_sd, 0.0, 1.0, 1.0


def _picked(chance: float, share: float, correlation: float) -> tuple[float, ...]:
    """By the mean and variance of a normal's upper tail. A negative correlation picks the worst."""
    cut = NormalDist().inv_cdf(1.0 - share)
    mean = NormalDist().pdf(cut) / share
    narrowing = 1.0 - correlation**2 * mean * (mean - cut)
    return chance, MAJOR_LEAGUERS, 1.0, 1.0, MAJORS_LEVEL, correlation * mean, narrowing, share


def _every() -> Hypotheses:
    """Each family's chances add up to about 1."""
    rows = [_row(0.25, MAJOR_LEAGUERS, 1.0, multiple, MAJORS_LEVEL) for multiple in _AS_SEEN]
    for way, chance in (1, 0.4), (-1, 0.1):
        each = chance / len(_PICKED_SHARES) / len(_PICKED_BY)
        rows += [_picked(each, share, way * by) for share in _PICKED_SHARES for by in _PICKED_BY]
    rows += [_row(0.5, LIKE_MAJORS, 1.0, multiple, MAJORS_LEVEL) for multiple in _AS_SEEN]
    rows += [_row(0.04, OTHER, 1.0, multiple, _FAR_LEVEL) for multiple in _AS_SEEN]
    rows += [_row(0.04, OTHER, 1.0, multiple, _OTHER_LEVEL) for multiple in (0.0, 0.5)]
    # Nothing stands between a flat league and the majors: play follows luck, so a real season looks narrower
    # than it turns out to be.
    rows.append(_row(1.5e-3, OTHER, 0.1, 0.0, _OTHER_LEVEL))
    # Lines that are all but the same were typed, and not picked.
    rows.append((1e-5, OTHER, 1.0, 0.0, _FAR_LEVEL, 0.0, 1e-3, 1.0))
    for width, chance in zip(_WIDER, 0.84 / _WIDER / np.sum(1 / _WIDER), strict=True):
        multiples = (0.0, 1.0, max(width / 1.5, 2.0))
        rows += [
            _row(chance / len(multiples), OTHER, width, each, _OTHER_LEVEL * width) for each in multiples
        ]
    return Hypotheses(*np.array(rows).T)


_EVERY = _every()


def _between(value: float, points: tuple[float, ...], factors: tuple[float, ...]) -> float:
    """A factor that passes smoothly through these at those points."""
    return float(np.exp(np.interp(np.log(value + 1e-9), np.log(points), np.log(factors))))


def _enough_for_a_league(sent: Sent) -> float:
    """Fewer than a batting order are seldom a league of their own."""
    return _between(sent.players, (2, 6, 11), (3e-4, 0.02, 1.0))


def family_odds(sent: Sent, facts: Facts, choice: str) -> Floats:
    """The prior odds of each family, set by judgement. `choice` is the option `league`."""
    if choice != "auto":
        return np.array([choice == "mlb", 0, choice == "own"], np.float64)
    is_league = _enough_for_a_league(sent)
    # Only professionals play long seasons, and lists are made of them.
    listed = _between(sent.longest_season, (220, 330, 450), (0.02, 0.1, 4.0))
    # Two or three short lines may be call-ups', but more are an amateur club's.
    of_short_lines = _between(sent.longest_season, (30, 90, 220), (0.003, 0.5, 1.0))
    listed *= of_short_lines ** float(np.interp(sent.players, (3, 6), (0, 1)))
    # One roster with a school's playing time is more often a school's.
    of_school = _between(sent.longest_season, (15, 30, 210, 280), (1.0, 0.05, 0.05, 1.0))
    like = 0.35 * of_school ** float(np.interp(sent.players, (60, 200), (1, 0)))
    # A first week's lines are too short to show that a league is wide, though among many a few will seem to.
    other = 0.65 * _between(sent.longest_season, (10, 35), (0.01, 1.0)) ** float(
        np.interp(sent.players, (20, 100), (1, 3))
    )
    return np.array(
        [
            listed * np.exp(facts.major_leaguers),
            is_league * like * np.exp(facts.like_majors),
            is_league * other,
        ]
    )


def possible(sent: Sent, facts: Facts, choice: str) -> Hypotheses:
    """Those that have any chance."""
    # Players who share few clubs are those clubs' rosters, and can't have been picked from many.
    pool = _IN_CLUB * facts.clubs + _IN_MAJORS * (facts.clubs / max(sent.players, 1.0)) ** 2
    pool = min(pool, _IN_MAJORS) if facts.clubs else _IN_MAJORS
    too_many = np.maximum(np.log((sent.players + 1e-9) / (pool * _EVERY.picked_share)), 0.0)
    enough = np.exp(-(sent.players + 3.0) * too_many * (_EVERY.picked_share < 1))
    chance = _EVERY.chance * enough * family_odds(sent, facts, choice)[_EVERY.family.astype(np.int64)]
    if choice == "auto":
        # Short of a fact, a roster that shows no sign of picking is its own league, however like the majors.
        is_plain = _EVERY.are_major_leaguers & (_EVERY.picked_share == 1)
        said = np.exp(min(facts.major_leaguers - _SURE, 0.0))
        chance = chance * np.where(is_plain, max(said, 1.0 - _enough_for_a_league(sent)), 1.0)
    kept = (chance > 0) & (enough > 1e-12)
    return Hypotheses(*(each[kept] for each in _EVERY._replace(chance=chance / chance.sum())))
