"""The major-league clubs, as the sites spell them."""

from collections.abc import Set
from functools import cache, lru_cache

from truetalent.sides.names import WORDS, fold

# The park that is no club's.
NEUTRAL = "neutral"
# By Retrosheet's code: the other codes, the places and the names that each has gone by since 1991.
_CLUBS = {
    "ANA": ("LAA CAL", "Los Angeles, Anaheim, California, LA", "Angels, Angels of Anaheim"),
    "ARI": ("AZ ARZ", "Arizona", "Diamondbacks, D-backs"),
    "ATL": ("", "Atlanta", "Braves"),
    "BAL": ("", "Baltimore", "Orioles"),
    "BOS": ("", "Boston", "Red Sox"),
    "CHA": ("CHW CWS", "Chicago, Chi", "White Sox"),
    "CHN": ("CHC", "Chicago, Chi", "Cubs"),
    "CIN": ("", "Cincinnati", "Reds"),
    "CLE": ("", "Cleveland", "Guardians, Indians"),
    "COL": ("", "Colorado", "Rockies"),
    "DET": ("", "Detroit", "Tigers"),
    "HOU": ("", "Houston", "Astros"),
    "KCA": ("KCR KC", "Kansas City", "Royals"),
    "LAN": ("LAD", "Los Angeles, LA", "Dodgers"),
    "MIA": ("FLA FLO", "Miami, Florida", "Marlins"),
    "MIL": ("ML4", "Milwaukee", "Brewers"),
    "MIN": ("", "Minnesota", "Twins"),
    "NYA": ("NYY", "New York, NY", "Yankees"),
    "NYN": ("NYM", "New York, NY", "Mets"),
    "ATH": ("OAK SAC", "Oakland, Sacramento, West Sacramento", "Athletics, A's"),
    "PHI": ("", "Philadelphia", "Phillies"),
    "PIT": ("", "Pittsburgh", "Pirates"),
    "SDN": ("SDP SD", "San Diego", "Padres"),
    "SEA": ("", "Seattle", "Mariners"),
    "SFN": ("SFG SF", "San Francisco", "Giants"),
    "SLN": ("STL", "St. Louis", "Cardinals"),
    "TBA": ("TBR TB TBD", "Tampa Bay", "Rays, Devil Rays"),
    "TEX": ("", "Texas", "Rangers"),
    "TOR": ("", "Toronto", "Blue Jays"),
    "WAS": ("WSN WSH MON", "Washington, Montreal", "Nationals, Expos"),
}

_AMERICAN = frozenset(
    ["ANA", "ATH", "BAL", "BOS", "CHA", "CLE", "DET", "HOU", "KCA", "MIN", "NYA", "SEA", "TBA", "TEX", "TOR"]
)


def club_names() -> dict[str, str]:
    """Today's, by the clubs' codes, in the order of the names."""
    names = {club: names.split(",")[0] for club, (_, _, names) in _CLUBS.items()}
    return dict(sorted(names.items(), key=lambda each: each[1]))


def league_of(club: str) -> str:
    """Today's, by the club's code."""
    return "AL" if club in _AMERICAN else "NL"


def in_league(text: str, leagues: Set[str]) -> str:
    """With its name after a city that has two clubs, if only one of them is in these leagues."""
    called = clubs_called(text)
    there = [club for club in called if league_of(club) in leagues]
    return f"{text} {_CLUBS[there[0]][2].split(',')[0]}" if len(called) > len(there) == 1 else text


@lru_cache(maxsize=4096)
def clubs_called(text: str) -> tuple[str, ...]:
    """The clubs that one name may stand for: none, one, or both of a city's."""
    return _spellings().get(club_key(text), ())


def is_only_a_word(text: str) -> bool:
    """Whether it is a place or a nickname alone, as a school's or an amateur club's name is too."""
    return club_key(text) in _words()


@cache
def _words() -> frozenset[str]:
    words = (f"{places},{names}".split(",") for _, places, names in _CLUBS.values())
    return frozenset(club_key(word) for each in words for word in each)


def club_key(text: str) -> str:
    return "".join(WORDS.findall(fold(text)))


@cache
def _spellings() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for club, (codes, places, names) in _CLUBS.items():
        in_full = [f"{place} {name}" for place in places.split(",") for name in names.split(",")]
        in_full += [f"{place} {league_of(club)}" for place in places.split(",")]
        for key in set(
            map(club_key, [club, *codes.split(), *places.split(","), *names.split(","), *in_full])
        ):
            found[key] = (*found.get(key, ()), club)
    return found
