"""The clubs and positions that a player's `team` and `position` stand for."""

import re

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


def teams_of(text: str | None) -> set[str]:
    """Each club of a traded man, as in `NYY/BOS` or `Chicago, New York`."""
    return {club for part in re.split(r"[/;|,]", text or "") if (club := part.strip())}
