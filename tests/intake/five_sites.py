"""A simulated league, written out as five sites would save it. Nobody in it is real.

Each man's number is hidden in a figure of each file, so that a test can tell whose row he was given.
"""

import csv
import io
import random
from dataclasses import dataclass
from itertools import product

import numpy as np

from truetalent.sides.names import fold

SEASON = 2025
_PLAIN = (
    "Luis Juan Carlos Brandon Tyler Taylor Ryan Kyle Austin Jordan Cody "
    "Eric Aaron Adam Brian Derek Evan Garrett Hunter Ian Justin Kevin Logan"
)
_ACCENTED = "José Jesús Andrés Ramón Iván Óscar Adrián"
_TWO_WAYS = (
    "Mike/Michael,Matt/Matthew,Josh/Joshua,Nick/Nicholas,Will/William,"
    "C.J./C. J.,J.D./JD,Ji Man/Ji-Man,Hyun Soo/Hyunsoo"
)
# As Baseball-Reference prints them, and as the others may.
GIVEN = [
    *((name, name) for name in _PLAIN.split()),
    *((name, fold(name).title()) for name in _ACCENTED.split()),
    *(tuple(both.split("/")) for both in _TWO_WAYS.split(",")),
]
_STARTS = "ash bir ced dog elm fir gum haw iv jun koa lar map nut oak pin qui row spr tea ul vin wil yew zel"
_ENDS = "ford ley ez ton ón berg ski man er wood ino by sen ado ick ham well ero ins ow"
SURNAMES = [(start + end).title() for end, start in product(_ENDS.split(), _STARTS.split())]
CLUBS = [f"{one}{other}" for one, other in product("ABCDEF", ("LK", "WL", "AK", "OX", "EE"))]
POSITIONS = "23456789D"


@dataclass(frozen=True)
class Man:
    number: int
    given: tuple[str, str]
    surname: str
    suffix: str
    middle: str
    age: int
    # Last season's, the one that he started this season with, and his now.
    clubs: tuple[str, str, str]
    position: str
    plays_now: bool
    played_last: bool
    in_minors: bool
    # Each site's choices of how to write his name.
    whims: tuple[float, ...]

    def name(self, site, surname_first=False):
        whim = self.whims[site] if site else 1
        is_short_form = len(self.given[1]) > len(self.given[0]) + 1
        given = self.given[whim < (0.1 if is_short_form else 0.5)]
        given += f" {self.middle}." if self.middle and whim < 0.5 else ""
        surname = fold(self.surname).title() if whim < 0.4 else self.surname
        surname += f" {self.suffix}" if self.suffix and not 0.3 < whim < 0.6 else ""
        return f"{surname}, {given}" if surname_first else f"{given} {surname}"

    @property
    def fangraphs(self):
        return 10_000 + self.number

    @property
    def mlbam(self):
        return 600_000 + self.number


def league(seed, count=1000):
    """Of 1,000, about one in twenty has a namesake."""
    draw = random.Random(seed)

    def man(number):
        last = draw.choice(CLUBS)
        opening = last if draw.random() < 0.75 else draw.choice(CLUBS)
        now = opening if draw.random() < 0.9 else draw.choice(CLUBS)
        kind = draw.choices(["regular", "rookie", "retired", "prospect"], [50, 13, 13, 24])[0]
        is_young = kind in ("rookie", "prospect")
        return Man(
            number,
            draw.choice(GIVEN),
            draw.choice(SURNAMES),
            "Jr." if draw.random() < 0.04 else "",
            draw.choice("AHT") if draw.random() < 0.01 else "",
            draw.randint(20, 26) if is_young else draw.randint(23, 38),
            (last, opening, now),
            draw.choice(POSITIONS) if draw.random() < 0.95 else "1",
            plays_now=kind in ("regular", "rookie"),
            played_last=not is_young,
            in_minors=is_young or draw.random() < 0.15,
            whims=tuple(draw.random() for _ in range(5)),
        )

    return [man(number) for number in range(1, count + 1)]


def _text(header, rows, seed):
    text = io.StringIO()
    random.Random(seed).shuffle(rows)
    csv.writer(text).writerows([header.split("|"), *(row for his in rows for row in his)])
    return text.getvalue()


def _respelled(club):
    return club if club < "D" else club[::-1]


def _reference(man):
    at_bats = 4 if man.position == "1" else 20 + man.number % 280
    his_id, (_, opening, now) = f"sim{man.number:04}x01", man.clubs
    stints = [(now, at_bats)] if opening == now else [("2TM", at_bats), (opening, at_bats - 2), (now, 2)]
    name = man.name(0) + "*" * (man.number % 3 == 0)
    return [[name, man.age, club, each, 0, f"*{man.position}/H", his_id] for club, each in stints]


def _history(man):
    at_bats = 3 if man.position == "1" else 300
    return [[SEASON - 1, man.name(1), _respelled(man.clubs[0]), at_bats, 0, man.number, 0, man.fangraphs]]


def _minors(man):
    """Downloaded in the winter, with the ages of that day and the clubs of the minors."""
    age, club = man.age + man.number % 2, f"Farm {man.clubs[1]}"
    return [[SEASON, man.name(2), age, club, "AAA", 90, 0, man.number, man.mlbam]]


def _statcast(man):
    return [[man.name(3, surname_first=True), man.mlbam, SEASON, man.number / 1e4]]


def _projection(man):
    his_id = man.fangraphs if man.played_last else f"sa{man.mlbam}"
    return [[man.name(4), _respelled(man.clubs[1]), 200, 0.2 + man.number / 1e5, his_id, man.mlbam]]


def files(men, seed=0):
    """Each role's text. The history is FanGraphs' older export, which has only its own ids and no ages."""
    now, hitters = [man for man in men if man.plays_now], [man for man in men if man.position != "1"]
    tables = {
        "players": ("Player|Age|Team|AB|H|Pos|Player-additional", map(_reference, now)),
        "history": ("Season|Name|Team|AB|H|BB|AVG|playerid", (_history(it) for it in men if it.played_last)),
        "minors": (
            "season|player_full_name|age|team_name|sport_abbreviation|at_bats|hits|base_on_balls|player_id",
            (_minors(man) for man in hitters if man.in_minors),
        ),
        "statcast": ("last_name, first_name|player_id|year|est_ba", map(_statcast, now)),
        "preseason_projection": (
            "Name|Team|AB|AVG|PlayerId|MLBAMID",
            (_projection(man) for man in hitters if man.plays_now or man.in_minors),
        ),
    }
    return {role: _text(header, list(rows), seed) for role, (header, rows) in tables.items()}


def register(men):
    """As the Chadwick Bureau's."""
    rows = [
        [
            [
                man.mlbam,
                f"sim{man.number:04}x01",
                man.fangraphs if man.played_last else "",
                man.surname,
                man.given[1],
                SEASON - man.age,
                3,
            ]
        ]
        for man in men
    ]
    return _text("key_mlbam|key_bbref|key_fangraphs|name_last|name_first|birth_year|birth_month", rows, 0)


def true_pairs(men):
    now = [man for man in men if man.plays_now]
    hitters = [man for man in now if man.position != "1"]
    having = {
        "history": [man for man in now if man.played_last],
        "minors": [man for man in hitters if man.in_minors],
        "statcast": now,
        "preseason_projection": hitters,
    }
    return {(role, man.number, man.number) for role, each in having.items() for man in each}


def pairs_made(players):
    """Each as a role, the player's number, and that of the row which he was given."""
    numbers, past = np.array([int(each[3:7]) for each in players.ids]), players.history
    found = {
        "history": (numbers[past.player][~past.in_minors], past["walks"][~past.in_minors]),
        "minors": (numbers[past.player][past.in_minors], past["walks"][past.in_minors]),
        "statcast": (numbers, players["xba"] * 1e4),
        "preseason_projection": (
            numbers,
            (players.preseason_projection.get("avg", numbers * np.nan) - 0.2) * 1e5,
        ),
    }
    return {
        (role, int(his), round(given))
        for role, (whose, givens) in found.items()
        for his, given in zip(whose, givens, strict=True)
        if not np.isnan(given)
    }
