"""Positions and clubs, as the sites write them."""

import pytest

from truetalent.sides.roster import positions_of, teams_of


@pytest.mark.parametrize(
    ("text", "found_by"),
    [
        *((text, "SS IF") for text in ("SS", "ss", "6", "6.0", "*6", "/6", "Shortstop", "short stop")),
        *((text, "SS 2B IF") for text in ("SS/2B", "2B-SS", "2B, SS", "*4/6", "46", "Second Baseman, SS")),
        ("*6/H", "SS IF PH"),
        ("1B", "1B IF"),
        ("1", "P"),
        ("RHP", "RHP P"),
        ("2/DH3", "C DH PH 1B IF"),
        ("*8*9", "CF RF OF"),
        ("Center Field", "CF OF"),
        ("OF", "OF"),
        *((text, "DH") for text in ("DH", "*D", "10", "Designated Hitter")),
        ("UT", "UT"),
        (None, ""),
    ],
)
def test_positions(text, found_by):
    assert positions_of(text) == set(found_by.split())


@pytest.mark.parametrize(
    ("text", "clubs"),
    [
        ("NYY / BOS", {"NYY", "BOS"}),
        ("Chicago,New York", {"Chicago", "New York"}),
        ("Texas A&M-Corpus Christi", {"Texas A&M-Corpus Christi"}),
        (None, set()),
    ],
)
def test_teams(text, clubs):
    assert teams_of(text) == clubs
