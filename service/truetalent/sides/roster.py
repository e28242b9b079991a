"""The clubs and positions that a player's `team` and `position` stand for."""

import math
import re
from collections.abc import Callable

from truetalent.sides.names import WORDS, fold

POSITIONS = ("C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "IF", "OF", "DH", "P")

# The scorer's numbers, with Baseball-Reference's letters.
_SCORED = dict(
    zip("123456789ODH", ("P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "OF", "DH", "PH"), strict=True)
)
_SPELLED = {
    "PITCHER": "P",
    "CATCHER": "C",
    "FIRST": "1B",
    "SECOND": "2B",
    "THIRD": "3B",
    "SHORT": "SS",
    "SHORTSTOP": "SS",
    "LEFT": "LF",
    "CENTER": "CF",
    "CENTRE": "CF",
    "RIGHT": "RF",
    "INF": "IF",
    "INFIELD": "IF",
    "INFIELDER": "IF",
    "OUTFIELD": "OF",
    "OUTFIELDER": "OF",
    "DESIGNATED": "DH",
    # Baseball-Reference's D and H side by side read the same.
    "DH": "DH",
    # Retrosheet's and the MLB Stats API's number for him.
    "10": "DH",
}
_SECOND_WORD = re.compile(r"(?<=[A-Z])[ -](?:BASE(?:MAN)?|FIELD(?:ER)?|HITTER|STOP)\b")
_PITCHERS = re.compile(r"([rl]h)?[src]?p|cl|pitchers?|start..+|relie.+|closer|lan(zador|ceur)|투수|投手?")
_WITHIN = (
    dict.fromkeys(("1B", "2B", "3B", "SS"), "IF")
    | dict.fromkeys(("LF", "CF", "RF"), "OF")
    | dict.fromkeys(("SP", "RP", "LHP", "RHP", "TWP"), "P")
)


def positions_named(text: str) -> list[str]:
    """["SS", "2B"] for `SS/2B`, `*64` or `Shortstop, Second Base`. An unknown word stands for itself."""
    named: list[str] = []
    # A frame or a workbook holds the number 6 as 6.0.
    for word in re.findall(r"\w+", _SECOND_WORD.sub("", text.upper().removesuffix(".0"))):
        if word not in _SPELLED and set(word) <= _SCORED.keys():
            named.extend(_SCORED[mark] for mark in word)
        else:
            named.append(_SPELLED.get(word, word))
    return list(dict.fromkeys(named))


def positions_of(text: str | None) -> set[str]:
    """Those that find a player: the ones named, and OF for a centre fielder."""
    named = set(positions_named(text or ""))
    return named | {_WITHIN[position] for position in named & _WITHIN.keys()}


def pitches(text: str | None) -> float:
    """1 if a position, or the first of several, is pitcher; 0 if it is another; NaN if there is none."""
    if not (words := WORDS.findall(written := re.sub(r"\.0+$", "", fold(text or "")))):
        return math.nan
    # Scorers' numbers, most played first. 10 to 12 are the designated hitter, pinch hitter and runner.
    if re.fullmatch(r"[\d*/dho]+", written):
        return float(written.lstrip("*/").startswith("1") and written not in ("10", "11", "12"))
    # One who is also a designated hitter bats as a hitter does.
    return float(bool(_PITCHERS.fullmatch(words[0])) and "dh" not in words)


def plays_the_field(text: str | None) -> float:
    """1 if a position is no pitcher's; 0 if it is, or is a two-way player's; NaN if there is none."""
    positions = positions_of(text)
    # Scorers' numbers list every position that he played, so there only the first tells.
    if pitches(text) == 1 or ("P" in positions and "P" in (text or "").upper()):
        return 0.0
    return 1.0 if positions.intersection(POSITIONS) - {"P"} else math.nan


def out_of_place(flag: str) -> Callable[[str | None], float]:
    """What tells a side's outsiders by their position."""
    return {"pitcher": pitches, "position_player": plays_the_field}[flag]


def clubs_in_order(text: str | None) -> list[str]:
    """Each club of a traded man, as in `NYY/BOS` or `Chicago, New York`."""
    return [club for part in re.split(r"[/;|,]", text or "") if (club := part.strip())]


def teams_of(text: str | None) -> set[str]:
    return set(clubs_in_order(text))
