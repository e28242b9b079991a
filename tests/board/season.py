"""A simulated league on several days of its season."""

from uuid import uuid4

import pytest

from benchmarks.rig.whole_lines import whole_lines

TEAMS = ("NYY", "BOS", "NYY/BOS", "Miami, FL", None)
POSITIONS = ("*6/H", "SS/2B", "6", "*8", "C", "1B", None)
GAMES = b"date,id,H,AB\n" + b"".join(
    b"2026-05-0%d,p%d,%d,%d\n" % (day, n, (n + day) % 3, 3 + n % 3) for day in range(1, 9) for n in range(30)
)


def league_on(week, count=70):
    """The same men each week, with more plate appearances."""
    return [
        player | {"team": TEAMS[number % 5], "position": POSITIONS[number % 7]}
        for number, player in enumerate(whole_lines(count, so_far=25 * week))
    ]


def new_name():
    return f"league/{uuid4().hex[:8]}"


def approx(reply):
    """The last bit of a number may depend on which stats were worked out with it."""
    if isinstance(reply, dict):
        return {name: approx(value) for name, value in reply.items()}
    if isinstance(reply, list | tuple):
        return type(reply)(map(approx, reply))
    return pytest.approx(reply, abs=1e-14) if isinstance(reply, float) else reply
