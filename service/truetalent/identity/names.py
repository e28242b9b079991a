"""Names as they are compared, however a site spells them or a user types them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from truetalent.sides.names import WORDS, fold

_SUFFIXES = frozenset(["jr", "sr", "ii", "iii", "iv"])
_UNSPOKEN = re.compile("['’.]")
# Each given name, and then the short forms that sites print in its place.
_GIVEN_NAMES = (
    "abraham abe, albert al, alexander alex, andrew andy drew, anthony tony, benjamin ben, bradley brad, "
    "cameron cam, charles charlie chuck, christopher chris, daniel dan danny, david dave, dominic dom, "
    "donald don donnie, douglas doug, edward ed eddie, enrique kike, francisco frankie, frederick fred, "
    "gabriel gabe, giovanny gio, gregory greg, henry hank, isaac ike, jackson jack, jacob jake, "
    "james jim jimmy, jeffrey jeff, john johnny, jonathan jon, joseph joe joey, joshua josh, "
    "kenneth ken kenny, lawrence larry, leonardo leo, louis lou louie, lucas luke, manuel manny, "
    "matthew matt, maxwell max, michael mike mikey, mitchell mitch, nathan nathaniel nate, "
    "nicholas nick nicky, patrick pat, peter pete, phillip philip phil, rafael raffy, raymond ray, "
    "richard rich richie rick ricky, robert rob robbie bob bobby, ronald ron ronnie, russell russ, "
    "samuel sam sammy, steven stephen steve, theodore theo ted, thomas tom tommy, timothy tim, "
    "vincent vince vinnie vinny, wesley wes, william will bill billy willie, yulieski yuli, "
    "zachary zach zack zac"
)
_IN_FULL = {form: forms.split()[0] for forms in _GIVEN_NAMES.split(",") for form in forms.split()}
# The share of its letters that a name has in common with what was typed, at the least.
_WORTH_SUGGESTING = 0.75


class Name(NamedTuple):
    """`Mike A. Oak Jr.`, taken apart."""

    # mikeaoak: with no spaces, on which sites don't agree (C. J. Cron, Hyun Jin Ryu).
    letters: str
    # michaeloak: the same under a short form, and with or without middle names.
    formal: str
    # mike, a, oak
    words: tuple[str, ...]
    suffix: str

    @property
    def keys(self) -> tuple[str, ...]:
        """Two names that share none of these are never taken for one."""
        if not self.letters:
            return ()
        return (self.letters,) if self.letters == self.formal else (self.letters, self.formal)

    def agrees_in_the_middle(self, other: "Name") -> bool:
        """Whether one has no middle initial that the other lacks."""
        ours, theirs = ({word[0] for word in name.words[1:-1]} for name in (self, other))
        return ours <= theirs or theirs <= ours


NO_NAME = Name("", "", (), "")


def words_of(name: str) -> list[str]:
    """In the order in which they are spoken, without case, accents or punctuation."""
    text = fold(name)
    if text.replace(" ", "").isalnum():
        return text.split()
    surname, comma, given = text.rpartition(",")
    if comma and given.strip(" .") not in _SUFFIXES:
        text = f"{given} {surname}"
    return WORDS.findall(_UNSPOKEN.sub("", text))


def slug(name: str) -> str:
    """`José Ramírez Jr.` and `Ramirez Jr., Jose` as `jose-ramirez-jr`."""
    return "-".join(words_of(name))


def parsed(name: str | None) -> Name:
    words = words_of(name or "")
    if not words:
        return NO_NAME
    suffix = words.pop() if len(words) > 1 and words[-1] in _SUFFIXES else ""
    letters = "".join(words)
    # A number, as in Player 12, is no surname.
    has_surname = len(words) > 1 and words[-1].isalpha()
    formal = _IN_FULL.get(words[0], words[0]) + words[-1] if has_surname else letters
    return Name(letters, formal, tuple(words), suffix)


def loose_keys(name: Name) -> list[tuple[str, str]]:
    """Names that differ by a slip at one end still share one of these."""
    if len(name.words) < 2 or not name.letters.isalpha():
        return []
    return [(name.words[0][0], name.words[-1]), (name.words[0], name.words[1][0])]


def look_alike(one: Name, other: Name) -> bool:
    """Whether one may be the other cut short or mistyped: A. Ash, Al Ash and Al Ash Ortiz; or Al Ahs."""
    shorter, longer = sorted((one, other), key=lambda name: len(name.letters))
    return all(map(str.startswith, longer.words, shorter.words)) or _are_a_slip_apart(
        shorter.letters, longer.letters
    )


def _are_a_slip_apart(shorter: str, longer: str) -> bool:
    """A letter changed, two swapped, or up to two left out."""
    if len(longer) - len(shorter) > 2:
        return False
    at = next(
        (at for at, pair in enumerate(zip(shorter, longer, strict=False)) if pair[0] != pair[1]), len(shorter)
    )
    ours, theirs = shorter[at:], longer[at:]
    is_swapped = ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:]
    return theirs.endswith(ours) or ours[1:] == theirs[1:] or is_swapped


def nearest(asked: str, known: Iterable[str]) -> list[str]:
    """The keys among `known` that a user may have meant: first those that end in what he typed."""
    letters, known = parsed(asked).letters, list(known)
    by_surname = [key for key in known if len(letters) > 2 and key.endswith(letters)]
    return by_surname[:5] or get_close_matches(letters, known, cutoff=_WORTH_SUGGESTING)
