"""Which system a column of plain ids belongs to: it may be any site's, or each file's own numbering."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from truetalent.identity.names import words_of
from truetalent.identity.roll import Roll, Words, is_given, no_words
from truetalent.stats.arrays import Ints

# Ids of one system find a man of another name only by a slip.
_MOST_SLIPS = 0.1


def with_systems(rolls: Sequence[Roll]) -> list[Roll]:
    """The rolls, with their own ids entered under each system that the names show them to be of."""
    known = list(rolls)
    for place, roll in enumerate(rolls):
        if not is_given(roll.own_ids).any():
            continue
        adopted: dict[str, Words] = {}
        for other in known[:place] + known[place + 1 :]:
            for system in sorted(other.site_ids.keys() - adopted.keys() - roll.site_ids.keys()):
                if (ids := _as_ids_of(system, roll, other)) is not None:
                    adopted[system] = ids
        site_ids = {**roll.site_ids, **(adopted or {f"list {place}": roll.own_ids})}
        known[place] = replace(roll, site_ids=site_ids, own_ids=no_words(len(roll)))
    return known


def _as_ids_of(system: str, roll: Roll, other: Roll) -> Words | None:
    """The roll's own ids, less any slips, if they are of this system."""
    holders = other.holders[system]
    found = np.array([holders.get(each, -1) for each in roll.own_ids.tolist()], np.int64)
    at = np.flatnonzero(found >= 0)
    ours, theirs = roll.names[at], other.names[found[at]]
    both_named = is_given(ours) & is_given(theirs)
    respelled = np.flatnonzero(both_named & (ours != theirs)).tolist()
    slips = [at[k] for k in respelled if set(words_of(ours[k])).isdisjoint(words_of(theirs[k]))]
    if not len(at) or len(slips) > _MOST_SLIPS * both_named.sum():
        return None
    if _renumbered(roll, other, system, np.flatnonzero(found < 0)) > len(at):
        return None
    ids = roll.own_ids.copy()
    ids[slips] = None
    return ids


def _renumbered(roll: Roll, other: Roll, system: str, unfound: Ints) -> int:
    """How many of these have a namesake there under another id. Shirt numbers, say, find a few by chance."""
    names = set(other.names[is_given(other.site_ids[system])].tolist()) - {None}
    return sum(name in names for name in roll.names[unfound][is_given(roll.own_ids[unfound])].tolist())
