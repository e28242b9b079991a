"""Records of several lists, gathered into men by links, without ever making one man of two."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from truetalent.stats.arrays import Bools, Floats, Ints


class Links(NamedTuple):
    """Pairs of records, and how sure each is."""

    one: Ints
    other: Ints
    weights: Floats


NO_LINKS = Links(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))


def all_of(parts: Iterable[Links]) -> Links:
    one, other, weights = map(np.concatenate, zip(NO_LINKS, *parts, strict=True))
    return Links(one, other, weights)


@dataclass(frozen=True)
class Clusters:
    # For each record, the first record of the same man.
    man: Ints
    # For each record, the list that it is in. A list holds each man once.
    lists: Ints
    # For each system of ids, a number for each record's id, or -1. A man has one id in each.
    ids: Sequence[Ints]

    def linked(self, links: Links, apart: Links = NO_LINKS) -> "Clusters":
        """With every link that makes no contradiction. Of two that can't both hold, the surer does."""
        if not len(links.one):
            return self
        hoped = _connected(self.man, links)
        contested = np.isin(hoped, self._contradictory(hoped, apart))
        if not contested.any():
            return replace(self, man=hoped)
        links, apart = _among(links, contested), _among(apart, contested)
        # Of two that are equally sure neither holds: they are taken in both orders, which must agree.
        order = np.argsort(-links.weights, kind="stable")
        reverse = np.lexsort((-np.arange(len(order)), -links.weights))
        start = np.where(contested, self.man, hoped)
        one, other = (self._settled(start, links, each, apart, contested) for each in (order, reverse))
        _, firsts, agreed = np.unique(one * len(one) + other, return_index=True, return_inverse=True)
        return replace(self, man=firsts[agreed])

    def have_other_ids(self, pairs: Links) -> Bools:
        """Whether the two men of each pair have different ids in some system."""
        differ = np.zeros(len(pairs.one), bool)
        for ids in self.ids:
            his = _id_of_man(self.man, ids)
            one, other = his[pairs.one], his[pairs.other]
            differ |= (one >= 0) & (other >= 0) & (one != other)
        return differ

    def _contradictory(self, man: Ints, apart: Links) -> Ints:
        in_list = np.sort(man * (self.lists.max() + 1) + self.lists)
        twice = in_list[1:][np.diff(in_list) == 0] // (self.lists.max() + 1)
        found = [twice, man[apart.one][man[apart.one] == man[apart.other]]]
        for ids in self.ids:
            found.append(man[(ids >= 0) & (ids != _id_of_man(man, ids))])
        return np.concatenate(found)

    def _settled(self, man: Ints, links: Links, order: Ints, apart: Links, contested: Bools) -> Ints:
        """After taking the links one by one."""
        man = man.copy()
        members, strangers = defaultdict[int, list[int]](list), defaultdict[int, set[int]](set)
        for record in np.flatnonzero(contested).tolist():
            members[man[record]].append(record)
        for one, other in zip(apart.one.tolist(), apart.other.tolist(), strict=True):
            strangers[one].add(other)
            strangers[other].add(one)
        for at in order.tolist():
            first, second = sorted((man[links.one[at]], man[links.other[at]]))
            ours, theirs = members[first], members[second]
            if self._can_be_one(ours, theirs) and all(strangers[each].isdisjoint(theirs) for each in ours):
                man[theirs] = first
                ours += members.pop(second)
        return man

    def _can_be_one(self, ours: list[int], theirs: list[int]) -> bool:
        for ids in self.ids:
            our_ids, their_ids = set(ids[ours].tolist()) - {-1}, set(ids[theirs].tolist()) - {-1}
            if our_ids and their_ids and our_ids.isdisjoint(their_ids):
                return False
        return set(self.lists[ours].tolist()).isdisjoint(self.lists[theirs].tolist())


def _id_of_man(man: Ints, ids: Ints) -> Ints:
    """For each record, an id that any record of the same man has."""
    his = np.full(len(man), -1)
    np.maximum.at(his, man, ids)
    return his[man]


def _among(links: Links, records: Bools) -> Links:
    kept = records[links.one] & records[links.other]
    return Links(links.one[kept], links.other[kept], links.weights[kept])


def _connected(man: Ints, links: Links) -> Ints:
    """Each record's first, if every link holds."""
    man = man.copy()
    while (differ := man[links.one] != man[links.other]).any():
        one, other = man[links.one[differ]], man[links.other[differ]]
        np.minimum.at(man, np.maximum(one, other), np.minimum(one, other))
        while (man != man[man]).any():
            man = man[man]
    return man
