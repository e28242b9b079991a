"""Men who are looked for in a fit: those sent to it, another fit's, or one whom a user names.

Nothing is learned here from the others who were sent, so a man is found alike alone or with his league.
"""

from itertools import islice
from typing import NamedTuple

import numpy as np

from truetalent.errors import quoted
from truetalent.identity.habits import Habits
from truetalent.identity.names import nearest, parsed
from truetalent.identity.pairing import MOST_NAMESAKES, one_to_one, same_named, weighed
from truetalent.identity.roll import Roll, is_given, roll_of
from truetalent.sides.batting import BATTING
from truetalent.sides.players import Players
from truetalent.sides.wording import listed
from truetalent.stats.arrays import Bools, Ints

# Setting a name against more than these would keep its sender waiting.
_MOST_SEARCHED = 30_000


class Found(NamedTuple):
    # Of each among those who were known, or -1.
    positions: Ints
    by_name: Bools
    # Not found, though someone there who is nobody else's has his name.
    doubtful: Bools


def found_among(sent: Roll, known: Roll, same_ids: Ints) -> Found:
    """`same_ids` has where each one's id stands among `known`, or -1."""
    # An id that was made from a name is no surer than the name.
    positions = np.where(is_given(sent.made_ids), -1, same_ids)
    for system in sorted(sent.site_ids.keys() & known.site_ids.keys()):
        lost, holders = np.flatnonzero(positions < 0), known.holders[system]
        positions[lost] = [holders.get(each, -1) for each in sent.site_ids[system][lost].tolist()]
    is_free = np.ones(len(known), bool)
    is_free[positions[positions >= 0]] = False
    is_sought = positions < 0
    candidates = weighed(known, sent, *same_named(known, sent, is_free, is_sought), Habits())
    pairs = one_to_one(candidates)
    positions[pairs.theirs], is_free[pairs.ours] = pairs.ours, False
    doubtful = np.zeros(len(sent), bool)
    doubtful[candidates.theirs] = True
    # Where his name could not be gone by, as when the fit has none, a made id is all that there is.
    for at in np.flatnonzero((positions < 0) & ~doubtful & (same_ids >= 0)).tolist():
        positions[at] = same_ids[at] if is_free[same_ids[at]] else -1
    for at in np.flatnonzero((positions < 0) & ~doubtful & is_given(sent.names)).tolist():
        doubtful[at] = len(known.namesakes_of(sent.spellings[at])) > MOST_NAMESAKES
    by_name = np.zeros(len(sent), bool)
    by_name[pairs.theirs] = True
    return Found(positions, by_name, doubtful & (positions < 0))


def named(asked: str, roll: Roll, *, exactly: bool = False) -> list[int]:
    """Those whom a name may mean: the ones spelled most like it, or `exactly` so but for a Jr."""
    name = parsed(asked)
    namesakes = roll.namesakes_of(name)
    same_letters = [at for at in namesakes if roll.spellings[at].letters == name.letters]
    other_forms = [] if exactly else [at for at in namesakes if name.agrees_in_the_middle(roll.spellings[at])]
    choices = same_letters or other_forms
    same_suffix = [at for at in choices if roll.spellings[at].suffix == name.suffix]
    return same_suffix or [at for at in choices if not (name.suffix and roll.spellings[at].suffix)]


def answering_to(asked: str, players: Players) -> list[int]:
    """The player with this id or, failing that, all whom it may name."""
    if asked in players.position_of:
        return [players.position_of[asked]]
    if asked.isdecimal() and asked in players.ids:
        return [players.ids.index(asked)]
    return named(asked, roll_of(players))


def suggestion(asked: str, players: Players) -> str:
    """A question to follow a refusal, or nothing."""
    bearers = roll_of(players).bearers
    keys = nearest(asked, islice(bearers, _MOST_SEARCHED))
    names = list(dict.fromkeys(players.names[at] for key in keys for at in bearers[key]))
    return f" (did you mean {' or '.join(map(quoted, names[:3]))}?)" if names else ""


def several_named(asked: str, players: Players, positions: list[int]) -> str:
    def described(at: int) -> str:
        line = f"{players.hits[at]:.0f} for {players.at_bats[at]:.0f}"
        if players.side is not BATTING:
            line = f"{players.trials[at]:.0f} {players.side.unit_words[1]}"
        facts = filter(None, (players.team[at], players.position[at], line))
        return f"{players.ids[at]!r} ({', '.join(facts)})"

    return f"{len(positions):,} players are named {quoted(asked)}; use an id: {listed(positions, described)}"
